//! Dice that fall all one way for each side, to find the ends of what can happen.

use crate::rules::{Chance, Dice, Fixed, Side, Stake};

/// How loaded dice treat one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bias {
    /// It misses wherever it can, and is otherwise as `Worst`.
    Misses,
    Worst,
    Best,
}

pub(super) struct LoadedDice {
    fair: Dice,
    /// By side. Without any, the dice are fair.
    biases: Option<[Bias; 2]>,
    /// Whether something has missed that could have landed.
    pub has_missed: bool,
}

impl LoadedDice {
    pub fn new(seed: u64, biases: Option<[Bias; 2]>) -> Self {
        Self { fair: Dice::new(seed), biases, has_missed: false }
    }

    /// Whether a draw is to be a yes or its highest, unless it is left to chance.
    fn verdict(&self, stake: Stake) -> Option<bool> {
        let bias = |side: Side| self.biases.map(|biases| biases[side.index()]);
        match stake {
            Stake::Miss(side) => Some(bias(side)? == Bias::Misses),
            Stake::Luck(side) => Some(bias(side)? == Bias::Best),
            Stake::Pick => None,
        }
    }
}

impl Chance for LoadedDice {
    fn happens(&mut self, odds: Fixed, stake: Stake) -> bool {
        let happens = self.verdict(stake).unwrap_or_else(|| self.fair.happens(odds, stake));
        self.has_missed |= happens && matches!(stake, Stake::Miss(_));
        happens
    }

    fn below(&mut self, bound: i64, stake: Stake) -> i64 {
        match self.verdict(stake) {
            Some(true) => bound - 1,
            Some(false) => 0,
            None => self.fair.below(bound, stake),
        }
    }
}

//! Dice that fall all one way for each side, to find the ends of what can happen.

use crate::rules::{Chance, Fixed, Side, Stake};

/// How loaded dice treat one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bias {
    /// It misses wherever it can, and is otherwise as `Worst`.
    Misses,
    Worst,
    Best,
}

impl Bias {
    pub const ALL: [Self; 3] = [Self::Misses, Self::Worst, Self::Best];
}

pub(super) struct LoadedDice<'a> {
    fair: &'a mut dyn Chance,
    /// By side. Without any, the dice are fair.
    biases: Option<[Bias; 2]>,
    /// Whether something has missed that could have landed.
    pub has_missed: bool,
}

impl<'a> LoadedDice<'a> {
    pub fn new(fair: &'a mut dyn Chance, biases: Option<[Bias; 2]>) -> Self {
        Self { fair, biases, has_missed: false }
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

impl Chance for LoadedDice<'_> {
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

    fn sum_below(&mut self, count: i64, bound: i64, stake: Stake) -> i64 {
        match self.verdict(stake) {
            Some(_) => count * self.below(bound, stake),
            None => self.fair.sum_below(count, bound, stake),
        }
    }
}

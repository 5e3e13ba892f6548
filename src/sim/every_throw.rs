//! A source of chance that goes through every way in which the dice can fall, one run at a time.

use crate::rules::{Chance, Dice, Fixed, Stake};
use std::collections::HashMap;

/// Dice with more possible sums than this are followed one by one, which soon meets the caller's limit.
const MOST_SUMS: i64 = 2_000;

/// A run less likely than this branches no further, so that a chance to go again comes to an end.
const NEGLIGIBLE: f64 = 1e-18;

/// One draw of the present run.
struct Draw {
    outcome: i64,
    outcomes: i64,
}

/// Run something on it, read [`Self::probability`], and then call [`Self::advance`] and run it again from its start.
pub(crate) struct EveryThrow {
    draws: Vec<Draw>,
    /// How many of them this run has made.
    made: usize,
    /// That of this run's draws so far.
    pub probability: f64,
    /// The chance of each sum, by the number of dice and their sides.
    sums: HashMap<(i64, i64), Vec<f64>>,
    /// What finishes a negligible run.
    dice: Dice,
}

impl EveryThrow {
    pub fn new() -> Self {
        Self { draws: Vec::new(), made: 0, probability: 1.0, sums: HashMap::new(), dice: Dice::new(0) }
    }

    pub fn draws_made(&self) -> usize {
        self.made
    }

    /// How many runs there would be, if every one made the draws of this one.
    pub fn ways_of_this_run(&self) -> f64 {
        self.draws.iter().map(|draw| draw.outcomes as f64).product()
    }

    /// Moves on to the next run. False if there has been every one, and it is as new.
    pub fn advance(&mut self) -> bool {
        self.made = 0;
        self.probability = 1.0;
        while let Some(last) = self.draws.last_mut() {
            last.outcome += 1;
            if last.outcome < last.outcomes {
                return true;
            }
            self.draws.pop();
        }
        false
    }

    fn draw(&mut self, outcomes: i64) -> i64 {
        if self.made == self.draws.len() {
            self.draws.push(Draw { outcome: 0, outcomes });
        }
        self.made += 1;
        self.draws[self.made - 1].outcome
    }
}

impl Chance for EveryThrow {
    fn happens(&mut self, odds: Fixed, stake: Stake) -> bool {
        if self.probability < NEGLIGIBLE {
            return self.dice.happens(odds, stake);
        }
        let happens = self.draw(2) == 1;
        self.probability *= f64::from(if happens { odds } else { Fixed::ONE.minus(odds) });
        happens
    }

    fn below(&mut self, bound: i64, stake: Stake) -> i64 {
        if self.probability < NEGLIGIBLE {
            return self.dice.below(bound, stake);
        }
        self.probability /= bound as f64;
        self.draw(bound)
    }

    fn sum_below(&mut self, count: i64, bound: i64, stake: Stake) -> i64 {
        let sums = count * (bound - 1) + 1;
        if count < 2 || sums > MOST_SUMS || self.probability < NEGLIGIBLE {
            return (0..count).map(|_| self.below(bound, stake)).sum();
        }
        let sum = self.draw(sums);
        self.probability *=
            self.sums.entry((count, bound)).or_insert_with(|| chances_of_sums(count, bound))[sum as usize];
        sum
    }
}

fn chances_of_sums(count: i64, bound: i64) -> Vec<f64> {
    let mut chances = vec![1.0];
    for _ in 0..count {
        let mut with_one_more = vec![0.0; chances.len() + bound as usize - 1];
        for (sum, chance) in chances.iter().enumerate() {
            with_one_more[sum..sum + bound as usize].iter_mut().for_each(|total| *total += chance / bound as f64);
        }
        chances = with_one_more;
    }
    chances
}

//! A battle's source of chance.

use super::{Fixed, Side};
use rand::{RngExt, SeedableRng};

/// The generator behind every draw.
pub(crate) type Generator = rand::rngs::Xoshiro256PlusPlus;

/// A seed made from another and an index, unrelated to its neighbours.
#[inline]
pub(crate) fn mix(seed: u64, index: u64) -> u64 {
    Generator::seed_from_u64(seed.rotate_left(32) ^ index.wrapping_mul(0xD1B5_4A32_D192_ED03)).random()
}

/// How loaded dice treat one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fortune {
    /// Its strikes miss wherever they can, and it is otherwise as `Worst`.
    Misses,
    Worst,
    Best,
}

/// The dice of one battle. A certain outcome draws nothing.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    generator: Generator,
    pub seed: u64,
    /// For previews: each side's draws go all one way.
    pub loaded: Option<[Fortune; 2]>,
}

impl Dice {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { generator: Generator::seed_from_u64(seed), seed, loaded: None }
    }

    /// Whether nothing has been drawn yet.
    pub fn are_untouched(&self) -> bool {
        self.generator == Generator::seed_from_u64(self.seed)
    }

    #[inline(always)]
    fn favours(&self, side: Side) -> Option<bool> {
        self.loaded.map(|fortunes| fortunes[side.index()] == Fortune::Best)
    }

    #[inline(always)]
    fn happens(&mut self, odds: Fixed, loaded: impl FnOnce(&Self) -> Option<bool>) -> bool {
        odds > Fixed::ZERO
            && (odds >= Fixed::ONE
                || loaded(self).unwrap_or_else(|| self.generator.random_range(0..Fixed::ONE.0) < odds.0))
    }

    #[inline(always)]
    pub fn misses(&mut self, evasion: Fixed, attacker: Side) -> bool {
        self.happens(evasion, |dice| dice.loaded.map(|fortunes| fortunes[attacker.index()] == Fortune::Misses))
    }

    /// Whether something that `side` hopes for comes true.
    #[inline(always)]
    pub fn chance(&mut self, odds: Fixed, side: Side) -> bool {
        self.happens(odds, |dice| dice.favours(side))
    }

    #[inline(always)]
    pub fn roll(&mut self, least: i64, most: i64, side: Side) -> i64 {
        if least >= most {
            return most;
        }
        match self.favours(side) {
            Some(true) => most,
            Some(false) => least,
            None => self.generator.random_range(least..=most),
        }
    }

    /// An index below `len`.
    #[inline]
    pub fn pick(&mut self, len: usize) -> usize {
        if len < 2 { 0 } else { self.generator.random_range(0..len as u32) as usize }
    }
}

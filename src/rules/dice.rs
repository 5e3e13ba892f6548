//! A battle's source of chance.

use super::{Fixed, Side};
use rand::{Rng, SeedableRng};

/// The generator behind every draw.
pub(crate) type Generator = rand::rngs::Xoshiro256PlusPlus;

/// A seed made from another and an index, unrelated to its neighbours.
#[inline]
pub(crate) fn mix(seed: u64, index: u64) -> u64 {
    Generator::seed_from_u64(seed.rotate_left(32) ^ index.wrapping_mul(0xD1B5_4A32_D192_ED03)).next_u64()
}

/// How loaded dice treat one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bias {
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
    pub loaded: Option<[Bias; 2]>,
    /// Whether a strike has missed that could have landed.
    pub has_missed_by_chance: bool,
}

impl Dice {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { generator: Generator::seed_from_u64(seed), seed, loaded: None, has_missed_by_chance: false }
    }

    /// Whether nothing has been drawn yet.
    pub fn are_untouched(&self) -> bool {
        self.generator == Generator::seed_from_u64(self.seed)
    }

    /// One draw, scaled. `random_range` may change between releases of `rand`, and stored replays must not.
    #[inline(always)]
    fn below(&mut self, bound: i64) -> i64 {
        ((u128::from(self.generator.next_u64()) * u128::from(bound as u64)) >> 64) as i64
    }

    #[inline(always)]
    fn favours(&self, side: Side) -> Option<bool> {
        self.loaded.map(|biases| biases[side.index()] == Bias::Best)
    }

    #[inline(always)]
    fn happens(&mut self, odds: Fixed, loaded: impl FnOnce(&Self) -> Option<bool>) -> bool {
        odds > Fixed::ZERO && (odds >= Fixed::ONE || loaded(self).unwrap_or_else(|| self.below(Fixed::ONE.0) < odds.0))
    }

    #[inline(always)]
    pub fn misses(&mut self, evasion: Fixed, attacker: Side) -> bool {
        let misses = self.happens(evasion, |dice| dice.loaded.map(|biases| biases[attacker.index()] == Bias::Misses));
        if misses && evasion < Fixed::ONE {
            self.has_missed_by_chance = true;
        }
        misses
    }

    /// Whether something that `side` hopes for comes true.
    #[inline(always)]
    pub fn chance(&mut self, odds: Fixed, side: Side) -> bool {
        self.happens(odds, |dice| dice.favours(side))
    }

    /// From 0 to `most`. With no `side` to favour, the dice are taken to be fair.
    #[inline(always)]
    pub fn roll(&mut self, most: i64, side: Option<Side>) -> i64 {
        match side.and_then(|side| self.favours(side)) {
            Some(true) => most,
            None if most > 0 => self.below(most + 1),
            _ => 0,
        }
    }

    /// An index below `len`.
    #[inline]
    pub fn pick(&mut self, len: usize) -> usize {
        if len < 2 { 0 } else { self.below(len as i64) as usize }
    }
}

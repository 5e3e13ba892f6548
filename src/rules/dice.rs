//! Fair, seeded dice.

use super::{Chance, Fixed, Stake};
use rand::{Rng, SeedableRng};

/// The generator behind every draw.
pub(crate) type Generator = rand::rngs::Xoshiro256PlusPlus;

/// A seed made from another and an index, unrelated to its neighbours.
#[inline]
pub(crate) fn mix(seed: u64, index: u64) -> u64 {
    Generator::seed_from_u64(seed.rotate_left(32) ^ index.wrapping_mul(0xD1B5_4A32_D192_ED03)).next_u64()
}

/// The dice of one battle.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    generator: Generator,
    pub seed: u64,
}

impl Dice {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { generator: Generator::seed_from_u64(seed), seed }
    }

    /// Whether nothing has been drawn yet.
    pub fn are_untouched(&self) -> bool {
        self.generator == Generator::seed_from_u64(self.seed)
    }
}

impl Chance for Dice {
    #[inline(always)]
    fn happens(&mut self, odds: Fixed, stake: Stake) -> bool {
        self.below(Fixed::ONE.0, stake) < odds.0
    }

    /// One draw, scaled. `random_range` may change between releases of `rand`, and stored replays must not.
    #[inline(always)]
    fn below(&mut self, bound: i64, _: Stake) -> i64 {
        ((u128::from(self.generator.next_u64()) * u128::from(bound as u64)) >> 64) as i64
    }
}

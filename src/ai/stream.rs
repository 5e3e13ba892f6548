//! The AIs' own source of chance, apart from the battle's dice.

use crate::rules::{Generator, TurnScheduler, mix};
use rand::{Rng, SeedableRng};

/// The draws of one decision. They owe nothing to the state of the battle's dice, and survive an undo.
pub(super) struct Stream {
    battle_seed: u64,
    decision: u64,
    /// It is only started once it is needed.
    generator: Option<Generator>,
}

impl Stream {
    #[inline(always)]
    pub fn new(battle_seed: u64, scheduler: &TurnScheduler) -> Self {
        Self { battle_seed, decision: scheduler.decisions, generator: None }
    }

    pub fn seed(&self) -> u64 {
        mix(!self.battle_seed, self.decision)
    }

    #[inline(always)]
    pub fn was_used(&self) -> bool {
        self.generator.is_some()
    }

    /// An index below `len`, by Canon's method. It is spelt out so that no release of `rand` can change it.
    pub fn pick(&mut self, len: usize) -> usize {
        if len < 2 {
            return 0;
        }
        let seed = self.seed();
        let generator = self.generator.get_or_insert_with(|| Generator::seed_from_u64(seed));
        let mut scaled = || (generator.next_u64() >> 32) * len as u64;
        let first = scaled();
        let could_carry = first as u32 > (len as u32).wrapping_neg();
        let refinement = if could_carry { scaled() >> 32 } else { 0 };
        ((first + refinement) >> 32) as usize
    }
}

//! Fighters in an array.

use crate::rules::{Abilities, Fighter, FighterBundle, FighterRef, Health, Roster, Slot, StatsMut, Statuses};

/// Fighters by slot. `PLAIN` compiles the rules without their hooks.
#[derive(Clone, Debug)]
pub(crate) struct Flat<const PLAIN: bool>(pub Vec<FighterBundle>);

impl<const PLAIN: bool> Roster for Flat<PLAIN> {
    const PLAIN: bool = PLAIN;

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> FighterRef<'_> {
        self.0[slot.index()].parts()
    }

    #[inline(always)]
    fn identity(&self, index: usize) -> Fighter {
        self.0[index].fighter
    }

    #[inline(always)]
    fn health_mut(&mut self, slot: Slot) -> &mut Health {
        &mut self.0[slot.index()].health
    }

    #[inline(always)]
    fn statuses_mut(&mut self, slot: Slot) -> &mut Statuses {
        &mut self.0[slot.index()].statuses
    }

    #[inline(always)]
    fn abilities_mut(&mut self, slot: Slot) -> &mut Abilities {
        &mut self.0[slot.index()].abilities
    }

    fn stats_mut(&mut self, slot: Slot) -> StatsMut<'_> {
        self.0[slot.index()].stats_mut()
    }

    fn push(&mut self, fighter: FighterBundle) {
        self.0.push(fighter);
    }
}

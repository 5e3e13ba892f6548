//! The abilities that a fighter knows, with their cooldowns and charges.

use super::{Ability, AbilityId, Definitions, KeyWriter, clone_in_place};
use bevy::ecs::component::Component;

/// A fighter's abilities and basic attack. Scenarios and [`crate::battle::give_ability`] fill it in;
/// the default is the plain attack alone.
#[derive(Component, Debug, Default)]
pub struct Abilities {
    /// The listed abilities, in order.
    pub(crate) listed: Vec<Known>,
    /// If it is listed too, the two are kept alike.
    pub(crate) basic: Known,
    /// How many turns the fighter has begun, or has begun to choose for.
    turns: u64,
}

/// One ability, and how much of it is spent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Known {
    pub id: AbilityId,
    pub uses: u32,
    ready_on_turn: u64,
}

clone_in_place!(Abilities { basic, turns } lists { listed });

impl Known {
    /// The uses that remain, if they are limited.
    #[inline]
    pub fn charges_left(&self, ability: &Ability) -> Option<u32> {
        ability.charges.map(|charges| charges.saturating_sub(self.uses))
    }
}

impl Abilities {
    /// Adds an ability to the end of the list, unless it is there.
    pub(crate) fn learn(&mut self, id: AbilityId) {
        if self.listed.iter().all(|known| known.id != id) {
            self.listed.push(self.known(id));
        }
    }

    /// Takes an ability away, and says whether it was there. A basic one gives way to the plain attack.
    pub(crate) fn forget(&mut self, id: AbilityId) -> bool {
        let was_known = self.all().any(|known| known == id);
        self.listed.retain(|known| known.id != id);
        if self.basic.id == id {
            self.basic = self.known(AbilityId::ATTACK);
        }
        was_known
    }

    /// The listed abilities, then the basic attack.
    pub(crate) fn all(&self) -> impl Iterator<Item = AbilityId> + '_ {
        self.listed.iter().map(|known| known.id).filter(|&id| id != self.basic.id).chain([self.basic.id])
    }

    /// Has an ability start with some of its charges gone.
    pub(crate) fn set_uses(&mut self, id: AbilityId, uses: u32) {
        let all = self.listed.iter_mut().chain([&mut self.basic]);
        all.filter(|known| known.id == id).for_each(|known| known.uses = uses);
    }

    /// Counts one more of the fighter's turns against its cooldowns.
    #[inline]
    pub(crate) fn count_turn(&mut self) {
        self.turns += 1;
    }

    /// How much of an ability is spent: nothing, if the fighter does not have it.
    #[inline]
    pub(crate) fn known(&self, id: AbilityId) -> Known {
        if id == self.basic.id {
            return self.basic;
        }
        self.listed.iter().copied().find(|known| known.id == id).unwrap_or(Known { id, ..Known::default() })
    }

    pub(super) fn write_key(&self, key: &mut KeyWriter, definitions: &Definitions) {
        key.add(self.listed.len());
        for known in self.listed.iter().chain([&self.basic]) {
            key.add((known.id, self.wait(known), known.charges_left(&definitions[known.id])));
        }
    }

    /// In how many of the fighter's turns the ability is ready: 0 if it is now.
    #[inline]
    pub(crate) fn wait(&self, known: &Known) -> u64 {
        known.ready_on_turn.saturating_sub(self.turns)
    }

    #[inline]
    pub(crate) fn spend(&mut self, id: AbilityId, ability: &Ability) {
        let ready_on_turn = self.turns + u64::from(ability.cooldown) + 1;
        let spend = |known: &mut Known| *known = Known { id, uses: known.uses.saturating_add(1), ready_on_turn };
        if let Some(known) = self.listed.iter_mut().find(|known| known.id == id) {
            spend(known);
        }
        if self.basic.id == id {
            spend(&mut self.basic);
        }
    }
}

//! The abilities that a fighter knows, with their cooldowns and charges.

use super::{Ability, AbilityId, Definitions, KeyWriter, clone_in_place};
use bevy::ecs::component::Component;

/// A fighter's abilities and basic attack. Scenarios and [`crate::battle::give_ability`] fill it in;
/// the default is the plain attack alone.
#[derive(Component, Debug, Default)]
pub struct Abilities {
    /// The listed abilities, in order.
    pub(crate) listed: Vec<AbilityId>,
    pub(crate) basic: AbilityId,
    /// How many turns the fighter has begun, or has begun to choose for.
    turns: u64,
    spent: Vec<Spent>,
}

#[derive(Clone, Copy, Debug)]
struct Spent {
    ability: AbilityId,
    uses: u32,
    ready_on_turn: u64,
}

clone_in_place!(Abilities { listed, basic, turns, spent });

impl Abilities {
    /// Adds an ability to the end of the list, unless it is there.
    pub(crate) fn learn(&mut self, ability: AbilityId) {
        if !self.listed.contains(&ability) {
            self.listed.push(ability);
        }
    }

    /// The listed abilities, then the basic attack.
    pub(crate) fn all(&self) -> impl Iterator<Item = AbilityId> + '_ {
        self.listed.iter().copied().filter(|&ability| ability != self.basic).chain([self.basic])
    }

    /// Counts one more of the fighter's turns against its cooldowns.
    #[inline]
    pub(crate) fn count_turn(&mut self) {
        self.turns += 1;
    }

    #[inline]
    fn spent(&self, ability: AbilityId) -> Option<&Spent> {
        self.spent.iter().find(|spent| spent.ability == ability)
    }

    pub(super) fn write_key(&self, key: &mut KeyWriter, definitions: &Definitions) {
        key.add((&self.listed, self.basic));
        for id in self.all().filter(|_| !self.spent.is_empty()) {
            let (wait, charges) = (self.wait(id), self.charges_left(id, &definitions[id]));
            if wait > 0 || charges != definitions[id].charges {
                key.add((true, id, wait, charges));
            }
        }
        key.add(false);
    }

    /// In how many of the fighter's turns the ability is ready: 0 if it is now.
    #[inline]
    pub(crate) fn wait(&self, ability: AbilityId) -> u64 {
        self.spent(ability).map_or(0, |spent| spent.ready_on_turn.saturating_sub(self.turns))
    }

    /// The uses that remain, if they are limited.
    #[inline]
    pub(crate) fn charges_left(&self, id: AbilityId, ability: &Ability) -> Option<u32> {
        ability.charges.map(|charges| charges.saturating_sub(self.spent(id).map_or(0, |spent| spent.uses)))
    }

    #[inline]
    pub(crate) fn spend(&mut self, id: AbilityId, ability: &Ability) {
        let ready_on_turn = self.turns + u64::from(ability.cooldown) + 1;
        match self.spent.iter_mut().find(|spent| spent.ability == id) {
            Some(spent) => *spent = Spent { ability: id, uses: spent.uses.saturating_add(1), ready_on_turn },
            None => self.spent.push(Spent { ability: id, uses: 1, ready_on_turn }),
        }
    }
}

//! What a campaign's army keeps from one battle to the next.

use crate::rules::{Definitions, FighterBundle, Fixed, Name, Stat};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A campaign's `carry`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Carry {
    pub wounds: bool,
    pub charges: bool,
    /// Custom stats, by name, since each battle numbers its own.
    pub stats: Vec<Name>,
    pub team_stats: Vec<Name>,
}

/// What one stack has brought out of its last battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Carried {
    /// The top unit's wound.
    pub wounds: u32,
    /// The charges that are gone, by ability.
    pub spent: BTreeMap<Name, u32>,
    /// The values of custom stats.
    pub stats: BTreeMap<Name, Fixed>,
}

impl Carried {
    /// Whether it is nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Carry {
    /// What a fighter takes along from the end of a battle.
    pub fn of(&self, fighter: &FighterBundle, definitions: &Definitions) -> Carried {
        let mut carried = Carried::default();
        if self.wounds {
            carried.wounds = fighter.health.wounds() as u32;
        }
        for id in fighter.abilities.all().filter(|&id| self.charges && definitions[id].charges.is_some()) {
            let uses = fighter.abilities.known(id).uses;
            carried.spent.extend((uses > 0).then(|| (definitions[id].name.clone(), uses)));
        }
        for (name, index) in definitions.stats.iter().zip(0..).filter(|(name, _)| self.stats.contains(name)) {
            carried.stats.insert(name.clone(), fighter.base_stat(Stat::Custom(index)));
        }
        carried
    }

    /// The part of what was stored that the campaign still carries, and that a stack of units of this health can bear.
    pub fn still_carried(&self, stored: &Carried, unit: i64, definitions: &Definitions) -> Carried {
        let mut carried = stored.clone();
        carried.wounds = if self.wounds { stored.wounds.min(unit as u32 - 1) } else { 0 };
        carried.spent.retain(|ability, _| self.charges && definitions.ability_named(ability).is_some());
        carried.stats.retain(|stat, _| self.stats.contains(stat));
        carried
    }
}

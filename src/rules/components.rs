//! The small components of a fighter. They hold base values; statuses modify them on read.

use super::{FighterId, Fixed, Name, PlanStep, Preference, Tags, clone_in_place};
use bevy::ecs::component::Component;
use std::{path::PathBuf, sync::Arc};

/// The damage that one unit deals.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attack(pub Fixed);

/// What comes off each striking unit's damage.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Defense(pub Fixed);

/// The faster fighter acts first. A change counts from the next round.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Speed(pub Fixed);

/// Scales the fighter's strikes, before defense.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplier(pub Fixed);

impl Default for Multiplier {
    fn default() -> Self {
        Self(Fixed::ONE)
    }
}

/// The range of one unit's random damage.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Roll {
    /// The lowest roll.
    pub min: u32,
    /// The highest roll.
    pub max: u32,
}

/// Evasion and critical hits.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Luck {
    /// The chance, from 0 to 1, that a strike on this fighter misses.
    pub evasion: Fixed,
    /// The chance, from 0 to 1, that this fighter's strike is critical.
    pub crit_chance: Fixed,
    /// The factor of a critical hit.
    pub crit_multiplier: Fixed,
}

impl Default for Luck {
    fn default() -> Self {
        Self { evasion: Fixed::ZERO, crit_chance: Fixed::ZERO, crit_multiplier: Fixed::whole(2) }
    }
}

/// The values of the scenario's own stats.
#[derive(Component, Debug, Default, PartialEq, Eq, Hash)]
pub struct CustomStats {
    values: Vec<Fixed>,
    /// What `Change` has left after the whole numbers of [`Roll`], for its lowest and its highest.
    pub(super) roll_fractions: [Fixed; 2],
}

clone_in_place!(CustomStats { roll_fractions } lists { values });

impl CustomStats {
    #[inline]
    pub(crate) fn get(&self, index: u16) -> Fixed {
        self.values.get(usize::from(index)).copied().unwrap_or_default()
    }

    pub(crate) fn set(&mut self, index: u16, value: Fixed) {
        let index = usize::from(index);
        self.values.resize(self.values.len().max(index + 1), Fixed::ZERO);
        self.values[index] = value;
    }
}

/// How an ability or a status is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The name of a built-in icon.
    pub icon: &'static str,
    /// The red, green and blue of what flies and lands.
    pub colour: [u8; 3],
}

/// The picture that stands for a fighter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Appearance {
    /// An emblem made from its name.
    #[default]
    Emblem,
    /// One of the built-in creatures, such as `dragon`.
    BuiltIn(Name),
    /// A PNG or SVG file.
    File(PathBuf),
}

/// What never changes about a fighter: its name, art, tags and way of aiming.
#[derive(Component, Debug, Default)]
pub struct Profile(pub(crate) Arc<ProfileData>);

impl Clone for Profile {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Leaves alone a count that threads share, if it can.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.0, &other.0) {
            self.0 = other.0.clone();
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ProfileData {
    pub name: Option<Name>,
    pub art: Appearance,
    pub tags: Tags,
    pub targeting: Preference,
    pub cost: i64,
    /// Above 1 if it arrives later.
    pub wave: u32,
    pub plan: Vec<PlanStep>,
}

impl Profile {
    /// A profile with only a name.
    pub fn named(name: &str) -> Self {
        Self(Arc::new(ProfileData { name: Some(name.into()), ..ProfileData::default() }))
    }

    /// The fighter's name, or `Monster` and its id if it has none.
    pub fn name(&self, id: FighterId) -> Name {
        self.0.name.clone().unwrap_or_else(|| format!("Monster {id}").into())
    }

    /// The fighter's picture.
    pub fn art(&self) -> &Appearance {
        &self.0.art
    }

    pub(crate) fn edit(&mut self) -> &mut ProfileData {
        Arc::make_mut(&mut self.0)
    }
}

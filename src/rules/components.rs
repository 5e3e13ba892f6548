//! The components of a fighter. They hold base values; statuses modify them on read.

use super::{Abilities, FighterId, Fixed, Health, Name, Preference, Side, Stat, Statuses, TagId};
use bevy::ecs::{bundle::Bundle, component::Component};
use std::{path::PathBuf, sync::Arc};

/// Marks an entity as a fighter. Every other component of [`FighterBundle`] has a default.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
#[require(Profile, Health, Attack, Defense, Speed, Multiplier, Roll, Luck, CustomStats, Abilities, Statuses)]
pub struct Fighter {
    /// A fighter that joins with an id already in use gets the next one never used.
    pub id: FighterId,
    /// Its team.
    pub side: Side,
}

/// The damage that one unit deals.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attack(pub Fixed);

/// What comes off each striking unit's damage.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defense(pub Fixed);

/// The faster fighter acts first. A change counts from the next round.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speed(pub Fixed);

/// Scales the fighter's strikes, before defense.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Multiplier(pub Fixed);

impl Default for Multiplier {
    fn default() -> Self {
        Self(Fixed::ONE)
    }
}

/// The range of one unit's random damage.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roll {
    /// The lowest roll.
    pub min: u32,
    /// The highest roll.
    pub max: u32,
}

/// Evasion and critical hits.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct CustomStats {
    values: Vec<Fixed>,
    /// What `Change` has left after the whole numbers of [`Roll`], for its lowest and its highest.
    roll_fractions: [Fixed; 2],
}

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
#[derive(Component, Clone, Debug, Default)]
pub struct Profile(pub(crate) Arc<ProfileData>);

#[derive(Clone, Debug, Default)]
pub(crate) struct ProfileData {
    pub name: Option<Name>,
    pub art: Appearance,
    pub tags: Vec<TagId>,
    pub targeting: Preference,
    pub cost: i64,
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

/// Every component of a fighter.
#[derive(Bundle, Clone, Debug, Default)]
#[expect(missing_docs, reason = "each field is the component of its name")]
pub struct FighterBundle {
    pub fighter: Fighter,
    pub profile: Profile,
    pub health: Health,
    pub attack: Attack,
    pub defense: Defense,
    pub speed: Speed,
    pub multiplier: Multiplier,
    pub roll: Roll,
    pub luck: Luck,
    pub stats: CustomStats,
    pub abilities: Abilities,
    pub statuses: Statuses,
}

impl FighterBundle {
    #[inline(always)]
    pub(crate) fn parts(&self) -> FighterRef<'_> {
        let Self {
            fighter,
            profile,
            health,
            attack,
            defense,
            speed,
            multiplier,
            roll,
            luck,
            stats,
            abilities,
            statuses,
        } = self;
        FighterRef {
            fighter,
            profile,
            health,
            attack,
            defense,
            speed,
            multiplier,
            roll,
            luck,
            stats,
            abilities,
            statuses,
        }
    }

    pub(crate) fn stats_mut(&mut self) -> StatsMut<'_> {
        let Self { health, attack, defense, speed, multiplier, roll, luck, stats, .. } = self;
        StatsMut { health, attack, defense, speed, multiplier, roll, luck, stats }
    }

    /// Becomes a copy of `other` without allocating, and without touching a count that threads share.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: FighterRef<'_>) {
        if !Arc::ptr_eq(&self.profile.0, &other.profile.0) {
            self.profile = other.profile.clone();
        }
        (self.fighter, self.health, self.attack, self.defense) =
            (*other.fighter, *other.health, *other.attack, *other.defense);
        (self.speed, self.multiplier, self.roll, self.luck) =
            (*other.speed, *other.multiplier, *other.roll, *other.luck);
        self.stats.values.clone_from(&other.stats.values);
        self.stats.roll_fractions = other.stats.roll_fractions;
        self.abilities.copy_from(other.abilities);
        self.statuses.copy_from(other.statuses);
    }
}

/// A fighter's components, wherever they are stored.
#[derive(Clone, Copy)]
pub(crate) struct FighterRef<'a> {
    pub fighter: &'a Fighter,
    pub profile: &'a Profile,
    pub health: &'a Health,
    pub attack: &'a Attack,
    pub defense: &'a Defense,
    pub speed: &'a Speed,
    pub multiplier: &'a Multiplier,
    pub roll: &'a Roll,
    pub luck: &'a Luck,
    pub stats: &'a CustomStats,
    pub abilities: &'a Abilities,
    pub statuses: &'a Statuses,
}

impl FighterRef<'_> {
    /// A stat before modifiers.
    #[inline(always)]
    pub fn base(&self, stat: Stat) -> Fixed {
        match stat {
            Stat::Health => self.health.base,
            Stat::Attack => self.attack.0,
            Stat::Defense => self.defense.0,
            Stat::Speed => self.speed.0,
            Stat::Multiplier => self.multiplier.0,
            Stat::RollMin => Fixed::whole(self.roll.min.into()).plus(self.stats.roll_fractions[0]),
            Stat::RollMax => Fixed::whole(self.roll.max.into()).plus(self.stats.roll_fractions[1]),
            Stat::Evasion => self.luck.evasion,
            Stat::CritChance => self.luck.crit_chance,
            Stat::CritMultiplier => self.luck.crit_multiplier,
            Stat::Custom(index) => self.stats.get(index),
        }
    }

    pub fn name(&self) -> Name {
        self.profile.name(self.fighter.id)
    }

    pub fn to_bundle(self) -> FighterBundle {
        let mut bundle = FighterBundle { profile: self.profile.clone(), ..FighterBundle::default() };
        bundle.copy_from(self);
        bundle
    }
}

/// The components that hold a fighter's stats, for changing one.
pub(crate) struct StatsMut<'a> {
    pub health: &'a mut Health,
    pub attack: &'a mut Attack,
    pub defense: &'a mut Defense,
    pub speed: &'a mut Speed,
    pub multiplier: &'a mut Multiplier,
    pub roll: &'a mut Roll,
    pub luck: &'a mut Luck,
    pub stats: &'a mut CustomStats,
}

impl StatsMut<'_> {
    /// Sets a base value, clamped to the stat's range.
    pub fn set(&mut self, stat: Stat, value: Fixed) {
        let value = stat.clamp(value);
        match stat {
            Stat::Health => self.health.base = value,
            Stat::Attack => self.attack.0 = value,
            Stat::Defense => self.defense.0 = value,
            Stat::Speed => self.speed.0 = value,
            Stat::Multiplier => self.multiplier.0 = value,
            Stat::RollMin => {
                self.roll.min = value.floor() as u32;
                self.stats.roll_fractions[0] = value.fraction();
            }
            Stat::RollMax => {
                self.roll.max = value.floor() as u32;
                self.stats.roll_fractions[1] = value.fraction();
            }
            Stat::Evasion => self.luck.evasion = value,
            Stat::CritChance => self.luck.crit_chance = value,
            Stat::CritMultiplier => self.luck.crit_multiplier = value,
            Stat::Custom(index) => self.stats.set(index, value),
        }
    }
}

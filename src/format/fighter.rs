//! Fighters, and the creatures that they start from.

use super::{
    attributes::{AtMost, Between, ByDefault, TextUse, Usually, is_unset},
    effect::{Formula, Target},
    sharing::structs_sharing_fields,
};
use crate::rules::{Preference, limits};
use bevy::reflect::Reflect;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The lists that add to those of a fighter's creature, and that `without` takes from.
pub(crate) const INHERITED_LISTS: [&str; 3] = ["abilities", "traits", "tags"];

structs_sharing_fields! {
    /// What both a fighter and a creature may state.
    view SharedByFighters {
        /// Its units; by default 1.
        #[reflect(@Between(1, limits::STAT), @ByDefault(1))]
        pub count: Option<u32>,
        /// The health of one unit. A fighter or its creature must state it.
        #[serde(alias = "hp")]
        #[reflect(@Between(1, limits::STAT))]
        pub health: Option<u32>,
        /// The damage of one unit. A fighter or its creature must state it.
        #[serde(alias = "atk")]
        #[reflect(@Between(0, limits::STAT))]
        pub attack: Option<u32>,
        /// What comes off each striking unit's damage; by default 0.
        #[serde(alias = "def", alias = "defence")]
        #[reflect(@Between(0, limits::STAT), @ByDefault(0))]
        pub defense: Option<u32>,
        /// The faster act first; by default 0.
        #[serde(alias = "spd")]
        #[reflect(@Between(0, limits::STAT), @ByDefault(0))]
        pub speed: Option<u32>,
        /// Scales its strikes; by default 1.
        #[reflect(@Between(0, limits::FACTOR), @ByDefault(1))]
        pub multiplier: Option<f64>,
        /// One unit's lowest and highest roll; by default none. `Heroes3` needs it.
        #[reflect(@Between(0, limits::STAT), @Usually("(0, 0)"))]
        pub roll: Option<(u32, u32)>,
        /// The chance that a strike on it misses; by default 0.
        #[reflect(@Between(0, 1), @ByDefault(0))]
        pub evasion: Option<f64>,
        /// The chance that its strike is critical; by default 0.
        #[reflect(@Between(0, 1), @ByDefault(0))]
        pub crit_chance: Option<f64>,
        /// The factor of a critical hit; by default 2.
        #[reflect(@Between(0, limits::FACTOR), @ByDefault(2))]
        pub crit_multiplier: Option<f64>,
        /// The price of one unit; by default 0.
        #[reflect(@Between(0, limits::COST), @ByDefault(0))]
        pub cost: Option<u32>,
        /// Its custom stats.
        #[reflect(@Between(-limits::STAT, limits::STAT), @ByDefault(0))]
        pub stats: IndexMap<String, f64>,
        /// The order in which it takes its foes; by default `LowestHp`.
        pub targeting: Option<Preference>,
        /// The ability that serves as its basic attack; by default `Attack`.
        pub basic: Option<String>,
        /// Its abilities, in the order that `Classic` tries them.
        #[reflect(@AtMost(limits::KIT))]
        pub abilities: Vec<String>,
        /// What the computer has it do: the first step that can be taken. Its own steps go before inherited ones.
        #[reflect(@AtMost(limits::KIT))]
        pub plan: Vec<PlanStep>,
        /// The statuses that it starts with.
        #[reflect(@AtMost(limits::KIT))]
        pub traits: Vec<String>,
        /// Words for `has(…)` to test.
        #[reflect(@AtMost(limits::KIT))]
        pub tags: Vec<String>,
        /// The abilities, traits and tags that it does not have, though it would inherit them.
        #[reflect(@AtMost(limits::KIT))]
        pub without: Vec<String>,
        /// `builtin:NAME`, or the path of a PNG or SVG file; by default an emblem.
        #[reflect(@TextUse::Path)]
        pub art: Option<String>,
    }

    /// A stack in a team. What it states replaces what its creature does, but lists and `stats` add to the creature's.
    pub struct Fighter {
        /// By default the lowest number that is free.
        #[reflect(@Between(0, limits::ID))]
        pub id: Option<u32>,
        /// By default its creature's, or `Monster` and its id.
        pub name: Option<String>,
        /// The creature that it starts from.
        pub creature: Option<String>,
        /// The top unit's wound at the start, below its `health`; by default 0.
        #[reflect(@Between(0, limits::STAT), @ByDefault(0))]
        pub wounds: Option<u32>,
        /// How many charges of each ability are gone at the start.
        #[reflect(@Between(0, limits::ROUNDS))]
        pub spent: IndexMap<String, u32>,
        /// The wave that it arrives in, once the earlier ones are dead; by default 1, which is there from the start.
        #[reflect(@Between(1, limits::TEAM as i64), @ByDefault(1))]
        pub wave: Option<u32>,
    }

    /// A template for fighters, summons and a campaign's army.
    pub struct Creature {
        /// Another creature that it starts from, as a fighter does.
        pub extends: Option<String>,
        /// A description.
        #[reflect(@TextUse::Prose)]
        pub about: Option<String>,
        /// A group for skirmishes and `fray matrix`.
        pub faction: Option<String>,
    }
}

/// One step of a plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct PlanStep {
    /// One of the fighter's abilities.
    #[serde(rename = "use")]
    pub use_: String,
    /// What must hold.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub when: Option<Formula>,
    /// Whom to choose, if the ability lets its target be chosen; by default whom `Classic` would.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub target: Option<Target>,
}

//! Abilities and statuses.

use super::{
    attributes::{Between, ByDefault, Required, Usually, is_unset},
    effect::{Amount, Count, Effect, Formula, Target},
};
use crate::rules::{EventOwner, TriggerEvent, limits};
use bevy::reflect::Reflect;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Something that a fighter can do on its turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// Whom it lands on; by default one foe.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Usually("Foes(count: 1)"))]
    pub target: Option<Target>,
    /// What must hold for the user.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub requires: Option<Formula>,
    /// The turns that the user must wait out afterwards; by default 0.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(0, limits::ROUNDS), @ByDefault(0))]
    pub cooldown: Option<u32>,
    /// Its uses in a battle; by default unlimited.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(0, limits::ROUNDS))]
    pub charges: Option<u32>,
    /// What it needs and takes of the user's stats, or as `team.NAME` of its team's.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(0, limits::STAT), @ByDefault(0))]
    pub costs: IndexMap<String, Amount>,
    /// Whether the turn goes on after it; by default not.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub free: Option<bool>,
    /// Whether `Classic` tries it only after the basic attack, as suits a step or a guard; by default not.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub last_resort: Option<bool>,
    /// Under `Declared`, the higher goes first; by default 0.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(-limits::STAT, limits::STAT), @ByDefault(0))]
    pub priority: Option<Count>,
    /// The chance that it lands, drawn for each target; by default 1.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(0, 1), @ByDefault(1))]
    pub accuracy: Option<Amount>,
    /// Words that its strikes carry.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub tags: Vec<String>,
    /// How the window draws it; by default as its effects suggest.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub look: Option<Look>,
    /// What it does once, to the user, before any target.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub first: Vec<Effect>,
    /// What it does to each target.
    #[reflect(@Required)]
    pub effects: Vec<Effect>,
}

/// Something that lasts on a fighter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// Words for `Cleanse`, `Immune` and `has(…)`. Its name always counts as one.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub tags: Vec<String>,
    /// How the window draws it; by default as its effects suggest.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub look: Option<Look>,
    /// What a new copy does; by default `Refresh`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub stacking: Option<Stacking>,
    /// What it lets or stops.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub flags: Vec<Flag>,
    /// What it does to numbers.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub modifiers: Vec<Modifier>,
    /// What it does when something happens.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub triggers: Vec<Trigger>,
}

/// How the window draws an ability or a status, and what it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// The name of a built-in icon, such as `flame`.
    pub icon: String,
    /// The colour of what flies and lands, as `#ff8a3c`; by default white.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub colour: Option<String>,
}

/// What a new copy of a status does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum Stacking {
    /// It merges with the old one, which keeps the longer timer.
    Refresh,
    /// It stands beside the others, up to so many.
    UpTo(#[reflect(@Between(1, limits::COPIES))] u32),
}

/// Something that a status lets or stops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum Flag {
    /// The bearer loses its actions.
    SkipTurn,
    /// Foes must aim at the bearer.
    Taunt,
    /// Foes cannot aim at it.
    Untargetable,
    /// It takes turns, but has no rank, is no target but `Me`, and does not keep its team in the battle.
    Bystander,
    /// It cannot be given a status with this name or tag.
    Immune(String),
}

/// What a status does to a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum Modifier {
    /// Adds to a stat.
    Plus(String, #[reflect(@Between(-limits::STAT, limits::STAT))] Amount),
    /// Multiplies a stat.
    Times(String, #[reflect(@Between(0, limits::MULTIPLIER))] Amount),
    /// Scales the bearer's strikes that carry a tag.
    Dealt(String, #[reflect(@Between(0, limits::MULTIPLIER))] Amount),
    /// Scales such strikes on the bearer. At 0 they do not land.
    Taken(String, #[reflect(@Between(0, limits::MULTIPLIER))] Amount),
}

/// Effects that answer an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    /// The event.
    pub on: TriggerEvent,
    /// Whose event it answers; by default `Me`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub of: Option<EventOwner>,
    /// What must hold.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub when: Option<Formula>,
    /// Whom the effects land on; by default `Me`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub target: Option<Target>,
    /// The most firings in a round; by default unlimited.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(0, limits::ROUNDS))]
    pub per_round: Option<u32>,
    /// The most firings in a battle; by default unlimited.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(0, limits::ROUNDS))]
    pub per_battle: Option<u32>,
    /// What it does. Their user is the bearer.
    #[reflect(@Required)]
    pub effects: Vec<Effect>,
}

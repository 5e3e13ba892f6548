//! Whole files: scenarios, libraries and campaigns.

use super::{
    attributes::{AtMost, Between, ByDefault, Required, TextUse, is_unset},
    definitions::{Ability, Status},
    effect::{DamageRule, Formula},
    expectation::Expectation,
    fighter::{Creature, Fighter},
    sharing::structs_sharing_fields,
};
use crate::rules::{Ai, Control, Ties, limits};
use bevy::reflect::Reflect;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

structs_sharing_fields! {
    /// What every kind of file may hold.
    view SharedByFiles {
        /// A title; by default the file's name.
        pub name: Option<String>,
        /// A description.
        #[reflect(@TextUse::Prose)]
        pub about: Option<String>,
        /// The libraries whose rules, stats and definitions hold here too.
        #[reflect(@TextUse::Path)]
        pub uses: Vec<String>,
        /// The rules of the battle.
        pub rules: Option<Rules>,
        /// The names of custom stats.
        pub stats: Vec<String>,
        /// The names of team stats that no team here states.
        pub team_stats: Vec<String>,
        /// Tags that are no misspelling, though nothing here has them.
        pub tags: Vec<String>,
        /// Statuses by name.
        pub statuses: IndexMap<String, Status>,
        /// Abilities by name.
        pub abilities: IndexMap<String, Ability>,
        /// Creatures by name.
        pub creatures: IndexMap<String, Creature>,
        /// Formulas by name, which the lab reads from the first team's side at the end of each battle.
        pub measures: IndexMap<String, Formula>,
    }

    /// One battle, or without `teams` a library.
    pub struct Scenario {
        /// The built-in place that the window draws.
        pub backdrop: Option<String>,
        /// Advice that the window shows, one piece on each of the player's first turns.
        #[reflect(@TextUse::Prose)]
        pub hints: Vec<String>,
        /// Exactly two teams.
        pub teams: Vec<Team>,
        /// What `fray test` checks.
        pub expect: Vec<Expectation>,
    }

    /// A series of battles that one army fights.
    pub struct Campaign {
        /// The army at the start.
        #[reflect(@Required, @AtMost(limits::TEAM))]
        pub army: Vec<Troop>,
        /// The battles, in order.
        #[reflect(@Required)]
        pub battles: Vec<Battle>,
        /// What the army keeps from one battle to the next: `wounds`, `charges`, custom stats, and team stats as `team.NAME`.
        pub carry: Vec<String>,
    }
}

impl Scenario {
    /// The text of its file.
    pub fn to_ron(&self) -> String {
        // A fighter has a line of its own.
        format!("Scenario{}\n", to_ron(self, 4))
    }
}

impl Fighter {
    /// Its text, on one line.
    pub fn to_ron(&self) -> String {
        to_ron(self, 0)
    }
}

impl Campaign {
    /// The text of its file.
    pub fn to_ron(&self) -> String {
        format!("Campaign{}\n", to_ron(self, 5))
    }
}

/// RON with no `Some`, in which what lies deeper than `depth` is on one line.
fn to_ron(value: &impl Serialize, depth: usize) -> String {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let style = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    // These types have nothing that RON cannot hold, and the loader has a limit of its own on nesting.
    options.without_recursion_limit().to_string_pretty(value, style).unwrap_or_default()
}

/// The rules that hold for a whole battle. Those of several files are merged field by field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How a strike's damage is worked out; by default `Subtract`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub damage: Option<DamageRule>,
    /// Who acts when; by default `Speed`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub order: Option<Order>,
    /// Who goes first at an equal place in the order; by default `LowestId`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub ties: Option<Ties>,
    /// The rounds after which the battle times out; by default 10,000.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(1, limits::ROUNDS), @ByDefault(10_000))]
    pub max_rounds: Option<u32>,
    /// The most fighters of a team on the field, while the rest wait on its bench; by default all.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(1, limits::TEAM as i64))]
    pub field: Option<u32>,
}

/// Who acts when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum Order {
    /// Everyone once a round, the fastest first.
    Speed,
    /// Everyone once a round, by a formula.
    Initiative {
        /// The highest goes first; by default `d20 + user.speed`.
        #[serde(default, skip_serializing_if = "is_unset")]
        by: Option<Formula>,
        /// Whether it is worked out anew each round; by default not.
        #[serde(default, skip_serializing_if = "is_unset")]
        each_round: Option<bool>,
    },
    /// Everyone chooses in secret, and then acts by priority and speed.
    Declared,
    /// The teams take turns, one fighter each.
    Alternate,
    /// The faster act more often.
    Timeline {
        /// The speed that acts once a round; by default 100.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::STAT), @ByDefault(100))]
        pace: Option<f64>,
    },
}

/// One side of a battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Team {
    /// By default `A` or `B`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub name: Option<String>,
    /// Who commands it in the window; by default `Computer`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub control: Option<Control>,
    /// How the computer plays it; by default `Classic`.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub ai: Option<Ai>,
    /// Whether its fighters declare their commands a turn ahead, in view of the other team; by default not.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub telegraphs: Option<bool>,
    /// Its own stats, which formulas, `costs` and `Change` name as `team.NAME`.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(-limits::STAT, limits::STAT), @ByDefault(0))]
    pub stats: IndexMap<String, f64>,
    /// At least one fighter.
    #[reflect(@Required, @AtMost(limits::TEAM))]
    pub fighters: Vec<Fighter>,
}

/// One battle of a campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    /// Its title.
    pub name: String,
    /// What is told before it.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@TextUse::Prose)]
    pub about: Option<String>,
    /// As in a scenario.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub backdrop: Option<String>,
    /// As in a scenario.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@TextUse::Prose)]
    pub hints: Vec<String>,
    /// The opposing team.
    pub foes: Team,
    /// What the winner picks one of.
    #[serde(default, skip_serializing_if = "is_unset")]
    pub rewards: Vec<Reward>,
}

/// A stack in a campaign's army.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct Troop {
    /// The name of a complete creature.
    pub creature: String,
    /// Its units; by default the creature's own count.
    #[serde(default, skip_serializing_if = "is_unset")]
    #[reflect(@Between(1, limits::STAT))]
    pub count: Option<u32>,
}

/// What a victory can bring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum Reward {
    /// These units join the army.
    Recruit(#[reflect(@AtMost(limits::TEAM))] Vec<Troop>),
    /// Every stack has the status of this name as a trait from now on.
    Upgrade(String),
}

//! Effects, their targets, and the numbers and formulas in them.

use super::attributes::{Between, ByDefault, Required, TextUse, Untagged, is_unset};
use crate::rules::{Preference, SummonPlace, limits};
use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

/// One thing that an ability or a trigger does to its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
#[reflect(no_field_bounds)]
pub enum Effect {
    /// The user strikes it.
    Strike {
        /// Scales the strike; by default 1.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(0, limits::FACTOR), @ByDefault(1))]
        power: Option<Amount>,
        /// A damage rule for this strike alone.
        #[serde(default, skip_serializing_if = "is_unset")]
        damage: Option<DamageRule>,
        /// What follows on the target, after the strike's reactions, if it lands.
        #[serde(default, skip_serializing_if = "is_unset")]
        then: Vec<Effect>,
    },
    /// Deals damage that is no strike.
    Hurt {
        /// The damage.
        #[reflect(@Between(0, limits::AMOUNT))]
        amount: Amount,
    },
    /// Mends the top unit's wound.
    Heal {
        /// The most hp.
        #[reflect(@Between(0, limits::AMOUNT))]
        amount: Amount,
    },
    /// Mends the wound, then brings back dead units.
    Restore {
        /// The most hp.
        #[reflect(@Between(0, limits::AMOUNT))]
        amount: Amount,
    },
    /// Adds to a pool that absorbs damage.
    Shield {
        /// The damage that it absorbs.
        #[reflect(@Between(0, limits::AMOUNT))]
        amount: Amount,
    },
    /// Adds a status.
    Apply {
        /// Its name.
        status: String,
        /// How many of the bearer's turns it lasts; by default for ever.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::ROUNDS))]
        turns: Option<Count>,
    },
    /// Ends statuses, but no traits.
    Cleanse {
        /// Their name or tag; by default every status.
        #[serde(default, skip_serializing_if = "is_unset")]
        tag: Option<String>,
    },
    /// Adds to a base stat for the rest of the battle.
    Change {
        /// Its name, or `team.` and that of a stat of the target's team.
        stat: String,
        /// How much.
        #[reflect(@Between(-limits::AMOUNT, limits::AMOUNT))]
        by: Amount,
    },
    /// Sets a base stat for the rest of the battle.
    Set {
        /// Its name, as for `Change`.
        stat: String,
        /// Its new value.
        #[reflect(@Between(-limits::STAT, limits::STAT))]
        to: Amount,
    },
    /// Adds a stack to the user's team.
    Summon {
        /// The name of a complete creature.
        creature: String,
        /// Its units; by default the creature's own count.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::STAT))]
        count: Option<Count>,
        /// Where it stands; by default `Back`.
        #[serde(default, skip_serializing_if = "is_unset")]
        place: Option<SummonPlace>,
    },
    /// Moves it along its line.
    Move {
        /// How many ranks back, or forward if negative.
        #[reflect(@Between(-limits::STAT, limits::STAT))]
        by: Count,
    },
    /// The user and a teammate trade places.
    Swap,
    /// Brings it back from the dead.
    Revive {
        /// Its hp.
        #[reflect(@Between(0, limits::AMOUNT))]
        amount: Amount,
    },
    /// Gives it a whole turn, straight after the present one.
    ExtraTurn,
    /// On its own turn, it puts off the rest of that turn until the end of the round.
    Wait,
    /// Tells that the user has missed it, and fires `Missed`: for a game that makes its own throw to hit.
    Miss,
    /// Puts off its next turn.
    Delay {
        /// The share of its full wait; if negative, the turn comes sooner.
        #[reflect(@Between(-limits::FACTOR, limits::FACTOR))]
        by: Amount,
    },
    /// It uses an ability at once, whether or not it has it.
    Use {
        /// The ability's name.
        ability: String,
    },
    /// Lands its effects as one blow, and holds back the reactions until all have landed.
    Together(Vec<Effect>),
    /// In a `Targeted` trigger: it takes the subject's place.
    Redirect,
    /// In a `Targeted`, `BeforeDamage` or `TurnStart` trigger: the ability, the damage or the action does not happen.
    Cancel,
    /// In a `BeforeDamage` trigger: the damage lands with another amount.
    SetDamage {
        /// The amount.
        #[reflect(@Between(0, limits::AMOUNT))]
        to: Amount,
    },
    /// Throws the dice.
    Chance {
        /// The chance of `then`.
        #[reflect(@Between(0, 1))]
        odds: Amount,
        /// What happens if so.
        #[serde(default)]
        then: Vec<Effect>,
        /// What happens if not.
        #[serde(default, skip_serializing_if = "is_unset", rename = "else")]
        else_: Vec<Effect>,
    },
    /// Asks whether something holds.
    If {
        /// The condition.
        when: Formula,
        /// What happens if so.
        #[serde(default)]
        then: Vec<Effect>,
        /// What happens if not.
        #[serde(default, skip_serializing_if = "is_unset", rename = "else")]
        else_: Vec<Effect>,
    },
    /// Turns to other targets.
    On {
        /// Who they are.
        target: Target,
        /// What lands on each.
        #[reflect(@Required)]
        effects: Vec<Effect>,
    },
    /// Names a value for the rest of its list, nested lists included.
    Let {
        /// A word that formulas can then use.
        name: String,
        /// Its value.
        #[reflect(@Between(-limits::AMOUNT, limits::AMOUNT))]
        be: Amount,
    },
}

/// Whom effects land on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum Target {
    /// The other team.
    Foes {
        /// How many of them; by default all.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::STAT))]
        count: Option<u32>,
        /// Who is taken first. With a `count` of 1 and none of this, a player or an AI chooses.
        #[serde(default, skip_serializing_if = "is_unset")]
        prefer: Option<Preference>,
        /// What each must meet.
        #[serde(default, skip_serializing_if = "is_unset", rename = "where")]
        where_: Option<Formula>,
    },
    /// The user's team, the user included.
    Allies {
        /// How many of them; by default all.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::STAT))]
        count: Option<u32>,
        /// Who is taken first. With a `count` of 1 and none of this, a player or an AI chooses.
        #[serde(default, skip_serializing_if = "is_unset")]
        prefer: Option<Preference>,
        /// What each must meet.
        #[serde(default, skip_serializing_if = "is_unset", rename = "where")]
        where_: Option<Formula>,
    },
    /// Those on the bench of the user's team.
    Bench {
        /// How many of them; by default all.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::STAT))]
        count: Option<u32>,
        /// Who is taken first. With a `count` of 1 and none of this, a player or an AI chooses.
        #[serde(default, skip_serializing_if = "is_unset")]
        prefer: Option<Preference>,
        /// What each must meet.
        #[serde(default, skip_serializing_if = "is_unset", rename = "where")]
        where_: Option<Formula>,
    },
    /// The dead of the user's team.
    Fallen {
        /// How many of them; by default all.
        #[serde(default, skip_serializing_if = "is_unset")]
        #[reflect(@Between(1, limits::STAT))]
        count: Option<u32>,
        /// Who is taken first. With a `count` of 1 and none of this, a player or an AI chooses.
        #[serde(default, skip_serializing_if = "is_unset")]
        prefer: Option<Preference>,
        /// What each must meet.
        #[serde(default, skip_serializing_if = "is_unset", rename = "where")]
        where_: Option<Formula>,
    },
    /// Both teams.
    Everyone {
        /// What each must meet.
        #[serde(default, skip_serializing_if = "is_unset", rename = "where")]
        where_: Option<Formula>,
    },
    /// The user, or a trigger's bearer.
    Me,
    /// In a trigger, the fighter at the other end of the event.
    Other,
    /// In a trigger, the fighter whose event it is.
    Subject,
    /// In an `On`, the living neighbours of the present target, or of where it fell.
    Adjacent,
}

/// How a strike's damage is worked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub enum DamageRule {
    /// Attack and roll, scaled, less defense.
    Subtract,
    /// The roll, scaled by the lead of attack over defense.
    Heroes3,
    /// A formula's value.
    Formula(Formula),
}

/// The text of a formula, which is checked when the file loads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(transparent)]
pub struct Formula(#[reflect(@TextUse::Formula)] pub String);

/// A number, or a formula that gives one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(untagged)]
#[reflect(@Untagged)]
pub enum Amount {
    /// The number.
    Number(f64),
    /// The formula.
    Formula(Formula),
}

/// A whole number, or a formula that gives one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(untagged)]
#[reflect(@Untagged)]
pub enum Count {
    /// The number.
    Number(i32),
    /// The formula.
    Formula(Formula),
}

impl From<&str> for Formula {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<f64> for Amount {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Amount {
    fn from(formula: &str) -> Self {
        Self::Formula(formula.into())
    }
}

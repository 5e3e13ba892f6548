//! Designers' formulas: compiled at load, and saturating.

mod evaluate;
mod expression;
mod parse;
mod words;

pub(crate) use evaluate::StrikeValues;
pub(crate) use expression::{Reading, Variable, Who};
pub(crate) use words::{NamedValue, Vocabulary, why_no_name};

use super::{AbilityId, Name, Slot, Wide};
use expression::Expression;

/// A compiled formula.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: Name,
    /// Whether it throws dice, or reads a named value that came of some.
    pub is_random: bool,
    /// Whether it throws them itself.
    pub has_dice: bool,
    pub reads: Reads,
    expression: Expression,
}

/// Which of some words a formula has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reads {
    pub rank: bool,
    pub id: bool,
    pub round: bool,
}

impl Formula {
    /// Its value, if it reads nothing from a battle.
    pub fn constant(&self) -> Option<Wide> {
        self.expression.constant()
    }
}

/// Who and what a formula's words stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub user: Slot,
    pub target: Slot,
    /// Whoever is at the other end of a trigger's event.
    pub other: Slot,
    /// Whose event it is.
    pub subject: Slot,
    /// The ability whose tags `has(strike, …)` sees.
    pub strike: Option<AbilityId>,
    pub damage: i64,
    /// Where the values that its `Let`s name begin, among those of the battle.
    pub first_value: u32,
}

impl Scope {
    #[inline(always)]
    pub fn between(user: Slot, target: Slot) -> Self {
        Self { user, target, other: target, subject: user, strike: None, damage: 0, first_value: 0 }
    }
}

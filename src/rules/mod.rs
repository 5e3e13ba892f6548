//! The rules: what a battle is made of, and each phase of a step as a plain function.
//!
//! Nothing here does I/O or is a system. [`crate::battle`] calls the phases with a query and
//! [`crate::sim`] with arrays.

mod abilities;
mod battle;
mod components;
mod definitions;
mod dice;
mod event;
mod fixed;
pub(crate) mod formula;
mod health;
mod ids;
mod legality;
pub mod limits;
mod lineup;
mod phases;
mod queue;
mod reach;
mod scheduler;
mod setup;
mod stat;
mod statuses;
mod strike;
mod summary;
mod targeting;

pub use abilities::Abilities;
pub use components::{
    Appearance, Attack, CustomStats, Defense, Fighter, FighterBundle, Luck, Multiplier, Profile, Roll, Speed,
};
pub use event::{Breakdown, DamageTaken, Event, Outcome, Runaway};
pub use fixed::Fixed;
pub use health::Health;
pub use ids::{FighterId, Name, Side};
pub use legality::{Command, Illegal};
pub use scheduler::TurnScheduler;
pub use setup::{Ai, Control, Setup, Team};
pub use statuses::Statuses;

pub(crate) use battle::{BattleMut, BattleRef, Roster, Sink};
pub(crate) use components::{FighterRef, StatsMut};
pub(crate) use definitions::*;
pub(crate) use dice::{Bias, Dice, Generator, mix};
pub(crate) use fixed::Wide;
pub(crate) use formula::Scope;
pub(crate) use ids::{AbilityId, CreatureId, EffectId, FormulaId, Slot, StatusId, TagId};
pub(crate) use legality::Choice;
pub(crate) use lineup::Lineup;
pub(crate) use phases::{Fallen, Hit, Impact, Scheduled};
pub(crate) use scheduler::TurnStep;
pub(crate) use setup::{Rules, Ties};
pub(crate) use stat::Stat;
pub(crate) use statuses::StatusBits;

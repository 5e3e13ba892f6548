//! The rules: what a battle is made of, and each phase of a step as a plain function.
//!
//! Nothing here does I/O or is a system. [`crate::battle`] calls the phases with a query and
//! [`crate::sim`] with arrays.

mod abilities;
mod battle;
mod chance;
mod changes;
mod choices;
mod command;
mod components;
mod copying;
mod declarations;
mod definitions;
mod dice;
mod effects;
mod event;
mod features;
mod fighter;
mod fixed;
pub(crate) mod formula;
mod health;
mod ids;
mod key;
mod legality;
pub mod limits;
mod lineup;
mod measures;
mod modifiers;
mod movement;
mod options;
mod orders;
mod phases;
mod place;
mod progress;
mod reach;
mod scheduler;
mod setup;
mod stat;
mod stats;
mod statuses;
mod storage;
mod strike;
mod summary;
mod tags;
mod targeting;
mod team_stats;

pub use abilities::Abilities;
pub use chance::{Chance, Stake};
pub use command::{Command, Illegal, Instruction};
pub use components::{Appearance, Attack, CustomStats, Defense, Look, Luck, Multiplier, Profile, Roll, Speed};
pub use event::{Breakdown, DamageTaken, Event, Outcome, Runaway};
pub use fighter::{Fighter, FighterBundle};
pub use fixed::Fixed;
pub use health::Health;
pub use ids::{FighterId, Name, Side};
pub use options::{Ai, Control, EventOwner, Preference, SummonPlace, Ties, TriggerEvent};
pub use place::{Place, Rank};
pub use scheduler::TurnScheduler;
pub use setup::{Setup, Team};
pub use statuses::Statuses;

pub(crate) use abilities::Known;
pub(crate) use battle::{BattleMut, BattleRef, EventMode, Sink};
pub(crate) use chance::Draws;
pub(crate) use command::Choice;
pub(crate) use copying::{List, clone_in_place};
pub(crate) use definitions::*;
pub(crate) use dice::{Dice, Generator, mix};
pub(crate) use effects::{Effect, EffectKind};
pub(crate) use features::{Build, Everything, Features, PlainAttacks, Puzzles, Questions, RegularTurns};
pub(crate) use fighter::{FighterComponent, ReadAll, with_fighter_components};
pub(crate) use fixed::Wide;
pub(crate) use formula::{Scope, StrikeValues};
pub(crate) use ids::{
    AbilityId, CreatureId, EffectId, FormulaId, Slot, Slots, StatusId, TagId, TeamStatId, ValueNameId,
};
pub(crate) use key::{KeyWriter, Relevant};
pub(crate) use lineup::Lineup;
pub(crate) use measures::{Measure, MeasureId, Strength};
pub(crate) use movement::Spot;
pub(crate) use orders::Order;
pub(crate) use phases::{Aimed, AppliedDamage, Proposal, Scheduled};
pub(crate) use scheduler::{EffectFrame, Question, TurnStep};
pub(crate) use setup::Rules;
pub(crate) use stat::{AnyStat, Stat};
pub(crate) use stats::Stats;
pub(crate) use statuses::StatusBits;
pub(crate) use storage::{AddFighter, Read, ReadStats, Storage, Write, WriteAll, WritePlace, WriteStats};
pub(crate) use tags::Tags;
pub(crate) use team_stats::TeamStats;

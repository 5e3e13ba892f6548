//! The file format, declared once. Loading, paths, the workbench's sliders and export all follow these types.
//!
//! A field that is `None` or empty is left out of the file, and has the default that its line names. A number's range
//! and a text's use are attributes of its field.
//!
//! ```
//! use fray::format::{Fighter, Scenario, Team};
//!
//! let team = |health| Team {
//!     fighters: vec![Fighter { health: Some(health), attack: Some(10), ..Fighter::default() }],
//!     ..Team::default()
//! };
//! let written = Scenario { teams: vec![team(50), team(30)], ..Scenario::default() };
//! assert!(written.to_ron().contains("(health: 50, attack: 10)"));
//! let scenario = fray::Scenario::from_value(&written)?;
//! assert_eq!(fray::battle::Headless::new(scenario.setup, 0).count(), 22);
//! # Ok::<(), fray::scenario::Error>(())
//! ```

mod attributes;
mod definitions;
mod effect;
mod expectation;
mod fighter;
mod file;
pub(crate) mod schema;
mod sharing;

pub use crate::log::Format as LogFormat;
pub use crate::rules::{Ai, Control, EventOwner, Preference, SummonPlace, Ties, TriggerEvent};
pub use definitions::{Ability, Flag, Look, Modifier, Stacking, Status, Trigger};
pub use effect::{Amount, Count, DamageRule, Effect, Formula, Target};
pub use expectation::{Expectation, FighterKey};
pub use fighter::{Creature, Fighter, PlanStep};
pub use file::{Battle, Campaign, Order, Reward, Rules, Scenario, Team, Troop};
/// A map that keeps the order of the file.
pub use indexmap::IndexMap;
pub use schema::NumberRange;

pub(crate) use attributes::TextUse;
pub(crate) use fighter::{INHERITED_LISTS, SharedByFighters};
pub(crate) use file::SharedByFiles;

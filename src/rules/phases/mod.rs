//! The five phases of a step: schedule, target, damage, react and death.
//!
//! Each hands its result to the next by value, so that a turn with no triggers queues nothing.

mod damage;
mod death;
mod firing;
mod intercept;
mod outside;
mod react;
mod runaway;
mod schedule;
mod target;
mod together;
mod using;

pub(crate) use damage::{AppliedDamage, Proposal};
pub(crate) use intercept::Interception;
pub(crate) use schedule::Scheduled;
pub(crate) use target::Aimed;
pub(crate) use together::Held;

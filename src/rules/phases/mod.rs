//! The five phases of a step: schedule, target, damage, react and death.
//!
//! Each hands its result to the next by value, so that a turn with no triggers queues nothing.

mod damage;
mod death;
mod react;
mod runaway;
mod schedule;
mod target;

use super::{Cause, EffectId, Slot, scheduler::EffectFrame};

/// What the schedule phase finds to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheduled {
    /// A round has begun.
    Round,
    /// Work is pending.
    Work,
    /// This fighter needs a command.
    Act(Slot),
    /// The battle has ended.
    Over,
}

/// One effect, about to land on one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    effect: EffectId,
    frame: EffectFrame,
}

/// Damage that has landed, and that triggers may answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    by: Slot,
    target: Slot,
    cause: Cause,
    is_strike: bool,
    removed: i64,
    is_fatal: bool,
}

/// A fighter whose death is due, by the strike that killed it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fallen(Impact);

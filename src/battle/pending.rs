//! What is about to happen in a step, for other systems to read or change.

use crate::rules::{Aimed, AppliedDamage, Effect, EffectFrame, Name, Proposal, Scheduled};
use bevy::prelude::*;

/// The effect that is about to land, from [`super::CombatSystems::Target`] until [`super::CombatSystems::Damage`].
///
/// It is `None` in a step with no effect on a living fighter. Set it to `None` to cancel the effect.
#[derive(Resource, Clone, Debug, Default)]
pub struct PendingTarget(pub Option<Aim>);

/// Who is about to do something to whom.
#[derive(Clone, Debug)]
pub struct Aim {
    /// The fighter that this one effect lands on. Set it to another fighter's entity to redirect the effect.
    pub target: Entity,
    pub(super) user: Option<Entity>,
    pub(super) cause: Name,
    pub(super) is_strike: bool,
}

impl Aim {
    /// The user of the ability or the bearer of the trigger, unless it has died.
    pub fn user(&self) -> Option<Entity> {
        self.user
    }

    /// The name of the ability or status.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the effect is a strike.
    pub fn is_strike(&self) -> bool {
        self.is_strike
    }
}

/// The damage that is about to land, from [`super::DamageSystems::Propose`] until [`super::DamageSystems::Apply`].
///
/// It is `None` in a step with no damage. Set it to `None` and the damage does not land, as if it had missed.
#[derive(Resource, Clone, Debug, Default)]
pub struct PendingDamage(pub Option<Damage>);

/// Damage whose dice have been thrown.
#[derive(Clone, Debug)]
pub struct Damage {
    /// The amount, ahead of shields. Set it to change what lands and what the log shows.
    pub amount: i64,
    pub(super) aim: Aim,
    pub(super) is_critical: bool,
}

impl Damage {
    /// Who deals it to whom, and with what.
    pub fn aim(&self) -> &Aim {
        &self.aim
    }

    /// Whether it is a critical hit.
    pub fn is_critical(&self) -> bool {
        self.is_critical
    }
}

/// What each phase of this step has left for the next, in the rules' own terms.
#[derive(Resource, Default)]
pub(super) struct StepResults {
    pub scheduled: Option<Scheduled>,
    /// Whether a command is needed that has not been given.
    pub is_waiting: bool,
    /// The frame of the effect that lands in this step.
    pub running: EffectFrame,
    pub aimed: Option<Aimed<Effect>>,
    /// Whether `aimed` was shown as the [`PendingTarget`].
    pub was_shown: bool,
    pub proposal: Option<Proposal<Effect>>,
    pub applied: Option<AppliedDamage>,
    pub fatal: Option<AppliedDamage>,
}

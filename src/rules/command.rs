//! What a fighter can be told, and why it may be refused.

use super::{AbilityId, FighterId, Fixed, Name, Slot};
use bevy::ecs::message::Message;
use serde::{Deserialize, Serialize};

/// Who is to do what. Each one that is obeyed is also sent as a message.
#[derive(Message, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// The fighter that is told.
    pub actor: FighterId,
    /// What it is told.
    pub instruction: Instruction,
}

/// What a fighter is told to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Instruction {
    /// Use the ability of this name (the plain attack is `Attack`), on a target if it lets one be chosen.
    Use(Name, Option<FighterId>),
    /// Do nothing, which is legal only when nothing else is.
    Pass,
    /// Leave the bench, to fill a gap in the line.
    ComeOn,
}

/// A [`Command`] that has passed the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Use(AbilityId, Option<Slot>),
    Pass,
    ComeOn(Slot),
}

/// Why a command is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum Illegal {
    #[error("no fighter is waiting for a command")]
    NobodysTurn,
    #[error("the battle waits for another fighter")]
    NotItsTurn,
    #[error("the line has a gap, which one of the bench must fill")]
    GapToFill,
    #[error("there is no gap to fill")]
    NoGap,
    #[error("the fighter has no such ability")]
    UnknownAbility,
    #[error("ready in {0} turn{s}", s = if *.0 == 1 { "" } else { "s" })]
    CoolingDown(u64),
    #[error("no charges left")]
    NoCharges,
    #[error("already used this turn")]
    UsedThisTurn,
    #[error("free abilities wait for its turn")]
    OutOfTurn,
    #[error("it has declared something else")]
    Bound,
    #[error("needs {0} {1}")]
    Costs(Fixed, Name),
    #[error("only if {0}")]
    Requires(Name),
    #[error("no valid target")]
    NoTarget,
    #[error("not a valid target")]
    WrongTarget,
    #[error("cannot be targeted")]
    Untargetable,
    #[error("a taunting foe must be targeted")]
    Taunted,
    #[error("a fighter that can act may not pass")]
    MustAct,
}

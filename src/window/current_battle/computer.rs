//! The computer's commands, which are worked out on another thread.

use crate::{balance::Watch, play::Replay, rules::Command, sim::Snapshot, window::shared::job::Job};
use std::sync::Arc;

/// What the computer is doing.
pub(super) enum Computer {
    Idle,
    /// It is choosing its next command.
    Choosing(Job<Option<Command>>),
    /// It is to play out the battle for both teams, once a command is wanted.
    AskedToResolve,
    /// It is playing out the battle.
    Resolving(Job<Vec<Command>>),
}

impl Computer {
    pub fn choosing(battle: Arc<Snapshot>) -> Self {
        Self::Choosing(Job::once(move |_| battle.suggestion()))
    }

    pub fn resolving(battle: Arc<Snapshot>) -> Self {
        Self::Resolving(Job::once(move |watch| remaining_commands(Snapshot::clone(&battle), watch)))
    }

    pub fn is_resolving(&self) -> bool {
        matches!(self, Self::AskedToResolve | Self::Resolving(_))
    }

    /// Its commands, if they are ready.
    pub fn poll(&self) -> Option<Vec<Command>> {
        match self {
            Self::Idle | Self::AskedToResolve => None,
            Self::Choosing(job) => job.poll().map(Vec::from_iter),
            Self::Resolving(job) => job.poll(),
        }
    }
}

fn remaining_commands(mut battle: Snapshot, watch: &Watch) -> Vec<Command> {
    let mut commands = Vec::new();
    while commands.len() < Replay::EVENTS
        && !watch.is_stopped()
        && let Some(command) = battle.suggestion()
        && battle.skip(&command, || !watch.is_stopped()).is_ok()
    {
        commands.push(command);
    }
    commands
}

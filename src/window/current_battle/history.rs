//! What has happened in the current battle, and what is on record to happen next.

use crate::{
    rules::{Command, Event},
    sim::Snapshot,
};

/// A moment that can be gone back to without playing from the start.
struct Keyframe {
    commands: usize,
    events: usize,
    snapshot: Snapshot,
}

#[derive(Default)]
pub(crate) struct History {
    /// Every command on record, which may run past the present.
    pub commands: Vec<Command>,
    /// How many of them have been carried out.
    pub(super) commands_done: usize,
    /// Whether they reach the end of the battle.
    pub(super) is_complete: bool,
    /// The places of those that a player gave.
    pub(super) player_turns: Vec<usize>,
    /// The events so far.
    pub(super) events: Vec<Event>,
    /// How many of them have been animated.
    pub(super) events_shown: usize,
    keyframes: Vec<Keyframe>,
}

impl History {
    /// The events that have been animated.
    pub fn shown(&self) -> &[Event] {
        &self.events[..self.events_shown]
    }

    pub(super) fn next_command(&self) -> Option<&Command> {
        self.commands.get(self.commands_done)
    }

    pub(super) fn next_event_to_show(&self) -> Option<&Event> {
        self.events.get(self.events_shown)
    }

    pub(super) fn add_players_command(&mut self, command: Command) {
        self.player_turns.push(self.commands_done);
        self.commands.push(command);
    }

    /// Whether the last keyframe is at least so many commands back.
    pub(super) fn is_keyframe_due(&self, spacing: usize) -> bool {
        self.keyframes.last().is_none_or(|last| self.commands_done >= last.commands + spacing)
    }

    pub(super) fn add_keyframe(&mut self, snapshot: Snapshot) {
        self.keyframes.push(Keyframe { commands: self.commands_done, events: self.events.len(), snapshot });
    }

    /// Goes back to the last keyframe that is not after so many commands, and gives the battle as it was then.
    pub(super) fn rewind(&mut self, commands: usize) -> Option<Snapshot> {
        let keyframe = self.keyframes.iter().rfind(|keyframe| keyframe.commands <= commands)?;
        self.commands_done = keyframe.commands;
        self.events.truncate(keyframe.events);
        self.events_shown = keyframe.events;
        Some(keyframe.snapshot.clone())
    }

    /// Keeps only so many commands.
    pub(super) fn truncate(&mut self, commands: usize) {
        self.commands.truncate(commands);
        self.player_turns.retain(|&turn| turn < commands);
        self.keyframes.retain(|keyframe| keyframe.commands <= commands);
        self.is_complete = false;
    }

    pub(super) fn forget_commands_not_done(&mut self) {
        self.commands.truncate(self.commands_done);
    }
}

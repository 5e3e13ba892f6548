//! A replay that today's rules would play differently, shown from its recorded events in place of the ECS.

use crate::{
    battle::Progress,
    play::Replay,
    rules::{Event, Setup},
    sim::Snapshot,
};
use std::sync::Arc;

/// The recorded events, and how far they have been gone through.
#[derive(Clone)]
pub(crate) struct Record {
    pub events: Arc<[Event]>,
    /// Today's rules lead to the same battle until this many commands have been given.
    pub commands_in_common: usize,
    /// The battle as the events before `next` leave it.
    pub battle: Snapshot,
    next: usize,
    /// Whether the command at `next` may be gone on to.
    is_commanded: bool,
}

impl Record {
    /// `None` if today's rules give exactly what was recorded.
    pub fn of(replay: &Replay) -> Option<Self> {
        let in_common = &replay.events[..replay.events_in_common()?];
        let commands_in_common = Event::count_commands(in_common);
        Some(Self::new(replay.scenario.setup.clone(), replay.events[..].into(), commands_in_common))
    }

    fn new(setup: Arc<Setup>, events: Arc<[Event]>, commands_in_common: usize) -> Self {
        let battle = Snapshot::at_start_of(&events, setup);
        Self { events, commands_in_common, battle, next: 0, is_commanded: false }
    }

    /// The same record from its start.
    pub fn rewound(self) -> Self {
        Self::new(self.battle.setup, self.events, self.commands_in_common)
    }

    /// How many commands were carried out in it.
    pub fn commands(&self) -> usize {
        Event::count_commands(&self.events)
    }

    /// Goes back to an earlier moment, at which so many events had happened.
    pub fn resume(&mut self, battle: Snapshot, events: usize) {
        self.battle = battle;
        self.next = events;
        self.is_commanded = false;
    }

    /// Lets the next command be gone on to.
    pub fn command(&mut self) {
        self.is_commanded = true;
    }

    /// Adds the next event to `so_far`, unless it is a command that must wait.
    pub fn step(&mut self, so_far: &mut Vec<Event>) -> Progress {
        let Some(event) = self.events.get(self.next) else { return Progress::Over };
        if event.is_command() && !std::mem::take(&mut self.is_commanded) {
            return Progress::Waiting;
        }
        self.battle.follow(event);
        self.next += 1;
        so_far.push(event.clone());
        Progress::Running
    }
}

//! The battle on screen: its record, where in it the player is, and who gives the next command.

mod aim;
mod controls;
mod drive;
mod playback;
mod predictions;
mod record;

pub(super) use aim::{Aim, Positions};
pub(super) use playback::{AnimationClock, Cue};
pub(super) use predictions::{Predictions, Review};
pub(super) use record::Record;

use super::shared::{FrameSystems, Screen, job::Job};
use crate::{
    battle::{Controls, Driver, Progress},
    play::Replay,
    rules::{Command, Control, Event, FighterId, Side},
    scenario::Scenario,
    sim::Snapshot,
};
use bevy::prelude::*;
use std::sync::Arc;

/// Puts a battle on screen.
#[derive(Message)]
pub(super) enum Begin {
    /// On a seed, from the screen to go back to.
    New(Scenario, u64, Screen),
    /// With its record, if today's rules would play it differently.
    Replay(Replay, Option<Box<Record>>),
    /// The open file has been saved: the same seed, on what it holds now.
    Saved(Scenario),
    /// The workbench has changed a value.
    Edited(Scenario),
    /// The same battle on another seed.
    Reseed(u64),
    /// The computer plays both teams on this seed, as it does in a batch.
    Watch(u64),
}

/// A moment that can be gone back to without playing from the start.
struct Keyframe {
    commands: usize,
    events: usize,
    snapshot: Snapshot,
}

/// A battle in the window. The ECS plays it a turn ahead of the animation.
#[derive(Resource)]
pub struct CurrentBattle {
    pub(super) scenario: Scenario,
    pub(super) seed: u64,
    /// The screen that it was begun from.
    pub(super) home: Screen,
    pub(super) control: [Control; 2],
    pub(super) is_paused: bool,
    /// Every command on record, which may run past the present.
    pub(super) commands: Vec<Command>,
    /// How many of them have been carried out.
    pub(super) at: usize,
    /// The places of those that a player gave.
    player_turns: Vec<usize>,
    /// The events so far.
    pub(super) events: Vec<Event>,
    /// How many of them have been animated.
    pub(super) shown: usize,
    keyframes: Vec<Keyframe>,
    /// The ECS's latest state.
    pub(super) now: Arc<Snapshot>,
    /// Its state when the animation last caught up.
    pub(super) seen: Arc<Snapshot>,
    progress: Progress,
    /// Whether the animation has caught up.
    pub(super) is_settled: bool,
    /// Whether the record reaches the end of the battle.
    is_complete: bool,
    /// A state to put into the ECS.
    jump: Option<Snapshot>,
    /// The command to play up to without animation.
    rush: Option<usize>,
    /// Whether one more turn may be played in a pause.
    may_step: bool,
    /// The computer's next command, or in an auto-resolve all that remain.
    thinking: Option<Job<Vec<Command>>>,
    pub(super) is_resolving: bool,
    /// What is shown in place of the ECS's battle, if today's rules would not give it.
    pub(super) record: Option<Record>,
}

pub(super) fn plugin(app: &mut App) {
    // The window gives every command itself, so that an AI never holds up a frame.
    app.insert_resource(Driver::Manual)
        .insert_resource(Controls([Control::Player; 2]))
        .add_message::<Begin>()
        .add_systems(Update, (controls::begin, drive::drive).chain().in_set(FrameSystems::Play))
        .add_systems(OnExit(Screen::Battle), |mut commands: Commands| commands.remove_resource::<CurrentBattle>())
        .add_plugins((controls::plugin, aim::plugin, playback::plugin, predictions::plugin));
}

impl CurrentBattle {
    fn new(scenario: Scenario, seed: u64, home: Screen) -> Self {
        let start = Snapshot::new(scenario.setup.clone(), seed);
        Self {
            control: scenario.setup.teams.each_ref().map(|team| team.control),
            scenario,
            seed,
            home,
            is_paused: false,
            commands: Vec::new(),
            at: 0,
            player_turns: Vec::new(),
            events: Vec::new(),
            shown: 0,
            keyframes: Vec::new(),
            now: Arc::new(start.clone()),
            seen: Arc::new(start.clone()),
            progress: Progress::Running,
            is_settled: false,
            is_complete: false,
            jump: Some(start),
            rush: None,
            may_step: false,
            thinking: None,
            is_resolving: false,
            record: None,
        }
    }

    /// A finished battle, to be looked back over from its start.
    fn replaying(scenario: Scenario, seed: u64, mut commands: Vec<Command>, record: Option<Record>) -> Self {
        let mut current = Self::new(scenario, seed, Screen::Replays);
        if let Some(record) = &record {
            commands.resize(record.commands(), Command::Pass);
            current.now = Arc::new(record.battle.clone());
            current.seen = current.now.clone();
            current.jump = None;
        }
        Self { commands, record, is_complete: true, ..current }
    }

    /// Whether a finished battle can be taken up from the moment that it is at, or on its way to.
    pub(super) fn can_play_on(&self) -> bool {
        let playable = self.record.as_ref().map_or(self.commands.len(), |record| record.commands_in_common);
        self.is_complete && self.destination() < playable
    }

    /// The battle so far, as a replay.
    pub fn replay(&self) -> Replay {
        Replay {
            scenario: self.scenario.clone(),
            seed: self.seed,
            commands: self.commands[..self.at].into(),
            events: self.events.clone(),
        }
    }

    /// The battle as the screen shows it.
    pub fn seen(&self) -> &Snapshot {
        &self.seen
    }

    /// Whether the screen shows the battle's end.
    pub fn has_ended(&self) -> bool {
        self.is_settled && self.progress == Progress::Over
    }

    /// Whether the battle has been played to its end, and is now being looked back over.
    pub(super) fn is_reviewing(&self) -> bool {
        self.is_complete
    }

    /// The side whose command the ECS waits for, if none is on record.
    fn asked(&self) -> Option<Side> {
        let actor = self
            .now
            .sim
            .scheduler
            .chooser()
            .filter(|_| self.progress == Progress::Waiting && self.at == self.commands.len())?;
        Some(actor.side())
    }

    /// Whether the screen waits for a player's command.
    pub fn awaits_player(&self) -> bool {
        self.is_settled
            && !self.is_resolving
            && self.asked().is_some_and(|side| self.control[side.index()] == Control::Player)
    }

    /// How many commands the players have given.
    pub(super) fn turns_played(&self) -> usize {
        self.player_turns.len()
    }

    /// The command that the battle is at, or on its way to.
    pub(super) fn destination(&self) -> usize {
        self.rush.unwrap_or(self.at)
    }

    pub(super) fn undo_target(&self) -> Option<usize> {
        self.player_turns.iter().rev().copied().find(|&turn| turn < self.destination())
    }

    /// The living fighter that is `step` places on from another.
    pub(super) fn neighbour(&self, fighter: FighterId, step: i32) -> FighterId {
        let ids: Vec<_> =
            self.seen.fighters().iter().filter(|each| each.health.is_alive()).map(|each| each.fighter.id).collect();
        let place = ids.iter().position(|&id| id == fighter).unwrap_or(0) as i32;
        ids.get((place + step).rem_euclid(ids.len().max(1) as i32) as usize).copied().unwrap_or(fighter)
    }

    /// Records a player's command, to be carried out next.
    fn order(&mut self, command: Command) {
        self.player_turns.push(self.at);
        self.commands.push(command);
        (self.thinking, self.is_paused) = (None, false);
    }

    /// Goes to the moment after some commands. The dice are as they were then.
    fn seek(&mut self, commands: usize) {
        let commands = commands.min(self.commands.len());
        if commands < self.at
            && let Some(keyframe) = self.keyframes.iter().rfind(|keyframe| keyframe.commands <= commands)
        {
            self.events.truncate(keyframe.events);
            (self.at, self.shown, self.jump) = (keyframe.commands, keyframe.events, Some(keyframe.snapshot.clone()));
            self.progress = Progress::Running;
        }
        (self.rush, self.is_settled, self.thinking, self.is_resolving) =
            (Some(commands.max(self.at)), false, None, false);
    }

    /// Forgets what came after the moment that the battle is at, or on its way to.
    fn branch(&mut self) {
        let kept = self.destination();
        self.commands.truncate(kept);
        self.player_turns.retain(|&turn| turn < kept);
        self.keyframes.retain(|keyframe| keyframe.commands <= kept);
        (self.is_complete, self.is_paused) = (false, false);
        if self.record.is_some() {
            // A record has no dice, so the ECS plays up to here.
            let commands = std::mem::take(&mut self.commands);
            let fresh = Self::new(self.scenario.clone(), self.seed, self.home);
            *self = Self { commands, control: self.control, rush: Some(kept), ..fresh };
        }
    }
}

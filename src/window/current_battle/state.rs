//! The current battle's states, and every way from one to another.

use super::{Record, computer::Computer, history::History};
use crate::{
    battle::Progress,
    play::Replay,
    rules::{Command, Control, Event, FighterId, Instruction, Side},
    scenario::Scenario,
    sim::{Snapshot, Upcoming},
    window::shared::Screen,
};
use bevy::prelude::*;
use std::sync::Arc;

/// Where the screen stands with the battle.
///
/// ```text
/// any ── seek ──> Seeking ── arrives ──> Animating ── catches up ──> Waiting or Ended
///                                            ^─────── a command ────────┘
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// It is on its way, without animation, to the moment after so many commands.
    Seeking(usize),
    /// Events are being shown.
    Animating,
    /// All has been shown, and a command is wanted.
    Waiting,
    /// All has been shown, and the battle is over.
    Ended,
}

/// Whether the next turn may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Playing,
    Paused,
    /// One more turn may, and then it is paused.
    Stepping,
}

impl Pace {
    /// Whether one more turn may be played in a pause. Asking uses that turn up.
    pub fn take_step(&mut self) -> bool {
        let is_stepping = *self == Self::Stepping;
        if is_stepping {
            *self = Self::Paused;
        }
        is_stepping
    }
}

/// The battle as far as it has been played, which is up to a turn ahead of the screen.
pub(crate) struct Latest {
    pub snapshot: Arc<Snapshot>,
    pub(super) progress: Progress,
    /// A state to go on from in its place.
    pub(super) resume_from: Option<Snapshot>,
}

/// A battle in the window.
#[derive(Resource)]
pub struct CurrentBattle {
    pub(crate) scenario: Scenario,
    pub(crate) seed: u64,
    /// The screen that it was begun from.
    pub(crate) home: Screen,
    pub(crate) control: [Control; 2],
    /// What is played in place of the ECS's battle, if today's rules would not give it.
    pub(crate) record: Option<Record>,
    pub(crate) history: History,
    pub(crate) latest: Latest,
    /// The battle when the animation last caught up.
    pub(crate) seen: Arc<Snapshot>,
    /// Whose turn has begun on screen since then.
    pub(crate) acting: Option<FighterId>,
    pub(super) phase: Phase,
    pub(super) pace: Pace,
    pub(super) computer: Computer,
}

/// Questions.
impl CurrentBattle {
    /// The battle so far, as a replay.
    pub fn replay(&self) -> Replay {
        Replay {
            scenario: self.scenario.clone(),
            seed: self.seed,
            commands: self.history.commands[..self.history.commands_done].into(),
            events: self.history.events.clone(),
        }
    }

    /// The battle as the screen shows it.
    pub fn seen(&self) -> &Snapshot {
        &self.seen
    }

    /// Whether the screen shows the battle's end.
    pub fn has_ended(&self) -> bool {
        self.phase == Phase::Ended
    }

    /// Whether the screen waits for a player's command.
    pub fn awaits_player(&self) -> bool {
        self.phase == Phase::Waiting && !self.is_resolving() && self.asked() == Some(Control::Player)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.pace != Pace::Playing
    }

    pub(crate) fn is_resolving(&self) -> bool {
        self.computer.is_resolving()
    }

    /// Whether the battle has been played to its end, and is now being looked back over.
    pub(crate) fn is_reviewing(&self) -> bool {
        self.history.is_complete
    }

    pub(super) fn is_seeking(&self) -> bool {
        matches!(self.phase, Phase::Seeking(_))
    }

    /// Whether a finished battle can be taken up from the moment that it is at, or on its way to.
    pub(crate) fn can_play_on(&self) -> bool {
        let playable = self.record.as_ref().map_or(self.history.commands.len(), |record| record.commands_in_common);
        self.is_reviewing() && self.destination() < playable
    }

    /// Who must give the next command, if one is wanted and none is on record.
    pub(super) fn asked(&self) -> Option<Control> {
        if self.latest.progress != Progress::Waiting || self.history.next_command().is_some() {
            return None;
        }
        let actor = self.latest.snapshot.sim.scheduler.chooser()?;
        Some(self.control[actor.side().index()])
    }

    /// How many commands the players have given.
    pub(crate) fn turns_played(&self) -> usize {
        self.history.player_turns.len()
    }

    /// The command that the battle is at, or on its way to.
    pub(crate) fn destination(&self) -> usize {
        match self.phase {
            Phase::Seeking(commands) => commands,
            Phase::Animating | Phase::Waiting | Phase::Ended => self.history.commands_done,
        }
    }

    pub(crate) fn undo_target(&self) -> Option<usize> {
        self.history.player_turns.iter().rev().copied().find(|&turn| turn < self.destination())
    }

    /// Up to so many of the turns and rounds after the one on screen.
    pub(crate) fn upcoming(&self, most: usize) -> Vec<Upcoming> {
        if self.acting.is_none() {
            return self.seen.upcoming(most);
        }
        let played = self.history.events[self.history.events_shown..].iter().filter_map(|event| match *event {
            Event::Round { round } => Some(Upcoming::Round(round)),
            Event::Turn { fighter } | Event::Resumed { fighter } => Some(Upcoming::Turn(fighter)),
            _ => None,
        });
        played.chain(self.latest.snapshot.upcoming(most)).take(most).collect()
    }

    /// The living fighter that is `step` places on from another.
    pub(crate) fn neighbour(&self, fighter: FighterId, step: i32) -> FighterId {
        let living = self.seen.fighters().iter().filter(|each| each.health.is_alive());
        let ids: Vec<_> = living.map(|each| each.fighter.id).collect();
        let place = ids.iter().position(|&id| id == fighter).unwrap_or(0) as i32;
        let next = (place + step).rem_euclid(ids.len().max(1) as i32);
        ids.get(next as usize).copied().unwrap_or(fighter)
    }
}

/// Beginnings and transitions.
impl CurrentBattle {
    pub(super) fn new(scenario: Scenario, seed: u64, home: Screen) -> Self {
        let start = Snapshot::new(scenario.setup.clone(), seed);
        let seen = Arc::new(start.clone());
        Self {
            control: scenario.setup.teams.each_ref().map(|team| team.control),
            scenario,
            seed,
            home,
            record: None,
            history: History::default(),
            latest: Latest { snapshot: seen.clone(), progress: Progress::Running, resume_from: Some(start) },
            seen,
            acting: None,
            phase: Phase::Animating,
            pace: Pace::Playing,
            computer: Computer::Idle,
        }
    }

    /// A finished battle, to be looked back over from its start.
    pub(super) fn replaying(scenario: Scenario, seed: u64, commands: Vec<Command>, record: Option<Record>) -> Self {
        let mut current = Self::new(scenario, seed, Screen::Replays);
        current.history.commands = commands;
        current.history.is_complete = true;
        if let Some(record) = record {
            let stand_in = Command { actor: FighterId::default(), instruction: Instruction::Pass };
            current.history.commands.resize(record.commands(), stand_in);
            current.seen = Arc::new(record.battle.clone());
            current.latest = Latest { snapshot: current.seen.clone(), progress: Progress::Running, resume_from: None };
            current.record = Some(record);
        }
        current
    }

    /// Begins again on the same dice. A replay stays a replay.
    pub(super) fn restart(&mut self) {
        let scenario = self.scenario.clone();
        let fresh = if self.home == Screen::Replays && self.is_reviewing() {
            let record = self.record.take().map(Record::rewound);
            Self::replaying(scenario, self.seed, std::mem::take(&mut self.history.commands), record)
        } else {
            Self::new(scenario, self.seed, self.home)
        };
        *self = Self { control: self.control, ..fresh };
    }

    /// Records a player's command, to be carried out next.
    pub(super) fn order(&mut self, command: Command) {
        self.history.add_players_command(command);
        self.computer = Computer::Idle;
        self.pace = Pace::Playing;
    }

    /// The next command on record has been given to the battle.
    pub(super) fn start_turn(&mut self) {
        self.history.commands_done += 1;
        self.latest.progress = Progress::Running;
        if !self.is_seeking() {
            self.phase = Phase::Animating;
        }
    }

    /// Every event so far has been animated. False if more are on their way.
    pub(super) fn catch_up(&mut self) -> bool {
        match self.latest.progress {
            Progress::Running => return false,
            Progress::Waiting => self.phase = Phase::Waiting,
            Progress::Over => {
                self.phase = Phase::Ended;
                self.computer = Computer::Idle;
                self.history.forget_commands_not_done();
                self.history.is_complete = true;
            }
        }
        self.seen = self.latest.snapshot.clone();
        self.acting = None;
        true
    }

    /// Sets out for the moment after some commands. The dice are as they were then.
    pub(super) fn seek(&mut self, commands: usize) {
        let commands = commands.min(self.history.commands.len());
        if commands < self.history.commands_done
            && let Some(snapshot) = self.history.rewind(commands)
        {
            self.latest.resume_from = Some(snapshot);
            self.latest.progress = Progress::Running;
        }
        self.acting = None;
        self.phase = Phase::Seeking(commands.max(self.history.commands_done));
        self.computer = Computer::Idle;
    }

    pub(super) fn stop_seeking(&mut self) {
        if self.is_seeking() {
            self.phase = Phase::Animating;
        }
    }

    /// Forgets what came after the moment that the battle is at, or on its way to.
    pub(super) fn branch(&mut self) {
        let kept = self.destination();
        self.history.truncate(kept);
        self.pace = Pace::Playing;
        if self.record.is_some() {
            // A record has no dice, so the ECS plays up to here.
            let mut fresh = Self::new(self.scenario.clone(), self.seed, self.home);
            fresh.history.commands = std::mem::take(&mut self.history.commands);
            *self = Self { control: self.control, phase: Phase::Seeking(kept), ..fresh };
        }
    }

    /// The next command on record has been refused, so the battle pauses before it.
    pub(super) fn stop_here(&mut self) {
        if self.is_seeking() {
            self.phase = Phase::Seeking(self.history.commands_done);
        }
        self.branch();
        self.pace = Pace::Paused;
    }

    /// Takes back the players' last turn.
    pub(super) fn undo(&mut self) {
        let Some(turn) = self.undo_target() else { return };
        self.seek(turn);
        self.branch();
        if !self.control.contains(&Control::Player) {
            // Otherwise the computer would at once take the turn that has been given back.
            self.pace = Pace::Paused;
        }
    }

    /// Passes a team between the player and the computer.
    pub(super) fn swap_control(&mut self, side: Side) {
        let control = &mut self.control[side.index()];
        *control = if *control == Control::Player { Control::Computer } else { Control::Player };
        self.computer = Computer::Idle;
        let is_players_command_next = self.history.player_turns.last() == Some(&self.history.commands_done);
        if !self.is_reviewing() && !self.is_seeking() && !is_players_command_next {
            // The computer may have chosen already, while the last turn was being shown.
            self.history.forget_commands_not_done();
        }
    }

    /// A campaign's foe cannot be commanded.
    pub(crate) fn can_swap_control(&self, side: Side) -> bool {
        self.home != Screen::Campaign || side == Side::First
    }

    /// Whether it is a campaign's or a skirmish's, where the AIs' names would mean nothing to whoever plays.
    pub(crate) fn is_a_game(&self) -> bool {
        matches!(self.home, Screen::Campaign | Screen::Skirmish)
    }

    /// Goes to the end of what is on record, and has the computer play out the rest, or stop doing so.
    pub(super) fn toggle_resolving(&mut self) {
        let is_wanted = !self.is_resolving() && !self.is_reviewing();
        self.seek(usize::MAX);
        if is_wanted {
            self.computer = Computer::AskedToResolve;
        }
    }

    /// Puts the computer's commands on record, if they are ready.
    pub(super) fn take_computers_commands(&mut self) {
        let Some(commands) = self.computer.poll() else { return };
        self.history.commands.extend(commands);
        if self.is_resolving() {
            self.seek(usize::MAX);
        }
        self.computer = Computer::Idle;
    }

    /// Sets the computer thinking, if a command is wanted from it.
    pub(super) fn ask_computer(&mut self) {
        let Some(control) = self.asked().filter(|_| !self.is_seeking()) else { return };
        let battle = self.latest.snapshot.clone();
        match self.computer {
            Computer::Idle if control == Control::Computer => self.computer = Computer::choosing(battle),
            Computer::AskedToResolve => self.computer = Computer::resolving(battle),
            Computer::Idle | Computer::Choosing(_) | Computer::Resolving(_) => {}
        }
    }
}

//! Stepping the ECS, and feeding it the commands on record and the computer's.

use super::{
    Cue, CurrentBattle,
    state::{Pace, Phase},
};
use crate::{
    battle::{self, Progress},
    play::Replay,
    rules::{Command, Event, Illegal},
    sim::Snapshot,
    window::shared::{Dialog, Notice, StayAwake},
};
use bevy::prelude::*;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// The longest that the ECS is stepped in one frame.
const SLICE: Duration = Duration::from_millis(6);
/// How many events the ECS may be ahead of the animation.
const LEAD: usize = 200;

pub(super) fn drive(world: &mut World) {
    world.try_resource_scope(|world, mut current: Mut<CurrentBattle>| {
        resume_if_asked(world, &mut current);
        current.take_computers_commands();
        let was_seeking = current.is_seeking();
        let has_stepped = step_for_a_while(world, &mut current);
        if has_stepped || was_seeking {
            if let Some(snapshot) = snapshot(world, &current) {
                current.latest.snapshot = Arc::new(snapshot);
            }
            world.write_message(StayAwake);
        }
        if was_seeking {
            current.history.events_shown = current.history.events.len();
            if !current.is_seeking() {
                world.write_message(Cue::Jump);
            }
        }
        current.ask_computer();
    });
}

fn resume_if_asked(world: &mut World, current: &mut CurrentBattle) {
    let Some(snapshot) = current.latest.resume_from.take() else { return };
    match &mut current.record {
        Some(record) => record.resume(snapshot, current.history.events.len()),
        None => battle::resume(world, snapshot),
    }
}

fn snapshot(world: &mut World, current: &CurrentBattle) -> Option<Snapshot> {
    match &current.record {
        Some(record) => Some(record.battle.clone()),
        None => battle::snapshot(world),
    }
}

fn give_command(world: &mut World, current: &mut CurrentBattle, command: Command) -> Result<(), Illegal> {
    match &mut current.record {
        Some(record) => record.command(),
        None => battle::command(world, command)?,
    }
    Ok(())
}

/// False if there was nothing to do.
fn step_for_a_while(world: &mut World, current: &mut CurrentBattle) -> bool {
    let started = Instant::now();
    let mut has_stepped = false;
    while step(world, current) {
        has_stepped = true;
        if started.elapsed() > SLICE {
            break;
        }
    }
    has_stepped
}

/// Takes one step, or gives one command. False if there is nothing to do for now.
fn step(world: &mut World, current: &mut CurrentBattle) -> bool {
    let history = &current.history;
    let has_arrived = matches!(current.phase, Phase::Seeking(commands) if history.commands_done >= commands);
    let is_far_ahead = !current.is_seeking() && history.events.len() > history.events_shown + LEAD;
    match current.latest.progress {
        Progress::Running | Progress::Waiting if history.events.len() > Replay::EVENTS => {
            stop_at_limit(world, current);
            false
        }
        Progress::Running if is_far_ahead => false,
        Progress::Running => {
            play_one_step(world, current);
            true
        }
        Progress::Waiting if !has_arrived => give_next_command(world, current),
        Progress::Waiting | Progress::Over => {
            current.stop_seeking();
            false
        }
    }
}

fn stop_at_limit(world: &mut World, current: &mut CurrentBattle) {
    if current.is_seeking() || !current.is_paused() {
        let words = format!("The window shows at most {} events of a battle; `fray run` has no limit.", Replay::EVENTS);
        world.write_message(Notice::bad(words));
        current.stop_seeking();
        current.pace = Pace::Paused;
    }
}

fn play_one_step(world: &mut World, current: &mut CurrentBattle) {
    current.latest.progress = match &mut current.record {
        Some(record) => record.step(&mut current.history.events),
        None => battle::step(world),
    };
    current.history.events.extend(world.resource_mut::<Messages<Event>>().drain());
    // A larger battle's keyframes take more memory, so it has fewer.
    let spacing = 16 + current.latest.snapshot.fighters().len() / 4;
    if current.latest.progress == Progress::Waiting
        && current.history.is_keyframe_due(spacing)
        && let Some(snapshot) = snapshot(world, current)
    {
        current.history.add_keyframe(snapshot);
    }
}

/// False if there is none on record, or it must wait.
fn give_next_command(world: &mut World, current: &mut CurrentBattle) -> bool {
    let Some(command) = current.history.next_command().cloned() else { return false };
    let is_playing = current.pace == Pace::Playing && !world.resource::<Dialog>().is_open();
    let is_due = match current.phase {
        Phase::Seeking(_) => true,
        Phase::Waiting => is_playing || current.pace.take_step(),
        Phase::Animating | Phase::Ended => false,
    };
    if !is_due {
        return false;
    }
    match give_command(world, current, command) {
        Ok(()) => current.start_turn(),
        Err(why) => {
            let number = current.history.commands_done + 1;
            world
                .write_message(Notice::bad(format!("The battle stops here: its command {number} is refused ({why}).")));
            current.stop_here();
        }
    }
    true
}

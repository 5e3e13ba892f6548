//! Stepping the ECS, and feeding it the commands on record and the computer's.

use super::{Cue, CurrentBattle, Keyframe};
use crate::{
    balance::Watch,
    battle::{self, Progress},
    play::Replay,
    rules::{Command, Control, Event, Illegal},
    sim::Snapshot,
    window::shared::{
        Dialog, Notice, StayAwake,
        job::{self, Job},
    },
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
        if let Some(snapshot) = current.jump.take() {
            let events = current.events.len();
            match &mut current.record {
                Some(record) => record.resume(snapshot, events),
                None => battle::resume(world, snapshot),
            }
        }
        if let Some(commands) = job::finish(&mut current.thinking) {
            current.commands.extend(commands);
            if current.is_resolving {
                current.seek(usize::MAX);
            }
        }
        let (started, was_rushing, mut has_stepped) = (Instant::now(), current.rush.is_some(), false);
        while step(world, &mut current) {
            has_stepped = true;
            if started.elapsed() > SLICE {
                break;
            }
        }
        if has_stepped || was_rushing {
            current.now = snapshot(world, &current).map_or_else(|| current.now.clone(), Arc::new);
            world.write_message(StayAwake);
        }
        if was_rushing {
            current.shown = current.events.len();
            if current.rush.is_none() {
                world.write_message(Cue::Jump);
            }
        }
        think(&mut current);
    });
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

/// Takes one step, or gives one command. False if there is nothing to do for now.
fn step(world: &mut World, current: &mut CurrentBattle) -> bool {
    match current.progress {
        Progress::Running | Progress::Waiting if current.events.len() > Replay::EVENTS => {
            if current.rush.take().is_some() || !std::mem::replace(&mut current.is_paused, true) {
                world.write_message(Notice::bad(format!(
                    "The window shows at most {} events of a battle; `fray run` has no limit.",
                    Replay::EVENTS
                )));
            }
            false
        }
        Progress::Running if current.rush.is_none() && current.events.len() > current.shown + LEAD => false,
        Progress::Running => {
            current.progress = match &mut current.record {
                Some(record) => record.step(&mut current.events),
                None => battle::step(world),
            };
            current.events.extend(world.resource_mut::<Messages<Event>>().drain());
            let spacing = 16 + current.now.fighters().len() / 4;
            if current.progress == Progress::Waiting
                && current.keyframes.last().is_none_or(|last| current.at >= last.commands + spacing)
            {
                let (commands, events) = (current.at, current.events.len());
                let keyframe = snapshot(world, current).map(|snapshot| Keyframe { commands, events, snapshot });
                current.keyframes.extend(keyframe);
            }
            true
        }
        Progress::Waiting if current.rush.is_none_or(|until| current.at < until) => {
            let Some(command) = current.commands.get(current.at).cloned() else { return false };
            let is_free = !current.is_paused && *world.resource::<Dialog>() == Dialog::None;
            if current.rush.is_none() && !(current.is_settled && (is_free || std::mem::take(&mut current.may_step))) {
                return false;
            }
            match give_command(world, current, command) {
                Ok(()) => {
                    (current.at, current.progress, current.is_settled) = (current.at + 1, Progress::Running, false)
                }
                Err(why) => {
                    world.write_message(Notice::bad(format!(
                        "The battle stops here: its command {} is refused ({why}).",
                        current.at + 1
                    )));
                    current.rush = current.rush.map(|_| current.at);
                    current.branch();
                    current.is_paused = true;
                }
            }
            true
        }
        Progress::Waiting | Progress::Over => {
            current.rush = None;
            false
        }
    }
}

/// Sets the computer thinking, on another thread, if a command is wanted from it.
fn think(current: &mut CurrentBattle) {
    let is_wanted =
        |side: crate::rules::Side| current.is_resolving || current.control[side.index()] == Control::Computer;
    if current.thinking.is_none() && current.rush.is_none() && current.asked().is_some_and(is_wanted) {
        let (now, to_the_end) = (current.now.clone(), current.is_resolving);
        current.thinking = Some(Job::once(move |watch| {
            if to_the_end { resolve(Snapshot::clone(&now), watch) } else { now.suggestion().into_iter().collect() }
        }));
    }
}

fn resolve(mut battle: Snapshot, watch: &Watch) -> Vec<Command> {
    let next = || {
        let command = battle.suggestion().filter(|_| !watch.is_stopped())?;
        battle.skip(&command, || !watch.is_stopped()).ok().map(|()| command)
    };
    std::iter::from_fn(next).take(Replay::EVENTS).collect()
}

//! Stepping the ECS, and feeding it the commands on record and the computer's.

use super::{Bout, Cue, Keyframe};
use crate::{
    balance::Watch,
    battle::{self, Progress},
    game::{StayAwake, dialog::Dialog, job, job::Job, notice::Notice},
    play::Replay,
    rules::{Command, Control, Event, Illegal},
    sim::Snapshot,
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
    world.try_resource_scope(|world, mut bout: Mut<Bout>| {
        if let Some(snapshot) = bout.jump.take() {
            let events = bout.events.len();
            match &mut bout.record {
                Some(record) => record.resume(snapshot, events),
                None => battle::resume(world, snapshot),
            }
        }
        if let Some(commands) = job::finish(&mut bout.thinking) {
            bout.commands.extend(commands);
            if bout.is_resolving {
                bout.seek(usize::MAX);
            }
        }
        let (started, was_rushing, mut has_stepped) = (Instant::now(), bout.rush.is_some(), false);
        while step(world, &mut bout) {
            has_stepped = true;
            if started.elapsed() > SLICE {
                break;
            }
        }
        if has_stepped || was_rushing {
            bout.now = snapshot(world, &bout).map_or_else(|| bout.now.clone(), Arc::new);
            world.write_message(StayAwake);
        }
        if was_rushing {
            bout.shown = bout.events.len();
            if bout.rush.is_none() {
                world.write_message(Cue::Jump);
            }
        }
        think(&mut bout);
    });
}

fn snapshot(world: &mut World, bout: &Bout) -> Option<Snapshot> {
    match &bout.record {
        Some(record) => Some(record.battle.clone()),
        None => battle::snapshot(world),
    }
}

fn give_command(world: &mut World, bout: &mut Bout, command: Command) -> Result<(), Illegal> {
    match &mut bout.record {
        Some(record) => record.command(),
        None => battle::command(world, command)?,
    }
    Ok(())
}

/// Takes one step, or gives one command. False if there is nothing to do for now.
fn step(world: &mut World, bout: &mut Bout) -> bool {
    match bout.progress {
        Progress::Running | Progress::Waiting if bout.events.len() > Replay::EVENTS => {
            if bout.rush.take().is_some() || !std::mem::replace(&mut bout.is_paused, true) {
                world.write_message(Notice::bad(format!(
                    "The window shows at most {} events of a battle; `fray run` has no limit.",
                    Replay::EVENTS
                )));
            }
            false
        }
        Progress::Running if bout.rush.is_none() && bout.events.len() > bout.shown + LEAD => false,
        Progress::Running => {
            bout.progress = match &mut bout.record {
                Some(record) => record.step(&mut bout.events),
                None => battle::step(world),
            };
            bout.events.extend(world.resource_mut::<Messages<Event>>().drain());
            let spacing = 16 + bout.now.fighters().len() / 4;
            if bout.progress == Progress::Waiting
                && bout.keyframes.last().is_none_or(|last| bout.at >= last.commands + spacing)
            {
                let (commands, events) = (bout.at, bout.events.len());
                let keyframe = snapshot(world, bout).map(|snapshot| Keyframe { commands, events, snapshot });
                bout.keyframes.extend(keyframe);
            }
            true
        }
        Progress::Waiting if bout.rush.is_none_or(|until| bout.at < until) => {
            let Some(command) = bout.commands.get(bout.at).cloned() else { return false };
            let is_free = !bout.is_paused && *world.resource::<Dialog>() == Dialog::None;
            if bout.rush.is_none() && !(bout.is_settled && (is_free || std::mem::take(&mut bout.may_step))) {
                return false;
            }
            match give_command(world, bout, command) {
                Ok(()) => (bout.at, bout.progress, bout.is_settled) = (bout.at + 1, Progress::Running, false),
                Err(why) => {
                    world.write_message(Notice::bad(format!(
                        "The battle stops here: its command {} is refused ({why}).",
                        bout.at + 1
                    )));
                    bout.rush = bout.rush.map(|_| bout.at);
                    bout.branch();
                    bout.is_paused = true;
                }
            }
            true
        }
        Progress::Waiting | Progress::Over => {
            bout.rush = None;
            false
        }
    }
}

/// Sets the computer thinking, on another thread, if a command is wanted from it.
fn think(bout: &mut Bout) {
    let is_wanted = |side: crate::rules::Side| bout.is_resolving || bout.control[side.index()] == Control::Computer;
    if bout.thinking.is_none() && bout.rush.is_none() && bout.asked().is_some_and(is_wanted) {
        let (now, to_the_end) = (bout.now.clone(), bout.is_resolving);
        bout.thinking = Some(Job::once(move |watch| {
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

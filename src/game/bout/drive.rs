//! Stepping the ECS, and feeding it the commands on record and the computer's.

use super::{Bout, Cue, Keyframe};
use crate::{
    balance::Watch,
    battle::{self, Progress},
    game::{StayAwake, dialog::Dialog, job, job::Job, notice::Notice},
    play::Replay,
    rules::{Command, Control, Event},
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
            battle::resume(world, snapshot);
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
            bout.now = battle::snapshot(world).map_or_else(|| bout.now.clone(), Arc::new);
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
            bout.progress = battle::step(world);
            bout.events.extend(world.resource_mut::<Messages<Event>>().drain());
            let spacing = 16 + bout.now.fighters().len() / 4;
            if bout.progress == Progress::Waiting
                && bout.keyframes.last().is_none_or(|last| bout.at >= last.commands + spacing)
            {
                let (commands, events) = (bout.at, bout.events.len());
                bout.keyframes.extend(battle::snapshot(world).map(|snapshot| Keyframe { commands, events, snapshot }));
            }
            true
        }
        Progress::Waiting if bout.rush.is_none_or(|until| bout.at < until) => {
            let Some(command) = bout.commands.get(bout.at).cloned() else { return false };
            let is_free = !bout.is_paused && *world.resource::<Dialog>() == Dialog::None;
            if bout.rush.is_none() && !(bout.is_settled && (is_free || std::mem::take(&mut bout.may_step))) {
                return false;
            }
            match battle::command(world, command) {
                Ok(()) => (bout.at, bout.progress, bout.is_settled) = (bout.at + 1, Progress::Running, false),
                Err(why) => {
                    world.write_message(Notice::bad(format!(
                        "The replay stops here: its command {} is refused ({why}).",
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

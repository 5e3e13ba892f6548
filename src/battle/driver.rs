//! Starting a battle, stepping it, and giving it commands.

use super::{
    CombatStep,
    seats::Seats,
    systems::{Battle, Ground, Renumbered},
};
use crate::{
    ai::Players,
    rules::{Command, Control, Illegal, Scheduled, Setup, TurnScheduler},
    sim::{Sim, Snapshot},
};
use bevy::prelude::*;
use std::sync::Arc;

/// Who runs the [`CombatStep`] schedule.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Driver {
    /// The plugin calls [`advance`] in every `Update`.
    #[default]
    EveryUpdate,
    /// The app calls [`step`] or [`advance`] itself.
    Manual,
}

/// Who commands each side. It can change at any turn, and starting a battle leaves it as it is.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls(pub [Control; 2]);

/// Where a step has left the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is more to do.
    Running,
    /// A player's fighter waits for a [`command`].
    Waiting,
    /// The battle has ended, or none has been started.
    Over,
}

/// Begins a battle in place of any other. Fighters that the app has spawned itself join it.
pub fn start(world: &mut World, setup: Arc<Setup>, seed: u64) {
    resume(world, Snapshot::new(setup, seed));
}

/// Puts a [`snapshot`] back, dice and all, in place of the current battle.
pub fn resume(world: &mut World, Snapshot { setup, sim }: Snapshot) {
    for &entity in world.remove_resource::<Ground>().iter().flat_map(|ground| ground.seats.slots.keys()) {
        // Another system may have despawned it already.
        world.try_despawn(entity).ok();
    }
    let Sim { fighters, lineup, scheduler, dice } = sim;
    let mut seats = Seats::default();
    fighters.0.into_iter().for_each(|fighter| seats.push(fighter));
    seats.spawn_arrivals(|bundle| world.spawn(bundle).id());
    let players = Players::new(setup.ais());
    world.insert_resource(Ground { setup, seats, lineup, dice, players, step: default(), order: None });
    world.insert_resource(scheduler);
    world.init_resource::<Renumbered>();
}

/// A copy of the battle, if there is one.
pub fn snapshot(world: &mut World) -> Option<Snapshot> {
    let copy = |mut battle: Battle| {
        let (mut sim, field) = (Sim::default(), battle.field());
        sim.copy_from(field.view(), field.dice.clone());
        Snapshot { setup: battle.ground.setup.clone(), sim }
    };
    world.run_system_cached(copy).ok()
}

/// Gives the fighter whose turn it is a command, which the next step carries out.
pub fn command(world: &mut World, command: Command) -> Result<(), Illegal> {
    let check = |In(command): In<Command>, mut battle: Battle| {
        let refusal = battle.field().view().check(&command).err();
        battle.ground.order = refusal.is_none().then_some(command);
        refusal
    };
    world.run_system_cached_with(check, command).unwrap_or(Some(Illegal::NobodysTurn)).map_or(Ok(()), Err)
}

/// Runs [`CombatStep`] once.
pub fn step(world: &mut World) -> Progress {
    if !world.contains_resource::<Ground>() {
        return Progress::Over;
    }
    world.run_schedule(CombatStep);
    if world.resource::<TurnScheduler>().outcome().is_some() {
        Progress::Over
    } else if world.get_resource::<Ground>().is_some_and(|ground| ground.step.is_waiting) {
        Progress::Waiting
    } else {
        Progress::Running
    }
}

/// Steps until one command has been carried out in full, a round has begun, or a player's command is needed.
pub fn advance(world: &mut World) -> Progress {
    let mut is_due = false;
    loop {
        let progress = step(world);
        is_due |= world.get_resource::<Ground>().is_some_and(|ground| ground.step.job != Some(Scheduled::Work));
        if progress != Progress::Running || is_due && world.resource::<TurnScheduler>().pending.is_empty() {
            return progress;
        }
    }
}

pub(super) fn play_a_turn(world: &mut World) {
    advance(world);
}

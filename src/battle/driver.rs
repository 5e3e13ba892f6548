//! Starting a battle, stepping it, and giving it commands.

use super::{
    CombatStep,
    control::{GivenCommand, TeamAis},
    entities::FighterEntities,
    outside::{LookForNewcomers, Renumbered, follow_outside_changes},
    pending::StepResults,
    queries::WholeQueries,
    state::{BattleResources, BattleState},
};
use crate::{
    ai::Players,
    rules::{Command, Illegal, Scheduled, Setup, TurnScheduler},
    sim::{Sim, Snapshot},
};
use bevy::prelude::*;
use std::sync::Arc;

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
    for (entity, _) in world.remove_resource::<FighterEntities>().unwrap_or_default().iter() {
        // Another system may have despawned it already.
        world.try_despawn(entity).ok();
    }
    let Sim { fighters, lineup, scheduler, team_stats, dice } = sim;
    let mut entities = FighterEntities::default();
    for fighter in fighters.bundles() {
        entities.add(fighter.clone());
    }
    entities.spawn_arrivals(|bundle| world.spawn(bundle).id());
    world.insert_resource(entities);
    world.insert_resource(scheduler);
    world.insert_resource(TeamAis(Players::new(setup.ais())));
    world.insert_resource(BattleState { setup, lineup, team_stats, dice });
    world.insert_resource(GivenCommand::default());
    world.insert_resource(StepResults::default());
    world.insert_resource(Renumbered::default());
    world.insert_resource(LookForNewcomers(true));
}

/// Follows what other systems have done since the last step. `None` if no battle has been started.
pub(super) fn catch_up(world: &mut World) -> Option<()> {
    world.get_resource::<BattleState>()?;
    world.run_system_cached(follow_outside_changes).ok()
}

/// A copy of the battle, if there is one.
pub fn snapshot(world: &mut World) -> Option<Snapshot> {
    let copy = |mut battle: BattleResources, mut fighters: WholeQueries| {
        let setup = battle.state.setup.clone();
        let battle = battle.with(&mut fighters);
        let mut sim = Sim::default();
        sim.copy_from(battle.view(), battle.dice.clone());
        Snapshot { setup, sim }
    };
    catch_up(world)?;
    world.run_system_cached(copy).ok()
}

/// Gives the fighter whose turn it is a command, which the next step carries out.
pub fn command(world: &mut World, command: Command) -> Result<(), Illegal> {
    let check = |In(command): In<Command>, mut battle: BattleResources, mut fighters: WholeQueries| {
        battle.with(&mut fighters).view().check(&command).err()
    };
    catch_up(world).ok_or(Illegal::NobodysTurn)?;
    let refusal = world.run_system_cached_with(check, command.clone()).unwrap_or(Some(Illegal::NobodysTurn));
    world.insert_resource(GivenCommand(refusal.is_none().then_some(command)));
    refusal.map_or(Ok(()), Err)
}

/// Runs [`CombatStep`] once.
pub fn step(world: &mut World) -> Progress {
    if !world.contains_resource::<BattleState>() {
        return Progress::Over;
    }
    world.run_schedule(CombatStep);
    if world.resource::<TurnScheduler>().outcome().is_some() {
        Progress::Over
    } else if world.resource::<StepResults>().is_waiting {
        Progress::Waiting
    } else {
        Progress::Running
    }
}

/// Steps until one command has been carried out in full, a round has begun, or a player's command is needed.
pub fn advance(world: &mut World) -> Progress {
    let mut has_begun_something = false;
    loop {
        let progress = step(world);
        if progress != Progress::Running {
            return progress;
        }
        has_begun_something |= world.resource::<StepResults>().scheduled != Some(Scheduled::Work);
        if has_begun_something && world.resource::<TurnScheduler>().pending.is_empty() {
            return progress;
        }
    }
}

pub(super) fn play_a_turn(world: &mut World) {
    advance(world);
}

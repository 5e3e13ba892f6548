//! Giving a fighter an ability or a status from outside.

use super::{
    driver::catch_up,
    entities::FighterEntities,
    queries::TurnQueries,
    state::{BattleResources, BattleState},
};
use crate::rules::{Abilities, Definitions, Health, Slot, StatusId};
use bevy::prelude::*;

/// Why something could not be given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GiveError {
    /// No battle has been started, or the entity is no living fighter in it.
    #[error("the entity is not a living fighter in a battle")]
    NotInBattle,
    /// The battle's scenario or library defines nothing of this name.
    #[error("`{0}` is not defined")]
    Unknown(String),
}

/// Adds one of the battle's abilities to the end of a fighter's list.
pub fn give_ability(world: &mut World, fighter: Entity, name: &str) -> Result<(), GiveError> {
    let (_, ability) = look_up(world, fighter, name, Definitions::ability_named)?;
    world.get_mut::<Abilities>(fighter).ok_or(GiveError::NotInBattle)?.learn(ability);
    Ok(())
}

/// Applies one of the battle's statuses to a fighter, for some of its turns or for ever, as if it had done so itself.
pub fn give_status(world: &mut World, fighter: Entity, name: &str, turns: Option<u32>) -> Result<(), GiveError> {
    let (slot, status) = look_up(world, fighter, name, Definitions::status_named)?;
    apply(world, StatusToApply { by: Some(slot), target: slot, status, turns })
}

/// Gives a fighter one of the battle's statuses as a trait, which nothing ends or cleanses.
pub fn give_trait(world: &mut World, fighter: Entity, name: &str) -> Result<(), GiveError> {
    let (slot, status) = look_up(world, fighter, name, Definitions::status_named)?;
    apply(world, StatusToApply { by: None, target: slot, status, turns: None })
}

fn look_up<T>(
    world: &mut World,
    fighter: Entity,
    name: &str,
    find: impl FnOnce(&Definitions, &str) -> Option<T>,
) -> Result<(Slot, T), GiveError> {
    catch_up(world).ok_or(GiveError::NotInBattle)?;
    let is_alive = world.get::<Health>(fighter).is_some_and(Health::is_alive);
    let slot = world.resource::<FighterEntities>().slot(fighter).filter(|_| is_alive).ok_or(GiveError::NotInBattle)?;
    let found = find(&world.resource::<BattleState>().setup.definitions, name);
    Ok((slot, found.ok_or_else(|| GiveError::Unknown(name.into()))?))
}

struct StatusToApply {
    by: Option<Slot>,
    target: Slot,
    status: StatusId,
    turns: Option<u32>,
}

fn apply(world: &mut World, given: StatusToApply) -> Result<(), GiveError> {
    let apply = |In(given): In<StatusToApply>, mut battle: BattleResources, mut fighters: TurnQueries| {
        battle.with(&mut fighters).apply_status(given.by, given.target, given.status, given.turns);
    };
    world.run_system_cached_with(apply, given).map_err(|_| GiveError::NotInBattle)
}

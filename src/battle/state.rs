//! What a battle has besides its fighters.

use super::entities::{EntityStorage, FighterEntities};
use crate::rules::{BattleMut, Dice, Event, Lineup, Setup, Sink, TeamStats, TurnScheduler};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::sync::Arc;

/// The battle's setup, its dice, the teams' stats, and what is cached about who stands. It is there once a battle has been started.
#[derive(Resource)]
pub(super) struct BattleState {
    pub setup: Arc<Setup>,
    pub lineup: Lineup,
    pub team_stats: TeamStats,
    pub dice: Dice,
}

impl Sink for MessageWriter<'_, Event> {
    const WANTS_EVENTS: bool = true;

    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.write(event());
    }
}

/// The resources that every phase works on.
#[derive(SystemParam)]
pub(super) struct BattleResources<'w> {
    pub state: ResMut<'w, BattleState>,
    pub entities: ResMut<'w, FighterEntities>,
    pub scheduler: ResMut<'w, TurnScheduler>,
    events: MessageWriter<'w, Event>,
}

/// A battle in the ECS, as the rules take it.
pub(super) type EcsBattle<'a, 'w, Q> = BattleMut<'a, EntityStorage<'a, Q>, MessageWriter<'w, Event>>;

impl<'w> BattleResources<'w> {
    /// The battle, with those of its fighters' components that some queries have.
    pub fn with<'a, Q>(&'a mut self, queries: &'a mut Q) -> EcsBattle<'a, 'w, Q> {
        let BattleState { setup, lineup, team_stats, dice } = &mut *self.state;
        let fighters = EntityStorage { queries, entities: &mut self.entities };
        BattleMut {
            setup,
            definitions: &setup.definitions,
            fighters,
            lineup,
            scheduler: &mut self.scheduler,
            team_stats,
            dice,
            sink: &mut self.events,
        }
    }
}

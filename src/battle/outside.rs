//! Following what other systems have done: fighters spawned and despawned, and `Health`, `Place` or `Rank` changed.

use super::{
    queries::{TurnQueries, WholeQueries},
    state::BattleResources,
};
use crate::rules::{Fighter, FighterBundle, FighterId, Health, Place, Rank, Spot, TurnStep, with_fighter_components};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::collections::HashSet;

/// Set when a battle starts, since fighters may have been spawned at any time before.
#[derive(Resource)]
pub(super) struct LookForNewcomers(pub bool);

/// Promises that the app has no systems but the plugin's, so that there is nothing to look for.
#[derive(Resource)]
pub(super) struct Undisturbed;

/// Fighters that joined with an id in use, until their components can be replaced.
#[derive(Resource, Default)]
pub(super) struct Renumbered(pub Vec<(Entity, Fighter)>);

/// Finds and follows changes from outside.
#[derive(SystemParam)]
pub(super) struct Outside<'w, 's> {
    queries: ParamSet<
        'w,
        's,
        (
            TurnQueries<'static, 'static>,
            WholeQueries<'static, 'static>,
            WithChangedHealth<'static, 'static>,
            WithChangedPlace<'static, 'static>,
        ),
    >,
    fighters: Query<'w, 's, (Entity, &'static Fighter)>,
    changed: Local<'s, Vec<Entity>>,
    look_for_newcomers: ResMut<'w, LookForNewcomers>,
    renumbered: ResMut<'w, Renumbered>,
}

type WithChangedHealth<'w, 's> = Query<'w, 's, Entity, (Changed<Health>, With<Fighter>)>;
type WithChangedPlace<'w, 's> = Query<'w, 's, (), (Or<(Changed<Place>, Changed<Rank>)>, With<Fighter>)>;

pub(super) fn follow_outside_changes(mut outside: Outside, mut battle: BattleResources) {
    if battle.scheduler.outcome().is_some() {
        return;
    }
    let outside = &mut outside;
    outside.changed.clear();
    outside.changed.extend(outside.queries.p2().iter());
    let has_stranger = outside.changed.iter().any(|&entity| battle.entities.slot(entity).is_none());
    let has_another_count = outside.fighters.iter().len() != battle.entities.iter().len();
    if std::mem::take(&mut outside.look_for_newcomers.0) || has_stranger || has_another_count {
        outside.withdraw_the_despawned(&mut battle);
        outside.admit_the_spawned(&mut battle);
    }
    let has_moved = !outside.queries.p3().is_empty();
    let mut queries = outside.queries.p0();
    for &entity in &outside.changed {
        if let Some(slot) = battle.entities.slot(entity) {
            battle.with(&mut queries).follow_health(slot);
        }
    }
    if has_moved {
        battle.with(&mut queries).follow_places();
    }
    // Any system may have changed a `Speed`.
    battle.scheduler.turns.speed.is_sorted = false;
}

impl Outside<'_, '_> {
    fn withdraw_the_despawned(&mut self, battle: &mut BattleResources) {
        let despawned = battle.entities.iter().filter(|&(entity, _)| !self.fighters.contains(entity));
        let mut slots: Vec<_> = despawned.map(|(_, slot)| slot).collect();
        slots.sort();
        let mut queries = self.queries.p0();
        let mut battle = battle.with(&mut queries);
        for slot in slots {
            let last_state = FighterBundle::copy_of(&battle.fighters, slot);
            battle.fighters.entities.unlink(slot, last_state);
            battle.withdraw(slot);
        }
    }

    /// They join in order of id.
    fn admit_the_spawned(&mut self, battle: &mut BattleResources) {
        let whole = self.queries.p1();
        let strangers = self.fighters.iter().filter(|&(entity, _)| battle.entities.slot(entity).is_none());
        let mut spawned: Vec<_> =
            strangers.filter_map(|(entity, &fighter)| Some((entity, copy_entity(&whole, entity, fighter)?))).collect();
        spawned.retain(|(_, bundle)| bundle.health.is_alive());
        spawned.sort_by_key(|(entity, bundle)| (bundle.fighter.id, entity.index()));

        let mut queries = self.queries.p0();
        let mut battle = battle.with(&mut queries);
        let mut used: HashSet<FighterId> = battle.view().slots().map(|slot| battle.view().id(slot)).collect();
        for (entity, mut bundle) in spawned {
            if used.contains(&bundle.fighter.id) {
                bundle.fighter.id = battle.lineup.next_id();
                self.renumbered.0.push((entity, bundle.fighter));
            }
            used.insert(bundle.fighter.id);
            battle.fighters.entities.next_entity = Some(entity);
            let slot = battle.join(&bundle, Spot::Back);
            if battle.scheduler.turn_step != TurnStep::Opening {
                battle.announce(slot, None);
                battle.raise_arrival(slot);
            }
        }
    }
}

macro_rules! declare_copy_entity {
    ($($field:ident: $component:ident,)*) => {
        fn copy_entity(queries: &WholeQueries, entity: Entity, fighter: Fighter) -> Option<FighterBundle> {
            Some(FighterBundle { fighter, $($field: queries.$field.get(entity).ok()?.clone(),)* })
        }
    };
}

with_fighter_components!(declare_copy_entity);

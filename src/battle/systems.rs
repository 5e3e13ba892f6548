//! The five systems, each a call of its phase with a query.

use super::{
    Controls,
    seats::{Parts, Seated, Seats},
};
use crate::{
    ai::Players,
    rules::{
        BattleMut, Choice, Command, Control, Dice, Event, Fallen, Fighter, FighterId, Health, Hit, Impact, Lineup,
        Scheduled, Setup, Sink, TurnScheduler, TurnStep,
    },
};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::{collections::HashSet, sync::Arc};

/// What a battle has besides its fighters and its scheduler.
#[derive(Resource)]
pub(super) struct Ground {
    pub setup: Arc<Setup>,
    pub seats: Seats,
    pub lineup: Lineup,
    pub dice: Dice,
    pub players: Players,
    pub step: Step,
    /// A checked command from outside, for the fighter whose turn it is.
    pub order: Option<Command>,
}

/// What each phase of this step has left for the next.
#[derive(Default)]
pub(super) struct Step {
    pub job: Option<Scheduled>,
    /// Whether the job needs a command that has not been given.
    pub is_waiting: bool,
    hit: Option<Hit>,
    impact: Option<Impact>,
    fallen: Option<Fallen>,
}

impl Sink for MessageWriter<'_, Event> {
    const WANTS_EVENTS: bool = true;

    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.write(event());
    }
}

#[derive(SystemParam)]
pub(super) struct Battle<'w, 's> {
    pub ground: ResMut<'w, Ground>,
    scheduler: ResMut<'w, TurnScheduler>,
    query: Query<'w, 's, Parts>,
    events: MessageWriter<'w, Event>,
}

type Arena<'a, 'w, 's> = BattleMut<'a, Seated<'a, 's>, MessageWriter<'w, Event>>;

impl<'w, 's> Battle<'w, 's> {
    pub fn field(&mut self) -> Arena<'_, 'w, 's> {
        let Ground { setup, seats, lineup, dice, .. } = &mut *self.ground;
        let fighters = Seated { query: self.query.reborrow(), seats };
        BattleMut { setup, fighters, lineup, scheduler: &mut self.scheduler, dice, sink: &mut self.events }
    }

    /// Withdraws the despawned, and seats the spawned in order of id. Returns those whose id had to change.
    fn follow_entities(&mut self, mut spawned: Vec<Entity>) -> Vec<(Entity, Fighter)> {
        let mut gone: Vec<_> =
            self.ground.seats.slots.iter().filter(|seat| !self.query.contains(*seat.0)).map(|seat| *seat.1).collect();
        gone.sort();
        let mut field = self.field();
        for slot in gone {
            field.fighters.unseat(slot);
            field.withdraw(slot);
        }
        let mut used: HashSet<FighterId> = field.view().slots().map(|slot| field.view().id(slot)).collect();
        let mut renumbered = Vec::new();
        spawned
            .sort_by_key(|&entity| (field.fighters.query.get(entity).map(|item| item.fighter.id).ok(), entity.index()));
        for entity in spawned {
            let Ok(mut bundle) = field.fighters.query.get(entity).map(|item| item.parts().to_bundle()) else {
                continue;
            };
            if used.contains(&bundle.fighter.id) {
                bundle.fighter.id = field.lineup.next_id();
                renumbered.push((entity, bundle.fighter));
            }
            used.insert(bundle.fighter.id);
            let slot = field.join(bundle);
            field.fighters.seats.arrivals.pop();
            field.fighters.seats.seat(slot, entity);
            if field.scheduler.turn_step != TurnStep::Opening {
                field.announce(slot, None);
            }
        }
        renumbered
    }
}

type Touched<'w, 's> = Query<'w, 's, (Entity, &'static Health), (Changed<Health>, With<Fighter>)>;

pub(super) fn schedule(
    mut params: ParamSet<(Touched, Battle)>,
    mut touched: Local<Vec<(Entity, bool)>>,
    mut renumbered: ResMut<Renumbered>,
) {
    touched.clear();
    touched.extend(params.p0().iter().map(|(entity, health)| (entity, health.is_alive())));
    let mut battle = params.p1();
    if battle.scheduler.outcome.is_none() {
        let seats = &battle.ground.seats.slots;
        let spawned: Vec<_> =
            touched.iter().filter(|(entity, alive)| *alive && !seats.contains_key(entity)).map(|new| new.0).collect();
        if !spawned.is_empty() || battle.query.iter().len() != seats.len() {
            renumbered.0.extend(battle.follow_entities(spawned));
        }
        for (entity, _) in touched.iter() {
            if let Some(&slot) = battle.ground.seats.slots.get(entity) {
                battle.field().follow_health(slot);
            }
        }
    }
    // Any system may have changed a `Speed`.
    battle.scheduler.is_sorted = false;
    battle.ground.step = Step { job: Some(battle.field().schedule()), ..default() };
}

/// Fighters that joined with an id in use, until their components can be replaced.
#[derive(Resource, Default)]
pub(super) struct Renumbered(Vec<(Entity, Fighter)>);

pub(super) fn target(mut battle: Battle, controls: Res<Controls>, mut obeyed: MessageWriter<Command>) {
    battle.ground.step.hit = match battle.ground.step.job {
        Some(Scheduled::Work) => battle.field().work(),
        Some(Scheduled::Act(actor)) => {
            let (order, mut players) = (battle.ground.order.take(), std::mem::take(&mut battle.ground.players));
            let mut field = battle.field();
            let view = field.view();
            // The world may have changed since the order was given.
            let ordered: Option<Choice> = order.and_then(|order| view.check(&order).ok());
            let is_computers = controls.0[actor.side().index()] == Control::Computer;
            let choice = ordered.or_else(|| is_computers.then(|| players.decide(view, actor, field.dice.seed)));
            obeyed.write_batch(choice.map(|choice| view.command(choice)));
            let hit = choice.and_then(|choice| field.act(actor, choice));
            (battle.ground.players, battle.ground.step.is_waiting) = (players, choice.is_none());
            hit
        }
        _ => None,
    };
}

pub(super) fn damage(mut battle: Battle) {
    battle.ground.step.impact = battle.ground.step.hit.take().and_then(|hit| battle.field().damage(hit));
}

pub(super) fn react(mut battle: Battle) {
    battle.ground.step.fallen = battle.ground.step.impact.take().and_then(|impact| battle.field().react(impact));
}

pub(super) fn death(mut battle: Battle, mut renumbered: ResMut<Renumbered>, mut commands: Commands) {
    let fallen = battle.ground.step.fallen.take();
    let mut field = battle.field();
    if let Some(entity) = field.death(fallen).and_then(|slot| field.fighters.unseat(slot)) {
        commands.entity(entity).try_despawn();
    }
    field.fighters.seats.spawn_arrivals(|bundle| commands.spawn(bundle).id());
    for (entity, fighter) in renumbered.0.drain(..) {
        commands.entity(entity).try_insert(fighter);
    }
}

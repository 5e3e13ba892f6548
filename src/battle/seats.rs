//! Fighters in entities.

use crate::rules::{
    Abilities, Attack, CustomStats, Defense, Fighter, FighterBundle, FighterRef, Health, Luck, Multiplier, Profile,
    Roll, Roster, Slot, Speed, StatsMut, Statuses,
};
use bevy::{
    ecs::{entity::EntityHashMap, query::QueryData},
    prelude::*,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Parts {
    pub fighter: &'static Fighter,
    profile: &'static Profile,
    health: &'static mut Health,
    attack: &'static mut Attack,
    defense: &'static mut Defense,
    speed: &'static mut Speed,
    multiplier: &'static mut Multiplier,
    roll: &'static mut Roll,
    luck: &'static mut Luck,
    stats: &'static mut CustomStats,
    abilities: &'static mut Abilities,
    statuses: &'static mut Statuses,
}

impl<'w> PartsReadOnlyItem<'w, '_> {
    pub(super) fn parts(self) -> FighterRef<'w> {
        let Self {
            fighter,
            profile,
            health,
            attack,
            defense,
            speed,
            multiplier,
            roll,
            luck,
            stats,
            abilities,
            statuses,
            ..
        } = self;
        FighterRef {
            fighter,
            profile,
            health,
            attack,
            defense,
            speed,
            multiplier,
            roll,
            luck,
            stats,
            abilities,
            statuses,
        }
    }
}

/// A slot's entity, and the fighter itself while it has none: just summoned, or dead but still credited.
struct Seat {
    entity: Option<Entity>,
    offstage: FighterBundle,
}

/// Which entity is in which slot.
#[derive(Default)]
pub(super) struct Seats {
    seats: Vec<Seat>,
    pub slots: EntityHashMap<Slot>,
    /// The slots that wait for an entity.
    pub arrivals: Vec<Slot>,
}

impl Seats {
    pub fn push(&mut self, offstage: FighterBundle) {
        if offstage.health.is_alive() {
            self.arrivals.push(Slot::new(self.seats.len(), offstage.fighter.side));
        }
        self.seats.push(Seat { entity: None, offstage });
    }

    pub fn seat(&mut self, slot: Slot, entity: Entity) {
        self.seats[slot.index()].entity = Some(entity);
        self.slots.insert(entity, slot);
    }

    pub fn spawn_arrivals(&mut self, mut spawn: impl FnMut(FighterBundle) -> Entity) {
        for slot in std::mem::take(&mut self.arrivals) {
            self.seat(slot, spawn(self.seats[slot.index()].offstage.clone()));
        }
    }
}

/// The roster that the systems hand to the rules.
pub(super) struct Seated<'a, 's> {
    pub query: Query<'a, 's, Parts>,
    pub seats: &'a mut Seats,
}

impl<'s> Seated<'_, 's> {
    /// Parts a fighter from its entity, which is returned.
    pub fn unseat(&mut self, slot: Slot) -> Option<Entity> {
        let offstage = self.get(slot).to_bundle();
        let entity = std::mem::replace(&mut self.seats.seats[slot.index()], Seat { entity: None, offstage }).entity?;
        self.seats.slots.remove(&entity);
        Some(entity)
    }

    fn find(&mut self, slot: Slot) -> Result<PartsItem<'_, 's>, &mut FighterBundle> {
        let seat = &mut self.seats.seats[slot.index()];
        seat.entity.and_then(|entity| self.query.get_mut(entity).ok()).ok_or(&mut seat.offstage)
    }
}

impl Roster for Seated<'_, '_> {
    fn len(&self) -> usize {
        self.seats.seats.len()
    }

    fn get(&self, slot: Slot) -> FighterRef<'_> {
        let Seat { entity, offstage } = &self.seats.seats[slot.index()];
        match entity.and_then(|entity| self.query.get(entity).ok()) {
            // A fighter keeps the id and side that it joined with.
            Some(item) => FighterRef { fighter: &offstage.fighter, ..item.parts() },
            None => offstage.parts(),
        }
    }

    fn identity(&self, index: usize) -> Fighter {
        self.seats.seats[index].offstage.fighter
    }

    fn health_mut(&mut self, slot: Slot) -> &mut Health {
        self.find(slot).map_or_else(|offstage| &mut offstage.health, |item| item.health.into_inner())
    }

    fn statuses_mut(&mut self, slot: Slot) -> &mut Statuses {
        self.find(slot).map_or_else(|offstage| &mut offstage.statuses, |item| item.statuses.into_inner())
    }

    fn abilities_mut(&mut self, slot: Slot) -> &mut Abilities {
        self.find(slot).map_or_else(|offstage| &mut offstage.abilities, |item| item.abilities.into_inner())
    }

    fn stats_mut(&mut self, slot: Slot) -> StatsMut<'_> {
        self.find(slot).map_or_else(FighterBundle::stats_mut, |item| StatsMut {
            health: item.health.into_inner(),
            attack: item.attack.into_inner(),
            defense: item.defense.into_inner(),
            speed: item.speed.into_inner(),
            multiplier: item.multiplier.into_inner(),
            roll: item.roll.into_inner(),
            luck: item.luck.into_inner(),
            stats: item.stats.into_inner(),
        })
    }

    fn push(&mut self, fighter: FighterBundle) {
        self.seats.push(fighter);
    }
}

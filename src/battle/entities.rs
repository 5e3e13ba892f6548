//! Fighters in entities: which entity is in which slot, and the storage that the systems hand to the rules.

use crate::rules::{AddFighter, Fighter, FighterBundle, FighterComponent, Health, Read, Slot, Storage, Write};
use bevy::{ecs::entity::EntityHashMap, prelude::*};

/// A slot's entity, and the fighter itself while it has none: just summoned, or dead but still credited.
struct Entry {
    entity: Option<Entity>,
    without_entity: FighterBundle,
}

/// Which entity is in which slot.
#[derive(Resource, Default)]
pub(super) struct FighterEntities {
    entries: Vec<Entry>,
    slots: EntityHashMap<Slot>,
    /// The slots that wait for an entity.
    arrivals: Vec<Slot>,
    /// The entity of the next fighter to be added, if that has one already.
    pub next_entity: Option<Entity>,
}

impl FighterEntities {
    pub fn entity(&self, slot: Slot) -> Option<Entity> {
        self.entries[slot.index()].entity
    }

    pub fn slot(&self, entity: Entity) -> Option<Slot> {
        self.slots.get(&entity).copied()
    }

    /// Every entity that is in the battle.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Entity, Slot)> {
        self.slots.iter().map(|(&entity, &slot)| (entity, slot))
    }

    /// Puts a fighter in the next slot. If it lives and has no entity, it waits for one.
    pub fn add(&mut self, fighter: FighterBundle) {
        let slot = Slot::new(self.entries.len(), fighter.fighter.side);
        let entity = self.next_entity.take();
        if let Some(entity) = entity {
            self.slots.insert(entity, slot);
        } else if fighter.health.is_alive() {
            self.arrivals.push(slot);
        }
        self.entries.push(Entry { entity, without_entity: fighter });
    }

    /// Gives each fighter that waits for one its entity.
    pub fn spawn_arrivals(&mut self, mut spawn: impl FnMut(FighterBundle) -> Entity) {
        for slot in self.arrivals.drain(..) {
            let entry = &mut self.entries[slot.index()];
            let entity = spawn(entry.without_entity.clone());
            entry.entity = Some(entity);
            self.slots.insert(entity, slot);
        }
    }

    /// Parts a fighter from its entity, which is returned, and keeps what it last was.
    pub fn unlink(&mut self, slot: Slot, last_state: FighterBundle) -> Option<Entity> {
        let entry = &mut self.entries[slot.index()];
        entry.without_entity = last_state;
        let entity = entry.entity.take()?;
        self.slots.remove(&entity);
        Some(entity)
    }
}

/// A system's queries, in which a component can be looked up.
pub(super) trait Lookup<C> {
    fn lookup(&self, entity: Entity) -> Option<&C>;
}

/// A system's queries, in which a component can be changed.
pub(super) trait LookupMut<C>: Lookup<C> {
    fn lookup_mut(&mut self, entity: Entity) -> Option<&mut C>;
}

/// The storage that a system hands to the rules. It has just the components that the system's queries have.
pub(super) struct EntityStorage<'a, Q> {
    pub queries: &'a mut Q,
    pub entities: &'a mut FighterEntities,
}

impl<Q> Storage for EntityStorage<'_, Q> {
    const IS_OPEN: bool = true;

    fn len(&self) -> usize {
        self.entities.entries.len()
    }

    /// A fighter keeps the id and side that it joined with.
    fn identity(&self, index: usize) -> Fighter {
        self.entities.entries[index].without_entity.fighter
    }
}

impl<C: FighterComponent, Q: Lookup<C>> Read<C> for EntityStorage<'_, Q> {
    fn read(&self, slot: Slot) -> &C {
        let entry = &self.entities.entries[slot.index()];
        let component = entry.entity.and_then(|entity| self.queries.lookup(entity));
        component.unwrap_or_else(|| C::of(&entry.without_entity))
    }
}

impl<C: FighterComponent, Q: LookupMut<C>> Write<C> for EntityStorage<'_, Q> {
    fn write(&mut self, slot: Slot) -> &mut C {
        let entry = &mut self.entities.entries[slot.index()];
        let component = entry.entity.and_then(|entity| self.queries.lookup_mut(entity));
        component.unwrap_or_else(|| C::of_mut(&mut entry.without_entity))
    }
}

impl<Q> AddFighter for EntityStorage<'_, Q> {
    fn add(&mut self, template: &FighterBundle, fighter: Fighter, health: Health) {
        self.entities.add(FighterBundle { fighter, health, ..template.clone() });
    }

    fn bring_back(&mut self, slot: Slot) {
        self.entities.arrivals.push(slot);
    }
}

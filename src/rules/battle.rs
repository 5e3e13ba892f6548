//! The two views through which the rules reach a battle, however its fighters are stored.

use super::{
    Abilities, AbilityId, Cause, Definitions, Dice, Event, Fighter, FighterBundle, FighterId, FighterRef, Fixed,
    Health, Lineup, Setup, Slot, Stat, StatsMut, StatusBits, Statuses, TurnScheduler,
};

/// Storage for fighters, the dead included.
pub(crate) trait Roster {
    /// Promises [`Setup::is_plain`], which lets the compiler drop every on from the same code.
    const PLAIN: bool = false;

    fn len(&self) -> usize;
    fn get(&self, slot: Slot) -> FighterRef<'_>;
    /// The id and side of the fighter at an index, which never change.
    fn identity(&self, index: usize) -> Fighter;
    fn health_mut(&mut self, slot: Slot) -> &mut Health;
    fn statuses_mut(&mut self, slot: Slot) -> &mut Statuses;
    fn abilities_mut(&mut self, slot: Slot) -> &mut Abilities;
    fn stats_mut(&mut self, slot: Slot) -> StatsMut<'_>;
    /// Stores a fighter in the next slot.
    fn push(&mut self, fighter: FighterBundle);
}

/// Whatever takes a battle's output. An event is only built if the sink asks for it.
pub(crate) trait Sink {
    const WANTS_EVENTS: bool = false;

    #[inline(always)]
    fn emit(&mut self, _event: impl FnOnce() -> Event) {}

    /// Hp and units were removed from a foe, to the credit of `by`.
    #[inline(always)]
    fn dealt(&mut self, _by: Slot, _cause: Cause, _hp: i64, _kills: i64) {}

    #[inline(always)]
    fn used(&mut self, _ability: AbilityId) {}
}

impl Sink for () {}

impl Sink for Vec<Event> {
    const WANTS_EVENTS: bool = true;

    fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}

/// A battle to read.
pub(crate) struct BattleRef<'a, R> {
    pub setup: &'a Setup,
    pub fighters: &'a R,
    pub lineup: &'a Lineup,
    pub scheduler: &'a TurnScheduler,
}

impl<R> Clone for BattleRef<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for BattleRef<'_, R> {}

impl<'a, R: Roster> BattleRef<'a, R> {
    #[inline(always)]
    pub fn definitions(&self) -> &'a Definitions {
        &self.setup.definitions
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> FighterRef<'a> {
        self.fighters.get(slot)
    }

    #[inline(always)]
    pub fn id(&self, slot: Slot) -> FighterId {
        self.fighters.identity(slot.index()).id
    }

    #[inline(always)]
    pub fn is_alive(&self, slot: Slot) -> bool {
        self.get(slot).health.is_alive()
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<'a, R> {
        let fighters = self.fighters;
        (0..fighters.len()).map(|index| Slot::new(index, fighters.identity(index).side))
    }

    pub fn slot_of(&self, id: FighterId) -> Option<Slot> {
        self.slots().find(|&slot| self.id(slot) == id)
    }

    #[inline(always)]
    pub fn has(&self, fighter: FighterRef<'_>, bits: StatusBits) -> bool {
        !R::PLAIN && fighter.statuses.bits.has(bits)
    }

    /// A stat's effective value, before those that count in whole numbers are floored.
    #[inline(always)]
    pub fn stat(&self, fighter: FighterRef<'_>, stat: Stat) -> Fixed {
        let base = fighter.base(stat);
        if self.has(fighter, StatusBits::stat(stat)) {
            fighter.statuses.modify(self.definitions(), stat, base)
        } else if R::PLAIN {
            base
        } else {
            // Another game's system may have written anything into the component.
            stat.clamp(base)
        }
    }
}

/// A battle to advance.
pub(crate) struct BattleMut<'a, R, S> {
    pub setup: &'a Setup,
    pub fighters: R,
    pub lineup: &'a mut Lineup,
    pub scheduler: &'a mut TurnScheduler,
    pub dice: &'a mut Dice,
    pub sink: &'a mut S,
}

impl<R: Roster, S: Sink> BattleMut<'_, R, S> {
    #[inline(always)]
    pub fn view(&self) -> BattleRef<'_, R> {
        BattleRef { setup: self.setup, fighters: &self.fighters, lineup: self.lineup, scheduler: self.scheduler }
    }

    #[inline(always)]
    pub fn emit(&mut self, event: impl FnOnce(BattleRef<'_, R>) -> Event) {
        let battle =
            BattleRef { setup: self.setup, fighters: &self.fighters, lineup: self.lineup, scheduler: self.scheduler };
        self.sink.emit(|| event(battle));
    }

    /// Puts a fighter on the field. It acts from the next round.
    pub fn join(&mut self, bundle: FighterBundle) -> Slot {
        let slot = Slot::new(self.fighters.len(), bundle.fighter.side);
        let (fighter, health) = (bundle.fighter, bundle.health);
        self.fighters.push(bundle);
        self.lineup.join(slot, fighter, health);
        self.scheduler.is_sorted = false;
        self.follow_statuses(slot, StatusBits::NONE, false);
        slot
    }

    pub fn announce(&mut self, slot: Slot, by: Option<Slot>) {
        self.emit(|battle| {
            let joined = battle.get(slot);
            let (Fighter { id: fighter, side }, health) = (*joined.fighter, joined.health);
            let by = by.map(|by| battle.id(by));
            Event::Joined { fighter, side, name: joined.name(), count: health.count(), hp: health.hp(), by }
        });
    }

    /// Changes a fighter's health, keeping the lineup in step.
    #[inline(always)]
    pub fn change_health<T>(&mut self, slot: Slot, change: impl FnOnce(&mut Health, &mut S) -> T) -> T {
        let (fighter, mut health) =
            (Fighter { id: self.view().id(slot), side: slot.side() }, *self.fighters.get(slot).health);
        let before = health.hp();
        let result = change(&mut health, self.sink);
        self.lineup.rerank(fighter, before, health.hp(), R::PLAIN);
        // This store comes last: its address is the slowest to work out, and a processor may hold later loads for it.
        self.fighters.health_mut(slot).take_state(health);
        if !R::PLAIN && !health.is_alive() {
            self.lineup.leave_row(fighter.side, slot);
        }
        result
    }

    /// Brings what is cached in line with a fighter's statuses, which had the bits `before`.
    pub fn follow_statuses(&mut self, slot: Slot, before: StatusBits, tell: bool) {
        let after = self.fighters.get(slot).statuses.bits;
        // A new copy of a status has new uses, so a watcher that had retired watches again.
        self.lineup.mark(slot, after.without(before.without(StatusBits::WATCHES)));
        if (before | after).has(StatusBits::stat(Stat::Speed)) {
            self.scheduler.is_sorted = false;
        }
        if (before | after).has(StatusBits::stat(Stat::Health)) {
            self.follow_unit_health(slot, tell);
        }
    }

    /// Resizes a stack's units to their effective health.
    pub fn follow_unit_health(&mut self, slot: Slot, tell: bool) {
        let fighter = self.fighters.get(slot);
        let unit = self.view().stat(fighter, Stat::Health).floor();
        if fighter.health.is_alive() && unit != fighter.health.unit() {
            self.lineup.max_hp[slot.index()] = self.change_health(slot, |health, _| {
                health.resize(unit);
                health.max_hp()
            });
            if tell {
                self.emit(|battle| {
                    let health = battle.get(slot).health;
                    Event::Resized { fighter: battle.id(slot), hp: health.hp(), max_hp: health.max_hp() }
                });
            }
        }
    }
}

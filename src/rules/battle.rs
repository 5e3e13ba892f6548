//! The two views through which the rules reach a battle, however its fighters are stored.

use super::{
    Abilities, AbilityId, Cause, Chance, Definitions, Dice, Event, FighterId, Health, Lineup, Name, Place, Profile,
    Questions, Read, ReadStats, Setup, Slot, Stat, StatusBits, Statuses, Storage, TeamStats, TurnScheduler, Wide,
    Write, WritePlace,
};

/// Whatever takes a battle's output. An event is only built if the sink asks for it.
pub(crate) trait Sink {
    const WANTS_EVENTS: bool = false;

    #[inline(always)]
    fn emit(&mut self, _event: impl FnOnce() -> Event) {}

    /// Hp and units were removed from a foe, to the credit of `by`.
    #[inline(always)]
    fn dealt(&mut self, _by: Slot, _cause: Cause, _hp: i64, _kills: i64) {}

    /// The last unit that `by` has just killed has been saved.
    #[inline(always)]
    fn spared(&mut self, _by: Slot) {}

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
    pub(super) definitions: &'a Definitions,
    pub fighters: &'a R,
    pub lineup: &'a Lineup,
    pub scheduler: &'a TurnScheduler,
    pub team_stats: &'a TeamStats,
    /// What `Let`s have named: the scheduler's, unless effects are only being judged.
    pub values: &'a Vec<Wide>,
}

impl<R> Clone for BattleRef<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for BattleRef<'_, R> {}

impl<'a, R: Storage> BattleRef<'a, R> {
    #[inline(always)]
    pub fn new(
        setup: &'a Setup,
        fighters: &'a R,
        lineup: &'a Lineup,
        scheduler: &'a TurnScheduler,
        team_stats: &'a TeamStats,
    ) -> Self {
        Self {
            setup,
            definitions: &setup.definitions,
            fighters,
            lineup,
            scheduler,
            team_stats,
            values: &scheduler.values,
        }
    }

    #[inline(always)]
    pub fn definitions(&self) -> &'a Definitions {
        self.definitions
    }

    #[inline(always)]
    pub fn id(&self, slot: Slot) -> FighterId {
        self.fighters.identity(slot.index()).id
    }

    #[inline(always)]
    pub fn slot_at(&self, index: usize) -> Slot {
        Slot::new(index, self.fighters.identity(index).side)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<'a, R> {
        let fighters = self.fighters;
        (0..fighters.len()).map(|index| Slot::new(index, fighters.identity(index).side))
    }

    #[inline(always)]
    pub fn sort_by_id(&self, slots: &mut [Slot]) {
        // Most are in order as they come.
        if !slots.iter().map(|&slot| self.id(slot)).is_sorted() {
            slots.sort_unstable_by_key(|&slot| self.id(slot));
        }
    }

    pub fn slot_of(&self, id: FighterId) -> Option<Slot> {
        self.lineup.slot_of(id).or_else(|| self.slots().find(|&slot| self.id(slot) == id))
    }

    #[inline(always)]
    pub fn health(&self, slot: Slot) -> &'a Health
    where
        R: Read<Health>,
    {
        self.fighters.read(slot)
    }

    #[inline(always)]
    pub fn statuses(&self, slot: Slot) -> &'a Statuses
    where
        R: Read<Statuses>,
    {
        self.fighters.read(slot)
    }

    #[inline(always)]
    pub fn abilities(&self, slot: Slot) -> &'a Abilities
    where
        R: Read<Abilities>,
    {
        self.fighters.read(slot)
    }
}

impl<'a, R: ReadStats> BattleRef<'a, R> {
    #[inline(always)]
    pub fn profile(&self, slot: Slot) -> &'a Profile {
        self.fighters.read(slot)
    }

    pub fn name(&self, slot: Slot) -> Name {
        self.profile(slot).name(self.id(slot))
    }

    #[inline(always)]
    pub fn is_alive(&self, slot: Slot) -> bool {
        self.health(slot).is_alive()
    }
}

/// A battle to advance.
pub(crate) struct BattleMut<'a, R, S, D = Dice> {
    pub setup: &'a Setup,
    /// The setup's, at hand.
    pub definitions: &'a Definitions,
    pub fighters: R,
    pub lineup: &'a mut Lineup,
    pub scheduler: &'a mut TurnScheduler,
    pub team_stats: &'a mut TeamStats,
    pub dice: &'a mut D,
    pub sink: &'a mut S,
}

/// Borrows all of a battle but its dice and its sink, which a method could not.
macro_rules! view_of {
    ($battle:ident) => {
        BattleRef {
            definitions: $battle.definitions,
            ..BattleRef::new($battle.setup, &$battle.fighters, $battle.lineup, $battle.scheduler, $battle.team_stats)
        }
    };
}

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    #[inline(always)]
    pub fn view(&self) -> BattleRef<'_, R> {
        view_of!(self)
    }

    /// The battle to read while its dice are thrown.
    #[inline(always)]
    pub fn view_and_dice(&mut self) -> (BattleRef<'_, R>, &mut D) {
        (view_of!(self), self.dice)
    }

    #[inline(always)]
    pub fn emit(&mut self, event: impl FnOnce(BattleRef<'_, R>) -> Event) {
        let view = view_of!(self);
        self.sink.emit(|| event(view));
    }

    #[inline(always)]
    pub fn statuses_mut(&mut self, slot: Slot) -> &mut Statuses
    where
        R: Write<Statuses>,
    {
        self.fighters.write(slot)
    }

    #[inline(always)]
    pub fn abilities_mut(&mut self, slot: Slot) -> &mut Abilities
    where
        R: Write<Abilities>,
    {
        self.fighters.write(slot)
    }
}

impl<R: WritePlace, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Changes a fighter's health, keeping the lineup in step.
    #[inline(always)]
    pub fn change_health<T>(&mut self, slot: Slot, change: impl FnOnce(&mut Health, &mut S) -> T) -> T {
        let id = self.view().id(slot);
        let is_in_line = !self.has_reserves() || self.view().place(slot) == Place::Field;
        if !self.has_effects() {
            let mut health = *self.view().health(slot);
            let result = change(&mut health, self.sink);
            self.lineup.hurt_weakest(slot.side(), health.hp());
            // This store comes last: its address is the slowest to work out, and a processor may hold later loads for it.
            let stored: &mut Health = self.fighters.write(slot);
            stored.take_state(health);
            return result;
        }
        let health: &mut Health = self.fighters.write(slot);
        let before = health.hp();
        let result = change(health, self.sink);
        if is_in_line {
            self.lineup.follow_hp(slot, id, before, health.hp());
        }
        result
    }

    /// Brings what is cached in line with a fighter's statuses, which had the bits `before`.
    #[inline(always)]
    pub fn follow_statuses(&mut self, slot: Slot, before: StatusBits, mode: EventMode) {
        let after = self.view().statuses(slot).bits;
        // A new copy of a status has new uses, so a watcher that had retired watches again.
        self.lineup.mark(slot, after.without(before.without(StatusBits::WATCHES)));
        let followed =
            StatusBits::TAUNTS | StatusBits::BYSTANDER | StatusBits::stat(Stat::Speed) | StatusBits::stat(Stat::Health);
        if (before | after).has(followed) {
            self.follow_bits(slot, before, after, mode);
        }
    }

    fn follow_bits(&mut self, slot: Slot, before: StatusBits, after: StatusBits, mode: EventMode) {
        if before.without(after).has(StatusBits::TAUNTS) {
            self.lineup.forget_taunter(slot);
        }
        if (before | after).has(StatusBits::stat(Stat::Speed)) {
            self.scheduler.turns.speed.is_sorted = false;
        }
        if (before | after).has(StatusBits::stat(Stat::Health)) {
            self.follow_unit_health(slot, mode);
        }
        let is_misplaced = || after.has(StatusBits::BYSTANDER) != (self.view().place(slot) == Place::Aside);
        if (before | after).has(StatusBits::BYSTANDER) && is_misplaced() && self.view().is_present(slot) {
            self.relocate(slot, self.view().place_for(slot), None);
        }
    }

    /// Resizes a stack's units to their effective health.
    pub fn follow_unit_health(&mut self, slot: Slot, mode: EventMode) {
        let unit = self.view().stat(slot, Stat::Health).floor();
        let health = self.view().health(slot);
        if !health.is_alive() || unit == health.unit() {
            return;
        }
        self.change_health(slot, |health, _| health.resize(unit));
        self.lineup.max_hp[slot.index()] = self.view().health(slot).max_hp();
        if mode == EventMode::WithEvents {
            self.emit(|battle| {
                let health = battle.health(slot);
                Event::Resized { fighter: battle.id(slot), hp: health.hp(), max_hp: health.max_hp() }
            });
        }
    }

    /// Takes the status at an index off a fighter.
    pub fn end_status(&mut self, bearer: Slot, index: usize, cleansed: bool)
    where
        R: Write<Statuses>,
    {
        let definitions = self.definitions;
        let statuses = self.statuses_mut(bearer);
        let before = statuses.bits;
        let status = &definitions[statuses.active[index].status];
        statuses.remove(index);
        self.emit(|battle| Event::Ended { fighter: battle.id(bearer), status: status.name.clone(), cleansed });
        self.follow_statuses(bearer, before, EventMode::WithEvents);
    }
}

/// Whether a change is told of. What happens to a fighter before it is announced is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EventMode {
    WithEvents,
    Silently,
}

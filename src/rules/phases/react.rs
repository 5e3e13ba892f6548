//! The react phase: the triggers that answer an event are queued, to resolve depth first.

use super::AppliedDamage;
use crate::rules::{
    BattleMut, Chance, EventOwner, Questions, Read, ReadStats, Scope, Sink, Slot, Slots, StatusBits, Statuses,
    TriggerEvent, WritePlace,
    scheduler::{EffectFrame, PendingTrigger, Work},
};

/// An event that triggers can answer, as it has happened.
#[derive(Clone, Copy)]
struct RaisedEvent {
    on: TriggerEvent,
    /// Its user is the fighter whose event it is.
    scope: Scope,
    /// Whether a trigger's strike caused it: there is no counter to a counter.
    is_counter: bool,
}

impl RaisedEvent {
    /// An event with nobody at its other end.
    fn own(on: TriggerEvent, subject: Slot) -> Self {
        Self { on, scope: Scope::between(subject, subject), is_counter: false }
    }
}

impl<R: WritePlace, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Queues the answers to some damage. If it was fatal and nothing can come before the death, it is returned.
    #[inline(always)]
    pub fn react(&mut self, damage: AppliedDamage) -> Option<AppliedDamage> {
        if !self.has_effects() {
            return damage.is_fatal.then_some(damage);
        }
        if !damage.is_fatal || !self.intercept_death(damage) {
            self.answer(damage);
        }
        None
    }

    /// Queues all that follows from some damage, once any `Dying` triggers are done.
    #[inline(always)]
    pub(super) fn answer(&mut self, mut damage: AppliedDamage) {
        if damage.is_fatal && self.view().is_alive(damage.target) {
            damage.is_fatal = false;
            if damage.by.side() != damage.target.side() {
                self.sink.spared(damage.by);
            }
        }
        if self.scheduler.held.is_holding() {
            return self.scheduler.held.add_hit(damage);
        }
        // The last to be queued is the first to resolve.
        self.queue_death_if_fatal(damage);
        self.queue_answers(&damage);
    }

    #[inline(always)]
    pub(super) fn queue_death_if_fatal(&mut self, damage: AppliedDamage) {
        // Something outside the rules may have healed or removed it since.
        if damage.is_fatal && !self.view().is_alive(damage.target) && !self.view().place(damage.target).is_out() {
            self.queue_death(damage);
        }
    }

    #[inline(always)]
    pub(super) fn queue_answers(&mut self, damage: &AppliedDamage) {
        if damage.removed > 0 {
            self.raise_for_damage(TriggerEvent::WhenDamaged, damage.target, damage.by, damage);
        }
        if damage.is_strike {
            self.raise_for_damage(TriggerEvent::WhenStruck, damage.target, damage.by, damage);
            self.raise_for_damage(TriggerEvent::AfterStriking, damage.by, damage.target, damage);
        }
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Whether anyone has a trigger on this event of a fighter's.
    #[inline(always)]
    pub(super) fn has_triggers(&self, on: TriggerEvent, subject: Slot) -> bool {
        let battle = self.view();
        let own = StatusBits::own_event(on);
        battle.anyone_has(StatusBits::others_event(on)) || battle.anyone_has(own) && battle.has(subject, own)
    }

    #[inline(always)]
    pub(super) fn raise_for_damage(&mut self, on: TriggerEvent, subject: Slot, other: Slot, damage: &AppliedDamage) {
        if self.has_triggers(on, subject) {
            let strike = damage.cause.ability().filter(|_| damage.is_strike);
            let scope = Scope { strike, damage: damage.removed, ..Scope::between(subject, other) };
            self.raise(RaisedEvent { on, scope, is_counter: damage.is_counter });
        }
    }

    /// Raises an event of the target of some effects, with their user at its other end.
    #[inline(always)]
    pub(super) fn raise_on_target(&mut self, on: TriggerEvent, frame: &EffectFrame, is_counter: bool) {
        let scope = Scope { strike: frame.cause.ability(), ..Scope::between(frame.scope.target, frame.scope.user) };
        self.raise_with(on, scope, is_counter);
    }

    /// Raises an event of a scope's user.
    #[inline(always)]
    pub fn raise_with(&mut self, on: TriggerEvent, scope: Scope, is_counter: bool) {
        if self.has_triggers(on, scope.user) {
            self.raise(RaisedEvent { on, scope, is_counter });
        }
    }

    /// Raises an event with nobody at its other end.
    #[inline(always)]
    pub fn raise_own(&mut self, on: TriggerEvent, subject: Slot) {
        if self.has_triggers(on, subject) {
            self.raise(RaisedEvent::own(on, subject));
        }
    }

    /// Raises an event that is everybody's own.
    #[inline(always)]
    pub(super) fn raise_for_all(&mut self, on: TriggerEvent) {
        if self.view().anyone_has(StatusBits::own_event(on)) {
            let has_trigger =
                |slot: &&Slot| Read::<Statuses>::read(&self.fighters, **slot).bits.has(StatusBits::own_event(on));
            let everyone = self.lineup.rows.iter().flatten().chain(&self.lineup.off_field);
            let bearers = everyone.filter(has_trigger).copied().collect();
            self.queue_triggers(bearers, |bearer| RaisedEvent::own(on, bearer));
        }
    }

    fn raise(&mut self, event: RaisedEvent) {
        let subject = event.scope.user;
        let mut bearers = Slots::from_elem(subject, 1);
        if self.lineup.bits.has(StatusBits::others_event(event.on)) {
            bearers.extend(self.lineup.watchers(event.on).filter(|&watcher| watcher != subject));
        }
        self.queue_triggers(bearers, |_| event);
    }

    /// Queues the triggers of those of some bearers who are there to hear it, to fire by id, traits first, oldest first.
    #[inline(always)]
    fn queue_triggers(&mut self, mut bearers: Slots, event_for: impl Fn(Slot) -> RaisedEvent) {
        bearers.retain(|&mut bearer| {
            let can_react = self.view().can_react(bearer);
            if !can_react {
                self.lineup.unwatch(event_for(bearer).on, bearer);
            }
            can_react
        });
        let scheduler = &mut *self.scheduler;
        bearers.sort_unstable_by_key(|&slot| self.fighters.identity(slot.index()).id);
        for &bearer in bearers.iter().rev() {
            let RaisedEvent { on, scope, is_counter } = event_for(bearer);
            let owner = match scope.user {
                subject if subject == bearer => EventOwner::Me,
                subject if subject.side() == bearer.side() => EventOwner::Allies,
                _ => EventOwner::Foes,
            };
            let scope = Scope { user: bearer, ..scope };
            let depth = if on.is_reaction() { scheduler.chain.depth + 1 } else { 0 };
            for active in Read::<Statuses>::read(&self.fighters, bearer).active.iter().rev() {
                for (place, trigger) in self.definitions[active.status].triggers.iter().enumerate().rev() {
                    if trigger.on == on && trigger.of == owner && !(is_counter && trigger.holds_strike) {
                        let pending = PendingTrigger { scope, serial: active.serial, trigger: place as u32, depth };
                        scheduler.pending.push(Work::Trigger(pending));
                    }
                }
            }
        }
    }
}

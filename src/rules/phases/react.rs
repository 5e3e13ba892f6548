//! The react phase: the triggers that answer an event are queued, to resolve depth first.

use super::AppliedDamage;
use crate::rules::{
    BattleMut, Chance, EventOwner, Questions, ReadStats, Scope, Sink, Slot, Slots, StatusBits, Statuses, TriggerEvent,
    WritePlace,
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

impl AppliedDamage {
    /// An event that it brings about.
    #[inline(always)]
    fn event(&self, on: TriggerEvent, subject: Slot, other: Slot) -> RaisedEvent {
        let strike = self.cause.ability().filter(|_| self.is_strike);
        let scope = Scope { strike, damage: self.removed, ..Scope::between(subject, other) };
        RaisedEvent { on, scope, is_counter: self.is_counter }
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
        let [on_target, on_attacker] = [self.heard_events(damage.target), self.heard_events(damage.by)];
        if on_target.has(StatusBits::own_event(TriggerEvent::WhenDamaged)) && damage.removed > 0 {
            self.raise(damage.event(TriggerEvent::WhenDamaged, damage.target, damage.by));
        }
        if on_target.has(StatusBits::own_event(TriggerEvent::WhenStruck)) && damage.is_strike {
            self.raise(damage.event(TriggerEvent::WhenStruck, damage.target, damage.by));
        }
        if on_attacker.has(StatusBits::own_event(TriggerEvent::AfterStriking)) && damage.is_strike {
            self.raise(damage.event(TriggerEvent::AfterStriking, damage.by, damage.target));
        }
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// The events of a fighter's on which anyone may have a trigger, as [`StatusBits::own_event`]s.
    #[inline(always)]
    fn heard_events(&self, subject: Slot) -> StatusBits {
        if !self.has_effects() {
            return StatusBits::NONE;
        }
        self.view().statuses(subject).bits | self.lineup.bits.watched_events()
    }

    /// Whether anyone has a trigger on this event of a fighter's.
    #[inline(always)]
    pub(super) fn has_triggers(&self, on: TriggerEvent, subject: Slot) -> bool {
        let own = StatusBits::own_event(on);
        self.view().anyone_has(own | StatusBits::others_event(on)) && self.heard_events(subject).has(own)
    }

    #[inline(always)]
    pub(super) fn raise_for_damage(&mut self, on: TriggerEvent, subject: Slot, other: Slot, damage: &AppliedDamage) {
        if self.has_triggers(on, subject) {
            self.raise(damage.event(on, subject, other));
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
            self.raise_for_each(on);
        }
    }

    #[inline(never)]
    fn raise_for_each(&mut self, on: TriggerEvent) {
        let battle = self.view();
        let everyone = battle.lineup.rows.iter().flatten().chain(&battle.lineup.off_field).copied();
        let mut bearers: Slots = everyone.filter(|&slot| battle.has(slot, StatusBits::own_event(on))).collect();
        battle.sort_by_id(&mut bearers);
        for &bearer in bearers.iter().rev() {
            self.queue_triggers(bearer, EventOwner::Me, &RaisedEvent::own(on, bearer));
        }
    }

    /// Queues the triggers on an event, to fire by their bearers' ids.
    #[inline(never)]
    fn raise(&mut self, event: RaisedEvent) {
        if self.lineup.bits.has(StatusBits::others_event(event.on)) {
            return self.raise_among_watchers(&event);
        }
        self.queue_triggers(event.scope.user, EventOwner::Me, &event);
    }

    #[inline(never)]
    fn raise_among_watchers(&mut self, event: &RaisedEvent) {
        let subject = event.scope.user;
        let mut bearers: Slots = self.lineup.watchers(event.on).filter(|&watcher| watcher != subject).collect();
        bearers.push(subject);
        self.view().sort_by_id(&mut bearers);
        for &bearer in bearers.iter().rev() {
            if !self.view().can_react(bearer) {
                self.lineup.unwatch(event.on, bearer);
            }
            let owner = match bearer {
                _ if bearer == subject => EventOwner::Me,
                _ if bearer.side() == subject.side() => EventOwner::Allies,
                _ => EventOwner::Foes,
            };
            self.queue_triggers(bearer, owner, event);
        }
    }

    /// Queues a bearer's triggers on an event, if it is there to hear it, to fire traits first and oldest first.
    #[inline(always)]
    fn queue_triggers(&mut self, bearer: Slot, owner: EventOwner, event: &RaisedEvent) {
        let statuses: &Statuses = self.fighters.read(bearer);
        if !self.view().can_react(bearer) {
            return;
        }
        let RaisedEvent { on, is_counter, .. } = *event;
        let bit = if owner == EventOwner::Me { StatusBits::own_event(on) } else { StatusBits::others_event(on) };
        for active in statuses.active.iter().rev() {
            if !active.bits.has(bit) {
                continue;
            }
            for (place, trigger) in self.definitions[active.status].triggers.iter().enumerate().rev() {
                if trigger.on == on && trigger.of == owner && !(is_counter && trigger.holds_strike) {
                    let scope = Scope { user: bearer, ..event.scope };
                    let depth = if on.is_reaction() { self.scheduler.chain.depth + 1 } else { 0 };
                    let pending = PendingTrigger { scope, serial: active.serial, trigger: place as u32, depth };
                    self.scheduler.pending.push(Work::Trigger(pending));
                }
            }
        }
    }
}

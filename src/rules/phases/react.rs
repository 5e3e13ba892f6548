//! The react phase: the triggers that answer an event are queued, to resolve depth first.

use super::{Fallen, Impact};
use crate::rules::{
    BattleMut, EventOwner, Roster, Sink, Slot, StatusBits, TriggerEvent,
    formula::Scope,
    scheduler::{Firing, Work},
};

/// An event that triggers can answer.
#[derive(Clone, Copy)]
struct Moment {
    on: TriggerEvent,
    /// Its user is the fighter whose event it is.
    scope: Scope,
    /// Whether a trigger's strike caused it: there is no counter to a counter.
    is_counter: bool,
}

impl<R: Roster, S: Sink> BattleMut<'_, R, S> {
    /// Queues the answers to some damage, and returns its victim if nothing has to come before the death.
    #[inline(always)]
    pub fn react(&mut self, impact: Impact) -> Option<Fallen> {
        let fallen = impact.is_fatal.then_some(Fallen(impact));
        if R::PLAIN {
            return fallen;
        }
        if let Some(fallen) = fallen {
            self.scheduler.chain.killed.push(impact.target);
            self.queue_death(fallen);
        }
        // The last to be queued is the first to fire.
        if impact.removed > 0 {
            self.raise_from(TriggerEvent::WhenDamaged, impact.target, impact.by, &impact);
        }
        if impact.is_strike {
            self.raise_from(TriggerEvent::WhenStruck, impact.target, impact.by, &impact);
            self.raise_from(TriggerEvent::AfterStriking, impact.by, impact.target, &impact);
        }
        None
    }

    /// Whether a fighter is alive or just killed.
    #[inline(always)]
    pub(super) fn can_react(&self, slot: Slot) -> bool {
        self.view().is_alive(slot) || self.scheduler.chain.killed.contains(&slot)
    }

    #[inline(always)]
    fn is_heeded(&self, on: TriggerEvent, subject: Slot) -> bool {
        !R::PLAIN
            && (self.lineup.bits.has(StatusBits::others_event(on))
                || self.lineup.bits.has(StatusBits::own_event(on))
                    && self.fighters.get(subject).statuses.bits.has(StatusBits::own_event(on)))
    }

    #[inline(always)]
    pub(super) fn raise_from(&mut self, on: TriggerEvent, subject: Slot, other: Slot, impact: &Impact) {
        if self.is_heeded(on, subject) {
            let strike = impact.cause.ability().filter(|_| impact.is_strike);
            let scope = Scope { strike, damage: impact.removed, ..Scope::between(subject, other) };
            self.raise(Moment { on, scope, is_counter: impact.is_strike && strike.is_none() });
        }
    }

    /// Raises an event with nobody at its other end, and says whether work is now pending.
    #[inline(always)]
    pub(super) fn raise_own(&mut self, on: TriggerEvent, subject: Slot) -> bool {
        self.is_heeded(on, subject) && {
            self.raise(Moment { on, scope: Scope::between(subject, subject), is_counter: false });
            self.has_work()
        }
    }

    /// Raises an event that is everybody's own.
    #[inline(always)]
    pub(super) fn raise_for_all(&mut self, on: TriggerEvent) {
        if self.lineup.bits.has(StatusBits::own_event(on)) {
            self.scheduler.scratch.clear();
            let heeds = |slot: &&Slot| self.fighters.get(**slot).statuses.bits.has(StatusBits::own_event(on));
            self.scheduler.scratch.extend(self.lineup.rows.iter().flatten().filter(heeds));
            self.queue_triggers(|bearer| Moment { on, scope: Scope::between(bearer, bearer), is_counter: false });
        }
    }

    fn raise(&mut self, moment: Moment) {
        let (subject, bearers) = (moment.scope.user, &mut self.scheduler.scratch);
        bearers.clear();
        bearers.push(subject);
        if self.lineup.bits.has(StatusBits::others_event(moment.on)) {
            bearers.extend(self.lineup.watchers(moment.on).filter(|&watcher| watcher != subject));
        }
        self.queue_triggers(|_| moment);
    }

    /// Queues the triggers of the bearers in the scratch list, to fire by id, traits first, oldest first.
    #[inline(always)]
    fn queue_triggers(&mut self, moment_of: impl Fn(Slot) -> Moment) {
        let (fighters, scheduler) = (&self.fighters, &mut *self.scheduler);
        scheduler.scratch.sort_unstable_by_key(|&slot| fighters.identity(slot.index()).id);
        for &slot in scheduler.scratch.iter().rev() {
            let (bearer, Moment { on, scope, is_counter }) = (fighters.get(slot), moment_of(slot));
            let whose = match scope.user {
                subject if subject == slot => EventOwner::Me,
                subject if subject.side() == slot.side() => EventOwner::Allies,
                _ => EventOwner::Foes,
            };
            let depth = if on.follows_damage() { scheduler.chain.depth + 1 } else { 0 };
            for active in bearer.statuses.active.iter().rev() {
                for (place, trigger) in self.setup.definitions[active.status].triggers.iter().enumerate().rev() {
                    if trigger.on == on && trigger.of == whose && !(is_counter && trigger.holds_strike) {
                        let scope = Scope { user: slot, ..scope };
                        let firing = Firing { scope, serial: active.serial, trigger: place as u32, depth };
                        scheduler.pending.push(Work::Trigger(firing));
                    }
                }
            }
        }
    }
}

//! The react phase: the triggers that answer an event are queued, to resolve depth first.

use super::{Fallen, Impact};
use crate::rules::{
    Field, Hook, Marks, Roster, Sink, Slot, Whose,
    formula::Scope,
    scheduler::{Firing, Work},
};

/// An event that triggers can answer.
#[derive(Clone, Copy)]
struct Moment {
    hook: Hook,
    /// Its user is the fighter whose event it is.
    scope: Scope,
    /// Whether a trigger's strike caused it: there is no counter to a counter.
    is_counter: bool,
}

impl<R: Roster, S: Sink> Field<'_, R, S> {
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
            self.raise_from(Hook::WhenDamaged, impact.target, impact.by, &impact);
        }
        if impact.is_strike {
            self.raise_from(Hook::WhenStruck, impact.target, impact.by, &impact);
            self.raise_from(Hook::AfterStriking, impact.by, impact.target, &impact);
        }
        None
    }

    /// Whether a fighter is alive or just killed.
    #[inline(always)]
    pub(super) fn can_react(&self, slot: Slot) -> bool {
        self.board().is_alive(slot) || self.scheduler.chain.killed.contains(&slot)
    }

    #[inline(always)]
    fn is_heeded(&self, hook: Hook, subject: Slot) -> bool {
        !R::PLAIN
            && (self.lineup.marks.has(Marks::watch(hook))
                || self.lineup.marks.has(Marks::hook(hook))
                    && self.fighters.get(subject).statuses.marks.has(Marks::hook(hook)))
    }

    #[inline(always)]
    pub(super) fn raise_from(&mut self, hook: Hook, subject: Slot, other: Slot, impact: &Impact) {
        if self.is_heeded(hook, subject) {
            let strike = impact.cause.ability().filter(|_| impact.is_strike);
            let scope = Scope { strike, damage: impact.removed, ..Scope::between(subject, other) };
            self.raise(Moment { hook, scope, is_counter: impact.is_strike && strike.is_none() });
        }
    }

    /// Raises an event with nobody at its other end, and says whether work is now pending.
    #[inline(always)]
    pub(super) fn raise_own(&mut self, hook: Hook, subject: Slot) -> bool {
        self.is_heeded(hook, subject) && {
            self.raise(Moment { hook, scope: Scope::between(subject, subject), is_counter: false });
            self.has_work()
        }
    }

    /// Raises an event that is everybody's own.
    #[inline(always)]
    pub(super) fn raise_for_all(&mut self, hook: Hook) {
        if self.lineup.marks.has(Marks::hook(hook)) {
            self.scheduler.scratch.clear();
            let heeds = |slot: &&Slot| self.fighters.get(**slot).statuses.marks.has(Marks::hook(hook));
            self.scheduler.scratch.extend(self.lineup.rows.iter().flatten().filter(heeds));
            self.queue_triggers(|bearer| Moment { hook, scope: Scope::between(bearer, bearer), is_counter: false });
        }
    }

    fn raise(&mut self, moment: Moment) {
        let (subject, bearers) = (moment.scope.user, &mut self.scheduler.scratch);
        bearers.clear();
        bearers.push(subject);
        if self.lineup.marks.has(Marks::watch(moment.hook)) {
            bearers.extend(self.lineup.watchers(moment.hook).filter(|&watcher| watcher != subject));
        }
        self.queue_triggers(|_| moment);
    }

    /// Queues the triggers of the bearers in the scratch list, to fire by id, traits first, oldest first.
    #[inline(always)]
    fn queue_triggers(&mut self, moment_of: impl Fn(Slot) -> Moment) {
        let (fighters, scheduler) = (&self.fighters, &mut *self.scheduler);
        scheduler.scratch.sort_unstable_by_key(|&slot| fighters.identity(slot.index()).id);
        for &slot in scheduler.scratch.iter().rev() {
            let (bearer, Moment { hook, scope, is_counter }) = (fighters.get(slot), moment_of(slot));
            let whose = match scope.user {
                subject if subject == slot => Whose::Me,
                subject if subject.side() == slot.side() => Whose::Allies,
                _ => Whose::Foes,
            };
            let depth = if hook.follows_damage() { scheduler.chain.depth + 1 } else { 0 };
            for borne in bearer.statuses.borne.iter().rev() {
                for (place, trigger) in self.setup.book[borne.status].triggers.iter().enumerate().rev() {
                    if trigger.on == hook && trigger.of == whose && !(is_counter && trigger.holds_strike) {
                        let scope = Scope { user: slot, ..scope };
                        let firing = Firing { scope, serial: borne.serial, trigger: place as u32, depth };
                        scheduler.pending.push(Work::Trigger(firing));
                    }
                }
            }
        }
    }
}

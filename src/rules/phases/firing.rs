//! A trigger's moment has come: it is tested, and its effects begin.

use crate::rules::{
    BattleMut, BattleRef, Block, Cause, Chance, Event, EventOwner, ReadStats, Scope, Sink, Slot, Statuses, Target,
    Trigger, TurnStep, Write,
    scheduler::{EffectFrame, PendingTrigger},
    statuses::ActiveStatus,
};

impl<R: ReadStats + Write<Statuses>, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Tests a trigger whose moment has come, and begins its effects. No others may be running.
    #[inline(always)]
    pub(super) fn fire(&mut self, pending: PendingTrigger, running: &mut EffectFrame) {
        let PendingTrigger { mut scope, serial, trigger: place, depth } = pending;
        let bearer = scope.user;
        let Some(&active) = self.view().statuses(bearer).active.iter().find(|active| active.serial == serial) else {
            return;
        };
        let status = &self.definitions[active.status];
        let trigger = &status.triggers[place as usize];
        if depth == 0 {
            self.begin_chain();
        }
        if trigger.on.can_be_intercepted() {
            let Some(open) = self.view().still_open(scope) else { return };
            scope = open;
        }
        scope.target = match trigger.target {
            Target::Me => bearer,
            Target::Subject => scope.subject,
            Target::Other | Target::Adjacent | Target::Group(_) => scope.other,
        };
        if trigger.of != EventOwner::Me && !self.view().still_watches(bearer, trigger) {
            return self.lineup.unwatch(trigger.on, bearer);
        }
        let credit = active.source.unwrap_or(bearer);
        let frame = EffectFrame::new(Block::default(), scope, Cause::Status(active.status), credit);
        *running = EffectFrame { depth, is_triggered: true, ..frame };
        if !self.view().can_fire(trigger, &running.scope)
            || !self.passes(trigger.when, &running.scope)
            || !self.spend_firing(bearer, active, place, trigger)
        {
            return;
        }
        running.scope.first_value = self.make_room_for_values(trigger.named_values);
        running.effects = trigger.effects;
        self.emit(|battle| Event::Triggered { fighter: battle.id(bearer), status: status.name.clone() });
        self.begin_on(&trigger.target, running);
    }

    /// Counts one firing against `per_round` and `per_battle`. False if none is left.
    #[inline(always)]
    fn spend_firing(&mut self, bearer: Slot, active: ActiveStatus, place: u32, trigger: &Trigger) -> bool {
        if trigger.per_round.is_none() && trigger.per_battle.is_none() {
            return true;
        }
        let definitions = self.definitions;
        let round = self.scheduler.round;
        self.statuses_mut(bearer).spend(definitions, active, place, round)
    }
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether a fighter is present, or fell in the chain that is being resolved.
    #[inline(always)]
    pub(super) fn can_react(&self, bearer: Slot) -> bool {
        self.place(bearer).is_present() || self.scheduler.chain.killed.contains(&bearer)
    }

    /// Whether a fighter still needs to hear of such events of others.
    #[inline(always)]
    fn still_watches(&self, bearer: Slot, trigger: &Trigger) -> bool {
        self.can_react(bearer) && self.statuses(bearer).watches(self.definitions(), trigger.on)
    }

    #[inline(always)]
    fn can_fire(&self, trigger: &Trigger, scope: &Scope) -> bool {
        let bearer = scope.user;
        let answers_nobody =
            trigger.only_answers && (scope.other == bearer || self.if_in_reach(bearer, scope.other).is_none());
        let cannot_strike = trigger.only_strikes && !self.can_act(bearer);
        let is_too_late =
            trigger.cancels_turn && !matches!(self.scheduler.turn_step, TurnStep::Begun { lost_to: None, .. });
        !answers_nobody && !is_too_late && !cannot_strike && self.can_react(bearer)
    }
}

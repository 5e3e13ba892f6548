//! Stepping in: something is about to happen, and waits while triggers may change it.
//!
//! Triggers resolve depth first, so the one that they step into is always the latest.

use super::{AppliedDamage, damage::ProposedDamage};
use crate::rules::{
    BattleMut, BattleRef, Block, Cause, Chance, Event, Place, ReadStats, Scope, Sink, Slot, TriggerEvent, TurnStep,
    WriteAll,
    scheduler::{EffectFrame, Work},
};

/// Something that waits for the triggers on it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Interception {
    /// An ability on its way to one target, for `Targeted`.
    Landing { frame: EffectFrame, is_redirected: bool },
    /// For `BeforeDamage`.
    Damage(EffectFrame, ProposedDamage),
    /// Damage that has left its target at 0 hp, for `Dying`.
    Death(AppliedDamage),
    /// One of the first two, which will not land.
    Cancelled(EffectFrame),
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether a fighter is at 0 hp, and may yet be saved.
    pub fn is_dying(&self, slot: Slot) -> bool {
        let is_its_death =
            |waiting: &Interception| matches!(waiting, Interception::Death(fatal) if fatal.target == slot);
        !self.is_alive(slot) && !self.place(slot).is_out() && self.scheduler.interceptions.iter().any(is_its_death)
    }

    /// A trigger's scope as the triggers before it have left things. `None` if they have settled the matter.
    pub(super) fn still_open(&self, scope: Scope) -> Option<Scope> {
        match self.scheduler.interceptions.last()? {
            Interception::Landing { is_redirected, .. } => (!is_redirected).then_some(scope),
            Interception::Damage(_, damage) => (damage.amount > 0).then_some(Scope { damage: damage.amount, ..scope }),
            Interception::Death(fatal) => (!self.is_alive(fatal.target)).then_some(scope),
            Interception::Cancelled(_) => None,
        }
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    fn suspend(&mut self, interception: Interception) {
        self.scheduler.interceptions.push(interception);
        self.scheduler.pending.push(Work::Resume);
    }

    /// Whether `Targeted` triggers would hear of an ability that is on its way to a fighter.
    #[inline(always)]
    pub(super) fn is_guarded(&self, frame: &EffectFrame) -> bool {
        let Scope { user, target, strike, .. } = frame.scope;
        self.has_triggers(TriggerEvent::Targeted, target)
            && user.side() != target.side()
            && strike.is_some_and(|ability| self.definitions[ability].target.has_count())
    }

    pub(super) fn intercept_landing(&mut self, running: &mut EffectFrame) {
        self.suspend(Interception::Landing { frame: *running, is_redirected: false });
        self.raise_on_target(TriggerEvent::Targeted, running, running.is_triggered);
        running.end();
    }

    /// Whether proposed damage must wait for `BeforeDamage` triggers.
    #[inline(always)]
    pub(super) fn intercept_damage(&mut self, frame: &EffectFrame, damage: ProposedDamage) -> bool {
        let target = frame.scope.target;
        if !self.has_triggers(TriggerEvent::BeforeDamage, target) || damage.amount == 0 {
            return false;
        }
        self.suspend(Interception::Damage(*frame, damage));
        let is_strike = damage.strike.is_some();
        let strike = frame.cause.ability().filter(|_| is_strike);
        let scope = Scope { strike, ..Scope::between(target, damage.by) };
        self.raise_with(TriggerEvent::BeforeDamage, scope, is_strike && frame.is_triggered);
        true
    }

    /// The damage that has waited, as the triggers have left it.
    #[inline(always)]
    pub(super) fn resume_damage(&mut self, frame: &EffectFrame) -> Option<ProposedDamage> {
        let Interception::Damage(_, damage) = self.scheduler.interceptions.pop()? else { return None };
        self.view().can_be_reached(frame.scope.user, frame.scope.target).then_some(damage)
    }

    /// Whether fatal damage must wait for `Dying` triggers.
    #[inline(always)]
    pub(super) fn intercept_death(&mut self, fatal: AppliedDamage) -> bool {
        let waits = self.has_triggers(TriggerEvent::Dying, fatal.target);
        if waits {
            self.suspend(Interception::Death(fatal));
            self.raise_for_damage(TriggerEvent::Dying, fatal.target, fatal.by, &fatal);
        }
        waits
    }

    /// The effect `Redirect`.
    pub(super) fn redirect(&mut self, to: Slot) {
        let can_step_in = self.view().is_alive(to) && self.view().place(to) == Place::Field;
        if let Some(Interception::Landing { frame, is_redirected }) = self.scheduler.interceptions.last_mut()
            && !*is_redirected
            && can_step_in
            && frame.scope.target != to
        {
            *is_redirected = true;
            let from = std::mem::replace(&mut frame.scope.target, to);
            self.emit(|battle| Event::Redirected { from: battle.id(from), to: battle.id(to) });
        }
    }

    /// The effect `Cancel`, of an ability or of damage.
    pub(super) fn cancel_waiting(&mut self, cause: Cause) {
        let Some(waiting) = self.scheduler.interceptions.last_mut() else { return };
        if let Interception::Landing { frame, .. } | Interception::Damage(frame, _) = *waiting {
            *waiting = Interception::Cancelled(frame);
            self.emit(|battle| {
                let [cause, status] = [frame.cause, cause].map(|cause| cause.name(battle.definitions()));
                Event::Cancelled { target: battle.id(frame.scope.target), cause, status }
            });
        }
    }

    /// The effect `Cancel`, of a turn.
    pub(super) fn cancel_turn(&mut self, cause: Cause) {
        if let (TurnStep::Begun { lost_to: lost_to @ None, .. }, Cause::Status(status)) =
            (&mut self.scheduler.turn_step, cause)
        {
            *lost_to = Some(status);
        }
    }

    /// The effect `SetDamage`.
    pub(super) fn set_damage(&mut self, amount: i64) {
        if let Some(Interception::Damage(_, damage)) = self.scheduler.interceptions.last_mut() {
            damage.adjust_to(amount);
        }
    }
}

impl<R: WriteAll, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Goes on with what has waited for its triggers. True if it is damage, which the damage phase takes up.
    pub(super) fn resume(&mut self, running: &mut EffectFrame) -> bool {
        let Some(waiting) = self.scheduler.interceptions.last() else { return false };
        match *waiting {
            Interception::Damage(frame, _) => {
                // The effects after it have been queued.
                *running = EffectFrame { effects: Block::default(), ..frame };
                self.scheduler.chain.depth = frame.depth;
                return true;
            }
            Interception::Landing { frame, .. } => {
                self.scheduler.interceptions.pop();
                *running = frame;
                self.draw_accuracy(running);
            }
            Interception::Death(fatal) => {
                self.scheduler.interceptions.pop();
                self.answer(fatal);
            }
            Interception::Cancelled(mut frame) => {
                self.scheduler.interceptions.pop();
                self.note_damage(&mut frame, 0);
            }
        }
        false
    }
}

//! The target phase: from pending work to one effect on one fighter.
//!
//! The effects that are running are in a frame outside the stack, and come before all that is on it. They go straight
//! through, and what is left of them is only queued when something else must come first.

use crate::rules::{
    Amount, BattleMut, Block, Chance, Draws, Effect, Event, Questions, ReadStats, Scope, Sink, Slot, Slots, Stake,
    Storage, Target, ValueNameId, Wide, WriteAll,
    scheduler::{EffectFrame, Work},
};

/// What is about to land on the target of the running frame.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aimed<E> {
    /// An effect, or a reference to one.
    Effect(E),
    /// Damage that has been thrown already, and has waited for `BeforeDamage`.
    WaitingDamage,
}

impl<'a, R: WriteAll, S: Sink, D: Chance> BattleMut<'a, R, S, D> {
    /// Takes the running effects, and then pending work, until one is ready to land, or deaths are due, or none is left.
    #[inline(always)]
    pub fn aim(&mut self, running: &mut EffectFrame) -> Option<Aimed<&'a Effect>> {
        if !self.has_effects() {
            return running.effects.take_first().map(|_| Aimed::Effect(&Effect::ATTACK));
        }
        loop {
            while let Some(effect) = running.effects.take_first() {
                if !self.count_effect(running) {
                    running.end();
                    return None;
                }
                let effect = &self.definitions[effect];
                if effect.is_strike() || self.unfold(effect, running) {
                    return Some(Aimed::Effect(effect));
                }
            }
            match *self.scheduler.pending.last()? {
                Work::Deaths => return None,
                Work::Effects(ref waiting) => {
                    *running = *waiting;
                    self.scheduler.pending.pop();
                }
                Work::Trigger(trigger) => {
                    self.scheduler.pending.pop();
                    self.fire(trigger, running);
                }
                _ => {
                    if self.do_other_work(running) {
                        return Some(Aimed::WaitingDamage);
                    }
                }
            }
        }
    }

    /// True if it has come to damage that has waited.
    #[inline(never)]
    fn do_other_work(&mut self, running: &mut EffectFrame) -> bool {
        let Some(work) = self.scheduler.pending.pop() else { return false };
        match work {
            Work::Declared(actor) => self.perform_declared(actor, running),
            Work::Resume => return self.resume(running),
            Work::Release { depth } => self.release(depth),
            Work::Landing(frame) => {
                *running = frame;
                self.land(running);
            }
            Work::ForgetValues(first) => self.scheduler.values.truncate(first as usize),
            // These are the usual work, which `aim` does itself.
            Work::Effects(_) | Work::Trigger(_) | Work::Deaths => {}
        }
        false
    }

    /// Does what an effect does to the work ahead. True if it lands on a fighter instead.
    #[inline(always)]
    fn unfold(&mut self, effect: &Effect, running: &mut EffectFrame) -> bool {
        match *effect {
            Effect::Chance { odds, then, otherwise } => {
                let odds = self.work_out_number(odds, &running.scope);
                let passes = self.dice.test(odds, Stake::Luck(running.scope.user.side()));
                self.enter(if passes { then } else { otherwise }, running);
            }
            Effect::If { when, then, otherwise } => {
                let passes = self.passes(Some(when), &running.scope);
                self.enter(if passes { then } else { otherwise }, running);
            }
            Effect::On { ref target, effects } => {
                self.queue(running);
                running.effects = effects;
                running.nesting += 1;
                running.has_own_damage = false;
                self.begin_on(target, running);
            }
            Effect::Let { name, place, be } => self.name_value(name, place, be, &running.scope),
            Effect::Together(effects) => {
                self.queue(running);
                self.begin_together(running.depth);
                running.effects = effects;
            }
            Effect::Miss => {
                self.queue(running);
                running.end();
                self.miss(running, None);
            }
            Effect::Redirect => self.redirect(running.scope.target),
            Effect::Cancel => self.cancel_waiting(running.cause),
            Effect::CancelTurn => self.cancel_turn(running.cause),
            Effect::SetDamage(amount) => {
                let amount = self.work_out(amount, &running.scope).points();
                self.set_damage(amount);
            }
            Effect::Use(ability) => self.use_at_once(ability, running),
            Effect::Strike { .. }
            | Effect::Hurt(_)
            | Effect::Heal(_)
            | Effect::Restore(_)
            | Effect::Shield(_)
            | Effect::Apply { .. }
            | Effect::Cleanse(_)
            | Effect::Change { .. }
            | Effect::Set { .. }
            | Effect::Summon { .. }
            | Effect::Move(_)
            | Effect::Swap
            | Effect::Wait
            | Effect::ExtraTurn
            | Effect::Delay(_)
            | Effect::Revive(_) => return true,
        }
        false
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// The effect `Let`.
    #[inline(never)]
    fn name_value(&mut self, name: ValueNameId, place: u32, be: Amount, scope: &Scope) {
        let value = self.work_out(be, scope);
        self.scheduler.values[(scope.first_value + place) as usize] = value;
        if matches!(be, Amount::Formula(formula) if self.definitions[formula].has_dice) {
            self.emit(|battle| Event::Rolled {
                fighter: battle.id(scope.user),
                target: battle.id(scope.target),
                name: battle.definitions()[name].clone(),
                value: value.narrow(),
            });
        }
    }

    /// Adds those whom a target stands for to an empty list, by id.
    #[inline(always)]
    pub(super) fn list_targets(&mut self, scope: &Scope, target: &Target, targets: &mut Slots) {
        let (battle, dice) = self.view_and_dice();
        match target {
            Target::Me | Target::Other | Target::Subject => targets.extend(battle.named_target(scope, target)),
            Target::Adjacent => battle.neighbours(scope.target).for_each(|slot| targets.push(slot)),
            Target::Group(group) => battle.pick(scope, group, &mut |len| dice.pick(len), targets),
        }
        battle.sort_by_id(targets);
    }

    /// Has some effects run on each of those whom a target stands for.
    #[inline(always)]
    pub(super) fn begin_on(&mut self, target: &Target, running: &mut EffectFrame) {
        if target.is_group() {
            return self.begin_on_group(target, running);
        }
        match self.view().named_target(&running.scope, target) {
            Some(named) => running.scope.target = named,
            None => running.end(),
        }
    }

    #[inline(never)]
    fn begin_on_group(&mut self, target: &Target, running: &mut EffectFrame) {
        let mut targets = Slots::new();
        self.list_targets(&running.scope, target, &mut targets);
        self.begin_on_each(&targets, running);
    }
}

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Sets aside room for some named values, until the work that comes next is done. Returns where it begins.
    #[inline(always)]
    pub(super) fn make_room_for_values(&mut self, count: u32) -> u32 {
        let first = self.scheduler.values.len() as u32;
        if count > 0 {
            self.scheduler.values.resize((first + count) as usize, Wide::ZERO);
            self.scheduler.pending.push(Work::ForgetValues(first));
        }
        first
    }

    #[inline(always)]
    pub(super) fn queue(&mut self, frame: &EffectFrame) {
        if !frame.effects.is_empty() {
            self.scheduler.pending.push(Work::Effects(*frame));
        }
    }

    /// Has what is left of the running effects wait, beneath all that has been queued since so much work was pending.
    #[inline(always)]
    pub fn put_off(&mut self, running: &mut EffectFrame, pending: usize) {
        if !running.effects.is_empty() {
            self.scheduler.pending.insert(pending, Work::Effects(*running));
            running.end();
        }
    }

    /// Runs some effects ahead of the rest.
    #[inline(always)]
    fn enter(&mut self, effects: Block, running: &mut EffectFrame) {
        if !effects.is_empty() {
            self.queue(running);
            running.effects = effects;
        }
    }

    /// Starts a run of effects, which see one another's `damage`, on a target.
    #[inline(always)]
    pub(super) fn begin_run(&mut self, target: Slot, frame: &mut EffectFrame) {
        frame.run = self.scheduler.chain.next_run();
        frame.scope.target = target;
    }

    /// Has some effects run on the first of some targets, and queues them for the others.
    #[inline(always)]
    pub(super) fn begin_on_each(&mut self, targets: &[Slot], running: &mut EffectFrame) {
        let Some((&first, others)) = targets.split_first() else { return running.end() };
        if !others.is_empty() && !running.effects.is_empty() {
            let (chain, frame) = (&mut self.scheduler.chain, *running);
            let on_target = |&target: &Slot| {
                let scope = Scope { target, ..frame.scope };
                Work::Effects(EffectFrame { run: chain.next_run(), scope, ..frame })
            };
            self.scheduler.pending.extend(others.iter().rev().map(on_target));
        }
        self.begin_run(first, running);
    }
}

//! The target phase: from a piece of pending work to one effect on one fighter.

use crate::rules::{
    Amount, BattleMut, Chance, Draws, Effect, EffectId, Event, Group, ReadStats, Scope, Sink, Slot, Stake, Storage,
    Target, Wide, WriteAll,
    scheduler::{EffectFrame, Work},
};

/// One effect, about to land on one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AimedEffect {
    pub effect: EffectId,
    pub frame: EffectFrame,
    /// Whether it stands for damage that has been thrown already, and has waited for `BeforeDamage`.
    pub is_resumed: bool,
}

impl<R: WriteAll, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Takes pending work until an effect is ready to land, or deaths are due, or none is left.
    pub fn work(&mut self) -> Option<AimedEffect> {
        loop {
            let aimed = match self.scheduler.pending.last_mut()? {
                Work::Deaths => return None,
                Work::Effects(waiting) => {
                    let frame = *waiting;
                    waiting.effects.start += 1;
                    if waiting.effects.is_empty() {
                        self.scheduler.pending.pop();
                    }
                    if !self.count_effect(&frame) {
                        return None;
                    }
                    self.unfold(EffectId(frame.effects.start), frame)
                }
                &mut other => {
                    self.scheduler.pending.pop();
                    self.do_other_work(other)
                }
            };
            if aimed.is_some() {
                return aimed;
            }
        }
    }

    #[inline(always)]
    fn do_other_work(&mut self, work: Work) -> Option<AimedEffect> {
        match work {
            Work::Trigger(trigger) => self.fire(trigger),
            Work::Declared(actor) => return self.perform_declared(actor),
            Work::Resume => return self.resume(),
            Work::Release { depth } => self.release(depth),
            Work::Landing(frame) => self.land(frame),
            Work::ForgetValues(first) => self.scheduler.values.truncate(first as usize),
            // These stay on the stack until they are done.
            Work::Effects(_) | Work::Deaths => {}
        }
        None
    }

    /// Does what an effect does to the pending work. One that lands on a fighter is returned instead.
    #[inline(always)]
    fn unfold(&mut self, effect: EffectId, frame: EffectFrame) -> Option<AimedEffect> {
        let scope = &frame.scope;
        match self.setup.definitions[effect] {
            Effect::Chance { odds, then, otherwise } => {
                let odds = self.work_out(odds, scope).narrow();
                let passes = self.dice.test(odds, Stake::Luck(scope.user.side()));
                self.queue(EffectFrame { effects: if passes { then } else { otherwise }, ..frame });
            }
            Effect::If { when, then, otherwise } => {
                let passes = self.passes(Some(when), scope);
                self.queue(EffectFrame { effects: if passes { then } else { otherwise }, ..frame });
            }
            Effect::On { ref target, effects } => {
                let targets = self.targets(scope, target);
                let inner = EffectFrame { effects, nesting: frame.nesting + 1, has_own_damage: false, ..frame };
                self.queue_for_each(targets, inner, target.is_group());
            }
            Effect::Let { name, place, be } => {
                let value = self.work_out(be, scope);
                self.scheduler.values[(scope.first_value + place) as usize] = value;
                if matches!(be, Amount::Formula(formula) if self.setup.definitions[formula].has_dice) {
                    self.emit(|battle| {
                        let name = battle.definitions()[name].clone();
                        Event::Rolled {
                            fighter: battle.id(scope.user),
                            target: battle.id(scope.target),
                            name,
                            value: value.narrow(),
                        }
                    });
                }
            }
            Effect::Together(effects) => self.queue_together(EffectFrame { effects, ..frame }),
            Effect::Miss => self.miss(&frame, None),
            Effect::Redirect => self.redirect(scope.target),
            Effect::Cancel => self.cancel_waiting(frame.cause),
            Effect::CancelTurn => self.cancel_turn(frame.cause),
            Effect::SetDamage(amount) => {
                let amount = self.work_out(amount, scope).points();
                self.set_damage(amount);
            }
            Effect::Use(ability) => self.use_at_once(ability, &frame),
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
            | Effect::Revive(_) => return Some(AimedEffect { effect, frame, is_resumed: false }),
        }
        None
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Those whom a target stands for, by id.
    #[inline(always)]
    pub(super) fn targets(&mut self, scope: &Scope, target: &Target) -> Vec<Slot> {
        let mut targets = self.scheduler.spare_list.of([]);
        match target {
            Target::Me => targets.push(scope.user),
            // Nobody answers themselves.
            Target::Other if scope.other == scope.user => {}
            Target::Other => targets.extend(self.view().if_in_reach(scope.user, scope.other)),
            Target::Subject => targets.extend(self.view().if_in_reach(scope.user, scope.subject)),
            Target::Adjacent => {
                targets.extend(self.view().neighbours(scope.target));
                targets.sort_unstable_by_key(|&slot| self.view().id(slot));
            }
            Target::Group(group) => self.add_group(scope, group, &mut targets),
        }
        targets
    }

    fn add_group(&mut self, scope: &Scope, group: &Group, targets: &mut Vec<Slot>) {
        let (battle, dice) = self.view_and_dice();
        battle.pick(scope, group, |len| dice.pick(len), |slot| targets.push(slot));
        targets.sort_unstable_by_key(|&slot| battle.id(slot));
    }
}

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Sets aside room for some named values, until the work that is queued next is done. Returns where it begins.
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
    pub(super) fn queue(&mut self, frame: EffectFrame) {
        if !frame.effects.is_empty() {
            self.scheduler.pending.push(Work::Effects(frame));
        }
    }

    /// A number for a run of effects that see one another's `damage`.
    #[inline(always)]
    pub(super) fn next_run(&mut self) -> u32 {
        self.scheduler.chain.runs = self.scheduler.chain.runs.wrapping_add(1).max(1);
        self.scheduler.chain.runs
    }

    #[inline(always)]
    pub(super) fn queue_for_each(&mut self, targets: Vec<Slot>, mut frame: EffectFrame, as_new_runs: bool) {
        for &target in targets.iter().rev() {
            frame.scope.target = target;
            if as_new_runs {
                frame.run = self.next_run();
            }
            self.queue(frame);
        }
        self.scheduler.spare_list.give_back(targets);
    }
}

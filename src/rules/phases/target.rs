//! The target phase: from a command or a piece of pending work to one effect on one fighter.

use crate::rules::{
    Abilities, AbilityId, BattleMut, BattleRef, Block, Cause, Choice, Effect, EffectId, Event, EventOwner, ReadStats,
    Scope, Sink, Slot, Statuses, Target, TurnStep, Write,
    scheduler::{EffectFrame, PendingTrigger, Work},
};

/// One effect, about to land on one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AimedEffect {
    pub effect: EffectId,
    pub frame: EffectFrame,
}

impl<R: ReadStats + Write<Statuses> + Write<Abilities>, S: Sink> BattleMut<'_, R, S> {
    /// Begins a legal choice.
    #[inline(always)]
    pub fn act(&mut self, actor: Slot, choice: Choice) -> Option<AimedEffect> {
        self.set_turn_step(TurnStep::Acted(actor));
        let Choice::Use(id, chosen) = choice else {
            self.emit(|battle| Event::Passed { fighter: battle.id(actor) });
            return None;
        };
        self.sink.used(id);
        let scope = Scope { strike: Some(id), ..Scope::between(actor, chosen.unwrap_or(actor)) };
        let mut frame = EffectFrame::new(Block::default(), scope, Cause::Ability(id), actor);
        let used = |battle: BattleRef<'_, R>, targets: &[Slot]| Event::Used {
            fighter: battle.id(actor),
            ability: battle.definitions()[id].name.clone(),
            targets: targets.iter().map(|&slot| battle.id(slot)).collect(),
        };
        if id == AbilityId::ATTACK {
            // Its one effect need not wait in the queue.
            self.emit(|battle| used(battle, &[scope.target]));
            self.begin_chain();
            return Some(AimedEffect { effect: EffectId(0), frame });
        }
        let ability = &self.setup.definitions[id];
        if ability.cooldown > 0 || ability.charges.is_some() {
            self.abilities_mut(actor).spend(id, ability);
        }
        match chosen {
            Some(target) => self.aim_at(target),
            None => self.aim(&scope, &ability.target),
        }
        self.emit(|battle| used(battle, &battle.scheduler.scratch));
        frame.effects = ability.effects;
        self.queue_for_aimed(frame, true);
        self.work()
    }

    /// Takes pending work until an effect is ready to land, or deaths are due, or none is left.
    pub fn work(&mut self) -> Option<AimedEffect> {
        loop {
            match self.scheduler.pending.last_mut()? {
                Work::Deaths => return None,
                &mut Work::Trigger(trigger) => {
                    self.scheduler.pending.pop();
                    self.fire(trigger);
                }
                Work::Effects(waiting) => {
                    let frame = *waiting;
                    let effect = EffectId(waiting.effects.start);
                    waiting.effects.start += 1;
                    if waiting.effects.start == waiting.effects.end {
                        self.scheduler.pending.pop();
                    }
                    if !self.count_effect(&frame) {
                        return None;
                    }
                    if !self.unfold(&frame, &self.setup.definitions[effect]) {
                        return Some(AimedEffect { effect, frame });
                    }
                }
            }
        }
    }

    /// Queues what is inside `Chance`, `If` or `On`. False for any other effect.
    #[inline(always)]
    fn unfold(&mut self, frame: &EffectFrame, effect: &Effect) -> bool {
        let effects = match *effect {
            Effect::Chance { odds, then, otherwise } => {
                let battle = self.view();
                let odds = battle.amount(odds, &frame.scope).narrow();
                let side = frame.scope.user.side();
                if self.dice.chance(odds, side) { then } else { otherwise }
            }
            Effect::If { when, then, otherwise } => {
                if self.view().holds(Some(when), &frame.scope) {
                    then
                } else {
                    otherwise
                }
            }
            Effect::On { ref target, effects } => {
                self.aim(&frame.scope, target);
                let inner = EffectFrame { effects, nesting: frame.nesting + 1, has_own_damage: false, ..*frame };
                self.queue_for_aimed(inner, matches!(target, Target::Group(_)));
                return true;
            }
            _ => return false,
        };
        self.queue(EffectFrame { effects, ..*frame });
        true
    }

    #[inline(always)]
    fn queue(&mut self, frame: EffectFrame) {
        if frame.effects.start < frame.effects.end {
            self.scheduler.pending.push(Work::Effects(frame));
        }
    }

    #[inline(always)]
    fn aim_at(&mut self, target: Slot) {
        self.scheduler.scratch.clear();
        self.scheduler.scratch.push(target);
    }

    /// Leaves the targets in the scheduler's scratch list, by id.
    fn aim(&mut self, scope: &Scope, target: &Target) {
        match target {
            Target::Me => self.aim_at(scope.user),
            // Nobody answers themselves.
            Target::Other if scope.other == scope.user => self.scheduler.scratch.clear(),
            Target::Other => self.aim_at(scope.other),
            Target::Subject => self.aim_at(scope.subject),
            Target::Group(group) => {
                let mut aimed = std::mem::take(&mut self.scheduler.scratch);
                aimed.clear();
                let (battle, dice) = self.view_and_dice();
                battle.pick(scope, group, |len| dice.pick(len), |slot| aimed.push(slot));
                aimed.sort_unstable_by_key(|&slot| battle.id(slot));
                self.scheduler.scratch = aimed;
            }
        }
    }

    #[inline(always)]
    fn queue_for_aimed(&mut self, mut frame: EffectFrame, as_new_runs: bool) {
        for index in (0..self.scheduler.scratch.len()).rev() {
            frame.scope.target = self.scheduler.scratch[index];
            if as_new_runs {
                self.scheduler.chain.runs = self.scheduler.chain.runs.wrapping_add(1).max(1);
                frame.run = self.scheduler.chain.runs;
            }
            self.queue(frame);
        }
    }

    /// Tests a trigger whose moment has come, and queues its effects.
    fn fire(&mut self, PendingTrigger { mut scope, serial, trigger: place, depth }: PendingTrigger) {
        let definitions = &*self.setup.definitions;
        let bearer = scope.user;
        let Some(&active) = self.view().statuses(bearer).active.iter().find(|active| active.serial == serial) else {
            return;
        };
        let status = &definitions[active.status];
        let trigger = &status.triggers[place as usize];
        if depth == 0 {
            self.begin_chain();
        }
        scope.target = match trigger.target {
            Target::Me => bearer,
            Target::Subject => scope.subject,
            Target::Other | Target::Group(_) => scope.other,
        };
        let battle = self.view();
        let can_react = battle.is_alive(bearer) || battle.scheduler.chain.killed.contains(&bearer);
        if trigger.of != EventOwner::Me && !(can_react && battle.statuses(bearer).watches(definitions, trigger.on)) {
            return self.lineup.unwatch(trigger.on, bearer);
        }
        let answers_itself = trigger.only_answers && scope.other == bearer;
        let cannot_strike = trigger.only_strikes && !battle.can_act(bearer);
        if answers_itself || cannot_strike || !can_react || !battle.holds(trigger.when, &scope) {
            return;
        }
        let round = self.scheduler.round;
        let is_limited = trigger.per_round.is_some() || trigger.per_battle.is_some();
        if is_limited && !self.statuses_mut(bearer).spend(definitions, active, place, round) {
            return;
        }
        self.emit(|battle| Event::Triggered { fighter: battle.id(bearer), status: status.name.clone() });
        self.aim(&scope, &trigger.target);
        let frame =
            EffectFrame::new(trigger.effects, scope, Cause::Status(active.status), active.source.unwrap_or(bearer));
        self.queue_for_aimed(EffectFrame { depth, ..frame }, false);
    }
}

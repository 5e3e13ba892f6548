//! The target phase: from a command or a piece of pending work to one effect on one fighter.

use crate::rules::{
    Abilities, AbilityId, BattleMut, BattleRef, Block, Cause, Chance, Choice, Draws, Effect, EffectId, Event,
    EventOwner, Group, Questions, ReadStats, Scope, Sink, Slot, Stake, Statuses, Target, Trigger, TurnStep, Wide,
    Write, WritePlace,
    scheduler::{EffectFrame, PendingTrigger, Work},
    statuses::ActiveStatus,
};

/// One effect, about to land on one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AimedEffect {
    pub effect: EffectId,
    pub frame: EffectFrame,
}

impl<R: WritePlace + Write<Statuses> + Write<Abilities>, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Begins a legal choice.
    #[inline(always)]
    pub fn act(&mut self, actor: Slot, choice: Choice) -> Option<AimedEffect> {
        if self.has_long_turns() {
            self.scheduler.question = None;
        }
        if let Choice::ComeOn(benched) = choice {
            self.scheduler.decisions += 1;
            self.relocate(benched, self.view().place_for(benched), None);
            self.raise_arrival(benched);
            return None;
        }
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
        let targets = match chosen {
            Some(target) => self.scheduler.spare_list.of([target]),
            None => self.targets(&scope, &ability.target),
        };
        self.emit(|battle| used(battle, &targets));
        frame.effects = ability.effects;
        frame.scope.first_value = self.make_room_for_values(ability.named_values);
        self.queue_for_each(targets, frame, true);
        self.work()
    }

    /// Takes pending work until an effect is ready to land, or deaths are due, or none is left.
    pub fn work(&mut self) -> Option<AimedEffect> {
        loop {
            match self.scheduler.pending.last_mut()? {
                Work::Deaths => return None,
                &mut Work::ForgetValues(first) => {
                    self.scheduler.pending.pop();
                    self.scheduler.values.truncate(first as usize);
                }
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
                let odds = self.work_out(odds, &frame.scope).narrow();
                let side = frame.scope.user.side();
                if self.dice.test(odds, Stake::Luck(side)) { then } else { otherwise }
            }
            Effect::If { when, then, otherwise } => {
                if self.passes(Some(when), &frame.scope) {
                    then
                } else {
                    otherwise
                }
            }
            Effect::On { ref target, effects } => {
                let targets = self.targets(&frame.scope, target);
                let inner = EffectFrame { effects, nesting: frame.nesting + 1, has_own_damage: false, ..*frame };
                self.queue_for_each(targets, inner, target.is_group());
                return true;
            }
            Effect::Let { place, be, .. } => {
                let value = self.work_out(be, &frame.scope);
                self.scheduler.values[(frame.scope.first_value + place) as usize] = value;
                return true;
            }
            _ => return false,
        };
        self.queue(EffectFrame { effects, ..*frame });
        true
    }

    /// Sets aside room for some named values, until the work that is queued next is done. Returns where it begins.
    #[inline(always)]
    fn make_room_for_values(&mut self, count: u32) -> u32 {
        let first = self.scheduler.values.len() as u32;
        if count > 0 {
            self.scheduler.values.resize((first + count) as usize, Wide::ZERO);
            self.scheduler.pending.push(Work::ForgetValues(first));
        }
        first
    }

    #[inline(always)]
    fn queue(&mut self, frame: EffectFrame) {
        if frame.effects.start < frame.effects.end {
            self.scheduler.pending.push(Work::Effects(frame));
        }
    }

    /// Those whom a target stands for, by id.
    #[inline(always)]
    fn targets(&mut self, scope: &Scope, target: &Target) -> Vec<Slot> {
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

    #[inline(always)]
    fn queue_for_each(&mut self, targets: Vec<Slot>, mut frame: EffectFrame, as_new_runs: bool) {
        for &target in targets.iter().rev() {
            frame.scope.target = target;
            if as_new_runs {
                self.scheduler.chain.runs = self.scheduler.chain.runs.wrapping_add(1).max(1);
                frame.run = self.scheduler.chain.runs;
            }
            self.queue(frame);
        }
        self.scheduler.spare_list.give_back(targets);
    }

    /// Tests a trigger whose moment has come, and queues its effects.
    fn fire(&mut self, PendingTrigger { mut scope, serial, trigger: place, depth }: PendingTrigger) {
        let bearer = scope.user;
        let Some(&active) = self.view().statuses(bearer).active.iter().find(|active| active.serial == serial) else {
            return;
        };
        let status = &self.setup.definitions[active.status];
        let trigger = &status.triggers[place as usize];
        if depth == 0 {
            self.begin_chain();
        }
        scope.target = match trigger.target {
            Target::Me => bearer,
            Target::Subject => scope.subject,
            Target::Other | Target::Adjacent | Target::Group(_) => scope.other,
        };
        if trigger.of != EventOwner::Me && !self.view().still_watches(bearer, trigger) {
            return self.lineup.unwatch(trigger.on, bearer);
        }
        if !self.view().can_fire(trigger, &scope)
            || !self.passes(trigger.when, &scope)
            || !self.spend_firing(bearer, active, place, trigger)
        {
            return;
        }
        scope.first_value = self.make_room_for_values(trigger.named_values);
        self.emit(|battle| Event::Triggered { fighter: battle.id(bearer), status: status.name.clone() });
        let targets = self.targets(&scope, &trigger.target);
        let credit = active.source.unwrap_or(bearer);
        let frame = EffectFrame::new(trigger.effects, scope, Cause::Status(active.status), credit);
        self.queue_for_each(targets, EffectFrame { depth, ..frame }, false);
    }

    /// Counts one firing against `per_round` and `per_battle`. False if none is left.
    #[inline(always)]
    fn spend_firing(&mut self, bearer: Slot, active: ActiveStatus, place: u32, trigger: &Trigger) -> bool {
        if trigger.per_round.is_none() && trigger.per_battle.is_none() {
            return true;
        }
        let definitions = &*self.setup.definitions;
        let round = self.scheduler.round;
        self.statuses_mut(bearer).spend(definitions, active, place, round)
    }
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether a fighter is present, or fell in the chain that is being resolved.
    #[inline(always)]
    fn can_react(&self, bearer: Slot) -> bool {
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
        !answers_nobody && !cannot_strike && self.can_react(bearer)
    }
}

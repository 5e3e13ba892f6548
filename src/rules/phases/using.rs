//! The start of the target phase: from a command to an ability's effects, on each of its targets.

use crate::rules::{
    Ability, AbilityId, BattleMut, Block, Cause, Chance, Choice, Draws, Event, Fixed, Questions, Scope, Sink, Slot,
    Slots, Stake, TriggerEvent, TurnStep, WriteAll,
    scheduler::{EffectFrame, Work},
};

impl EffectFrame {
    /// The frame of an ability, before it is given its effects.
    #[inline(always)]
    fn of_ability(id: AbilityId, user: Slot, target: Slot) -> Self {
        let scope = Scope { strike: Some(id), ..Scope::between(user, target) };
        Self::new(Block::default(), scope, Cause::Ability(id), user)
    }
}

impl<R: WriteAll, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Obeys a legal choice of the fighter that was asked. No effects may be running.
    #[inline(always)]
    pub fn act(&mut self, actor: Slot, choice: Choice, running: &mut EffectFrame) {
        if self.has_effects() && self.view().would_be_declared(choice) {
            return self.declare(actor, choice);
        }
        if self.has_effects() {
            self.scheduler.question = None;
        }
        self.perform(actor, choice, false, running);
    }

    #[inline(never)]
    fn declare(&mut self, actor: Slot, choice: Choice) {
        self.scheduler.question = None;
        self.scheduler.decisions += 1;
        self.scheduler.declarations.set(actor, choice);
        self.emit(|battle| {
            let (ability, target) = match choice {
                Choice::Use(ability, target) => (Some(battle.definitions()[ability].name.clone()), target),
                Choice::Pass | Choice::ComeOn(_) => (None, None),
            };
            let target = target.map(|target| battle.id(target));
            Event::Declared { fighter: battle.id(actor), ability, target, in_view: battle.telegraphs(actor.side()) }
        });
    }

    /// Begins what a fighter has declared, as far as that still can be done.
    #[inline(never)]
    pub(super) fn perform_declared(&mut self, actor: Slot, running: &mut EffectFrame) {
        let (battle, dice) = self.view_and_dice();
        let (id, chosen) = match battle.scheduler.declarations.of(actor) {
            Some(Choice::Use(id, chosen)) if battle.is_present(actor) && battle.is_usable(actor, id) => (id, chosen),
            declared => {
                let ability = if let Some(Choice::Use(id, _)) = declared { Some(id) } else { None };
                self.set_turn_step(TurnStep::Acted(actor));
                return self.emit(|battle| {
                    let ability = ability.map(|id| battle.definitions()[id].name.clone());
                    Event::Forfeited { fighter: battle.id(actor), ability }
                });
            }
        };
        let kept = chosen.filter(|&target| battle.aimable(actor, id, target).is_ok());
        let aim_anew =
            || battle.usual_target(actor, id, battle.definitions()[id].target.choice()?, &mut |len| dice.pick(len));
        let target = kept.or_else(aim_anew);
        self.perform(actor, Choice::Use(id, target), true, running);
    }

    /// Begins what has been chosen.
    #[inline(always)]
    pub fn perform(&mut self, actor: Slot, choice: Choice, automatic: bool, running: &mut EffectFrame) {
        let (id, chosen) = match choice {
            Choice::Use(id, chosen) => (id, chosen),
            Choice::Pass => {
                self.set_turn_step(TurnStep::Acted(actor));
                return self.emit(|battle| Event::Passed { fighter: battle.id(actor) });
            }
            Choice::ComeOn(benched) => return self.come_on(benched),
        };
        *running = EffectFrame::of_ability(id, actor, chosen.unwrap_or(actor));
        if id == AbilityId::ATTACK && !self.is_guarded(running) {
            // It costs nothing, and cannot fail.
            self.set_turn_step(TurnStep::Acted(actor));
            self.tell_use(actor, id, &[running.scope.target], automatic);
            running.effects = Block::ATTACK;
            return;
        }
        let ability = &self.definitions[id];
        if ability.is_free {
            self.scheduler.decisions += 1;
        } else {
            self.set_turn_step(TurnStep::Acted(actor));
        }
        if ability.cooldown > 0 || ability.charges.is_some() || ability.is_free {
            self.abilities_mut(actor).spend(id, ability);
        }
        match chosen {
            Some(target) => self.pay_and_begin(id, ability, &[target], automatic, running),
            None => self.perform_on_its_targets(id, ability, automatic, running),
        }
    }

    #[inline(never)]
    fn come_on(&mut self, benched: Slot) {
        self.scheduler.decisions += 1;
        self.begin_chain();
        self.relocate(benched, self.view().place_for(benched), None);
        self.raise_arrival(benched);
    }

    #[inline(never)]
    fn perform_on_its_targets(&mut self, id: AbilityId, ability: &Ability, automatic: bool, running: &mut EffectFrame) {
        let mut targets = Slots::new();
        self.list_targets(&running.scope, &ability.target, &mut targets);
        self.pay_and_begin(id, ability, &targets, automatic, running);
    }

    #[inline(always)]
    fn pay_and_begin(
        &mut self,
        id: AbilityId,
        ability: &Ability,
        targets: &[Slot],
        automatic: bool,
        running: &mut EffectFrame,
    ) {
        let user = running.scope.user;
        self.tell_use(user, id, targets, automatic);
        if !ability.costs.is_empty() {
            self.pay(user, ability);
        }
        self.begin_chain();
        self.begin_ability(ability, targets, running);
    }

    /// The effect `Use`, whose target is the user.
    #[inline(never)]
    pub(super) fn use_at_once(&mut self, id: AbilityId, running: &mut EffectFrame) {
        let user = running.scope.target;
        if !self.view().can_use_at_once(user, id) {
            return;
        }
        let inner = EffectFrame::of_ability(id, user, user);
        let ability = &self.definitions[id];
        let mut targets = Slots::new();
        match ability.target.choice() {
            Some(group) => {
                let (battle, dice) = self.view_and_dice();
                targets.extend(battle.usual_target(user, id, group, &mut |len| dice.pick(len)));
            }
            None => self.list_targets(&inner.scope, &ability.target, &mut targets),
        }
        if targets.is_empty() {
            return;
        }
        self.tell_use(user, id, &targets, true);
        self.queue(running);
        *running = EffectFrame { depth: running.depth + 1, is_triggered: running.is_triggered, ..inner };
        self.begin_ability(ability, &targets, running);
    }

    #[inline(always)]
    fn tell_use(&mut self, user: Slot, id: AbilityId, targets: &[Slot], automatic: bool) {
        self.sink.used(id);
        self.emit(|battle| Event::Used {
            fighter: battle.id(user),
            ability: battle.definitions()[id].name.clone(),
            targets: targets.iter().map(|&slot| battle.id(slot)).collect(),
            automatic,
        });
    }

    #[inline(never)]
    fn pay(&mut self, user: Slot, ability: &Ability) {
        let battle = self.view();
        // All are worked out before any is paid.
        let costs = ability.costs.iter().map(|&(stat, amount)| (stat, battle.cost(user, amount)));
        for (stat, cost) in costs.collect::<smallvec::SmallVec<[_; 4]>>() {
            self.change_stat(user, stat, Fixed::ZERO.minus(cost));
        }
    }

    /// Begins an ability's `first`, and after that its effects on each target.
    #[inline(always)]
    fn begin_ability(&mut self, ability: &Ability, targets: &[Slot], running: &mut EffectFrame) {
        running.scope.first_value = self.make_room_for_values(ability.named_values);
        running.effects = ability.effects;
        let can_fail = ability.accuracy.is_some() || self.definitions.has_guards && ability.target.has_count();
        if !can_fail && ability.first.is_empty() {
            return self.begin_on_each(targets, running);
        }
        for &target in targets.iter().rev() {
            self.begin_run(target, running);
            if can_fail {
                self.scheduler.pending.push(Work::Landing(*running));
            } else {
                self.queue(running);
            }
        }
        running.effects = ability.first;
        self.begin_run(running.scope.user, running);
    }

    /// Takes an ability's effects to one target: past any who would step in, and then its accuracy.
    pub(super) fn land(&mut self, running: &mut EffectFrame) {
        self.scheduler.chain.depth = running.depth;
        if self.is_guarded(running) && self.view().can_be_reached(running.scope.user, running.scope.target) {
            self.intercept_landing(running);
        } else {
            self.draw_accuracy(running);
        }
    }

    /// Ends an ability's effects on one target before they begin, if it misses.
    pub(super) fn draw_accuracy(&mut self, running: &mut EffectFrame) {
        let Scope { user, target, strike, .. } = running.scope;
        let accuracy = strike.and_then(|id| self.definitions[id].accuracy);
        let has_died = !self.view().is_alive(target) && user.side() != target.side();
        let Some(accuracy) = accuracy.filter(|_| !has_died) else { return };
        let odds = self.work_out_number(accuracy, &running.scope).clamp(Fixed::ZERO, Fixed::ONE);
        if self.dice.test(Fixed::ONE.minus(odds), Stake::Miss(user.side())) {
            running.end();
            self.miss(running, (!self.definitions.is_random(accuracy)).then_some(odds));
        }
    }

    /// Tells that the user of some effects has missed their target, and fires `Missed`.
    #[inline(never)]
    pub(super) fn miss(&mut self, frame: &EffectFrame, accuracy: Option<Fixed>) {
        let Scope { user, target, .. } = frame.scope;
        self.emit(|battle| Event::Missed { attacker: battle.id(user), target: battle.id(target), accuracy });
        self.raise_on_target(TriggerEvent::Missed, frame, frame.is_triggered);
    }
}

//! The start of the target phase: from a command to an ability's effects, queued for each target.

use super::AimedEffect;
use crate::rules::{
    AbilityId, BattleMut, Block, Cause, Chance, Choice, Draws, EffectId, Event, Fixed, Questions, Scope, Sink, Slot,
    Stake, TriggerEvent, TurnStep, WriteAll,
    scheduler::{EffectFrame, Work},
};

impl<R: WriteAll, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Obeys a legal choice of the fighter that was asked.
    #[inline(always)]
    pub fn act(&mut self, actor: Slot, choice: Choice) -> Option<AimedEffect> {
        if self.has_effects() && self.view().would_be_declared(choice) {
            self.declare(actor, choice);
            return None;
        }
        if self.has_long_turns() {
            self.scheduler.question = None;
        }
        self.perform(actor, choice, false).or_else(|| if self.has_work() { self.work() } else { None })
    }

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
    pub(super) fn perform_declared(&mut self, actor: Slot) -> Option<AimedEffect> {
        let (battle, dice) = self.view_and_dice();
        let (id, chosen) = match battle.scheduler.declarations.of(actor) {
            Some(Choice::Use(id, chosen)) if battle.is_present(actor) && battle.is_usable(actor, id) => (id, chosen),
            declared => {
                let ability = if let Some(Choice::Use(id, _)) = declared { Some(id) } else { None };
                self.set_turn_step(TurnStep::Acted(actor));
                self.emit(|battle| {
                    let ability = ability.map(|id| battle.definitions()[id].name.clone());
                    Event::Forfeited { fighter: battle.id(actor), ability }
                });
                return None;
            }
        };
        let kept = chosen.filter(|&target| battle.aimable(actor, id, target).is_ok());
        let aim_anew =
            || battle.usual_target(actor, id, battle.definitions()[id].target.choice()?, |len| dice.pick(len));
        let target = kept.or_else(aim_anew);
        self.perform(actor, Choice::Use(id, target), true)
    }

    /// Begins what has been chosen. A plain attack may be ready to land at once.
    #[inline(always)]
    pub fn perform(&mut self, actor: Slot, choice: Choice, automatic: bool) -> Option<AimedEffect> {
        let (id, chosen) = match choice {
            Choice::Use(id, chosen) => (id, chosen),
            Choice::Pass => {
                self.set_turn_step(TurnStep::Acted(actor));
                self.emit(|battle| Event::Passed { fighter: battle.id(actor) });
                return None;
            }
            Choice::ComeOn(benched) => {
                self.scheduler.decisions += 1;
                self.begin_chain();
                self.relocate(benched, self.view().place_for(benched), None);
                self.raise_arrival(benched);
                return None;
            }
        };
        let scope = Scope { strike: Some(id), ..Scope::between(actor, chosen.unwrap_or(actor)) };
        let frame = EffectFrame::new(Block::default(), scope, Cause::Ability(id), actor);
        if id == AbilityId::ATTACK && !self.is_guarded(&frame) {
            // Its one effect need not wait in the queue.
            self.set_turn_step(TurnStep::Acted(actor));
            self.tell_use(actor, id, &[scope.target], automatic);
            self.begin_chain();
            return Some(AimedEffect { effect: EffectId(0), frame, is_resumed: false });
        }
        let ability = &self.setup.definitions[id];
        if ability.is_free {
            self.scheduler.decisions += 1;
        } else {
            self.set_turn_step(TurnStep::Acted(actor));
        }
        if ability.cooldown > 0 || ability.charges.is_some() || ability.is_free {
            self.abilities_mut(actor).spend(id, ability);
        }
        let targets = match chosen {
            Some(target) => self.scheduler.spare_list.of([target]),
            None => self.targets(&scope, &ability.target),
        };
        self.tell_use(actor, id, &targets, automatic);
        if !ability.costs.is_empty() {
            self.pay(actor, id);
        }
        self.queue_ability(id, targets, frame);
        None
    }

    /// The effect `Use`, whose target is the user.
    pub(super) fn use_at_once(&mut self, id: AbilityId, outer: &EffectFrame) {
        let user = outer.scope.target;
        if !self.view().can_use_at_once(user, id) {
            return;
        }
        let scope = Scope { strike: Some(id), ..Scope::between(user, user) };
        let target = &self.setup.definitions[id].target;
        let targets = match target.choice() {
            Some(group) => {
                let (battle, dice) = self.view_and_dice();
                let chosen = battle.usual_target(user, id, group, |len| dice.pick(len));
                self.scheduler.spare_list.of(chosen)
            }
            None => self.targets(&scope, target),
        };
        if targets.is_empty() {
            return self.scheduler.spare_list.give_back(targets);
        }
        self.tell_use(user, id, &targets, true);
        let frame = EffectFrame::new(Block::default(), scope, Cause::Ability(id), user);
        self.queue_ability(
            id,
            targets,
            EffectFrame { depth: outer.depth + 1, is_triggered: outer.is_triggered, ..frame },
        );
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
    fn pay(&mut self, user: Slot, id: AbilityId) {
        let battle = self.view();
        let costs = battle.definitions()[id].costs.iter();
        // All are worked out before any is paid.
        let costs: Vec<_> = costs.map(|&(stat, amount)| (stat, battle.cost(user, amount))).collect();
        for (stat, cost) in costs {
            self.change_stat(user, stat, Fixed::ZERO.minus(cost));
        }
    }

    /// Queues an ability's `first`, and after that its effects on each target.
    #[inline(always)]
    fn queue_ability(&mut self, id: AbilityId, targets: Vec<Slot>, mut frame: EffectFrame) {
        let ability = &self.setup.definitions[id];
        let can_fail = ability.accuracy.is_some() || ability.target.has_count() && self.setup.definitions.has_guards;
        if frame.depth == 0 {
            self.begin_chain();
        }
        frame.scope.first_value = self.make_room_for_values(ability.named_values);
        for &target in targets.iter().rev() {
            let scope = Scope { target, ..frame.scope };
            let on_target = EffectFrame { effects: ability.effects, scope, run: self.next_run(), ..frame };
            if can_fail {
                self.scheduler.pending.push(Work::Landing(on_target));
            } else {
                self.queue(on_target);
            }
        }
        self.scheduler.spare_list.give_back(targets);
        if !ability.first.is_empty() {
            let scope = Scope { target: frame.scope.user, ..frame.scope };
            let run = self.next_run();
            self.queue(EffectFrame { effects: ability.first, scope, run, ..frame });
        }
    }

    /// Takes an ability's effects to one target: past any who would step in, and then its accuracy.
    pub(super) fn land(&mut self, frame: EffectFrame) {
        self.scheduler.chain.depth = frame.depth;
        if self.is_guarded(&frame) && self.view().can_be_reached(frame.scope.user, frame.scope.target) {
            self.intercept_landing(frame);
        } else {
            self.draw_accuracy(frame);
        }
    }

    /// Queues an ability's effects on one target, unless it misses.
    pub(super) fn draw_accuracy(&mut self, frame: EffectFrame) {
        let Scope { user, target, strike, .. } = frame.scope;
        let accuracy = strike.and_then(|id| self.setup.definitions[id].accuracy);
        let has_died = !self.view().is_alive(target) && user.side() != target.side();
        let Some(accuracy) = accuracy.filter(|_| !has_died) else { return self.queue(frame) };
        let odds = self.work_out(accuracy, &frame.scope).narrow().clamp(Fixed::ZERO, Fixed::ONE);
        if self.dice.test(Fixed::ONE.minus(odds), Stake::Miss(user.side())) {
            self.miss(&frame, (!self.setup.definitions.is_random(accuracy)).then_some(odds));
        } else {
            self.queue(frame);
        }
    }

    /// Tells that the user of some effects has missed their target, and fires `Missed`.
    pub(super) fn miss(&mut self, frame: &EffectFrame, accuracy: Option<Fixed>) {
        let Scope { user, target, .. } = frame.scope;
        self.emit(|battle| Event::Missed { attacker: battle.id(user), target: battle.id(target), accuracy });
        self.raise_on_target(TriggerEvent::Missed, frame, frame.is_triggered);
    }
}

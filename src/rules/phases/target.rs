//! The target phase: from a command or a piece of pending work to one effect on one fighter.

use super::Hit;
use crate::rules::{
    AbilityId, Block, Board, Cause, Choice, Effect, EffectId, Event, Field, Roster, Sink, Slot, Target, Whose,
    formula::Scope,
    scheduler::{Firing, Frame, Stage, Work},
};

impl<R: Roster, S: Sink> Field<'_, R, S> {
    /// Begins a legal choice.
    #[inline(always)]
    pub fn act(&mut self, actor: Slot, choice: Choice) -> Option<Hit> {
        if !R::PLAIN {
            self.scheduler.stage = Stage::Acted(actor);
        }
        let Choice::Use(id, chosen) = choice else {
            self.emit(|board| Event::Passed { fighter: board.id(actor) });
            return None;
        };
        self.sink.used(id);
        let scope = Scope { strike: Some(id), ..Scope::between(actor, chosen.unwrap_or(actor)) };
        let mut frame = Frame::new(Block::default(), scope, Cause::Ability(id), actor);
        let used = |board: Board<'_, R>, targets: &[Slot]| Event::Used {
            fighter: board.id(actor),
            ability: board.book()[id].name.clone(),
            targets: targets.iter().map(|&slot| board.id(slot)).collect(),
        };
        if id == AbilityId::ATTACK {
            // Its one effect need not wait in the queue.
            self.emit(|board| used(board, &[scope.target]));
            self.begin_chain();
            return Some(Hit { effect: EffectId(0), frame });
        }
        let ability = &self.setup.book[id];
        if ability.cooldown > 0 || ability.charges.is_some() {
            self.fighters.abilities_mut(actor).spend(id, ability);
        }
        match chosen {
            Some(target) => self.aim_at(target),
            None => self.aim(&scope, &ability.target),
        }
        self.emit(|board| used(board, &board.scheduler.scratch));
        frame.effects = ability.effects;
        self.queue_for_aimed(frame, true);
        self.work()
    }

    /// Takes pending work until an effect is ready to land, or deaths are due, or none is left.
    pub fn work(&mut self) -> Option<Hit> {
        loop {
            match self.scheduler.pending.last_mut()? {
                Work::Deaths => return None,
                &mut Work::Trigger(firing) => {
                    self.scheduler.pending.pop();
                    self.fire(firing);
                }
                Work::Effects(waiting) => {
                    let (frame, effect) = (*waiting, EffectId(waiting.effects.start));
                    waiting.effects.start += 1;
                    if waiting.effects.start == waiting.effects.end {
                        self.scheduler.pending.pop();
                    }
                    if !self.count_effect(&frame) {
                        return None;
                    }
                    if !self.unfold(&frame, &self.setup.book[effect]) {
                        return Some(Hit { effect, frame });
                    }
                }
            }
        }
    }

    /// Queues what is inside `Chance`, `If` or `On`. False for any other effect.
    #[inline(always)]
    fn unfold(&mut self, frame: &Frame, effect: &Effect) -> bool {
        let effects = match *effect {
            Effect::Chance { odds, then, otherwise } => {
                let board = self.board();
                let (odds, side) = (board.amount(odds, &frame.scope).narrow(), frame.scope.user.side());
                if self.dice.chance(odds, side) { then } else { otherwise }
            }
            Effect::If { when, then, otherwise } => {
                if self.board().holds(Some(when), &frame.scope) {
                    then
                } else {
                    otherwise
                }
            }
            Effect::On { ref target, effects } => {
                self.aim(&frame.scope, target);
                let inner = Frame { effects, nesting: frame.nesting + 1, has_own_damage: false, ..*frame };
                self.queue_for_aimed(inner, matches!(target, Target::Group(_)));
                return true;
            }
            _ => return false,
        };
        self.queue(Frame { effects, ..*frame });
        true
    }

    #[inline(always)]
    fn queue(&mut self, frame: Frame) {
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
                let board = Board {
                    setup: self.setup,
                    fighters: &self.fighters,
                    lineup: self.lineup,
                    scheduler: self.scheduler,
                };
                board.pick(scope, group, |len| self.dice.pick(len), |slot| aimed.push(slot));
                aimed.sort_unstable_by_key(|&slot| board.id(slot));
                self.scheduler.scratch = aimed;
            }
        }
    }

    #[inline(always)]
    fn queue_for_aimed(&mut self, mut frame: Frame, as_new_runs: bool) {
        for index in (0..self.scheduler.scratch.len()).rev() {
            frame.scope.target = self.scheduler.scratch[index];
            if as_new_runs {
                self.scheduler.chain.runs = self.scheduler.chain.runs.wrapping_add(1).max(1);
                frame.run = self.scheduler.chain.runs;
            }
            self.queue(frame);
        }
    }

    fn fire(&mut self, Firing { mut scope, serial, trigger: place, depth }: Firing) {
        let (book, bearer) = (&*self.setup.book, scope.user);
        let Some(&borne) = self.fighters.get(bearer).statuses.borne.iter().find(|borne| borne.serial == serial) else {
            return;
        };
        let trigger = &book[borne.status].triggers[place as usize];
        if depth == 0 {
            self.begin_chain();
        }
        scope.target = match trigger.target {
            Target::Me => bearer,
            Target::Subject => scope.subject,
            Target::Other | Target::Group(_) => scope.other,
        };
        if trigger.of != Whose::Me
            && !(self.can_react(bearer) && self.fighters.get(bearer).statuses.watches(book, trigger.on))
        {
            return self.lineup.unwatch(trigger.on, bearer);
        }
        let board = self.board();
        let answers_itself = trigger.only_answers && scope.other == bearer;
        let is_futile = answers_itself || trigger.only_strikes && !board.can_act(bearer);
        if is_futile || !self.can_react(bearer) || !board.holds(trigger.when, &scope) {
            return;
        }
        let is_limited = trigger.per_round.is_some() || trigger.per_battle.is_some();
        if is_limited && !self.fighters.statuses_mut(bearer).spend(book, borne, place, self.scheduler.round) {
            return;
        }
        self.emit(|board| Event::Triggered { fighter: board.id(bearer), status: book[borne.status].name.clone() });
        self.aim(&scope, &trigger.target);
        let credit = borne.source.unwrap_or(bearer);
        let frame = Frame::new(trigger.effects, scope, Cause::Status(borne.status), credit);
        self.queue_for_aimed(Frame { depth, ..frame }, false);
    }
}

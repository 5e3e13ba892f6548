//! The schedule phase: rounds, turns and the end of the battle.

use crate::rules::{
    Abilities, BattleMut, BattleRef, Chance, Draws, Event, EventMode, Health, Outcome, Questions, ReadStats, Side,
    Sink, Slot, Stat, StatusBits, StatusId, Statuses, Storage, Ties, TriggerEvent, TurnStep, Write, queue::QueueEntry,
};
use std::cmp::Reverse;

/// What the schedule phase finds to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheduled {
    /// A round has begun.
    Round,
    /// Work is pending.
    Work,
    /// This fighter needs a command.
    Act(Slot),
    /// The battle has ended.
    Over,
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Fills `order` with the living by falling speed and rising id.
    pub fn order_of_turns(&self, order: &mut Vec<QueueEntry>) {
        let entry = |&slot: &Slot| QueueEntry { speed: self.stat(slot, Stat::Speed), id: self.id(slot), slot };
        order.clear();
        order.extend(self.lineup.rows.iter().flatten().map(entry));
        order.sort_unstable_by_key(|entry| (Reverse(entry.speed), entry.id));
    }
}

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    #[inline(always)]
    pub fn has_work(&self) -> bool {
        self.has_effects() && !self.scheduler.pending.is_empty()
    }

    /// How far the present turn has come.
    #[inline(always)]
    fn turn_step(&self) -> TurnStep {
        if self.has_long_turns() { self.scheduler.turn_step } else { TurnStep::Between }
    }

    #[inline(always)]
    pub(super) fn set_turn_step(&mut self, step: TurnStep) {
        if self.has_long_turns() {
            self.scheduler.turn_step = step;
        }
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, outcome: Outcome) -> Scheduled {
        self.emit(|battle| Event::End { outcome: outcome.clone(), rounds: battle.scheduler.round });
        self.scheduler.outcome = Some(outcome);
        Scheduled::Over
    }
}

impl<R: ReadStats + Write<Health> + Write<Statuses> + Write<Abilities>, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Moves the battle on to the next thing that has to be done.
    #[inline(always)]
    pub fn schedule(&mut self) -> Scheduled {
        // Only effects end a battle in another phase.
        if self.has_effects() && self.scheduler.outcome.is_some() {
            return Scheduled::Over;
        }
        if self.turn_step() == TurnStep::Opening && !self.has_work() {
            self.open();
        }
        if self.view().anyone_has(StatusBits::HEALTH_FORMULA) {
            self.follow_health_formulas();
        }
        if self.has_work() {
            return Scheduled::Work;
        }
        if !self.lineup.both_stand {
            let winner = Side::BOTH.into_iter().find(|side| !self.lineup.ranks[side.index()].is_empty());
            return self.finish(winner.map_or(Outcome::Draw, Outcome::Win));
        }
        loop {
            if let Some(scheduled) = self.continue_turn() {
                return scheduled;
            }
            let Some(actor) = self.next_actor() else { return self.begin_round() };
            let lost_to = self.begin_turn(actor);
            self.set_turn_step(TurnStep::Begun { actor, lost_to });
            if self.raise_own(TriggerEvent::TurnStart, actor) {
                return Scheduled::Work;
            }
            if lost_to.is_none() {
                self.set_turn_step(TurnStep::Choosing(actor));
                return Scheduled::Act(actor);
            }
        }
    }

    /// Takes the present turn on until something has to be done. `None` once it is over.
    #[inline(always)]
    fn continue_turn(&mut self) -> Option<Scheduled> {
        loop {
            match self.turn_step() {
                TurnStep::Opening | TurnStep::Between => return None,
                TurnStep::Begun { actor, lost_to: Some(status) } => {
                    self.tell_skip(actor, status);
                    self.set_turn_step(TurnStep::Acted(actor));
                }
                TurnStep::Begun { actor, lost_to: None } | TurnStep::Choosing(actor) => {
                    if self.view().is_alive(actor) {
                        self.set_turn_step(TurnStep::Choosing(actor));
                        return Some(Scheduled::Act(actor));
                    }
                    self.set_turn_step(TurnStep::Between);
                }
                TurnStep::Acted(actor) => {
                    self.set_turn_step(TurnStep::Closing(actor));
                    if self.view().is_alive(actor) && self.raise_own(TriggerEvent::TurnEnd, actor) {
                        return Some(Scheduled::Work);
                    }
                }
                TurnStep::Closing(actor) => {
                    self.end_spent_statuses(actor);
                    self.set_turn_step(TurnStep::Between);
                    return None;
                }
            }
        }
    }

    /// Resizes those whose health may have changed with anything that its formula reads.
    fn follow_health_formulas(&mut self) {
        for index in 0..self.fighters.len() {
            let slot = Slot::new(index, self.fighters.identity(index).side);
            if self.view().has(slot, StatusBits::HEALTH_FORMULA) {
                self.follow_unit_health(slot, EventMode::WithEvents);
            }
        }
    }

    fn open(&mut self) {
        self.scheduler.turn_step = TurnStep::Between;
        for slot in self.view().slots().collect::<Vec<_>>() {
            self.announce(slot, None);
        }
        self.raise_for_all(TriggerEvent::BattleStart);
    }

    #[inline(always)]
    fn next_actor(&mut self) -> Option<Slot> {
        self.scheduler.queue.advance(|slot| is_alive(&self.fighters, slot))
    }

    /// Sorts the order of turns, which stands until a speed changes or a fighter joins.
    pub fn sort_turns(&mut self) {
        let mut order = std::mem::take(&mut self.scheduler.order);
        self.view().order_of_turns(&mut order);
        self.scheduler.queue.entries.clone_from(&order);
        self.scheduler.queue.cursor = order.len();
        self.scheduler.is_sorted = true;
        self.scheduler.order = order;
    }

    #[inline(always)]
    fn begin_round(&mut self) -> Scheduled {
        if self.scheduler.round >= self.setup.rules.max_rounds {
            return self.finish(Outcome::Timeout);
        }
        if self.has_effects() {
            self.scheduler.chain.turn_effects = 0;
            if !self.scheduler.is_sorted || self.view().anyone_has(StatusBits::SPEED_FORMULA) {
                self.sort_turns();
            }
        }
        let living = self.lineup.ranks[0].len() + self.lineup.ranks[1].len();
        if self.setup.rules.ties == Ties::Random {
            self.shuffle_ties();
        } else if self.scheduler.queue.entries.len() > 16 + living + living / 4 {
            self.scheduler.queue.entries.retain(|entry| is_alive(&self.fighters, entry.slot));
        }
        self.scheduler.round += 1;
        self.scheduler.queue.cursor = 0;
        self.emit(|battle| Event::Round { round: battle.scheduler.round });
        self.raise_for_all(TriggerEvent::RoundStart);
        Scheduled::Round
    }

    #[inline(always)]
    fn shuffle_ties(&mut self) {
        let queue = &mut self.scheduler.queue.entries;
        let mut first_of_tie = 0;
        queue.clear();
        for &entry in self.scheduler.order.iter().filter(|entry| is_alive(&self.fighters, entry.slot)) {
            let last = queue.len();
            queue.push(entry);
            if queue[first_of_tie].speed == entry.speed {
                queue.swap(last, first_of_tie + self.dice.pick(last - first_of_tie + 1));
            } else {
                first_of_tie = last;
            }
        }
    }

    /// Settles which status, if any, costs the fighter its action, and then lets the timers drop.
    #[inline(always)]
    fn begin_turn(&mut self, actor: Slot) -> Option<StatusId> {
        self.emit(|battle| Event::Turn { fighter: battle.id(actor) });
        if !self.has_long_turns() {
            return None;
        }
        let lost_to = self.view().statuses(actor).skipping(&self.setup.definitions);
        self.scheduler.turns += 1;
        self.scheduler.chain.turn_effects = 0;
        self.abilities_mut(actor).begin_turn();
        self.statuses_mut(actor).tick();
        lost_to
    }

    fn tell_skip(&mut self, actor: Slot, status: StatusId) {
        if self.view().is_alive(actor) {
            self.emit(|battle| Event::Skipped {
                fighter: battle.id(actor),
                status: battle.definitions()[status].name.clone(),
            });
        }
    }

    #[inline(always)]
    fn end_spent_statuses(&mut self, actor: Slot) {
        while let Some(index) = self.view().statuses(actor).active.iter().position(|active| active.turns == Some(0))
            && self.view().is_alive(actor)
        {
            self.end_status(actor, index, false);
        }
    }
}

#[inline(always)]
fn is_alive(fighters: &impl ReadStats, slot: Slot) -> bool {
    let health: &Health = fighters.read(slot);
    health.is_alive()
}

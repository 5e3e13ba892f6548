//! The schedule phase: rounds, turns and the end of the battle.

use super::Scheduled;
use crate::rules::{
    BattleMut, BattleRef, Event, Outcome, Roster, Side, Sink, Slot, Stat, StatusId, Ties, TriggerEvent,
    queue::QueueEntry, scheduler::TurnStep,
};
use std::cmp::Reverse;

impl<R: Roster> BattleRef<'_, R> {
    /// Fills `order` with the living by falling speed and rising id.
    pub fn order_of_turns(&self, order: &mut Vec<QueueEntry>) {
        order.clear();
        order.extend(self.lineup.rows.iter().flatten().map(|&slot| {
            let fighter = self.get(slot);
            QueueEntry { speed: self.stat(fighter, Stat::Speed), id: fighter.fighter.id, slot }
        }));
        order.sort_unstable_by_key(|place| (Reverse(place.speed), place.id));
    }
}

impl<R: Roster, S: Sink> BattleMut<'_, R, S> {
    /// Moves the battle on to the next thing that has to be done.
    #[inline(always)]
    pub fn schedule(&mut self) -> Scheduled {
        if !R::PLAIN {
            if self.scheduler.outcome.is_some() {
                return Scheduled::Over;
            }
            if self.has_work() {
                return Scheduled::Work;
            }
            if self.scheduler.turn_step == TurnStep::Opening && self.open() {
                return Scheduled::Work;
            }
        }
        if !self.lineup.both_stand {
            let winner = Side::BOTH.into_iter().find(|side| !self.lineup.ranks[side.index()].is_empty());
            return self.finish(winner.map_or(Outcome::Draw, Outcome::Win));
        }
        // A plain turn is over within its step.
        let mut turn_step = if R::PLAIN { TurnStep::Between } else { self.scheduler.turn_step };
        let job = loop {
            match turn_step {
                TurnStep::Opening | TurnStep::Between => {
                    let Some(actor) = self.next_actor() else { break self.begin_round() };
                    turn_step = TurnStep::Begun { actor, lost_to: self.begin_turn(actor) };
                    if self.raise_own(TriggerEvent::TurnStart, actor) {
                        break Scheduled::Work;
                    }
                }
                TurnStep::Begun { actor, lost_to: Some(status) } => {
                    self.tell_skip(actor, status);
                    turn_step = TurnStep::Acted(actor);
                }
                TurnStep::Begun { actor, lost_to: None } | TurnStep::Choosing(actor) => {
                    if R::PLAIN || self.view().is_alive(actor) {
                        turn_step = TurnStep::Choosing(actor);
                        break Scheduled::Act(actor);
                    }
                    turn_step = TurnStep::Between;
                }
                TurnStep::Acted(actor) => {
                    turn_step = TurnStep::Closing(actor);
                    if self.view().is_alive(actor) && self.raise_own(TriggerEvent::TurnEnd, actor) {
                        break Scheduled::Work;
                    }
                }
                TurnStep::Closing(actor) => {
                    self.end_spent_statuses(actor);
                    turn_step = TurnStep::Between;
                }
            }
        };
        if !R::PLAIN {
            self.scheduler.turn_step = turn_step;
        }
        job
    }

    #[inline(always)]
    pub(super) fn has_work(&self) -> bool {
        !R::PLAIN && !self.scheduler.pending.is_empty()
    }

    fn open(&mut self) -> bool {
        self.scheduler.turn_step = TurnStep::Between;
        for slot in self.view().slots().collect::<Vec<_>>() {
            self.announce(slot, None);
        }
        self.raise_for_all(TriggerEvent::BattleStart);
        self.has_work()
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, outcome: Outcome) -> Scheduled {
        self.emit(|battle| Event::End { outcome: outcome.clone(), rounds: battle.scheduler.round });
        self.scheduler.outcome = Some(outcome);
        Scheduled::Over
    }

    #[inline(always)]
    fn next_actor(&mut self) -> Option<Slot> {
        self.scheduler.queue.advance(|slot| self.fighters.get(slot).health.is_alive())
    }

    /// Sorts the order of turns ahead of the first round, so that copies of this battle need not.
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
        if !R::PLAIN && !self.scheduler.is_sorted {
            self.sort_turns();
        }
        let living = self.lineup.ranks[0].len() + self.lineup.ranks[1].len();
        if self.setup.rules.ties == Ties::Random {
            self.shuffle_ties();
        } else if self.scheduler.queue.entries.len() > 16 + living + living / 4 {
            self.scheduler.queue.entries.retain(|place| self.fighters.get(place.slot).health.is_alive());
        }
        self.scheduler.round += 1;
        self.scheduler.queue.cursor = 0;
        self.emit(|battle| Event::Round { round: battle.scheduler.round });
        if !R::PLAIN {
            self.scheduler.chain.turn_effects = 0;
            self.raise_for_all(TriggerEvent::RoundStart);
        }
        Scheduled::Round
    }

    #[inline(always)]
    fn shuffle_ties(&mut self) {
        let (fighters, queue) = (&self.fighters, &mut self.scheduler.queue.entries);
        let mut first_of_tie = 0;
        queue.clear();
        for &place in self.scheduler.order.iter().filter(|place| fighters.get(place.slot).health.is_alive()) {
            let last = queue.len();
            queue.push(place);
            if queue[first_of_tie].speed == place.speed {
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
        if R::PLAIN {
            return None;
        }
        let lost_to = self.fighters.get(actor).statuses.skipping(&self.setup.definitions);
        self.scheduler.turns += 1;
        self.scheduler.chain.turn_effects = 0;
        self.fighters.abilities_mut(actor).begin_turn();
        self.fighters.statuses_mut(actor).tick();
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
        while let Some(index) =
            self.fighters.get(actor).statuses.active.iter().position(|active| active.turns == Some(0))
            && self.view().is_alive(actor)
        {
            self.end_status(actor, index, false);
        }
    }
}

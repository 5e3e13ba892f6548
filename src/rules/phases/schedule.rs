//! The schedule phase: rounds, turns and the end of the battle.

use super::Job;
use crate::rules::{
    Board, Event, Field, Hook, Outcome, Roster, Side, Sink, Slot, Stat, StatusId, Ties, queue::Place, scheduler::Stage,
};
use std::cmp::Reverse;

impl<R: Roster> Board<'_, R> {
    /// Fills `order` with the living by falling speed and rising id.
    pub fn order_of_turns(&self, order: &mut Vec<Place>) {
        order.clear();
        order.extend(self.lineup.rows.iter().flatten().map(|&slot| {
            let fighter = self.get(slot);
            Place { speed: self.stat(fighter, Stat::Speed), id: fighter.fighter.id, slot }
        }));
        order.sort_unstable_by_key(|place| (Reverse(place.speed), place.id));
    }
}

impl<R: Roster, S: Sink> Field<'_, R, S> {
    /// Moves the battle on to the next thing that has to be done.
    #[inline(always)]
    pub fn schedule(&mut self) -> Job {
        if !R::PLAIN {
            if self.scheduler.outcome.is_some() {
                return Job::Over;
            }
            if self.has_work() {
                return Job::Work;
            }
            if self.scheduler.stage == Stage::Opening && self.open() {
                return Job::Work;
            }
        }
        if !self.lineup.both_stand {
            let winner = Side::BOTH.into_iter().find(|side| !self.lineup.ranks[side.index()].is_empty());
            return self.finish(winner.map_or(Outcome::Draw, Outcome::Win));
        }
        // A plain turn is over within its step.
        let mut stage = if R::PLAIN { Stage::Between } else { self.scheduler.stage };
        let job = loop {
            match stage {
                Stage::Opening | Stage::Between => {
                    let Some(actor) = self.next_actor() else { break self.begin_round() };
                    stage = Stage::Begun { actor, lost_to: self.begin_turn(actor) };
                    if self.raise_own(Hook::TurnStart, actor) {
                        break Job::Work;
                    }
                }
                Stage::Begun { actor, lost_to: Some(status) } => {
                    self.tell_skip(actor, status);
                    stage = Stage::Acted(actor);
                }
                Stage::Begun { actor, lost_to: None } | Stage::Choosing(actor) => {
                    if R::PLAIN || self.board().is_alive(actor) {
                        stage = Stage::Choosing(actor);
                        break Job::Act(actor);
                    }
                    stage = Stage::Between;
                }
                Stage::Acted(actor) => {
                    stage = Stage::Closing(actor);
                    if self.board().is_alive(actor) && self.raise_own(Hook::TurnEnd, actor) {
                        break Job::Work;
                    }
                }
                Stage::Closing(actor) => {
                    self.end_spent_statuses(actor);
                    stage = Stage::Between;
                }
            }
        };
        if !R::PLAIN {
            self.scheduler.stage = stage;
        }
        job
    }

    #[inline(always)]
    pub(super) fn has_work(&self) -> bool {
        !R::PLAIN && !self.scheduler.pending.is_empty()
    }

    fn open(&mut self) -> bool {
        self.scheduler.stage = Stage::Between;
        for slot in self.board().slots().collect::<Vec<_>>() {
            self.announce(slot, None);
        }
        self.raise_for_all(Hook::BattleStart);
        self.has_work()
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, outcome: Outcome) -> Job {
        self.emit(|board| Event::End { outcome: outcome.clone(), rounds: board.scheduler.round });
        self.scheduler.outcome = Some(outcome);
        Job::Over
    }

    #[inline(always)]
    fn next_actor(&mut self) -> Option<Slot> {
        self.scheduler.queue.advance(|slot| self.fighters.get(slot).health.is_alive())
    }

    /// Sorts the order of turns ahead of the first round, so that copies of this battle need not.
    pub fn sort_turns(&mut self) {
        let mut order = std::mem::take(&mut self.scheduler.order);
        self.board().order_of_turns(&mut order);
        self.scheduler.queue.places.clone_from(&order);
        self.scheduler.queue.cursor = order.len();
        self.scheduler.is_sorted = true;
        self.scheduler.order = order;
    }

    #[inline(always)]
    fn begin_round(&mut self) -> Job {
        if self.scheduler.round >= self.setup.rules.max_rounds {
            return self.finish(Outcome::Timeout);
        }
        if !R::PLAIN && !self.scheduler.is_sorted {
            self.sort_turns();
        }
        let living = self.lineup.ranks[0].len() + self.lineup.ranks[1].len();
        if self.setup.rules.ties == Ties::Random {
            self.shuffle_ties();
        } else if self.scheduler.queue.places.len() > 16 + living + living / 4 {
            self.scheduler.queue.places.retain(|place| self.fighters.get(place.slot).health.is_alive());
        }
        self.scheduler.round += 1;
        self.scheduler.queue.cursor = 0;
        self.emit(|board| Event::Round { round: board.scheduler.round });
        if !R::PLAIN {
            self.scheduler.chain.turn_effects = 0;
            self.raise_for_all(Hook::RoundStart);
        }
        Job::Round
    }

    #[inline(always)]
    fn shuffle_ties(&mut self) {
        let (fighters, queue) = (&self.fighters, &mut self.scheduler.queue.places);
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
        self.emit(|board| Event::Turn { fighter: board.id(actor) });
        if R::PLAIN {
            return None;
        }
        let lost_to = self.fighters.get(actor).statuses.skipping(&self.setup.book);
        self.scheduler.turns += 1;
        self.scheduler.chain.turn_effects = 0;
        self.fighters.abilities_mut(actor).begin_turn();
        self.fighters.statuses_mut(actor).tick();
        lost_to
    }

    fn tell_skip(&mut self, actor: Slot, status: StatusId) {
        if self.board().is_alive(actor) {
            self.emit(|board| Event::Skipped { fighter: board.id(actor), status: board.book()[status].name.clone() });
        }
    }

    #[inline(always)]
    fn end_spent_statuses(&mut self, actor: Slot) {
        while let Some(index) = self.fighters.get(actor).statuses.borne.iter().position(|borne| borne.turns == Some(0))
            && self.board().is_alive(actor)
        {
            self.end_status(actor, index, false);
        }
    }
}

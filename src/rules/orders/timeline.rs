//! `Timeline`: each fighter covers `pace` at its speed, and acts whenever it gets there.
//!
//! What is kept is the distance left, not the time, so a change of speed rescales the wait by itself.

use crate::rules::{BattleMut, Chance, Draws, Fixed, ReadStats, Sink, Slot, Stat, Ties, clone_in_place, limits};

/// The ticks in a round.
const ROUND: i128 = 10_i128.pow(18);
/// Times this few ticks apart are equal: far more than rounding can lose, and far less than any true difference.
const ROUNDING: i128 = 10_000;
/// Where delays saturate.
const FARTHEST: i128 = 10_i128.pow(36);

#[derive(Debug, Default)]
pub(super) struct Timeline {
    /// The ticks left in this round.
    pub time_left: i128,
    /// By slot, in ticks times speed.
    pub distances: Vec<i128>,
    /// Each present fighter and its speed. It is only kept to save allocations.
    runners: Vec<(Slot, i128)>,
}

clone_in_place!(Timeline { time_left } lists { distances, runners });

fn full_distance(pace: Fixed) -> i128 {
    i128::from(pace.0) * ROUND
}

impl Timeline {
    pub fn begin_round(&mut self) {
        self.time_left += ROUND;
    }

    pub fn start_waiting(&mut self, slot: Slot, pace: Fixed) {
        self.distances.resize(self.distances.len().max(slot.index() + 1), 0);
        self.distances[slot.index()] = full_distance(pace);
    }

    pub fn is_waiting(&self, slot: Slot) -> bool {
        self.distances[slot.index()] > 0
    }

    /// 0 if a fighter's turn falls in this round, at this speed.
    pub fn rounds_until_turn(&self, slot: Slot, speed: Fixed) -> u64 {
        let wait = self.distances[slot.index()] / i128::from(speed.0.max(1));
        let beyond = (wait - self.time_left - ROUNDING).max(0).unsigned_abs();
        beyond.div_ceil(ROUND.unsigned_abs()).min(limits::ROUNDS as u128) as u64
    }

    pub fn delay(&mut self, slot: Slot, share: Fixed, pace: Fixed) {
        let added = (full_distance(pace) / i128::from(Fixed::ONE.0)).saturating_mul(share.0.into());
        let distance = &mut self.distances[slot.index()];
        *distance = distance.saturating_add(added).clamp(0, FARTHEST);
    }

    /// The ticks until the next turn, if that falls in this round.
    fn least_wait(&self) -> Option<i128> {
        let too_long = self.time_left + ROUNDING + 1;
        let mut least = too_long;
        for &(slot, speed) in &self.runners {
            let distance = self.distances[slot.index()];
            // Dividing is slow, so it is left to those who may be sooner.
            if distance <= least * speed {
                least = least.min(distance / speed);
            }
        }
        (least < too_long).then_some(least)
    }

    fn pass_time(&mut self, ticks: i128) {
        self.time_left -= ticks;
        for &(slot, speed) in &self.runners {
            self.distances[slot.index()] -= speed * ticks;
        }
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    pub(super) fn next_on_timeline(&mut self, pace: Fixed) -> Option<Slot> {
        let mut timeline = std::mem::take(&mut self.scheduler.turns.timeline);
        let actor = self.run_to_next_turn(&mut timeline);
        if let Some(actor) = actor {
            // Adding, where setting would do, keeps what the division has left over, so no error builds up.
            timeline.distances[actor.index()] += full_distance(pace);
        }
        self.scheduler.turns.timeline = timeline;
        actor
    }

    fn run_to_next_turn(&mut self, timeline: &mut Timeline) -> Option<Slot> {
        let battle = self.view();
        let speeds = battle.present().map(|slot| (slot, i128::from(battle.stat(slot, Stat::Speed).0)));
        timeline.runners.clear();
        timeline.runners.extend(speeds.filter(|&(_, speed)| speed > 0));
        let Some(wait) = timeline.least_wait() else {
            timeline.pass_time(timeline.time_left.max(0));
            return None;
        };
        timeline.pass_time(wait);
        let is_due = |&&(slot, speed): &&(Slot, i128)| timeline.distances[slot.index()] <= speed * ROUNDING;
        let mut due = timeline.runners.iter().filter(is_due).map(|&(slot, _)| slot);
        match self.setup.rules.ties {
            Ties::LowestId => due.min_by_key(|&slot| battle.id(slot)),
            Ties::Random => {
                let count = due.clone().count();
                due.nth(self.dice.pick(count))
            }
        }
    }
}

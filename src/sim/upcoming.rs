//! The turns to come, foreseen by running the order alone on a copy of the battle.

use super::Snapshot;
use crate::rules::{Chance, Everything, FighterId, Fixed, Stake};

/// One step of what is to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upcoming {
    /// This round begins.
    Round(u64),
    /// This fighter takes a turn.
    Turn(FighterId),
}

/// Leaves ties as they stand, and notes whether anything else was left to chance.
#[derive(Default)]
struct NoDice {
    were_needed: bool,
}

impl Chance for NoDice {
    fn happens(&mut self, _: Fixed, _: Stake) -> bool {
        self.were_needed = true;
        false
    }

    fn below(&mut self, bound: i64, stake: Stake) -> i64 {
        self.were_needed |= stake != Stake::Pick;
        bound - 1
    }
}

impl Snapshot {
    /// Up to `most` steps after the present turn, if nothing changes. They stop where dice would settle the order.
    ///
    /// Random ties are guessed. Under `Declared`, so is any order that is not yet fixed: it goes by speed.
    pub fn upcoming(&self, most: usize) -> Vec<Upcoming> {
        let mut steps = Vec::new();
        let mut copy = self.sim.clone();
        copy.with_chance::<Everything, _, _, _>(&self.setup, &mut NoDice::default(), &mut (), |battle| {
            while steps.len() < most && battle.scheduler.outcome().is_none() {
                if let Some(actor) = battle.scheduler.is_in_round.then(|| battle.next_actor()).flatten() {
                    steps.push(Upcoming::Turn(battle.view().id(actor)));
                    continue;
                }
                battle.scheduler.round += 1;
                battle.scheduler.is_in_round = true;
                battle.order_round();
                if battle.dice.were_needed || battle.scheduler.round > self.setup.rules.max_rounds {
                    break;
                }
                steps.push(Upcoming::Round(battle.scheduler.round));
            }
        });
        steps
    }
}

//! `Speed`: everyone acts once a round, the fastest first.

use super::queue::{QueueEntry, is_present};
use crate::rules::{BattleMut, Chance, List, Questions, ReadStats, Sink, Stat, StatusBits, Ties, clone_in_place};
use smallvec::SmallVec;

/// The fighters by speed and id, which stands until a speed changes or a fighter comes on.
#[derive(Debug, Default)]
pub(crate) struct BySpeed {
    entries: Vec<QueueEntry>,
    pub is_sorted: bool,
}

clone_in_place!(BySpeed { is_sorted } lists { entries });

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Fills the queue with those present, by falling speed and rising id, as turns that are past.
    #[inline(never)]
    pub fn sort_by_speed(&mut self) {
        let battle = self.view();
        let mut fighters = SmallVec::<[_; 16]>::new();
        battle.present().for_each(|slot| fighters.push((battle.stat(slot, Stat::Speed), battle.id(slot), slot)));
        let turns = &mut self.scheduler.turns;
        turns.queue.fill(&mut fighters);
        turns.queue.cursor = fighters.len();
        turns.speed.entries.copy_from(&turns.queue.entries);
        turns.speed.is_sorted = true;
    }

    #[inline(always)]
    pub(super) fn order_by_speed(&mut self) {
        let may_have_changed =
            !self.scheduler.turns.speed.is_sorted || self.view().anyone_has(StatusBits::SPEED_FORMULA);
        if self.has_effects() && may_have_changed {
            self.sort_by_speed();
        }
        let living = self.lineup.by_hp[0].len() + self.lineup.by_hp[1].len();
        let turns = &mut self.scheduler.turns;
        let is_there = |entry: &QueueEntry| is_present(&self.fighters, entry.slot);
        if self.setup.rules.ties == Ties::Random {
            turns.queue.entries.copy_from(&turns.speed.entries);
            if turns.queue.entries.len() > living || R::FEATURES.has_reserves() {
                turns.queue.entries.retain(is_there);
            }
            turns.queue.shuffle_ties(self.dice);
        } else if turns.queue.entries.len() > 16 + living + living / 4 {
            turns.queue.entries.retain(is_there);
        }
        turns.queue.cursor = 0;
    }
}

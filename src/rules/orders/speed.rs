//! `Speed`: everyone acts once a round, the fastest first.

use super::queue::{QueueEntry, is_present};
use crate::rules::{BattleMut, Chance, List, Questions, ReadStats, Sink, Stat, StatusBits, Ties, clone_in_place};
use smallvec::SmallVec;

/// The fighters by speed and id, which stands until a speed changes or a fighter comes on.
#[derive(Debug, Default)]
pub(crate) struct BySpeed {
    entries: Vec<QueueEntry>,
    /// How many fighters the battle had had when they were sorted.
    fighters: usize,
    pub is_sorted: bool,
}

clone_in_place!(BySpeed { fighters, is_sorted } lists { entries });

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Fills the queue with those present, by falling speed and rising id, as turns that are past.
    #[inline(never)]
    pub fn sort_by_speed(&mut self) {
        let battle = self.view();
        let known = &battle.scheduler.turns.speed;
        let mut fighters = SmallVec::<[_; 16]>::new();
        let with_speed = |slot| (battle.stat(slot, Stat::Speed), battle.id(slot), slot);
        // The last order, with any newcomers after it, is nearly sorted.
        let newcomers = (known.fighters..battle.fighters.len()).map(|index| battle.slot_at(index));
        let last_order = known.entries.iter().map(|entry| entry.slot).chain(newcomers);
        for slot in last_order {
            if battle.is_present(slot) {
                fighters.push(with_speed(slot));
            }
        }
        let present = if self.has_reserves() { battle.present().count() } else { battle.lineup.count_living() };
        if fighters.len() != present {
            fighters = battle.present().map(with_speed).collect();
        }
        self.scheduler.turns.speed.fighters = self.fighters.len();
        let turns = &mut self.scheduler.turns;
        turns.queue.fill(&mut fighters);
        turns.queue.cursor = fighters.len();
        turns.speed.entries.copy_from(&turns.queue.entries);
        turns.speed.is_sorted = true;
    }

    #[inline(always)]
    fn sort_if_needed(&mut self) {
        let may_have_changed =
            !self.scheduler.turns.speed.is_sorted || self.view().anyone_has(StatusBits::SPEED_FORMULA);
        if self.has_effects() && may_have_changed {
            self.sort_by_speed();
        }
    }

    /// Fills the queue by speed and id. Some in it may be present no more.
    pub(super) fn queue_by_speed(&mut self) {
        self.sort_if_needed();
        let turns = &mut self.scheduler.turns;
        turns.queue.entries.copy_from(&turns.speed.entries);
        turns.queue.cursor = 0;
    }

    #[inline(always)]
    pub(super) fn order_by_speed(&mut self) {
        self.sort_if_needed();
        let living = self.lineup.count_living();
        let turns = &mut self.scheduler.turns;
        let is_there = |entry: &QueueEntry| is_present(&self.fighters, entry.slot);
        if self.setup.rules.ties == Ties::Random {
            turns.queue.entries.copy_from(&turns.speed.entries);
            turns.queue.keep(is_there);
            turns.queue.shuffle_ties(self.dice);
        } else if turns.queue.entries.len() > 16 + living + living / 4 {
            turns.queue.keep(is_there);
        }
        turns.queue.cursor = 0;
    }
}

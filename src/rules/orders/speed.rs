//! `Speed`: everyone acts once a round, the fastest first.

use super::queue::{QueueEntry, is_present};
use crate::rules::{BattleMut, Chance, Questions, ReadStats, Sink, Stat, StatusBits, Ties, clone_in_place};
use std::cmp::Reverse;

/// The fighters by speed and id, which stands until a speed changes or a fighter comes on.
#[derive(Debug, Default)]
pub(crate) struct BySpeed {
    entries: Vec<QueueEntry>,
    pub is_sorted: bool,
}

clone_in_place!(BySpeed { entries, is_sorted });

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Fills the queue with those present, by falling speed and rising id, as turns that are past.
    pub fn sort_by_speed(&mut self) {
        let mut entries = std::mem::take(&mut self.scheduler.turns.speed.entries);
        let battle = self.view();
        let entry =
            |slot| QueueEntry { speed: battle.stat(slot, Stat::Speed), ..QueueEntry::plain(battle.id(slot), slot) };
        entries.clear();
        entries.extend(battle.present().map(entry));
        entries.sort_unstable_by_key(|entry| (Reverse(entry.speed), entry.id));
        let turns = &mut self.scheduler.turns;
        turns.queue.entries.clone_from(&entries);
        turns.queue.cursor = entries.len();
        turns.speed = BySpeed { entries, is_sorted: true };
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
            turns.queue.entries.clear();
            turns.queue.entries.extend(turns.speed.entries.iter().copied().filter(is_there));
            turns.queue.shuffle_ties(self.dice);
        } else if turns.queue.entries.len() > 16 + living + living / 4 {
            turns.queue.entries.retain(is_there);
        }
        turns.queue.cursor = 0;
    }
}

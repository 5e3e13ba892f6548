//! `Initiative`: everyone acts once a round, by a formula that is worked out once or each round.

use super::queue::QueueEntry;
use crate::rules::{
    Amount, BattleMut, Chance, Draws, FighterId, ReadStats, Scope, Sink, Slot, Ties, Wide, clone_in_place,
};

/// Whoever has an initiative, whether or not it is present.
#[derive(Debug, Default)]
pub(super) struct Initiatives {
    /// The highest first.
    pub entries: Vec<(Wide, FighterId, Slot)>,
    /// The same fighters, sorted.
    slots: Vec<Slot>,
}

clone_in_place!(Initiatives {} lists { entries, slots });

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    pub(super) fn order_by_initiative(&mut self, by: Amount, each_round: bool) {
        let mut known = std::mem::take(&mut self.scheduler.turns.initiative);
        if each_round {
            known.entries.clear();
            known.slots.clear();
        }
        let mut newcomers: Vec<_> =
            self.view().present().filter(|slot| known.slots.binary_search(slot).is_err()).collect();
        newcomers.sort_unstable_by_key(|&slot| self.view().id(slot));
        for &slot in &newcomers {
            let id = self.view().id(slot);
            let value = self.work_out(by, &Scope::between(slot, slot));
            let higher = known.entries.partition_point(|entry| entry.0 > value);
            let equals = &known.entries[higher..known.entries.partition_point(|entry| entry.0 >= value)];
            let equals_ahead = match self.setup.rules.ties {
                Ties::LowestId => equals.partition_point(|entry| entry.1 < id),
                Ties::Random => self.dice.pick(equals.len() + 1),
            };
            known.entries.insert(higher + equals_ahead, (value, id, slot));
        }
        known.slots.extend(newcomers);
        known.slots.sort_unstable();

        let queue = &mut self.scheduler.turns.queue;
        queue.entries.clear();
        queue.entries.extend(known.entries.iter().map(|&(_, id, slot)| QueueEntry::new(id, slot)));
        queue.cursor = 0;
        self.scheduler.turns.initiative = known;
    }
}

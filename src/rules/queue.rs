//! The order of a round's turns.

use super::{FighterId, Fixed, Slot, clone_in_place};

/// A fighter's place in the order of turns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QueueEntry {
    pub speed: Fixed,
    pub id: FighterId,
    pub slot: Slot,
}

/// A round's turns. The dead may linger in it, since stepping over a few is cheaper than sweeping them out.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    pub entries: Vec<QueueEntry>,
    /// How many of them are past.
    pub cursor: usize,
}

clone_in_place!(Queue { entries, cursor });

impl Queue {
    /// Moves on to the next who passes a test.
    #[inline(always)]
    pub fn advance(&mut self, is_alive: impl Fn(Slot) -> bool) -> Option<Slot> {
        let mut cursor = self.cursor;
        loop {
            let slot = self.entries.get(cursor)?.slot;
            cursor += 1;
            if is_alive(slot) {
                self.cursor = cursor;
                return Some(slot);
            }
        }
    }

    /// Moves on to one fighter, wherever it is among those to come.
    pub fn take_out_of_turn(&mut self, slot: Slot) {
        let ahead = self.upcoming().position(|place| place.slot == slot);
        if let Some(ahead) = ahead {
            self.entries[self.cursor..=self.cursor + ahead].rotate_right(1);
            self.cursor += 1;
        }
    }

    /// Takes away a fighter's turn, if it is still to come.
    pub fn remove(&mut self, slot: Slot) -> Option<QueueEntry> {
        let ahead = self.upcoming().position(|entry| entry.slot == slot)?;
        Some(self.entries.remove(self.cursor + ahead))
    }

    /// Those whose turn in this round is yet to come.
    pub fn upcoming(&self) -> impl Iterator<Item = &QueueEntry> {
        self.entries.iter().skip(self.cursor)
    }
}

//! A round's turns, for the orders that fix them in advance.

use crate::rules::{
    BattleMut, Chance, Draws, FighterId, Fixed, Health, Place, Read, ReadStats, Sink, Slot, clone_in_place,
};
use std::cmp::Reverse;

/// A fighter's place in the order of turns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QueueEntry {
    pub id: FighterId,
    pub slot: Slot,
    /// Whether it is the rest of a turn that `Wait` has put off.
    pub is_resumed: bool,
    /// Neighbours with the same number are tied.
    pub tie: u32,
}

/// A round's turns. The dead may linger in it, since stepping over a few is cheaper than sweeping them out.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    pub entries: Vec<QueueEntry>,
    /// How many of them are past.
    pub cursor: usize,
}

clone_in_place!(Queue { cursor } lists { entries });

impl Queue {
    /// Moves on to the next who passes a test.
    #[inline(always)]
    pub fn advance(&mut self, is_present: impl Fn(Slot) -> bool) -> Option<Slot> {
        let mut cursor = self.cursor;
        loop {
            let slot = self.entries.get(cursor)?.slot;
            cursor += 1;
            if is_present(slot) {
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

    /// Sends a turn that is still to come to the end or, for a negative delay, makes it the next.
    pub fn delay(&mut self, slot: Slot, by: Fixed) {
        if let Some(entry) = self.remove(slot) {
            let place = if by < Fixed::ZERO { self.cursor } else { self.entries.len() };
            self.entries.insert(place, entry);
        }
    }

    /// Whether that would take a turn past someone who is there to act.
    pub fn would_move(&self, slot: Slot, by: Fixed, is_present: impl Fn(Slot) -> bool) -> bool {
        let coming = || self.upcoming().map(|entry| entry.slot).filter(|&other| is_present(other));
        let end = if by < Fixed::ZERO { coming().next() } else { coming().last() };
        end != Some(slot) && coming().any(|other| other == slot)
    }

    /// Puts some fighters in it, in place of all others: by falling merit and rising id, as turns that are to come.
    #[inline(always)]
    pub fn fill<M: Ord + Copy>(&mut self, fighters: &mut [(M, FighterId, Slot)]) {
        fighters.sort_unstable_by_key(|&(merit, id, _)| (Reverse(merit), id));
        self.entries.clear();
        for (tie, equals) in (0..).zip(fighters.chunk_by(|one, other| one.0 == other.0)) {
            for &(_, id, slot) in equals {
                self.entries.push(QueueEntry { tie, ..QueueEntry::new(id, slot) });
            }
        }
        self.cursor = 0;
    }

    /// As `retain`, without a branch on who has died, which a processor cannot foresee.
    #[inline(always)]
    pub fn keep(&mut self, is_kept: impl Fn(&QueueEntry) -> bool) {
        let entries = &mut self.entries[..];
        let mut kept = 0;
        for place in 0..entries.len() {
            let entry = entries[place];
            entries[kept] = entry;
            kept += usize::from(is_kept(&entry));
        }
        self.entries.truncate(kept);
    }

    /// Shuffles each run of entries that are tied.
    #[inline(always)]
    pub fn shuffle_ties(&mut self, dice: &mut impl Chance) {
        let entries = &mut self.entries[..];
        let mut first_of_tie = 0;
        for last in 1..entries.len() {
            if entries[last - 1].tie == entries[last].tie {
                entries.swap(last, first_of_tie + dice.pick(last - first_of_tie + 1));
            } else {
                first_of_tie = last;
            }
        }
    }

    /// Whether the turn that has just been reached is one that `Wait` put off.
    #[inline]
    pub fn has_resumed(&self) -> bool {
        self.entries[..self.cursor].last().is_some_and(|entry| entry.is_resumed)
    }

    /// Those whose turn in this round is yet to come.
    pub fn upcoming(&self) -> impl Iterator<Item = &QueueEntry> {
        self.entries.iter().skip(self.cursor)
    }
}

impl QueueEntry {
    #[inline]
    pub fn new(id: FighterId, slot: Slot) -> Self {
        Self { id, slot, is_resumed: false, tie: 0 }
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    #[inline(always)]
    pub(super) fn next_in_queue(&mut self) -> Option<Slot> {
        self.scheduler.turns.queue.advance(|slot| is_present(&self.fighters, slot))
    }
}

/// As [`crate::rules::BattleRef::is_present`], for when the scheduler is being changed.
#[inline(always)]
pub(super) fn is_present<R: ReadStats>(fighters: &R, slot: Slot) -> bool {
    let health: &Health = fighters.read(slot);
    health.is_alive() && (!R::FEATURES.has_reserves() || Read::<Place>::read(fighters, slot).is_present())
}

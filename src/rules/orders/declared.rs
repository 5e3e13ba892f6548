//! `Declared`: everyone chooses first, and then acts by the priority of its choice and by speed.

use super::queue::QueueEntry;
use crate::rules::{BattleMut, Chance, Choice, Fixed, ReadStats, Scope, Sink, Slot, Stat, Ties, clone_in_place};
use smallvec::SmallVec;

/// The part of a round in which fighters choose.
#[derive(Debug, Default)]
pub(crate) struct Declaring {
    /// Whether the round is still in it.
    pub is_open: bool,
    /// Those before this place in the queue have all chosen.
    pub chosen: usize,
    /// The `Delay`s that wait for the order to be fixed.
    pub(super) delays: Vec<(Slot, Fixed)>,
}

clone_in_place!(Declaring { is_open, chosen } lists { delays });

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    pub(super) fn open_declarations(&mut self) {
        self.queue_by_speed();
        let turns = &mut self.scheduler.turns;
        turns.declared.is_open = true;
        turns.declared.chosen = 0;
    }

    /// The next who has to choose. Once nobody has, the order is fixed.
    pub fn next_to_declare(&mut self) -> Option<Slot> {
        while let Some(entry) = self.scheduler.turns.queue.entries.get(self.scheduler.turns.declared.chosen) {
            if self.view().is_present(entry.slot) && self.scheduler.declarations.of(entry.slot).is_none() {
                return Some(entry.slot);
            }
            self.scheduler.turns.declared.chosen += 1;
        }
        self.fix_declared_order();
        None
    }

    fn fix_declared_order(&mut self) {
        let mut fighters = SmallVec::<[_; 16]>::new();
        for place in 0..self.scheduler.turns.queue.entries.len() {
            let QueueEntry { id, slot, .. } = self.scheduler.turns.queue.entries[place];
            if !self.view().is_present(slot) {
                continue;
            }
            let priority = match self.scheduler.declarations.of(slot) {
                Some(Choice::Use(ability, _)) => {
                    self.work_out_number(self.definitions[ability].priority, &Scope::between(slot, slot))
                }
                _ => Fixed::ZERO,
            };
            fighters.push(((priority, self.view().stat(slot, Stat::Speed)), id, slot));
        }
        let turns = &mut self.scheduler.turns;
        turns.queue.fill(&mut fighters);
        if self.setup.rules.ties == Ties::Random {
            turns.queue.shuffle_ties(self.dice);
        }
        for (slot, by) in turns.declared.delays.drain(..) {
            turns.queue.delay(slot, by);
        }
        turns.declared.is_open = false;
    }
}

//! `Declared`: everyone chooses first, and then acts by the priority of its choice and by speed.

use crate::rules::{BattleMut, Chance, Choice, Fixed, ReadStats, Scope, Sink, Slot, Stat, Ties, clone_in_place};
use std::cmp::Reverse;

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

clone_in_place!(Declaring { is_open, chosen, delays });

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    pub(super) fn open_declarations(&mut self) {
        self.sort_by_speed();
        let turns = &mut self.scheduler.turns;
        turns.queue.cursor = 0;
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
        let mut entries = std::mem::take(&mut self.scheduler.turns.queue.entries);
        entries.retain(|entry| self.view().is_present(entry.slot));
        for entry in &mut entries {
            entry.speed = self.view().stat(entry.slot, Stat::Speed);
            if let Some(Choice::Use(ability, _)) = self.scheduler.declarations.of(entry.slot) {
                let priority = self.definitions[ability].priority;
                entry.priority = self.work_out_number(priority, &Scope::between(entry.slot, entry.slot));
            }
        }
        entries.sort_unstable_by_key(|entry| (Reverse((entry.priority, entry.speed)), entry.id));
        let turns = &mut self.scheduler.turns;
        turns.queue.entries = entries;
        if self.setup.rules.ties == Ties::Random {
            turns.queue.shuffle_ties(self.dice);
        }
        for (slot, by) in turns.declared.delays.drain(..) {
            turns.queue.delay(slot, by);
        }
        turns.declared.is_open = false;
    }
}

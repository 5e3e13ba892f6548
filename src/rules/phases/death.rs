//! The death phase: the killed are declared dead, and `Kill` and `Death` triggers are queued.

use super::AppliedDamage;
use crate::rules::{
    BattleMut, Chance, Event, Place, Questions, ReadStats, Sink, Slot, TriggerEvent, WritePlace, scheduler::Work,
};

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Declares the death by some fatal damage, or else of the lowest id among the dying if their time has come.
    #[inline(always)]
    pub fn death(&mut self, fatal: Option<AppliedDamage>) -> Option<Slot> {
        let fatal = match fatal {
            Some(fatal) => fatal,
            None => self.next_dying()?,
        };
        self.emit(|battle| Event::Died { fighter: battle.id(fatal.target), by: battle.id(fatal.by) });
        if self.has_effects() {
            // A fighter dies only once, so no loop runs through a death.
            self.scheduler.chain.depth = 0;
        }
        self.raise_for_damage(TriggerEvent::Death, fatal.target, fatal.by, &fatal);
        if fatal.by != fatal.target {
            self.raise_for_damage(TriggerEvent::Kill, fatal.by, fatal.target, &fatal);
        }
        Some(fatal.target)
    }

    #[inline(always)]
    fn next_dying(&mut self) -> Option<AppliedDamage> {
        if !self.has_work() || !matches!(self.scheduler.pending.last(), Some(Work::Deaths)) {
            return None;
        }
        let dying = &mut self.scheduler.dying;
        let id = |index: &usize| self.fighters.identity(dying[*index].target.index()).id;
        let lowest = if dying.len() == 1 { Some(0) } else { (0..dying.len()).min_by_key(id) };
        let fatal = lowest.map(|index| dying.swap_remove(index));
        if dying.is_empty() {
            self.scheduler.pending.pop();
        }
        fatal
    }
}

impl<R: WritePlace, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Closes the line over the killed, whose death waits for the reactions to its damage. It still takes part in them.
    #[inline(always)]
    pub(super) fn queue_death(&mut self, fatal: AppliedDamage) {
        if self.view().place(fatal.target).is_present() {
            self.scheduler.chain.killed.push(fatal.target);
        }
        self.take_out(fatal.target, Place::Dead);
        if self.scheduler.dying.is_empty() {
            self.scheduler.pending.push(Work::Deaths);
        }
        self.scheduler.dying.push(fatal);
    }
}

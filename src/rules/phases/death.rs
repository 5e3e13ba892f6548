//! The death phase: the killed are declared dead, and `Kill` and `Death` triggers are queued.

use super::{Fallen, Impact};
use crate::rules::{AbilityId, BattleMut, Cause, Event, Health, Roster, Sink, Slot, TriggerEvent, scheduler::Work};

impl<R: Roster, S: Sink> BattleMut<'_, R, S> {
    /// Declares the death of `fallen`, or else of the lowest id among the dying if their time has come.
    #[inline(always)]
    pub fn death(&mut self, fallen: Option<Fallen>) -> Option<Slot> {
        let Fallen(impact) = fallen.or_else(|| self.next_dying())?;
        self.emit(|battle| Event::Died { fighter: battle.id(impact.target), by: battle.id(impact.by) });
        if !R::PLAIN {
            // A fighter dies only once, so no loop runs through a death.
            self.scheduler.chain.depth = 0;
        }
        self.raise_from(TriggerEvent::Death, impact.target, impact.by, &impact);
        if impact.by != impact.target {
            self.raise_from(TriggerEvent::Kill, impact.by, impact.target, &impact);
        }
        Some(impact.target)
    }

    #[inline(always)]
    fn next_dying(&mut self) -> Option<Fallen> {
        if R::PLAIN || !matches!(self.scheduler.pending.last(), Some(Work::Deaths)) {
            return None;
        }
        let dying = &mut self.scheduler.dying;
        let lowest = (0..dying.len()).min_by_key(|&index| self.fighters.get(dying[index].0.target).fighter.id);
        let fallen = lowest.map(|index| dying.swap_remove(index));
        if dying.is_empty() {
            self.scheduler.pending.pop();
        }
        fallen
    }

    /// Follows a change that something outside the rules made to a fighter's health. At 0 hp it dies as usual.
    pub fn follow_health(&mut self, slot: Slot) {
        if let Some(before) = self.rerank_outsider(slot)
            && !self.view().is_alive(slot)
        {
            let cause = Cause::Ability(AbilityId::ATTACK);
            self.scheduler.chain.killed.push(slot);
            self.queue_death(Fallen(Impact {
                by: slot,
                target: slot,
                cause,
                is_strike: false,
                removed: before,
                is_fatal: true,
            }));
        }
    }

    /// Takes a fighter off the field without a death.
    pub fn withdraw(&mut self, slot: Slot) {
        self.fighters.health_mut(slot).hurt(i64::MAX);
        if self.rerank_outsider(slot).is_some() {
            self.emit(|battle| Event::Left { fighter: battle.id(slot) });
        }
    }

    /// Reranks a fighter whose hp the lineup may not know, and returns the hp that it knew.
    fn rerank_outsider(&mut self, slot: Slot) -> Option<i64> {
        let (fighter, health): (_, Health) = (*self.fighters.get(slot).fighter, *self.fighters.get(slot).health);
        self.lineup.max_hp[slot.index()] = health.max_hp();
        if self.lineup.find(fighter.side, health.hp(), fighter.id).is_ok() {
            return None;
        }
        let before = self.lineup.ranks[fighter.side.index()].iter().find(|rank| rank.slot == slot)?.hp;
        self.lineup.rerank(fighter, before, health.hp(), false);
        if !health.is_alive() {
            self.lineup.leave_row(fighter.side, slot);
        }
        Some(before)
    }

    #[inline(always)]
    pub(super) fn queue_death(&mut self, fallen: Fallen) {
        if self.scheduler.dying.is_empty() {
            self.scheduler.pending.push(Work::Deaths);
        }
        self.scheduler.dying.push(fallen);
    }
}

//! Following what something outside the rules has done to a fighter.

use super::AppliedDamage;
use crate::rules::{AbilityId, BattleMut, Cause, Chance, Event, Health, ReadStats, Sink, Slot, Write};

impl<R: ReadStats + Write<Health>, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Follows a change to a fighter's health, if there has been one. At 0 hp it dies as usual.
    pub fn follow_health(&mut self, slot: Slot) {
        let Some(before) = self.catch_up_with(slot) else { return };
        if !self.view().is_alive(slot) {
            let cause = Cause::Ability(AbilityId::ATTACK);
            self.queue_death(AppliedDamage {
                by: slot,
                target: slot,
                cause,
                is_strike: false,
                removed: before,
                is_fatal: true,
            });
        }
    }

    /// Takes a fighter off the field without a death.
    pub fn withdraw(&mut self, slot: Slot) {
        self.remove_all_hp(slot);
        if self.catch_up_with(slot).is_some() {
            self.emit(|battle| Event::Left { fighter: battle.id(slot) });
        }
    }

    fn remove_all_hp(&mut self, slot: Slot) {
        let health: &mut Health = self.fighters.write(slot);
        health.hurt(i64::MAX);
    }

    /// Reranks a fighter whose hp the lineup may not know. If it did not, it returns the hp that it knew.
    fn catch_up_with(&mut self, slot: Slot) -> Option<i64> {
        let id = self.view().id(slot);
        let health = *self.view().health(slot);
        self.lineup.max_hp[slot.index()] = health.max_hp();
        if self.lineup.find(slot.side(), health.hp(), id).is_ok() {
            return None;
        }
        let is_in_the_lineup = self.lineup.rows[slot.side().index()].binary_search(&slot).is_ok();
        if !is_in_the_lineup {
            if health.is_alive() {
                // The dead stay dead.
                self.remove_all_hp(slot);
            }
            return None;
        }
        let before = self.lineup.ranks[slot.side().index()].iter().find(|rank| rank.slot == slot)?.hp;
        self.lineup.rerank(slot, id, before, health.hp());
        Some(before)
    }
}

//! Following what something outside the rules has done to a fighter.

use super::AppliedDamage;
use crate::rules::{AbilityId, BattleMut, Cause, Chance, Event, Health, Lineup, Place, Sink, Slot, WritePlace};

impl<R: WritePlace, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Follows a change to a fighter's health, if there has been one. At 0 hp it dies as usual.
    pub fn follow_health(&mut self, slot: Slot) {
        let place = self.view().place(slot);
        if place.is_out() {
            if self.view().is_alive(slot) {
                // The dead stay dead.
                self.remove_all_hp(slot);
            }
            return;
        }
        self.lineup.max_hp[slot.index()] = self.view().health(slot).max_hp();
        let removed = if place == Place::Field { self.catch_up_with(slot) } else { 0 };
        let battle = self.view();
        if battle.is_alive(slot) || battle.is_dying(slot) || battle.scheduler.held.has_killed(slot) {
            return;
        }
        if place == Place::Waiting {
            // Nothing has been told of it.
            return self.take_out(slot, Place::Gone);
        }
        let cause = Cause::Ability(AbilityId::ATTACK);
        self.queue_death(AppliedDamage {
            by: slot,
            target: slot,
            cause,
            is_strike: false,
            is_counter: false,
            removed,
            is_fatal: true,
        });
    }

    /// Follows a change to any fighter's place or rank.
    pub fn follow_places(&mut self) {
        let battle = self.view();
        let listed = battle.lineup.rows.iter().flatten().chain(&battle.lineup.off_field).copied();
        let removed: Vec<_> = listed.filter(|&slot| battle.place(slot).is_out()).collect();
        removed.into_iter().for_each(|slot| self.withdraw(slot));
        *self.lineup = Lineup::of(self.view());
    }

    /// Takes a fighter out of the battle without a death.
    pub fn withdraw(&mut self, slot: Slot) {
        self.remove_all_hp(slot);
        if self.lineup.has(slot) {
            self.emit(|battle| Event::Left { fighter: battle.id(slot) });
        }
        self.take_out(slot, Place::Gone);
    }

    fn remove_all_hp(&mut self, slot: Slot) {
        let health: &mut Health = self.fighters.write(slot);
        health.hurt(i64::MAX);
    }

    /// Tells the lineup the hp of a fighter in a line, and returns the hp that it knew.
    fn catch_up_with(&mut self, slot: Slot) -> i64 {
        let id = self.view().id(slot);
        let hp = self.view().health(slot).hp();
        if self.lineup.find(slot.side(), hp, id).is_ok() {
            return hp;
        }
        let mut standings = self.lineup.by_hp[slot.side().index()].iter();
        let before = standings.find(|standing| standing.slot == slot).map_or(0, |standing| standing.hp);
        self.lineup.follow_hp(slot, id, before, hp);
        before
    }
}

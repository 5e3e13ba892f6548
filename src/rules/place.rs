//! Where a fighter is, and what follows from that.

use super::{BattleRef, Questions, ReadStats, Side, Slot, StatusBits, limits};
use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

/// Where a fighter is.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Hash)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// In its team's line.
    #[default]
    Field,
    /// Beside the line, as a `Bystander`.
    Aside,
    /// Waiting for a gap in the line, or for a swap.
    Bench,
    /// In a wave that has yet to arrive.
    Waiting,
    /// Killed.
    Dead,
    /// Taken out of the battle from outside the rules.
    Gone,
}

impl Place {
    /// Whether a fighter here takes turns and fires triggers.
    #[inline(always)]
    pub fn is_present(self) -> bool {
        matches!(self, Self::Field | Self::Aside)
    }

    /// Whether a fighter here has died or left.
    pub fn is_out(self) -> bool {
        matches!(self, Self::Dead | Self::Gone)
    }

    pub(crate) fn is_field(&self) -> bool {
        *self == Self::Field
    }
}

/// A fighter's order in its team's line or on its bench, the lowest first.
///
/// The fallen keep theirs, which marks where they fell. A formula's `rank` counts only those in the line.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub u64);

impl<R: ReadStats> BattleRef<'_, R> {
    #[inline(always)]
    pub fn place(&self, slot: Slot) -> Place {
        *self.fighters.read(slot)
    }

    /// What a line and a bench are sorted by.
    #[inline]
    pub(super) fn line_key(&self, slot: Slot) -> (Rank, Slot) {
        (*self.fighters.read(slot), slot)
    }

    /// Whether a fighter is alive, and in the line or beside it.
    #[inline(always)]
    pub fn is_present(&self, slot: Slot) -> bool {
        self.is_alive(slot) && (!self.has_reserves() || self.place(slot).is_present())
    }

    /// Whether it is present and not stunned.
    #[inline(always)]
    pub fn can_act(&self, slot: Slot) -> bool {
        self.is_present(slot) && !self.has(slot, StatusBits::SKIPS)
    }

    /// Whether effects that are already aimed at a fighter can still land. The bench is safe from foes.
    #[inline(always)]
    pub fn can_be_reached(&self, user: Slot, target: Slot) -> bool {
        let is_safe = || self.place(target) == Place::Bench && user.side() != target.side();
        self.is_alive(target) && !(self.has_reserves() && is_safe())
    }

    /// How many stand in the line in front of a fighter, or of where it fell.
    pub(super) fn count_ahead_of(&self, slot: Slot) -> usize {
        self.lineup.rows[slot.side().index()].partition_point(|&other| self.line_key(other) < self.line_key(slot))
    }

    /// Its rank from 1 at the front, if it is in the line.
    pub fn rank(&self, slot: Slot) -> Option<u32> {
        (self.place(slot) == Place::Field).then(|| self.count_ahead_of(slot) as u32 + 1)
    }

    /// The living who stand next to a fighter, or to where it fell.
    pub fn neighbours(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let row = &self.lineup.rows[slot.side().index()];
        let ahead = self.count_ahead_of(slot);
        let places = match self.place(slot) {
            Place::Field => [ahead.checked_sub(1), Some(ahead + 1)],
            Place::Dead if !self.has(slot, StatusBits::BYSTANDER) => [ahead.checked_sub(1), Some(ahead)],
            _ => [None, None],
        };
        places.into_iter().filter_map(|place| row.get(place?).copied()).filter(|&slot| self.is_alive(slot))
    }

    /// Those of a team who are in one of the places off the field, in order.
    pub fn off_field(&self, side: Side, place: Place) -> impl Iterator<Item = Slot> {
        self.lineup.off_field.iter().copied().filter(move |&slot| slot.side() == side && self.place(slot) == place)
    }

    /// Everyone who takes turns.
    pub fn present(&self) -> impl Iterator<Item = Slot> {
        let bystanders = self.lineup.off_field.iter().filter(|&&slot| self.place(slot) == Place::Aside);
        self.lineup.rows.iter().flatten().chain(bystanders).copied()
    }

    /// Whether a team has anyone left to fight.
    pub fn is_in_battle(&self, side: Side) -> bool {
        let keeps_it_in = |&slot: &Slot| slot.side() == side && !self.has(slot, StatusBits::BYSTANDER);
        !self.lineup.by_hp[side.index()].is_empty() || self.lineup.off_field.iter().any(keeps_it_in)
    }

    /// Whether a team's line has room for one more.
    pub fn has_room(&self, side: Side) -> bool {
        self.lineup.rows[side.index()].len() < self.setup.rules.field.unwrap_or(usize::MAX)
    }

    /// Where a fighter goes when it comes into the battle.
    pub(super) fn place_for(&self, slot: Slot) -> Place {
        if self.has(slot, StatusBits::BYSTANDER) {
            Place::Aside
        } else if self.has_room(slot.side()) {
            Place::Field
        } else {
            Place::Bench
        }
    }

    /// Whether a team can be given one more of a creature with these statuses.
    pub(super) fn has_room_for_a_summon(&self, side: Side, bits: StatusBits) -> bool {
        self.lineup.fielded[side.index()] < limits::TEAM && (bits.has(StatusBits::BYSTANDER) || self.has_room(side))
    }

    /// Whether a fighter's death has been declared.
    pub(super) fn is_fallen(&self, slot: Slot) -> bool {
        self.place(slot) == Place::Dead && self.scheduler.dying.iter().all(|fatal| fatal.target != slot)
    }

    /// The rank that `Move` would take a fighter to, unless it would stay where it is.
    pub(super) fn rank_after_move(&self, slot: Slot, by: i64) -> Option<u32> {
        let rank = self.rank(slot)?;
        let last = self.lineup.rows[slot.side().index()].len() as i64;
        Some(i64::from(rank).saturating_add(by).min(last).max(1) as u32).filter(|&after| after != rank)
    }

    pub fn can_swap(&self, user: Slot, target: Slot) -> bool {
        let is_free = |slot| {
            self.is_alive(slot)
                && matches!(self.place(slot), Place::Field | Place::Bench)
                && !self.has(slot, StatusBits::BYSTANDER)
        };
        user != target && user.side() == target.side() && is_free(user) && is_free(target)
    }
}

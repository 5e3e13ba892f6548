//! The statuses and shield that a fighter bears, and how they stack and run out.

use super::{Book, Fixed, Flag, Hook, Label, Modifier, Slot, Stacking, Stat, StatusId, Trigger, Whose};
use bevy::ecs::component::Component;
use std::ops::BitOr;

/// A summary of what some statuses do, so that a fighter without a hook pays nothing for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u64);

impl Marks {
    pub const NONE: Self = Self(0);
    pub const SKIPS: Self = Self(1);
    pub const TAUNTS: Self = Self(1 << 1);
    pub const HIDES: Self = Self(1 << 2);
    pub const IMMUNE: Self = Self(1 << 3);
    pub const DEALT: Self = Self(1 << 4);
    pub const TAKEN: Self = Self(1 << 5);

    /// Every [`Self::watch`].
    pub const WATCHES: Self = Self(0xffff << 24);

    /// A trigger on the bearer's own event.
    #[inline]
    pub const fn hook(hook: Hook) -> Self {
        Self(1 << (8 + hook as u32))
    }

    /// A trigger on the event of an ally or a foe.
    #[inline]
    pub const fn watch(hook: Hook) -> Self {
        Self(1 << (24 + hook as u32))
    }

    /// A modifier of a stat.
    #[inline]
    pub const fn stat(stat: Stat) -> Self {
        Self(1 << (40 + stat.ordinal()))
    }

    /// Whether the two share a mark.
    #[inline]
    pub fn has(self, marks: Self) -> bool {
        self.0 & marks.0 != 0
    }

    #[inline]
    pub fn without(self, marks: Self) -> Self {
        Self(self.0 & !marks.0)
    }
}

impl BitOr for Marks {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One copy of a status on a fighter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Borne {
    pub status: StatusId,
    /// Tells this copy from every other that its bearer has had.
    pub serial: u32,
    /// `None` is for ever.
    pub turns: Option<u32>,
    /// Who is credited with its damage; `None` is the bearer.
    pub source: Option<Slot>,
    pub is_trait: bool,
}

/// How often a trigger with a limit has fired.
#[derive(Clone, Copy, Debug)]
struct Firings {
    /// The status, the copy if it stacks, and the trigger's place.
    key: (StatusId, u32, u32),
    round: u64,
    in_round: u32,
    in_battle: u32,
}

/// A fighter's traits, statuses and shield.
#[derive(Component, Clone, Debug, Default)]
pub struct Statuses {
    pub(crate) marks: Marks,
    /// Traits first, then statuses from the oldest.
    pub(crate) borne: Vec<Borne>,
    pub(crate) shield: i64,
    firings: Vec<Firings>,
    serial: u32,
}

/// Where a new copy of a status would go.
enum Room {
    Free,
    Refresh(usize),
    Replace(usize),
    Full,
}

/// A timer as a number that sorts "for ever" last.
fn length(turns: Option<u32>) -> u32 {
    turns.unwrap_or(u32::MAX)
}

impl Statuses {
    /// The damage that the fighter's shields can still absorb.
    pub fn shield(&self) -> i64 {
        self.shield
    }

    /// Whether one of the statuses has this name or tag.
    #[inline]
    pub(crate) fn has(&self, book: &Book, label: Label) -> bool {
        self.borne.iter().any(|borne| book[borne.status].labels.contains(&label))
    }

    /// The first status with the flag `SkipTurn`.
    #[inline]
    pub(crate) fn skipping(&self, book: &Book) -> Option<StatusId> {
        if !self.marks.has(Marks::SKIPS) {
            return None;
        }
        self.borne.iter().map(|borne| borne.status).find(|&status| book[status].marks.has(Marks::SKIPS))
    }

    #[inline]
    pub(crate) fn modifiers<'a>(&'a self, book: &'a Book) -> impl Iterator<Item = &'a Modifier> {
        self.borne.iter().flat_map(|borne| &book[borne.status].modifiers)
    }

    /// `base` with the sums, then the products, then the clamp.
    pub(crate) fn modify(&self, book: &Book, stat: Stat, base: Fixed) -> Fixed {
        let sum = self.modifiers(book).fold(base, |value, modifier| match *modifier {
            Modifier::Plus(named, amount) if named == stat => value.plus(amount),
            _ => value,
        });
        stat.clamp(self.modifiers(book).fold(sum, |value, modifier| match *modifier {
            Modifier::Times(named, factor) if named == stat => value.times(factor),
            _ => value,
        }))
    }

    #[inline]
    pub(crate) fn resists(&self, book: &Book, status: StatusId) -> bool {
        let blocks = |flag: &Flag| matches!(flag, Flag::Immune(label) if book[status].labels.contains(label));
        self.marks.has(Marks::IMMUNE) && self.borne.iter().any(|borne| book[borne.status].flags.iter().any(blocks))
    }

    fn room(&self, book: &Book, status: StatusId) -> Room {
        let mut copies = self.borne.iter().enumerate().filter(|(_, borne)| borne.status == status);
        match book[status].stacking {
            Stacking::Refresh => copies.next().map_or(Room::Free, |(index, _)| Room::Refresh(index)),
            Stacking::UpTo(most) if copies.clone().count() < most as usize => Room::Free,
            Stacking::UpTo(_) => copies
                .filter(|(_, borne)| !borne.is_trait)
                .min_by_key(|(_, borne)| length(borne.turns))
                .map_or(Room::Full, |(index, _)| Room::Replace(index)),
        }
    }

    /// Whether applying the status would add a copy or lengthen a timer.
    pub(crate) fn would_gain(&self, book: &Book, status: StatusId, turns: Option<u32>) -> bool {
        !self.resists(book, status)
            && match self.room(book, status) {
                Room::Free => true,
                Room::Refresh(index) | Room::Replace(index) => length(self.borne[index].turns) < length(turns),
                Room::Full => false,
            }
    }

    /// Adds a status by its stacking rule. One with no `source` is a trait.
    pub(crate) fn apply(&mut self, book: &Book, status: StatusId, turns: Option<u32>, source: Option<Slot>) {
        match self.room(book, status) {
            Room::Full => return,
            Room::Refresh(index) => {
                let old = &mut self.borne[index];
                if !old.is_trait && length(turns) >= length(old.turns) {
                    (old.turns, old.source) = (turns, source);
                }
                return;
            }
            Room::Replace(index) => self.remove(book, index),
            Room::Free => {}
        }
        self.serial = self.serial.wrapping_add(1);
        self.borne.push(Borne { status, serial: self.serial, turns, source, is_trait: source.is_none() });
        self.marks = self.marks | book[status].marks;
    }

    pub(crate) fn remove(&mut self, book: &Book, index: usize) {
        let Borne { serial, .. } = self.borne.remove(index);
        self.firings.retain(|firings| firings.key.1 != serial);
        self.marks = self.borne.iter().fold(Marks::NONE, |marks, borne| marks | book[borne.status].marks);
    }

    /// The first status that `Cleanse` would take: any that is no trait, or any with the label.
    pub(crate) fn cleansable(&self, book: &Book, label: Option<Label>) -> Option<usize> {
        let named = |borne: &Borne| label.is_none_or(|label| book[borne.status].labels.contains(&label));
        self.borne.iter().position(|borne| !borne.is_trait && named(borne))
    }

    #[inline]
    pub(crate) fn tick(&mut self) {
        for turns in self.borne.iter_mut().filter_map(|borne| borne.turns.as_mut()) {
            *turns = turns.saturating_sub(1);
        }
    }

    fn key(book: &Book, borne: Borne, place: u32) -> (StatusId, u32, u32) {
        // A status that refreshes is one copy for the whole battle, so applying it anew buys no more uses.
        (borne.status, if book[borne.status].stacking == Stacking::Refresh { 0 } else { borne.serial }, place)
    }

    /// Whether any trigger on others' events of this kind has uses left in the battle.
    pub(crate) fn watches(&self, book: &Book, hook: Hook) -> bool {
        self.borne.iter().any(|&borne| {
            book[borne.status]
                .triggers
                .iter()
                .zip(0..)
                .filter(|(trigger, _)| trigger.on == hook && trigger.of != Whose::Me)
                .any(|(trigger, place)| {
                    let fired = self.firings.iter().find(|firings| firings.key == Self::key(book, borne, place));
                    fired.map_or(0, |firings| firings.in_battle) < length(trigger.per_battle)
                })
        })
    }

    /// Spends one use of a copy's trigger, unless it has none left.
    pub(crate) fn spend(&mut self, book: &Book, borne: Borne, place: u32, round: u64) -> bool {
        let Trigger { per_round, per_battle, .. } = book[borne.status].triggers[place as usize];
        let key = Self::key(book, borne, place);
        let index = self.firings.iter().position(|firings| firings.key == key).unwrap_or_else(|| {
            self.firings.push(Firings { key, round, in_round: 0, in_battle: 0 });
            self.firings.len() - 1
        });
        let firings = &mut self.firings[index];
        if firings.round != round {
            (firings.round, firings.in_round) = (round, 0);
        }
        let allowed = firings.in_round < length(per_round) && firings.in_battle < length(per_battle);
        firings.in_round += u32::from(allowed);
        firings.in_battle += u32::from(allowed && per_battle.is_some());
        allowed
    }

    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.borne.clone_from(&other.borne);
        self.firings.clone_from(&other.firings);
        (self.marks, self.shield, self.serial) = (other.marks, other.shield, other.serial);
    }
}

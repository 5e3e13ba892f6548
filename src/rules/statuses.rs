//! The statuses and shield that a fighter bears, and how they stack and run out.

use super::{
    Definitions, EventOwner, Flag, KeyWriter, Slot, Stacking, Stat, StatusId, TagId, Trigger, TriggerEvent,
    clone_in_place,
};
use bevy::ecs::component::Component;
use std::ops::BitOr;

/// A summary of what some statuses do, so that a fighter without a trigger pays nothing for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StatusBits(u64);

impl StatusBits {
    pub const NONE: Self = Self(0);
    pub const SKIPS: Self = Self(1);
    pub const TAUNTS: Self = Self(1 << 1);
    pub const HIDES: Self = Self(1 << 2);
    pub const IMMUNE: Self = Self(1 << 3);
    pub const DEALT: Self = Self(1 << 4);
    pub const TAKEN: Self = Self(1 << 5);
    pub const BYSTANDER: Self = Self(1 << 56);
    /// A `Taken` modifier that is 0, or a formula.
    pub const MAY_TAKE_NOTHING: Self = Self(1 << 57);
    /// A copy that has been given a number of turns.
    pub const TIMED: Self = Self(1 << 58);
    /// A modifier of speed whose number is a formula, and so may change at any time.
    pub const SPEED_FORMULA: Self = Self(1 << 6);
    /// The same of health.
    pub const HEALTH_FORMULA: Self = Self(1 << 7);

    /// Every [`Self::others_event`].
    pub const WATCHES: Self = Self(0xffff << 24);

    /// A trigger on the bearer's own event.
    #[inline]
    pub const fn own_event(on: TriggerEvent) -> Self {
        Self(1 << (8 + on as u32))
    }

    /// A trigger on the event of an ally or a foe.
    #[inline]
    pub const fn others_event(on: TriggerEvent) -> Self {
        Self(1 << (24 + on as u32))
    }

    /// The [`Self::own_event`] for each [`Self::others_event`].
    #[inline]
    pub const fn watched_events(self) -> Self {
        Self((self.0 & Self::WATCHES.0) >> 16)
    }

    /// A modifier of a stat.
    #[inline]
    pub const fn stat(stat: Stat) -> Self {
        Self(1 << (40 + stat.ordinal()))
    }

    /// A modifier of any of some stats.
    pub const fn stats(stats: &[Stat]) -> Self {
        match stats {
            [] => Self::NONE,
            [first, rest @ ..] => Self(Self::stat(*first).0 | Self::stats(rest).0),
        }
    }

    /// Whether the two share a mark.
    #[inline]
    pub fn has(self, bits: Self) -> bool {
        self.0 & bits.0 != 0
    }

    #[inline]
    pub fn without(self, bits: Self) -> Self {
        Self(self.0 & !bits.0)
    }
}

impl BitOr for StatusBits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One copy of a status on a fighter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveStatus {
    pub status: StatusId,
    /// The status's, and [`StatusBits::TIMED`].
    pub bits: StatusBits,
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
#[derive(Component, Debug, Default)]
pub struct Statuses {
    pub(crate) bits: StatusBits,
    /// Traits first, then statuses from the oldest.
    pub(crate) active: Vec<ActiveStatus>,
    pub(crate) shield: i64,
    firings: Vec<Firings>,
    serial: u32,
}

clone_in_place!(Statuses { bits, shield, serial } lists { active, firings });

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
    #[inline(always)]
    pub(crate) fn has(&self, definitions: &Definitions, tag: TagId) -> bool {
        self.active.iter().any(|active| definitions[active.status].tags.has(tag))
    }

    /// How many copies it bears of statuses with a name or tag.
    pub(crate) fn copies(&self, definitions: &Definitions, tag: TagId) -> usize {
        self.active.iter().filter(|active| definitions[active.status].tags.has(tag)).count()
    }

    /// The first status with the flag `SkipTurn`.
    #[inline]
    pub(crate) fn skipping(&self) -> Option<StatusId> {
        if !self.bits.has(StatusBits::SKIPS) {
            return None;
        }
        self.active.iter().find(|active| active.bits.has(StatusBits::SKIPS)).map(|active| active.status)
    }

    #[inline]
    pub(crate) fn resists(&self, definitions: &Definitions, status: StatusId) -> bool {
        let blocks = |flag: &Flag| matches!(flag, Flag::Immune(tag) if definitions[status].tags.has(*tag));
        self.bits.has(StatusBits::IMMUNE)
            && self.active.iter().any(|active| definitions[active.status].flags.iter().any(blocks))
    }

    #[inline(always)]
    fn room(&self, definitions: &Definitions, status: StatusId) -> Room {
        let mut copies = self.active.iter().enumerate().filter(|(_, active)| active.status == status);
        match definitions[status].stacking {
            Stacking::Refresh => copies.next().map_or(Room::Free, |(index, _)| Room::Refresh(index)),
            Stacking::UpTo(most) if copies.clone().count() < most as usize => Room::Free,
            Stacking::UpTo(_) => copies
                .filter(|(_, active)| !active.is_trait)
                .min_by_key(|(_, active)| length(active.turns))
                .map_or(Room::Full, |(index, _)| Room::Replace(index)),
        }
    }

    /// Whether applying the status would add a copy or lengthen a timer.
    pub(crate) fn would_gain(&self, definitions: &Definitions, status: StatusId, turns: Option<u32>) -> bool {
        !self.resists(definitions, status)
            && match self.room(definitions, status) {
                Room::Free => true,
                Room::Refresh(index) | Room::Replace(index) => length(self.active[index].turns) < length(turns),
                Room::Full => false,
            }
    }

    /// Adds a status by its stacking rule. One with no `source` is a trait.
    #[inline]
    pub(crate) fn apply(
        &mut self,
        definitions: &Definitions,
        status: StatusId,
        turns: Option<u32>,
        source: Option<Slot>,
    ) {
        match self.room(definitions, status) {
            Room::Full => return,
            Room::Refresh(index) => {
                let old = &mut self.active[index];
                if !old.is_trait && length(turns) >= length(old.turns) {
                    old.turns = turns;
                    old.source = source;
                }
                return;
            }
            Room::Replace(index) => self.remove(index),
            Room::Free => {}
        }
        self.serial = self.serial.wrapping_add(1);
        let bits = definitions[status].bits | if turns.is_some() { StatusBits::TIMED } else { StatusBits::NONE };
        self.active.push(ActiveStatus { status, bits, serial: self.serial, turns, source, is_trait: source.is_none() });
        self.bits = self.bits | bits;
    }

    pub(crate) fn remove(&mut self, index: usize) {
        let ActiveStatus { serial, .. } = self.active.remove(index);
        self.firings.retain(|firings| firings.key.1 != serial);
        self.bits = self.active.iter().fold(StatusBits::NONE, |bits, active| bits | active.bits);
    }

    /// Drops every status that is no trait, and the shield.
    pub(crate) fn keep_only_traits(&mut self, definitions: &Definitions) {
        self.shield = 0;
        while let Some(index) = self.cleansable(definitions, None) {
            self.remove(index);
        }
    }

    /// The first status that `Cleanse` would take: any that is no trait, or any with the tag.
    pub(crate) fn cleansable(&self, definitions: &Definitions, tag: Option<TagId>) -> Option<usize> {
        let named = |active: &ActiveStatus| tag.is_none_or(|tag| definitions[active.status].tags.has(tag));
        self.active.iter().position(|active| !active.is_trait && named(active))
    }

    #[inline]
    pub(crate) fn tick(&mut self) {
        if !self.bits.has(StatusBits::TIMED) {
            return;
        }
        for turns in self.active.iter_mut().filter_map(|active| active.turns.as_mut()) {
            *turns = turns.saturating_sub(1);
        }
    }

    /// The first status that has no turns left.
    #[inline]
    pub(crate) fn spent(&self) -> Option<usize> {
        if !self.bits.has(StatusBits::TIMED) {
            return None;
        }
        self.active.iter().position(|active| active.turns == Some(0))
    }

    /// As [`Self::tick`], for the statuses with `SkipTurn` alone.
    pub(crate) fn tick_stuns(&mut self) {
        let stuns = self.active.iter_mut().filter(|active| active.bits.has(StatusBits::SKIPS));
        for turns in stuns.filter_map(|active| active.turns.as_mut()) {
            *turns = turns.saturating_sub(1);
        }
    }

    fn key(definitions: &Definitions, active: ActiveStatus, place: u32) -> (StatusId, u32, u32) {
        // A status that refreshes is one copy for the whole battle, so applying it anew buys no more uses.
        (active.status, if definitions[active.status].stacking == Stacking::Refresh { 0 } else { active.serial }, place)
    }

    pub(super) fn write_key(&self, key: &mut KeyWriter, now: u64) {
        let Self { bits: _, active, shield, firings, serial: _ } = self;
        key.add((shield, active.len()));
        for &ActiveStatus { status, bits: _, serial: _, turns, source, is_trait } in active {
            key.add((status, turns, is_trait));
            source.into_iter().for_each(|source| key.add_slot(source));
        }
        for &Firings { key: (status, serial, trigger), round, in_round, in_battle } in firings {
            let in_round = if round == now { in_round } else { 0 };
            if in_round > 0 || in_battle > 0 {
                let copy = active.iter().position(|active| active.serial == serial);
                key.add((true, status, copy, trigger, in_round, in_battle));
            }
        }
        key.add(false);
    }

    /// Whether any trigger on others' events of this kind has uses left in the battle.
    pub(crate) fn watches(&self, definitions: &Definitions, on: TriggerEvent) -> bool {
        self.active.iter().any(|&active| {
            definitions[active.status]
                .triggers
                .iter()
                .zip(0..)
                .filter(|(trigger, _)| trigger.on == on && trigger.of != EventOwner::Me)
                .any(|(trigger, place)| {
                    let fired =
                        self.firings.iter().find(|firings| firings.key == Self::key(definitions, active, place));
                    fired.map_or(0, |firings| firings.in_battle) < length(trigger.per_battle)
                })
        })
    }

    /// Spends one use of a copy's trigger, unless it has none left.
    pub(crate) fn spend(&mut self, definitions: &Definitions, active: ActiveStatus, place: u32, round: u64) -> bool {
        let Trigger { per_round, per_battle, .. } = definitions[active.status].triggers[place as usize];
        let key = Self::key(definitions, active, place);
        let index = self.firings.iter().position(|firings| firings.key == key).unwrap_or_else(|| {
            self.firings.push(Firings { key, round, in_round: 0, in_battle: 0 });
            self.firings.len() - 1
        });
        let firings = &mut self.firings[index];
        if firings.round != round {
            firings.round = round;
            firings.in_round = 0;
        }
        let allowed = firings.in_round < length(per_round) && firings.in_battle < length(per_battle);
        firings.in_round += u32::from(allowed);
        firings.in_battle += u32::from(allowed && per_battle.is_some());
        allowed
    }
}

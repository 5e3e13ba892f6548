//! Names and numbers that refer to things.

use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

/// The name of a fighter, team, ability, status or stat, as its author spelt it.
pub type Name = Arc<str>;

/// A fighter's number, unique in its battle. The lower id wins ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FighterId(pub u32);

impl fmt::Display for FighterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One of the two teams, in file order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The first team, drawn on the left.
    #[default]
    First,
    /// The second team, drawn on the right.
    Second,
}

impl Side {
    /// Both sides, in file order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opposing side.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 or 1, for indexing a pair.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u32);
    )*};
}

indices! {
    /// An ability's place in the definitions.
    AbilityId,
    /// A status's place in the definitions.
    StatusId,
    /// A creature's place in the definitions.
    CreatureId,
    /// An effect's place in the definitions.
    EffectId,
    /// A formula's place in the definitions.
    FormulaId,
    /// A team stat's place in the definitions.
    TeamStatId,
    /// The place of a `Let`'s name in the definitions.
    ValueNameId,
    /// A tag or a status name, interned without regard to case.
    TagId,
}

/// A fighter's place in the roster, in order of arrival. Never reused.
///
/// It carries the fighter's side in its lowest bit, so that finding a foe need not wait for memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(u32);

/// A list of fighters, which allocates only when it is long.
pub(crate) type Slots = smallvec::SmallVec<[Slot; 16]>;

impl Slot {
    #[inline(always)]
    pub fn new(index: usize, side: Side) -> Self {
        Self((index << 1 | side.index()) as u32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::First } else { Side::Second }
    }
}

impl AbilityId {
    /// The basic attack of a fighter that names no other.
    pub const ATTACK: Self = Self(0);
}

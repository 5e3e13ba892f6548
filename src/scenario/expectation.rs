//! One of a scenario's expectations, ready to be checked.

use super::{Error, Origin};
use crate::{
    log::Format,
    rules::{FighterBundle, FighterId, Fixed, MeasureId, Name, Outcome, Side},
};
use std::ops::RangeInclusive;

/// One thing that `fray test` checks.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// As it is written.
    pub text: String,
    pub(crate) check: Check,
}

#[derive(Clone, Debug)]
pub(crate) enum Check {
    Outcome(Outcome),
    Rounds(RangeInclusive<Fixed>),
    Survivors(Counted, RangeInclusive<Fixed>),
    Log(Format, Origin),
    WinRate {
        side: Side,
        range: RangeInclusive<Fixed>,
        runs: u64,
    },
    Mean {
        measure: MeasureId,
        range: RangeInclusive<Fixed>,
        runs: u64,
    },
    /// Its range holds every result.
    Nothing,
    /// It asks about someone who is not in the battle. The scenario plays, but cannot be tested.
    Impossible(Error),
}

/// Whose units are counted.
#[derive(Clone, Debug)]
pub(crate) enum Counted {
    Fighter(FighterId),
    AllNamed(Name),
}

impl Counted {
    pub fn includes(&self, fighter: &FighterBundle) -> bool {
        match self {
            Self::Fighter(id) => fighter.fighter.id == *id,
            Self::AllNamed(name) => fighter.name().to_lowercase() == name.to_lowercase(),
        }
    }
}

//! What a preview tells of besides numbers.

use crate::rules::{Event, FighterId, Fixed, Name};

/// Something that a command may do to a fighter, beyond its hp, shield and statuses.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SideEffect {
    /// It is moved to this rank.
    Moves(u32),
    /// It trades places.
    Swaps,
    /// It takes the place of the target.
    StepsIn,
    /// Its next turn comes later.
    IsDelayed,
    /// Its next turn comes sooner.
    IsHastened,
    /// It is given an extra turn.
    ActsAgain,
    /// It is saved at 0 hp.
    ClingsOn,
    /// This stat rises.
    Gains(Name),
    /// This stat falls.
    Loses(Name),
}

impl SideEffect {
    /// The fighter that an event has one on, and which.
    pub(super) fn of(event: &Event) -> Option<(FighterId, Self)> {
        Some(match *event {
            Event::Moved { fighter, rank: Some(rank), .. } => (fighter, Self::Moves(rank)),
            Event::Swapped { with, .. } => (with, Self::Swaps),
            Event::Redirected { to, .. } => (to, Self::StepsIn),
            Event::Delayed { fighter, by } if by < Fixed::ZERO => (fighter, Self::IsHastened),
            Event::Delayed { fighter, .. } | Event::Waited { fighter } => (fighter, Self::IsDelayed),
            Event::ExtraTurn { fighter } => (fighter, Self::ActsAgain),
            Event::Healed { target, .. } if event.is_rescue() => (target, Self::ClingsOn),
            Event::Changed { target, ref stat, by, .. } if by > Fixed::ZERO => (target, Self::Gains(stat.clone())),
            Event::Changed { target, ref stat, by, .. } if by < Fixed::ZERO => (target, Self::Loses(stat.clone())),
            _ => return None,
        })
    }
}

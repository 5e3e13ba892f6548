//! Paths such as `Imp.attack`, which lead to values in a file.

mod location;
mod outline;
mod search;
mod steps;

pub(super) use location::{Location, Spot};
pub(super) use outline::Outline;
pub(super) use search::Found;

//! Paths to values, such as `teams.Marsh.Bog imp.count`, which follow the schema and the file.

mod location;
mod search;
mod steps;

pub(super) use location::{Location, Spot};

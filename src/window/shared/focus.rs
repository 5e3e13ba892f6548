//! What the mouse and the keys are pointed at.

use super::action::Action;
use bevy::prelude::*;

/// The action of the button that is pointed at, by mouse or by keys. It outlives the button being rebuilt.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Focus(pub Option<Action>);

/// Whether the workbench is taking the keys as text.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Typing(pub bool);

/// Of some things with places, the one that lies most nearly in a direction from `from`.
pub(crate) fn towards<T>(from: Vec2, direction: Vec2, places: impl Iterator<Item = (T, Vec2)>) -> Option<T> {
    let cost = |place: Vec2| (place - from).dot(direction) + 2.5 * (place - from).perp_dot(direction).abs();
    places
        .filter(|(_, place)| (*place - from).dot(direction) > 4.0)
        .min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)))
        .map(|best| best.0)
}

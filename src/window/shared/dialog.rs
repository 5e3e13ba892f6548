//! What is open over the screen.

use super::action::Action;
use crate::rules::FighterId;
use bevy::prelude::*;

#[derive(Resource, Clone, Default, PartialEq)]
pub(crate) enum Dialog {
    #[default]
    None,
    Menu,
    Help,
    Inspect(FighterId),
    /// A question, and the label and action of saying yes.
    Ask(&'static str, &'static str, Action),
}

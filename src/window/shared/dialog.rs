//! What is open over the screen.

use super::action::Action;
use crate::rules::{Definitions, FighterBundle, FighterId};
use bevy::prelude::*;
use std::sync::Arc;

#[derive(Resource, Clone, Default)]
pub(crate) enum Dialog {
    #[default]
    None,
    Menu,
    Help,
    Inspect(FighterId),
    /// The sheet of a stack outside a battle.
    Study(Arc<Definitions>, Box<FighterBundle>),
    /// A question, and the label and action of saying yes.
    Ask(String, &'static str, Action),
}

impl Dialog {
    pub fn is_open(&self) -> bool {
        !matches!(self, Self::None)
    }
}

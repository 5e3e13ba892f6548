//! Who steps a battle, and who commands each team.

use crate::{
    ai::Players,
    rules::{Command, Control},
};
use bevy::prelude::*;

/// Who runs the [`super::CombatStep`] schedule.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Driver {
    /// The plugin calls [`super::advance`] in every `Update`.
    #[default]
    EveryUpdate,
    /// The app calls [`super::step`] or [`super::advance`] itself.
    Manual,
}

/// Who commands each side. It can change at any turn, and starting a battle leaves it as it is.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls(pub [Control; 2]);

/// A checked command from outside, for the fighter whose turn it is.
#[derive(Resource, Default)]
pub(super) struct GivenCommand(pub Option<Command>);

/// The AIs of the two teams.
#[derive(Resource)]
pub(super) struct TeamAis(pub Players);

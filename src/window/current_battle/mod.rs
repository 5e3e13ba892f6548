//! The battle in progress, as a state machine that draws nothing. [`state`] has the states.

mod aim;
mod begin;
mod computer;
mod controls;
mod drive;
mod history;
mod playback;
mod predictions;
mod record;
mod state;

pub(super) use aim::{Offer, Positions, Selection};
pub(super) use begin::Begin;
pub(super) use playback::{AnimationClock, Cue};
pub(super) use predictions::{Predictions, Review};
pub(super) use record::Record;
pub use state::CurrentBattle;

use super::shared::{FrameSystems, Screen};
use crate::{
    battle::{Controls, Driver},
    rules::Control,
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // The window gives every command itself, so that an AI never holds up a frame.
    app.insert_resource(Driver::Manual)
        .insert_resource(Controls([Control::Player; 2]))
        .add_message::<Begin>()
        .add_systems(Update, (begin::begin, drive::drive).chain().in_set(FrameSystems::Play))
        .add_systems(OnExit(Screen::Battle), |mut commands: Commands| commands.remove_resource::<CurrentBattle>())
        .add_plugins((controls::plugin, aim::plugin, playback::plugin, predictions::plugin));
}

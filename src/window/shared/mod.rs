//! What every part of the window uses. Nothing here knows of a battle in progress.

mod action;
pub(super) mod art;
mod canvas;
mod dialog;
mod focus;
mod frame;
pub(super) mod job;
mod launch;
mod notice;
mod screen;
mod settings;
pub(super) mod theme;

pub use action::Action;
pub(super) use action::{Request, Setting};
pub(super) use canvas::Canvas;
pub(super) use dialog::Dialog;
pub(super) use focus::{Focus, Typing, towards};
pub(super) use frame::{FrameSystems, Refresh, StayAwake};
pub use launch::Launch;
pub(super) use notice::Notice;
pub use screen::Screen;
pub(super) use settings::{DataFolder, Settings};

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Canvas>()
        .init_resource::<Dialog>()
        .init_resource::<Focus>()
        .init_resource::<Typing>()
        .add_message::<Action>()
        .add_message::<Notice>()
        .add_message::<Request>()
        .add_plugins((frame::plugin, theme::plugin, art::plugin, settings::plugin));
}

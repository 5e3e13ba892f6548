//! What shows the current battle, and what opens over any screen.

pub(super) mod battlefield;
pub(super) mod dialog;
pub(super) mod hud;
mod toasts;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((toasts::plugin, dialog::plugin, battlefield::plugin, hud::plugin));
}

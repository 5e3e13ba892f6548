//! What shows the current battle, and what opens over any screen.

pub(super) mod battlefield;
mod chance;
pub(super) mod dialog;
pub(super) mod hud;
mod toasts;

use bevy::prelude::*;
use chance::chance_text;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((toasts::plugin, dialog::plugin, battlefield::plugin, hud::plugin));
}

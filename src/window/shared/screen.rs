//! Which screen is shown.

use bevy::prelude::*;

/// What fills the window.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the screen of its name")]
pub enum Screen {
    #[default]
    Title,
    Campaign,
    Skirmish,
    Scenarios,
    Replays,
    Settings,
    Battle,
}

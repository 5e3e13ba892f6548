//! The window's parts, put together.

use super::{
    current_battle, drawing, input, loading, screens,
    shared::{self, DataFolder, Launch},
    workbench,
};
use crate::CombatPlugin;
use bevy::prelude::*;
use std::path::PathBuf;

/// The whole game but for the window itself and the workbench's panel, so that it also runs headless.
pub struct GamePlugin {
    /// What to open first.
    pub launch: Launch,
    /// Where progress, settings and replays are kept.
    pub data_folder: PathBuf,
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.launch.clone()).insert_resource(DataFolder(self.data_folder.clone())).add_plugins((
            CombatPlugin,
            shared::plugin,
            input::plugin,
            loading::plugin,
            screens::plugin,
            current_battle::plugin,
            drawing::plugin,
            workbench::plugin,
        ));
    }
}

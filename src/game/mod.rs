//! The window. It sends commands and shows events, and decides no rule.

mod action;
mod arena;
mod art;
mod bench;
mod bout;
mod dialog;
mod hud;
mod input;
mod job;
mod loading;
mod notice;
mod screens;
mod settings;
mod theme;
mod watcher;
mod window;

pub use action::Action;
pub use bench::Bench;
pub use bout::Bout;
pub use screens::Screen;
pub use theme::Button;
pub use window::run;

use crate::{CombatPlugin, scenario::Origin};
use bevy::prelude::*;
use std::path::PathBuf;

/// What the command line asked the window for.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    /// The file to open, in place of the menu.
    pub origin: Option<Origin>,
    /// The seed of its battle.
    pub seed: Option<u64>,
    /// Values to change in it, by path.
    pub set: Vec<(String, String)>,
}

/// The whole game but for the window itself and the workbench's panel, so that it also runs headless.
pub struct GamePlugin {
    /// What to open first.
    pub launch: Launch,
    /// Where progress, settings and replays are kept.
    pub data_folder: PathBuf,
}

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum GameSystems {
    /// Clicks and keys become actions.
    Input,
    /// Actions are carried out, and finished work is taken in.
    Act,
    /// The battle moves on.
    Play,
    /// Its events are cued, one after another.
    Cue,
    /// What follows from the battle's new state is set going.
    Follow,
    /// Whatever is stale is built anew.
    Build,
    /// Everything moves.
    Animate,
}

/// Asks for the screen to be built again from the current state.
#[derive(Message, Default)]
struct Refresh;

/// Asks for more frames. Without it, the window sleeps until the next input.
#[derive(Message, Default)]
struct StayAwake;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        use GameSystems::{Act, Animate, Build, Cue, Follow, Input, Play};
        app.insert_resource(self.launch.clone())
            .insert_resource(settings::DataFolder(self.data_folder.clone()))
            .add_message::<Refresh>()
            .add_message::<StayAwake>()
            .configure_sets(Update, (Input, Act, Play, Cue, Follow, Build, Animate).chain())
            .add_plugins((CombatPlugin, theme::plugin, art::plugin, notice::plugin, settings::plugin, input::plugin))
            .add_plugins((
                dialog::plugin,
                loading::plugin,
                screens::plugin,
                bout::plugin,
                arena::plugin,
                hud::plugin,
                bench::plugin,
            ))
            // These systems are tiny, and handing them to other threads costs more than running them.
            .edit_schedule(Update, |schedule| {
                schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
            });
    }
}

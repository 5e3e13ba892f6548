//! The window. It sends commands and shows events, and decides no rule.
//!
//! Each module below imports only from those above it.

mod shared;

mod current_battle;

mod drawing;

mod screens;

mod watcher;

mod workbench;

mod loading;

mod guard;

mod input;

mod plugin;

mod desktop;

pub use current_battle::CurrentBattle;
pub use desktop::run;
pub use plugin::GamePlugin;
pub use shared::{Action, Launch, Screen, theme::Button};
pub use workbench::Workbench;

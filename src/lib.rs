#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, reason = "some of what the folders share is only for the window")
)]

mod ai;
pub mod balance;
pub mod battle;
#[doc(hidden)]
pub mod cli;
pub mod format;
pub mod log;
pub mod play;
pub mod rules;
pub mod scenario;
pub mod sim;
#[cfg(feature = "window")]
#[doc(hidden)]
pub mod window;

pub use battle::CombatPlugin;
pub use play::{BattleSimulator, Monster, SimulationError, simulate_battle};
pub use scenario::Scenario;

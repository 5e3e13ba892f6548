//! Many battles at once: odds, sweeps, tuning, rankings and reports.
//!
//! Work runs on the current `rayon` pool. Every total is an exact sum, so results are the same on any number of
//! threads.

mod baseline;
mod batch;
mod breakpoints;
mod charts;
mod exact;
mod matrix;
mod move_table;
mod outcomes;
mod percent;
mod positions;
pub(crate) mod report;
mod review;
mod summary;
mod sweep;
mod tally;
mod tune;

pub use baseline::{Baseline, Movement, Shift};
pub use batch::{Batch, Error, Watch};
pub use breakpoints::{StrikesToKill, strikes_to_kill};
pub use exact::{ExactOdds, exact};
pub use matrix::{Matrix, Standing, matrix};
pub use review::{BattleReview, FighterTotals, assumed_ais};
pub use summary::{Bar, CauseShare, FighterShare, Rate, Summary};
pub use sweep::{Axis, Point, Sweep, sweep};
pub use tune::{Sample, Tuning, tune};

pub(crate) use percent::{percent, whole_points};

//! Many battles at once: odds, sweeps, tuning, rankings and reports.
//!
//! Work runs on the current `rayon` pool. Every total is an exact sum, so results are the same on any number of
//! threads.

mod baseline;
mod batch;
mod exact;
mod move_table;
mod outcomes;
mod percent;
mod positions;
mod quantity;
pub(crate) mod report;
mod review;
mod roster;
mod statistics;
mod strikes;
mod summary;
mod sweep;
mod tally;
mod tune;
mod watch;
mod weigh;
mod worker;

pub use baseline::{Baseline, Movement, Shift};
pub use batch::{Batch, Error};
pub use exact::{ExactOdds, exact};
pub use review::{BattleReview, FighterTotals, assumed_ais};
pub use roster::{
    Disagreement, Draft, DraftedLine, DraftedStack, DraftedTeam, Matrix, Pair, Price, Priced, Prices, Roster, Standing,
    Verdict, matrix,
};
pub use statistics::{Mean, Rate};
pub use strikes::{StrikesToKill, strikes_to_kill};
pub use summary::{Bar, CauseShare, FighterShare, Summary};
pub use sweep::{Axis, Point, Sweep, sweep};
pub use tune::{Sample, Tuning, tune, tune_measure};
pub use watch::Watch;
pub use weigh::{Breakpoint, SecondOpinion, Weighed, Weight, Weights, usual_weighing_runs, weigh};

pub(crate) use percent::{percent, whole_points};
pub(crate) use quantity::Unit;
pub(crate) use sweep::setting;

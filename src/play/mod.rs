//! Whole games without a window: logs, expectations, replays, campaigns, skirmishes and the team-battle interface.

mod campaign_odds;
mod monsters;
mod progress;
mod progress_file;
mod replay;
mod skirmish;
mod store;
mod verify;

pub use campaign_odds::{CampaignOdds, campaign_odds};
pub use monsters::{BattleSimulator, Monster, SimulationError, simulate_battle};
pub use progress::{CampaignProgress, Next};
pub use progress_file::ProgressFile;
pub use replay::Replay;
pub use skirmish::{Difficulty, random_army};
pub use verify::{Verdict, verify};

pub(crate) use verify::check_duel;
#[cfg(feature = "window")]
pub(crate) use {
    skirmish::Skirmish,
    store::{Store, slug},
};

use crate::scenario::{Error, Origin, Sources};

/// Any file that Fray reads, parsed but not yet validated.
#[derive(Clone, Debug)]
pub enum File {
    /// A scenario, library or campaign.
    Ron(Sources),
    /// A recorded battle.
    Replay(Replay),
}

impl File {
    /// Reads a file, and tells its kind by what is in it.
    pub fn open(origin: Origin) -> Result<Self, Error> {
        Self::noting(origin, &mut Vec::new())
    }

    /// Also notes in `tried` each library that it sets out to read.
    pub(crate) fn noting(origin: Origin, tried: &mut Vec<Origin>) -> Result<Self, Error> {
        let text = origin.read()?;
        if text.is_replay() {
            Replay::parse(origin, &text.text).map(Self::Replay)
        } else {
            Sources::noting(origin, text, tried).map(Self::Ron)
        }
    }

    /// Refuses a `--seed` or a `--set` that this kind of file would ignore.
    pub(crate) fn check_options(&self, seed: Option<u64>, set: &[(String, String)]) -> Result<(), Error> {
        let refusal = match self {
            Self::Replay(_) if seed.is_some() => "--seed cannot change a replay, which has a seed of its own",
            Self::Replay(_) if !set.is_empty() => "--set cannot change a replay",
            Self::Ron(sources) if seed.is_some() && sources.has_battles() => {
                "--seed is for one battle, and a campaign draws its own seeds"
            }
            _ => return Ok(()),
        };
        Err(Error::new(refusal))
    }
}

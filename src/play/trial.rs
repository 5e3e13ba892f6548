//! How far each AI gets through a campaign.

use super::Progress;
use crate::{
    balance::{Batch, Error, Watch, report::Grid},
    rules::{Ai, Name},
    scenario::Campaign,
};
use rayon::prelude::*;
use serde::Serialize;

/// The results of playing a campaign many times, with rewards taken at random and no second tries.
#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    /// The tries for each AI.
    pub runs: u64,
    /// The battles' names.
    pub battles: Vec<Name>,
    /// For each AI, how many tries won each battle.
    pub wins: Vec<(Ai, Vec<u64>)>,
}

/// Lets every AI play a campaign through.
pub fn trial(campaign: &Campaign, batch: &Batch, watch: &Watch) -> Result<Trial, Error> {
    watch.plan(batch.runs * Ai::ALL.len() as u64);
    let none = || vec![0; campaign.stages.len()];
    let wins = |ai| {
        let play = |run| {
            let mut progress = Progress::new(campaign, batch.seed_of(run));
            while watch.check().is_ok() && progress.play_step(campaign, ai)? {}
            watch.tick(1);
            watch.check().map(|()| (0..campaign.stages.len()).map(|stage| u64::from(stage < progress.won)).collect())
        };
        let add = |a: Vec<u64>, b: Vec<u64>| Ok(a.into_iter().zip(b).map(|(a, b)| a + b).collect());
        (0..batch.runs).into_par_iter().map(play).try_reduce(none, add).map(|wins| (ai, wins))
    };
    let wins = [Ai::Random, Ai::Classic, Ai::Greedy, Ai::Lookahead].into_iter().map(wins).collect::<Result<_, _>>()?;
    Ok(Trial { runs: batch.runs, battles: campaign.stages.iter().map(|stage| stage.name.clone()).collect(), wins })
}

impl Trial {
    /// A row for each battle, and a column for each AI, with each rate put into words by `show`.
    pub fn grid(&self, show: fn(f64) -> String) -> Grid {
        let heads = ["Battle".into()].into_iter().chain(self.wins.iter().map(|(ai, _)| ai.to_string()));
        let row = |(stage, name): (usize, &Name)| {
            [name.to_string()]
                .into_iter()
                .chain(self.wins.iter().map(|(_, wins)| show(wins[stage] as f64 / self.runs as f64)))
                .collect()
        };
        [heads.collect()].into_iter().chain(self.battles.iter().enumerate().map(row)).collect()
    }
}

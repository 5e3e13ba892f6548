//! How far each AI gets through a campaign.

use super::CampaignProgress;
use crate::{
    balance::{
        Batch, Error, Watch, percent,
        report::{Chart, Findings, Grid, Report, listed},
    },
    rules::{Ai, Name, Outcome},
    scenario::Campaign,
};
use rayon::prelude::*;
use serde::Serialize;

/// The results of playing a campaign many times, with rewards taken at random and no second tries.
#[derive(Clone, Debug, Serialize)]
pub struct CampaignOdds {
    /// The tries for each AI.
    pub runs: u64,
    /// The battles' names.
    pub battles: Vec<Name>,
    /// For each AI, how many tries won each battle.
    pub wins: Vec<(Ai, Vec<u64>)>,
    /// For each AI, how many tries were stopped at each battle by a draw.
    pub draws: Vec<(Ai, Vec<u64>)>,
    /// The same by a timeout.
    pub timeouts: Vec<(Ai, Vec<u64>)>,
}

/// How one AI's tries at one battle ended.
#[derive(Clone, Copy, Default)]
struct Counts {
    wins: u64,
    draws: u64,
    timeouts: u64,
}

/// Lets every AI play a campaign through, or the one that it is [played by](crate::scenario::Sources::played_by).
pub fn campaign_odds(campaign: &Campaign, batch: &Batch, watch: &Watch) -> Result<CampaignOdds, Error> {
    let ais = campaign.sources.ai().map_or(vec![Ai::Random, Ai::Classic, Ai::Greedy, Ai::Lookahead], |ai| vec![ai]);
    watch.plan(batch.runs * ais.len() as u64);
    let mut by_ai = Vec::new();
    for ai in ais {
        let tries = (0..batch.runs).into_par_iter().map(|run| one_try(campaign, ai, batch.seed_of(run), watch));
        let none = || vec![Counts::default(); campaign.battles.len()];
        by_ai.push((ai, tries.try_reduce(none, |total, more| Ok(add(total, more)))?));
    }
    let column = |count: fn(&Counts) -> u64| {
        by_ai.iter().map(|(ai, by_battle)| (*ai, by_battle.iter().map(count).collect())).collect()
    };
    Ok(CampaignOdds {
        runs: batch.runs,
        battles: campaign.battles.iter().map(|battle| battle.name.clone()).collect(),
        wins: column(|counts| counts.wins),
        draws: column(|counts| counts.draws),
        timeouts: column(|counts| counts.timeouts),
    })
}

fn one_try(campaign: &Campaign, ai: Ai, seed: u64, watch: &Watch) -> Result<Vec<Counts>, Error> {
    let mut progress = CampaignProgress::new(campaign, seed);
    let mut setback = None;
    while setback.is_none() && progress.won < campaign.battles.len() {
        watch.check()?;
        setback = progress.setback_in_step(campaign, ai)?;
    }
    watch.tick(1);
    let counts = |battle| Counts {
        wins: u64::from(battle < progress.won),
        draws: u64::from(battle == progress.won && setback == Some(Outcome::Draw)),
        timeouts: u64::from(battle == progress.won && setback == Some(Outcome::Timeout)),
    };
    Ok((0..campaign.battles.len()).map(counts).collect())
}

fn add(mut total: Vec<Counts>, more: Vec<Counts>) -> Vec<Counts> {
    for (total, more) in total.iter_mut().zip(more) {
        total.wins += more.wins;
        total.draws += more.draws;
        total.timeouts += more.timeouts;
    }
    total
}

impl CampaignOdds {
    /// A row for each battle, and a column for each AI, with each rate put into words by `show`.
    fn grid(&self, show: fn(f64) -> String) -> Grid {
        let heads = ["Battle".into()].into_iter().chain(self.wins.iter().map(|(ai, _)| ai.to_string()));
        let row = |(battle, name): (usize, &Name)| {
            [name.to_string()]
                .into_iter()
                .chain(self.wins.iter().map(|(_, wins)| show(wins[battle] as f64 / self.runs as f64)))
                .collect()
        };
        [heads.collect()].into_iter().chain(self.battles.iter().enumerate().map(row)).collect()
    }
}

impl Findings for CampaignOdds {
    fn report(&self) -> Report<'_> {
        let share = |wins: u64| wins as f64 / self.runs as f64;
        let finishes =
            |(ai, wins): &(Ai, Vec<u64>)| format!("{ai} {}", percent(share(wins.last().copied().unwrap_or(0))));
        let finishes = listed(self.wins.iter().rev().map(finishes));
        let mut report =
            Report::new(format!("Of {} tries, the share that finish the campaign is: {finishes}.", self.runs));
        report.heading("The share that win each battle and all before it");
        report.chart(Chart::HeatMap {
            rows: self.wins.iter().map(|(ai, _)| ai.to_string()).collect(),
            columns: self.battles.iter().map(Name::to_string).collect(),
            rates: self.wins.iter().flat_map(|(_, wins)| wins).map(|&wins| Some(share(wins))).collect(),
        });
        report.table(self.grid(percent));
        let total = |counts: &[(Ai, Vec<u64>)]| counts.iter().flat_map(|(_, by_battle)| by_battle).sum::<u64>();
        let [draws, timeouts] = [total(&self.draws), total(&self.timeouts)];
        let note = format!("Not all were defeats: {draws} tries ended in a draw and {timeouts} in a timeout.");
        report.notes((draws + timeouts > 0).then_some(note));
        report
    }

    fn rows(&self) -> Grid {
        self.grid(|rate| rate.to_string())
    }
}

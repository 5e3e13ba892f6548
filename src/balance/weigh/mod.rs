//! What matters in a fight: how far the result shifts when one thing is removed or raised.

mod breakpoint;
mod changes;
mod scales;
mod second_opinion;

pub use breakpoint::Breakpoint;
pub use second_opinion::SecondOpinion;

use super::{Batch, Error, Mean, Watch, batch::usual_runs, quantity::Quantity, statistics::errors_to_stand_out};
use crate::{
    rules::{Ai, Fixed, Name, Setup},
    scenario::{self, Scenario, printable},
};
use breakpoint::Scan;
use changes::{Change, Kind, nudged};
use rayon::prelude::*;
use scales::{Scales, Series};
use serde::Serialize;

/// The most changes that are weighed.
const CHANGES: usize = 2_000;
/// The most fighters in a battle that is weighed, each of which brings several changes.
const FIGHTERS: usize = 400;
/// The most battles for each change, whose readings are all kept.
const RUNS: u64 = 1_000_000;
/// A change first plays this part of its battles, and the rest only if its shift is still in doubt.
const FIRST_PART: u64 = 4;
/// A shift is beyond doubt once it is this many times its margin.
const BEYOND_DOUBT: f64 = 8.0;
/// With fewer battles than this, where there are dice, any shift may be noise.
const FEWEST_RUNS: u64 = 30;
/// The part of a change's battles that each value plays in the search for a breakpoint.
const SCAN_PART: u64 = 10;
/// The least jump at a breakpoint: of a win rate, or as a share of a measure.
const LEAST_JUMP: f64 = 0.05;

/// What has been done to something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Weighed {
    /// An ability or a trait has been taken from a team's fighters.
    Removed,
    /// A number has grown by a tenth, or a whole one by at least 1.
    Raised,
}

/// One change, and what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weight {
    /// The ability, the trait or the number.
    pub name: Name,
    /// The team that has it, unless it is a definition's.
    pub team: Option<Name>,
    /// The number's path, or that of the list which it was taken from.
    pub path: String,
    /// What has been done.
    pub change: Weighed,
    /// A number's old and new value, unless it is a formula.
    pub values: Option<[Fixed; 2]>,
    /// The change as `--set` takes it.
    pub set: String,
    /// The result with the change, less that without.
    pub shift: f64,
    /// The lower end of the shift's 95% interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The battles that it comes from.
    pub runs: u64,
    /// Whether luck could give such a shift to one of so many changes.
    pub is_noise: bool,
    /// Whether it is an ability that nobody used.
    pub is_never_used: bool,
    /// A jump within a tenth of the number, either way.
    pub breakpoint: Option<Breakpoint>,
    /// The shift under the second AI, if that was asked.
    pub second_opinion: Option<SecondOpinion>,
}

impl Weight {
    /// The shift with its interval.
    pub fn mean(&self) -> Mean {
        Mean { mean: self.shift, low: self.low, high: self.high }
    }
}

/// All the changes to a scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weights {
    /// The teams' names.
    pub teams: [Name; 2],
    /// The AIs that played them.
    pub ais: [Ai; 2],
    /// The AI that played both for a second opinion, if any did.
    pub second_ai: Option<Ai>,
    /// The measure that was followed, if it was not the first team's win rate.
    pub measure: Option<String>,
    /// The most battles for each change.
    pub runs: u64,
    /// The result with no change.
    pub base: Mean,
    /// The largest shift first.
    pub rows: Vec<Weight>,
    /// The changes that would make the file invalid or a battle run away, as `--set` takes them.
    pub left_out: Vec<String>,
}

/// The battles for each change that weigh a small battle in some seconds.
pub fn usual_weighing_runs(setup: &Setup) -> u64 {
    usual_runs(10_000, setup.ais())
}

fn refuse_past(limit: u64, count: u64, what: &str) -> Result<(), scenario::Error> {
    if count > limit {
        return Err(scenario::Error::new(format!(
            "weighing has a limit of {limit} {what}, and here there are {count}"
        )));
    }
    Ok(())
}

/// Weighs each ability, trait and number of a scenario, by the first team's win rate or by a measure.
pub fn weigh(scenario: &Scenario, measure: Option<&str>, batch: &Batch, watch: &Watch) -> Result<Weights, Error> {
    let setup = &scenario.setup;
    let quantity = Quantity::named(measure, setup)?;
    refuse_past(RUNS, batch.runs, "runs")?;
    refuse_past(FIGHTERS as u64, setup.fighters.len() as u64, "fighters")?;
    let changes = changes::of(scenario);
    refuse_past(CHANGES as u64, changes.len() as u64, "abilities, traits and numbers")?;
    watch.plan(batch.runs * (2 + changes.len() as u64));

    let scales = Scales { quantity, batch: *batch, watch };
    let tally = batch.tally(setup, watch)?;
    let mut base = Series::new(setup);
    scales.extend(&mut base, batch.runs)?;
    let (result, least_jump) = match quantity {
        Quantity::WinRate => (tally.rate(0).into(), LEAST_JUMP),
        Quantity::Measure(measure) => (tally.mean(measure), LEAST_JUMP * tally.mean(measure).mean.abs()),
    };
    let scan = Scan { scales, sources: &scenario.sources, runs: batch.runs.div_ceil(SCAN_PART), least_jump };
    let weighing = Weighing { scenario, scales, base: &base, scan, errors: errors_to_stand_out(changes.len()) };
    let weights: Vec<_> = changes.par_iter().map(|change| weighing.weigh(change)).collect::<Result<_, _>>()?;

    let mut rows = Vec::new();
    let mut left_out = Vec::new();
    for (change, weight) in changes.iter().zip(weights) {
        let is_never_used =
            matches!(change.kind, Kind::Removal(Some(ability)) if tally.abilities[ability.0 as usize].times == 0);
        match weight {
            Some(weight) if batch.runs < FEWEST_RUNS && !tally.is_certain => {
                rows.push((change, Weight { is_never_used, is_noise: true, breakpoint: None, ..weight }));
            }
            Some(weight) => rows.push((change, Weight { is_never_used, ..weight })),
            None => left_out.push(as_set(change)),
        }
    }
    rows.sort_by(|a, b| b.1.shift.abs().total_cmp(&a.1.shift.abs()));
    let second_ai = second_opinion::ask(scales, scenario, base.turns, &mut rows)?;
    Ok(Weights {
        teams: setup.teams.each_ref().map(|team| team.name.clone()),
        ais: setup.ais(),
        second_ai,
        measure: measure.map(|name| printable(name.trim())),
        runs: batch.runs,
        base: result,
        rows: rows.into_iter().map(|(_, row)| row).collect(),
        left_out,
    })
}

fn as_set(change: &Change) -> String {
    let (path, value) = change.setting();
    printable(&format!("{path}={value}"))
}

/// What the weighing of each change shares.
struct Weighing<'a> {
    scenario: &'a Scenario,
    scales: Scales<'a>,
    base: &'a Series,
    scan: Scan<'a>,
    /// The standard errors beyond which a shift is no noise.
    errors: f64,
}

impl Weighing<'_> {
    /// `None` if the change cannot be made or played.
    fn weigh(&self, change: &Change) -> Result<Option<Weight>, Error> {
        let scales = &self.scales;
        scales.watch.check()?;
        let Ok(setup) = changes::with(&self.scenario.sources, change.setting()) else { return Ok(None) };
        let mut series = Series::new(&setup);
        let mut shift = Mean::default();
        for runs in [scales.batch.runs.div_ceil(FIRST_PART), scales.batch.runs] {
            if !scales.try_to_extend(&mut series, runs)? {
                return Ok(None);
            }
            shift = scales.shift(self.base, &series);
            // That also holds where no battle has changed at all.
            if runs >= 1_000 && shift.mean.abs() >= BEYOND_DOUBT * shift.margin() {
                scales.watch.tick(scales.batch.runs - runs);
                break;
            }
        }
        let values = match &change.kind {
            Kind::Number { value, range } => Some([*value, nudged(*value, range, 1.0)]),
            Kind::Removal(_) | Kind::Formula => None,
        };
        Ok(Some(Weight {
            name: change.name.clone(),
            team: change.side.map(|side| setup.team(side).name.clone()),
            path: printable(&change.path),
            change: if matches!(change.kind, Kind::Removal(_)) { Weighed::Removed } else { Weighed::Raised },
            values,
            set: as_set(change),
            shift: shift.mean,
            low: shift.low,
            high: shift.high,
            runs: series.readings.len() as u64,
            is_noise: !shift.stands_out_from(0.0, self.errors),
            is_never_used: false,
            breakpoint: self.scan.around(change, &series)?,
            second_opinion: None,
        }))
    }
}

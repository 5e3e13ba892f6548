//! Weighing some changes again under another AI, which may use an ability well that the first wastes.

use super::{
    Weight,
    changes::{self, Change},
    scales::{Scales, Series},
};
use crate::{
    balance::{Error, Mean, statistics::Z},
    rules::{Ai, Setup},
    scenario::Scenario,
};
use rayon::prelude::*;
use serde::Serialize;

/// The most changes that get a first look, and of those, that get a closer one.
const LOOKS: usize = 16;
const CLOSER_LOOKS: usize = 3;
/// A look at fewer battles than this shows nothing.
const FEWEST_RUNS: u64 = 40;
/// The turns that `Greedy` plays in all, for each run of the batch.
const TURNS_FOR_EACH_RUN: u64 = 20;
/// The battles that `Classic` plays in all, likewise.
const BATTLES_FOR_EACH_RUN: u64 = 200;
/// The standard errors by which two AIs must differ.
const ERRORS: f64 = 3.0;

/// A change's shift under the second AI.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SecondOpinion {
    /// With its interval.
    #[serde(flatten)]
    pub shift: Mean,
    /// Whether it clearly goes the other way, or matters where the first AI found that it does not.
    pub disagrees: bool,
}

/// Adds opinions to some rows, which are sorted. It returns the AI, unless the battle is too long to ask one.
pub(super) fn ask(
    scales: Scales,
    scenario: &Scenario,
    turns: u64,
    rows: &mut [(&Change, Weight)],
) -> Result<Option<Ai>, Error> {
    let setup = &scenario.setup;
    let runs = scales.batch.runs;
    let (ai, battles) = match setup.searching_ai() {
        Some(_) => (Ai::Classic, BATTLES_FOR_EACH_RUN * runs),
        None => (Ai::Greedy, TURNS_FOR_EACH_RUN * runs / turns.max(1) / setup.fighters.len().div_ceil(10) as u64),
    };
    // Abilities are where AIs differ, so they come first, even those that seem not to matter.
    let mut chosen: Vec<_> =
        rows.iter_mut().filter(|(change, row)| change.is_of_an_ability() || !row.is_noise).collect();
    chosen.sort_by_key(|(change, _)| !change.is_of_an_ability());
    chosen.truncate(LOOKS.min((battles / 2 / FEWEST_RUNS).saturating_sub(1) as usize));
    if chosen.is_empty() {
        return Ok(None);
    }
    scales.watch.plan(battles);
    let series = |setup: &Setup| Series::new(&setup.clone().played_by(ai));
    let mut base = series(setup);
    let mut looks = Vec::new();
    for (change, row) in chosen {
        let changed = changes::with(&scenario.sources, change.setting())?;
        looks.push((series(&changed), row));
    }
    for most in [LOOKS, CLOSER_LOOKS] {
        looks.truncate(most);
        let runs = (base.readings.len() as u64 + battles / 2 / (looks.len() as u64 + 1)).min(runs.max(2_000));
        if !scales.try_to_extend(&mut base, runs)? {
            return Ok(None);
        }
        let look = |(series, row): &mut (Series, &mut Weight)| {
            if scales.try_to_extend(series, runs)? {
                row.second_opinion = Some(opinion(row, scales.shift(&base, series)));
            }
            Ok::<_, Error>(())
        };
        looks.par_iter_mut().try_for_each(look)?;
        looks.sort_by(|a, b| doubt(b.1).total_cmp(&doubt(a.1)));
    }
    Ok(Some(ai))
}

fn opinion(row: &Weight, shift: Mean) -> SecondOpinion {
    let goes_the_other_way = shift.mean * row.shift < 0.0 && shift.stands_out_from(0.0, Z);
    let matters_after_all = row.is_noise && shift.stands_out_from(0.0, ERRORS);
    SecondOpinion {
        shift,
        disagrees: (goes_the_other_way || matters_after_all) && shift.differs_from(&row.mean(), ERRORS),
    }
}

/// How much a row's second opinion looks like a disagreement, in margins.
fn doubt(row: &Weight) -> f64 {
    let Some(SecondOpinion { shift, .. }) = row.second_opinion else { return f64::MIN };
    let against = if row.is_noise { shift.mean.abs() } else { -shift.mean * row.shift.signum() };
    against / shift.margin().max(f64::MIN_POSITIVE)
}

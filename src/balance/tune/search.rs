//! The steps of a search: survey the range, narrow in, and confirm.

use super::{curve::Curve, trial::Trial};
use crate::{
    balance::{Axis, Batch, Error, Watch, quantity::Quantity, statistics::Z, sweep::variant},
    rules::Setup,
    scenario::Sources,
};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// How far from the goal a result may be and still have reached it: in all, or for a measure as a share of the goal.
const TOLERANCE: f64 = 0.025;
/// For a goal of 0, it is this share of the spread of results over the range.
const TOLERANCE_OF_RANGE: f64 = 0.002;
/// The most evenly spaced values in the first, rough look at the whole range.
const SURVEY_VALUES: usize = 512;
/// The battles for each of them.
const SURVEY_RUNS: u64 = 300;
/// The most crossings of the goal that are followed up, and the most near misses.
const LEADS: usize = 4;
/// The most picks that are tried on fresh seeds.
const PICKS: usize = 6;
/// Batches of this size are sharp enough to pick by.
const SHARP_RUNS: u64 = 8_000;
/// The fewest battles that confirm a rate.
const FEWEST_CONFIRMING: u64 = 2_000;
/// Confirming stops at about this many, for a rate that lies on the very edge of the tolerance.
const MOST_CONFIRMING: u64 = 60_000;
/// A difference of this many 95% margins, or three standard errors, is no noise.
const CLEAR: f64 = 1.5;

pub(super) struct Search<'a> {
    sources: &'a Sources,
    axis: &'a Axis,
    quantity: Quantity,
    goal: f64,
    batch: Batch,
    watch: &'a Watch,
    pub survey: Curve,
    /// The rates on fresh seeds.
    confirmed: Curve,
}

impl<'a> Search<'a> {
    /// Begins with a rough look at the whole range.
    pub fn survey(
        sources: &'a Sources,
        axis: &'a Axis,
        quantity: Quantity,
        goal: f64,
        batch: Batch,
        watch: &'a Watch,
    ) -> Result<Self, Error> {
        let last = axis.count() - 1;
        // A bad range is refused before any battle is played.
        variant(sources, [(axis, 0)])?;
        variant(sources, [(axis, last)])?;

        let steps = last.clamp(1, SURVEY_VALUES - 1);
        let even = (0..=steps).map(|step| (last as u128 * step as u128 / steps as u128) as usize);
        // Small values are where a wide range usually has its detail.
        let small = std::iter::successors(Some(1), |index| Some(index + 1 + index / 8));
        let indices = even.chain(small.take_while(|&index| index < last)).collect();

        let mut search =
            Self { sources, axis, quantity, goal, batch, watch, survey: Curve::new(goal), confirmed: Curve::new(goal) };
        search.survey = search.measure(indices, batch.runs.min(SURVEY_RUNS))?;
        Ok(search)
    }

    /// The index of the value that comes nearest the goal on fresh seeds.
    pub fn find_best(&mut self) -> Result<usize, Error> {
        let mut runs = self.batch.runs;
        let mut curve = Curve::new(self.goal);
        for _ in 0..PICKS {
            let pick = self.narrow_in(&mut curve, runs)?;
            self.confirm(pick)?;
            if self.reaches_goal(pick) {
                break;
            }
            let nearest_crossing = curve.crossings().into_iter().min_by_key(|[before, _]| before.abs_diff(pick));
            for side in nearest_crossing.into_iter().flatten() {
                self.confirm(side)?;
            }
            let may_reach = |&index: &usize| curve.miss(index) <= self.tolerance() + CLEAR * curve.margin(index);
            let has_hope = curve.points.keys().filter(|&&index| !self.confirmed.has(index)).any(may_reach);
            if has_hope && runs < SHARP_RUNS {
                // Luck has misled the search, and has as likely misled it about the neighbours.
                runs = (4 * runs).clamp(FEWEST_CONFIRMING, SHARP_RUNS);
                curve.points.clear();
            }
            curve.points.extend(self.confirmed.points.clone());
        }
        Ok(self.confirmed.nearest_first()[0])
    }

    fn tolerance(&self) -> f64 {
        if self.quantity == Quantity::WinRate {
            return TOLERANCE;
        }
        let [lowest, highest] = self.survey.extremes().map(|index| self.survey.result(index));
        if self.goal == 0.0 { TOLERANCE_OF_RANGE * (highest - lowest) } else { TOLERANCE * self.goal.abs() }
    }

    /// The trial of a value that has been confirmed.
    pub fn confirmed(&self, index: usize) -> Trial {
        self.confirmed.points[&index]
    }

    pub fn reaches_goal(&self, index: usize) -> bool {
        self.confirmed.miss(index) <= self.tolerance()
    }

    /// The nearest two values in a row whose confirmed rates lie either side of the goal.
    pub fn cliff_near(&self, index: usize) -> Option<[usize; 2]> {
        let cliffs = self.confirmed.crossings().into_iter().filter(|&[before, after]| before + 1 == after);
        cliffs.min_by_key(|[before, _]| before.abs_diff(index))
    }

    /// Whether the best value's rate differs from some other value's, or from that of the file as it is.
    pub fn has_effect(&self, best: usize) -> Result<bool, Error> {
        let [lowest, highest] = self.survey.extremes();
        // The extremes of many small batches lie far apart by luck alone.
        let luck = 2.0 * (self.survey.margin(lowest) + self.survey.margin(highest));
        if self.survey.result(highest) - self.survey.result(lowest) > luck {
            return Ok(true);
        }
        let differs = |other: Trial| other.mean().differs_from(&self.confirmed(best).mean(), CLEAR * Z);
        let as_it_is = self.play_fresh_seeds(&self.sources.scenario()?.setup)?;
        let needs_changing = (as_it_is.mean().mean - self.goal).abs() > self.tolerance();
        if differs(as_it_is) || needs_changing && self.reaches_goal(best) {
            return Ok(true);
        }
        for index in BTreeSet::from([lowest, highest]) {
            if differs(self.play_fresh_seeds(&variant(self.sources, [(self.axis, index)])?.setup)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Measures ever closer to the goal, and returns the nearest point once nothing is left to try around it.
    fn narrow_in(&self, curve: &mut Curve, runs: u64) -> Result<usize, Error> {
        let mut wanted = self.leads();
        loop {
            wanted.retain(|&index| !curve.has(index));
            curve.points.extend(self.measure(wanted, runs)?.points);
            let best = curve.nearest_first()[0];
            let is_spot_on = curve.miss(best) <= curve.margin(best).min(self.tolerance()) / 4.0;
            wanted = self.next_to_try(curve, best);
            if is_spot_on || wanted.iter().all(|&index| curve.has(index)) {
                return Ok(best);
            }
        }
    }

    /// The survey's nearest misses, and both sides of its nearest crossings.
    fn leads(&self) -> BTreeSet<usize> {
        let survey = &self.survey;
        let miss = |&[before, after]: &[usize; 2]| survey.miss(before).min(survey.miss(after));
        let mut crossings = survey.crossings();
        crossings.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
        let near_misses = survey.nearest_first().into_iter().take(LEADS);
        near_misses.chain(crossings.into_iter().take(LEADS).flatten()).collect()
    }

    /// The best point's known neighbours, the values halfway to them, and those halfway across each crossing.
    fn next_to_try(&self, curve: &Curve, best: usize) -> BTreeSet<usize> {
        let before = [curve.before(best), self.survey.before(best)].into_iter().flatten().max();
        let after = [curve.after(best), self.survey.after(best)].into_iter().flatten().min();
        let around = before.into_iter().chain(after).flat_map(|neighbour| [neighbour, neighbour.midpoint(best)]);
        let crossings = curve.crossings().into_iter().take(2 * LEADS);
        around.chain(crossings.map(|[before, after]| before.midpoint(after))).collect()
    }

    /// Plays a batch at each of some values, all on the same seeds.
    fn measure(&self, indices: BTreeSet<usize>, runs: u64) -> Result<Curve, Error> {
        let batch = Batch { runs, ..self.batch };
        self.watch.plan(runs * indices.len() as u64);
        let play = |index| {
            self.watch.check()?;
            let scenario = variant(self.sources, [(self.axis, index)])?;
            Ok((index, Trial::play(&scenario.setup, self.quantity, &batch, self.watch)?))
        };
        let results: Vec<Result<_, Error>> = indices.into_par_iter().map(play).collect();
        self.watch.check()?;
        let mut curve = Curve::new(self.goal);
        curve.points = results.into_iter().collect::<Result<_, _>>()?;
        Ok(curve)
    }

    fn confirm(&mut self, index: usize) -> Result<(), Error> {
        if !self.confirmed.has(index) {
            let trial = self.play_fresh_seeds(&variant(self.sources, [(self.axis, index)])?.setup)?;
            self.confirmed.points.insert(index, trial);
        }
        Ok(())
    }

    /// Plays batches that the search has not seen, until it is clear whether the rate is within the tolerance.
    fn play_fresh_seeds(&self, setup: &Setup) -> Result<Trial, Error> {
        let mut seed = self.batch.seed;
        let mut play = |runs| {
            seed = seed.wrapping_add(1);
            self.watch.plan(runs);
            let trial = Trial::play(setup, self.quantity, &Batch { runs, seed, precision: None }, self.watch)?;
            self.watch.check().map(|()| trial)
        };
        let mut trial = play(self.batch.runs.max(FEWEST_CONFIRMING))?;
        loop {
            let result = trial.mean();
            let gap_to_the_edge = ((result.mean - self.goal).abs() - self.tolerance()).abs();
            if gap_to_the_edge >= CLEAR * result.margin() || trial.outcomes.runs() >= MOST_CONFIRMING {
                return Ok(trial);
            }
            trial = trial + play(trial.outcomes.runs() / 2)?;
        }
    }
}

//! Finding the value that gives a win rate, on a curve that may fall, wander or jump.

use super::{Axis, Batch, Error, Rate, Watch, sweep::variant};
use crate::scenario::Sources;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// The most values in the first, rough look at the whole range.
const SURVEY: usize = 512;
/// The battles for each of them.
const SURVEY_RUNS: u64 = 300;
/// The most crossings of the goal that are followed up, and the most near misses.
const LEADS: usize = 4;
/// How far from the goal a rate may be and still have reached it.
const TOLERANCE: f64 = 0.025;

/// A value and the first team's win rate with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sample {
    /// The value.
    pub value: Value,
    /// The rate.
    pub win_rate: f64,
    /// The same with its interval.
    #[serde(skip)]
    pub rate: Rate,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuning {
    /// The path that was varied.
    pub path: String,
    /// The rate that was asked for.
    pub goal: f64,
    /// The value that comes nearest.
    #[serde(flatten)]
    pub best: Sample,
    /// Whether that is within 2.5 points of the goal.
    pub reached: bool,
    /// If not, the neighbouring values between which the rate jumps past the goal.
    pub cliff: Option<[Sample; 2]>,
}

impl Tuning {
    /// Whether the rate reaches the goal or jumps past it somewhere in the range.
    pub fn is_in_range(&self) -> bool {
        self.reached || self.cliff.is_some()
    }

    /// The best value, as RON.
    pub fn value(&self) -> String {
        self.best.value.as_str().map_or_else(|| self.best.value.to_string(), String::from)
    }

    /// The finding in a sentence or two, about the first team.
    pub fn verdict(&self, team: &str) -> String {
        let (Self { path, best, .. }, goal) = (self, 100.0 * self.goal);
        let nearest = format!("{path} = {} gives {team} {}", self.value(), best.rate);
        match &self.cliff {
            _ if self.reached => format!("{nearest}."),
            Some([before, after]) => format!(
                "No value gives {goal:.0}%: the rate jumps past it at a cliff, from {} at {} to {} at {}. The nearest: {nearest}.",
                before.rate, before.value, after.rate, after.value
            ),
            None => format!("No value in the range gives {goal:.0}%. The nearest: {nearest}."),
        }
    }
}

/// Rates by the index of their value.
type Curve = BTreeMap<usize, Rate>;

/// The neighbouring points of a curve that lie either side of the goal.
fn crossings(curve: &Curve, goal: f64) -> impl Iterator<Item = (usize, usize)> {
    let pairs = curve.iter().zip(curve.iter().skip(1));
    pairs.filter(move |(a, b)| (a.1.rate < goal) != (b.1.rate < goal)).map(|(a, b)| (*a.0, *b.0))
}

/// Finds the value on an axis that brings the first team's win rate nearest `goal`.
///
/// It surveys the whole range roughly, and then closes in on each crossing and near miss with full batches.
pub fn tune(sources: &Sources, axis: &Axis, goal: f64, batch: &Batch, watch: &Watch) -> Result<Tuning, Error> {
    let last = axis.count() - 1;
    [0, last].into_iter().try_for_each(|index| variant(sources, [(axis, index)]).map(drop))?;
    let measure = |indices: BTreeSet<usize>, batch: Batch| -> Result<Curve, Error> {
        watch.plan(batch.runs * indices.len() as u64);
        let rate = |index| {
            watch.check()?;
            Ok((index, batch.summarise(&variant(sources, [(axis, index)])?.setup, watch)?.win_rates[0]))
        };
        let curve = indices.into_par_iter().map(rate).collect::<Vec<Result<_, Error>>>().into_iter().collect();
        watch.check().and(curve)
    };
    let steps = last.clamp(1, SURVEY - 1);
    let even = (0..=steps).map(|step| (last as u128 * step as u128 / steps as u128) as usize);
    // Small values are where a wide range usually has its detail.
    let small = std::iter::successors(Some(1), |index| Some(index + 1 + index / 8)).take_while(|&index| index < last);
    let survey = measure(even.chain(small).collect(), Batch { runs: batch.runs.min(SURVEY_RUNS), ..*batch })?;

    let miss = |rate: &Rate| (rate.rate - goal).abs();
    let mut nearest: Vec<_> = survey.keys().copied().collect();
    nearest.sort_by(|a, b| miss(&survey[a]).total_cmp(&miss(&survey[b])));
    let mut crossed: Vec<_> = crossings(&survey, goal).collect();
    crossed.sort_by(|a, b| {
        miss(&survey[&a.0]).min(miss(&survey[&a.1])).total_cmp(&miss(&survey[&b.0]).min(miss(&survey[&b.1])))
    });
    let mut wanted: BTreeSet<_> =
        nearest.into_iter().take(LEADS).chain(crossed.into_iter().take(LEADS).flat_map(<[_; 2]>::from)).collect();

    let mut curve = Curve::new();
    let best = loop {
        curve.extend(measure(wanted, *batch)?);
        // Of equally near values, one beside a crossing says the most.
        let beside: BTreeSet<_> = crossings(&curve, goal).flat_map(<[_; 2]>::from).collect();
        let order = |a: &usize, b: &usize| {
            miss(&curve[a]).total_cmp(&miss(&curve[b])).then(beside.contains(b).cmp(&beside.contains(a)))
        };
        let best = curve.keys().copied().min_by(order).unwrap_or(0);
        let below = curve
            .range(..best)
            .next_back()
            .into_iter()
            .chain(survey.range(..best).next_back())
            .map(|point| *point.0)
            .max();
        let above = curve
            .range(best + 1..)
            .next()
            .into_iter()
            .chain(survey.range(best + 1..).next())
            .map(|point| *point.0)
            .min();
        let around = below.into_iter().chain(above).flat_map(|neighbour| [neighbour, neighbour.midpoint(best)]);
        let halves = crossings(&curve, goal).take(2 * LEADS).map(|(before, after)| before.midpoint(after));
        wanted = around.chain(halves).filter(|index| !curve.contains_key(index)).collect();
        if wanted.is_empty() || miss(&curve[&best]) <= curve[&best].margin().min(TOLERANCE) / 4.0 {
            break best;
        }
    };
    let sample = |index| Sample { value: axis.json(index), win_rate: curve[&index].rate, rate: curve[&index] };
    let reached = miss(&curve[&best]) <= TOLERANCE;
    let cliff = crossings(&curve, goal).min_by_key(|(before, _)| before.abs_diff(best)).filter(|_| !reached);
    Ok(Tuning {
        path: axis.path.clone(),
        goal,
        best: sample(best),
        reached,
        cliff: cliff.map(|(before, after)| [sample(before), sample(after)]),
    })
}

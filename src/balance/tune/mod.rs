//! Finding the value that gives a win rate, on a curve that may fall, wander or jump.

mod curve;
mod search;

use super::{Axis, Batch, Error, Rate, Watch, outcomes::Outcomes, percent};
use crate::scenario::Sources;
use search::Search;
use serde::Serialize;
use serde_json::Value;

/// How far from the goal a rate may be and still have reached it.
const TOLERANCE: f64 = 0.025;

/// A value and how the battles with it ended, on seeds that the search did not use.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sample {
    /// The value.
    pub value: Value,
    /// The first team's win rate.
    pub win_rate: f64,
    /// The rate of draws.
    pub draw_rate: f64,
    /// The rate of timeouts.
    pub timeout_rate: f64,
    /// The number of battles.
    pub runs: u64,
    /// The win rate with its interval.
    #[serde(skip)]
    pub rate: Rate,
}

impl Sample {
    fn new(value: Value, outcomes: Outcomes) -> Self {
        Self {
            value,
            win_rate: outcomes.win_rate().rate,
            draw_rate: outcomes.draw_rate(),
            timeout_rate: outcomes.timeout_rate(),
            runs: outcomes.runs(),
            rate: outcomes.win_rate(),
        }
    }

    /// `50.2% ± 0.9`, and the draws and timeouts if there were any.
    fn rates_in_words(&self) -> String {
        let unwon = [(self.draw_rate, "draws"), (self.timeout_rate, "timeouts")];
        let unwon = unwon.into_iter().filter(|(rate, _)| *rate > 0.0);
        let unwon: Vec<_> = unwon.map(|(rate, name)| format!("{} {name}", percent(rate))).collect();
        if unwon.is_empty() { self.rate.to_string() } else { format!("{} (with {})", self.rate, unwon.join(" and ")) }
    }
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
    /// Whether any value in the range gives another rate than the file does as it is.
    pub has_effect: bool,
}

impl Tuning {
    /// Whether the value is worth setting: it matters, and the rate reaches the goal or jumps past it there.
    pub fn is_in_range(&self) -> bool {
        self.has_effect && (self.reached || self.cliff.is_some())
    }

    /// The best value, as RON.
    pub fn value(&self) -> String {
        self.best.value.as_str().map_or_else(|| self.best.value.to_string(), String::from)
    }

    /// The finding in a sentence or two, about the first team.
    pub fn verdict(&self, team: &str) -> String {
        let path = &self.path;
        let rates = self.best.rates_in_words();
        let nearest = format!("{path} = {} gives {team} {rates}", self.value());
        let goal = percent(self.goal).replace(".0%", "%");
        if !self.has_effect {
            return format!("{path} has no effect in this range, beyond noise: {team} wins about {rates} throughout.");
        }
        if self.reached {
            return format!("{nearest}.");
        }
        match &self.cliff {
            Some([before, after]) => format!(
                "No value gives {goal}: the rate jumps past it at a cliff, from {} at {} to {} at {}. The nearest: {nearest}.",
                before.rates_in_words(),
                before.value,
                after.rates_in_words(),
                after.value
            ),
            None => format!("No value in the range gives {goal}. The nearest: {nearest}."),
        }
    }
}

/// Finds the value on an axis that brings the first team's win rate nearest `goal`.
///
/// It surveys the whole range roughly, closes in on each crossing and near miss with full batches, and then confirms
/// its pick on fresh seeds.
pub fn tune(sources: &Sources, axis: &Axis, goal: f64, batch: &Batch, watch: &Watch) -> Result<Tuning, Error> {
    let mut search = Search::survey(sources, axis, goal, *batch, watch)?;
    let best = search.find_best()?;
    let reached = search.reaches_goal(best);
    let cliff = if reached { None } else { search.cliff_near(best) };
    let sample = |index| Sample::new(axis.json(index), search.confirmed(index));
    Ok(Tuning {
        path: axis.path.clone(),
        goal,
        best: sample(best),
        reached,
        cliff: cliff.map(|sides| sides.map(sample)),
        has_effect: search.has_effect(best)?,
    })
}

//! Finding the value that gives a win rate or a measure, on a curve that may fall, wander or jump.

mod curve;
mod search;
mod trial;

use super::{
    Axis, Batch, Error, Mean, Rate, Watch, percent,
    quantity::{Quantity, Unit},
    sweep::setting,
};
use crate::{
    rules::Name,
    scenario::{Sources, printable},
};
use search::Search;
use serde::Serialize;
use serde_json::Value;
use trial::Trial;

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
    /// The mean of the measure that was aimed at, if any.
    #[serde(flatten)]
    pub mean: Option<Mean>,
}

impl Sample {
    fn new(value: Value, trial: Trial, is_of_a_measure: bool) -> Self {
        let outcomes = trial.outcomes;
        Self {
            mean: is_of_a_measure.then(|| trial.mean()),
            value,
            win_rate: outcomes.win_rate().rate,
            draw_rate: outcomes.draw_rate(),
            timeout_rate: outcomes.timeout_rate(),
            runs: outcomes.runs(),
            rate: outcomes.win_rate(),
        }
    }

    /// `50.2% ± 0.9`, and the draws and timeouts if there were any; or else the measure's mean.
    fn in_words(&self) -> String {
        if let Some(mean) = self.mean {
            return mean.to_string();
        }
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
    /// The first team.
    #[serde(skip)]
    pub team: Name,
    /// The measure that was aimed at, if it was not that team's win rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    /// The rate or mean that was asked for.
    pub goal: f64,
    /// The value that comes nearest.
    #[serde(flatten)]
    pub best: Sample,
    /// Whether that is within 2.5 points of the goal, or for a measure within 2.5% of it.
    pub reached: bool,
    /// If not, the neighbouring values between which the rate jumps past the goal.
    pub cliff: Option<[Sample; 2]>,
    /// Whether any value in the range gives another rate than the file does as it is.
    pub has_effect: bool,
    /// The values of the rough look at the whole range, and what each gave.
    #[serde(skip)]
    pub survey: Vec<(String, Mean)>,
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
        let result = self.best.in_words();
        let (subject, what) = match &self.measure {
            Some(measure) => (format!("a mean `{measure}` of"), "mean"),
            None => (team.into(), "rate"),
        };
        let nearest = format!("{} gives {subject} {result}", setting(path, &self.value()));
        let goal = Unit::of(self.measure.as_ref()).show_exactly(self.goal);
        if !self.has_effect {
            return format!(
                "{path} has no effect in this range, beyond noise: it gives {subject} about {result} throughout."
            );
        }
        if self.reached {
            return format!("{nearest}.");
        }
        match &self.cliff {
            Some([before, after]) => format!(
                "No value gives {goal}: the {what} jumps past it at a cliff, from {} at {} to {} at {}. The nearest: {nearest}.",
                before.in_words(),
                before.value,
                after.in_words(),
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
    search(sources, axis, None, goal, batch, watch)
}

/// The same for the mean of a measure.
pub fn tune_measure(
    sources: &Sources,
    axis: &Axis,
    measure: &str,
    goal: f64,
    batch: &Batch,
    watch: &Watch,
) -> Result<Tuning, Error> {
    search(sources, axis, Some(measure), goal, batch, watch)
}

fn search(
    sources: &Sources,
    axis: &Axis,
    measure: Option<&str>,
    goal: f64,
    batch: &Batch,
    watch: &Watch,
) -> Result<Tuning, Error> {
    let setup = sources.scenario()?.setup;
    let mut search = Search::survey(sources, axis, Quantity::named(measure, &setup)?, goal, *batch, watch)?;
    let best = search.find_best()?;
    let reached = search.reaches_goal(best);
    let cliff = if reached { None } else { search.cliff_near(best) };
    let sample = |index| Sample::new(axis.json(index), search.confirmed(index), measure.is_some());
    Ok(Tuning {
        path: axis.path.clone(),
        team: setup.teams[0].name.clone(),
        measure: measure.map(|name| printable(name.trim())),
        survey: search.survey.points.iter().map(|(&index, trial)| (axis.value(index), trial.mean())).collect(),
        goal,
        best: sample(best),
        reached,
        cliff: cliff.map(|sides| sides.map(sample)),
        has_effect: search.has_effect(best)?,
    })
}

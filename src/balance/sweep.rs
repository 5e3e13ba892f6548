//! Win rates over one or two ranges of values, on the same seeds.

use super::{Batch, Error, Summary, Watch};
use crate::{
    rules::Fixed,
    scenario::{self, Scenario, Sources, printable},
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};
use std::str::FromStr;

/// The most points in a sweep.
const POINTS: usize = 10_000;
/// The most rows of fighters in all of a sweep's points together.
const ROWS: usize = 2_000_000;

/// A path and the values to give it: `Imp.attack=5..20`, `Sting.effects.0.power=0.5..1.5:0.1` or `Imp.count=5,10`.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// The path, as typed.
    pub path: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    Range { from: Fixed, step: Fixed, len: usize },
    List(Vec<String>),
}

impl Axis {
    /// From `from` up to and including `to`, by a `step` above 0.
    pub fn range(path: &str, from: Fixed, to: Fixed, step: Fixed) -> Self {
        let len = to.minus(from).0.max(0) / step.0.max(1) + 1;
        Self { path: path.into(), values: Values::Range { from, step, len: len as usize } }
    }

    /// The same range in longer steps, if it has many more than `most` values.
    #[must_use]
    pub fn thinned(self, most: usize) -> Self {
        let Values::Range { from, step, len } = self.values else { return self };
        let stride = (len / most.max(1)).max(1);
        Self { values: Values::Range { from, step: Fixed(step.0 * stride as i64), len: len.div_ceil(stride) }, ..self }
    }

    /// How many values it has: at least one.
    pub fn count(&self) -> usize {
        match &self.values {
            Values::Range { len, .. } => *len,
            Values::List(values) => values.len(),
        }
    }

    /// One of its values, as RON.
    pub fn value(&self, index: usize) -> String {
        match &self.values {
            Values::Range { from, step, .. } => Fixed(from.0 + step.0 * index as i64).to_string(),
            Values::List(values) => values[index].clone(),
        }
    }

    /// Its values, if they are a list and no range.
    pub(crate) fn listed(&self) -> &[String] {
        match &self.values {
            Values::Range { .. } => &[],
            Values::List(values) => values,
        }
    }

    /// Whether setting it wipes out what has been set at another path, however the two are spelt.
    pub(crate) fn replaces(&self, path: &str, sources: &Sources) -> bool {
        let after =
            |value: &str| sources.clone().with(&[(path.into(), value.into()), (self.path.clone(), self.value(0))]);
        after("1").ok().zip(after("2").ok()).is_some_and(|(one, two)| !one.differ_from(&two))
    }

    pub(super) fn json(&self, index: usize) -> Value {
        let value = self.value(index);
        value.parse::<serde_json::Number>().map_or_else(|_| value.into(), Value::Number)
    }
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORMS: &str = "write PATH=FROM..TO, PATH=FROM..TO:STEP or PATH=A,B,C, as in Imp.attack=5..20";
        let (path, values) = text
            .replace("..=", "..")
            .rsplit_once('=')
            .map(|(path, values)| (printable(path.trim()), printable(values)))
            .ok_or(FORMS)?;
        let Some((from, rest)) = values.split_once("..") else {
            let mut depth = 0;
            let is_separator = |letter| {
                depth += i32::from(letter == '(' || letter == '[') - i32::from(letter == ')' || letter == ']');
                letter == ',' && depth == 0
            };
            let values: Vec<String> = values.split(is_separator).map(|value| value.trim().into()).collect();
            return if values.iter().any(String::is_empty) {
                Err(FORMS.into())
            } else {
                Ok(Self { path, values: Values::List(values) })
            };
        };
        if from.trim().starts_with('+') && !path.ends_with(['+', '-', '*']) {
            return Err(scenario::ambiguous(&path, values.trim()));
        }
        let number = |text: &str| {
            let number = text.trim().parse::<f64>().ok().filter(|number| number.abs() <= 1e12);
            number
                .map(Fixed::from)
                .ok_or_else(|| format!("`{text}` is not a number within the limit of ±10^12: {FORMS}"))
        };
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        let usual_step = if from.contains('.') || to.contains('.') { 0.1.into() } else { Fixed::ONE };
        let from = number(from)?;
        let to = number(to)?;
        let step = step.map_or(Ok(usual_step), number)?;
        if from > to {
            Err(format!("the range runs backwards: write {to}..{from}"))
        } else if step <= Fixed::ZERO {
            Err("the step must be at least 0.0001".into())
        } else {
            Ok(Self::range(&path, from, to, step))
        }
    }
}

/// `Imp.attack = 5`, or `Imp.attack *= 1.1`.
pub(crate) fn setting(path: &str, value: &str) -> String {
    match path.strip_suffix(['+', '-', '*']).filter(|stem| !stem.ends_with('.')) {
        Some(stem) => format!("{stem} {}= {value}", &path[stem.len()..]),
        None => format!("{path} = {value}"),
    }
}

/// A scenario with one value from each axis.
pub(super) fn variant<'a>(
    sources: &Sources,
    picks: impl IntoIterator<Item = (&'a Axis, usize)>,
) -> Result<Scenario, scenario::Error> {
    let mut sources = sources.clone();
    picks.into_iter().try_for_each(|(axis, index)| sources.set(&axis.path, &axis.value(index)))?;
    sources.scenario()
}

/// One batch of a sweep.
#[derive(Clone, Debug, Serialize)]
pub struct Point {
    /// Each path's value here.
    pub values: Map<String, Value>,
    /// What the batch found.
    #[serde(flatten)]
    pub summary: Summary,
}

/// The batches of a sweep. With two axes, the second runs fastest.
#[derive(Clone, Debug, Serialize)]
pub struct Sweep {
    /// What was varied.
    #[serde(skip)]
    pub axes: Vec<Axis>,
    /// The results.
    pub points: Vec<Point>,
}

/// Plays a batch at every combination of the values of one or two axes.
pub fn sweep(sources: &Sources, axes: &[Axis], batch: &Batch, watch: &Watch) -> Result<Sweep, Error> {
    let refuse = |message: String| Err(scenario::Error::new(message).into());
    let count = axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.count()));
    let most = POINTS.min(ROWS / sources.scenario()?.setup.fighters.len());
    match axes {
        [first, second] if second.replaces(&first.path, sources) => {
            return refuse(format!("`{}` is varied twice", first.path));
        }
        [_] | [_, _] if count > most => {
            return refuse(format!(
                "this sweep has {count} points, past the limit of {most}: give a step, as in 1..1000:50"
            ));
        }
        [_] | [_, _] => {}
        _ => return refuse("a sweep varies one or two values".into()),
    }
    let picks = |point: usize| {
        let inner = axes.get(1).map_or(1, Axis::count);
        axes.iter().zip([point / inner, point % inner])
    };
    // A bad value is refused before any battle is played.
    (0..count)
        .into_par_iter()
        .find_map_first(|point| watch.check().is_ok().then(|| variant(sources, picks(point)).err())?)
        .map_or(Ok(()), Err)?;
    watch.plan(batch.runs.saturating_mul(count as u64));
    let point = |point| {
        watch.check()?;
        let summary = batch.summarise(&variant(sources, picks(point))?.setup, watch)?;
        Ok(Point { values: picks(point).map(|(axis, index)| (axis.path.clone(), axis.json(index))).collect(), summary })
    };
    let points = (0..count)
        .into_par_iter()
        .map(point)
        .collect::<Vec<Result<_, Error>>>()
        .into_iter()
        .collect::<Result<_, _>>()?;
    watch.check().map(|()| Sweep { axes: axes.into(), points })
}

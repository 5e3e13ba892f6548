//! What a command follows: the first team's win rate, or a measure.

use super::{Error, Mean, Rate, percent};
use crate::{
    rules::{MeasureId, Setup},
    scenario::{self, unknown},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    WinRate,
    Measure(MeasureId),
}

impl Quantity {
    /// A measure by its name, or else the win rate.
    pub fn named(measure: Option<&str>, setup: &Setup) -> Result<Self, Error> {
        let Some(name) = measure else { return Ok(Self::WinRate) };
        let refusal = || scenario::Error::new(unknown("measure", name, setup.definitions.measure_names()));
        Ok(Self::Measure(setup.definitions.measure_named(name).ok_or_else(refusal)?))
    }
}

/// How the numbers of a quantity are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Percent,
    Number,
}

impl Unit {
    /// That of a measure, or else of the win rate.
    pub fn of<T>(measure: Option<T>) -> Self {
        if measure.is_some() { Self::Number } else { Self::Percent }
    }

    /// `55.1% ± 0.7`, or `6.80 ± 0.02`.
    pub fn show(self, mean: Mean) -> String {
        match self {
            Self::Percent => Rate { rate: mean.mean, low: mean.low, high: mean.high }.to_string(),
            Self::Number => mean.to_string(),
        }
    }

    /// `50%`, or `6.5`.
    pub fn show_exactly(self, value: f64) -> String {
        match self {
            Self::Percent => percent(value).replace(".0%", "%"),
            Self::Number => value.to_string(),
        }
    }

    /// What its numbers are multiplied by to be shown.
    pub fn scale(self) -> f64 {
        if self == Self::Percent { 100.0 } else { 1.0 }
    }
}

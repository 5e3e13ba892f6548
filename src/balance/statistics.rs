//! Rates and means with their intervals, and telling a finding from luck.

use super::percent::{percent, points};
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use std::{fmt, ops::Add};

/// The standard errors on each side of a 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;
/// The chance that luck alone gives any finding, among all that a command looks for.
const FALSE_ALARMS: f64 = 0.01;
/// From this many readings on, Student's distribution is the normal one to three places.
const MANY: u64 = 3_000;

/// The standard errors by which the largest of so many differences must stand out.
pub(super) fn errors_to_stand_out(differences: usize) -> f64 {
    Normal::standard().inverse_cdf(1.0 - FALSE_ALARMS / 2.0 / differences.max(1) as f64)
}

/// The log of a rate's odds, on which advantages add up. A rate near an end is taken as 1% from it.
pub(super) fn logit(rate: f64) -> f64 {
    let rate = rate.clamp(0.01, 0.99);
    libm::log(rate / (1.0 - rate))
}

/// The rate of a [`logit`].
pub(super) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

/// A share of battles, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rate {
    /// From 0 to 1.
    pub rate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Rate {
    pub(super) fn new(count: u64, runs: u64, is_certain: bool) -> Self {
        let runs = runs.max(1) as f64;
        let rate = count as f64 / runs;
        let pull = if is_certain { 0.0 } else { Z * Z / runs };
        let reach = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt();
        let end = |reach: f64| (rate + pull / 2.0 + reach) / (1.0 + pull);
        Self { rate, low: end(-reach).clamp(0.0, rate), high: end(reach).clamp(rate, 1.0) }
    }

    /// How far the interval reaches on its longer side.
    pub fn margin(&self) -> f64 {
        (self.high - self.rate).max(self.rate - self.low)
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&percent(self.rate))?;
        if self.margin() > 0.0 { write!(f, " ± {}", points(self.margin())) } else { Ok(()) }
    }
}

/// A mean over battles, with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mean {
    /// The mean.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Mean {
    /// How far the interval reaches on its longer side.
    pub fn margin(&self) -> f64 {
        (self.high - self.mean).max(self.mean - self.low)
    }

    /// Whether it is more than so many standard errors from a value.
    pub(super) fn stands_out_from(&self, value: f64, errors: f64) -> bool {
        (self.mean - value).abs() > errors / Z * self.margin()
    }

    /// The same of another mean, from other battles.
    pub(super) fn differs_from(&self, other: &Self, errors: f64) -> bool {
        (self.mean - other.mean).abs() > errors / Z * self.margin().hypot(other.margin())
    }

    /// The decimal places that are worth showing.
    pub(super) fn places(&self) -> usize {
        let size = self.mean.abs().max(self.margin());
        [100.0, 10.0, 0.1].into_iter().position(|least| size >= least || size == 0.0).unwrap_or(4)
    }
}

impl From<Rate> for Mean {
    fn from(Rate { rate, low, high }: Rate) -> Self {
        Self { mean: rate, low, high }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places();
        let least_shown = 0.1_f64.powi(places as i32);
        write!(f, "{:.places$}", self.mean)?;
        if self.margin() > 0.0 { write!(f, " ± {:.places$}", self.margin().max(least_shown)) } else { Ok(()) }
    }
}

/// Exact totals of whole readings, so that their order does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Readings {
    sum: i128,
    /// It wraps. What is wanted of it is the spread about the mean, which is far smaller.
    squares: i128,
}

impl Readings {
    #[inline]
    pub fn take(&mut self, reading: i64) {
        let reading = i128::from(reading);
        *self = *self + Self { sum: reading, squares: reading * reading };
    }

    /// The same readings, so many times over.
    pub fn repeated(self, times: u64) -> Self {
        Self { sum: self.sum * i128::from(times), squares: self.squares.wrapping_mul(times.into()) }
    }

    /// The mean of so many readings, each divided by `scale`.
    pub fn mean(&self, count: u64, scale: f64) -> Mean {
        let count = count.max(1);
        let [whole, left_over] = [self.sum / i128::from(count), self.sum % i128::from(count)];
        let about_whole = self.squares.wrapping_sub(whole.wrapping_mul(self.sum + left_over)) as u128;
        let spread = (about_whole as f64 - (left_over * left_over) as f64 / count as f64).max(0.0);
        let freedom = (count - 1).max(1) as f64;
        let student = StudentsT::new(0.0, 1.0, freedom).ok().filter(|_| count < MANY);
        let errors = student.map_or(Z, |student| student.inverse_cdf(0.975));
        let margin = errors * (spread / freedom / count as f64).sqrt() / scale;
        let mean = self.sum as f64 / count as f64 / scale;
        Mean { mean, low: mean - margin, high: mean + margin }
    }
}

impl Add for Readings {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, squares: self.squares.wrapping_add(other.squares) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(readings: &[i64]) -> Mean {
        let mut totals = Readings::default();
        readings.iter().for_each(|&reading| totals.take(reading));
        totals.mean(readings.len() as u64, 1.0)
    }

    #[test]
    fn a_mean_has_students_interval_however_large_its_readings() {
        // The standard deviation is √2.5, and the quantile for 4 degrees of freedom is 2.7764.
        for offset in [0, -7, 1_000_000_000_000] {
            let mean = mean(&[1, 2, 3, 4, 5].map(|reading| reading + offset));
            assert_eq!(mean.mean, (3 + offset) as f64);
            assert!((mean.margin() - 1.9632).abs() < 0.001, "{mean:?}");
        }
        assert!((mean(&[0, 1]).margin() - 12.706 / 2.0).abs() < 0.001);
        assert_eq!(mean(&[i64::MAX / 2; 99]).margin(), 0.0);
    }
}

//! Whether a number sits beside a step, where a small change does nearly all that a larger one would.

use super::{
    changes::{self, Change, Kind, nudged},
    scales::{Scales, Series},
};
use crate::{
    balance::{Error, Mean},
    rules::Fixed,
    scenario::Sources,
};
use serde::Serialize;

/// The most steps that a tenth either way is cut into.
const STEPS: i64 = 8;
/// A breakpoint's step is this many times all the others together.
const TIMES_THE_REST: f64 = 3.0;
/// And it is this many standard errors.
const ERRORS: f64 = 3.5;

/// Two values close together, between which the result jumps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Breakpoint {
    /// The lower value.
    pub from: Fixed,
    /// The higher.
    pub to: Fixed,
    /// The jump.
    pub shift: f64,
}

/// Looks for steps around numbers.
pub(super) struct Scan<'a> {
    pub scales: Scales<'a>,
    pub sources: &'a Sources,
    pub runs: u64,
    /// A smaller jump is not worth a word.
    pub least_jump: f64,
}

impl Scan<'_> {
    /// `raised` is the series with the number raised.
    pub fn around(&self, change: &Change, raised: &Series) -> Result<Option<Breakpoint>, Error> {
        let Kind::Number { value, range } = &change.kind else { return Ok(None) };
        // At 0 a thing is simply gone.
        let lower = nudged(*value, range, -1.0);
        if lower == Fixed::ZERO {
            return Ok(None);
        }
        let Some(lowered) = self.play(change, lower)? else { return Ok(None) };
        if !self.is_a_jump(self.scales.shift(&lowered, raised)) {
            return Ok(None);
        }
        let mut ends = [-1.0, 1.0].map(|direction| nudged(*value, range, direction));
        ends.sort();
        let between = |step| Fixed(ends[0].0 + (ends[1].0 - ends[0].0) * step / STEPS);
        let mut values: Vec<_> = (0..=STEPS).map(between).collect();
        if range.is_whole {
            values.iter_mut().for_each(|value| *value = f64::from(*value).round().into());
        }
        values.dedup();
        let mut points = Vec::new();
        for value in values {
            points.extend(self.play(change, value)?.map(|series| (value, series)));
        }
        let steps: Vec<_> =
            points.array_windows().map(|[from, to]| (from.0, to.0, self.scales.shift(&from.1, &to.1))).collect();
        // Steps up and down add up, but for those that may be noise, which are left to cancel out.
        let (clear, unclear): (Vec<&Mean>, Vec<_>) =
            steps.iter().map(|(_, _, shift)| shift).partition(|shift| shift.stands_out_from(0.0, ERRORS));
        let total = clear.iter().map(|shift| shift.mean.abs()).sum::<f64>()
            + unclear.iter().map(|shift| shift.mean).sum::<f64>().abs();
        let largest = steps.iter().max_by(|a, b| a.2.mean.abs().total_cmp(&b.2.mean.abs())).filter(|_| steps.len() > 1);
        let does_it_all = |shift: Mean| shift.mean.abs() >= TIMES_THE_REST * (total - shift.mean.abs());
        let jump = largest.filter(|&&(_, _, shift)| self.is_a_jump(shift) && does_it_all(shift));
        Ok(jump.map(|&(from, to, shift)| Breakpoint { from, to, shift: shift.mean }))
    }

    fn is_a_jump(&self, shift: Mean) -> bool {
        shift.mean.abs() >= self.least_jump && shift.stands_out_from(0.0, ERRORS)
    }

    /// `None` if the file cannot have this value.
    fn play(&self, change: &Change, value: Fixed) -> Result<Option<Series>, Error> {
        let Ok(setup) = changes::with(self.sources, (change.path.clone(), value.to_string())) else { return Ok(None) };
        let mut series = Series::new(&setup);
        Ok(self.scales.try_to_extend(&mut series, self.runs)?.then_some(series))
    }
}

//! What the battles with one value have shown.

use crate::balance::{Batch, Error, Mean, Watch, outcomes::Outcomes, quantity::Quantity, statistics::Readings};
use crate::rules::Setup;
use std::ops::Add;

#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    quantity: Quantity,
    pub outcomes: Outcomes,
    /// Those of the quantity, if it is a measure.
    readings: Readings,
}

impl Trial {
    pub fn play(setup: &Setup, quantity: Quantity, batch: &Batch, watch: &Watch) -> Result<Self, Error> {
        let tally = batch.tally(setup, watch)?;
        let readings = match quantity {
            Quantity::WinRate => Readings::default(),
            Quantity::Measure(measure) => tally.measures[measure.0],
        };
        Ok(Self { quantity, outcomes: tally.outcomes(), readings })
    }

    /// The quantity's.
    pub fn mean(&self) -> Mean {
        match self.quantity {
            Quantity::WinRate => self.outcomes.win_rate().into(),
            Quantity::Measure(measure) => self.readings.mean(self.outcomes.runs(), measure.scale()),
        }
    }
}

impl Add for Trial {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { outcomes: self.outcomes + other.outcomes, readings: self.readings + other.readings, ..self }
    }
}

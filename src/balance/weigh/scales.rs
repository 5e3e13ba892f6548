//! Comparing two battles seed by seed, so that the luck that they share cancels out.

use crate::{
    balance::{
        Batch, Error, Mean, Watch,
        quantity::Quantity,
        statistics::Readings,
        worker::{Start, Worker},
    },
    rules::Setup,
};
use rayon::prelude::*;

/// The battles that a thread takes at a time.
const CHUNK: usize = 64;

/// A battle, and its readings on the first so many seeds of a batch.
pub(super) struct Series {
    start: Start,
    pub readings: Vec<i64>,
    /// The turns of the first battle.
    pub turns: u64,
    /// Whether that left nothing to chance, and so stands for all.
    is_certain: bool,
}

impl Series {
    pub fn new(setup: &Setup) -> Self {
        Self { start: Start::of(setup), readings: Vec::new(), turns: 0, is_certain: false }
    }
}

/// What is read, and on which seeds.
#[derive(Clone, Copy)]
pub(super) struct Scales<'a> {
    pub quantity: Quantity,
    pub batch: Batch,
    pub watch: &'a Watch,
}

impl Scales<'_> {
    /// Plays on until a series has so many readings.
    pub fn extend(&self, series: &mut Series, runs: u64) -> Result<(), Error> {
        let start = &series.start;
        let worker = || Worker::new(start, start.setup.ais(), self.watch);
        if series.readings.is_empty() {
            let mut worker = worker();
            series.readings.push(self.read(&mut worker, start, 0)?);
            series.turns = worker.sim.scheduler.decisions;
            series.is_certain = worker.is_certain();
        }
        let played = series.readings.len();
        series.readings.resize(played.max(runs as usize), series.readings[0]);
        if series.is_certain {
            return Ok(());
        }
        let play = |(chunk, readings): (usize, &mut [i64])| {
            let mut worker = worker();
            for (reading, run) in readings.iter_mut().zip(played + chunk * CHUNK..) {
                *reading = self.read(&mut worker, start, run as u64)?;
            }
            self.watch.tick(readings.len() as u64);
            Ok(())
        };
        let errors = series.readings[played..].par_chunks_mut(CHUNK).enumerate().map(play);
        errors.find_first(Result::is_err).unwrap_or(Ok(()))
    }

    /// The same, but a battle that runs away is no error. False if one did.
    pub fn try_to_extend(&self, series: &mut Series, runs: u64) -> Result<bool, Error> {
        match self.extend(series, runs) {
            Err(Error::Input(_)) => Ok(false),
            other => other.map(|()| true),
        }
    }

    fn read(&self, worker: &mut Worker, start: &Start, run: u64) -> Result<i64, Error> {
        let column = worker.play_one(start, &self.batch, run)?;
        Ok(match self.quantity {
            Quantity::WinRate => i64::from(column == 0),
            Quantity::Measure(measure) => worker.reading(start, measure),
        })
    }

    /// The mean of some readings.
    pub fn mean(&self, readings: impl ExactSizeIterator<Item = i64>) -> Mean {
        let count = readings.len() as u64;
        let mut totals = Readings::default();
        readings.for_each(|reading| totals.take(reading));
        totals.mean(count, if let Quantity::Measure(measure) = self.quantity { measure.scale() } else { 1.0 })
    }

    /// How far one series lies above another, on the seeds that both have played.
    pub fn shift(&self, from: &Series, to: &Series) -> Mean {
        self.mean(from.readings.iter().zip(&to.readings).map(|(from, to)| to - from))
    }
}

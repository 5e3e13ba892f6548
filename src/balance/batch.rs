//! Running many battles.

use super::{
    Rate, Summary, Watch,
    move_table::MoveTable,
    tally::Tally,
    worker::{Start, Worker},
};
use crate::{
    rules::{Ai, FighterId, RegularTurns, Runaway, Setup, limits, mix},
    scenario,
    sim::Snapshot,
};
use rayon::prelude::*;
use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

/// Why some balancing could not be done.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file, path or range is at fault.
    #[error(transparent)]
    Input(#[from] scenario::Error),
    /// [`Watch::stop`] was called before any result was in.
    #[error("stopped")]
    Stopped,
}

/// A default number of battles, cut down for AIs that take far longer over each.
pub(crate) fn usual_runs(under_classic: u64, ais: [Ai; 2]) -> u64 {
    let slowness = |ai| match ai {
        Ai::Classic | Ai::Random => 1,
        Ai::Greedy => 40,
        Ai::Lookahead => 200,
    };
    under_classic.div_ceil(slowness(ais[0]).max(slowness(ais[1])))
}

/// How many battles to play, and on which seeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batch {
    /// The number of battles; with a `precision`, the most.
    pub runs: u64,
    /// Battle `i` is played on `seed × 10⁹ + i`.
    pub seed: u64,
    /// Stops as soon as every outcome's 95% interval is within this much of its rate, on both sides.
    pub precision: Option<f64>,
}

impl Batch {
    /// `runs` battles at seed 0.
    pub fn of(runs: u64) -> Self {
        Self { runs, seed: 0, precision: None }
    }

    /// The seed on which one of the battles is played.
    #[inline]
    pub fn seed_of(&self, run: u64) -> u64 {
        self.seed.wrapping_mul(limits::RUNS).wrapping_add(run)
    }

    /// The same size on seeds of its own, for one numbered stage of some work.
    pub(super) fn for_stage(&self, stage: u64) -> Self {
        Self { seed: mix(self.seed, stage), ..*self }
    }

    /// Plays a scenario with its teams' AIs. If it is stopped, the summary is of the battles that had finished.
    ///
    /// ```
    /// use fray::balance::{Batch, Watch};
    ///
    /// let scenario = fray::Scenario::open("builtin:starter")?;
    /// let summary = Batch::of(1_000).run(&scenario.setup, &Watch::default())?;
    /// assert_eq!(summary.wins[0] + summary.wins[1] + summary.draws + summary.timeouts, 1_000);
    /// # Ok::<(), fray::balance::Error>(())
    /// ```
    pub fn run(&self, setup: &Setup, watch: &Watch) -> Result<Summary, Error> {
        watch.plan(if self.precision.is_some() { 0 } else { self.runs });
        let mut summary = self.summarise(setup, watch)?;
        summary.with_ids_reversed = self.with_ids_reversed(setup, &summary, watch);
        Ok(summary)
    }

    /// The same, without asking whether ids decide it, as part of work that has been planned.
    pub(super) fn summarise(&self, setup: &Setup, watch: &Watch) -> Result<Summary, Error> {
        Ok(Summary::new(setup, self, &self.tally(setup, watch)?))
    }

    pub(super) fn tally(&self, setup: &Setup, watch: &Watch) -> Result<Tally, Error> {
        BatchRun { start: Start::of(setup), ais: setup.ais(), batch: *self, watch }.play()
    }

    /// Each side's chance from a moment in a battle, on fresh dice, if these AIs play on.
    pub fn odds(&self, moment: &Snapshot, ais: [Ai; 2], watch: &Watch) -> Result<[Rate; 2], Error> {
        let tally = BatchRun { start: Start::at(&moment.setup, &moment.sim), ais, batch: *self, watch }.play()?;
        Ok([0, 1].map(|side| tally.rate(side)))
    }

    /// The first team's win rate with the order of ids reversed, where that is clearly another story.
    fn with_ids_reversed(&self, setup: &Setup, summary: &Summary, watch: &Watch) -> Option<f64> {
        const MATTERS: f64 = 0.1;
        let mut reversed = setup.clone();
        let mut ids: Vec<FighterId> = setup.fighters.iter().map(|bundle| bundle.fighter.id).collect();
        ids.sort();
        for bundle in &mut reversed.fighters {
            bundle.fighter.id = ids[ids.len() - 1 - ids.binary_search(&bundle.fighter.id).ok()?];
        }
        let runs = (summary.runs / 64).max(2_000 / ids.len().max(1) as u64).min(summary.runs).min(4_000);
        watch.plan(runs);
        let other = Self { runs, precision: None, ..*self }.summarise(&reversed, watch).ok()?.win_rates[0];
        let own = summary.win_rates[0];
        ((own.rate - other.rate).abs() >= MATTERS && (own.high < other.low || other.high < own.low))
            .then_some(other.rate)
    }
}

/// One position, to be played out many times.
struct BatchRun<'a> {
    start: Start,
    ais: [Ai; 2],
    batch: Batch,
    watch: &'a Watch,
}

impl<'a> BatchRun<'a> {
    fn play(&self) -> Result<Tally, Error> {
        let mut first = self.worker();
        self.play_runs(&mut first, 0..1, None);
        let is_certain = first.is_certain();
        let mut tally = first.tally;
        if tally.runs == 1 && is_certain {
            // Nothing was drawn, so every seed gives this same battle.
            let runs = if self.batch.precision.is_some() { 1 } else { self.batch.runs };
            tally.repeat(runs);
            self.watch.tick(runs.saturating_sub(1));
        }
        let turns = first.sim.scheduler.decisions;
        let mut table = None;
        while tally.runaway.is_none() && !self.watch.is_stopped() && self.wanted(&tally) > tally.runs {
            let runs = tally.runs..self.wanted(&tally);
            self.watch.plan(if self.batch.precision.is_some() { runs.end - runs.start } else { 0 });
            table = table.or_else(|| self.table_for(turns.saturating_mul(runs.end - runs.start)));
            tally = tally.merge(self.play_in_parallel(runs, table.as_ref()));
        }
        match tally.runaway {
            Some((run, causes)) => {
                Err(scenario::Error::new(format!("on seed {}, {}", self.batch.seed_of(run), Runaway(causes))).into())
            }
            None if tally.runs == 0 => Err(Error::Stopped),
            None => Ok(tally),
        }
    }

    /// How many battles there should be in all, by what is known so far.
    fn wanted(&self, tally: &Tally) -> u64 {
        let Some(precision) = self.batch.precision else { return self.batch.runs };
        let shortfall = (0..4).map(|outcome| tally.rate(outcome).margin()).fold(0.0, f64::max) / precision;
        let needed = (tally.runs as f64 * shortfall * shortfall * 1.02) as u64 + 1;
        if shortfall <= 1.0 { tally.runs } else { needed.clamp(100, (8 * tally.runs).max(100)).min(self.batch.runs) }
    }

    /// A table of the battle's moves, if it takes at most a third of the time that so many turns would.
    fn table_for(&self, turns: u64) -> Option<MoveTable> {
        // Plain battles are quick as they are. In the others, more than a position can decide how they go on.
        let is_suited = self.start.features.has_effects() && self.start.features.fit::<RegularTurns>();
        let budget = turns / 3 / rayon::current_num_threads() as u64;
        is_suited.then(|| MoveTable::of(&self.start.setup, budget, self.watch)).flatten()
    }

    fn worker(&self) -> Worker<'a> {
        Worker::new(&self.start, self.ais, self.watch)
    }

    fn play_in_parallel(&self, runs: Range<u64>, table: Option<&MoveTable>) -> Tally {
        let size = ((runs.end - runs.start) / (64 * rayon::current_num_threads() as u64)).clamp(1, 2_048);
        // Only the earliest runaway is reported, so later runs are skipped and earlier ones never are.
        let earliest_runaway = AtomicU64::new(u64::MAX);
        let play = |mut worker: Worker<'a>, chunk: u64| {
            let start = runs.start + chunk * size;
            if start < earliest_runaway.load(Relaxed) && !self.watch.is_stopped() {
                self.play_runs(&mut worker, start..runs.end.min(start + size), table);
                worker.tally.runaway.as_ref().map(|runaway| earliest_runaway.fetch_min(runaway.0, Relaxed));
            }
            worker
        };
        let chunks = (0..(runs.end - runs.start).div_ceil(size)).into_par_iter();
        chunks
            .fold(|| self.worker(), play)
            .map(|worker| worker.tally)
            .reduce(|| Tally::new(&self.start.setup), Tally::merge)
    }

    fn play_runs(&self, worker: &mut Worker, runs: Range<u64>, table: Option<&MoveTable>) {
        let count = runs.end - runs.start;
        match table {
            Some(table) => self.play_from_table(worker, runs, table),
            None => worker.play(&self.start, &self.batch, runs),
        }
        self.watch.tick(count);
    }

    fn play_from_table(&self, worker: &mut Worker, runs: Range<u64>, table: &MoveTable) {
        let mut path = Vec::new();
        for run in runs {
            if worker.tally.runaway.is_some() || self.watch.is_stopped() {
                return;
            }
            if !table.play(run, self.batch.seed_of(run), &mut path, &mut worker.tally) {
                worker.play(&self.start, &self.batch, run..run + 1);
            }
        }
    }
}

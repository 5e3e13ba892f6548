//! What one thread plays battles with.

use super::{
    Batch, Error, Watch,
    tally::{Tally, column_of, survivors},
};
use crate::{
    ai::Players,
    rules::{
        Ai, BattleRef, Build, Choice, Everything, Features, MeasureId, Outcome, PlainAttacks, Puzzles, Questions,
        ReadAll, RegularTurns, Runaway, Setup, Slot, Strength,
    },
    scenario,
    sim::{Policy, Sim},
};
use std::ops::Range;

/// A position that is ready to be played out many times.
#[derive(Clone)]
pub(super) struct Start {
    pub setup: Setup,
    pub sim: Sim,
    pub features: Features,
    /// The first team's.
    strength: Strength,
}

impl Start {
    /// The start of a battle.
    pub fn of(setup: &Setup) -> Self {
        let mut start = Self::without_fighters(setup);
        start.setup.fighters.clone_from(&setup.fighters);
        start.line_up();
        start
    }

    /// One that has the features for any of a battle's fighters, and has yet to be lined up.
    pub fn without_fighters(setup: &Setup) -> Self {
        let empty = Setup {
            fighters: Vec::new(),
            definitions: setup.definitions.clone(),
            teams: setup.teams.clone(),
            ..*setup
        };
        Self { setup: empty, sim: Sim::default(), features: Features::of(setup), strength: Strength::default() }
    }

    /// Any moment of one.
    pub fn at(setup: &Setup, sim: &Sim) -> Self {
        let strength = sim.view(setup).first_teams_strength();
        Self { setup: setup.clone(), sim: sim.clone(), features: Features::ALL, strength }
    }

    /// Starts anew with the fighters that its setup has now, which must need no more than its features.
    pub fn line_up(&mut self) {
        self.sim.restart(&self.setup);
        if !self.features.has_effects() {
            self.sim.fold_in_traits(&self.setup);
        }
        self.strength = self.sim.view(&self.setup).first_teams_strength();
    }
}

/// The teams' AIs, until the work is stopped.
struct Watched<'a>(Players, &'a Watch);

impl Policy for Watched<'_> {
    #[inline(always)]
    fn choose<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, actor: Slot, seed: u64) -> Option<Choice> {
        // Thinking may take long, and a round without it is quick.
        if battle.has_choices() && !self.goes_on() {
            return None;
        }
        Some(self.0.decide(battle, actor, seed))
    }

    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        !self.1.is_stopped()
    }
}

/// A battle's memory and its players, and what they have seen so far.
pub(super) struct Worker<'a> {
    /// The last battle, as it ended.
    pub sim: Sim,
    players: Watched<'a>,
    pub tally: Tally,
}

impl<'a> Worker<'a> {
    pub fn new(start: &Start, ais: [Ai; 2], watch: &'a Watch) -> Self {
        Self { sim: start.sim.clone(), players: Watched(Players::new(ais), watch), tally: Tally::new(&start.setup) }
    }

    /// Whether nothing was left to chance in the last battle, nor in any choice so far.
    pub fn is_certain(&self) -> bool {
        self.sim.dice.are_untouched() && !self.players.0.used_randomness()
    }

    /// Plays some of a batch's battles from the start that it was made for, until one is stopped or runs away.
    pub fn play(&mut self, start: &Start, batch: &Batch, runs: Range<u64>) {
        if start.features.fit::<Puzzles>() {
            self.play_each::<Puzzles>(start, batch, runs);
        } else if start.features.fit::<PlainAttacks>() {
            self.play_each::<PlainAttacks>(start, batch, runs);
        } else if start.features.fit::<RegularTurns>() {
            self.play_each::<RegularTurns>(start, batch, runs);
        } else {
            self.play_each::<Everything>(start, batch, runs);
        }
    }

    /// Plays one battle from any start with the same definitions, and returns its outcome's [`column_of`].
    pub fn play_one(&mut self, start: &Start, batch: &Batch, run: u64) -> Result<usize, Error> {
        if !start.features.has_effects() {
            // Such a battle is played again by putting back only what it can change.
            self.sim.copy_from(start.sim.view(&start.setup), start.sim.dice.clone());
        }
        self.play(start, batch, run..run + 1);
        match self.sim.outcome() {
            Some(Outcome::Runaway(causes)) => Err(scenario::Error::from(Runaway(causes.clone())).into()),
            Some(outcome) => Ok(column_of(outcome)),
            None => Err(Error::Stopped),
        }
    }

    /// A measure's reading in the last battle.
    pub fn reading(&self, start: &Start, measure: MeasureId) -> i64 {
        match measure.0.checked_sub(MeasureId::BUILT_IN.len()) {
            Some(own) => self.sim.view(&start.setup).read_measure(&start.setup.definitions.measures[own]),
            None => self.built_in_readings(start)[measure.0],
        }
    }

    #[inline]
    fn built_in_readings(&self, start: &Start) -> [i64; 4] {
        start.strength.readings(self.sim.view(&start.setup).first_teams_strength(), self.sim.scheduler.round())
    }

    #[inline(never)]
    fn play_each<B: Build>(&mut self, start: &Start, batch: &Batch, runs: Range<u64>) {
        for run in runs {
            self.sim.replay::<B>(&start.setup, &start.sim, batch.seed_of(run), &mut self.players, &mut self.tally);
            match self.sim.outcome() {
                Some(Outcome::Runaway(causes)) => return self.tally.runaway = Some((run, causes.clone())),
                Some(outcome) => self.record(start, run, column_of(outcome)),
                None => return,
            }
        }
    }

    #[inline]
    fn record(&mut self, start: &Start, run: u64, column: usize) {
        self.tally.count_battle(run, column, self.built_in_readings(start));
        survivors(&self.sim).for_each(|slot| self.tally.count_survivor(slot));
        for measure in (MeasureId::BUILT_IN.len()..self.tally.measures.len()).map(MeasureId) {
            let reading = self.reading(start, measure);
            self.tally.measures[measure.0].take(reading);
        }
    }
}

//! Exact odds: every throw of the dice is followed, and equal positions are merged.
//!
//! Each position is played on only once, to its next command. The chance of being in each is then passed along those
//! moves, step by step, until next to none is undecided.

use super::{
    Error, Rate, Watch,
    positions::{Destination, Move, Obstacle, Positions},
    tally::column_of,
};
use crate::{
    ai::decide_at_once,
    rules::{Ai, Draws, Name, Outcome, Relevant, Setup, limits},
    scenario,
    sim::{EveryThrow, Sim},
};
use serde::Serialize;

/// The work stops once less than this is undecided.
const UNDECIDED: f64 = 1e-9;

/// The odds of a battle, worked out rather than sampled. Pairs are by team, in file order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactOdds {
    /// Always true, to tell it from a [`super::Summary`] in JSON.
    pub exact: bool,
    /// The teams' names.
    pub teams: [Name; 2],
    /// The AIs that play them.
    pub ais: [Ai; 2],
    /// Each team's chance of winning. An interval has no width.
    pub win_rates: [Rate; 2],
    /// The chance that both fall.
    pub draw_rate: Rate,
    /// The chance of reaching `max_rounds`.
    pub timeout_rate: Rate,
    /// The mean length of a battle.
    pub mean_rounds: f64,
    /// How many different positions were met.
    pub positions: usize,
}

/// The positions met so far, and the moves from those that have been played on.
struct Graph<'a> {
    positions: Positions,
    /// By position, each with its chance.
    moves: Vec<Vec<(Move, f64)>>,
    ais: [Ai; 2],
    throws: EveryThrow,
    work: u64,
    /// How many positions have been played on.
    played: u64,
    watch: &'a Watch,
}

const TOO_MANY_WAYS: &str = "the dice can fall in more ways than the limit";

fn refusal(why: &str) -> Error {
    scenario::Error::new(format!("the odds cannot be worked out exactly: {why}; leave out --exact to sample them"))
        .into()
}

/// Works out a scenario's odds under its teams' AIs, which must not be ones that search.
///
/// ```
/// let scenario = fray::Scenario::open("builtin:auto-battler")?;
/// let odds = fray::balance::exact(&scenario.setup, &Default::default())?;
/// assert!((odds.win_rates[0].rate + odds.win_rates[1].rate + odds.draw_rate.rate - 1.0).abs() < 1e-9);
/// # Ok::<(), fray::balance::Error>(())
/// ```
pub fn exact(setup: &Setup, watch: &Watch) -> Result<ExactOdds, Error> {
    if let Some(ai) = setup.searching_ai() {
        return Err(refusal(&format!("{ai} searches, and only Classic and Random can be followed")));
    }
    let mut graph = Graph::new(setup, watch);
    let mut ends = [0.0; 4];
    let mut mean_rounds = 0.0;
    // Each position and round that the battle may be in, and the chance of it.
    let mut undecided = vec![((0, 0), 1.0)];
    while undecided.iter().map(|(_, chance)| chance).sum::<f64>() >= UNDECIDED {
        let mut next = Vec::new();
        for ((position, round), chance) in undecided {
            for (step, probability) in graph.moves_from(position)? {
                let chance = chance * probability;
                let round = round + step.rounds;
                let is_too_late = round > setup.rules.max_rounds;
                match if is_too_late { Destination::End(column_of(&Outcome::Timeout)) } else { step.to } {
                    Destination::Position(position) => next.push(((position, round), chance)),
                    Destination::End(end) => {
                        ends[end] += chance;
                        mean_rounds += chance * round.min(setup.rules.max_rounds) as f64;
                    }
                }
            }
        }
        graph.count_work(next.len() as u64)?;
        undecided = added_up(next);
    }
    // What is left over is shared out, so that a sure thing is 1.
    let total: f64 = ends.iter().sum();
    let [first, second, draw_rate, timeout_rate] =
        ends.map(|end| Rate { rate: end / total, low: end / total, high: end / total });
    Ok(ExactOdds {
        exact: true,
        teams: setup.teams.each_ref().map(|team| team.name.clone()),
        ais: setup.ais(),
        win_rates: [first, second],
        draw_rate,
        timeout_rate,
        mean_rounds: mean_rounds / total,
        positions: graph.positions.len(),
    })
}

/// Adds up the chances of equal things, in an order that is the same on every machine.
fn added_up<T: Ord + Copy>(mut chances: Vec<(T, f64)>) -> Vec<(T, f64)> {
    chances.sort_by_key(|&(thing, _)| thing);
    chances.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        if is_same {
            earlier.1 += later.1;
        }
        is_same
    });
    chances
}

impl<'a> Graph<'a> {
    fn new(setup: &Setup, watch: &'a Watch) -> Self {
        let positions = Positions::new(setup, Relevant::of(setup));
        Self { positions, moves: Vec::new(), ais: setup.ais(), throws: EveryThrow::new(), work: 0, played: 0, watch }
    }

    fn count_work(&mut self, work: u64) -> Result<(), Error> {
        self.work += work;
        if self.work > limits::EXACT_WORK {
            return Err(refusal(TOO_MANY_WAYS));
        }
        self.watch.check()
    }

    fn moves_from(&mut self, position: usize) -> Result<&[(Move, f64)], Error> {
        if let Some(start) = self.positions.take(position) {
            self.moves.resize_with(self.positions.len(), Vec::new);
            self.moves[position] = self.play(&start)?;
            self.played += 1;
            // Nearly every position that has been met will have to be played.
            let foreseen = self.work / self.played * self.positions.len() as u64;
            if self.played >= 32 && foreseen > 2 * limits::EXACT_WORK {
                return Err(refusal(TOO_MANY_WAYS));
            }
        }
        Ok(&self.moves[position])
    }

    fn play(&mut self, start: &Sim) -> Result<Vec<(Move, f64)>, Error> {
        let mut moves = Vec::new();
        loop {
            let step = self.positions.play(start, &mut self.throws, &mut (), |battle, actor, throws| {
                decide_at_once(self.ais[actor.side().index()], battle, actor, &mut |len| throws.pick(len))
            })?;
            moves.push((step, self.throws.probability));
            let fighters = self.positions.after.fighters.bundles().len();
            let effects = self.positions.after.scheduler.chain.turn_effects as usize;
            self.count_work(
                (16 + 4 * fighters + fighters * fighters / 16 + self.throws.draws_made() + effects) as u64,
            )?;
            if !self.throws.advance() {
                return Ok(added_up(moves));
            }
        }
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Runaway(runaway) => scenario::Error::new(runaway).into(),
            Obstacle::TooManyPositions(limit) => {
                let limit = indicatif::HumanCount(limit as u64);
                refusal(&format!("it has more positions than the limit, which at its size is {limit}"))
            }
        }
    }
}

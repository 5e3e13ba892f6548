//! The search for fair costs.
//!
//! All costs move at once, by Newton's method. Each battle makes each of its creatures a little dearer or cheaper at
//! random, so the same battles tell both how a creature does and how much its cost matters. That also smooths over
//! the steps in its score, so the last rounds play whole costs as they are.

use super::Priced;
use crate::{
    balance::{
        Batch, Error, Mean, Watch,
        outcomes::Outcomes,
        roster::{Roster, Verdict, arena::Arena, threads::added},
        statistics::{errors_to_stand_out, logit},
    },
    rules::{Draws, Name, limits},
};
use std::collections::HashMap;

/// By how much the log of a cost is nudged in a battle, up or down.
const NUDGE: f64 = 0.15;
/// The most that it moves in one round.
const LONGEST_STEP: f64 = 0.7;
/// The most rough rounds, which go on until nobody is far out.
const ROUGH_ROUNDS: u64 = 24;
/// The size of a rough round, of the fine one after them, and of one at whole costs, as parts of the check's.
const ROUGH_PARTS: u64 = 20;
const FINE_PARTS: u64 = 4;
const WHOLE_PARTS: u64 = 2;
/// The most rounds at whole costs.
const WHOLE_ROUNDS: u64 = 16;
/// The fewest battles for each creature in a round.
const FEWEST_BATTLES: u64 = 100;
/// A score within this of a half needs no other cost.
const NEAR_ENOUGH: f64 = 0.015;
/// The log of a cost that moves by less than this has as good as stayed.
const SHORT_STEP: f64 = NUDGE / 4.0;

/// What a search ends with.
pub(super) enum Found {
    /// The best cost of each creature.
    Costs(Vec<i64>),
    /// Some creatures that no cost makes fair, and why.
    Hopeless(HashMap<Name, Priced>),
}

/// What is known of one creature, in logs of costs.
#[derive(Clone, Copy)]
struct Estimate {
    old: f64,
    cost: f64,
    /// At the old costs.
    before: Mean,
    /// In the latest round.
    score: Mean,
    /// How far the logit of its score falls as its cost rises.
    slope: f64,
}

pub(super) struct Search<'a> {
    roster: &'a Roster,
    /// The check's.
    batch: Batch,
    watch: &'a Watch,
    estimates: Vec<Estimate>,
    rounds: u64,
}

fn median(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    let middle = |place: usize| numbers.get(place).copied().unwrap_or(0.0);
    middle(numbers.len() / 2).midpoint(middle(numbers.len().saturating_sub(1) / 2))
}

/// How far some scores are from fair. The fourth power makes the worst misses count the most.
fn error_of<'a>(scores: impl Iterator<Item = &'a Mean>) -> f64 {
    scores.map(|score| (score.mean - 0.5).powi(4)).sum()
}

impl Estimate {
    /// It keeps its old cost if the change is slight or may be noise. The rounds at whole costs have the last word.
    fn whole_cost(&self) -> i64 {
        let change = (self.cost - self.old).abs();
        let noise = logit(self.score.high) - logit(self.score.mean);
        let is_worth_changing = change > SHORT_STEP && change * self.slope > noise;
        libm::exp(if is_worth_changing { self.cost } else { self.old }).round() as i64
    }
}

impl<'a> Search<'a> {
    pub fn new(roster: &'a Roster, batch: Batch, scores: &[Mean], watch: &'a Watch) -> Self {
        let estimate = |(creature, &score)| {
            let old = libm::log(roster.cost(creature) as f64);
            Estimate { old, cost: old, before: score, score, slope: 0.0 }
        };
        Self { roster, batch, watch, estimates: scores.iter().enumerate().map(estimate).collect(), rounds: 0 }
    }

    pub fn run(mut self) -> Result<Found, Error> {
        if self.those_out().is_empty() {
            return Ok(Found::Costs(self.estimates.iter().map(Estimate::whole_cost).collect()));
        }
        for _ in 0..ROUGH_ROUNDS {
            if !self.play_round(ROUGH_PARTS)? {
                break;
            }
        }
        let hopeless = self.those_stuck();
        if !hopeless.is_empty() {
            return Ok(Found::Hopeless(hopeless));
        }
        self.play_round(FINE_PARTS)?;
        self.settle_on_whole_costs().map(Found::Costs)
    }

    /// How many standard errors make a difference clear.
    fn errors(&self) -> f64 {
        errors_to_stand_out(self.estimates.len())
    }

    /// The creatures whose scores are clearly too far from a half.
    fn those_out(&self) -> Vec<usize> {
        let errors = self.errors();
        let is_out = |score: Mean| (score.mean - 0.5).abs() > NEAR_ENOUGH && score.stands_out_from(0.5, errors);
        (0..self.estimates.len()).filter(|&creature| is_out(self.estimates[creature].score)).collect()
    }

    /// The creatures that are still out at the end of the range of costs.
    fn those_stuck(&self) -> HashMap<Name, Priced> {
        let [least, most] = self.bounds();
        let mut stuck = HashMap::new();
        for (creature, estimate) in self.estimates.iter().enumerate() {
            let verdict = match Verdict::of(estimate.score, self.estimates.len()) {
                Verdict::Strong if estimate.cost >= most => Priced::StrongAtAnyCost,
                Verdict::Weak if estimate.cost <= least => Priced::WeakAtAnyCost,
                Verdict::Strong | Verdict::Weak | Verdict::Fair => continue,
            };
            let has_moved = (estimate.cost - estimate.old).abs() > LONGEST_STEP;
            let is_the_same = !estimate.score.differs_from(&estimate.before, self.errors());
            let verdict = if has_moved && is_the_same { Priced::CostChangesNothing } else { verdict };
            stuck.insert(self.roster.name(creature), verdict);
        }
        stuck
    }

    /// The least and the most that the log of a cost may be.
    fn bounds(&self) -> [f64; 2] {
        let budget = self.roster.budget;
        [(budget - 1) / limits::STAT + 1, budget.min(limits::COST)].map(|cost| libm::log(cost as f64))
    }

    fn settle_on_whole_costs(&mut self) -> Result<Vec<i64>, Error> {
        let [least, most] = self.bounds().map(|bound| libm::exp(bound).round() as i64);
        let mut costs: Vec<_> = self.estimates.iter().map(Estimate::whole_cost).collect();
        let mut last_misses = vec![0.0; costs.len()];
        // The old costs stand unless others do better.
        let mut least_error = error_of(self.estimates.iter().map(|estimate| &estimate.before));
        let mut best_costs: Vec<_> = (0..costs.len()).map(|creature| self.roster.cost(creature)).collect();
        for _ in 0..WHOLE_ROUNDS {
            let scores = self.roster.at_costs(&costs).scores(&self.next_batch(WHOLE_PARTS), self.watch)?;
            let error = error_of(scores.iter());
            if error < least_error {
                least_error = error;
                best_costs.clone_from(&costs);
            }
            self.estimates.iter_mut().zip(scores).for_each(|(estimate, score)| estimate.score = score);
            let out = self.those_out();
            if out.is_empty() {
                return Ok(costs);
            }
            for creature in out {
                let estimate = &mut self.estimates[creature];
                let miss = logit(estimate.score.mean);
                if miss * last_misses[creature] < 0.0 {
                    // It has overshot, so its score is steeper here than it is on the whole.
                    estimate.slope *= 2.0;
                }
                last_misses[creature] = miss;
                let step = costs[creature] as f64 * (miss / estimate.slope).abs().min(NUDGE);
                costs[creature] = (costs[creature] + (step.round().max(1.0) * miss.signum()) as i64).clamp(least, most);
            }
        }
        Ok(best_costs)
    }

    /// A part of the check's battles, on seeds of their own.
    fn next_batch(&mut self, parts: u64) -> Batch {
        let roster = self.roster;
        self.rounds += 1;
        let fewest = FEWEST_BATTLES * roster.len().div_ceil(2 * roster.team_size) as u64;
        let runs = roster.whole_cycles((self.batch.runs / parts).max(fewest));
        Batch { runs, ..self.batch.for_stage(self.rounds) }
    }

    /// Plays a part of the check's battles, and moves the costs. False if no cost had far to go.
    fn play_round(&mut self, parts: u64) -> Result<bool, Error> {
        self.measure(parts)?;
        let [least, most] = self.bounds();
        let count = self.estimates.len() as f64;
        // A slope is noisy, and flat where a creature always wins or loses.
        let least_slope = (median(self.estimates.iter().map(|estimate| estimate.slope)) / 2.0).max(0.5);
        // Each also gains or loses by the others' moves.
        let damping = (count - 1.0) / count;
        let mut costs = Vec::new();
        for estimate in &mut self.estimates {
            estimate.slope = estimate.slope.max(least_slope);
            let step = damping * logit(estimate.score.mean) / estimate.slope;
            costs.push(estimate.cost + step.clamp(-LONGEST_STEP, LONGEST_STEP));
        }
        // Only ratios of costs matter, so most of them can stay as they were.
        let drift = median(costs.iter().zip(&self.estimates).map(|(cost, estimate)| cost - estimate.old));
        let errors = self.errors();
        let mut has_far_to_go = false;
        for (cost, estimate) in costs.into_iter().zip(&mut self.estimates) {
            let cost = (cost - drift).clamp(least, most);
            has_far_to_go |= (cost - estimate.cost).abs() > SHORT_STEP && estimate.score.stands_out_from(0.5, errors);
            estimate.cost = cost;
        }
        Ok(has_far_to_go)
    }

    fn measure(&mut self, parts: u64) -> Result<(), Error> {
        let roster = self.roster;
        let costs: Vec<_> =
            self.estimates.iter().map(|each| [-NUDGE, NUDGE].map(|nudge| libm::exp(each.cost + nudge))).collect();
        // The totals are of each creature when cheap, and then when dear.
        let play = |arena: &mut Arena, run, totals: &mut Vec<Outcomes>| {
            let lines = roster.lines(arena, run);
            let dear: Vec<_> = lines.iter().flatten().filter(|_| arena.dice.pick(2) == 1).collect();
            let nudge = |creature| usize::from(dear.contains(&&creature));
            let outcome = arena.fight_at_costs([&lines[0], &lines[1]], |creature| costs[creature][nudge(creature)])?;
            for (side, outcome) in [outcome, outcome.mirrored()].into_iter().enumerate() {
                for &creature in lines[side].iter().filter(|creature| !lines[1 - side].contains(creature)) {
                    totals[2 * creature + nudge(creature)] += outcome;
                }
            }
            Ok(())
        };
        let batch = self.next_batch(parts);
        let totals = roster.play(&batch, self.watch, || vec![Outcomes::default(); 2 * roster.len()], play, added)?;
        for (estimate, &[cheap, dear]) in self.estimates.iter_mut().zip(totals.as_chunks().0) {
            estimate.score = (cheap + dear).score();
            estimate.slope = (logit(cheap.score().mean) - logit(dear.score().mean)) / (2.0 * NUDGE);
        }
        Ok(())
    }
}

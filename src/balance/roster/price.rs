//! The costs at which every creature's teams win as often as they lose.
//!
//! All costs move at once, by Newton's method. Each battle makes each of its creatures a little dearer or cheaper at
//! random, so the same battles tell both how a creature does and how much its cost matters. That also smooths over
//! the steps in its score, so the last rounds play whole costs as they are.

use super::{
    Roster, Verdict,
    arena::{Arena, added},
};
use crate::{
    balance::{
        Batch, Error, Mean, Watch,
        outcomes::Outcomes,
        statistics::{errors_to_stand_out, logit},
    },
    rules::{Ai, Draws, Name, limits},
};
use serde::Serialize;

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
/// So is a cost whose change would move the logit of its score by less than this, or three quarters of a point.
const NOT_WORTH_CHANGING: f64 = 0.03;

/// What has come of pricing one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Priced {
    /// At its cost it scores from 47% to 53%, or might.
    Fair,
    /// It is too strong even at the whole budget for one unit, so its cost stays.
    StrongAtAnyCost,
    /// It is too weak even at the least cost, so its cost stays.
    WeakAtAnyCost,
    /// It is out, and does the same whatever it costs, so its cost stays.
    CostChangesNothing,
    /// No whole cost was found that brings it in. It has the nearest.
    Nearest,
}

/// One creature's cost and its teams' score, in which draws and timeouts count as half a win.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Price {
    /// Its name.
    pub name: Name,
    /// What the file gives.
    pub old_cost: i64,
    /// What it should cost.
    pub cost: i64,
    /// Its score at the old costs.
    pub before: Mean,
    /// Its score at the new ones, on seeds that the search did not use.
    pub after: Mean,
    /// Whether that is fair, or why not.
    pub verdict: Priced,
}

/// The costs of a whole roster.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Prices {
    /// What each stack is worth.
    pub budget: i64,
    /// The stacks in a team.
    pub team_size: usize,
    /// The AI that played both teams.
    pub ai: Ai,
    /// The battles that checked the new costs.
    pub battles: u64,
    /// Whether every creature is fair at its cost.
    pub reached: bool,
    /// The creatures, from the one whose cost rises most.
    pub prices: Vec<Price>,
    /// The creatures that were left out.
    pub left_out: Vec<Name>,
}

/// What is known of one creature, in logs of costs.
#[derive(Clone, Copy)]
struct Estimate {
    old: f64,
    cost: f64,
    /// In the latest round.
    score: Mean,
    /// How far the logit of its score falls as its cost rises.
    slope: f64,
    /// Why it keeps its old cost, if it does.
    given_up: Option<Priced>,
}

struct Search<'a> {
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

impl Roster {
    /// Finds the costs, and checks them with `batch.runs` battles for each pair of creatures.
    pub fn price(&self, batch: &Batch, watch: &Watch) -> Result<Prices, Error> {
        let batch = Batch { runs: self.battles(batch.runs)?, ..*batch };
        // That is the two checks, and as many rounds as it usually takes.
        watch.plan(batch.runs * 6);
        let before = self.scores(&batch.for_stage(0), watch)?;
        let mut search = Search::new(self, batch, &before, watch);
        let is_any_out = before.iter().any(|score| search.is_out(score, 0.5));
        let priced = if is_any_out { search.run(&before)? } else { self.clone() };
        let after = priced.scores(&batch, watch)?;
        let price = |creature: usize| Price {
            name: self.name(creature),
            old_cost: self.cost(creature),
            cost: priced.cost(creature),
            before: before[creature],
            after: after[creature],
            verdict: match Verdict::of(after[creature], self.len()) {
                Verdict::Fair => Priced::Fair,
                Verdict::Strong | Verdict::Weak => search.estimates[creature].given_up.unwrap_or(Priced::Nearest),
            },
        };
        let mut prices: Vec<_> = (0..self.len()).map(price).collect();
        prices.sort_by(|a, b| (b.cost * a.old_cost).cmp(&(a.cost * b.old_cost)));
        Ok(Prices {
            budget: self.budget,
            team_size: self.team_size,
            ai: self.setup.teams[0].ai,
            battles: batch.runs,
            reached: prices.iter().all(|price| price.verdict == Priced::Fair),
            prices,
            left_out: self.left_out.clone(),
        })
    }

    fn scores(&self, batch: &Batch, watch: &Watch) -> Result<Vec<Mean>, Error> {
        Ok(self.record(batch, watch)?.own.iter().map(Outcomes::score).collect())
    }

    fn at_costs(&self, costs: &[i64]) -> Self {
        let mut roster = self.clone();
        for (creature, &cost) in roster.creatures.iter_mut().zip(costs) {
            creature.bundle.profile.edit().cost = cost;
        }
        roster
    }
}

impl<'a> Search<'a> {
    fn new(roster: &'a Roster, batch: Batch, scores: &[Mean], watch: &'a Watch) -> Self {
        let estimate = |(creature, &score)| {
            let old = libm::log(roster.cost(creature) as f64);
            Estimate { old, cost: old, score, slope: 0.0, given_up: None }
        };
        Self { roster, batch, watch, estimates: scores.iter().enumerate().map(estimate).collect(), rounds: 0 }
    }

    /// Whether a score is clearly too far from the level that it should have.
    fn is_out(&self, score: &Mean, level: f64) -> bool {
        (score.mean - level).abs() > NEAR_ENOUGH
            && score.stands_out_from(level, errors_to_stand_out(self.estimates.len()))
    }

    /// The least and the most that the log of a cost may be.
    fn bounds(&self) -> [f64; 2] {
        let budget = self.roster.budget;
        [(budget - 1) / limits::STAT + 1, budget.min(limits::COST)].map(|cost| libm::log(cost as f64))
    }

    fn free(&self) -> impl Iterator<Item = &Estimate> + Clone {
        self.estimates.iter().filter(|estimate| estimate.given_up.is_none())
    }

    /// The roster at its best costs.
    fn run(&mut self, before: &[Mean]) -> Result<Roster, Error> {
        self.settle_roughly()?;
        if self.give_up_on_the_stuck(before) {
            self.estimates.iter_mut().for_each(|estimate| estimate.cost = estimate.old);
            self.settle_roughly()?;
        }
        self.play_round(FINE_PARTS)?;
        self.settle_on_whole_costs()
    }

    fn settle_on_whole_costs(&mut self) -> Result<Roster, Error> {
        let is_worth_changing = |each: &Estimate| (each.cost - each.old).abs() * each.slope >= NOT_WORTH_CHANGING;
        let whole =
            |each: &Estimate| libm::exp(if is_worth_changing(each) { each.cost } else { each.old }).round() as i64;
        let mut costs: Vec<_> = self.estimates.iter().map(whole).collect();
        let mut last_misses = vec![0.0; costs.len()];
        let mut best = (f64::INFINITY, costs.clone());
        for _ in 0..WHOLE_ROUNDS {
            let scores = self.roster.at_costs(&costs).scores(&self.next_batch(WHOLE_PARTS)?, self.watch)?;
            self.estimates.iter_mut().zip(scores).for_each(|(estimate, score)| estimate.score = score);
            let level = self.free().map(|estimate| estimate.score.mean).sum::<f64>() / self.free().count() as f64;
            // The fourth power makes the worst misses count the most.
            let error: f64 = self.free().map(|estimate| (estimate.score.mean - level).powi(4)).sum();
            if error < best.0 {
                best = (error, costs.clone());
            }
            let out = (0..costs.len()).filter(|&creature| {
                let Estimate { score, given_up, .. } = &self.estimates[creature];
                given_up.is_none() && self.is_out(score, level)
            });
            let out: Vec<_> = out.collect();
            if out.is_empty() {
                return Ok(self.roster.at_costs(&costs));
            }
            let [least, most] = self.bounds().map(|bound| libm::exp(bound).round() as i64);
            for creature in out {
                let estimate = &mut self.estimates[creature];
                let miss = logit(estimate.score.mean) - logit(level);
                if miss * last_misses[creature] < 0.0 {
                    // It has overshot, so its score is steeper here than it is on the whole.
                    estimate.slope *= 2.0;
                }
                last_misses[creature] = miss;
                let step = costs[creature] as f64 * (miss / estimate.slope).abs().min(NUDGE);
                costs[creature] = (costs[creature] + (step.round().max(1.0) * miss.signum()) as i64).clamp(least, most);
            }
        }
        Ok(self.roster.at_costs(&best.1))
    }

    /// A part of the check's battles, on seeds of their own.
    fn next_batch(&mut self, parts: u64) -> Result<Batch, Error> {
        let roster = self.roster;
        self.rounds += 1;
        let fewest = FEWEST_BATTLES * roster.len().div_ceil(2 * roster.team_size) as u64;
        let runs = (self.batch.runs / parts).max(fewest);
        // Duels must go through every pair equally often.
        let runs = if roster.team_size == 1 { runs.next_multiple_of(roster.battles(2)?) } else { runs };
        Ok(Batch { runs, ..self.batch.for_stage(self.rounds) })
    }

    fn settle_roughly(&mut self) -> Result<(), Error> {
        for _ in 0..ROUGH_ROUNDS {
            if !self.play_round(ROUGH_PARTS)? {
                break;
            }
        }
        Ok(())
    }

    /// Notes each creature that is still out at the end of the range of costs. False if there is none.
    fn give_up_on_the_stuck(&mut self, before: &[Mean]) -> bool {
        let [least, most] = self.bounds();
        let count = self.estimates.len();
        for (estimate, before) in self.estimates.iter_mut().zip(before) {
            let verdict = match Verdict::of(estimate.score, count) {
                Verdict::Strong if estimate.cost >= most => Priced::StrongAtAnyCost,
                Verdict::Weak if estimate.cost <= least => Priced::WeakAtAnyCost,
                Verdict::Strong | Verdict::Weak | Verdict::Fair => continue,
            };
            let has_moved = (estimate.cost - estimate.old).abs() > LONGEST_STEP;
            let is_the_same = !estimate.score.differs_from(before, errors_to_stand_out(count));
            estimate.given_up = Some(if has_moved && is_the_same { Priced::CostChangesNothing } else { verdict });
        }
        self.free().count() < count
    }

    /// Plays a part of the check's battles, and moves the costs. False if no cost had far to go.
    fn play_round(&mut self, parts: u64) -> Result<bool, Error> {
        self.measure(parts)?;
        let [least, most] = self.bounds();
        let free = self.free().count() as f64;
        // Against those that have been given up on, the rest can only be equal to one another.
        let level = self.free().map(|estimate| logit(estimate.score.mean)).sum::<f64>() / free;
        // A slope is noisy, and flat where a creature always wins or loses.
        let least_slope = (median(self.free().map(|estimate| estimate.slope)) / 2.0).max(0.5);
        // Each also gains or loses by the others' moves.
        let damping = (free - 1.0) / free;
        let mut costs = Vec::new();
        for estimate in self.estimates.iter_mut().filter(|estimate| estimate.given_up.is_none()) {
            estimate.slope = estimate.slope.max(least_slope);
            let step = damping * (logit(estimate.score.mean) - level) / estimate.slope;
            costs.push((estimate.cost + step.clamp(-LONGEST_STEP, LONGEST_STEP), estimate));
        }
        // Only ratios of costs matter, so most of them can stay as they were.
        let drift = median(costs.iter().map(|(cost, estimate)| cost - estimate.old));
        let errors = errors_to_stand_out(costs.len());
        let mut has_far_to_go = false;
        for (cost, estimate) in costs {
            let cost = (cost - drift).clamp(least, most);
            has_far_to_go |= (cost - estimate.cost).abs() > NUDGE / 4.0 && estimate.score.stands_out_from(0.5, errors);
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
        let batch = self.next_batch(parts)?;
        let totals = roster.play(&batch, self.watch, || vec![Outcomes::default(); 2 * roster.len()], play, added)?;
        for (estimate, &[cheap, dear]) in self.estimates.iter_mut().zip(totals.as_chunks().0) {
            estimate.score = (cheap + dear).score();
            estimate.slope = (logit(cheap.score().mean) - logit(dear.score().mean)) / (2.0 * NUDGE);
        }
        Ok(())
    }
}

//! The costs at which every creature's teams win as often as they lose.
//!
//! All costs move at once, by Newton's method. Each battle makes each of its creatures a little dearer or cheaper at
//! random, so the same battles tell both how a creature does and how much its cost matters.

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
/// The size of a rough round, and then of each fine one, as parts of the check's.
const ROUGH_PARTS: u64 = 20;
const FINE_PARTS: [u64; 3] = [8, 4, 2];
/// The fewest battles for each creature in a round.
const FEWEST_BATTLES: u64 = 100;
/// A roster whose scores are all within this of a half is left alone.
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
        let scores = |roster: &Self, batch| {
            Ok::<Vec<_>, Error>(roster.record(batch, watch)?.own.iter().map(Outcomes::score).collect())
        };
        // That is the two checks, the fine rounds and a few rough ones.
        watch.plan(batch.runs * 13 / 4);
        let first_look = batch.for_stage(0);
        let before = scores(self, &first_look)?;
        let mut search = Search::new(self, batch, &before, watch);
        let is_out = |score: &Mean| (score.mean - 0.5).abs() > NEAR_ENOUGH && search.stands_out(score);
        if before.iter().any(is_out) {
            search.run(&before)?;
        }
        let mut priced = self.clone();
        for (creature, estimate) in priced.creatures.iter_mut().zip(&search.estimates) {
            if (estimate.cost - estimate.old).abs() * estimate.slope >= NOT_WORTH_CHANGING {
                creature.bundle.profile.edit().cost = libm::exp(estimate.cost).round() as i64;
            }
        }
        let after = scores(&priced, &batch)?;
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
}

impl<'a> Search<'a> {
    fn new(roster: &'a Roster, batch: Batch, scores: &[Mean], watch: &'a Watch) -> Self {
        let estimate = |(creature, &score)| {
            let old = libm::log(roster.cost(creature) as f64);
            Estimate { old, cost: old, score, slope: 0.0, given_up: None }
        };
        Self { roster, batch, watch, estimates: scores.iter().enumerate().map(estimate).collect(), rounds: 0 }
    }

    fn stands_out(&self, score: &Mean) -> bool {
        score.stands_out_from(0.5, errors_to_stand_out(self.estimates.len()))
    }

    /// The least and the most that the log of a cost may be.
    fn bounds(&self) -> [f64; 2] {
        let budget = self.roster.budget;
        [(budget - 1) / limits::STAT + 1, budget.min(limits::COST)].map(|cost| libm::log(cost as f64))
    }

    fn free(&self) -> impl Iterator<Item = &Estimate> + Clone {
        self.estimates.iter().filter(|estimate| estimate.given_up.is_none())
    }

    fn run(&mut self, before: &[Mean]) -> Result<(), Error> {
        self.settle_roughly()?;
        if self.give_up_on_the_stuck(before) {
            self.estimates.iter_mut().for_each(|estimate| estimate.cost = estimate.old);
            self.settle_roughly()?;
        }
        FINE_PARTS.into_iter().try_for_each(|parts| self.play_round(parts).map(drop))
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
        self.rounds += 1;
        let fewest = FEWEST_BATTLES * roster.len().div_ceil(2 * roster.team_size) as u64;
        let runs = (self.batch.runs / parts).max(fewest);
        // Duels must go through every pair equally often.
        let runs = if roster.team_size == 1 { runs.next_multiple_of(roster.battles(2)?) } else { runs };
        let batch = Batch { runs, ..self.batch.for_stage(self.rounds) };
        let totals = roster.play(&batch, self.watch, || vec![Outcomes::default(); 2 * roster.len()], play, added)?;
        for (estimate, &[cheap, dear]) in self.estimates.iter_mut().zip(totals.as_chunks().0) {
            estimate.score = (cheap + dear).score();
            estimate.slope = (logit(cheap.score().mean) - logit(dear.score().mean)) / (2.0 * NUDGE);
        }
        Ok(())
    }
}

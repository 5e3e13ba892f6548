//! The costs at which every creature's teams win as often as they lose.

mod search;

use super::{Disagreement, Roster, Verdict};
use crate::{
    balance::{Batch, Error, Mean, Watch, outcomes::Outcomes},
    rules::{Ai, Name},
};
use search::{Found, Search};
use serde::Serialize;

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
    /// Its score at the new ones, on seeds that the search did not use, among those that have a fair cost.
    /// One that has none keeps the score that it had.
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
    /// Those that are out under `Greedy` at the new costs, if it was asked.
    pub under_greedy: Option<Vec<Disagreement>>,
    /// The creatures that were left out.
    pub left_out: Vec<Name>,
}

impl Roster {
    /// Finds the costs, and checks them with `batch.runs` battles for each pair of creatures.
    pub fn price(&self, batch: &Batch, watch: &Watch) -> Result<Prices, Error> {
        let batch = Batch { runs: self.battles(batch.runs)?, ..*batch };
        // That is the two checks, and as many rounds as it usually takes.
        watch.plan(batch.runs * 6);
        let before = self.scores(&batch.for_stage(0), watch)?;
        let unchanged = |(creature, &before)| Price {
            name: self.name(creature),
            old_cost: self.cost(creature),
            cost: self.cost(creature),
            before,
            after: before,
            verdict: Priced::Nearest,
        };
        let mut prices: Vec<_> = before.iter().enumerate().map(unchanged).collect();
        let mut under_greedy = None;
        if let Some(priced) = self.without_the_hopeless(&mut prices, &batch, watch)? {
            let after = priced.scores(&Batch { runs: priced.whole_cycles(batch.runs), ..batch }, watch)?;
            let in_play = prices.iter_mut().filter(|price| price.verdict == Priced::Nearest);
            for (creature, price) in in_play.enumerate() {
                price.cost = priced.cost(creature);
                price.after = after[creature];
                if Verdict::of(price.after, priced.len()) == Verdict::Fair {
                    price.verdict = Priced::Fair;
                }
            }
            under_greedy = priced.ask_greedy(&after, &batch, watch)?;
        }
        prices.sort_by(|a, b| (b.cost * a.old_cost).cmp(&(a.cost * b.old_cost)));
        Ok(Prices {
            budget: self.budget,
            team_size: self.team_size,
            ai: self.setup.teams[0].ai,
            battles: batch.runs,
            reached: prices.iter().all(|price| price.verdict == Priced::Fair),
            prices,
            under_greedy,
            left_out: self.left_out.clone(),
        })
    }

    /// The roster at its best costs. Those that no cost makes fair would spoil the others' scores, so they are
    /// marked in `prices` and left out. `None` if too few are left to fight.
    fn without_the_hopeless(&self, prices: &mut [Price], batch: &Batch, watch: &Watch) -> Result<Option<Self>, Error> {
        let mut roster = self.clone();
        let mut scores: Vec<_> = prices.iter().map(|price| price.before).collect();
        loop {
            let hopeless = match Search::new(&roster, *batch, &scores, watch).run()? {
                Found::Costs(costs) => return Ok(Some(roster.at_costs(&costs))),
                Found::Hopeless(hopeless) => hopeless,
            };
            for price in prices.iter_mut() {
                price.verdict = hopeless.get(&price.name).copied().unwrap_or(price.verdict);
            }
            roster.creatures.retain(|creature| !hopeless.contains_key(&creature.name));
            if roster.len() < 2 {
                return Ok(None);
            }
            roster.team_size = roster.team_size.min(roster.len() - 1);
            scores = roster.scores(&Batch { runs: roster.whole_cycles(batch.runs), ..batch.for_stage(0) }, watch)?;
        }
    }

    pub(super) fn scores(&self, batch: &Batch, watch: &Watch) -> Result<Vec<Mean>, Error> {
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

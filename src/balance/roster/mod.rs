//! Questions about a whole roster of creatures, which are answered by battles between teams of them.

mod arena;
mod draft;
mod matrix;
mod pairs;
mod price;
mod second_opinion;
mod threads;

pub use draft::{Draft, DraftedLine, DraftedStack, DraftedTeam};
pub use matrix::{Matrix, Standing, Verdict, matrix};
pub use pairs::Pair;
pub use price::{Price, Priced, Prices};
pub use second_opinion::Disagreement;

use super::{Error, batch::usual_runs};
use crate::{
    rules::{Creature, Name, Setup, StatusBits, limits},
    scenario::{self, Library},
};

/// The most creatures in a roster.
const CREATURES: usize = 300;
/// The most in a team.
const TEAM_SIZE: usize = 16;
const USUAL_TEAM_SIZE: usize = 4;
/// By default each creature fights so many battles, which puts its rate within half a point.
const USUAL_BATTLES: u64 = 40_000;

/// The creatures that a budget can buy, and how teams are made of them.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The rules, the definitions and the AIs. It has no fighters, or only a second team's.
    setup: Setup,
    creatures: Vec<Creature>,
    budget: i64,
    team_size: usize,
    left_out: Vec<Name>,
}

fn cost(creature: &Creature) -> i64 {
    creature.bundle.profile.0.cost
}

fn refusal(message: String) -> Error {
    scenario::Error::new(message).into()
}

impl Roster {
    /// Each stack of a team is worth `budget`. A team has by default 4, or half the roster if that is less.
    pub fn new(library: &Library, budget: i64, team_size: Option<usize>) -> Result<Self, Error> {
        let can_play = |creature: &&Creature| {
            creature.is_complete
                && !creature.bundle.statuses.bits.has(StatusBits::BYSTANDER)
                && (1..=budget).contains(&cost(creature))
        };
        let (creatures, left_out): (Vec<_>, Vec<_>) = library.definitions.creatures.iter().partition(can_play);
        let size = creatures.len();
        if !(2..=CREATURES).contains(&size) {
            return Err(refusal(format!(
                "this needs from 2 to {CREATURES} creatures with a `cost` within the budget of {budget}, but there are {size}"
            )));
        }
        if let Some(cheap) = creatures.iter().find(|creature| budget / cost(creature) > limits::STAT) {
            let limit = limits::STAT;
            return Err(refusal(format!("this budget buys more than the limit of {limit} units of `{}`", cheap.name)));
        }
        let team_size = team_size.unwrap_or(USUAL_TEAM_SIZE.min(size / 2));
        let most = TEAM_SIZE.min(size - 1);
        if !(1..=most).contains(&team_size) {
            return Err(refusal(format!("with {size} creatures, the limit is a team size from 1 to {most}")));
        }
        Ok(Self {
            setup: library.setup(),
            creatures: creatures.into_iter().cloned().collect(),
            budget,
            team_size,
            left_out: left_out.into_iter().map(|creature| creature.name.clone()).collect(),
        })
    }

    /// The creatures that are incomplete or bystanders, or have no `cost` within the budget.
    pub fn left_out(&self) -> &[Name] {
        &self.left_out
    }

    /// The battles for each pair of creatures that rate them well in a few seconds.
    pub fn usual_runs(&self) -> u64 {
        let runs = USUAL_BATTLES.div_ceil((self.team_size * (self.len() - 1)) as u64);
        usual_runs(runs, self.setup.ais())
    }

    /// The battles in all, at so many for each pair of creatures.
    fn battles(&self, runs: u64) -> Result<u64, Error> {
        let pairs = (self.len() * (self.len() - 1) / 2) as u64;
        let battles = Some(runs.next_multiple_of(2).saturating_mul(pairs)).filter(|&battles| battles <= limits::RUNS);
        battles
            .ok_or_else(|| refusal(format!("{runs} runs for each of {pairs} pairs are past the limit of 10^9 battles")))
    }

    /// At least so many battles. Duels must go through every pair equally often, from both seats.
    fn whole_cycles(&self, battles: u64) -> u64 {
        if self.team_size == 1 { battles.next_multiple_of((self.len() * (self.len() - 1)) as u64) } else { battles }
    }

    fn len(&self) -> usize {
        self.creatures.len()
    }

    fn name(&self, creature: usize) -> Name {
        self.creatures[creature].name.clone()
    }

    fn cost(&self, creature: usize) -> i64 {
        cost(&self.creatures[creature])
    }
}

//! Every creature against every other, at equal cost.

use super::{Batch, Error, Watch, outcomes::Outcomes};
use crate::{
    rules::{Creature, Fighter, FighterBundle, FighterId, Health, Name, Setup, Side, StatusBits, limits},
    scenario::{self, Library},
};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;

/// The most creatures in a matrix.
const CREATURES: usize = 300;

/// How a creature or a faction fares against the rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Its name.
    pub name: Name,
    /// A creature's faction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faction: Option<Name>,
    /// A creature's cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<i64>,
    /// The units that the budget buys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<i64>,
    /// Its wins over all its battles.
    pub win_rate: f64,
    /// Its draws over all its battles.
    pub draw_rate: f64,
    /// Its timeouts over all its battles.
    pub timeout_rate: f64,
}

impl Standing {
    /// The rates of its wins, draws and timeouts.
    pub fn rates(&self) -> [f64; 3] {
        [self.win_rate, self.draw_rate, self.timeout_rate]
    }
}

/// The results of every pairing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matrix {
    /// What each stack may cost.
    pub budget: i64,
    /// The battles for each pair, half from each seat.
    pub runs: u64,
    /// The creatures, best first.
    pub ranking: Vec<Standing>,
    /// The factions, best first, each against the creatures outside it.
    pub factions: Vec<Standing>,
    /// How often each row's creature beats each column's, in the order of the ranking.
    pub win_rates: Vec<Vec<Option<f64>>>,
    /// How often each pair draws, likewise.
    pub draw_rates: Vec<Vec<Option<f64>>>,
    /// How often each pair times out, likewise.
    pub timeout_rates: Vec<Vec<Option<f64>>>,
    /// The creatures that were left out, for want of a `cost` within the budget or of other stats, or as bystanders.
    pub left_out: Vec<Name>,
}

fn cost(creature: &Creature) -> i64 {
    creature.bundle.profile.0.cost
}

fn check_size(creatures: &[&Creature], budget: i64) -> Result<(), scenario::Error> {
    let size = creatures.len();
    if !(2..=CREATURES).contains(&size) {
        return Err(scenario::Error::new(format!(
            "a matrix needs from 2 to {CREATURES} creatures with a `cost` within the budget of {budget}, but there are {size}"
        )));
    }
    if let Some(cheap) = creatures.iter().find(|creature| budget / cost(creature) > limits::STAT) {
        let message = format!("this budget buys more than the limit of {} units of `{}`", limits::STAT, cheap.name);
        return Err(scenario::Error::new(message));
    }
    Ok(())
}

/// As many units of a creature as a budget buys.
fn stack(creature: &Creature, budget: i64, side: Side) -> FighterBundle {
    let fighter = Fighter { id: FighterId(1 + side.index() as u32), side };
    let health = Health::stack(budget / cost(creature), creature.bundle.health.unit());
    FighterBundle { fighter, health, ..creature.bundle.clone() }
}

/// The outcomes of each creature on the first side against each on the second, row after row.
fn play_pairs(
    library: &Library,
    creatures: &[&Creature],
    budget: i64,
    batch: &Batch,
    watch: &Watch,
) -> Result<Vec<Outcomes>, Error> {
    let size = creatures.len();
    watch.plan(batch.runs * (size * size - size) as u64);
    let play = |cell: usize| {
        let row = cell / size;
        let column = cell % size;
        if row == column {
            return Ok(Outcomes::default());
        }
        let fighters = vec![stack(creatures[row], budget, Side::First), stack(creatures[column], budget, Side::Second)];
        let setup = Setup { fighters, ..library.setup() };
        batch.tally(&setup, watch).map(|tally| tally.outcomes())
    };
    // All are gathered first, so that the error is the same on any number of threads.
    let results: Vec<_> = (0..size * size).into_par_iter().map(play).collect();
    let outcomes = results.into_iter().collect::<Result<_, _>>()?;
    watch.check()?;
    Ok(outcomes)
}

/// Plays a stack of each creature against a stack of each other, under `Classic`.
pub fn matrix(library: &Library, budget: i64, batch: &Batch, watch: &Watch) -> Result<Matrix, Error> {
    let can_play = |creature: &&Creature| {
        creature.is_complete
            && !creature.bundle.statuses.bits.has(StatusBits::BYSTANDER)
            && (1..=budget).contains(&cost(creature))
    };
    let (creatures, left_out): (Vec<_>, Vec<_>) = library.definitions.creatures.iter().partition(can_play);
    check_size(&creatures, budget)?;
    let size = creatures.len();
    // Each pair plays half of its battles from either side.
    let half = Batch { runs: batch.runs.div_ceil(2), ..*batch };
    let by_seat = play_pairs(library, &creatures, budget, &half, watch)?;

    let pair = |row: usize, column: usize| by_seat[row * size + column] + by_seat[column * size + row].mirrored();
    let against_rest = |name: &Name, is_member: &dyn Fn(usize) -> bool| {
        let (members, others): (Vec<_>, Vec<_>) = (0..size).partition(|&index| is_member(index));
        let pairs = members.iter().flat_map(|&member| others.iter().map(move |&other| pair(member, other)));
        let total = pairs.reduce(|total, more| total + more)?;
        Some(Standing {
            name: name.clone(),
            faction: None,
            cost: None,
            count: None,
            win_rate: total.win_rate().rate,
            draw_rate: total.draw_rate(),
            timeout_rate: total.timeout_rate(),
        })
    };
    let standing = |(index, creature): (usize, &&Creature)| {
        let rates = against_rest(&creature.name, &|other| other == index)?;
        let cost = cost(creature);
        Some((
            index,
            Standing { faction: creature.faction.clone(), cost: Some(cost), count: Some(budget / cost), ..rates },
        ))
    };
    let mut ranking: Vec<_> = creatures.iter().enumerate().filter_map(standing).collect();
    ranking.sort_by(|a, b| b.1.win_rate.total_cmp(&a.1.win_rate));
    let (order, ranking): (Vec<_>, Vec<_>) = ranking.into_iter().unzip();

    let names: BTreeSet<_> = creatures.iter().filter_map(|creature| creature.faction.as_ref()).collect();
    let faction = |name| against_rest(name, &|index| creatures[index].faction.as_ref() == Some(name));
    let mut factions: Vec<_> = names.into_iter().filter_map(faction).collect();
    factions.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));

    let grid = |rate: fn(&Outcomes) -> f64| {
        let cell = |row: usize, column: usize| (row != column).then(|| rate(&pair(row, column)));
        order.iter().map(|&row| order.iter().map(|&column| cell(row, column)).collect()).collect()
    };
    Ok(Matrix {
        budget,
        runs: 2 * half.runs,
        ranking,
        factions,
        win_rates: grid(|outcomes| outcomes.win_rate().rate),
        draw_rates: grid(Outcomes::draw_rate),
        timeout_rates: grid(Outcomes::timeout_rate),
        left_out: left_out.into_iter().map(|creature| creature.name.clone()).collect(),
    })
}

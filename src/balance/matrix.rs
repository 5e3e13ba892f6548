//! Every creature against every other, at equal cost.

use super::{Batch, Error, Watch, outcomes::Outcomes};
use crate::{
    rules::{Creature, Fighter, FighterBundle, FighterId, Health, Name, Setup, Side, limits},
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
    /// The creatures that were left out, for want of a `cost` within the budget or of other stats.
    pub left_out: Vec<Name>,
}

/// Plays a stack of each creature against a stack of each other, under `Classic`.
pub fn matrix(library: &Library, budget: i64, batch: &Batch, watch: &Watch) -> Result<Matrix, Error> {
    let cost = |creature: &Creature| creature.bundle.profile.0.cost;
    let (creatures, left_out): (Vec<_>, Vec<_>) = library
        .definitions
        .creatures
        .iter()
        .partition(|creature| creature.is_complete && (1..=budget).contains(&cost(creature)));
    let size = creatures.len();
    if !(2..=CREATURES).contains(&size) {
        let message = format!(
            "a matrix needs from 2 to {CREATURES} creatures with a `cost` within the budget of {budget}, but there are {size}"
        );
        return Err(scenario::Error::new(message).into());
    } else if let Some(cheap) = creatures.iter().find(|creature| budget / cost(creature) > limits::STAT) {
        return Err(scenario::Error::new(format!(
            "this budget buys more than the limit of {} units of `{}`",
            limits::STAT,
            cheap.name
        ))
        .into());
    }
    let stack = |index: usize, side: Side| {
        let bundle = creatures[index].bundle.clone();
        let fighter = Fighter { id: FighterId(1 + side.index() as u32), side };
        FighterBundle {
            fighter,
            health: Health::stack(budget / cost(creatures[index]), bundle.health.unit()),
            ..bundle
        }
    };
    let half = Batch { runs: batch.runs.div_ceil(2), ..*batch };
    watch.plan(half.runs * (size * size - size) as u64);
    let play = |cell: usize| {
        let fighters = vec![stack(cell / size, Side::First), stack(cell % size, Side::Second)];
        let setup = Setup { fighters, ..library.setup() };
        if cell / size == cell % size {
            return Ok(Outcomes::default());
        }
        half.summarise(&setup, watch).map(|summary| Outcomes::from(&summary))
    };
    let results: Vec<_> = (0..size * size).into_par_iter().map(play).collect();
    let by_seat = results.into_iter().collect::<Result<Vec<_>, _>>()?;
    watch.check()?;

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

//! Every creature against every other, at equal cost.

use super::{Batch, Error, Watch};
use crate::{
    rules::{Creature, Fighter, FighterBundle, FighterId, Health, Name, Setup, Side, limits},
    scenario::{self, Library},
};
use rayon::prelude::*;
use serde::Serialize;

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
    /// The creatures that were left out, for want of a `cost` within the budget or of other stats.
    pub left_out: Vec<Name>,
}

/// Plays a stack of each creature against a stack of each other, under `Classic`.
pub fn matrix(library: &Library, budget: i64, batch: &Batch, watch: &Watch) -> Result<Matrix, Error> {
    let cost = |creature: &Creature| creature.bundle.profile.0.cost;
    let (creatures, left_out): (Vec<_>, Vec<_>) = library
        .book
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
        let (bundle, fighter) =
            (creatures[index].bundle.clone(), Fighter { id: FighterId(1 + side.index() as u32), side });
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
        let setup = Setup { rules: library.rules, book: library.book.clone(), fighters, ..Setup::default() };
        if cell / size == cell % size { Ok([0; 2]) } else { half.summarise(&setup, watch).map(|summary| summary.wins) }
    };
    let wins =
        (0..size * size).into_par_iter().map(play).collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;
    watch.check()?;

    let rate = |a: usize, b: usize| {
        (a != b).then(|| (wins[a * size + b][0] + wins[b * size + a][1]) as f64 / (2 * half.runs) as f64)
    };
    let against_rest = |is_member: &dyn Fn(usize) -> bool| {
        let pairs =
            (0..size * size).map(|cell| (cell / size, cell % size)).filter(|&(a, b)| is_member(a) && !is_member(b));
        let rates: Vec<_> = pairs.filter_map(|(a, b)| rate(a, b)).collect();
        (!rates.is_empty()).then(|| rates.iter().sum::<f64>() / rates.len() as f64)
    };
    let mut order: Vec<_> = (0..size).filter_map(|a| Some((a, against_rest(&|b| a == b)?))).collect();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    let standing = |&(index, win_rate): &(usize, f64)| {
        let (Creature { name, faction, .. }, cost) = (creatures[index], cost(creatures[index]));
        Standing {
            name: name.clone(),
            faction: faction.clone(),
            cost: Some(cost),
            count: Some(budget / cost),
            win_rate,
        }
    };
    let names: std::collections::BTreeSet<_> =
        creatures.iter().filter_map(|creature| creature.faction.clone()).collect();
    let faction = |name: Name| {
        let win_rate = against_rest(&|index| creatures[index].faction.as_ref() == Some(&name))?;
        Some(Standing { name, faction: None, cost: None, count: None, win_rate })
    };
    let mut factions: Vec<_> = names.into_iter().filter_map(faction).collect();
    factions.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
    Ok(Matrix {
        budget,
        runs: 2 * half.runs,
        ranking: order.iter().map(standing).collect(),
        factions,
        win_rates: order.iter().map(|a| order.iter().map(|b| rate(a.0, b.0)).collect()).collect(),
        left_out: left_out.into_iter().map(|creature| creature.name.clone()).collect(),
    })
}

//! What a batch found, as `fray sim --format json` prints it.

use super::{
    Batch, Mean, Rate,
    percent::whole_points,
    tally::{Share, Tally, shortest},
};
use crate::rules::{Ai, FighterId, MeasureId, Name, Setup, Side};
use indexmap::IndexMap;
use serde::Serialize;

/// The most bars in a histogram of rounds.
const BARS: u64 = 24;

/// The battles that lasted from `from` to `to` rounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bar {
    /// The fewest rounds.
    pub from: u64,
    /// The most.
    pub to: u64,
    /// How many battles.
    pub battles: u64,
    /// How many of them each team won.
    pub wins: [u64; 2],
    /// The seed of one of them.
    pub seed: Option<u64>,
}

impl Bar {
    /// `7`, or `10–14`.
    pub fn label(&self) -> String {
        if self.from == self.to { self.from.to_string() } else { format!("{}–{}", self.from, self.to) }
    }
}

/// What a fighter did in a mean battle. A team's summoned fighters share a row, with no id.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FighterShare {
    /// Its id.
    pub id: Option<FighterId>,
    /// Its name.
    pub name: Name,
    /// Its team.
    pub side: Side,
    /// The hp that it removed from foes.
    pub damage: f64,
    /// The foes' units that it killed.
    pub kills: f64,
    /// How often it stood at the end.
    pub survival: Option<f64>,
}

/// What an ability or status did in a mean battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CauseShare {
    /// Its name.
    pub name: Name,
    /// How often an ability was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<f64>,
    /// The hp that it removed from foes.
    pub damage: f64,
}

/// The results of a batch. Pairs are by team, in file order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The number of battles.
    pub runs: u64,
    /// The batch's seed.
    pub seed: u64,
    /// The teams' names.
    pub teams: [Name; 2],
    /// The AIs that played them.
    pub ais: [Ai; 2],
    /// The battles that each won.
    pub wins: [u64; 2],
    /// The battles in which both fell.
    pub draws: u64,
    /// The battles that reached `max_rounds`.
    pub timeouts: u64,
    /// The mean length of a battle.
    pub mean_rounds: f64,
    /// The mean of each measure, the built-in ones first.
    pub measures: IndexMap<Name, Mean>,
    /// Wins over all runs.
    pub win_rates: [Rate; 2],
    /// Draws over all runs.
    pub draw_rate: Rate,
    /// Timeouts over all runs.
    pub timeout_rate: Rate,
    /// Whether the scenario has no randomness, so that every battle is the same.
    pub deterministic: bool,
    /// The first team's win rate with the order of ids reversed, given only where that order decides the battle.
    pub with_ids_reversed: Option<f64>,
    /// The seed of a battle with the usual outcome and length.
    pub typical_seed: u64,
    /// The seed of a win by the team that wins less.
    pub upset_seed: Option<u64>,
    /// The histogram of rounds.
    pub rounds: Vec<Bar>,
    /// Each fighter's contribution.
    pub fighters: Vec<FighterShare>,
    /// The abilities that some fighter knows or used.
    pub abilities: Vec<CauseShare>,
    /// The statuses that dealt damage.
    pub statuses: Vec<CauseShare>,
}

impl Summary {
    pub(super) fn new(setup: &Setup, batch: &Batch, tally: &Tally) -> Self {
        let totals = [0, 1, 2, 3].map(|column| tally.total(column));
        let underdog = totals[usize::from(totals[1].battles <= totals[0].battles)];
        let (abilities, statuses) = causes(setup, tally);
        let names = setup.definitions.measure_names().enumerate();
        let measures: IndexMap<_, _> = names.map(|(place, name)| (name.into(), tally.mean(MeasureId(place)))).collect();
        Self {
            runs: tally.runs,
            seed: batch.seed,
            teams: setup.teams.clone().map(|team| team.name),
            ais: setup.ais(),
            wins: [totals[0].battles, totals[1].battles],
            draws: totals[2].battles,
            timeouts: totals[3].battles,
            mean_rounds: tally.mean(MeasureId::ROUNDS).mean,
            measures,
            win_rates: [tally.rate(0), tally.rate(1)],
            draw_rate: tally.rate(2),
            timeout_rate: tally.rate(3),
            deterministic: tally.is_certain,
            with_ids_reversed: None,
            typical_seed: batch.seed_of(typical_run(tally)),
            upset_seed: (underdog.battles > 0).then(|| batch.seed_of(underdog.first_run)),
            rounds: bars(batch, tally),
            fighters: fighters(setup, tally),
            abilities,
            statuses,
        }
    }

    /// Each outcome's name, count and rate.
    pub fn outcomes(&self) -> [(String, u64, Rate); 4] {
        let team =
            |side: usize| (format!("{} ({})", self.teams[side], self.ais[side]), self.wins[side], self.win_rates[side]);
        [
            team(0),
            team(1),
            ("Draws".into(), self.draws, self.draw_rate),
            ("Timeouts".into(), self.timeouts, self.timeout_rate),
        ]
    }

    /// The widest margin of any outcome's rate.
    pub fn margin(&self) -> f64 {
        self.outcomes().iter().map(|(_, _, rate)| rate.margin()).fold(0.0, f64::max)
    }

    /// What a designer should know before trusting the rates.
    pub fn notes(&self) -> Vec<String> {
        let certain =
            "This scenario has no randomness: every battle is the same. Add a `roll` or `ties: Random` to get odds.";
        let by_ids = |rate: f64| {
            format!(
                "The order of ids decides this: with it reversed, {} wins {}%. `ties: Random` evens out turn order.",
                self.teams[0],
                whole_points(rate)
            )
        };
        self.deterministic.then(|| certain.into()).into_iter().chain(self.with_ids_reversed.map(by_ids)).collect()
    }
}

fn mean(tally: &Tally, total: u128) -> f64 {
    total as f64 / tally.runs as f64
}

/// A battle of the commonest outcome, at that outcome's median length.
fn typical_run(tally: &Tally) -> u64 {
    let column = (0..4).rev().max_by_key(|&column| tally.total(column).battles).unwrap_or(0);
    let half = tally.total(column).battles.div_ceil(2);
    let mut passed = 0;
    let is_median = |cell: &super::tally::Cell| {
        passed += cell.battles;
        passed >= half
    };
    tally.histogram.iter().map(|row| row[column]).find(is_median).map_or(0, |cell| cell.first_run)
}

fn bars(batch: &Batch, tally: &Tally) -> Vec<Bar> {
    let rows = tally.histogram.iter().enumerate().filter(|(_, row)| row.iter().any(|cell| cell.battles > 0));
    let (Some((first, _)), Some((last, _))) = (rows.clone().next(), rows.clone().next_back()) else {
        return Vec::new();
    };
    // Bars are whole buckets wide, and aligned, so that no bucket is split.
    let least = shortest(first);
    let most = shortest(last + 1) - 1;
    let grain = shortest(last + 1) - shortest(last);
    let (least, width) = (least / grain * grain, (most - least + 1).div_ceil(BARS).next_multiple_of(grain));
    let empty = |from| Bar { from, to: from + width - 1, battles: 0, wins: [0; 2], seed: None };
    let mut bars: Vec<_> = (least..=most).step_by(width as usize).map(empty).collect();
    for (bucket, row) in rows {
        let bar = &mut bars[((shortest(bucket) - least) / width) as usize];
        bar.battles += row.iter().map(|cell| cell.battles).sum::<u64>();
        bar.wins = [bar.wins[0] + row[0].battles, bar.wins[1] + row[1].battles];
        bar.seed = bar.seed.or(row.iter().map(|cell| cell.first_run).min().map(|run| batch.seed_of(run)));
    }
    bars
}

fn fighters(setup: &Setup, tally: &Tally) -> Vec<FighterShare> {
    let row = |id: Option<_>, name, side, share: &Share| {
        let damage = mean(tally, share.damage);
        let kills = mean(tally, share.kills);
        FighterShare { id, name, side, damage, kills, survival: id.map(|_| mean(tally, share.times.into())) }
    };
    let listed = setup.fighters.iter().zip(&tally.fighters);
    let listed = listed.map(|(bundle, share)| row(Some(bundle.fighter.id), bundle.name(), bundle.fighter.side, share));
    let summoned = Side::BOTH.into_iter().zip(&tally.summoned).filter(|(_, share)| share.damage > 0);
    let mut rows: Vec<_> =
        listed.chain(summoned.map(|(side, share)| row(None, "(summoned)".into(), side, share))).collect();
    rows.sort_by_key(|row| row.side);
    rows
}

fn causes(setup: &Setup, tally: &Tally) -> (Vec<CauseShare>, Vec<CauseShare>) {
    let damage = |shares: &[Share]| shares.iter().map(|share| share.damage).sum::<u128>();
    let mut abilities = tally.abilities.clone();
    abilities[0].times = tally.attack.times;
    abilities[0].damage =
        damage(&tally.fighters) + damage(&tally.summoned) - damage(&tally.abilities) - damage(&tally.statuses);
    let known: std::collections::HashSet<_> =
        setup.fighters.iter().flat_map(|bundle| bundle.abilities.all()).map(|id| id.0).collect();
    let row =
        |name: &Name, uses, share: &Share| CauseShare { name: name.clone(), uses, damage: mean(tally, share.damage) };
    let abilities = setup
        .definitions
        .abilities
        .iter()
        .zip(&abilities)
        .zip(0..)
        .filter(|((_, share), id)| share.times > 0 || known.contains(id));
    let statuses = setup.definitions.statuses.iter().zip(&tally.statuses).filter(|(_, share)| share.damage > 0);
    (
        abilities
            .map(|((ability, share), _)| row(&ability.name, Some(mean(tally, share.times.into())), share))
            .collect(),
        statuses.map(|(status, share)| row(&status.name, None, share)).collect(),
    )
}

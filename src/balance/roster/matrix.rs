//! How each creature fares in teams at equal cost, and against each other creature.

use super::{
    Disagreement, Pair, Roster,
    arena::{Arena, Line},
    threads::added,
};
use crate::{
    balance::{Batch, Error, Mean, Watch, outcomes::Outcomes, statistics::errors_to_stand_out},
    rules::{Ai, Name},
    scenario::Library,
};
use serde::Serialize;
use std::collections::BTreeSet;

/// A creature whose score is within this of a half is fair.
pub(super) const FAIR: f64 = 0.03;

/// How a creature stands for its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Its teams score over 53%, and not by luck.
    Strong,
    /// They score from 47% to 53%, or might.
    Fair,
    /// They score under 47%, and not by luck.
    Weak,
}

impl Verdict {
    /// That of one of so many scores.
    pub(super) fn of(score: Mean, scores: usize) -> Self {
        if (score.mean - 0.5).abs() <= FAIR || !score.stands_out_from(0.5, errors_to_stand_out(scores)) {
            Self::Fair
        } else if score.mean > 0.5 {
            Self::Strong
        } else {
            Self::Weak
        }
    }
}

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
    /// The whole units that the budget buys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<i64>,
    /// Its wins over all its battles.
    pub win_rate: f64,
    /// The lower end of that rate's 95% interval, for a creature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    /// Its upper end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    /// Its draws over all its battles.
    pub draw_rate: f64,
    /// Its timeouts over all its battles.
    pub timeout_rate: f64,
    /// How a creature stands for its cost, with half of its draws and timeouts counted as wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

impl Standing {
    fn new(name: Name, outcomes: Outcomes) -> Self {
        Self {
            name,
            faction: None,
            cost: None,
            count: None,
            win_rate: outcomes.win_rate().rate,
            low: None,
            high: None,
            draw_rate: outcomes.draw_rate(),
            timeout_rate: outcomes.timeout_rate(),
            verdict: None,
        }
    }

    /// The rates of its wins, draws and timeouts.
    pub fn rates(&self) -> [f64; 3] {
        [self.win_rate, self.draw_rate, self.timeout_rate]
    }

    /// Its win rate, with the interval that a creature's has.
    pub fn wins(&self) -> Mean {
        let [low, high] = [self.low, self.high].map(|end| end.unwrap_or(self.win_rate));
        Mean { mean: self.win_rate, low, high }
    }
}

/// The results of battles between random teams.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matrix {
    /// What each stack is worth.
    pub budget: i64,
    /// The stacks in a team.
    pub team_size: usize,
    /// The AI that played both teams.
    pub ai: Ai,
    /// The battles for each pair of creatures.
    pub runs: u64,
    /// The battles that the ranking comes from.
    pub battles: u64,
    /// The creatures, best first.
    pub ranking: Vec<Standing>,
    /// The factions, best first, each against the creatures outside it.
    pub factions: Vec<Standing>,
    /// The pairs that do better in one team than their own rates would say, the most so first.
    pub together: Vec<Pair>,
    /// The pairs whose first does better against the second than their own rates would say.
    pub counters: Vec<Pair>,
    /// The creatures that are out under `Greedy`, and do otherwise than under the AI here, if it was asked.
    pub under_greedy: Option<Vec<Disagreement>>,
    /// How often a team with each row's creature beats one with each column's, in the order of the ranking.
    pub win_rates: Vec<Vec<Option<f64>>>,
    /// How often they draw, likewise.
    pub draw_rates: Vec<Vec<Option<f64>>>,
    /// How often they time out, likewise.
    pub timeout_rates: Vec<Vec<Option<f64>>>,
    /// The creatures that were left out, for want of a `cost` within the budget or of other stats, or as bystanders.
    pub left_out: Vec<Name>,
}

/// The outcomes of each creature's battles. One that is in both teams is not counted.
pub(super) struct Record {
    size: usize,
    pub own: Vec<Outcomes>,
    /// With each other creature in its team, row after row.
    with: Vec<Outcomes>,
    /// With each in the other team.
    against: Vec<Outcomes>,
}

impl Record {
    fn new(size: usize) -> Self {
        let none = |count| vec![Outcomes::default(); count];
        Self { size, own: none(size), with: none(size * size), against: none(size * size) }
    }

    fn add(&mut self, line: &[usize], foes: &[usize], outcome: Outcomes) {
        for &creature in line.iter().filter(|creature| !foes.contains(creature)) {
            let row = creature * self.size;
            self.own[creature] += outcome;
            for &ally in line {
                self.with[row + ally] += outcome;
            }
            for &foe in foes.iter().filter(|foe| !line.contains(foe)) {
                self.against[row + foe] += outcome;
            }
        }
    }

    fn merge(self, other: Self) -> Self {
        let Self { size, own, with, against } = other;
        Self { size, own: added(self.own, own), with: added(self.with, with), against: added(self.against, against) }
    }

    pub fn with(&self, creature: usize, ally: usize) -> Outcomes {
        self.with[creature * self.size + ally]
    }

    pub fn against(&self, creature: usize, foe: usize) -> Outcomes {
        self.against[creature * self.size + foe]
    }
}

/// Rates a library's creatures in teams of the usual size, with `batch.runs` battles for each pair of them.
pub fn matrix(library: &Library, budget: i64, batch: &Batch, watch: &Watch) -> Result<Matrix, Error> {
    Roster::new(library, budget, None)?.matrix(batch, watch)
}

impl Roster {
    /// Rates the creatures, with `batch.runs` battles for each pair of them.
    pub fn matrix(&self, batch: &Batch, watch: &Watch) -> Result<Matrix, Error> {
        let battles = Batch { runs: self.battles(batch.runs)?, ..*batch };
        watch.plan(battles.runs);
        let record = self.record(&battles, watch)?;
        let [together, counters] = self.pairs(&record, &battles, watch)?;

        let scores: Vec<_> = record.own.iter().map(Outcomes::score).collect();
        let mut order: Vec<_> = (0..self.len()).collect();
        order.sort_by(|&a, &b| record.own[b].win_rate().rate.total_cmp(&record.own[a].win_rate().rate));
        let grid = |rate: fn(&Outcomes) -> f64| {
            let cell = |row, column| Some(record.against(row, column)).filter(|met| met.runs() > 0).as_ref().map(rate);
            order.iter().map(|&row| order.iter().map(|&column| cell(row, column)).collect()).collect()
        };
        Ok(Matrix {
            budget: self.budget,
            team_size: self.team_size,
            ai: self.setup.teams[0].ai,
            runs: batch.runs.next_multiple_of(2),
            battles: battles.runs,
            ranking: order.iter().map(|&creature| self.standing(creature, record.own[creature])).collect(),
            factions: self.factions(&record),
            together,
            counters,
            under_greedy: self.ask_greedy(&scores, &battles, watch)?,
            win_rates: grid(|outcomes| outcomes.win_rate().rate),
            draw_rates: grid(Outcomes::draw_rate),
            timeout_rates: grid(Outcomes::timeout_rate),
            left_out: self.left_out.clone(),
        })
    }

    /// Plays a batch that has been planned.
    pub(super) fn record(&self, batch: &Batch, watch: &Watch) -> Result<Record, Error> {
        let play = |arena: &mut Arena, run, record: &mut Record| {
            let [first, second] = self.lines(arena, run);
            let outcome = arena.fight([&first, &second])?;
            record.add(&first, &second, outcome);
            record.add(&second, &first, outcome.mirrored());
            Ok(())
        };
        self.play(batch, watch, || Record::new(self.len()), play, Record::merge)
    }

    /// Teams are drawn at random. Duels go through the pairs in turn, twice each, which gives both seats.
    pub(super) fn lines(&self, arena: &mut Arena, run: u64) -> [Line; 2] {
        if self.team_size > 1 {
            return arena.random_lines(Default::default());
        }
        let pair = (run / 2) as usize % (self.len() * (self.len() - 1) / 2);
        let later = (1 + 8 * pair).isqrt().div_ceil(2);
        [vec![pair - later * (later - 1) / 2], vec![later]]
    }

    fn standing(&self, creature: usize, outcomes: Outcomes) -> Standing {
        Standing {
            faction: self.creatures[creature].faction.clone(),
            cost: Some(self.cost(creature)),
            count: Some(self.budget / self.cost(creature)),
            low: Some(outcomes.win_rate().low),
            high: Some(outcomes.win_rate().high),
            verdict: Some(Verdict::of(outcomes.score(), self.len())),
            ..Standing::new(self.name(creature), outcomes)
        }
    }

    fn factions(&self, record: &Record) -> Vec<Standing> {
        let standing = |name: &Name| {
            let is_member = |&creature: &usize| self.creatures[creature].faction.as_ref() == Some(name);
            let (members, others): (Vec<_>, Vec<_>) = (0..self.len()).partition(is_member);
            let pairs =
                members.iter().flat_map(|&member| others.iter().map(move |&other| record.against(member, other)));
            Some(Standing::new(name.clone(), pairs.reduce(|total, more| total + more)?))
        };
        let names: BTreeSet<_> = self.creatures.iter().filter_map(|creature| creature.faction.as_ref()).collect();
        let mut factions: Vec<_> = names.into_iter().filter_map(standing).collect();
        factions.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
        factions
    }
}

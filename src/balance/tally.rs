//! Exact totals over battles, in memory that does not grow with their number.

use super::{Mean, Rate, outcomes::Outcomes, statistics::Readings};
use crate::{
    rules::{AbilityId, Cause, MeasureId, Name, Outcome, Setup, Sink, Slot},
    sim::Sim,
};

/// Rounds up to this are counted one by one, and longer battles in steps of under 1%.
const EXACT_ROUNDS: u64 = 256;

/// The place of a length of battle in the histogram.
#[inline]
fn bucket(rounds: u64) -> usize {
    let shift = (rounds / EXACT_ROUNDS).checked_ilog2().map_or(0, |log| log + 1);
    (u64::from(shift) * EXACT_ROUNDS / 2 + (rounds >> shift)) as usize
}

/// The shortest battle in a bucket.
pub(super) fn shortest(bucket: usize) -> u64 {
    let shift = (bucket as u64 / (EXACT_ROUNDS / 2)).saturating_sub(1);
    (bucket as u64 - shift * EXACT_ROUNDS / 2) << shift
}

/// The battles of one length and outcome.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub battles: u64,
    pub first_run: u64,
}

impl Cell {
    const EMPTY: Self = Self { battles: 0, first_run: u64::MAX };

    #[inline]
    pub fn add(&mut self, other: Self) {
        *self = Self { battles: self.battles + other.battles, first_run: self.first_run.min(other.first_run) };
    }
}

/// What a fighter, ability or status has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    pub damage: u128,
    pub kills: u128,
    /// A fighter's survivals, or an ability's uses.
    pub times: u64,
}

#[derive(Clone)]
pub(super) struct Tally {
    pub runs: u64,
    /// By [`MeasureId`].
    pub measures: Vec<Readings>,
    /// By length; then the first side's wins, the second's, draws and timeouts.
    pub histogram: Vec<[Cell; 4]>,
    /// By slot.
    pub fighters: Vec<Share>,
    pub summoned: [Share; 2],
    /// The plain attack, kept out of `abilities` because it is the hottest.
    pub attack: Share,
    pub abilities: Vec<Share>,
    pub statuses: Vec<Share>,
    /// Whether the one battle played stands for all.
    pub is_certain: bool,
    pub runaway: Option<(u64, Vec<Name>)>,
}

impl Tally {
    pub fn new(setup: &Setup) -> Self {
        let shares = |count| vec![Share::default(); count];
        Self {
            runs: 0,
            measures: vec![Readings::default(); setup.definitions.measure_names().count()],
            histogram: Vec::new(),
            fighters: shares(setup.fighters.len()),
            summoned: Default::default(),
            attack: Share::default(),
            abilities: shares(setup.definitions.abilities.len()),
            statuses: shares(setup.definitions.statuses.len()),
            is_certain: false,
            runaway: None,
        }
    }

    /// Counts a battle's outcome, by its [`column_of`], and its readings of the built-in measures.
    #[inline]
    pub fn count_battle(&mut self, run: u64, column: usize, readings: [i64; 4]) {
        self.row(bucket(readings[MeasureId::ROUNDS.0] as u64))[column].add(Cell { battles: 1, first_run: run });
        self.runs += 1;
        for (measure, reading) in self.measures[..readings.len()].iter_mut().zip(readings) {
            measure.take(reading);
        }
    }

    #[inline]
    pub fn count_survivor(&mut self, slot: Slot) {
        if let Some(share) = self.fighters.get_mut(slot.index()) {
            share.times += 1;
        }
    }

    #[inline]
    fn row(&mut self, bucket: usize) -> &mut [Cell; 4] {
        if bucket >= self.histogram.len() {
            self.histogram.resize(bucket + 1, [Cell::EMPTY; 4]);
        }
        &mut self.histogram[bucket]
    }

    /// The battles with one of the four outcomes.
    pub fn total(&self, column: usize) -> Cell {
        let mut total = Cell::EMPTY;
        self.histogram.iter().for_each(|row| total.add(row[column]));
        total
    }

    pub fn rate(&self, column: usize) -> Rate {
        Rate::new(self.total(column).battles, self.runs, self.is_certain)
    }

    pub fn outcomes(&self) -> Outcomes {
        Outcomes { counts: [0, 1, 2, 3].map(|column| self.total(column).battles), is_certain: self.is_certain }
    }

    pub fn mean(&self, measure: MeasureId) -> Mean {
        self.measures[measure.0].mean(self.runs, measure.scale())
    }

    fn shares(&mut self) -> impl Iterator<Item = &mut Share> {
        self.fighters
            .iter_mut()
            .chain(&mut self.summoned)
            .chain([&mut self.attack])
            .chain(&mut self.abilities)
            .chain(&mut self.statuses)
    }

    /// Counts the one battle that has been played `runs` times.
    pub fn repeat(&mut self, runs: u64) {
        let times = u128::from(runs);
        self.runs = runs;
        self.measures.iter_mut().for_each(|measure| *measure = measure.repeated(runs));
        self.is_certain = true;
        self.histogram.iter_mut().flatten().for_each(|cell| cell.battles *= runs);
        for share in self.shares() {
            *share = Share {
                damage: share.damage * times,
                kills: share.kills * times,
                times: share.times.saturating_mul(runs),
            };
        }
    }

    pub fn merge(mut self, mut other: Self) -> Self {
        self.runs += other.runs;
        self.measures.iter_mut().zip(&other.measures).for_each(|(measure, more)| *measure = *measure + *more);
        for (bucket, row) in other.histogram.iter().enumerate() {
            self.row(bucket).iter_mut().zip(row).for_each(|(cell, more)| cell.add(*more));
        }
        for (share, more) in self.shares().zip(other.shares()) {
            *share = Share {
                damage: share.damage + more.damage,
                kills: share.kills + more.kills,
                times: share.times + more.times,
            };
        }
        self.runaway = self.runaway.into_iter().chain(other.runaway).min();
        self
    }
}

impl Sink for Tally {
    #[inline(always)]
    fn dealt(&mut self, by: Slot, cause: Cause, hp: i64, kills: i64) {
        let fighter = match self.fighters.get_mut(by.index()) {
            Some(listed) => listed,
            None => {
                std::hint::cold_path();
                &mut self.summoned[by.side().index()]
            }
        };
        fighter.damage += u128::from(hp as u64);
        if kills > 0 {
            fighter.kills += u128::from(kills as u64);
        }
        // The plain attack's damage is whatever the others leave over.
        match cause {
            Cause::Ability(AbilityId::ATTACK) => {}
            Cause::Ability(ability) => self.abilities[ability.0 as usize].damage += u128::from(hp as u64),
            Cause::Status(status) => self.statuses[status.0 as usize].damage += u128::from(hp as u64),
        }
    }

    fn spared(&mut self, by: Slot) {
        let fighter = self.fighters.get_mut(by.index()).unwrap_or(&mut self.summoned[by.side().index()]);
        fighter.kills = fighter.kills.saturating_sub(1);
    }

    #[inline(always)]
    fn used(&mut self, ability: AbilityId) {
        match ability {
            AbilityId::ATTACK => self.attack.times += 1,
            _ => self.abilities[ability.0 as usize].times += 1,
        }
    }
}

/// Those who are alive, wherever they are.
#[inline]
pub(super) fn survivors(sim: &Sim) -> impl Iterator<Item = Slot> {
    let in_lines = sim.lineup.by_hp.iter().flatten().map(|standing| standing.slot);
    in_lines.chain(sim.lineup.off_field.iter().copied())
}

/// Where an outcome is counted: the first team's wins, the second's, draws or timeouts.
#[inline]
pub(super) fn column_of(outcome: &Outcome) -> usize {
    match outcome {
        Outcome::Win(side) => side.index(),
        Outcome::Draw => 2,
        Outcome::Timeout | Outcome::Runaway(_) => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_falls_in_the_bucket_that_starts_at_or_below_it() {
        for rounds in (0..5_000).chain([999_999_999, 1 << 40]) {
            assert!((shortest(bucket(rounds))..shortest(bucket(rounds) + 1)).contains(&rounds), "{rounds}");
        }
    }
}

//! A scenario's `expect` list.

use super::{
    names::{name, prose},
    report::Report,
};
use crate::{
    format::{self, FighterKey},
    rules::{FighterBundle, FighterId, Fixed, MeasureId, Outcome, Setup, Side, limits},
    scenario::{Check, Counted, Expectation, Origin, document::Document, places::Place, unknown},
};
use bevy::reflect::Reflect;
use std::{cell::OnceCell, ops::RangeInclusive};

/// The battles for an expectation that does not say how many.
const USUAL_RUNS: u64 = 10_000;

pub(super) fn compile(
    written: &[format::Expectation],
    setup: &Setup,
    file: &Document,
    report: &Report,
) -> Vec<Expectation> {
    let scenario = Expecting { setup, file, report, summonable: OnceCell::new() };
    // If one has been left out the texts are out of step, but then the file is refused anyway.
    let texts = file.root.entries_of("expect").iter().map(|entry| prose(file.text(&entry.value.span)).to_string());
    let checks = written.iter().map(|expectation| scenario.check(expectation));
    texts.zip(checks).filter_map(|(text, check)| Some(Expectation { text, check: check? })).collect()
}

struct Expecting<'a, 'r> {
    setup: &'a Setup,
    file: &'a Document,
    report: &'a Report<'r>,
    summonable: OnceCell<Vec<&'a FighterBundle>>,
}

impl Expecting<'_, '_> {
    fn check(&self, written: &format::Expectation) -> Option<Check> {
        let whole = |end: Option<i64>| end.map(Fixed::whole);
        let runs_or_usual = |runs: &Option<u32>| runs.map_or(USUAL_RUNS, u64::from);
        match written {
            format::Expectation::Winner(team) => Some(Check::Outcome(Outcome::Win(self.side(team)?))),
            format::Expectation::Draw => Some(Check::Outcome(Outcome::Draw)),
            format::Expectation::Timeout => Some(Check::Outcome(Outcome::Timeout)),
            format::Expectation::Rounds { min, max } => {
                self.in_range(written, [min, max].map(|end| whole(end.map(i64::from))), limits::ROUNDS, Check::Rounds)
            }
            format::Expectation::Survivors { fighter, min, max } => {
                let counted = match fighter {
                    FighterKey::Id(id) => Counted::Fighter(FighterId(*id)),
                    FighterKey::Name(written) => Counted::AllNamed(name(written)),
                };
                // The fighter may have been left out for a mistake.
                let teams = self.file.root.get("teams").map(|node| Place { document: self.file, node });
                let absence = self.why_absent(&counted).filter(|_| !teams.is_some_and(|teams| teams.has_a_mistake()));
                let check = self.in_range(written, [whole(*min), whole(*max)], limits::AMOUNT, |range| {
                    Check::Survivors(counted, range)
                });
                match absence {
                    None => check,
                    Some(why) if self.report.is_checking() => self.report.fail(fighter, why),
                    Some(why) => Some(Check::Impossible(self.report.located(fighter, why))),
                }
            }
            format::Expectation::Log { format, file } => Some(Check::Log(*format, self.golden_log(file)?)),
            format::Expectation::WinRate { team, min, max, runs } => {
                let side = self.side(team)?;
                let runs = runs_or_usual(runs);
                self.in_range(written, [min, max].map(|end| end.map(Fixed::from)), 1, |range| Check::WinRate {
                    side,
                    range,
                    runs,
                })
            }
            format::Expectation::MeanRounds { min, max, runs } => {
                let runs = runs_or_usual(runs);
                let ends = [min, max].map(|end| end.map(Fixed::from));
                self.in_range(written, ends, limits::ROUNDS, |range| Check::Mean {
                    measure: MeasureId::ROUNDS,
                    range,
                    runs,
                })
            }
            format::Expectation::Mean { measure, min, max, runs } => {
                let definitions = &self.setup.definitions;
                let Some(measure) = definitions.measure_named(measure) else {
                    return self.report.fail_unknown(measure, "measure", definitions.measure_names());
                };
                let runs = runs_or_usual(runs);
                let ends = [min, max].map(|end| end.map(Fixed::from));
                self.in_bounds(written, ends, Fixed(i64::MIN)..=Fixed(i64::MAX), |range| Check::Mean {
                    measure,
                    range,
                    runs,
                })
            }
        }
    }

    /// The check of a range, whose ends are by default 0 and `most`.
    fn in_range(
        &self,
        written: &format::Expectation,
        ends: [Option<Fixed>; 2],
        most: i64,
        check: impl FnOnce(RangeInclusive<Fixed>) -> Check,
    ) -> Option<Check> {
        self.in_bounds(written, ends, Fixed::ZERO..=Fixed::whole(most), check)
    }

    /// The same, where they are by default those of `everything`.
    fn in_bounds(
        &self,
        written: &format::Expectation,
        [min, max]: [Option<Fixed>; 2],
        everything: RangeInclusive<Fixed>,
        check: impl FnOnce(RangeInclusive<Fixed>) -> Check,
    ) -> Option<Check> {
        if min.or(max).is_none() {
            self.report.lacks(written, "this checks nothing: give `min`, `max` or both");
            return None;
        }
        let range = min.unwrap_or(*everything.start())..=max.unwrap_or(*everything.end());
        if range.is_empty() {
            return self.report.fail(written, "`min` is above `max`");
        }
        if range == everything {
            self.report.warn(written, "this checks nothing: every result is in its range");
            return Some(Check::Nothing);
        }
        Some(check(range))
    }

    fn side(&self, team: &(impl Reflect + AsRef<str>)) -> Option<Side> {
        let wanted = name(team.as_ref()).to_lowercase();
        let side = Side::BOTH.into_iter().find(|&side| self.setup.team(side).name.to_lowercase() == wanted);
        side.or_else(|| self.report.fail_unknown(team, "team", self.setup.teams.iter().map(|team| &*team.name)))
    }

    fn golden_log(&self, path: &(impl Reflect + AsRef<str>)) -> Option<Origin> {
        let mut origin = self.file.origin.sibling(path.as_ref());
        if self.report.is_checking() {
            origin = origin.and_then(|origin| origin.read().map(|_| origin));
        }
        origin.map_err(|error| self.report.error(path, error.into_message())).ok()
    }

    fn why_absent(&self, counted: &Counted) -> Option<String> {
        let Setup { fighters, definitions, .. } = self.setup;
        if fighters.iter().any(|fighter| counted.includes(fighter)) {
            return None;
        }
        let summonable = self.summonable.get_or_init(|| {
            definitions.reach(fighters).creatures.into_iter().map(|creature| &definitions[creature].bundle).collect()
        });
        match counted {
            Counted::Fighter(id) => {
                let is_above_all = fighters.iter().all(|fighter| fighter.fighter.id < *id);
                (summonable.is_empty() || !is_above_all).then(|| format!("no fighter in this battle has id {id}"))
            }
            Counted::AllNamed(_) if summonable.iter().any(|creature| counted.includes(creature)) => None,
            Counted::AllNamed(name) => {
                let known: Vec<_> =
                    fighters.iter().chain(summonable.iter().copied()).map(FighterBundle::name).collect();
                let advice = unknown("fighter", name, known.iter().map(|name| &**name));
                Some(format!("nobody of this name is in the battle or can be summoned to it; {advice}"))
            }
        }
    }
}

//! Checking a scenario's expectations.

use crate::{
    ai::Players,
    balance::{self, Batch, Mean, Watch, percent},
    battle::Headless,
    log::{DuelCheck, Format, Log, ending, plural},
    rules::{Event, Fixed, Setup},
    scenario::{Check, Error, Origin, Scenario, printable},
    sim::Sim,
};
use std::ops::RangeInclusive;

/// Whether one check held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// What was checked.
    pub name: String,
    /// What was found instead, if it failed.
    pub failure: Option<String>,
}

/// Refuses a battle that the duel log cannot express, before a line of it is written.
pub(crate) fn check_duel(setup: &Setup, seed: u64) -> Result<(), Error> {
    let mut check = DuelCheck::default();
    if setup.fighters.len() == 2 {
        Sim::new(setup, seed).run(setup, &mut Players::new(setup.ais()), &mut check);
    } else {
        check.objection = Some("each team must be one stack");
    }
    check.verdict().map_err(Error::new)
}

/// The first line at which two texts part, if they do.
pub(super) fn first_difference(
    what: &str,
    mut expected: impl Iterator<Item = String>,
    mut found: impl Iterator<Item = String>,
) -> Option<String> {
    let show = |line: Option<String>| line.map_or("(the end)".into(), |line| printable(&line));
    let pairs = std::iter::from_fn(|| Some((expected.next(), found.next())).filter(|pair| *pair != (None, None)));
    let (index, (expected, found)) = pairs.enumerate().find(|(_, (expected, found))| expected != found)?;
    Some(format!("{what} {} differs\n  expected: {}\n  found:    {}", index + 1, show(expected), show(found)))
}

/// Checks each of a scenario's expectations that can fail. An error means that one could not be checked at all.
pub fn verify(scenario: &Scenario, watch: &Watch) -> Result<Vec<Verdict>, balance::Error> {
    let setup = &scenario.setup;
    let mut battle = Headless::new(setup.clone(), 0);
    battle.by_ref().take_while(|_| !watch.is_stopped()).for_each(drop);
    let (end, outcome) =
        battle.snapshot().and_then(|end| Some((end.clone(), end.outcome()?.clone()))).ok_or(balance::Error::Stopped)?;
    outcome.finished().map_err(Error::from)?;
    let outside = |value: f64, range: &RangeInclusive<Fixed>, found: String| {
        (!(f64::from(*range.start())..=f64::from(*range.end())).contains(&value)).then_some(found)
    };
    let mut verdicts = Vec::new();
    let told = || ending(&setup.teams, &outcome, end.round());
    for expectation in &scenario.expect {
        let failure = match &expectation.check {
            Check::Nothing => continue,
            Check::Outcome(expected) => (*expected != outcome).then(told),
            Check::Rounds(range) => outside(end.round() as f64, range, told()),
            Check::Impossible(error) => return Err(error.clone().into()),
            Check::Survivors(who, range) => {
                let named = end.fighters().iter().filter(|fighter| who.includes(fighter));
                match named.map(|fighter| fighter.health.count()).reduce(|units, more| units + more) {
                    Some(units) => outside(units as f64, range, format!("{} survived", plural(units, "unit"))),
                    None => Some("no such fighter was summoned".into()),
                }
            }
            Check::Log(format, file) => compare_log(scenario, *format, file)?,
            Check::WinRate { side, range, runs } => {
                let summary = Batch::of(*runs).run(setup, watch)?;
                let wins = summary.wins[side.index()];
                let rate = summary.win_rates[side.index()].rate;
                let team = &setup.team(*side).name;
                outside(rate, range, format!("{team} won {} of {runs} battles ({wins})", percent(rate)))
            }
            Check::Mean { measure, range, runs } => {
                let summary = Batch::of(*runs).run(setup, watch)?;
                summary.measures.get_index(measure.0).and_then(|(name, &Mean { mean, .. })| {
                    outside(mean, range, format!("the mean of {runs} battles is {mean:.4} {name}"))
                })
            }
        };
        verdicts.push(Verdict { name: expectation.text.clone(), failure });
    }
    if watch.is_stopped() { Err(balance::Error::Stopped) } else { Ok(verdicts) }
}

fn compare_log(scenario: &Scenario, format: Format, file: &Origin) -> Result<Option<String>, Error> {
    let golden = file.read()?.text;
    if format == Format::Duel
        && let Err(objection) = check_duel(&scenario.setup, 0)
    {
        return Ok(Some(objection.into_message()));
    }
    let mut log = Log::new(format, &scenario.setup);
    let found = Headless::new(scenario.setup.clone(), 0).flat_map(|event: Event| log.lines(&event));
    Ok(first_difference("line", golden.trim_end().lines().map(|line| line.trim_end().into()), found))
}

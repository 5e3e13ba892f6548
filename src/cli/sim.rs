//! `fray sim`.

use super::{
    Done, Failure, Out,
    args::{self, Format},
    files::expand,
    guard::{Holding, collide, guard_output},
    lab::json,
    tables, tell,
    work::Work,
};
use crate::{
    balance::{self, Baseline, Batch, Movement, Shift, Summary, percent, report},
    log::plural,
    play::File,
    rules::{Fixed, Name, limits},
    scenario::{Error, OverrideCheck, Scenario, Usage, printable},
};
use serde::Serialize;
use std::io::Write;

/// The scenarios among some paths. A folder may hold other files too.
fn scenarios(arguments: &args::Sim) -> Result<Vec<Scenario>, Error> {
    let mut scenarios = Vec::new();
    for found in expand(&arguments.paths)? {
        match arguments.lab.set.open(&found)? {
            File::Ron(sources) if found.is_named || sources.has_teams() => {
                scenarios.push(sources.played_by(arguments.lab.ai).scenario()?)
            }
            File::Ron(other) => drop(other.compile()?),
            File::Replay(replay) if found.is_named => {
                scenarios.push(replay.scenario.sources.played_by(arguments.lab.ai).scenario()?)
            }
            File::Replay(_) => {}
        }
    }
    let mut overrides = OverrideCheck::new(Usage::Play);
    scenarios.iter().for_each(|scenario| overrides.add(&scenario.sources));
    overrides.verdict()?;
    if scenarios.is_empty() { Err(Error::new("none of these files has `teams`")) } else { Ok(scenarios) }
}

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    name: &'a Name,
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<&'a Shift>,
}

pub(super) fn sim(arguments: &args::Sim, out: &mut Out) -> Done {
    let args::Sim { lab, precision, save, against, strict, .. } = arguments;
    let scenarios = scenarios(arguments)?;
    if arguments.exact {
        return super::exact::sim(&scenarios, lab, out);
    }
    let earlier = against.as_deref().map(Baseline::open).transpose()?;
    if save.as_ref().zip(lab.report.as_ref()).is_some_and(|(save, report)| collide(save, report)) {
        return Err(Error::new("--save and --report name the same file").into());
    }
    let inputs: Vec<_> = scenarios.iter().flat_map(Scenario::inputs).collect();
    guard_output(save.as_deref(), Holding::Baseline, &inputs)?;
    lab.guard_report(&inputs)?;
    let batch = Batch { precision: *precision, ..lab.batch(if precision.is_some() { limits::RUNS } else { 10_000 }) };
    let work = Work::new(&lab.threads)?;
    let mut now = Baseline::default();
    let mut summaries = Vec::new();
    for scenario in scenarios.iter().take_while(|_| !work.is_stopped()) {
        let summary = match work.run(|watch| batch.run(&scenario.setup, watch)) {
            Err(balance::Error::Input(error)) => {
                return Err(Error::new(format!("{}: {}", scenario.sources.origin(), error.into_message())).into());
            }
            Err(balance::Error::Stopped) => break,
            Ok(summary) => summary,
        };
        if let Some(precision) = precision.filter(|&precision| summary.margin() > precision && !work.is_stopped()) {
            let origin = scenario.sources.origin();
            let margin = summary.margin();
            tell(format!("{origin}: --runs ran out at a margin of {margin:.4}, short of --precision {precision}."));
        }
        now.add(scenario.sources.origin(), &summary);
        summaries.push((scenario.name.clone(), summary));
    }
    let movements = earlier.filter(|_| !work.is_stopped()).map(|earlier| now.since(&earlier));
    let has_failed = *strict && movements.as_deref().is_some_and(fails_strictly);
    let has_missing = movements.iter().flatten().any(|movement| movement.shift == Shift::Missing);
    if !work.is_stopped() {
        match save {
            Some(_) if has_failed => tell("No baseline was saved, since the check has failed."),
            Some(path) if has_missing && against.as_ref().is_some_and(|against| collide(against, path)) => {
                let why = "it holds scenarios that were not played now, which would be lost";
                return Err(Error::new(format!("cannot write {}: {why}", path.display())).into());
            }
            Some(path) => now.save(path)?,
            None => {}
        }
        let reports: Vec<_> = summaries.iter().map(|(name, summary)| report::sim(name, summary)).collect();
        lab.write_report("Is it fair?", &reports)?;
    }
    let lines = scenarios.iter().zip(&summaries).enumerate().map(|(index, (scenario, (name, summary)))| Line {
        file: scenario.sources.origin().to_string(),
        name,
        summary,
        against: movements.as_ref().map(|movements| &movements[index].shift),
    });
    let lines: Vec<_> = lines.collect();
    let named = || lines.iter().map(|line| (line.file.clone(), line.summary));
    match (lab.format, &movements) {
        (Format::Json, _) => lines.iter().try_for_each(|line| json(line, out))?,
        (Format::Csv, _) => {
            let rows: Vec<_> = named().map(|(file, summary)| (vec![file], summary)).collect();
            tables::csv(&report::outcome_rows(&["file".into()], &rows), out)?;
        }
        (Format::Table, Some(movements)) => writeln!(out, "{}", list_movements(movements))?,
        (Format::Table, None) if scenarios.len() > 1 => writeln!(out, "{}", overview(named()))?,
        (Format::Table, None) => summaries
            .iter()
            .try_for_each(|(name, summary)| writeln!(out, "{}", tables::report(&report::sim(name, summary))))?,
    }
    if let Some(movements) = movements.as_ref().filter(|_| lab.format != Format::Table) {
        tell(list_movements(movements));
    }
    if work.is_stopped() {
        return Err(Failure::Stopped);
    }
    if has_failed { Err(Failure::Unmet) } else { Ok(()) }
}

/// Whether a scenario has moved or gone missing, or none could be compared.
fn fails_strictly(movements: &[Movement]) -> bool {
    let is_fault = |movement: &Movement| !matches!(movement.shift, Shift::Same | Shift::New);
    movements.iter().any(is_fault) || movements.iter().all(|movement| movement.shift == Shift::New)
}

/// A line for each of several scenarios.
fn overview<'a>(summaries: impl Iterator<Item = (String, &'a Summary)>) -> String {
    let mut grid = vec![
        ["Scenario", "First team", "Wins", "Second team", "Wins", "Draws", "Timeouts", "Rounds", ""]
            .map(String::from)
            .into(),
    ];
    grid.extend(summaries.map(|(file, summary)| {
        let [first, second, draws, timeouts] = summary.outcomes();
        let notes =
            [summary.deterministic.then_some("no randomness"), summary.with_ids_reversed.map(|_| "ids decide it")];
        let rounds = format!("{:.1}", summary.mean_rounds);
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        vec![
            file,
            first.0,
            first.2.to_string(),
            second.0,
            second.2.to_string(),
            percent(draws.2.rate),
            percent(timeouts.2.rate),
            rounds,
            notes,
        ]
    }));
    tables::table(&grid).trim_fmt()
}

fn list_movements(movements: &[Movement]) -> String {
    let line = |Movement { file, shift }: &Movement| match shift {
        Shift::Same => None,
        Shift::Moved { outcome, before, after } => {
            Some(format!("moved    {file}: {outcome} {} → {}\n", percent(*before), percent(*after)))
        }
        Shift::MeasureMoved { measure, before, after } => {
            let [before, after] = [before, after].map(|&mean| Fixed::from(mean));
            Some(format!("moved    {file}: {} {before} → {after}\n", printable(measure)))
        }
        Shift::New => Some(format!("new      {file}\n")),
        Shift::Missing => Some(format!("missing  {file}\n")),
    };
    let (lines, same): (String, _) = (
        movements.iter().filter_map(line).collect(),
        movements.iter().filter(|each| each.shift == Shift::Same).count(),
    );
    format!("{lines}{} within noise of the baseline", plural(same, "scenario"))
}

//! `fray sim`, `sweep`, `tune`, `matrix` and `campaign`.

use super::{
    Done, Failure, Out,
    args::{self, Format, Lab},
    files::{check_overrides, expand},
    guard::{Holding, collide, guard_output},
    tables, tell,
    work::Work,
};
use crate::{
    balance::{self, Axis, Baseline, Batch, Movement, Shift, Summary, Tuning, report},
    play::{self, File},
    rules::{Name, limits},
    scenario::{Content, Error, Origin, OverrideCheck, Scenario, Sources, Usage, write_atomically},
};
use serde::Serialize;
use std::{io::Write, path::Path};

impl Lab {
    fn batch(&self, usual_runs: u64) -> Batch {
        Batch { runs: self.runs.unwrap_or(usual_runs), seed: self.seed, precision: None }
    }
}

impl args::Report {
    fn guard(&self, inputs: &[Origin]) -> Result<(), Error> {
        guard_output(self.path.as_deref(), Holding::Page, inputs)
    }

    fn write(&self, page: impl FnOnce() -> String) -> Result<(), Error> {
        self.path.as_ref().map_or(Ok(()), |path| write_atomically(path, page().as_bytes()))
    }
}

pub(super) fn json(value: &impl Serialize, out: &mut Out) -> Done {
    serde_json::to_writer(&mut *out, value).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

/// The scenarios among some paths. A folder may hold other files too.
fn scenarios(arguments: &args::Sim) -> Result<Vec<Scenario>, Error> {
    let mut scenarios = Vec::new();
    for found in expand(&arguments.paths)? {
        match arguments.lab.set.open(&found)? {
            File::Ron(sources) if found.is_named || sources.has_teams() => scenarios.push(sources.scenario()?),
            File::Ron(other) => drop(other.compile()?),
            File::Replay(replay) => scenarios.extend(found.is_named.then_some(replay.scenario)),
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
    let args::Sim { lab, precision, save, against, strict, report, .. } = arguments;
    let scenarios = scenarios(arguments)?;
    if arguments.exact {
        return super::exact::sim(&scenarios, lab, out);
    }
    let earlier = against.as_deref().map(Baseline::open).transpose()?;
    if save.as_ref().zip(report.path.as_ref()).is_some_and(|(save, report)| collide(save, report)) {
        return Err(Error::new("--save and --report name the same file").into());
    }
    let inputs: Vec<_> = scenarios.iter().flat_map(Scenario::inputs).collect();
    guard_output(save.as_deref(), Holding::Baseline, &inputs)?;
    report.guard(&inputs)?;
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
        report.write(|| report::sim(&summaries))?;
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
        (Format::Csv, _) => tables::csv(
            &tables::outcome_rows(&["file".into()], named().map(|(file, summary)| (vec![file], summary))),
            out,
        )?,
        (Format::Table, Some(movements)) => writeln!(out, "{}", tables::movements(movements))?,
        (Format::Table, None) if scenarios.len() > 1 => writeln!(out, "{}", tables::overview(named()))?,
        (Format::Table, None) => {
            summaries.iter().try_for_each(|(name, summary)| writeln!(out, "{}", tables::summary(name, summary)))?
        }
    }
    if let Some(movements) = movements.as_ref().filter(|_| lab.format != Format::Table) {
        tell(tables::movements(movements));
    }
    if work.is_stopped() {
        return Err(Failure::Stopped);
    }
    if has_failed { Err(Failure::Unmet) } else { Ok(()) }
}

/// Whether a scenario has moved or gone missing, or none could be compared.
fn fails_strictly(movements: &[Movement]) -> bool {
    let is_fault = |movement: &Movement| matches!(movement.shift, Shift::Moved { .. } | Shift::Missing);
    movements.iter().any(is_fault) || movements.iter().all(|movement| movement.shift == Shift::New)
}

/// Opens a scenario whose values are to be varied, which may bring into play what `--set` names, or replace it.
fn to_vary(file: &Path, lab: &Lab, axes: &[Axis]) -> Result<Scenario, Error> {
    let as_written = Sources::open(Origin::parse(file)?)?;
    let scenario = as_written.clone().with(&lab.set.pairs)?.scenario()?;
    for (path, _) in &lab.set.pairs {
        if let Some(axis) = axes.iter().find(|axis| axis.replaces(path, &as_written)) {
            return Err(Error::new(format!("--set {path} cannot apply: --vary {} replaces it", axis.path)));
        }
    }
    let mut overrides = OverrideCheck::new(Usage::Play);
    overrides.add(&scenario.sources);
    for axis in axes.iter().filter(|_| !lab.set.pairs.is_empty()) {
        for value in axis.listed() {
            let mut variant = scenario.sources.clone();
            variant.set(&axis.path, value)?;
            overrides.add(&variant);
        }
    }
    overrides.verdict()?;
    Ok(scenario)
}

pub(super) fn sweep(args::Sweep { file, vary, lab, report }: &args::Sweep, out: &mut Out) -> Done {
    let scenario = to_vary(file, lab, vary)?;
    // With two axes, one may bring into play what the other names.
    if vary.len() == 1 || vary.iter().all(|axis| axis.listed().is_empty()) {
        let first_values: Vec<_> = vary.iter().map(|axis| (axis.path.clone(), axis.value(0))).collect();
        check_overrides(&scenario.sources.without_overrides().with(&first_values)?, Usage::Play)?;
    }
    report.guard(&scenario.inputs())?;
    let sweep =
        Work::new(&lab.threads)?.run(|watch| balance::sweep(&scenario.sources, vary, &lab.batch(10_000), watch))?;
    report.write(|| report::sweep(&scenario.name, &sweep))?;
    match lab.format {
        Format::Json => json(&sweep, out),
        Format::Table => Ok(writeln!(out, "{}", tables::sweep(&sweep))?),
        Format::Csv => {
            let mut values = sweep.grid().into_iter().map(|row| row[..vary.len()].to_vec());
            let paths = values.next().unwrap_or_default();
            tables::csv(&tables::outcome_rows(&paths, values.zip(sweep.points.iter().map(|point| &point.summary))), out)
        }
    }
}

pub(super) fn tune(args::Tune { file, vary, win_rate, write, lab }: &args::Tune, out: &mut Out) -> Done {
    let Scenario { sources, setup, .. } = to_vary(file, lab, std::slice::from_ref(vary))?;
    if *write && !matches!(sources.origin(), Origin::File(_)) {
        return Err(Error::new(format!("--write needs a file of your own, not {}", sources.origin())).into());
    }
    let tuning =
        Work::new(&lab.threads)?.run(|watch| balance::tune(&sources, vary, *win_rate, &lab.batch(10_000), watch))?;
    let written = if *write { Some(write_tuning(&sources, &tuning)) } else { None };
    match lab.format {
        Format::Json => json(&tuning, out)?,
        Format::Table => writeln!(out, "{}", tuning.verdict(&setup.teams[0].name))?,
        Format::Csv => tables::csv(&tables::tuning_rows(&tuning), out)?,
    }
    if let Some(news) = written.transpose()? {
        tell(news);
    }
    Ok(())
}

/// Stores a tuned value if it is worth storing, and says what has been done.
fn write_tuning(sources: &Sources, tuning: &Tuning) -> Result<String, Error> {
    let setting = format!("{} = {}", tuning.path, tuning.value());
    if !tuning.has_effect {
        return Ok(format!("Nothing was written, since {} has no effect in this range.", tuning.path));
    }
    if !tuning.is_in_range() {
        return Ok("Nothing was written, since the goal lies outside this range.".into());
    }
    let tuned = sources.clone().with(&[(tuning.path.clone(), tuning.value())])?;
    let files: Vec<_> = tuned.changed_since(sources).map(ToString::to_string).collect();
    if files.is_empty() {
        return Ok(format!("Nothing was written, since the file has {setting} already."));
    }
    tuned.save(sources)?;
    Ok(format!("Wrote {setting} to {}.", files.join(" and ")))
}

pub(super) fn matrix(args::Matrix { file, budget, lab, report }: &args::Matrix, out: &mut Out) -> Done {
    let sources = lab.set.sources(file, Usage::Roster)?;
    let content = sources.compile()?;
    let library = content.library();
    match content {
        Content::Scenario(scenario) => report.guard(&scenario.inputs())?,
        Content::Campaign(_) | Content::Library(_) => report.guard(&Vec::from_iter(sources.origins().cloned()))?,
    }
    let matrix = Work::new(&lab.threads)?.run(|watch| balance::matrix(&library, *budget, &lab.batch(1_000), watch))?;
    report.write(|| report::matrix(&matrix))?;
    if !matrix.left_out.is_empty() {
        tell(format!("Left out, for want of full stats or a cost within the budget: {}", matrix.left_out.join(", ")));
    }
    match lab.format {
        Format::Json => json(&matrix, out),
        Format::Table => Ok(writeln!(out, "{}", tables::matrix(&matrix))?),
        Format::Csv => tables::csv(&tables::matrix_rows(&matrix), out),
    }
}

pub(super) fn campaign(args::Campaign { file, lab }: &args::Campaign, out: &mut Out) -> Done {
    let sources = lab.set.sources(file, Usage::Play)?;
    let Content::Campaign(campaign) = sources.compile()? else {
        return Err(Error::new(format!("{} is not a campaign: it has no `battles`", sources.origin())).into());
    };
    let odds = Work::new(&lab.threads)?.run(|watch| play::campaign_odds(&campaign, &lab.batch(100), watch))?;
    match lab.format {
        Format::Json => json(&odds, out),
        Format::Table => Ok(writeln!(out, "{}", tables::campaign_odds(&odds))?),
        Format::Csv => tables::csv(&odds.grid(|rate| rate.to_string()), out),
    }
}

//! `fray sweep` and `fray tune`, which vary values.

use super::{
    Done, Out,
    args::{self, Lab},
    files::{check_overrides, require_own_file},
    tell,
};
use crate::{
    balance::{self, Axis, Tuning, setting},
    scenario::{Error, Origin, OverrideCheck, Scenario, Sources, Usage},
};
use std::path::Path;

/// Opens a scenario whose values are to be varied, which may bring into play what `--set` names, or replace it.
fn to_vary(file: &Path, lab: &Lab, axes: &[Axis]) -> Result<Scenario, Error> {
    let as_written = Sources::open(Origin::parse(file)?)?.played_by(lab.ai);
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

pub(super) fn sweep(args::Sweep { file, vary, lab }: &args::Sweep, out: &mut Out) -> Done {
    let scenario = to_vary(file, lab, vary)?;
    // With two axes, one may bring into play what the other names.
    if vary.len() == 1 || vary.iter().all(|axis| axis.listed().is_empty()) {
        let first_values: Vec<_> = vary.iter().map(|axis| (axis.path.clone(), axis.value(0))).collect();
        check_overrides(&scenario.sources.without_overrides().with(&first_values)?, Usage::Play)?;
    }
    lab.guard_report(&scenario.inputs())?;
    let sweep = lab.work(|watch| balance::sweep(&scenario.sources, vary, &lab.batch(10_000), watch))?;
    lab.present(&scenario.name, &sweep, out)
}

pub(super) fn tune(args::Tune { file, vary, win_rate, measure, write, lab }: &args::Tune, out: &mut Out) -> Done {
    let scenario = to_vary(file, lab, std::slice::from_ref(vary))?;
    let sources = &scenario.sources;
    if *write {
        require_own_file(sources)?;
    }
    lab.guard_report(&scenario.inputs())?;
    let batch = lab.batch(10_000);
    let tuning = lab.work(|watch| match measure {
        Some((measure, goal)) => balance::tune_measure(sources, vary, measure, *goal, &batch, watch),
        None => balance::tune(sources, vary, *win_rate, &batch, watch),
    })?;
    let written = write.then(|| write_tuning(sources, &tuning));
    lab.present(&scenario.name, &tuning, out)?;
    written.transpose()?.into_iter().for_each(tell);
    Ok(())
}

/// Stores a tuned value if it is worth storing, and says what has been done.
fn write_tuning(sources: &Sources, tuning: &Tuning) -> Result<String, Error> {
    let setting = setting(&tuning.path, &tuning.value());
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

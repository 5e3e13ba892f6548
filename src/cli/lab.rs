//! What the lab's commands share, and those that need little else.

use super::{
    Done, Failure, Out,
    args::{self, Format, Lab},
    files::check_overrides,
    guard::{Holding, guard_output},
    tables,
    work::Work,
};
use crate::{
    balance::{
        self, Batch, Watch,
        report::{self, Findings, Report},
    },
    play,
    scenario::{Content, Error, Origin, Sources, Usage, write_atomically},
};
use serde::Serialize;
use std::{io::Write, path::Path};

impl Lab {
    pub(super) fn batch(&self, usual_runs: u64) -> Batch {
        Batch { runs: self.runs.unwrap_or(usual_runs), seed: self.seed, precision: None }
    }

    /// Opens a file with `--set` and `--ai`, and makes sure that the report would replace nothing of worth.
    pub(super) fn open(&self, path: &Path, usage: Usage) -> Result<(Sources, Content), Error> {
        let sources = Sources::open(Origin::parse(path)?)?.played_by(self.ai).with(&self.set.pairs)?;
        check_overrides(&sources, usage)?;
        let content = sources.compile()?;
        match &content {
            Content::Scenario(scenario) => self.guard_report(&scenario.inputs())?,
            Content::Campaign(_) | Content::Library(_) => {
                self.guard_report(&Vec::from_iter(sources.origins().cloned()))?
            }
        }
        Ok((sources, content))
    }

    pub(super) fn guard_report(&self, inputs: &[Origin]) -> Result<(), Error> {
        guard_output(self.report.as_deref(), Holding::Page, inputs)
    }

    pub(super) fn write_report(&self, title: &str, reports: &[Report]) -> Result<(), Error> {
        self.report.as_ref().map_or(Ok(()), |path| write_atomically(path, report::page(title, reports).as_bytes()))
    }

    /// Does a command's work on its threads, with a progress bar.
    pub(super) fn work<T>(&self, work: impl FnOnce(&Watch) -> Result<T, balance::Error>) -> Result<T, Failure> {
        Ok(Work::new(&self.threads)?.run(work)?)
    }

    /// Writes the report, if one is wanted, and prints the findings.
    pub(super) fn present(&self, title: &str, findings: &impl Findings, out: &mut Out) -> Done {
        let report = findings.report();
        self.write_report(title, std::slice::from_ref(&report))?;
        match self.format {
            Format::Json => json(findings, out),
            Format::Table => Ok(writeln!(out, "{}", tables::report(&report))?),
            Format::Csv => tables::csv(&findings.rows(), out),
        }
    }
}

pub(super) fn json(value: &impl Serialize, out: &mut Out) -> Done {
    serde_json::to_writer(&mut *out, value).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

pub(super) fn weigh(args::Weigh { file, measure, lab }: &args::Weigh, out: &mut Out) -> Done {
    let scenario = lab.open(file, Usage::Play)?.0.scenario()?;
    let batch = lab.batch(balance::usual_weighing_runs(&scenario.setup));
    let weights = lab.work(|watch| balance::weigh(&scenario, measure.as_deref(), &batch, watch))?;
    lab.present(&scenario.name, &weights, out)
}

pub(super) fn campaign(args::Campaign { file, lab }: &args::Campaign, out: &mut Out) -> Done {
    let (sources, content) = lab.open(file, Usage::Play)?;
    let Content::Campaign(campaign) = content else {
        return Err(Error::new(format!("{} is not a campaign: it has no `battles`", sources.origin())).into());
    };
    let odds = lab.work(|watch| play::campaign_odds(&campaign, &lab.batch(100), watch))?;
    lab.present(&campaign.name, &odds, out)
}

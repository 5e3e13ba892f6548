//! Refusing, before any work is done, an output that cannot be written or that would replace something of worth.

use crate::scenario::{Destination, Error, Origin, Sources, check_writable, folder_of};
use std::path::{Path, PathBuf};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Replay,
    Baseline,
    Page,
    TestResults,
    Scenario,
    EventLog,
    Nothing,
    Unknown,
}

impl Holding {
    fn of(path: &Path) -> Self {
        let origin = Origin::File(path.into());
        let Ok(text) = origin.read() else { return Self::Unknown };
        let start = text.text.trim_start();
        if start.is_empty() {
            Self::Nothing
        } else if text.is_replay() {
            Self::Replay
        } else if start.starts_with("<!DOCTYPE html>") {
            Self::Page
        } else if start.starts_with("<?xml") && start.contains("<testsuites") {
            Self::TestResults
        } else if start.starts_with("{\"event\"") {
            Self::EventLog
        } else if serde_json::from_str::<serde_json::Value>(start).is_ok_and(|json| json.get("scenarios").is_some()) {
            Self::Baseline
        } else if Sources::new(origin, text).is_ok_and(|sources| sources.compile().is_ok()) {
            Self::Scenario
        } else {
            Self::Unknown
        }
    }

    /// How the names of such files end, for those that Fray writes.
    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Replay => &[".replay.ron"],
            Self::Baseline => &[".json"],
            Self::Page => &[".html", ".htm"],
            Self::TestResults => &[".xml"],
            Self::Scenario | Self::EventLog | Self::Nothing | Self::Unknown => &[],
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Replay => "a replay",
            Self::Baseline => "a baseline",
            Self::Page => "a report",
            Self::TestResults => "test results",
            Self::Scenario => "a scenario, library or campaign",
            Self::EventLog => "a log",
            Self::Nothing => "nothing",
            Self::Unknown => "something that this option did not write",
        }
    }
}

/// An output may replace only an earlier one of its kind, and never an input.
pub(super) fn guard_output(output: Option<&Path>, kind: Holding, inputs: &[Origin]) -> Result<(), Error> {
    let Some(output) = output else { return Ok(()) };
    let refuse = |why: String| Err(Error::new(format!("cannot write {}: {why}", output.display())));
    if output == Path::new("-") {
        return refuse("name a file, since standard output has the results".into());
    }
    check_writable(output)?;
    if !output.is_file() {
        return Ok(());
    }
    let mut input_files = inputs.iter().filter_map(Origin::on_disk);
    if input_files.any(|input| same_file::is_same_file(input, output).unwrap_or(false)) {
        return refuse("it is one of the input files".into());
    }
    if Destination::of(output) != Destination::File {
        return Ok(());
    }
    let name = output.to_string_lossy().to_lowercase();
    let is_named_as_one = kind.endings().iter().any(|ending| name.ends_with(ending));
    match Holding::of(output) {
        Holding::Nothing => Ok(()),
        Holding::Unknown if is_named_as_one => Ok(()),
        held if held == kind => Ok(()),
        held => refuse(format!(
            "it holds {}, which would be lost. Name another file, or remove this one first",
            held.in_words()
        )),
    }
}

/// Whether the second of two outputs would replace the first, however they are spelt.
pub(super) fn collide(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| -> Option<PathBuf> {
        path.canonicalize().ok().or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
    };
    Destination::of(one) == Destination::File && resolved(one).is_some() && resolved(one) == resolved(other)
}

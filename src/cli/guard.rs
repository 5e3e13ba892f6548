//! Refusing, before any work is done, an output that cannot be written or that would replace something of worth.

use crate::{
    balance::{Baseline, report},
    play::Replay,
    scenario::{Destination, Error, Origin, check_writable, folder_of},
};
use std::path::{Path, PathBuf};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Replay,
    Baseline,
    Page,
    TestResults,
    /// A replay or a baseline in a later format.
    Newer,
    /// Some other RON, JSON, XML or HTML.
    Document,
    Nothing,
    Unknown,
}

impl Holding {
    fn of(path: &Path) -> Self {
        let Ok(text) = Origin::File(path.into()).read() else { return Self::Unknown };
        let start = text.text.trim_start();
        let json = serde_json::from_str::<serde_json::Value>(start).ok().filter(serde_json::Value::is_object);
        if start.is_empty() {
            Self::Nothing
        } else if text.is_replay() {
            if Replay::is_from_a_newer_fray(start) { Self::Newer } else { Self::Replay }
        } else if start.starts_with(report::PAGE_START) {
            Self::Page
        } else if start.starts_with("<?xml") && start.contains("<testsuites") {
            Self::TestResults
        } else if json.as_ref().is_some_and(Baseline::is_from_a_newer_fray) {
            Self::Newer
        } else if json.is_some_and(|json| json.get("scenarios").is_some()) {
            Self::Baseline
        } else if ["<?xml", "<!", "{\"", "{\n", "{\r", "(", "//", "Scenario", "Campaign"]
            .iter()
            .any(|head| start.starts_with(head))
        {
            Self::Document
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
            Self::Newer | Self::Document | Self::Nothing | Self::Unknown => &[],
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
        Holding::Newer => refuse("it comes from a newer Fray, and would be lost".into()),
        _ => refuse("it holds something that this option did not write, which would be lost. Name another file, or remove this one first".into()),
    }
}

/// Whether the second of two outputs would replace the first, however they are spelt.
pub(super) fn collide(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| -> Option<PathBuf> {
        path.canonicalize().ok().or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
    };
    Destination::of(one) == Destination::File && resolved(one).is_some() && resolved(one) == resolved(other)
}

//! A file and the libraries that it uses, as text.

use super::{
    Content, Error, Library, Origin, Scenario, Text, Warning, compile,
    overrides::Override,
    problems::{Problems, Purpose},
    tree::{Document, Entry, Shape},
    value::Value,
};
use std::{collections::HashSet, sync::Arc};

/// The most files that one file may use, directly or not.
const FILES: usize = 1_000;
/// The most text in all of them together.
const BYTES: usize = 64 << 20;

/// The sections in which a file defines things by name.
pub(super) const SHELVES: [&str; 3] = ["statuses", "abilities", "creatures"];

/// The parsed text of a file and of every library that it uses. It can be edited, and compiled again.
#[derive(Clone, Debug)]
pub struct Sources {
    /// Each after those that it uses, so that later definitions override earlier ones.
    pub(super) libraries: Vec<Arc<Document>>,
    pub(super) main: Arc<Document>,
    /// What is on disk, if [`Self::with`] has changed values since.
    pub(super) as_read: Option<Arc<Self>>,
    /// What [`Self::with`] has set.
    pub(super) overrides: Vec<Override>,
    /// Whether it is the scenario in a replay.
    pub(super) is_recorded: bool,
}

impl Sources {
    /// Reads and parses a file and its libraries.
    pub fn open(origin: Origin) -> Result<Self, Error> {
        let text = origin.read()?;
        Self::new(origin, text)
    }

    pub(crate) fn new(origin: Origin, text: Text) -> Result<Self, Error> {
        Self::noting(origin, text, &mut Vec::new())
    }

    /// Also notes in `tried` each library that it sets out to read, whether or not that goes well.
    pub(crate) fn noting(origin: Origin, text: Text, tried: &mut Vec<Origin>) -> Result<Self, Error> {
        if text.is_replay() {
            return Err(Error::new(format!(
                "{origin} is a replay, not a scenario: `fray test`, `fray run` or the window plays it"
            )));
        }
        let main = Arc::new(Document::parse(origin, text)?);
        let (problems, mut libraries) = (Problems::default(), Vec::new());
        let (mut seen, mut bytes) = (HashSet::from([main.origin.identity()]), 0);
        // The files being loaded, each with how many of its `uses` are done.
        let mut trail = vec![(main.clone(), main.origin.identity(), 0)];
        while let Some((document, _, done)) = trail.last_mut() {
            let (document, index) = (document.clone(), std::mem::replace(done, *done + 1));
            let Some(entry) = document.root.entries_of("uses").get(index).filter(|_| !problems.is_full()) else {
                libraries.extend(trail.pop().map(|finished| finished.0));
                continue;
            };
            let value = Value::root(&document, &problems).child("uses", &entry.value);
            let blame = |error: Error| value.complain(error.into_message());
            let Some(origin) = value.text().and_then(|path| document.origin.sibling(path).map_err(blame).ok()) else {
                continue;
            };
            let identity = origin.identity();
            if let Some(start) = trail.iter().position(|step| step.1 == identity) {
                let files: Vec<_> = trail[start..].iter().map(|step| step.0.origin.to_string()).collect();
                value.complain(format!("`uses` makes a cycle: {} uses {origin}", files.join(" uses ")));
            } else if seen.insert(identity.clone()) {
                if seen.len() > FILES + 1 || bytes > BYTES {
                    value.complain(format!(
                        "too many libraries: the limit is {FILES} files and {} MiB in all",
                        BYTES >> 20
                    ));
                    break;
                }
                tried.push(origin.clone());
                let Ok(text) = origin.read().map_err(blame) else { continue };
                bytes += text.text.len();
                match Document::parse(origin, text) {
                    Ok(library) => trail.push((Arc::new(library), identity, 0)),
                    Err(error) => problems.add(|| error),
                }
            }
        }
        libraries.pop();
        problems.verdict(Some(Self { libraries, main, as_read: None, overrides: Vec::new(), is_recorded: false }))
    }

    /// Whether the main file has teams.
    pub(crate) fn has_teams(&self) -> bool {
        self.main.root.get("teams").is_some()
    }

    /// Whether the main file is a campaign.
    pub(crate) fn has_battles(&self) -> bool {
        self.main.root.get("battles").is_some()
    }

    /// Where the main file came from.
    pub fn origin(&self) -> &Origin {
        &self.main.origin
    }

    /// The main file's text, with any edits.
    pub fn text(&self) -> &str {
        &self.main.source.text
    }

    /// Where each file came from.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.documents().map(|document| &document.origin)
    }

    pub(super) fn documents(&self) -> impl DoubleEndedIterator<Item = &Arc<Document>> + Clone {
        self.libraries.iter().chain([&self.main])
    }

    /// The entries of a section that no later file overrides, each with its file.
    pub(super) fn winners(&self, section: &str) -> Vec<(&Arc<Document>, &Entry)> {
        let entries = self
            .documents()
            .flat_map(|document| document.root.entries_of(section).iter().map(move |entry| (document, entry)));
        // `None` is the same as leaving a field out.
        let entries = entries.filter(|(_, entry)| entry.value.shape != Shape::Absent);
        let mut seen = HashSet::new();
        let mut winners: Vec<_> =
            entries.rev().filter(|(_, entry)| seen.insert(entry.name().trim().to_lowercase())).collect();
        winners.reverse();
        winners
    }

    /// Validates everything.
    pub fn compile(&self) -> Result<Content, Error> {
        compile::compile(self, &Problems::new(if self.is_recorded { Purpose::Replay } else { Purpose::Play }))
    }

    /// Validates everything, and the pictures and golden logs that it names, and finds what is doubtful.
    pub(crate) fn check(&self) -> Result<Vec<Warning>, Error> {
        let problems = Problems::new(Purpose::Check);
        compile::compile(self, &problems)?;
        Ok(problems.into_warnings())
    }

    /// Validates a file that must have teams.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        match self.compile()? {
            Content::Scenario(scenario) => Ok(scenario),
            Content::Campaign(_) => {
                Err(Error::new(format!("{0} is a campaign, not one battle: `fray {0}` plays it", self.origin())))
            }
            Content::Library(_) => {
                let message = "this file has no `teams`, so it is a library: a scenario needs two teams";
                Err(Error::at(self.origin(), self.text(), self.main.root.span.clone(), message))
            }
        }
    }

    /// Validates a file for its definitions and rules alone.
    pub fn library(&self) -> Result<Library, Error> {
        self.compile().map(|content| content.library())
    }
}

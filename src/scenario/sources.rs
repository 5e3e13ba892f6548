//! A file and the libraries that it uses, as text.

use super::{
    Content, Error, Library, Origin, Scenario, Text, Warning,
    compile::{self, Purpose, Report},
    document::Document,
    libraries,
    overrides::Override,
    tree::{Entry, Shape, name_key},
};
use crate::{
    format::{
        self,
        schema::{Field, Form, Schema},
    },
    rules::Ai,
};
use std::{collections::HashSet, sync::Arc};

/// The sections in which a file defines things by name, each with the schema of one definition.
pub(super) fn sections() -> impl Iterator<Item = Field> {
    Schema::of::<format::Scenario>().fields().into_iter().filter_map(|field| match field.schema.form() {
        Form::Map(definition) => Some(Field { schema: definition, ..field }),
        _ => None,
    })
}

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
    /// The AI that plays both teams, whatever the text says.
    pub(super) ai: Option<Ai>,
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
        Self::of(Document::parse(origin, text)?, tried)
    }

    pub(super) fn of(main: Document, tried: &mut Vec<Origin>) -> Result<Self, Error> {
        let main = Arc::new(main);
        let libraries = libraries::load(&main, tried)?;
        Ok(Self { libraries, main, as_read: None, overrides: Vec::new(), ai: None })
    }

    /// Another main file on the same libraries.
    pub(super) fn with_main(&self, main: Document) -> Self {
        Self { libraries: self.libraries.clone(), main: main.into(), as_read: None, overrides: Vec::new(), ai: self.ai }
    }

    /// The same text, but for one AI that plays both teams. It is never saved.
    #[must_use]
    pub fn played_by(self, ai: Option<Ai>) -> Self {
        Self { ai, ..self }
    }

    /// The AI that [`Self::played_by`] has named.
    pub(crate) fn ai(&self) -> Option<Ai> {
        self.ai
    }

    /// Whether the main file has teams.
    pub(crate) fn has_teams(&self) -> bool {
        self.main.has_teams()
    }

    /// Whether the main file is a campaign.
    pub(crate) fn has_battles(&self) -> bool {
        self.main.is_campaign()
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
        let mut winners: Vec<_> = entries.rev().filter(|(_, entry)| seen.insert(name_key(entry.name()))).collect();
        winners.reverse();
        winners
    }

    /// Validates everything.
    pub fn compile(&self) -> Result<Content, Error> {
        compile::compile(self, &Report::new(self, Purpose::Play))
    }

    /// Validates everything, and the pictures and golden logs that it names, and finds what is doubtful.
    pub(crate) fn check(&self) -> Result<Vec<Warning>, Error> {
        let report = Report::new(self, Purpose::Check);
        compile::compile(self, &report)?;
        Ok(report.warnings())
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
                Err(self.main.error_at(&self.main.root.span, message))
            }
        }
    }

    /// Validates a file for its definitions and rules alone.
    pub fn library(&self) -> Result<Library, Error> {
        self.compile().map(|content| content.library())
    }
}

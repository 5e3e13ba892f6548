//! One file: its text, the tree of that text, and the typed value that the tree gives.

use super::{
    Error, Origin, Text,
    read::{self, ReadResult},
    table::Table,
    tree::{self, Node},
};
use crate::format::{self, schema::Schema};
use std::{fmt::Display, ops::Range, sync::OnceLock};

#[derive(Debug)]
pub(super) struct Document {
    pub origin: Origin,
    /// In RON.
    pub source: Text,
    /// The table that this stands for, if that is what the file holds.
    table: Option<Table>,
    pub root: Node,
    /// Whether it is the scenario in a replay. That was valid when it was recorded, but merging its libraries may
    /// have made a list longer than a file's may be, or a tag look misspelt.
    pub is_recorded: bool,
    reading: OnceLock<ReadResult>,
}

impl Document {
    pub fn parse(origin: Origin, source: Text) -> Result<Self, Error> {
        if !origin.is_a_table() {
            return Self::of_ron(origin, source);
        }
        let table = Table::parse(&origin, source)?;
        let library = table.to_ron(&origin)?;
        // Nobody has seen that text, so a place in it would say nothing.
        let blame = |error: Error| Error::new(format!("{origin}: {}", error.first_without_place().into_message()));
        Ok(Self { table: Some(table), ..Self::of_ron(origin.clone(), library.as_str().into()).map_err(blame)? })
    }

    fn of_ron(origin: Origin, source: Text) -> Result<Self, Error> {
        let root = tree::parse(&origin, &source.text)?;
        Ok(Self { origin, source, table: None, root, is_recorded: false, reading: OnceLock::new() })
    }

    /// What the file holds, or would if it were saved.
    pub fn stored(&self) -> &Text {
        self.table.as_ref().map_or(&self.source, |table| &table.source)
    }

    pub fn recorded(self) -> Self {
        Self { is_recorded: true, ..self }
    }

    /// The same file with another text.
    pub fn with_text(&self, text: String) -> Result<Self, Error> {
        let edited = Self::of_ron(self.origin.clone(), Text { text, marked: self.source.marked })?;
        let table = self.table.as_ref().map(|table| table.edited(self, &edited)).transpose()?;
        Ok(Self { is_recorded: self.is_recorded, table, ..edited })
    }

    pub fn text(&self, span: &Range<usize>) -> &str {
        &self.source.text[span.clone()]
    }

    pub fn error_at(&self, span: &Range<usize>, message: impl Display) -> Error {
        match &self.table {
            Some(table) => table.error_at(&self.origin, &self.root, span.start, message),
            None => Error::at(&self.origin, &self.source.text, span.clone(), message),
        }
    }

    pub fn is_campaign(&self) -> bool {
        self.root.word == "Campaign" || self.root.get("battles").is_some()
    }

    pub fn has_teams(&self) -> bool {
        self.root.get("teams").is_some()
    }

    pub fn is_library(&self) -> bool {
        !self.has_teams() && !self.is_campaign()
    }

    pub fn schema(&self) -> Schema {
        if self.is_campaign() { Schema::of::<format::Campaign>() } else { Schema::of::<format::Scenario>() }
    }

    /// Its typed value. A library that many variants of a scenario share is read once.
    pub fn reading(&self) -> &ReadResult {
        self.reading.get_or_init(|| read::read(self))
    }
}

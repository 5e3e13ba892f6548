//! Creatures in a spreadsheet's table.
//!
//! A table stands for a library in RON, which is what the rest of the loader reads and edits. Errors are taken back to
//! their cells, and so are edits.

mod cells;
mod columns;
mod numbers;
mod read;
mod write;

use super::{Error, Origin, Text, tree::Node};
use cells::Cell;
use columns::Column;
use std::fmt::Display;

/// What a cell begins with that a spreadsheet would run as a formula.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// A cell that no spreadsheet will run.
pub(crate) fn inert(cell: &str) -> String {
    if cell.starts_with(FORMULA_SIGNS) && cell.parse::<f64>().is_err() { format!("'{cell}") } else { cell.into() }
}

/// A file of comma-, semicolon- or tab-separated values.
#[derive(Debug)]
pub(super) struct Table {
    pub source: Text,
    separator: u8,
    head: Row,
    /// One for each cell of the head.
    columns: Vec<Column>,
    /// Those of the creatures.
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    /// From 1, as a spreadsheet counts.
    number: usize,
    cells: Vec<Cell>,
}

impl Origin {
    /// Whether its name says that it is a table.
    pub(super) fn is_a_table(&self) -> bool {
        let Self::File(path) = self else { return false };
        path.extension().is_some_and(|ending| ["csv", "tsv"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }
}

impl Table {
    /// An error in a cell, which names its row and its column.
    fn error_in(&self, origin: &Origin, row: &Row, column: usize, message: impl Display) -> Error {
        let end = row.cells.last().map_or(0, |last| last.span.end);
        let span = row.cells.get(column).map_or(end..end, |cell| cell.span.clone());
        let head = self.head.cells.get(column).map(|cell| cell.text.as_str()).filter(|head| !head.is_empty());
        let column = head.map_or_else(|| (column + 1).to_string(), |head| format!("`{head}`"));
        Error::at(origin, &self.source.text, span, format!("row {}, column {column}: {message}", row.number))
    }

    /// An error at an offset in the library that it stands for.
    pub fn error_at(&self, origin: &Origin, library: &Node, offset: usize, message: impl Display) -> Error {
        let mut creatures = library.entries_of("creatures").iter().zip(&self.rows);
        let Some((creature, row)) = creatures.find(|(creature, _)| creature.span.contains(&offset)) else {
            return self.error_in(origin, &self.head, self.column_of_names(), message);
        };
        let holds = |column: &Column| column.value_in(&creature.value).is_some_and(|node| node.span.contains(&offset));
        let field = creature.value.entries.iter().find(|field| field.span.contains(&offset));
        let is_of_field = |column: &Column| field.is_some_and(|field| column.field() == Some(field.field_name()));
        let column = self.columns.iter().position(holds).or_else(|| self.columns.iter().position(is_of_field));
        self.error_in(origin, row, column.unwrap_or(self.column_of_names()), message)
    }

    fn column_of_names(&self) -> usize {
        self.columns.iter().position(|column| *column == Column::Name).unwrap_or(0)
    }
}

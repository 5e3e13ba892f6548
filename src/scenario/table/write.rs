//! From creatures to cells: for an edit, which changes no other cell, and for a whole new table.

use super::{Row, Table, cells, columns::Column, inert, numbers::usual_mark};
use crate::rules::Fixed;
use crate::scenario::{
    Error, Origin, Sources, Text,
    document::Document,
    export::path_from,
    printable,
    splice::replaced,
    tree::{Node, Shape},
};
use std::ops::Range;

/// A value as a cell has it, with a decimal point and no quotes. `ron` is the text that it is in.
fn cell_text(value: Option<&Node>, ron: &str) -> String {
    let Some(value) = value else { return String::new() };
    let words = || value.entries.iter().map(|entry| entry.value.word.as_str()).collect::<Vec<_>>().join("|");
    let is_plain = |item: &Node| item.shape == Shape::Number || item.shape == Shape::Text && !item.word.contains('|');
    let has_plain_items = value.entries.iter().all(|entry| entry.key.is_none() && is_plain(&entry.value));
    match value.shape {
        Shape::Number => value.number().map_or_else(|| value.word.clone(), |number| number.to_string()),
        Shape::Text => value.word.split_whitespace().collect::<Vec<_>>().join(" "),
        Shape::List if has_plain_items => words(),
        Shape::Record if has_plain_items && value.word.is_empty() => words(),
        _ => ron[value.span.clone()].into(),
    }
}

impl Table {
    /// The same table, with the cells changed that differ between two libraries of its creatures.
    pub fn edited(&self, old: &Document, new: &Document) -> Result<Self, Error> {
        let creatures = || new.root.entries_of("creatures").iter().map(|entry| &entry.value);
        let is_new = |column: &Column| !self.columns.iter().any(|known| known.overlaps(column));
        let added: Vec<_> = Column::all_for(creatures()).into_iter().filter(is_new).collect();
        let heads = added.iter().map(|column| cells::quoted(&inert(&column.head()), self.separator, false));
        let mut changes = self.changes_to(&self.head, (self.columns.len()..).zip(heads).collect());

        for ((row, before), after) in self.rows.iter().zip(old.root.entries_of("creatures")).zip(creatures()) {
            let mut cells = Vec::new();
            for (place, column) in self.columns.iter().chain(&added).enumerate() {
                let value = column.value_in(after);
                let text = cell_text(value, &new.source.text);
                if place >= self.columns.len() || text != cell_text(column.value_in(&before.value), &old.source.text) {
                    cells.push((place, self.in_the_manner_of(row, place, text, value.and_then(Node::number))));
                }
            }
            changes.extend(self.changes_to(row, cells));
        }
        Self::parse(&new.origin, Text { text: replaced(&self.source.text, &changes), ..self.source })
    }

    /// A new cell, with the quotes, the percent sign and the decimal mark of the one that it replaces.
    fn in_the_manner_of(&self, row: &Row, column: usize, text: String, number: Option<f64>) -> String {
        let old = row.text(column);
        let was_quoted = row.cells.get(column).is_some_and(|cell| self.source.text[cell.span.clone()].starts_with('"'));
        let text = match number {
            None => inert(&text),
            Some(number) => {
                let text = if old.ends_with('%') { format!("{}%", Fixed::from(100.0 * number)) } else { text };
                let own_mark = old
                    .rfind(['.', ','])
                    .filter(|&at| old.len() - at != ",000".len())
                    .and_then(|at| old[at..].chars().next());
                let usual = usual_mark(self.separator);
                // Three decimals after another mark would look like thousands.
                let has_three_decimals =
                    text.trim_end_matches('%').rsplit_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
                text.replace('.', &own_mark.filter(|_| !has_three_decimals).unwrap_or(usual).to_string())
            }
        };
        cells::quoted(&text, self.separator, was_quoted)
    }

    /// The pieces of text that give a row some cells, which are in order. A short row grows as far as it must.
    fn changes_to(&self, row: &Row, cells: Vec<(usize, String)>) -> Vec<(Range<usize>, String)> {
        let end = row.cells.last().map_or(0, |last| last.span.end);
        let mut length = row.cells.len();
        let change = |(place, text): (usize, String)| match row.cells.get(place) {
            Some(cell) => {
                let written = &self.source.text[cell.span.clone()];
                let start = cell.span.end - written.trim_start().len();
                (start..start + written.trim().len(), text)
            }
            None => {
                let separators = char::from(self.separator).to_string().repeat(place + 1 - length);
                length = place + 1;
                (end..end, separators + &text)
            }
        };
        cells.into_iter().map(change).collect()
    }
}

impl Sources {
    /// A head, and a row for each creature as it is written, which `uses` can read as a `.csv` file beside the main one.
    pub fn creature_table(&self) -> Result<Vec<Vec<String>>, Error> {
        self.compile()?;
        let creatures = self.winners("creatures");
        if creatures.is_empty() {
            return Err(Error::new(format!("{} has no `creatures` to put in a table", self.origin())));
        }
        let columns = Column::all_for(creatures.iter().map(|(_, entry)| &entry.value));
        let mut table = vec![[Column::Name].iter().chain(&columns).map(|column| printable(&column.head())).collect()];
        for (document, entry) in creatures {
            let cell = |column: &Column| {
                let value = column.value_in(&entry.value);
                let moved = match (column, value, self.origin()) {
                    (Column::Field("art"), Some(art), Origin::File(main)) => path_from(document, art, main),
                    _ => None,
                };
                let text = moved.unwrap_or_else(|| cell_text(value, &document.source.text));
                text.lines().map(printable).collect::<Vec<_>>().join("\n")
            };
            table.push([printable(entry.name().trim())].into_iter().chain(columns.iter().map(cell)).collect());
        }
        Ok(table)
    }
}

//! Cutting text into rows of cells, each of which knows where it stands.

use super::Row;
use csv_core::{ReadFieldResult, ReaderBuilder};
use std::ops::Range;

#[derive(Debug)]
pub(super) struct Cell {
    /// With any quotes.
    pub span: Range<usize>,
    /// Without them, or any spaces around it.
    pub text: String,
}

impl Cell {
    /// Whether a stray quote has made it run on over the end of its line.
    pub fn swallows_rows(&self, text: &str) -> bool {
        let written = text.get(self.span.clone()).unwrap_or_default().trim_end();
        let inside = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let is_closed = inside.is_some_and(|inside| !inside.replace("\"\"", "").contains('"'));
        written.contains(['\r', '\n']) && !is_closed
    }
}

/// The rows of a text, but for its empty lines.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut unquoted = vec![0; text.len() + 1];
    let mut at = 0;
    let mut number = 0;
    std::iter::from_fn(move || {
        // Empty lines are rows to a spreadsheet.
        let gap = text[at..].len() - text[at..].trim_start_matches(['\r', '\n']).len();
        let line_ends = &text[text.floor_char_boundary(at.saturating_sub(1))..at + gap];
        let line_ends = line_ends.matches(['\r', '\n']).count() - line_ends.matches("\r\n").count();
        number += line_ends + usize::from(at == 0);
        let mut start = at + gap;
        let mut cells = Vec::new();
        let mut length = 0;
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut unquoted[length..]);
            at += read;
            length += written;
            match result {
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end } => {
                    // What was last read is the separator or the line's end, unless the text has run out.
                    let end = (at - usize::from(read > 0)).max(start);
                    cells.push(Cell {
                        span: start..end,
                        text: String::from_utf8_lossy(&unquoted[..length]).trim().into(),
                    });
                    if record_end {
                        return Some(Row { number, cells });
                    }
                    start = at;
                    length = 0;
                }
            }
        }
    })
}

/// Text as a cell.
pub(super) fn quoted(text: &str, separator: u8, was_quoted: bool) -> String {
    let needs_quotes = text.contains(['"', '\r', '\n', char::from(separator)]);
    if was_quoted || needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }
}

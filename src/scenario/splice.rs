//! Replacing pieces of a file's text, so that its comments, order, layout and line ends stay as they are.

use super::{
    Error, Sources,
    document::Document,
    path::{Location, Spot},
    tree::{Entry, Node},
};
use std::{ops::Range, sync::Arc};

/// Pieces of one file's text to replace.
pub(super) struct Splice(pub Arc<Document>, pub Vec<(Range<usize>, String)>);

impl Sources {
    /// Makes some changes, which must not overlap unless they are the same.
    pub(super) fn apply(&mut self, splices: impl IntoIterator<Item = Splice>) -> Result<(), Error> {
        let splices: Vec<_> = splices.into_iter().collect();
        for document in self.libraries.iter_mut().chain([&mut self.main]) {
            let own = splices.iter().filter(|splice| Arc::ptr_eq(&splice.0, document));
            let mut changes: Vec<_> = own.flat_map(|splice| &splice.1).collect();
            changes.sort_by_key(|(span, _)| span.start);
            changes.dedup();
            if !changes.is_empty() {
                *document = document.with_text(replaced(&document.source.text, changes))?.into();
            }
        }
        Ok(())
    }
}

/// A text with some pieces of it, which are in order, replaced.
pub(super) fn replaced<'a>(old: &str, changes: impl IntoIterator<Item = &'a (Range<usize>, String)>) -> String {
    let mut text = String::with_capacity(old.len());
    let mut done = 0;
    for (span, replacement) in changes {
        text += &old[done..span.start.max(done)];
        text += replacement;
        done = span.end.max(done);
    }
    text + &old[done..]
}

pub(super) fn write_at(location: &Location, text: &str) -> Splice {
    match &location.spot {
        Spot::Written(node) => Splice(location.document.clone(), vec![(node.span.clone(), text.into())]),
        Spot::LeftOut(key) => append(location.document, location.parent, &format!("{key}: {text}")),
    }
}

pub(super) fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The start of the line that `at` is on, and its indent if nothing else comes before `at`.
fn line_of(text: &str, at: usize) -> (usize, Option<&str>) {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    (start, Some(&text[start..at]).filter(|before| before.trim().is_empty()))
}

/// Adds a last entry: on a line of its own if the closing bracket has one.
pub(super) fn append(document: &Arc<Document>, parent: &Node, entry: &str) -> Splice {
    let text = &document.source.text;
    let close = parent.span.end.saturating_sub(1);
    let at = |place: usize, new: String| (place..place, new);
    let changes = match parent.entries.last() {
        None if !text[..parent.span.end].ends_with([')', ']', '}']) => vec![at(parent.span.end, format!("({entry})"))],
        None => vec![at(close, entry.into())],
        Some(last) => match (line_of(text, close), line_of(text, last.span.start).1) {
            ((line, Some(outer)), inner) => {
                let indent = inner.map_or_else(|| format!("{outer}    "), String::from);
                let comma = last.comma.is_none().then(|| at(last.span.end, ",".into()));
                comma.into_iter().chain([at(line, format!("{indent}{entry},{}", line_end(text)))]).collect()
            }
            _ => vec![at(last.span.end, format!(", {entry}"))],
        },
    };
    Splice(document.clone(), changes)
}

/// An entry with its comma, and with its line if nothing else is on it.
pub(super) fn removal(text: &str, entry: &Entry) -> Range<usize> {
    let end = entry.comma.unwrap_or(entry.span.end);
    let after = text[end..].trim_start_matches([' ', '\t']);
    match (line_of(text, entry.span.start), after.strip_prefix(line_end(text))) {
        ((line, Some(_)), Some(next_line)) => line..text.len() - next_line.len(),
        _ => entry.span.start..text.len() - after.len(),
    }
}

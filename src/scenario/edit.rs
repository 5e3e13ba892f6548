//! Changing a scenario's text in place, so that its comments, order, layout and line ends stay as they are.

use super::{
    Error, Origin, Sources, Text,
    overrides::Override,
    path::Spot,
    quote,
    sources::SHELVES,
    tree::{Document, Entry, Node, Shape},
};
use crate::rules::{Fixed, Side};
use std::{ops::Range, sync::Arc};

/// A number in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// What its path adds to the one that was asked for, such as `.effects.0.power`.
    pub path: String,
    /// What to call it, such as `Strike power`.
    pub label: String,
    /// Its value.
    pub value: Fixed,
}

/// Pieces of one file's text to replace, in order.
struct Splice(Arc<Document>, Vec<(Range<usize>, String)>);

impl Sources {
    /// Sets the value at a path such as `Imp.attack`. The value is RON; text needs no quotes.
    ///
    /// A definition in a built-in library is first copied into the main file, where it overrides the original.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        loop {
            let (splice, is_done) = match self.locate(path)? {
                Spot::Found { document, node }
                | Spot::Missing { document, parent: node, .. }
                | Spot::Through { document, parent: node, .. }
                    if matches!(document.origin, Origin::BuiltIn(_)) && !Arc::ptr_eq(document, &self.main) =>
                {
                    (self.adopt(document, node)?, false)
                }
                Spot::Found { document, node } => {
                    (Splice(document.clone(), vec![(node.span.clone(), literal(value, Some(node))?)]), true)
                }
                Spot::Missing { document, parent, key } => {
                    (append(document, parent, &format!("{key}: {}", literal(value, None)?)), true)
                }
                Spot::Through { document, parent, entry } => (append(document, parent, &entry), false),
            };
            self.apply(splice)?;
            if is_done {
                return Ok(());
            }
        }
    }

    /// The same sources with each path set to its value.
    pub fn with(mut self, values: &[(String, String)]) -> Result<Self, Error> {
        self.as_read = self.as_read.take().or_else(|| Some(self.clone().into()));
        for (path, value) in values {
            self.overrides.push(Override::new(&self, path)?);
            self.set(path, value)?;
        }
        Ok(self)
    }

    /// Every number that is written at or under a path.
    pub fn numbers(&self, path: &str) -> Vec<Number> {
        fn gather(node: &Node, path: &str, label: &str, numbers: &mut Vec<Number>) {
            numbers.extend(node.number().map(|value| Number {
                path: path.into(),
                label: label.into(),
                value: value.into(),
            }));
            for (place, entry) in node.entries.iter().enumerate() {
                let (step, label) = match (entry.name(), &node.entries[0].value) {
                    ("", first) if node.shape == Shape::Record && first.shape == Shape::Text => {
                        (place.to_string(), format!("{} {}", first.word, node.word))
                    }
                    ("", _) => (place.to_string(), label.into()),
                    (name, _) => (name.into(), format!("{} {name}", node.word).trim().into()),
                };
                gather(&entry.value, &format!("{path}.{step}"), &label, numbers);
            }
        }
        let mut numbers = Vec::new();
        if let Ok(Spot::Found { node, .. }) = self.locate(path) {
            gather(node, "", "", &mut numbers);
        }
        numbers
    }

    /// Adds a fighter, written in RON, to the end of a team.
    pub fn add_fighter(&mut self, side: Side, fighter: &str) -> Result<(), Error> {
        self.apply(append(&self.main, self.fighters(side)?, fighter))
    }

    /// Adds a copy of a team's fighter, without its id.
    pub fn copy_fighter(&mut self, side: Side, place: usize) -> Result<(), Error> {
        let fighter = &self.fighter(side, place)?.value;
        let mut text = self.main.text(&fighter.span).to_string();
        if let Some(id) = fighter.entry("id") {
            let gone = removal(self.text(), id);
            text.replace_range(gone.start - fighter.span.start..gone.end - fighter.span.start, "");
        }
        self.add_fighter(side, &text)
    }

    /// Removes a team's fighter.
    pub fn remove_fighter(&mut self, side: Side, place: usize) -> Result<(), Error> {
        self.apply(Splice(self.main.clone(), vec![(removal(self.text(), self.fighter(side, place)?), String::new())]))
    }

    fn fighters(&self, side: Side) -> Result<&Node, Error> {
        let team = self.main.root.entries_of("teams").get(side.index());
        team.and_then(|team| team.value.get("fighters")).ok_or_else(|| Error::new("this file has no such team"))
    }

    fn fighter(&self, side: Side, place: usize) -> Result<&Entry, Error> {
        self.fighters(side)?.entries.get(place).ok_or_else(|| Error::new("this team has no such fighter"))
    }

    /// Copies the library's definition that holds `node` into the main file.
    fn adopt(&self, library: &Document, node: &Node) -> Result<Splice, Error> {
        let holder = |section| {
            Some((
                section,
                library.root.entries_of(section).iter().find(|entry| entry.span.contains(&node.span.start))?,
            ))
        };
        let (section, entry) =
            SHELVES.into_iter().find_map(holder).ok_or_else(|| Error::new("a built-in file cannot be changed"))?;
        Ok(match self.main.root.get(section) {
            Some(shelf) => append(&self.main, shelf, &library.text(&entry.span).replace('\n', line_end(self.text()))),
            None => append(&self.main, &self.main.root, &format!("{section}: {{}}")),
        })
    }

    fn apply(&mut self, Splice(old, changes): Splice) -> Result<(), Error> {
        let mut source = old.source.clone();
        for (span, text) in changes.into_iter().rev() {
            source.text.replace_range(span, &text);
        }
        let new = Arc::new(Document::parse(old.origin.clone(), source)?);
        for document in self.libraries.iter_mut().chain([&mut self.main]).filter(|document| Arc::ptr_eq(document, &old))
        {
            *document = new.clone();
        }
        Ok(())
    }
}

/// A typed value as RON, in the manner of the value that it replaces.
fn literal(value: &str, old: Option<&Node>) -> Result<String, Error> {
    let value = value.trim();
    let parsed = Document::parse(Origin::made("the value"), Text::from(value));
    let new = parsed.as_ref().ok().map(|document| &document.root).filter(|root| root.span == (0..value.len()));
    Ok(match (old, new) {
        (Some(old), Some(new)) if old.number().is_some() && old.number() == new.number() => old.word.clone(),
        (Some(old), Some(new))
            if old.shape == Shape::Number && old.word.contains('.') && new.word.parse::<i64>().is_ok() =>
        {
            format!("{value}.0")
        }
        (Some(old), Some(new)) if old.shape == Shape::Text && !matches!(new.shape, Shape::Text | Shape::Number) => {
            quote(value)
        }
        // Variants are capitalised, so a lower-case word is a formula.
        (_, Some(_)) if !value.starts_with(char::is_lowercase) => value.into(),
        _ if value.is_empty() => return Err(Error::new("a value is missing after `=`")),
        _ => quote(value),
    })
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The start of the line that `at` is on, and its indent if nothing else comes before `at`.
fn line_of(text: &str, at: usize) -> (usize, Option<&str>) {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    (start, Some(&text[start..at]).filter(|before| before.trim().is_empty()))
}

/// Adds a last entry: on a line of its own if the closing bracket has one.
fn append(document: &Arc<Document>, parent: &Node, entry: &str) -> Splice {
    let (text, close) = (&document.source.text, parent.span.end.saturating_sub(1));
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
fn removal(text: &str, entry: &Entry) -> Range<usize> {
    let end = entry.comma.unwrap_or(entry.span.end);
    let after = text[end..].trim_start_matches([' ', '\t']);
    match (line_of(text, entry.span.start), after.strip_prefix(line_end(text))) {
        ((line, Some(_)), Some(next_line)) => line..text.len() - next_line.len(),
        _ => entry.span.start..text.len() - after.len(),
    }
}

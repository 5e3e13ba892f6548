//! Changing a scenario's text in place, so that its comments, order, layout and line ends stay as they are.

use super::{
    Error, Origin, Sources,
    document::Document,
    overrides::Override,
    path::{Location, Spot},
    sources::sections,
    tree::{self, Entry, Node, Shape, quote},
};
use crate::{
    format::{
        self,
        schema::{Form, Schema},
    },
    rules::Side,
};
use std::{ops::Range, sync::Arc};

/// Pieces of one file's text to replace, in order.
struct Splice(Arc<Document>, Vec<(Range<usize>, String)>);

impl Sources {
    /// Sets the value at a path such as `Imp.attack`. The value is RON; text needs no quotes.
    ///
    /// A definition in a built-in library is first copied into the main file, where it overrides the original.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        let mut edited = self.clone();
        loop {
            let location = edited.locate(path)?;
            let is_built_in = matches!(location.document.origin, Origin::BuiltIn(_));
            if is_built_in && !Arc::ptr_eq(location.document, &edited.main) {
                edited.apply(edited.adopt(location.document, location.nearest_node())?)?;
            } else if let Some(usual) = location.usual_text.as_ref().filter(|_| location.is_on_the_way) {
                edited.apply(write_at(&location, usual))?;
            } else {
                let old = if let Spot::Written(node) = location.spot { Some(node) } else { None };
                edited.apply(write_at(&location, &literal(value, location.schema, old)?))?;
                *self = edited;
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

    /// Adds a fighter to the end of a team.
    pub fn add_fighter(&mut self, side: Side, fighter: &format::Fighter) -> Result<(), Error> {
        self.apply(append(&self.main, self.fighters(side)?, &fighter.to_ron()))
    }

    /// Adds a copy of a team's fighter, without its id.
    pub fn copy_fighter(&mut self, side: Side, place: usize) -> Result<(), Error> {
        let fighter = &self.fighter(side, place)?.value;
        let mut text = self.main.text(&fighter.span).to_string();
        if let Some(id) = fighter.entry("id") {
            let gone = removal(self.text(), id);
            text.replace_range(gone.start - fighter.span.start..gone.end - fighter.span.start, "");
        }
        self.apply(append(&self.main, self.fighters(side)?, &text))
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
        let (section, entry) = sections()
            .map(|section| section.name)
            .find_map(holder)
            .ok_or_else(|| Error::new("a built-in file cannot be changed"))?;
        Ok(match self.main.root.get(section) {
            Some(shelf) => append(&self.main, shelf, &library.text(&entry.span).replace('\n', line_end(self.text()))),
            None => append(&self.main, &self.main.root, &format!("{section}: {{}}")),
        })
    }

    fn apply(&mut self, Splice(old, changes): Splice) -> Result<(), Error> {
        let mut text = old.source.text.clone();
        for (span, replacement) in changes.into_iter().rev() {
            text.replace_range(span, &replacement);
        }
        let new = Arc::new(old.with_text(text)?);
        for document in self.libraries.iter_mut().chain([&mut self.main]).filter(|document| Arc::ptr_eq(document, &old))
        {
            *document = new.clone();
        }
        Ok(())
    }
}

fn write_at(location: &Location, text: &str) -> Splice {
    match &location.spot {
        Spot::Written(node) => Splice(location.document.clone(), vec![(node.span.clone(), text.into())]),
        Spot::LeftOut { parent, key } => append(location.document, parent, &format!("{key}: {text}")),
    }
}

/// A typed value as RON, in the manner of the value that it replaces. Text needs no quotes.
fn literal(typed: &str, schema: Schema, old: Option<&Node>) -> Result<String, Error> {
    let typed = typed.trim();
    if typed.is_empty() {
        return Err(Error::new("a value is missing after `=`"));
    }
    let parsed = tree::parse(&Origin::made("the value"), typed).ok().filter(|node| node.span == (0..typed.len()));
    // What is not one value is quoted, so that it can change nothing else and its error names its field.
    let Some(new) = parsed else { return Ok(quote(typed)) };
    let needs_quotes = match schema.form() {
        Form::Text(_) => !matches!(new.shape, Shape::Text | Shape::Absent),
        Form::NumberOrText { .. } => !matches!(new.shape, Shape::Text | Shape::Absent | Shape::Number),
        _ => false,
    };
    if needs_quotes {
        return Ok(quote(typed));
    }
    Ok(match old.filter(|old| old.shape == Shape::Number) {
        Some(old) if old.number() == new.number() => old.word.clone(),
        Some(old) if old.word.contains('.') && new.word.parse::<i64>().is_ok() => format!("{typed}.0"),
        _ => typed.into(),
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
fn removal(text: &str, entry: &Entry) -> Range<usize> {
    let end = entry.comma.unwrap_or(entry.span.end);
    let after = text[end..].trim_start_matches([' ', '\t']);
    match (line_of(text, entry.span.start), after.strip_prefix(line_end(text))) {
        ((line, Some(_)), Some(next_line)) => line..text.len() - next_line.len(),
        _ => entry.span.start..text.len() - after.len(),
    }
}

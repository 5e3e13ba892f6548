//! Typed reading of the tree. A bad value is noted and read as `None`, so that one run finds every error.

use super::{
    Error, printable,
    problems::{Problems, Purpose},
    tree::{Document, Node, Shape},
    unknown,
};
use crate::rules::{Fixed, Name, Stat};
use std::{
    collections::HashSet,
    fmt::Display,
    ops::{Range, RangeInclusive},
};

/// The most characters in a name.
const NAME_LENGTH: usize = 200;
/// The most characters in a description or hint.
const PROSE_LENGTH: usize = 10_000;
/// The most items in a list or map.
const ITEMS: usize = 10_000;

/// A node, with the name that messages call it by.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub node: &'a Node,
    pub document: &'a Document,
    pub name: &'a str,
    pub problems: &'a Problems,
}

impl<'a> Value<'a> {
    pub fn root(document: &'a Document, problems: &'a Problems) -> Self {
        Self { node: &document.root, document, name: "the file's content", problems }
    }

    pub fn child(self, name: &'a str, node: &'a Node) -> Self {
        Self { node, name, ..self }
    }

    pub fn source(self) -> &'a str {
        self.document.text(&self.node.span)
    }

    pub fn error_at(self, span: Range<usize>, message: impl Display) -> Error {
        Error::at(&self.document.origin, &self.document.source.text, span, message)
    }

    pub fn fail_at<T>(self, span: Range<usize>, message: impl Display) -> Option<T> {
        self.problems.add(|| self.error_at(span, message));
        None
    }

    /// Points out something that is allowed, but can hardly be meant.
    pub fn warn(self, message: impl Display) {
        self.problems.warn(|| self.error_at(self.node.span.clone(), message));
    }

    pub fn fail<T>(self, message: impl Display) -> Option<T> {
        self.fail_at(self.node.span.clone(), message)
    }

    pub fn complain(self, message: impl Display) {
        self.fail::<()>(message);
    }

    pub fn fail_unknown<'k, T>(
        self,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str> + Clone,
    ) -> Option<T> {
        if self.problems.is_full() { None } else { self.fail(unknown(kind, name, known)) }
    }

    fn shaped(self, shape: Shape, what: &str) -> Option<Self> {
        if self.node.shape == shape {
            Some(self)
        } else {
            let name = if std::ptr::eq(self.node, &self.document.root) {
                self.name.into()
            } else {
                format!("`{}`", self.name)
            };
            self.fail(format!("{name} must be {what}"))
        }
    }

    fn number(self, what: &str, range: &RangeInclusive<i64>) -> Option<f64> {
        let (least, most) = (*range.start(), *range.end());
        match self.node.number() {
            Some(number) if (least as f64..=most as f64).contains(&number) => Some(number),
            Some(number) if number > most as f64 && number.is_finite() => self.fail(format!(
                "`{}` is past the limit: it must be {what} from {least} to {}",
                self.name,
                grouped(most)
            )),
            _ => self.fail(format!("`{}` must be {what} from {least} to {}", self.name, grouped(most))),
        }
    }

    pub fn whole(self, range: RangeInclusive<i64>) -> Option<i64> {
        let number = self.number("a whole number", &range)?;
        // `1.000` is a thousand to half the world.
        if number.fract() == 0.0 && !self.node.word.ends_with(".000") {
            Some(number as i64)
        } else {
            self.fail(format!("`{}` must be a whole number, written without a decimal point", self.name))
        }
    }

    pub fn decimal(self, range: RangeInclusive<i64>) -> Option<Fixed> {
        let number = self.number("a number", &range)?;
        if number != 0.0 && Fixed::from(number) == Fixed::ZERO {
            self.warn("this is read as 0, since numbers have four decimal places");
        }
        Some(number.into())
    }

    pub fn text(self) -> Option<&'a str> {
        self.shaped(Shape::Text, "text in double quotes").map(|_| &*self.node.word)
    }

    fn limited_text(self, limit: usize) -> Option<&'a str> {
        let text = self.text()?;
        if text.chars().count() > limit {
            self.fail(format!("`{}` is too long: the limit is {limit} characters", self.name))
        } else {
            Some(text.trim())
        }
    }

    /// A name, safe to show anywhere.
    pub fn label(self) -> Option<Name> {
        match self.limited_text(NAME_LENGTH)? {
            "" => self.fail(format!("`{}` must not be blank", self.name)),
            text => Some(printable(text).into()),
        }
    }

    /// Running text on one line, safe to show anywhere.
    pub fn prose(self) -> Option<Name> {
        Some(printable(&self.limited_text(PROSE_LENGTH)?.split_whitespace().collect::<Vec<_>>().join(" ")).into())
    }

    fn collection(self, shape: Shape, what: &str) -> &'a [super::tree::Entry] {
        let entries = self.shaped(shape, what).map_or(&[][..], |_| &self.node.entries);
        if entries.len() > ITEMS && self.problems.purpose != Purpose::Replay {
            self.fail(format!("`{}` is too long: the limit is {} items", self.name, grouped(ITEMS as i64)))
                .unwrap_or_default()
        } else {
            entries
        }
    }

    pub fn list(self) -> impl Iterator<Item = Self> + use<'a> {
        self.collection(Shape::List, "a list in [square brackets]")
            .iter()
            .map(move |entry| self.child(self.name, &entry.value))
    }

    /// A map's keys as names, the keys as written, and the values. Keys that differ only in case are the same.
    pub fn map(self) -> Vec<(Name, Self, Self)> {
        let mut seen = HashSet::new();
        let entries = self.collection(Shape::Map, "a map in {curly brackets}").iter().filter_map(|entry| {
            let key = self.child("a key", entry.key.as_ref()?);
            let name = key.label()?;
            if !seen.insert(name.to_lowercase()) {
                return key.fail(format!("`{name}` is defined twice in `{}`", self.name));
            }
            Some((name, key, self.child(entry.name(), &entry.value)))
        });
        entries.collect()
    }

    /// The values of a tuple, or of a variant such as `Plus("attack", 2)`, which `form` shows.
    pub fn tuple<const N: usize>(self, form: &str) -> Option<[Self; N]> {
        let entries = &self.node.entries;
        if self.node.shape != Shape::Record || entries.len() != N || entries.iter().any(|entry| entry.key.is_some()) {
            return self.fail(format!("`{}` must be written as {form}", self.name));
        }
        Some(std::array::from_fn(|index| self.child(self.name, &entries[index].value)))
    }

    /// Which of `known` this variant is. Messages then call it by that name.
    pub fn variant(self, kind: &str, known: &[&'static str]) -> Option<(&'static str, Self)> {
        let word = &*self.node.word;
        match known.iter().find(|name| **name == word) {
            Some(name) if self.node.shape == Shape::Record => Some((name, Self { name, ..self })),
            Some(name) => self.fail(format!("write {name} without quotes")),
            None if word.is_empty() => {
                self.fail(format!("`{}` needs a name: {}", self.name, super::error::options(known.iter().copied())))
            }
            None => self.fail_unknown(kind, word, known.iter().copied()),
        }
    }

    /// A variant that holds nothing.
    pub fn choice<T: Copy>(self, kind: &str, table: &[(&'static str, T)]) -> Option<T> {
        let (name, value) = self.variant(kind, &table.iter().map(|row| row.0).collect::<Vec<_>>())?;
        value.tuple::<0>(name)?;
        table.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    /// A struct whose name, if written, is `kind`.
    pub fn record(self, kind: &str, known: &[&str]) -> Option<Fields<'a>> {
        let word = &self.shaped(Shape::Record, &format!("a {kind} in (round brackets)"))?.node.word;
        if !word.is_empty() && word != kind {
            self.fail_at::<()>(
                self.node.span.start..self.node.span.start + word.len(),
                format!("expected `{kind}` here, found `{word}`"),
            );
        }
        self.fields(known)
    }

    /// The named fields of a struct or variant.
    pub fn fields(self, known: &[&str]) -> Option<Fields<'a>> {
        let mut fields = Fields { whole: self, values: Vec::new(), has_unknown: false };
        for entry in &self.node.entries {
            let Some(key) = &entry.key else {
                return self.fail(format!(
                    "`{}` needs named fields, such as `{}: …`",
                    self.name,
                    known.first().unwrap_or(&"name")
                ));
            };
            let (key, name) = (self.child("a field", key), Stat::spelling(entry.name()));
            if !known.contains(&name) {
                fields.has_unknown = true;
                key.fail_unknown::<()>("field", entry.name(), known.iter().copied());
            } else if fields.values.iter().any(|value| value.name == name) {
                key.complain(format!("`{name}` is given twice"));
            } else {
                fields.values.push(self.child(name, &entry.value));
            }
        }
        Some(fields)
    }
}

/// `1,000,000`.
pub(super) fn grouped(number: i64) -> String {
    indicatif::HumanCount(number.unsigned_abs()).to_string()
}

/// The fields of one struct.
pub(super) struct Fields<'a> {
    pub whole: Value<'a>,
    values: Vec<Value<'a>>,
    /// A misspelt field is probably the one that is missing, and has been reported.
    has_unknown: bool,
}

impl<'a> Fields<'a> {
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.values.iter().copied().find(|value| value.name == name && value.node.shape != Shape::Absent)
    }

    pub fn need(&self, name: &str) -> Option<Value<'a>> {
        self.get(name).or_else(|| self.lacks(format!("missing field `{name}`")))
    }

    pub fn lacks<T>(&self, message: impl Display) -> Option<T> {
        if self.has_unknown { None } else { self.whole.fail(message) }
    }

    pub fn list(&self, name: &str) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.get(name).into_iter().flat_map(Value::list)
    }

    pub fn whole(&self, name: &str, range: RangeInclusive<i64>) -> Option<i64> {
        self.get(name)?.whole(range)
    }

    pub fn decimal(&self, name: &str, range: RangeInclusive<i64>) -> Option<Fixed> {
        self.get(name)?.decimal(range)
    }

    pub fn label(&self, name: &str) -> Option<Name> {
        self.get(name)?.label()
    }

    pub fn prose(&self, name: &str) -> Option<Name> {
        self.get(name)?.prose()
    }
}

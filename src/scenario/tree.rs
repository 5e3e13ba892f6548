//! A RON file as a small tree that knows where each value stands in the text.

use super::{Error, Origin, Text};
use ron2::{
    __internal::Lexer,
    ast::{Expr, StructBody, StructField, TupleElement},
    error::Span,
};
use std::ops::Range;

/// The deepest nesting of brackets.
const DEPTH: usize = 128;
/// The most values in a file. The parser's own tree takes about a kilobyte for each.
const VALUES: usize = 1_000_000;

#[derive(Debug)]
pub(super) struct Document {
    pub origin: Origin,
    pub source: Text,
    pub root: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Number,
    Text,
    List,
    Map,
    /// A struct, tuple or variant, with or without a name or brackets.
    Record,
    /// `None`.
    Absent,
    Other,
}

#[derive(Debug)]
pub(super) struct Node {
    pub shape: Shape,
    pub span: Range<usize>,
    /// A string's value, a number's digits or a record's name.
    pub word: String,
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub key: Option<Node>,
    pub value: Node,
    /// From the key to the end of the value.
    pub span: Range<usize>,
    /// Where the comma after it ends.
    pub comma: Option<usize>,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.key.as_ref().map_or("", |key| &key.word)
    }
}

impl Node {
    /// The entry with this key, unless it is `None`.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name() == key && entry.value.shape != Shape::Absent)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The entries of a field, if it is there.
    pub fn entries_of(&self, key: &str) -> &[Entry] {
        self.get(key).map_or(&[], |field| &field.entries)
    }

    pub fn number(&self) -> Option<f64> {
        let decimal = (self.shape == Shape::Number).then(|| self.word.replace('_', "").parse())?;
        decimal.or_else(|_| ron::from_str::<i64>(&self.word).map(|whole| whole as f64)).ok()
    }
}

/// Text as a RON string.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Document {
    pub fn parse(origin: Origin, source: Text) -> Result<Self, Error> {
        let text = &source.text;
        let fail = |span, message: String| Error::at(&origin, text, span, message);
        // The parser recurses, and has no limits of its own.
        let (mut depth, mut values, mut bare) = (0_usize, 0, String::with_capacity(text.len()));
        // A lone CR ends a line too.
        for token in Lexer::new(&text.replace('\r', "\n")).with_trivia(true) {
            // Comments become spaces, since the parser's tree would spend as much on each as on a value.
            if token.kind.is_trivia() {
                bare.extend(std::iter::repeat_n(' ', token.text.len()));
                continue;
            }
            bare.push_str(token.text);
            match token.text {
                "(" | "[" | "{" => (depth, values) = (depth + 1, values + 1),
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                "," => values += 1,
                _ => {}
            }
            if depth > DEPTH {
                return Err(fail(range(&token.span), format!("nested too deeply: the limit is {DEPTH} brackets")));
            } else if values > VALUES {
                return Err(fail(range(&token.span), format!("too many values: the limit is {VALUES} in a file")));
            }
        }
        let document = ron2::ast::parse_document(&bare).map_err(|error| {
            let span = range(error.span());
            let is_curly = text.get(span.start..).is_some_and(|rest| rest.starts_with(['“', '”', '„', '‘', '’']));
            let advice = if is_curly { "; write straight quotes (\"), not curly ones" } else { "" };
            fail(span, format!("{}{advice}", error.kind()))
        })?;
        let root = document
            .value
            .as_ref()
            .map(node)
            .ok_or_else(|| fail(0..0, "this file is empty: `fray new` writes a starter".into()))?;

        Ok(Self { origin, source, root })
    }

    pub fn text(&self, span: &Range<usize>) -> &str {
        &self.source.text[span.clone()]
    }
}

fn range(span: &Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

fn leaf(shape: Shape, span: &Span, word: &str) -> Node {
    Node { shape, span: range(span), word: word.into(), entries: Vec::new() }
}

fn entry(key: Option<Node>, value: &Expr, comma: Option<Span>) -> Entry {
    let start = key.as_ref().map_or(value.span().start_offset, |key| key.span.start);
    Entry { key, value: node(value), span: start..value.span().end_offset, comma: comma.map(|comma| comma.end_offset) }
}

fn fields(fields: &[StructField]) -> Vec<Entry> {
    fields
        .iter()
        .map(|field| entry(Some(leaf(Shape::Text, &field.name.span, &field.name.name)), &field.value, field.comma))
        .collect()
}

fn elements(elements: &[TupleElement]) -> Vec<Entry> {
    elements.iter().map(|element| entry(None, &element.expr, element.comma)).collect()
}

fn node(expr: &Expr) -> Node {
    let (shape, word, entries): (_, &str, _) = match expr {
        Expr::Option(option) => match &option.value {
            Some(some) => return node(&some.expr),
            None => (Shape::Absent, "", Vec::new()),
        },
        Expr::Number(number) => (Shape::Number, &number.raw, Vec::new()),
        Expr::String(string) => (Shape::Text, &string.value, Vec::new()),
        Expr::Seq(list) => {
            (Shape::List, "", list.items.iter().map(|item| entry(None, &item.expr, item.comma)).collect())
        }
        Expr::Map(map) => (
            Shape::Map,
            "",
            map.entries.iter().map(|item| entry(Some(node(&item.key)), &item.value, item.comma)).collect(),
        ),
        Expr::Unit(_) => (Shape::Record, "", Vec::new()),
        Expr::Tuple(tuple) => (Shape::Record, "", elements(&tuple.elements)),
        Expr::AnonStruct(record) => (Shape::Record, "", fields(&record.fields)),
        Expr::Struct(record) => match &record.body {
            None => (Shape::Record, &record.name.name, Vec::new()),
            Some(StructBody::Tuple(body)) => (Shape::Record, &record.name.name, elements(&body.elements)),
            Some(StructBody::Fields(body)) => (Shape::Record, &record.name.name, fields(&body.fields)),
        },
        Expr::Bool(_) | Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => {
            (Shape::Other, "", Vec::new())
        }
    };
    Node { entries, ..leaf(shape, expr.span(), word) }
}

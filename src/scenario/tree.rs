//! A RON file as a small tree that knows where each value stands in the text.

use super::{Error, Origin, scan};
use crate::{
    format::schema::{Body, Form, Schema},
    rules::Stat,
};
use ron2::{
    ast::{Expr, StructBody, StructField, TupleElement},
    error::Span,
};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Number,
    Text,
    /// `true` or `false`.
    Switch,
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

    /// Its name as a field, in the usual spelling.
    pub fn field_name(&self) -> &str {
        Stat::spelling(self.name())
    }
}

impl Node {
    /// The entry of a field however it is spelt, even if it is `None`.
    pub fn written(&self, field: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.field_name() == field)
    }

    /// The same, unless it is `None`.
    pub fn entry(&self, field: &str) -> Option<&Entry> {
        self.written(field).filter(|entry| entry.value.shape != Shape::Absent)
    }

    /// What a schema says of the inside of its round brackets.
    pub fn body(&self, schema: Schema) -> Option<Body> {
        match schema.form() {
            Form::Group(body) => Some(body),
            Form::Choice(variants) => variants.body(&self.word),
            _ => None,
        }
    }

    /// Each entry that a schema knows, with its own schema.
    pub fn children(&self, schema: Schema) -> Vec<(&Entry, Schema)> {
        if let Form::List { item, .. } | Form::Map(item) = schema.form() {
            return self.entries.iter().map(|entry| (entry, item)).collect();
        }
        match self.body(schema) {
            Some(Body::InOrder(items)) => self.entries.iter().zip(items).collect(),
            Some(Body::Named(fields)) => {
                let schema_of =
                    |entry: &Entry| Some(fields.iter().find(|field| field.name == entry.field_name())?.schema);
                self.entries.iter().filter_map(|entry| Some((entry, schema_of(entry)?))).collect()
            }
            None => Vec::new(),
        }
    }

    /// The entry that is, or holds, a node.
    pub fn entry_around(&self, inner: &Node) -> Option<&Entry> {
        let before = self.entries.partition_point(|entry| entry.span.end <= inner.span.start);
        self.entries.get(before).filter(|entry| entry.span.contains(&inner.span.start))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The entries of a field, if it is there.
    pub fn entries_of(&self, key: &str) -> &[Entry] {
        self.get(key).map_or(&[], |field| &field.entries)
    }

    pub fn number(&self) -> Option<f64> {
        if self.shape == Shape::Number { scan::number(&self.word) } else { None }
    }
}

/// The same for every way of writing a definition's name.
pub(super) fn name_key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Text as a RON string.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Parses the text of a file.
pub(super) fn parse(origin: &Origin, text: &str) -> Result<Node, Error> {
    let fail = |span, message: String| Error::at(origin, text, span, message);
    let simple = scan::simplify(text).map_err(|excess| fail(excess.span, excess.message))?;
    let document = ron2::ast::parse_document(&simple).map_err(|error| {
        let span = range(error.span());
        let is_curly = text.get(span.start..).is_some_and(|rest| rest.starts_with(['“', '”', '„', '‘', '’']));
        let advice = if is_curly { "; write straight quotes (\"), not curly ones" } else { "" };
        fail(span, format!("{}{advice}", error.kind()))
    })?;
    let root =
        document.value.as_ref().ok_or_else(|| fail(0..0, "this file is empty: `fray new` writes a starter".into()))?;
    Ok(node(root, text))
}

fn range(span: &Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

fn leaf(shape: Shape, span: &Span, word: &str) -> Node {
    Node { shape, span: range(span), word: word.into(), entries: Vec::new() }
}

fn entry(key: Option<Node>, value: &Expr, comma: Option<Span>, text: &str) -> Entry {
    let start = key.as_ref().map_or(value.span().start_offset, |key| key.span.start);
    let span = start..value.span().end_offset;
    Entry { key, value: node(value, text), span, comma: comma.map(|comma| comma.end_offset) }
}

fn fields(fields: &[StructField], text: &str) -> Vec<Entry> {
    let key = |field: &StructField| leaf(Shape::Text, &field.name.span, &field.name.name);
    fields.iter().map(|field| entry(Some(key(field)), &field.value, field.comma, text)).collect()
}

fn elements(elements: &[TupleElement], text: &str) -> Vec<Entry> {
    elements.iter().map(|element| entry(None, &element.expr, element.comma, text)).collect()
}

/// A string's value, in which a line break is one `\n` however the file ends its lines.
fn string(parsed: &str, written: &str) -> String {
    if !written.contains('\r') {
        return parsed.into();
    }
    ron::from_str(&written.replace("\r\n", "\n").replace('\r', "\n")).unwrap_or_else(|_| parsed.into())
}

fn node(expr: &Expr, text: &str) -> Node {
    let span = range(expr.span());
    let written = text.get(span.clone()).unwrap_or_default();
    let (shape, word, entries) = match expr {
        Expr::Option(option) => match &option.value {
            Some(some) => return node(&some.expr, text),
            None => (Shape::Absent, String::new(), Vec::new()),
        },
        Expr::Number(_) => (Shape::Number, written.into(), Vec::new()),
        Expr::String(parsed) => (Shape::Text, string(&parsed.value, written), Vec::new()),
        Expr::Seq(list) => {
            let items = list.items.iter().map(|item| entry(None, &item.expr, item.comma, text));
            (Shape::List, String::new(), items.collect())
        }
        Expr::Map(map) => {
            let items =
                map.entries.iter().map(|item| entry(Some(node(&item.key, text)), &item.value, item.comma, text));
            (Shape::Map, String::new(), items.collect())
        }
        Expr::Unit(_) => (Shape::Record, String::new(), Vec::new()),
        Expr::Tuple(tuple) => (Shape::Record, String::new(), elements(&tuple.elements, text)),
        Expr::AnonStruct(record) => (Shape::Record, String::new(), fields(&record.fields, text)),
        Expr::Struct(record) => {
            let entries = match &record.body {
                None => Vec::new(),
                Some(StructBody::Tuple(body)) => elements(&body.elements, text),
                Some(StructBody::Fields(body)) => fields(&body.fields, text),
            };
            (Shape::Record, record.name.name.to_string(), entries)
        }
        Expr::Bool(switch) => (Shape::Switch, switch.value.to_string(), Vec::new()),
        Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => (Shape::Other, String::new(), Vec::new()),
    };
    Node { shape, span, word, entries }
}

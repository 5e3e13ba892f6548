//! From a file's tree to its typed value, with every mistake of form found in one run.
//!
//! serde stops at its first error and knows no ranges. So the tree is first held against the schema, which leaves out
//! whatever is wrong, and serde then reads what is left.

use super::{
    Error,
    document::Document,
    error::{MOST_PROBLEMS, options},
    tree::{Entry, Node, Shape, name_key},
    unknown,
};
use crate::{
    format::{
        self, NumberRange, SharedByFiles, TextUse,
        schema::{Body, Field, Form, Schema, Variants},
    },
    rules::Fixed,
};
use serde_json::{Map, Value};
use std::{
    collections::{BTreeSet, HashSet},
    fmt::Display,
    ops::Range,
};

/// The most characters in a name.
pub(super) const NAME_LENGTH: usize = 200;
/// The most characters in a description or hint.
const PROSE_LENGTH: usize = 10_000;
/// The most items in a list or map.
const ITEMS: usize = 10_000;

/// A file as a value.
#[derive(Debug)]
pub(super) enum Written {
    Scenario(format::Scenario),
    Campaign(format::Campaign),
}

impl Written {
    pub fn shared(&self) -> SharedByFiles<'_> {
        match self {
            Self::Scenario(scenario) => scenario.shared(),
            Self::Campaign(campaign) => campaign.shared(),
        }
    }
}

/// What a file holds, less its mistakes.
#[derive(Debug, Default)]
pub(super) struct ReadResult {
    /// `None` if it is nothing like a file of Fray's.
    pub written: Option<Written>,
    pub errors: Vec<Error>,
    /// Each with where it starts.
    pub warnings: Vec<(usize, Error)>,
    /// Where each mistake starts.
    pub mistakes: BTreeSet<usize>,
    /// Where each item starts that has been left out of a list or map.
    pub left_out: HashSet<usize>,
}

pub(super) fn read(document: &Document) -> ReadResult {
    let mut reader = Reader { document, reading: ReadResult::default() };
    let Some(value) = reader.value(&document.root, document.schema(), "the file's content") else {
        return reader.reading;
    };
    let written = if document.is_campaign() {
        serde_json::from_value(value).map(Written::Campaign)
    } else {
        serde_json::from_value(value).map(Written::Scenario)
    };
    reader.reading.written = written.map_err(|error| reader.complain(&document.root, error)).ok();
    reader.reading
}

struct Reader<'a> {
    document: &'a Document,
    reading: ReadResult,
}

/// `1,000,000`.
pub(super) fn grouped(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", indicatif::HumanCount(number.unsigned_abs()))
}

impl Reader<'_> {
    fn is_full(&self) -> bool {
        self.reading.errors.len() >= MOST_PROBLEMS
    }

    fn complain(&mut self, node: &Node, message: impl Display) {
        self.complain_at(&node.span, message);
    }

    fn complain_at(&mut self, span: &Range<usize>, message: impl Display) {
        self.reading.mistakes.insert(span.start);
        if !self.is_full() {
            self.reading.errors.push(self.document.error_at(span, message));
        }
    }

    fn fail<T>(&mut self, node: &Node, message: impl Display) -> Option<T> {
        self.complain(node, message);
        None
    }

    fn fail_unknown<T>(&mut self, node: &Node, kind: &str, known: &[&str]) -> Option<T> {
        let message = if self.is_full() { String::new() } else { unknown(kind, &node.word, known.iter().copied()) };
        self.fail(node, message)
    }

    fn require_shape(&mut self, node: &Node, shape: Shape, name: &str, what: &str) -> Option<()> {
        if node.shape == shape {
            return Some(());
        }
        let is_root = std::ptr::eq(node, &self.document.root);
        self.fail(node, if is_root { format!("{name} must be {what}") } else { format!("`{name}` must be {what}") })
    }

    /// `name` is what messages call the value. `None` if it is wrong.
    fn value(&mut self, node: &Node, schema: Schema, name: &str) -> Option<Value> {
        match schema.form() {
            Form::Number(range) => self.number(node, &range, name),
            Form::Text(usage) => self.text(node, usage, name).map(Value::from),
            Form::Switch => {
                self.require_shape(node, Shape::Switch, name, "`true` or `false`, without quotes")?;
                Some((node.word == "true").into())
            }
            Form::NumberOrText { text, .. } if node.shape == Shape::Text => self.value(node, text, name),
            Form::NumberOrText { .. } if node.shape == Shape::Record => {
                self.fail(node, format!("`{name}` must be a number, or text in double quotes"))
            }
            Form::NumberOrText { number, .. } => self.value(node, number, name),
            Form::List { item, most } => self.list(node, item, most, name),
            Form::Map(item) => self.map(node, item, name),
            Form::Group(Body::Named(fields)) => self.record(node, schema.type_name(), &fields, name),
            Form::Group(Body::InOrder(items)) => self.tuple(node, "", &items, name).map(Value::from),
            Form::Choice(variants) => self.choice(node, variants, schema.type_name(), name),
        }
    }

    fn number(&mut self, node: &Node, range: &NumberRange, name: &str) -> Option<Value> {
        let (least, most) = range.ends.clone().into_inner();
        let number = node.number().unwrap_or(f64::NAN);
        if !(least as f64..=most as f64).contains(&number) {
            let what = if range.is_whole { "a whole number" } else { "a number" };
            let is_too_large = number > most as f64 && number.is_finite();
            let must = if is_too_large { "is past the limit: it must" } else { "must" };
            return self.fail(node, format!("`{name}` {must} be {what} from {} to {}", grouped(least), grouped(most)));
        }
        if range.is_whole {
            // `1.000` is a thousand to half the world.
            if number.fract() != 0.0 || node.word.ends_with(".000") {
                return self.fail(node, format!("`{name}` must be a whole number, written without a decimal point"));
            }
            return Some((number as i64).into());
        }
        let is_lost = number != 0.0 && number.abs() < 0.001 && Fixed::from(number) == Fixed::ZERO;
        if is_lost && self.reading.warnings.len() < MOST_PROBLEMS {
            let warning =
                self.document.error_at(&node.span, "this is read as 0, since numbers have four decimal places");
            self.reading.warnings.push((node.span.start, warning));
        }
        Some(number.into())
    }

    fn text(&mut self, node: &Node, usage: TextUse, name: &str) -> Option<String> {
        self.require_shape(node, Shape::Text, name, "text in double quotes")?;
        let limit = match usage {
            TextUse::Name => NAME_LENGTH,
            TextUse::Prose => PROSE_LENGTH,
            TextUse::Path | TextUse::Formula => usize::MAX,
        };
        if node.word.chars().count() > limit {
            return self.fail(node, format!("`{name}` is too long: the limit is {limit} characters"));
        }
        if usage == TextUse::Name && node.word.trim().is_empty() {
            return self.fail(node, format!("`{name}` must not be blank"));
        }
        Some(node.word.clone())
    }

    fn limit_items(&mut self, node: &Node, most: Option<usize>, name: &str) -> Option<()> {
        let most = most.unwrap_or(if self.document.is_recorded { usize::MAX } else { ITEMS });
        if node.entries.len() > most {
            return self.fail(node, format!("`{name}` is too long: the limit is {} items", grouped(most as i64)));
        }
        Some(())
    }

    fn list(&mut self, node: &Node, item: Schema, most: Option<usize>, name: &str) -> Option<Value> {
        self.require_shape(node, Shape::List, name, "a list in [square brackets]")?;
        self.limit_items(node, most, name)?;
        let mut items = Vec::new();
        for entry in &node.entries {
            match self.value(&entry.value, item, name) {
                Some(value) => items.push(value),
                None => self.leave_out(entry),
            }
        }
        Some(items.into())
    }

    /// Keys that differ only in case are the same.
    fn map(&mut self, node: &Node, item: Schema, name: &str) -> Option<Value> {
        self.require_shape(node, Shape::Map, name, "a map in {curly brackets}")?;
        self.limit_items(node, None, name)?;
        let mut seen = HashSet::new();
        let mut map = Map::new();
        for entry in &node.entries {
            let key_node = entry.key.as_ref()?;
            let Some(key) = self.text(key_node, TextUse::Name, "a key") else {
                self.leave_out(entry);
                continue;
            };
            if !seen.insert(name_key(&key)) {
                self.complain(key_node, format!("`{}` is defined twice in `{name}`", key.trim()));
                self.leave_out(entry);
                continue;
            }
            // A name stays defined whatever is wrong with its value, or every use of it would be an error too.
            let value = self.value(&entry.value, item, &key).unwrap_or_else(|| stand_in(item));
            map.insert(key, value);
        }
        Some(map.into())
    }

    fn leave_out(&mut self, entry: &Entry) {
        self.reading.left_out.insert(entry.span.start);
    }

    /// A struct, whose name may be left out.
    fn record(&mut self, node: &Node, type_name: &str, fields: &[Field], name: &str) -> Option<Value> {
        if node.shape != Shape::Record {
            self.require_shape(node, Shape::Record, name, &format!("a {type_name} in (round brackets)"))?;
        }
        if !node.word.is_empty() && node.word != type_name {
            let span = node.span.start..node.span.start + node.word.len();
            self.complain_at(&span, format!("expected `{type_name}` here, found `{}`", node.word));
        }
        self.fields(node, fields, name)
    }

    fn fields(&mut self, node: &Node, fields: &[Field], name: &str) -> Option<Value> {
        let mut values = Map::new();
        let mut seen = Vec::new();
        let mut has_unknown = false;
        for entry in &node.entries {
            let Some(key) = &entry.key else {
                let example = fields.first().map_or("name", |field| field.name);
                return self.fail(node, format!("`{name}` needs named fields, such as `{example}: …`"));
            };
            let Some(field) = fields.iter().find(|field| field.name == entry.field_name()) else {
                has_unknown = true;
                self.fail_unknown::<()>(key, "field", &fields.iter().map(|field| field.name).collect::<Vec<_>>());
                continue;
            };
            if seen.contains(&field.name) {
                self.complain(key, format!("`{}` is given twice", field.name));
                continue;
            }
            seen.push(field.name);
            if entry.value.shape != Shape::Absent
                && let Some(value) = self.value(&entry.value, field.schema, field.name)
            {
                values.insert(field.name.into(), value);
            }
        }
        let mut is_whole = true;
        for field in fields.iter().filter(|field| field.schema.is_required()) {
            // A misspelt field is probably the one that is missing, and has been reported.
            if node.entry(field.name).is_none() && !has_unknown {
                self.complain(node, format!("missing field `{}`", field.name));
            }
            // With a stand-in the rest of the record is still checked. One for a name would be looked up in vain.
            if !matches!(field.schema.form(), Form::Text(_)) {
                values.entry(field.name).or_insert_with(|| stand_in(field.schema));
            }
            is_whole &= values.contains_key(field.name);
        }
        is_whole.then_some(values.into())
    }

    /// The values of a tuple, or of the variant `variant`.
    fn tuple(&mut self, node: &Node, variant: &str, items: &[Schema], name: &str) -> Option<Vec<Value>> {
        let has_names = node.entries.iter().any(|entry| entry.key.is_some());
        if node.shape != Shape::Record || node.entries.len() != items.len() || has_names {
            let examples: Vec<_> = items.iter().map(|&item| example(item)).collect();
            let brackets = if items.is_empty() { String::new() } else { format!("({})", examples.join(", ")) };
            return self.fail(node, format!("`{name}` must be written as {variant}{brackets}"));
        }
        let values: Vec<_> =
            node.entries.iter().zip(items).map(|(entry, &item)| self.value(&entry.value, item, name)).collect();
        values.into_iter().collect()
    }

    fn choice(&mut self, node: &Node, variants: Variants, type_name: &str, name: &str) -> Option<Value> {
        let variant = node.word.as_str();
        let Some(body) = variants.body(variant) else {
            if variant.is_empty() {
                return self
                    .fail(node, format!("`{name}` needs a name: {}", options(variants.names().iter().copied())));
            }
            return self.fail_unknown(node, &in_words(type_name), variants.names());
        };
        if node.shape != Shape::Record {
            return self.fail(node, format!("write {variant} without quotes"));
        }
        let content = match body {
            Body::Named(fields) => self.fields(node, &fields, variant)?,
            Body::InOrder(items) => {
                let mut values = self.tuple(node, variant, &items, variant)?;
                match values.len() {
                    0 => return Some(variant.into()),
                    1 => values.remove(0),
                    _ => values.into(),
                }
            }
        };
        Some(Map::from_iter([(variant.into(), content)]).into())
    }
}

/// The emptiest value of a schema, to take the place of a wrong one.
fn stand_in(schema: Schema) -> Value {
    match schema.form() {
        Form::Number(_) | Form::NumberOrText { .. } => 0.into(),
        Form::Choice(variants) => {
            let is_bare = |name: &&str| matches!(variants.body(name), Some(Body::InOrder(items)) if items.is_empty());
            variants.names().iter().copied().find(is_bare).into()
        }
        Form::Switch => false.into(),
        Form::List { .. } => Value::Array(Vec::new()),
        _ => {
            let required = schema.fields().into_iter().filter(|field| field.schema.is_required());
            Value::Object(required.map(|field| (field.name.into(), stand_in(field.schema))).collect())
        }
    }
}

/// How a value of a schema looks, for a message.
fn example(schema: Schema) -> &'static str {
    match schema.form() {
        Form::Number(_) | Form::NumberOrText { .. } => "number",
        Form::Text(TextUse::Formula) => "\"user.attack - target.defense\"",
        Form::Text(_) => "\"name\"",
        Form::Switch => "true",
        Form::List { .. } => "[…]",
        Form::Map(_) => "{…}",
        Form::Group(_) | Form::Choice(_) => "(…)",
    }
}

/// `damage rule` for `DamageRule`.
fn in_words(type_name: &str) -> String {
    let spaced = type_name.chars().flat_map(|letter| [letter.is_uppercase().then_some(' '), Some(letter)]).flatten();
    spaced.collect::<String>().trim().to_lowercase()
}

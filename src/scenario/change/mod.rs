//! What `PATH=VALUE`, `PATH+=VALUE`, `PATH-=VALUE` and `PATH*=VALUE` do to each place that the path leads to.

mod lists;
mod numbers;

use super::{
    Error, Origin, Sources,
    path::{Found, Location, Outline, Spot},
    splice::{Splice, write_at},
    tree::{self, Node, Shape, quote},
};
use crate::format::schema::{Body, Form, Schema};

/// How a value is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Replace,
    Add,
    Subtract,
    Multiply,
}

const SIGNS: [(char, Operator); 3] = [('+', Operator::Add), ('-', Operator::Subtract), ('*', Operator::Multiply)];

pub(super) struct Change<'a> {
    /// Without the operator.
    pub path: String,
    operator: Operator,
    value: &'a str,
}

/// The refusal of `PATH=+2`.
pub(crate) fn ambiguous(path: &str, signed: &str) -> String {
    let number = signed.trim_start_matches(['+', '*']);
    let sign = if signed.starts_with('*') { '*' } else { '+' };
    format!(
        "`{path}={signed}` is ambiguous: write `{path}{sign}={number}` to change it, or `{path}={number}` to set it"
    )
}

impl<'a> Change<'a> {
    pub fn new(sources: &Sources, path: &str, value: &'a str) -> Result<Self, Error> {
        let path = path.trim();
        let value = value.trim();
        if value.is_empty() {
            return Err(Error::new("a value is missing after `=`"));
        }
        let signed = SIGNS.into_iter().find_map(|(sign, operator)| Some((path.strip_suffix(sign)?, operator)));
        // A name may end in a sign, and so does a last wildcard.
        let is_there = |found: Found| found.locations.iter().all(|location| !location.is_on_the_way);
        let Some((path, operator)) = signed.filter(|_| !sources.locate(path).is_ok_and(is_there)) else {
            return Ok(Self { path: path.into(), operator: Operator::Replace, value });
        };
        let is_pair = |location: &Location| {
            !location.is_on_the_way && matches!(location.schema.form(), Form::Group(Body::InOrder(_)))
        };
        let are_pairs = sources.locate(path)?.locations.iter().all(is_pair);
        Ok(Self { path: if are_pairs { format!("{}.*", path.trim()) } else { path.trim().into() }, operator, value })
    }

    /// A wildcard passes over the places that a relative change cannot be made in.
    pub fn those_that_it_suits<'s>(&self, sources: &Sources, found: Found<'s>) -> Result<Vec<Location<'s>>, Error> {
        let Found { mut locations, has_wildcard } = found;
        if has_wildcard && self.operator != Operator::Replace {
            let outline = Outline::of(sources);
            let refusal = locations.first().and_then(|first| self.at(&outline, first).err());
            locations.retain(|location| location.is_on_the_way || self.at(&outline, location).is_ok());
            if let Some(refusal) = refusal.filter(|_| locations.is_empty()) {
                return Err(refusal);
            }
        }
        Ok(locations)
    }

    pub fn splices(&self, sources: &Sources, locations: &[Location]) -> Result<Vec<Splice>, Error> {
        let outline = Outline::of(sources);
        let mut splices = Vec::new();
        for location in locations {
            splices.extend(self.at(&outline, location)?);
        }
        Ok(splices)
    }

    fn at(&self, outline: &Outline, location: &Location) -> Result<Vec<Splice>, Error> {
        let old = if let Spot::Written(node) = location.spot { Some(node) } else { None };
        let write = |typed: &str| write_at(location, &literal(typed, location.schema, old));
        let is_number = location.schema.number_range().is_some();
        let is_list = lists::is_inherited(location);
        match self.operator {
            Operator::Replace if is_number && self.value.starts_with(['+', '*']) => {
                Err(Error::new(ambiguous(&self.path, self.value)))
            }
            Operator::Replace if is_list && self.value.split_whitespace().collect::<String>() == "[]" => {
                Ok(lists::empty(location))
            }
            Operator::Replace => Ok(vec![write(self.value)]),
            Operator::Add if is_list => Ok(lists::add(location, self.value)),
            Operator::Subtract if is_list => lists::take_away(outline, location, self.value).ok_or_else(|| {
                Error::new(format!("`{}` cannot be taken out of {}: it is not there", self.value, self.path))
            }),
            _ if is_number => Ok(numbers::changed(self, location)?.as_deref().map(write).into_iter().collect()),
            _ => Err(Error::new(format!(
                "{} cannot be changed with `+=`, `-=` or `*=`: they are for numbers, and the first two for a fighter's \
                 `abilities`, `traits` and `tags`",
                self.path
            ))),
        }
    }
}

/// A typed value as RON, in the manner of the value that it replaces. Text needs no quotes.
fn literal(typed: &str, schema: Schema, old: Option<&Node>) -> String {
    let parsed = tree::parse(&Origin::made("the value"), typed).ok().filter(|node| node.span == (0..typed.len()));
    // What is not one value is quoted, so that it can change nothing else and its error names its field.
    let Some(new) = parsed else { return quote(typed) };
    let needs_quotes = match schema.form() {
        Form::Text(_) => !matches!(new.shape, Shape::Text | Shape::Absent),
        Form::NumberOrText { .. } => !matches!(new.shape, Shape::Text | Shape::Absent | Shape::Number),
        _ => false,
    };
    if needs_quotes {
        return quote(typed);
    }
    match old.filter(|old| old.shape == Shape::Number) {
        Some(old) if old.number() == new.number() => old.word.clone(),
        Some(old) if old.word.contains('.') && new.word.parse::<i64>().is_ok() => format!("{typed}.0"),
        _ => typed.into(),
    }
}

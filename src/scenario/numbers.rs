//! The numbers in a file, each with the range that its field allows, for the workbench's sliders.

use super::{
    Sources,
    tree::{Entry, Node, Shape},
};
use crate::{
    format::{NumberRange, schema::Schema},
    rules::Fixed,
};

/// A number in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// What its path adds to the one that was asked for, such as `.effects.0.power`.
    pub path: String,
    /// What to call it, such as `Strike power`.
    pub label: String,
    /// Its value.
    pub value: Fixed,
    /// The values that its field takes.
    pub range: NumberRange,
}

/// A formula that stands where a number could.
pub(crate) struct NumberFormula {
    /// As those of a [`Number`].
    pub path: String,
    pub label: String,
}

impl Sources {
    /// Every number that is written at or under a path.
    pub fn numbers(&self, path: &str) -> Vec<Number> {
        self.numbers_and_formulas(path).0
    }

    /// The same, and the formulas that stand for numbers.
    pub(crate) fn numbers_and_formulas(&self, path: &str) -> (Vec<Number>, Vec<NumberFormula>) {
        let mut found = Default::default();
        if let Ok(places) = self.locate(path)
            && let [location] = &places.locations[..]
            && let Some(node) = location.value()
        {
            gather(node, location.schema, "", "", &mut found);
        }
        found
    }

    /// Whether a path leads to one place.
    pub(crate) fn has_path(&self, path: &str) -> bool {
        self.locate(path).is_ok_and(|found| !found.has_wildcard)
    }
}

fn gather(node: &Node, schema: Schema, path: &str, label: &str, found: &mut (Vec<Number>, Vec<NumberFormula>)) {
    match (node.number(), schema.number_range()) {
        (Some(value), Some(range)) => {
            found.0.push(Number { path: path.into(), label: label.into(), value: value.into(), range })
        }
        (None, Some(_)) if node.shape == Shape::Text => {
            found.1.push(NumberFormula { path: path.into(), label: label.into() })
        }
        _ => {}
    }
    for (place, (entry, schema)) in node.children(schema).into_iter().enumerate() {
        let step = if entry.key.is_some() { entry.name().into() } else { place.to_string() };
        gather(&entry.value, schema, &format!("{path}.{step}"), &label_of(entry, node, label), found);
    }
}

/// `Strike power` for a field, `attack Plus` for a modifier's number, and otherwise the label of what it is in.
fn label_of(entry: &Entry, parent: &Node, parents_label: &str) -> String {
    let first = &parent.entries[0].value;
    if entry.key.is_some() {
        format!("{} {}", parent.word, entry.name()).trim().into()
    } else if parent.shape == Shape::Record && first.shape == Shape::Text {
        format!("{} {}", first.word, parent.word)
    } else {
        parents_label.into()
    }
}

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

impl Sources {
    /// Every number that is written at or under a path.
    pub fn numbers(&self, path: &str) -> Vec<Number> {
        let mut numbers = Vec::new();
        if let Ok(found) = self.locate(path)
            && let [location] = &found.locations[..]
            && let Some(node) = location.value()
        {
            gather(node, location.schema, "", "", &mut numbers);
        }
        numbers
    }
}

fn gather(node: &Node, schema: Schema, path: &str, label: &str, numbers: &mut Vec<Number>) {
    if let Some((value, range)) = node.number().zip(schema.number_range()) {
        numbers.push(Number { path: path.into(), label: label.into(), value: value.into(), range });
    }
    for (place, (entry, schema)) in node.children(schema).into_iter().enumerate() {
        let step = if entry.key.is_some() { entry.name().into() } else { place.to_string() };
        gather(&entry.value, schema, &format!("{path}.{step}"), &label_of(entry, node, label), numbers);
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

//! Where a path leads.

use crate::{
    format::schema::{Body, Form, Schema},
    scenario::{
        document::Document,
        places::Place,
        tree::{Entry, Node, Shape},
    },
};
use std::sync::Arc;

/// A value in a file, or the place for one.
#[derive(Clone)]
pub(in crate::scenario) struct Location<'a> {
    pub document: &'a Arc<Document>,
    /// What it is in, or would be.
    pub parent: &'a Node,
    pub spot: Spot<'a>,
    /// What may be written there.
    pub schema: Schema,
    /// The same value in the creatures or libraries that its parent starts from, the nearest first.
    pub inherited: Vec<Place<'a>>,
    /// Whether it is a field of a fighter or a creature.
    pub is_a_fighters: bool,
    /// Whether the path goes on inside it. It must then be written out as [`Self::usual_text`] first.
    pub is_on_the_way: bool,
}

#[derive(Clone)]
pub(in crate::scenario) enum Spot<'a> {
    /// It is written, if only as `None`.
    Written(&'a Node),
    /// It could be added, under a key as the file would spell it.
    LeftOut(String),
}

impl<'a> Spot<'a> {
    pub(super) fn of_field(parent: &'a Node, field: &str) -> Self {
        parent.written(field).map_or_else(|| Self::LeftOut(field.into()), |entry| Self::Written(&entry.value))
    }
}

impl<'a> Location<'a> {
    pub(super) fn new(document: &'a Arc<Document>, parent: &'a Node, spot: Spot<'a>, schema: Schema) -> Self {
        Self { document, parent, spot, schema, inherited: Vec::new(), is_a_fighters: false, is_on_the_way: false }
    }

    /// A field of a struct whose schema is `of`.
    pub fn of_field(document: &'a Arc<Document>, parent: &'a Node, of: Schema, field: &str) -> Option<Self> {
        Some(Self::new(document, parent, Spot::of_field(parent, field), of.field(field)?))
    }

    /// Its value, unless that is left out or `None`.
    pub fn value(&self) -> Option<&'a Node> {
        match self.spot {
            Spot::Written(node) => Some(node).filter(|node| node.shape != Shape::Absent),
            Spot::LeftOut(_) => None,
        }
    }

    /// The value, or else what it would be in.
    pub fn nearest_node(&self) -> &'a Node {
        match self.spot {
            Spot::Written(node) => node,
            Spot::LeftOut(_) => self.parent,
        }
    }

    /// The name of its field.
    pub fn field(&self) -> &str {
        match &self.spot {
            Spot::Written(node) => self.parent.entry_around(node).map_or("", Entry::field_name),
            Spot::LeftOut(key) => key,
        }
    }

    /// What leaving it out stands for, as RON, if a path can lead into that.
    pub fn usual_text(&self) -> Option<&'a str> {
        // Structs and maps are merged with the inherited ones. A tuple or a variant replaces them.
        let is_replaced = matches!(self.schema.form(), Form::Group(Body::InOrder(_)) | Form::Choice(_));
        let inherited = self.inherited.first().filter(|place| is_replaced && place.node.shape == Shape::Record);
        inherited.map(|place| place.document.text(&place.node.span)).or(self.schema.usual_text())
    }
}

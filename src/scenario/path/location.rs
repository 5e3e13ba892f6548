//! Where a path leads.

use crate::{
    format::schema::Schema,
    scenario::{document::Document, tree::Node},
};
use std::sync::Arc;

/// A value in a file, or the place for one.
#[derive(Clone)]
pub(in crate::scenario) struct Location<'a> {
    pub document: &'a Arc<Document>,
    pub spot: Spot<'a>,
    /// What may be written there.
    pub schema: Schema,
    /// What leaving it out stands for, as RON, if a path can lead into that.
    pub usual_text: Option<String>,
    /// Whether the path goes on inside it. It must then be written out as `usual_text` first.
    pub is_on_the_way: bool,
}

#[derive(Clone)]
pub(in crate::scenario) enum Spot<'a> {
    /// It is written, if only as `None`.
    Written(&'a Node),
    /// It could be added to `parent`, under a key as the file would spell it.
    LeftOut { parent: &'a Node, key: String },
}

impl<'a> Location<'a> {
    pub(super) fn new(document: &'a Arc<Document>, spot: Spot<'a>, schema: Schema) -> Self {
        Self { document, spot, schema, usual_text: schema.usual_text().map(String::from), is_on_the_way: false }
    }

    /// The value, or else what it would be in.
    pub fn nearest_node(&self) -> &'a Node {
        match self.spot {
            Spot::Written(node) | Spot::LeftOut { parent: node, .. } => node,
        }
    }
}

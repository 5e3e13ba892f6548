//! Where each part of a typed value is written, so that a message about it can point into its file.

use super::{
    document::Document,
    read::Written,
    tree::{Entry, Node},
};
use crate::format::schema::{is_transparent, plain_name};
use bevy::reflect::{PartialReflect, Reflect, ReflectRef};
use std::{any::TypeId, collections::HashMap};

/// A node, and the file that it is in.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub document: &'a Document,
    pub node: &'a Node,
}

impl Place<'_> {
    /// Whether something in it has been reported as a mistake and left out, so that it may lack what its author wrote.
    pub fn has_a_mistake(&self) -> bool {
        self.document.reading().mistakes.range(self.node.span.clone()).next().is_some()
    }
}

/// The place of every part of some documents' values. A part is known by its address, so the types stay plain.
#[derive(Default)]
pub(super) struct Places<'a>(HashMap<(usize, TypeId), Place<'a>>);

impl<'a> Places<'a> {
    pub fn new(documents: impl Iterator<Item = &'a Document>) -> Self {
        let mut places = Self::default();
        for document in documents {
            let root = Place { document, node: &document.root };
            match &document.reading().written {
                Some(Written::Scenario(scenario)) => places.add(scenario, root),
                Some(Written::Campaign(campaign)) => places.add(campaign, root),
                None => {}
            }
        }
        places
    }

    /// `part` must be borrowed from a document's value, and no copy.
    pub fn of<T: Reflect>(&self, part: &T) -> Option<Place<'a>> {
        self.0.get(&(std::ptr::from_ref(part).addr(), TypeId::of::<T>())).copied()
    }

    fn add(&mut self, value: &dyn PartialReflect, place: Place<'a>) {
        let Some(info) = value.get_represented_type_info() else { return };
        self.0.insert((std::ptr::from_ref(value).addr(), info.type_id()), place);
        // What is not written has the place of what it would be in.
        let at = |node: Option<&'a Node>| Place { node: node.unwrap_or(place.node), ..place };
        let named = |name: &str| at(place.node.get(plain_name(name)));
        let inner = |index: usize| {
            if is_transparent(info) { place } else { at(place.node.entries.get(index).map(|entry| &entry.value)) }
        };
        let is_kept = |entry: &&Entry| !place.document.reading().left_out.contains(&entry.span.start);
        let kept = place.node.entries.iter().filter(is_kept);
        match value.reflect_ref() {
            ReflectRef::Struct(fields) => fields.iter_fields().for_each(|(name, field)| self.add(field, named(name))),
            ReflectRef::TupleStruct(wrapper) => wrapper.iter_fields().for_each(|field| self.add(field, place)),
            ReflectRef::Tuple(items) => {
                items.iter_fields().enumerate().for_each(|(index, item)| self.add(item, inner(index)))
            }
            ReflectRef::Enum(variant) => {
                for (index, field) in variant.iter_fields().enumerate() {
                    self.add(field.value(), field.name().map_or_else(|| inner(index), named));
                }
            }
            ReflectRef::List(items) => {
                items.iter().zip(kept).for_each(|(item, entry)| self.add(item, at(Some(&entry.value))))
            }
            ReflectRef::Map(items) => {
                for ((key, item), entry) in items.iter().zip(kept) {
                    self.add(key, at(entry.key.as_ref()));
                    self.add(item, at(Some(&entry.value)));
                }
            }
            _ => {}
        }
    }
}

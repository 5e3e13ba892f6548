//! The format's types as data, read from their reflection.

use super::attributes::{AtMost, Between, ByDefault, Required, TextUse, Untagged, Usually};
use crate::rules::limits;
use bevy::reflect::{
    NamedField, Reflect, TypeInfo, Typed, UnnamedField,
    attributes::CustomAttributes,
    enums::{EnumInfo, VariantInfo},
};
use std::ops::RangeInclusive;

/// What may be written in one place of a file.
#[derive(Clone, Copy)]
pub(crate) struct Schema {
    info: &'static TypeInfo,
    /// Those of the nearest field that has any.
    attributes: Option<&'static CustomAttributes>,
    is_option: bool,
}

/// How a value is written.
pub(crate) enum Form {
    Number(NumberRange),
    Text(TextUse),
    /// `true` or `false`.
    Switch,
    /// A number or a text, each with a schema of its own.
    NumberOrText {
        number: Schema,
        text: Schema,
    },
    List {
        item: Schema,
        most: Option<usize>,
    },
    /// From names to values.
    Map(Schema),
    /// A struct or a tuple.
    Group(Body),
    /// An enum.
    Choice(Variants),
}

/// The numbers that a field takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberRange {
    /// The least and the most.
    pub ends: RangeInclusive<i64>,
    /// Whether they must be whole.
    pub is_whole: bool,
}

impl NumberRange {
    /// That of a field of the struct `T`, or of each number in the field.
    pub fn of<T: Typed>(field: &str) -> Option<Self> {
        let schema = Schema::of::<T>().field(field)?;
        match schema.form() {
            Form::Map(item) => item.number_range(),
            Form::Group(Body::InOrder(items)) => items.first()?.number_range(),
            _ => schema.number_range(),
        }
    }
}

/// What stands between the round brackets of a struct, a tuple or a variant.
pub(crate) enum Body {
    Named(Vec<Field>),
    /// For a variant without brackets, it is empty.
    InOrder(Vec<Schema>),
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: &'static str,
    pub schema: Schema,
}

#[derive(Clone, Copy)]
pub(crate) struct Variants(&'static EnumInfo);

impl Variants {
    pub fn names(self) -> &'static [&'static str] {
        self.0.variant_names()
    }

    pub fn body(self, name: &str) -> Option<Body> {
        Some(match self.0.variant(name)? {
            VariantInfo::Unit(_) => Body::InOrder(Vec::new()),
            VariantInfo::Tuple(variant) => {
                Body::InOrder(variant.iter().filter_map(|field| unnamed(field, None)).collect())
            }
            VariantInfo::Struct(variant) => Body::Named(variant.iter().filter_map(named).collect()),
        })
    }
}

/// A field's name as a file spells it: `else_` is `else`.
pub(crate) fn plain_name(name: &str) -> &str {
    name.trim_end_matches('_')
}

fn named(field: &'static NamedField) -> Option<Field> {
    let schema = Schema::new(field.type_info()?, Some(field.custom_attributes()));
    Some(Field { name: plain_name(field.name()), schema })
}

fn unnamed(field: &'static UnnamedField, outer: Option<&'static CustomAttributes>) -> Option<Schema> {
    let own = Some(field.custom_attributes()).filter(|attributes| !attributes.is_empty());
    Some(Schema::new(field.type_info()?, own.or(outer)))
}

/// What a variant such as `Some(T)` holds.
fn held_by(variant: &'static VariantInfo) -> Option<&'static UnnamedField> {
    variant.as_tuple_variant().ok()?.field_at(0)
}

fn is_option(info: &EnumInfo) -> bool {
    info.type_path_table().ident() == Some("Option")
}

/// Whether a value of this type is written as just what it holds.
pub(crate) fn is_transparent(info: &TypeInfo) -> bool {
    match info {
        TypeInfo::Enum(info) => is_option(info) || info.has_attribute::<Untagged>(),
        other => other.as_tuple_struct().is_ok(),
    }
}

impl Schema {
    pub fn of<T: Typed>() -> Self {
        Self::new(T::type_info(), None)
    }

    /// Looks through an `Option`, and through a struct that only wraps one value.
    fn new(info: &'static TypeInfo, attributes: Option<&'static CustomAttributes>) -> Self {
        let inner = |field: Option<&'static UnnamedField>| unnamed(field?, attributes);
        let looked_through = match info {
            TypeInfo::Enum(option) if is_option(option) => {
                inner(option.variant("Some").and_then(held_by)).map(|schema| Self { is_option: true, ..schema })
            }
            TypeInfo::TupleStruct(wrapper) => inner(wrapper.field_at(0)),
            _ => None,
        };
        looked_through.unwrap_or(Self { info, attributes, is_option: false })
    }

    fn attribute<T: Reflect>(self) -> Option<&'static T> {
        self.attributes?.get()
    }

    /// The schema of an item, which its field's attributes describe too.
    fn part(self, info: Option<&'static TypeInfo>) -> Self {
        Self::new(info.unwrap_or(self.info), self.attributes)
    }

    pub fn is<T: 'static>(self) -> bool {
        self.info.is::<T>()
    }

    /// The name of its type, such as `Fighter`.
    pub fn type_name(self) -> &'static str {
        self.info.type_path_table().ident().unwrap_or_default()
    }

    pub fn is_collection(self) -> bool {
        matches!(self.info, TypeInfo::List(_) | TypeInfo::Map(_))
    }

    /// Whether its field must be written.
    pub fn is_required(self) -> bool {
        !self.is_option && (!self.is_collection() || self.attribute::<Required>().is_some())
    }

    /// What leaving its field out stands for, as RON that a path can lead into.
    pub fn usual_text(self) -> Option<&'static str> {
        match self.info {
            TypeInfo::Struct(_) => Some("()"),
            TypeInfo::Map(_) => Some("{}"),
            _ => self.attribute::<Usually>().map(|usual| usual.0),
        }
    }

    /// What leaving its field out stands for, if that is a number.
    pub fn usual_number(self) -> Option<f64> {
        self.attribute::<ByDefault>().map(|usual| usual.0 as f64)
    }

    pub fn form(self) -> Form {
        match self.info {
            TypeInfo::Struct(info) => Form::Group(Body::Named(info.iter().filter_map(named).collect())),
            TypeInfo::Tuple(info) => {
                Form::Group(Body::InOrder(info.iter().map(|field| self.part(field.type_info())).collect()))
            }
            TypeInfo::List(info) => {
                Form::List { item: self.part(info.item_info()), most: self.attribute::<AtMost>().map(|most| most.0) }
            }
            TypeInfo::Map(info) => Form::Map(self.part(info.value_info())),
            TypeInfo::Enum(info) if info.has_attribute::<Untagged>() => {
                let held = |place| unnamed(held_by(info.variant_at(place)?)?, self.attributes);
                Form::NumberOrText { number: held(0).unwrap_or(self), text: held(1).unwrap_or(self) }
            }
            TypeInfo::Enum(info) => Form::Choice(Variants(info)),
            _ if self.is::<bool>() => Form::Switch,
            _ if self.is::<String>() => Form::Text(self.attribute().copied().unwrap_or_default()),
            _ => {
                let ends = self.attribute().map_or(0..=limits::STAT, |&Between(least, most)| least..=most);
                Form::Number(NumberRange { ends, is_whole: !self.is::<f64>() })
            }
        }
    }

    /// The numbers that it takes, if it takes any.
    pub fn number_range(self) -> Option<NumberRange> {
        match self.form() {
            Form::Number(range) => Some(range),
            Form::NumberOrText { number, .. } => number.number_range(),
            _ => None,
        }
    }

    /// The fields of a struct.
    pub fn fields(self) -> Vec<Field> {
        if let Form::Group(Body::Named(fields)) = self.form() { fields } else { Vec::new() }
    }

    pub fn field(self, name: &str) -> Option<Self> {
        named(self.info.as_struct().ok()?.field(name)?).map(|field| field.schema)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Campaign, Scenario};
    use std::collections::HashSet;

    #[test]
    fn every_number_states_its_range() {
        let mut unread = vec![("scenario", Schema::of::<Scenario>()), ("campaign", Schema::of::<Campaign>())];
        let mut seen = HashSet::new();
        let mut numbers = 0;
        while let Some((name, schema)) = unread.pop() {
            let mut bodies = Vec::new();
            match schema.form() {
                Form::Number(_) => {
                    assert!(schema.attribute::<Between>().is_some(), "`{name}` has no range");
                    numbers += 1;
                }
                Form::Text(_) | Form::Switch => {}
                Form::NumberOrText { number: inner, .. } | Form::List { item: inner, .. } | Form::Map(inner) => {
                    unread.push((name, inner));
                }
                Form::Group(body) => bodies.push(body),
                Form::Choice(variants) if seen.insert(schema.type_name()) => {
                    bodies.extend(variants.names().iter().filter_map(|variant| variants.body(variant)));
                }
                Form::Choice(_) => {}
            }
            for body in bodies {
                match body {
                    Body::Named(fields) => unread.extend(fields.iter().map(|field| (field.name, field.schema))),
                    Body::InOrder(items) => unread.extend(items.into_iter().map(|item| (name, item))),
                }
            }
        }
        assert!(numbers > 60, "{numbers}");
    }
}

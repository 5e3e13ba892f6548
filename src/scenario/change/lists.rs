//! Adding to and taking from the lists that a fighter or a creature inherits.

use crate::{
    format::INHERITED_LISTS,
    scenario::{
        path::{Location, Outline},
        splice::{Splice, append, removal, write_at},
        tree::{Node, name_key, quote},
    },
};

/// Whether it is the `abilities`, `traits` or `tags` of a fighter or a creature.
pub(super) fn is_inherited(location: &Location) -> bool {
    location.is_a_fighters && INHERITED_LISTS.contains(&location.field())
}

fn unquoted(name: &str) -> String {
    ron::from_str(name).unwrap_or_else(|_| name.into())
}

/// How `without` names something in one list alone: `traits.Rage`.
fn in_this_list(location: &Location, name: &str) -> String {
    format!("{}.{name}", location.field())
}

fn names(list: &Node) -> impl Iterator<Item = &str> {
    list.entries.iter().map(|entry| &*entry.value.word)
}

/// Adds some text to a list that stands beside a location, or that would.
fn extend(location: &Location, field: &str, items: &str) -> Splice {
    let Location { document, parent, .. } = *location;
    match (parent.get(field), parent.written(field)) {
        (Some(list), _) => append(document, list, items),
        (None, Some(none)) => Splice(document.clone(), vec![(none.value.span.clone(), format!("[{items}]"))]),
        (None, None) => append(document, parent, &format!("{field}: [{items}]")),
    }
}

pub(super) fn add(location: &Location, name: &str) -> Vec<Splice> {
    let name = unquoted(name);
    let text = &location.document.source.text;
    let excluded = location.parent.entries_of("without").iter();
    let keys = [name_key(&name), name_key(&in_this_list(location, &name))];
    let excluded = excluded.filter(|entry| keys.contains(&name_key(&entry.value.word)));
    let removals = excluded.map(|entry| (removal(text, entry), String::new())).collect();
    vec![extend(location, location.field(), &quote(&name)), Splice(location.document.clone(), removals)]
}

/// `None` if it is not there. A basic attack counts among the abilities.
pub(super) fn take_away(outline: &Outline, location: &Location, name: &str) -> Option<Vec<Splice>> {
    let name = unquoted(name);
    let ancestors = outline.ancestors(location.parent).into_iter().map(|place| place.node);
    let owners: Vec<_> = [location.parent].into_iter().chain(ancestors).collect();
    let listed = owners.iter().filter_map(|owner| owner.get(location.field())).flat_map(names);
    let basic = owners.iter().find_map(|owner| owner.get("basic")).filter(|_| location.field() == "abilities");
    let is_there = listed.chain(basic.map(|basic| &*basic.word)).any(|known| name_key(known) == name_key(&name));
    is_there.then(|| vec![extend(location, "without", &quote(&in_this_list(location, &name)))])
}

/// Leaves it with none, not even those that it would inherit.
pub(super) fn empty(location: &Location) -> Vec<Splice> {
    let inherited = location.inherited.iter().flat_map(|place| names(place.node));
    let inherited: Vec<_> = inherited.map(|name| quote(&in_this_list(location, name))).collect();
    let own = location.value().map(|_| write_at(location, "[]"));
    let others = (!inherited.is_empty()).then(|| extend(location, "without", &inherited.join(", ")));
    own.into_iter().chain(others).collect()
}

//! Changing the values and the fighters in a scenario's text.

use super::{
    Error, Origin, Sources,
    change::Change,
    overrides::Override,
    path::Location,
    printable,
    sources::sections,
    splice::{Splice, append, line_end, removal, write_at},
    tree::{Entry, Node, name_key},
};
use crate::{
    format::{self, schema::Schema},
    rules::Side,
};
use std::{collections::HashMap, sync::Arc};

impl Sources {
    /// Sets the value at a path such as `Imp.attack`. The value is RON; text needs no quotes.
    ///
    /// A path that ends in `+`, `-` or `*` changes what is there, and a `*` in place of a name stands for every one.
    /// A definition in a built-in library is first copied into the main file, where it overrides the original.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        let change = Change::new(self, path, value)?;
        let mut edited = self.clone();
        loop {
            let found = edited.locate(&change.path)?;
            let locations = change.those_that_it_suits(&edited, found)?;
            let on_the_way = locations.iter().filter(|location| location.is_on_the_way);
            let openings: Vec<_> =
                on_the_way.filter_map(|location| Some(write_at(location, location.usual_text()?))).collect();
            if let Some(adoption) = edited.adoption(&locations) {
                edited.apply([adoption])?;
            } else if !openings.is_empty() {
                edited.apply(openings)?;
            } else {
                edited.apply(change.splices(&edited, &locations)?)?;
                break;
            }
        }
        *self = edited;
        Ok(())
    }

    /// Sets one field of some creatures, each by the name that it is shown under, however odd that is as a path.
    pub(crate) fn set_creatures<'a>(
        &mut self,
        field: &str,
        values: impl Iterator<Item = (&'a str, String)>,
    ) -> Result<(), Error> {
        let values: HashMap<_, _> = values.map(|(name, value)| (name_key(name), value)).collect();
        loop {
            let creatures = self.winners("creatures").into_iter();
            let (locations, values): (Vec<_>, Vec<_>) = creatures
                .filter_map(|(document, entry)| {
                    let value = values.get(&name_key(&printable(entry.name().trim())))?;
                    Some((Location::of_field(document, &entry.value, Schema::of::<format::Creature>(), field)?, value))
                })
                .unzip();
            match self.adoption(&locations) {
                Some(adoption) => self.apply([adoption])?,
                None => {
                    let splices: Vec<_> = locations.iter().zip(values).map(|(at, value)| write_at(at, value)).collect();
                    return self.apply(splices);
                }
            }
        }
    }

    /// The same sources with each path set to its value.
    pub fn with(mut self, values: &[(String, String)]) -> Result<Self, Error> {
        self.as_read = self.as_read.take().or_else(|| Some(self.clone().into()));
        for (path, value) in values {
            self.overrides.push(Override::new(&self, &Change::new(&self, path, value)?)?);
            self.set(path, value)?;
        }
        Ok(self)
    }

    /// Adds a fighter to the end of a team.
    pub fn add_fighter(&mut self, side: Side, fighter: &format::Fighter) -> Result<(), Error> {
        self.apply([append(&self.main, self.fighters(side)?, &fighter.to_ron())])
    }

    /// Adds a copy of a team's fighter, without its id.
    pub fn copy_fighter(&mut self, side: Side, place: usize) -> Result<(), Error> {
        let fighter = &self.fighter(side, place)?.value;
        let mut text = self.main.text(&fighter.span).to_string();
        if let Some(id) = fighter.entry("id") {
            let gone = removal(self.text(), id);
            text.replace_range(gone.start - fighter.span.start..gone.end - fighter.span.start, "");
        }
        self.apply([append(&self.main, self.fighters(side)?, &text)])
    }

    /// Removes a team's fighter.
    pub fn remove_fighter(&mut self, side: Side, place: usize) -> Result<(), Error> {
        self.apply([Splice(self.main.clone(), vec![(removal(self.text(), self.fighter(side, place)?), String::new())])])
    }

    fn fighters(&self, side: Side) -> Result<&Node, Error> {
        let team = self.main.root.entries_of("teams").get(side.index());
        team.and_then(|team| team.value.get("fighters")).ok_or_else(|| Error::new("this file has no such team"))
    }

    fn fighter(&self, side: Side, place: usize) -> Result<&Entry, Error> {
        self.fighters(side)?.entries.get(place).ok_or_else(|| Error::new("this team has no such fighter"))
    }

    /// A step towards copying into the main file those definitions of built-in libraries that hold some locations.
    fn adoption(&self, locations: &[Location]) -> Option<Splice> {
        let is_built_in = |location: &&Location| {
            matches!(location.document.origin, Origin::BuiltIn(_)) && !Arc::ptr_eq(location.document, &self.main)
        };
        sections().find_map(|section| {
            let definition = |location: &Location| {
                let entry = location.document.root.get(section.name)?.entry_around(location.nearest_node())?;
                Some(location.document.text(&entry.span).replace('\n', line_end(self.text())))
            };
            let mut definitions: Vec<_> = locations.iter().filter(is_built_in).filter_map(definition).collect();
            definitions.dedup();
            (!definitions.is_empty()).then(|| match self.main.root.get(section.name) {
                Some(shelf) => append(&self.main, shelf, &definitions.join(&format!(",{}", line_end(self.text())))),
                None => append(&self.main, &self.main.root, &format!("{}: {{}}", section.name)),
            })
        })
    }
}

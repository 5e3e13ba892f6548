//! The parts of libraries that `uses` does not bring in. Their mistakes are not the using file's.

use crate::scenario::{Sources, sources::sections};
use std::{
    collections::{BTreeMap, HashSet},
    ptr,
};

/// The fields that a library lends, beside its definitions.
const LENT: [&str; 5] = ["uses", "rules", "stats", "team_stats", "tags"];

/// For each library, where each such part ends, by where it starts.
pub(super) struct UnusedParts(Vec<BTreeMap<usize, usize>>);

impl UnusedParts {
    /// Every field that is not lent, such as `teams`, and every definition that a later file replaces.
    pub fn of(sources: &Sources) -> Self {
        let winners = sections().flat_map(|section| sources.winners(section.name));
        let winners: HashSet<_> = winners.map(|(_, entry)| ptr::from_ref(entry)).collect();
        let mut by_library = Vec::new();
        for library in &sources.libraries {
            let mut unused = Vec::new();
            for field in library.root.entries.iter().filter(|field| field.key.is_some()) {
                if sections().any(|section| section.name == field.field_name()) {
                    let definitions = field.value.entries.iter();
                    unused.extend(definitions.filter(|&entry| !winners.contains(&ptr::from_ref(entry))));
                } else if !LENT.contains(&field.field_name()) {
                    unused.push(field);
                }
            }
            by_library.push(unused.iter().map(|entry| (entry.value.span.start, entry.value.span.end)).collect());
        }
        Self(by_library)
    }

    /// `file` is a place among [`Sources::documents`].
    pub fn contains(&self, file: usize, offset: usize) -> bool {
        let part = self.0.get(file).and_then(|parts| parts.range(..=offset).next_back());
        part.is_some_and(|(_, &end)| offset < end)
    }
}

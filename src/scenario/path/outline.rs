//! What paths need to know of some files as a whole, worked out once however many places they lead to.

use crate::{
    rules::limits,
    scenario::{
        Sources,
        places::Place,
        tree::{Node, name_key},
    },
};
use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashMap},
};

pub(in crate::scenario) struct Outline<'a> {
    pub(super) sources: &'a Sources,
    creatures: OnceCell<HashMap<String, Place<'a>>>,
    team_stats: OnceCell<BTreeSet<String>>,
    custom_stats: OnceCell<BTreeSet<String>>,
}

impl<'a> Outline<'a> {
    pub fn of(sources: &'a Sources) -> Self {
        Self { sources, creatures: OnceCell::new(), team_stats: OnceCell::new(), custom_stats: OnceCell::new() }
    }

    /// The creatures that a fighter, a stack or another creature starts from, the nearest first.
    pub fn ancestors(&self, node: &Node) -> Vec<Place<'a>> {
        let parent = |child: &Node| {
            let name = child.get("creature").or(child.get("extends"))?;
            self.creatures().get(&name_key(&name.word)).copied()
        };
        std::iter::successors(parent(node), |place| parent(place.node)).take(limits::ANCESTORS + 1).collect()
    }

    fn creatures(&self) -> &HashMap<String, Place<'a>> {
        self.creatures.get_or_init(|| {
            let winners = self.sources.winners("creatures").into_iter();
            winners.map(|(document, entry)| (name_key(entry.name()), Place { document, node: &entry.value })).collect()
        })
    }

    /// A scenario's two teams, or the foes of each of a campaign's battles.
    pub(super) fn teams(&self) -> impl Iterator<Item = &'a Node> {
        let root = &self.sources.main.root;
        let foes = root.entries_of("battles").iter().filter_map(|battle| battle.value.get("foes"));
        root.entries_of("teams").iter().map(|team| &team.value).chain(foes)
    }

    /// The names in every file's list of `team_stats`, and in each team's `stats`, in lower case.
    pub(super) fn team_stats(&self) -> &BTreeSet<String> {
        self.team_stats.get_or_init(|| self.stats_of(self.teams(), "team_stats"))
    }

    /// The same of every file's list of `stats`, and of every creature's and fighter's.
    pub(super) fn custom_stats(&self) -> &BTreeSet<String> {
        self.custom_stats.get_or_init(|| {
            let fighters = self.teams().flat_map(|team| team.entries_of("fighters"));
            let creatures = self.sources.documents().flat_map(|document| document.root.entries_of("creatures"));
            self.stats_of(fighters.chain(creatures).map(|entry| &entry.value), "stats")
        })
    }

    fn stats_of(&self, owners: impl Iterator<Item = &'a Node>, list: &str) -> BTreeSet<String> {
        let given = owners.flat_map(|owner| owner.entries_of("stats")).map(|stat| stat.name());
        let listed = self.sources.documents().flat_map(|document| document.root.entries_of(list));
        given.chain(listed.map(|stat| &*stat.value.word)).map(str::to_lowercase).collect()
    }
}

//! What names refer to: definitions, stats and tags, all without regard to case.

use crate::{
    rules::{
        Name, Stat, TagId,
        formula::{Reading, Vocabulary},
    },
    scenario::{
        error::nearest,
        printable,
        problems::Purpose,
        tree::{Node, Shape},
        unknown,
        value::{Fields, Value},
    },
};
use std::collections::{HashMap, HashSet};

/// The most custom stats in a scenario.
const CUSTOM_STATS: usize = 1_000;

/// Names in the order first seen.
#[derive(Default)]
struct Index {
    names: Vec<Name>,
    places: HashMap<String, u32>,
}

impl Index {
    fn key(name: &str) -> String {
        printable(name.trim()).to_lowercase()
    }

    fn find(&self, name: &str) -> Option<u32> {
        self.places.get(&Self::key(name)).copied()
    }

    fn add(&mut self, name: &str) -> u32 {
        *self.places.entry(Self::key(name)).or_insert_with(|| {
            self.names.push(printable(name.trim()).into());
            self.names.len() as u32 - 1
        })
    }

    fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().map(|name| &**name)
    }
}

/// The definitions of one kind, from every file.
#[derive(Default)]
pub(in crate::scenario) struct Shelf<'a> {
    index: Index,
    pub(super) definitions: Vec<(Name, Value<'a>)>,
}

impl<'a> Shelf<'a> {
    pub(super) fn gather(files: &[Fields<'a>], section: &str) -> Self {
        let mut shelf = Self::default();
        for (name, _, value) in files.iter().filter_map(|file| file.get(section)).flat_map(Value::map) {
            match shelf.definitions.get_mut(shelf.index.add(&name) as usize) {
                Some(overridden) => *overridden = (name, value),
                None => shelf.definitions.push((name, value)),
            }
        }
        shelf
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.index.find(name).is_some()
    }

    /// The place of the definition that a value names.
    pub fn refer(&self, kind: &str, value: Value) -> Option<u32> {
        let name = value.text()?;
        self.index.find(name).or_else(|| value.fail_unknown(kind, name, self.index.iter()))
    }
}

/// The custom stats and the tags.
#[derive(Default)]
pub(super) struct Names {
    stats: Index,
    tags: Index,
    /// How many tags some file defines; the rest are only asked about.
    defined_labels: usize,
    /// The stats that some of a campaign's battles have, and others lack.
    partial_stats: HashSet<String>,
}

/// The keys of every `stats` map at or under a value.
fn stats_under<'a>(value: Value<'a>, stats: &mut Vec<Value<'a>>) {
    for entry in &value.node.entries {
        if value.node.shape == Shape::Record && entry.name() == "stats" {
            let keys = entry.value.entries.iter().filter_map(|stat| stat.key.as_ref());
            stats.extend(keys.map(|key| value.child("a stat", key)));
        } else {
            stats_under(value.child("", &entry.value), stats);
        }
    }
}

/// The stats that some of a campaign's battles give their foes, and others do not.
fn partial_stats(campaign: &Fields) -> HashSet<String> {
    let battles = campaign.whole.node.entries_of("battles");
    let mut battles_with = HashMap::<String, usize>::new();
    for battle in battles {
        let mut stats = Vec::new();
        stats_under(campaign.whole.child("", &battle.value), &mut stats);
        for stat in stats.iter().map(|stat| Index::key(&stat.node.word)).collect::<HashSet<_>>() {
            *battles_with.entry(stat).or_default() += 1;
        }
    }
    battles_with.into_iter().filter(|(_, count)| *count < battles.len()).map(|(stat, _)| stat).collect()
}

impl Names {
    pub fn gather(files: &[Fields], statuses: &Shelf) -> Self {
        let mut names = Self { partial_stats: files.last().map(partial_stats).unwrap_or_default(), ..Self::default() };
        for (status, _) in &statuses.definitions {
            names.tags.add(status);
        }
        for file in files {
            file.list("stats").for_each(|stat| names.declare(stat));
            names.gather_tags(file.whole.node);
            for entry in &file.whole.node.entries {
                let mut stats = Vec::new();
                stats_under(file.whole.child("", &entry.value), &mut stats);
                if entry.name() == "battles" {
                    stats.retain(|stat| !names.partial_stats.contains(&Index::key(&stat.node.word)));
                }
                stats.into_iter().for_each(|stat| names.declare(stat));
            }
        }
        names.defined_labels = names.tags.names.len();
        names
    }

    /// Notes every tag that is given to something at or under a node.
    fn gather_tags(&mut self, node: &Node) {
        for entry in &node.entries {
            if node.shape == Shape::Record && entry.name() == "tags" {
                for tag in &entry.value.entries {
                    self.tags.add(&tag.value.word);
                }
            } else {
                self.gather_tags(&entry.value);
            }
        }
    }

    /// Declares every stat that is given to something at or under a value.
    pub fn declare_all_under(&mut self, value: Value) {
        let mut stats = Vec::new();
        stats_under(value, &mut stats);
        stats.into_iter().for_each(|stat| self.declare(stat));
    }

    /// The custom stats so far.
    pub fn stat_names(&self) -> &[Name] {
        &self.stats.names
    }

    fn declare(&mut self, value: Value) {
        let Some(name) = value.label() else { return };
        if built_in(&name).is_some() || derived(&name).is_some() {
            value.complain(format!("`{name}` is built in, so it cannot be a custom stat"));
        } else if self.stats.names.len() < CUSTOM_STATS || self.stats.find(&name).is_some() {
            self.stats.add(&name);
        } else {
            value.complain(format!("too many custom stats: the limit is {CUSTOM_STATS}"));
        }
    }

    pub fn custom(&self, name: &str) -> Option<u16> {
        self.stats.find(name).map(|index| index as u16)
    }

    /// A stat that a file names. A library may name one that only its users will declare, unless it looks misspelt.
    pub fn stat(&mut self, name: &str, file: &Node, more: &[&'static str]) -> Result<Stat, String> {
        if let Some(stat) = built_in(name).or_else(|| self.custom(name).map(Stat::Custom)) {
            return Ok(stat);
        } else if derived(name).is_some() {
            return Err(format!("`{name}` can be read in a formula, but not modified or changed"));
        }
        let known =
            || Stat::BUILT_IN.map(|stat| stat.0).into_iter().chain(more.iter().copied()).chain(self.stats.iter());
        let is_library = file.get("teams").is_none() && file.get("battles").is_none();
        match nearest(name, known(), 2) {
            _ if !is_library && self.partial_stats.contains(&Index::key(name)) => Err(format!(
                "only some of this campaign's battles have the stat `{name}`: add `stats: [\"{name}\"]` to the campaign"
            )),
            Some(nearest) => Err(format!("unknown stat `{name}`: did you mean `{nearest}`?")),
            None if is_library && self.stats.names.len() < CUSTOM_STATS => {
                Ok(Stat::Custom(self.stats.add(name) as u16))
            }
            None => Err(format!("{}; or give a fighter `stats: {{\"{name}\": 0}}`", unknown("stat", name, known()))),
        }
    }

    /// A tag or a status's name, where it is given.
    pub fn give(&mut self, name: &str) -> TagId {
        TagId(self.tags.add(name))
    }

    /// A tag or a status's name, where it is asked about. One that nothing has is fine, unless it looks misspelt.
    pub fn ask(&mut self, name: &str, purpose: Purpose) -> Result<TagId, String> {
        let slips = name.chars().count() / 4;
        let near = || nearest(name, self.tags.iter().take(self.defined_labels), slips.min(2));
        let is_doubtful = purpose != Purpose::Replay && self.tags.find(name).is_none();
        match is_doubtful.then(near).flatten() {
            Some(nearest) => Err(format!(
                "no status or tag is called `{name}`: did you mean `{nearest}`? If not, list it in the file's own `tags`"
            )),
            None => Ok(self.give(name)),
        }
    }

    pub fn into_lists(self) -> (Vec<Name>, Vec<Name>) {
        (self.tags.names, self.stats.names)
    }
}

fn built_in(name: &str) -> Option<Stat> {
    let name = Index::key(name);
    Stat::BUILT_IN.into_iter().find(|stat| stat.0 == Stat::spelling(&name)).map(|stat| stat.1)
}

fn derived(name: &str) -> Option<Reading> {
    Reading::DERIVED.into_iter().find(|reading| reading.0.eq_ignore_ascii_case(name)).map(|reading| reading.1)
}

/// Which of a formula's words mean something where it stands.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub has_target: bool,
    pub has_other: bool,
    pub has_damage: bool,
    pub has_strike: bool,
    pub has_roll: bool,
    pub is_trigger: bool,
}

impl Context {
    pub const ABILITY: Self = Self {
        has_target: true,
        has_other: false,
        has_damage: false,
        has_strike: true,
        has_roll: false,
        is_trigger: false,
    };
}

/// The words of one formula.
pub(super) struct Words<'a> {
    pub names: &'a mut Names,
    pub file: &'a Node,
    pub context: Context,
    pub purpose: Purpose,
}

impl Vocabulary for Words<'_> {
    fn reading(&mut self, name: &str) -> Result<Reading, String> {
        let more = Reading::DERIVED.map(|reading| reading.0);
        derived(name).map_or_else(|| self.names.stat(name, self.file, &more).map(Reading::Stat), Ok)
    }

    fn tag(&mut self, name: &str) -> Result<TagId, String> {
        self.names.ask(name, self.purpose)
    }

    fn allow(&self, word: &str) -> Result<(), String> {
        let Context { has_target, has_other, has_damage, has_strike, has_roll, .. } = self.context;
        let place = match word {
            "target" if !has_target => "`where` and effects, since `requires` comes before any target",
            "other" if !has_other => "a trigger whose event has someone at its other end",
            "subject" if !self.context.is_trigger => "a trigger",
            "damage" if !has_damage => {
                "a trigger that follows damage, or after a Strike or Hurt in an ability (inside the `On`, if that is on a group)"
            }
            "strike" if !has_strike => "an ability's effects, a damage rule, or a trigger that follows damage",
            "roll" | "multiplier" if !has_roll => "a damage rule",
            _ => return Ok(()),
        };
        Err(format!("`{word}` means nothing here: it belongs in {place}"))
    }

    fn unknown(&self, word: &str, known: &[&str]) -> String {
        unknown("name", word, known.iter().copied())
    }
}

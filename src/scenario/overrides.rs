//! Whether a value given with `--set` can make any difference to a command.

use super::{
    Error, Sources,
    path::Spot,
    sources::SHELVES,
    tree::{Entry, Node, Shape},
};
use crate::rules::Stat;
use std::collections::HashMap;

/// The fields of a creature that a fighter adds to, where it replaces the others.
const ADDED_TO: [&str; 4] = ["abilities", "traits", "tags", "stats"];

/// What a command does with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    /// It plays the file's battles, with no window.
    Play,
    /// It plays each creature against the others.
    Matrix,
    /// It puts abilities and statuses into words.
    Describe,
}

/// A path that has been set, and the part of the file that it led to.
#[derive(Clone, Debug)]
pub(super) struct Override {
    path: String,
    part: Part,
}

#[derive(Clone, Debug)]
enum Part {
    Rules,
    Team { field: String },
    Definition { section: &'static str, name: String, field: String },
}

impl Override {
    pub fn new(sources: &Sources, path: &str) -> Result<Self, Error> {
        let (document, node, new_field) = match sources.locate(path)? {
            Spot::Found { document, node } => (document, node, String::new()),
            Spot::Missing { document, parent, key } => (document, parent, key),
            Spot::Through { document, parent, entry } => {
                (document, parent, entry.split(':').next().unwrap_or_default().into())
            }
        };
        let holds_node = |entry: &&Entry| entry.span.contains(&node.span.start);
        let field_of = |owner: &Entry| {
            let written = owner.value.entries.iter().find(holds_node);
            Stat::spelling(written.map_or(&new_field, Entry::name)).to_string()
        };
        let definition = SHELVES.into_iter().find_map(|section| {
            let entry = document.root.entries_of(section).iter().find(holds_node)?;
            Some(Part::Definition { section, name: entry.name().into(), field: field_of(entry) })
        });
        let team = document.root.entry("teams").filter(holds_node).map(|teams| Part::Team {
            field: teams.value.entries.iter().find(holds_node).map(field_of).unwrap_or_default(),
        });
        Ok(Self { path: path.into(), part: definition.or(team).unwrap_or(Part::Rules) })
    }
}

/// For each name that is mentioned, the records that mention it.
type Mentions<'a> = HashMap<String, Vec<&'a Node>>;

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Finds a path that has been set in some files, and that can make no difference in any of them.
pub(crate) struct OverrideCheck {
    usage: Usage,
    /// For each path in order, its refusal if no file so far could heed it. `None` before the first file.
    refusals: Option<Vec<Option<String>>>,
}

impl OverrideCheck {
    pub fn new(usage: Usage) -> Self {
        Self { usage, refusals: None }
    }

    /// Takes in one more file, in which the same paths have been set.
    pub fn add(&mut self, sources: &Sources) {
        if self.refusals.as_ref().is_some_and(|refusals| refusals.iter().all(Option::is_none))
            || sources.overrides.is_empty()
        {
            return;
        }
        let mentions = sources.mentions(self.usage);
        let refusal = |Override { path, part }: &Override| {
            why_ignored(part, self.usage, &mentions).map(|why| format!("the value for {path} cannot apply: {why}"))
        };
        let here = sources.overrides.iter().map(refusal);
        self.refusals = Some(match self.refusals.take() {
            None => here.collect(),
            Some(so_far) => here.zip(so_far).map(|(here, so_far)| here.and(so_far)).collect(),
        });
    }

    pub fn verdict(self) -> Result<(), Error> {
        self.refusals.into_iter().flatten().flatten().next().map_or(Ok(()), |refusal| Err(Error::new(refusal)))
    }
}

impl Sources {
    /// The same text, as if it had been written so.
    pub(crate) fn without_overrides(&self) -> Self {
        Self { overrides: Vec::new(), ..self.clone() }
    }

    /// Every name in the parts that a command starts from, and in every definition that those name in turn.
    fn mentions(&self, usage: Usage) -> Mentions<'_> {
        let mut unread_definitions = HashMap::<_, Vec<_>>::new();
        for (_, entry) in SHELVES.into_iter().flat_map(|section| self.winners(section)) {
            unread_definitions.entry(key(entry.name())).or_default().push(&entry.value);
        }
        let mut unread: Vec<_> = match usage {
            Usage::Play => ["teams", "army", "battles"].into_iter().filter_map(|key| self.main.root.get(key)).collect(),
            Usage::Matrix => self.winners("creatures").into_iter().map(|(_, entry)| &entry.value).collect(),
            Usage::Describe => Vec::new(),
        };
        let mut mentions = Mentions::new();
        while let Some(node) = unread.pop() {
            for entry in node.entries.iter().filter(|entry| !matches!(entry.name(), "name" | "about" | "tags")) {
                if entry.value.shape == Shape::Text {
                    let name = key(&entry.value.word);
                    unread.extend(unread_definitions.remove(&name).unwrap_or_default());
                    mentions.entry(name).or_default().push(node);
                } else {
                    unread.push(&entry.value);
                }
            }
        }
        mentions
    }
}

fn why_ignored(part: &Part, usage: Usage, mentions: &Mentions) -> Option<String> {
    match (usage, part) {
        (Usage::Describe, Part::Definition { section: "abilities" | "statuses", .. }) => None,
        (Usage::Describe, _) => Some("only abilities and statuses are described".into()),
        (_, Part::Rules) => None,
        (Usage::Matrix, Part::Team { .. }) => {
            Some("a matrix has no use for teams, and plays creatures under Classic".into())
        }
        (Usage::Play, Part::Team { field }) => {
            (field == "control").then(|| "only the window heeds `control`; here each team's `ai` plays".into())
        }
        (Usage::Matrix, Part::Definition { section: "creatures", name, field }) => {
            let is_summoned = mentions.contains_key(&key(name));
            (field == "count" && !is_summoned).then(|| "in a matrix the budget settles `count`".into())
        }
        (_, Part::Definition { section, name, field }) => {
            let Some(users) = mentions.get(&key(name)) else { return Some(format!("no fighter here uses `{name}`")) };
            let has_its_own = |user: &&Node| {
                user.entries
                    .iter()
                    .any(|entry| Stat::spelling(entry.name()) == field && entry.value.shape != Shape::Absent)
            };
            let is_replaceable = *section == "creatures" && !field.is_empty() && !ADDED_TO.contains(&field.as_str());
            (is_replaceable && users.iter().all(has_its_own))
                .then(|| format!("every fighter that is a `{name}` has a `{field}` of its own"))
        }
    }
}

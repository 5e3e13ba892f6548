//! Whether a value given with `--set` can make any difference to a command.

use super::{
    Error, Sources,
    change::Change,
    path::{Location, Spot},
    sources::sections,
    tree::{Entry, Node, Shape, name_key},
};
use crate::format::{self, schema::Schema};
use std::collections::HashMap;

/// What a command does with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    /// It plays the file's battles, with no window.
    Play,
    /// It makes its own teams of the creatures.
    Roster,
    /// The same, in place of the first team's fighters if the file has teams.
    Draft,
    /// It puts abilities and statuses into words.
    Describe,
    /// It puts creatures in a table.
    Export,
}

/// A path that has been set, and the parts of the files that it led to.
#[derive(Clone, Debug)]
pub(super) struct Override {
    path: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Rules,
    Team { field: String, is_first: bool },
    Definition { section: &'static str, name: String, field: String },
}

impl Override {
    pub fn new(sources: &Sources, change: &Change) -> Result<Self, Error> {
        let parts = sources.locate(&change.path)?.locations.iter().map(Part::around).collect();
        Ok(Self { path: change.path.clone(), parts })
    }
}

impl Part {
    fn around(location: &Location) -> Self {
        let node = location.nearest_node();
        let new_field = if let Spot::LeftOut(key) = &location.spot { key.as_str() } else { "" };
        let field_of = |owner: &Entry| owner.value.entry_around(node).map_or(new_field, Entry::field_name).to_string();
        let Some(outer) = location.document.root.entry_around(node) else { return Self::Rules };
        let inner = outer.value.entry_around(node);
        match (sections().find(|section| section.name == outer.name()), inner) {
            (Some(section), Some(entry)) => {
                Self::Definition { section: section.name, name: entry.name().into(), field: field_of(entry) }
            }
            _ if outer.name() == "rules" => Self::Rules,
            _ => Self::Team {
                field: inner.map(field_of).unwrap_or_default(),
                is_first: inner.zip(outer.value.entries.first()).is_some_and(|(team, first)| std::ptr::eq(team, first)),
            },
        }
    }
}

/// For each name that is mentioned, the records that mention it.
type Mentions<'a> = HashMap<String, Vec<&'a Node>>;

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
        let usage = if self.usage == Usage::Draft && !sources.has_teams() { Usage::Roster } else { self.usage };
        let mentions = sources.mentions(usage);
        let refusal = |Override { path, parts }: &Override| {
            let why = |part: &Part| match part {
                Part::Team { field, .. } if field == "ai" && sources.ai.is_some() => Some("`--ai` replaces it".into()),
                _ => why_ignored(part, usage, &mentions),
            };
            let reasons: Option<Vec<_>> = parts.iter().map(why).collect();
            Some(format!("the value for {path} cannot apply: {}", reasons?.first()?))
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
        for (_, entry) in sections().flat_map(|section| self.winners(section.name)) {
            unread_definitions.entry(name_key(entry.name())).or_default().push(&entry.value);
        }
        let mut unread: Vec<_> = match usage {
            Usage::Play => ["teams", "army", "battles"].into_iter().filter_map(|key| self.main.root.get(key)).collect(),
            Usage::Roster | Usage::Draft => {
                self.winners("creatures").into_iter().map(|(_, entry)| &entry.value).collect()
            }
            Usage::Describe | Usage::Export => Vec::new(),
        };
        if usage == Usage::Draft {
            unread.extend(self.main.root.entries_of("teams").get(1).map(|team| &team.value));
        }
        let mut mentions = Mentions::new();
        while let Some(node) = unread.pop() {
            for entry in node.entries.iter().filter(|entry| !matches!(entry.name(), "name" | "about" | "tags")) {
                if entry.value.shape == Shape::Text {
                    let name = name_key(&entry.value.word);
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
        (Usage::Export, Part::Definition { section: "creatures", .. }) => None,
        (Usage::Export, _) => Some("only creatures are exported".into()),
        (Usage::Describe, _) => Some("only abilities and statuses are described".into()),
        (_, Part::Rules) | (Usage::Play, Part::Definition { section: "measures", .. }) => None,
        (Usage::Roster, Part::Team { .. }) => {
            Some("this command makes its own teams, so it has no use for teams; `--ai` says who plays them".into())
        }
        (Usage::Draft, Part::Team { field, is_first: true }) if field == "fighters" => {
            Some("the drafted team takes the place of the first team's fighters".into())
        }
        (Usage::Play | Usage::Draft, Part::Team { field, .. }) => {
            (field == "control").then(|| "only the window heeds `control`; here each team's `ai` plays".into())
        }
        (Usage::Roster | Usage::Draft, Part::Definition { section: "creatures", name, field }) => {
            let is_summoned = mentions.contains_key(&name_key(name));
            (field == "count" && !is_summoned).then(|| "here the budget settles `count`".into())
        }
        (_, Part::Definition { section, name, field }) => {
            let Some(users) = mentions.get(&name_key(name)) else {
                return Some(format!("no fighter here uses `{name}`"));
            };
            // A fighter adds to its creature's lists and stats, and replaces the other fields.
            let schema = Schema::of::<format::Creature>().field(field).filter(|_| *section == "creatures");
            let is_replaceable = schema.is_some_and(|schema| !schema.is_collection());
            (is_replaceable && users.iter().all(|user| user.entry(field).is_some()))
                .then(|| format!("every fighter that is a `{name}` has a `{field}` of its own"))
        }
    }
}

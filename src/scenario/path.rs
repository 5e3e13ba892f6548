//! Paths to values, such as `teams.Marsh.Bog imp.count`, which follow the structure of the file.

use super::{
    Error, Sources,
    compile::{CREATURE_FIELDS, EFFECTS, assign_ids, fighter_fields},
    error::options,
    sources::SHELVES,
    tree::{Document, Entry, Node, Shape},
};
use crate::rules::Stat;
use std::sync::Arc;

/// What a node is, which tells what it could hold besides what it does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Rules,
    Teams,
    Team,
    Fighters,
    Fighter,
    Creature,
    Ability,
    Stats,
    Other,
}

/// Where a path leads.
#[derive(Clone)]
pub(super) enum Spot<'a> {
    /// To a value in a file, or to a definition or section that is only in a library of the binary's.
    Found { document: &'a Arc<Document>, node: &'a Node },
    /// To a field that could be added.
    Missing { document: &'a Arc<Document>, parent: &'a Node, key: String },
    /// Through something that must first be written out as `entry`.
    Through { document: &'a Arc<Document>, parent: &'a Node, entry: String },
}

/// One step that a path can take.
struct Step<'a> {
    /// The first is the one that messages list.
    labels: Vec<String>,
    spot: Spot<'a>,
    kind: Kind,
}

#[derive(Default)]
struct Search<'a> {
    /// Each spot that the path leads to, with a path that leads only there.
    found: Vec<(Spot<'a>, String)>,
    /// The least of the path that was left at a dead end, and what could have come there.
    dead_end: Option<(usize, Vec<String>)>,
}

impl Sources {
    /// Follows a path, or says what would be valid.
    pub(super) fn locate(&self, path: &str) -> Result<Spot<'_>, Error> {
        let (lowered, mut search) = (path.trim().to_lowercase(), Search::default());
        // A short name is a fighter's before it is a definition's.
        let fighters = self.main.root.entries_of("teams").iter().enumerate();
        let fighters = fighters
            .flat_map(|(team, entry)| self.fighter_steps(&entry.value).into_iter().map(move |step| (team, step)));
        let named = fighters.map(|(team, mut step)| {
            let place = step.labels.split_off(1).pop().unwrap_or_default();
            (format!("teams.{team}.{}.", place.trim_start_matches('#')), step)
        });
        for (trail, step) in named.collect::<Vec<_>>() {
            self.walk(vec![step], &lowered, Err(&trail), &mut search);
        }
        if search.found.is_empty() {
            self.walk(self.top_steps(), &lowered, Ok(""), &mut search);
        }
        match (search.found.len(), search.dead_end) {
            (1, _) => Ok(search.found.remove(0).0),
            (0, dead_end) => {
                let (left, valid) =
                    dead_end.filter(|end| end.0 < lowered.len()).unwrap_or_else(|| (lowered.len(), self.first_words()));
                let (good, bad) = lowered.split_at(lowered.len() - left);
                let good = path.trim().get(..good.len()).unwrap_or(good);
                let place = if good.is_empty() { "at its start".into() } else { format!("after `{good}`") };
                let near =
                    super::error::nearest(bad.split('.').next().unwrap_or(bad), valid.iter().map(|word| &**word), 2);
                let near = near.map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default();
                Err(Error::new(format!(
                    "the path `{path}` leads nowhere: {place}, {}.{near}",
                    options(valid.iter().map(|word| &**word))
                )))
            }
            _ => Err(Error::new(format!(
                "the path `{path}` is ambiguous: {}",
                options(search.found.iter().map(|found| &*found.1))
            ))),
        }
    }

    fn first_words(&self) -> Vec<String> {
        let fighters = self.main.root.entries_of("teams").iter().flat_map(|team| self.fighter_steps(&team.value));
        let sections = ["teams", "rules"].into_iter().chain(SHELVES).map(String::from);
        sections.chain(fighters.filter_map(|step| step.labels.into_iter().next())).collect()
    }

    /// `trail` is the path so far, or `Err` with the path that includes the one step given.
    fn walk<'a>(&'a self, steps: Vec<Step<'a>>, path: &str, trail: Result<&str, &str>, search: &mut Search<'a>) {
        let mut is_dead_end = true;
        for step in &steps {
            let rest = |label: &String| match path.strip_prefix(&label.to_lowercase())? {
                "" => Some(""),
                rest => rest.strip_prefix('.').filter(|rest| !rest.is_empty()),
            };
            let Some(rest) = step.labels.iter().find_map(rest) else { continue };
            let own = step.labels.iter().find_map(|label| label.strip_prefix('#')).unwrap_or(&step.labels[0]);
            let trail = trail.map_or_else(String::from, |trail| format!("{trail}{own}."));
            match &step.spot {
                Spot::Found { document, node } if !rest.is_empty() => {
                    self.walk(self.steps(document, node, step.kind), rest, Ok(&trail), search)
                }
                Spot::Missing { .. } if !rest.is_empty() => continue,
                spot => search.found.push((spot.clone(), format!("{trail}{rest}").trim_end_matches('.').into())),
            }
            is_dead_end = false;
        }
        if is_dead_end && search.dead_end.as_ref().is_none_or(|end| path.len() < end.0) {
            search.dead_end =
                Some((path.len(), steps.into_iter().filter_map(|step| step.labels.into_iter().next()).collect()));
        }
    }

    fn top_steps(&self) -> Vec<Step<'_>> {
        let (document, root) = (&self.main, &self.main.root);
        let rules = match root.get("rules") {
            Some(node) => Spot::Found { document, node },
            None => Spot::Through { document, parent: root, entry: "rules: ()".into() },
        };
        let mut steps = vec![Step { labels: vec!["rules".into()], spot: rules, kind: Kind::Rules }];
        if let Some(node) = root.get("teams") {
            steps.push(Step { labels: vec!["teams".into()], spot: Spot::Found { document, node }, kind: Kind::Teams });
            let by_name = |step: Step<'_>| step.labels.first().cloned();
            let names: Vec<_> = self.steps(document, node, Kind::Teams).into_iter().filter_map(by_name).collect();
            let teams = node.entries.iter().zip(names);
            steps.extend(teams.map(|(team, name)| Step {
                labels: vec![name],
                spot: Spot::Found { document, node: &team.value },
                kind: Kind::Team,
            }));
        }
        for (section, kind) in SHELVES.into_iter().zip([Kind::Other, Kind::Ability, Kind::Creature]) {
            for (document, entry) in self.winners(section) {
                let labels = vec![format!("{section}.{}", entry.name()), entry.name().into()];
                steps.push(Step { labels, spot: Spot::Found { document, node: &entry.value }, kind });
            }
        }
        steps
    }

    /// A team's fighters, each by name and then by place.
    fn fighter_steps<'a>(&'a self, team: &'a Node) -> Vec<Step<'a>> {
        let all: Vec<_> =
            self.main.root.entries_of("teams").iter().flat_map(|team| team.value.entries_of("fighters")).collect();
        let ids =
            assign_ids(&all.iter().map(|fighter| Some(fighter.value.get("id")?.number()? as u32)).collect::<Vec<_>>());
        let own = all.into_iter().zip(ids).filter(|(fighter, _)| team.span.contains(&fighter.span.start));
        let step = |(place, (fighter, id)): (usize, (&'a Entry, _))| {
            let name = fighter
                .value
                .get("name")
                .or(fighter.value.get("creature"))
                .map_or_else(|| format!("Monster {id}"), |name| name.word.clone());
            let spot = Spot::Found { document: &self.main, node: &fighter.value };
            Step { labels: vec![name, place.to_string(), format!("#{place}")], spot, kind: Kind::Fighter }
        };
        own.enumerate().map(step).collect()
    }

    fn steps<'a>(&'a self, document: &'a Arc<Document>, node: &'a Node, kind: Kind) -> Vec<Step<'a>> {
        if kind == Kind::Fighters {
            let team = self.main.root.entries_of("teams").iter().find(|team| team.span.contains(&node.span.start));
            return team.map(|team| self.fighter_steps(&team.value)).unwrap_or_default();
        }
        let present = |(place, entry): (usize, &'a Entry)| {
            let (labels, kind) = match (kind, entry.name()) {
                (Kind::Teams, _) => {
                    let name = entry.value.get("name").map_or(["A", "B"][place.min(1)], |name| &name.word);
                    (vec![name.into(), place.to_string(), format!("#{place}")], Kind::Team)
                }
                (_, "") => (vec![place.to_string()], Kind::Other),
                (Kind::Team, "fighters") => (vec!["fighters".into()], Kind::Fighters),
                (Kind::Fighter | Kind::Creature, "stats") => (vec!["stats".into()], Kind::Stats),
                (_, name) => (spellings(name), Kind::Other),
            };
            Step { labels, spot: Spot::Found { document, node: &entry.value }, kind }
        };
        let mut steps: Vec<_> = node.entries.iter().enumerate().map(present).collect();
        let stats = self.custom_stats();
        let optional: Vec<&str> = match kind {
            Kind::Rules => vec!["damage", "ties", "max_rounds"],
            Kind::Team => vec!["ai", "control"],
            Kind::Fighter => fighter_fields(),
            Kind::Creature => CREATURE_FIELDS.into(),
            Kind::Ability => vec!["cooldown", "charges", "target", "requires"],
            Kind::Stats => stats.iter().map(|stat| &**stat).collect(),
            _ if node.shape == Shape::Record && matches!(&*node.word, "Foes" | "Allies") => {
                vec!["count", "prefer", "where"]
            }
            _ if node.get("on").is_some() => vec!["per_round", "per_battle", "when"],
            _ => EFFECTS
                .iter()
                .find(|effect| node.shape == Shape::Record && effect.0 == node.word)
                .map_or(Vec::new(), |effect| effect.1.into()),
        };
        for key in optional
            .into_iter()
            .filter(|key| !node.entries.iter().any(|entry| Stat::spelling(entry.name()).eq_ignore_ascii_case(key)))
        {
            let spot = match key {
                "roll" => {
                    Spot::Through { document, parent: node, entry: format!("roll: {}", self.inherited_roll(node)) }
                }
                "target" if kind == Kind::Ability => {
                    Spot::Through { document, parent: node, entry: "target: Foes(count: 1)".into() }
                }
                "stats" => Spot::Through { document, parent: node, entry: "stats: {}".into() },
                _ => Spot::Missing {
                    document,
                    parent: node,
                    key: if kind == Kind::Stats { super::quote(key) } else { key.into() },
                },
            };
            steps.push(Step { labels: spellings(key), spot, kind: Kind::Other });
        }
        match kind {
            Kind::Team => steps.extend(self.fighter_steps(node)),
            Kind::Fighter | Kind::Creature => {
                let shortcuts = [("roll_min", "roll", "0"), ("roll_max", "roll", "1")]
                    .into_iter()
                    .chain(stats.iter().map(|stat| (&**stat, "stats", &**stat)));
                let shortcuts: Vec<_> =
                    shortcuts.filter_map(|(label, field, inner)| self.shortcut(&steps, label, field, inner)).collect();
                steps.extend(shortcuts);
            }
            _ => {}
        }
        steps
    }

    /// One step that stands for two, as `mana` does for `stats.mana`.
    fn shortcut<'a>(&'a self, steps: &[Step<'a>], label: &str, field: &str, inner: &str) -> Option<Step<'a>> {
        let outer = steps.iter().find(|step| step.labels[0] == field)?;
        let spot = match &outer.spot {
            Spot::Found { document, node } => {
                self.steps(document, node, outer.kind)
                    .into_iter()
                    .find(|step| step.labels[0].eq_ignore_ascii_case(inner))?
                    .spot
            }
            through => through.clone(),
        };
        Some(Step { labels: vec![label.into()], spot, kind: Kind::Other })
    }

    fn inherited_roll(&self, fighter: &Node) -> &str {
        let creature = fighter.get("creature").map(|name| name.word.to_lowercase());
        let definition =
            self.winners("creatures").into_iter().find(|(_, entry)| Some(entry.name().to_lowercase()) == creature);
        definition.and_then(|(document, entry)| Some(document.text(&entry.value.get("roll")?.span))).unwrap_or("(0, 0)")
    }

    /// The names in every creature's and fighter's `stats`.
    fn custom_stats(&self) -> Vec<String> {
        let fighters = self.main.root.entries_of("teams").iter().flat_map(|team| team.value.entries_of("fighters"));
        let creatures = self.documents().flat_map(|document| document.root.entries_of("creatures"));
        let stats = fighters
            .chain(creatures)
            .flat_map(|owner| owner.value.entries_of("stats"))
            .map(|stat| stat.name().to_lowercase());
        stats.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

/// A field's usual name, and then its others.
fn spellings(name: &str) -> Vec<String> {
    let usual = Stat::spelling(name);
    let others = ["hp", "atk", "def", "defence", "spd"].into_iter().filter(|short| Stat::spelling(short) == usual);
    [usual].into_iter().chain(others).map(String::from).collect()
}

//! The steps that a path can take from each place in a file.

use super::{
    location::{Location, Spot},
    outline::Outline,
};
use crate::{
    format::{
        self,
        schema::{Body, Form, Schema},
    },
    rules::{Side, Stat, Team},
    scenario::{
        compile::assign_ids,
        places::Place,
        sources::sections,
        tree::{Entry, Node, quote},
    },
};

/// The fields that a path passes over, unless they are written, for a custom stat of the same name.
const ALSO_STAT_NAMES: [&str; 5] = ["extends", "plan", "spent", "wave", "without"];

/// One step that a path can take.
pub(super) struct Step<'a> {
    /// The words that take it. The first is the one that messages list.
    pub words: Vec<String>,
    /// Words that take it and no other.
    pub exact: String,
    /// The words that take it along with all its like.
    pub wildcard: Option<String>,
    pub location: Location<'a>,
}

impl<'a> Step<'a> {
    fn named(word: &str, location: Location<'a>) -> Self {
        let has_value = location.value().is_some() || !location.inherited.is_empty();
        Self { words: vec![word.into()], exact: word.into(), wildcard: has_value.then(|| "*".into()), location }
    }

    /// An item that has a name as well as a place in its list.
    fn item(name: &str, place: usize, location: Location<'a>) -> Self {
        let words = vec![name.into(), place.to_string(), format!("#{place}")];
        Self { words, ..Self::named(&place.to_string(), location) }
    }
}

impl<'a> Outline<'a> {
    /// Every fighter by its name alone.
    pub(super) fn fighters_by_name(&self) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        for (place, team) in self.sources.main.root.entries_of("teams").iter().enumerate() {
            for mut step in self.fighter_steps(&team.value) {
                step.words.truncate(1);
                step.exact = format!("teams.{place}.{}", step.exact);
                steps.push(step);
            }
        }
        steps
    }

    /// The fields of the main file that a path can begin with, beside its definitions.
    pub(super) fn first_fields(&self) -> &'static [&'static str] {
        match &self.sources.main {
            main if main.is_campaign() => &["army", "battles", "rules"],
            main if main.has_teams() => &["teams", "rules"],
            _ => &["rules"],
        }
    }

    /// Those fields, each team by its name, and each definition with or without its section.
    pub(super) fn first_steps(&self) -> Vec<Step<'a>> {
        let main = &self.sources.main;
        let root = Location::new(main, &main.root, Spot::Written(&main.root), main.schema());
        let libraries = self.sources.libraries.iter().rev().map(|document| Place { document, node: &document.root });
        let mut steps = self.steps_into(&Location { inherited: libraries.collect(), ..root }, &main.root);
        steps.retain(|step| self.first_fields().contains(&&*step.exact));
        for mut team in self.team_steps() {
            team.words.truncate(1);
            team.exact = format!("teams.{}", team.exact);
            steps.push(team);
        }
        steps.iter_mut().for_each(|step| step.wildcard = None);
        for section in sections() {
            for (document, entry) in self.sources.winners(section.name) {
                let exact = format!("{}.{}", section.name, entry.name());
                let parent = document.root.get(section.name).unwrap_or(&document.root);
                steps.push(Step {
                    words: vec![exact.clone(), entry.name().into()],
                    exact,
                    wildcard: Some(format!("{}.*", section.name)),
                    location: Location::new(document, parent, Spot::Written(&entry.value), section.schema),
                });
            }
        }
        steps
    }

    /// The steps from a location, whose value is `node`.
    pub(super) fn steps_into(&self, from: &Location<'a>, node: &'a Node) -> Vec<Step<'a>> {
        let Location { document, schema, .. } = *from;
        if schema.is::<Vec<format::Team>>() {
            return self.team_steps();
        }
        if schema.is::<Vec<format::Fighter>>() {
            return self.fighter_steps(from.parent);
        }
        if let Form::Map(stat) = schema.form() {
            return self.stat_steps(from, node, stat);
        }
        let Some(Body::Named(fields)) = node.body(schema) else { return item_steps(from, node) };
        let ancestors = [&from.inherited[..], &self.ancestors(node)].concat();
        let is_a_fighters = schema.is::<format::Fighter>() || schema.is::<format::Creature>();
        let mut steps = Vec::new();
        for field in fields {
            let spot = Spot::of_field(node, field.name);
            let inherited = inner_places(&ancestors, |ancestor| ancestor.get(field.name));
            let location = Location { inherited, is_a_fighters, ..Location::new(document, node, spot, field.schema) };
            steps.push(Step { words: Stat::spellings(field.name), ..Step::named(field.name, location) });
        }
        if schema.is::<format::Team>() {
            // In a team, `*` is every fighter.
            steps.iter_mut().for_each(|step| step.wildcard = None);
            steps.extend(self.fighter_steps(node));
        } else if is_a_fighters {
            self.add_shortcuts(node, &mut steps);
        }
        steps
    }

    fn team_steps(&self) -> Vec<Step<'a>> {
        let main = &self.sources.main;
        let Some(teams) = main.root.get("teams") else { return Vec::new() };
        let mut steps = Vec::new();
        for (team, side) in teams.entries.iter().zip(Side::BOTH) {
            let name = team.value.get("name").map_or(Team::usual_name(side), |name| &name.word);
            let location = Location::new(main, teams, Spot::Written(&team.value), Schema::of::<format::Team>());
            steps.push(Step::item(name, side.index(), location));
        }
        steps
    }

    /// A team's fighters, under the names that the battle will give them.
    fn fighter_steps(&self, team: &'a Node) -> Vec<Step<'a>> {
        let main = &self.sources.main;
        let Some(list) = team.get("fighters") else { return Vec::new() };
        let teams = if main.is_campaign() { vec![team] } else { self.teams().collect() };
        let all: Vec<_> = teams.iter().flat_map(|team| team.entries_of("fighters")).map(|entry| &entry.value).collect();
        let stated_ids: Vec<_> = all.iter().map(|fighter| Some(fighter.get("id")?.number()? as u32)).collect();
        let own =
            all.into_iter().zip(assign_ids(&stated_ids)).filter(|(fighter, _)| team.span.contains(&fighter.span.start));
        let schema = Schema::of::<format::Fighter>();
        let mut steps = Vec::new();
        for (place, (fighter, id)) in own.enumerate() {
            let name = stated_name(fighter).map_or_else(|| format!("Monster {id}"), String::from);
            steps.push(Step::item(&name, place, Location::new(main, list, Spot::Written(fighter), schema)));
        }
        steps
    }

    /// Every stat that a fighter's or a team's `stats`, or an ability's `costs`, could have, or every ability in `spent`.
    fn stat_steps(&self, from: &Location<'a>, map: &'a Node, schema: Schema) -> Vec<Step<'a>> {
        let is_a_teams = from.parent.written("fighters").is_some();
        let mut stats = if is_a_teams { self.team_stats() } else { self.custom_stats() }.clone();
        if from.field() == "spent" {
            stats = self.sources.winners("abilities").iter().map(|(_, entry)| entry.name().to_lowercase()).collect();
        }
        if schema.is::<format::Amount>() {
            stats.extend(self.team_stats().iter().map(|stat| format!("team.{stat}")));
            stats.extend(map.entries.iter().map(|entry| entry.name().to_lowercase()));
        }
        let step = |stat: &String| {
            let spot = stat_in(map, stat).map_or_else(|| Spot::LeftOut(quote(stat)), Spot::Written);
            let inherited = inner_places(&from.inherited, |map| stat_in(map, stat));
            Step::named(stat, Location { inherited, ..Location::new(from.document, map, spot, schema) })
        };
        stats.iter().map(step).collect()
    }

    /// Adds the steps that stand for two: `roll_max` for `roll.1`, and `mana` for `stats.mana`.
    fn add_shortcuts(&self, owner: &Node, steps: &mut Vec<Step<'a>>) {
        let mut shortcuts = Vec::new();
        for step in steps.iter() {
            let words = match step.exact.as_str() {
                "roll" => vec!["roll_min", "roll_max"],
                "stats" => self.custom_stats().iter().map(String::as_str).collect(),
                _ => continue,
            };
            let locations: Vec<_> = match step.location.value() {
                Some(node) => self.steps_into(&step.location, node).into_iter().map(|inner| inner.location).collect(),
                None => vec![Location { is_on_the_way: true, ..step.location.clone() }; words.len()],
            };
            let shortcut = |(word, location)| Step { wildcard: None, ..Step::named(word, location) };
            shortcuts.extend(words.into_iter().zip(locations).map(shortcut));
        }
        // A field comes before a custom stat of its name, but for one that files could always use as a stat's.
        let gives_way = |step: &Step| ALSO_STAT_NAMES.contains(&&*step.exact) && owner.written(&step.exact).is_none();
        steps.retain(|step| !gives_way(step) || shortcuts.iter().all(|shortcut| shortcut.exact != step.exact));
        shortcuts.retain(|shortcut| steps.iter().all(|step| step.exact != shortcut.exact));
        steps.extend(shortcuts);
    }
}

/// The steps to the items of a list or a tuple. A campaign's battles and stacks have names too.
fn item_steps<'a>(from: &Location<'a>, node: &'a Node) -> Vec<Step<'a>> {
    let step = |(place, (entry, schema)): (usize, (&'a Entry, Schema))| {
        let location = Location::new(from.document, node, Spot::Written(&entry.value), schema);
        match stated_name(&entry.value).filter(|_| schema.is::<format::Battle>() || schema.is::<format::Troop>()) {
            Some(name) => Step::item(name, place, location),
            None => Step::named(&place.to_string(), location),
        }
    };
    node.children(from.schema).into_iter().enumerate().map(step).collect()
}

fn stated_name(node: &Node) -> Option<&str> {
    node.get("name").or(node.get("creature")).map(|name| &*name.word)
}

/// `stat` is in lower case.
fn stat_in<'a>(map: &'a Node, stat: &str) -> Option<&'a Node> {
    map.entries.iter().find(|entry| entry.name().to_lowercase() == stat).map(|entry| &entry.value)
}

/// A part of each of some values, where it is written.
fn inner_places<'a>(places: &[Place<'a>], part: impl Fn(&'a Node) -> Option<&'a Node>) -> Vec<Place<'a>> {
    places.iter().filter_map(|place| Some(Place { node: part(place.node)?, ..*place })).collect()
}

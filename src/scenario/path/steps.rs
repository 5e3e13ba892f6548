//! The steps that a path can take from each place in a file.

use super::location::{Location, Spot};
use crate::{
    format::{
        self,
        schema::{Body, Form, Schema},
    },
    rules::{Side, Stat, Team, limits},
    scenario::{
        Sources,
        compile::assign_ids,
        document::Document,
        sources::sections,
        tree::{Entry, Node, Shape, name_key, quote},
    },
};
use std::{collections::BTreeSet, sync::Arc};

/// The fields that a path passes over, unless they are written, for a custom stat of the same name.
const ALSO_STAT_NAMES: [&str; 3] = ["extends", "plan", "wave"];

/// One step that a path can take.
pub(super) struct Step<'a> {
    /// The words that take it. The first is the one that messages list.
    pub words: Vec<String>,
    /// Words that take it and no other.
    pub exact: String,
    pub location: Location<'a>,
}

impl<'a> Step<'a> {
    fn named(word: &str, location: Location<'a>) -> Self {
        Self { words: vec![word.into()], exact: word.into(), location }
    }

    /// An item that has a name as well as a place in its list.
    fn item(name: &str, place: usize, location: Location<'a>) -> Self {
        Self { words: vec![name.into(), place.to_string(), format!("#{place}")], exact: place.to_string(), location }
    }
}

impl Sources {
    /// Every fighter by its name alone.
    pub(super) fn fighters_by_name(&self) -> Vec<Step<'_>> {
        let mut steps = Vec::new();
        for (place, team) in self.main.root.entries_of("teams").iter().enumerate() {
            for mut step in self.fighter_steps(&team.value) {
                step.words.truncate(1);
                step.exact = format!("teams.{place}.{}", step.exact);
                steps.push(step);
            }
        }
        steps
    }

    /// The rules, the teams, each team by its name, and each definition with or without its section.
    pub(super) fn first_steps(&self) -> Vec<Step<'_>> {
        let main = &self.main;
        let mut steps = self.steps_into(main, &main.root, main.schema());
        steps.retain(|step| step.exact == "rules" || step.exact == "teams" && main.has_teams());
        for mut team in self.team_steps() {
            team.words.truncate(1);
            team.exact = format!("teams.{}", team.exact);
            steps.push(team);
        }
        for section in sections() {
            for (document, entry) in self.winners(section.name) {
                let exact = format!("{}.{}", section.name, entry.name());
                let location = Location::new(document, Spot::Written(&entry.value), section.schema);
                steps.push(Step { words: vec![exact.clone(), entry.name().into()], exact, location });
            }
        }
        steps
    }

    /// The steps from a value that is written.
    pub(super) fn steps_into<'a>(
        &'a self,
        document: &'a Arc<Document>,
        node: &'a Node,
        schema: Schema,
    ) -> Vec<Step<'a>> {
        if schema.is::<Vec<format::Team>>() {
            return self.team_steps();
        }
        if schema.is::<Vec<format::Fighter>>() {
            let team = self.main.root.entries_of("teams").iter().find(|team| team.span.contains(&node.span.start));
            return team.map(|team| self.fighter_steps(&team.value)).unwrap_or_default();
        }
        if let Form::Map(stat) = schema.form() {
            return self.stat_steps(document, node, stat);
        }
        let Some(Body::Named(fields)) = node.body(schema) else {
            let items = node.children(schema).into_iter().enumerate();
            return items
                .map(|(place, (entry, item))| {
                    Step::named(&place.to_string(), Location::new(document, Spot::Written(&entry.value), item))
                })
                .collect();
        };
        let mut steps = Vec::new();
        for field in fields {
            let spot = match node.written(field.name) {
                Some(entry) => Spot::Written(&entry.value),
                None => Spot::LeftOut { parent: node, key: field.name.into() },
            };
            let location = Location::new(document, spot, field.schema);
            steps.push(Step { words: Stat::spellings(field.name), exact: field.name.into(), location });
        }
        if schema.is::<format::Team>() {
            steps.extend(self.fighter_steps(node));
        } else if schema.is::<format::Fighter>() || schema.is::<format::Creature>() {
            self.add_shortcuts(node, &mut steps);
        } else if schema.is::<format::Rules>() {
            // A path can lead into a rule that a library gives.
            for (library, rule) in
                self.winners("rules").into_iter().filter(|(_, rule)| rule.value.shape == Shape::Record)
            {
                for step in steps.iter_mut().filter(|step| step.exact == rule.name()) {
                    step.location.usual_text = Some(library.text(&rule.value.span).into());
                }
            }
        }
        steps
    }

    fn team_steps(&self) -> Vec<Step<'_>> {
        let mut steps = Vec::new();
        for (team, side) in self.main.root.entries_of("teams").iter().zip(Side::BOTH) {
            let name = team.value.get("name").map_or(Team::usual_name(side), |name| &name.word);
            let location = Location::new(&self.main, Spot::Written(&team.value), Schema::of::<format::Team>());
            steps.push(Step::item(name, side.index(), location));
        }
        steps
    }

    /// A team's fighters, under the names that the battle will give them.
    fn fighter_steps<'a>(&'a self, team: &'a Node) -> Vec<Step<'a>> {
        let teams = self.main.root.entries_of("teams").iter();
        let all: Vec<_> = teams.flat_map(|team| team.value.entries_of("fighters")).map(|entry| &entry.value).collect();
        let stated_ids: Vec<_> = all.iter().map(|fighter| Some(fighter.get("id")?.number()? as u32)).collect();
        let own =
            all.into_iter().zip(assign_ids(&stated_ids)).filter(|(fighter, _)| team.span.contains(&fighter.span.start));
        let schema = Schema::of::<format::Fighter>();
        let mut steps = Vec::new();
        for (place, (fighter, id)) in own.enumerate() {
            let stated_name = fighter.get("name").or(fighter.get("creature"));
            let name = stated_name.map_or_else(|| format!("Monster {id}"), |name| name.word.clone());
            steps.push(Step::item(&name, place, Location::new(&self.main, Spot::Written(fighter), schema)));
        }
        steps
    }

    /// Every stat that a fighter's or a team's `stats`, or an ability's `costs`, could have.
    fn stat_steps<'a>(&self, document: &'a Arc<Document>, map: &'a Node, schema: Schema) -> Vec<Step<'a>> {
        let step = |stat: String| {
            let spot = match map.entries.iter().find(|entry| entry.name().to_lowercase() == stat) {
                Some(entry) => Spot::Written(&entry.value),
                None => Spot::LeftOut { parent: map, key: quote(&stat) },
            };
            Step::named(&stat, Location::new(document, spot, schema))
        };
        let mut teams = self.main.root.entries_of("teams").iter();
        let is_a_teams = teams.any(|team| team.value.get("stats").is_some_and(|stats| std::ptr::eq(stats, map)));
        let mut stats = if is_a_teams { self.team_stats() } else { self.custom_stats() };
        if schema.is::<format::Amount>() {
            stats.extend(self.team_stats().iter().map(|stat| format!("team.{stat}")));
            stats.extend(map.entries.iter().map(|entry| entry.name().to_lowercase()));
        }
        stats.into_iter().map(step).collect()
    }

    /// Adds the steps that stand for two: `roll_max` for `roll.1`, and `mana` for `stats.mana`.
    fn add_shortcuts<'a>(&'a self, owner: &Node, steps: &mut Vec<Step<'a>>) {
        let mut shortcuts = Vec::new();
        for step in steps.iter_mut() {
            let words = match step.exact.as_str() {
                "roll" => {
                    step.location.usual_text = Some(self.inherited_roll(owner).into());
                    vec!["roll_min".into(), "roll_max".into()]
                }
                "stats" => Vec::from_iter(self.custom_stats()),
                _ => continue,
            };
            let Location { document, spot, schema, .. } = step.location.clone();
            let locations: Vec<_> = match spot {
                Spot::Written(node) if node.shape != Shape::Absent => {
                    self.steps_into(document, node, schema).into_iter().map(|inner| inner.location).collect()
                }
                _ => vec![Location { is_on_the_way: true, ..step.location.clone() }; words.len()],
            };
            shortcuts.extend(words.iter().zip(locations).map(|(word, location)| Step::named(word, location)));
        }
        // A field comes before a custom stat of its name, but for one that files could always use as a stat's.
        let gives_way = |step: &Step| ALSO_STAT_NAMES.contains(&&*step.exact) && owner.written(&step.exact).is_none();
        steps.retain(|step| !gives_way(step) || shortcuts.iter().all(|shortcut| shortcut.exact != step.exact));
        shortcuts.retain(|shortcut| steps.iter().all(|step| step.exact != shortcut.exact));
        steps.extend(shortcuts);
    }

    /// The text of the roll that a fighter has from its creature, or a creature from one that it extends.
    fn inherited_roll(&self, owner: &Node) -> &str {
        let creatures = self.winners("creatures");
        let mut parent = owner.get("creature").or(owner.get("extends"));
        for _ in 0..=limits::ANCESTORS {
            let name = parent.map(|name| name_key(&name.word));
            let is_parent = |entry: &Entry| Some(name_key(entry.name())) == name;
            let Some((document, entry)) = creatures.iter().find(|(_, entry)| is_parent(entry)) else { break };
            if let Some(roll) = entry.value.get("roll") {
                return document.text(&roll.span);
            }
            parent = entry.value.get("extends");
        }
        "(0, 0)"
    }

    /// The names in every file's list of `team_stats`, and in each team's `stats`.
    fn team_stats(&self) -> BTreeSet<String> {
        let teams = self.main.root.entries_of("teams").iter();
        let given = teams.flat_map(|team| team.value.entries_of("stats")).map(|stat| stat.name());
        let listed = self.documents().flat_map(|document| document.root.entries_of("team_stats"));
        given.chain(listed.map(|stat| &*stat.value.word)).map(str::to_lowercase).collect()
    }

    /// The names in every file's list of `stats`, and in every creature's and fighter's.
    fn custom_stats(&self) -> BTreeSet<String> {
        let fighters = self.main.root.entries_of("teams").iter().flat_map(|team| team.value.entries_of("fighters"));
        let creatures = self.documents().flat_map(|document| document.root.entries_of("creatures"));
        let given = fighters.chain(creatures).flat_map(|owner| owner.value.entries_of("stats")).map(|stat| stat.name());
        let listed =
            self.documents().flat_map(|document| document.root.entries_of("stats")).map(|stat| &*stat.value.word);
        given.chain(listed).map(str::to_lowercase).collect()
    }
}

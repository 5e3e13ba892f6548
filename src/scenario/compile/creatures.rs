//! Creatures, and what they inherit from those that they extend.

use super::{
    compiler::Compiler,
    fighters::Stated,
    names::{Defined, name, prose},
};
use crate::{
    format,
    rules::{Creature, FighterBundle, limits},
    scenario::read::grouped,
};
use std::{collections::HashMap, iter};

/// A creature's values, and which of them have been given.
type Template = (FighterBundle, Stated);

impl<'a> Compiler<'a> {
    /// A creature's place, and then its ancestors'. In a loop it stops just past the limit.
    fn lineage(&self, place: usize) -> impl Iterator<Item = usize> {
        let parent = |&child: &usize| self.creatures.find(self.creatures.get(child).written.extends.as_ref()?);
        iter::successors(Some(place), parent).take(limits::ANCESTORS + 2)
    }

    /// A field of a creature, or of its nearest ancestor that has it.
    pub fn inherited<T>(&self, place: usize, field: impl Fn(&'a format::Creature) -> Option<T>) -> Option<T> {
        self.lineage(place).find_map(|each| field(self.creatures.get(each).written))
    }

    pub fn define_creatures(&mut self) {
        let mut factions = HashMap::new();
        for (place, (bundle, stated)) in self.templates().into_iter().enumerate() {
            // A faction is spelt as its first member spells it.
            let faction = self.inherited(place, |written| written.faction.as_deref()).map(name);
            let faction = faction.map(|name| factions.entry(name.to_lowercase()).or_insert(name).clone());
            let is_complete = self.need_of(&bundle, stated).is_none();
            let about = self.inherited(place, |written| written.about.as_deref()).map(prose);
            let name = self.creatures.get(place).name;
            self.definitions.creatures.push(Creature { name, about, faction, bundle, is_complete });
            self.stated.push(stated);
        }
        for (creature, written) in std::mem::take(&mut self.summons) {
            // A library's summons may never be used under this file's damage rule, so a roll is not asked for yet.
            let mut stated = self.stated[creature.0 as usize];
            stated.roll = true;
            if let Some(need) = self.need_of(&self.definitions[creature].bundle, stated) {
                self.report.error(written, format!("a summoned creature {need}"));
            }
        }
    }

    /// Every creature's, by place.
    fn templates(&mut self) -> Vec<Template> {
        let mut parents_first: Vec<_> = (0..self.creatures.len()).collect();
        parents_first.sort_by_cached_key(|&place| self.lineage(place).count());
        let mut templates = vec![Template::default(); parents_first.len()];
        let mut items_inherited = 0;
        for place in parents_first {
            let Defined { name, written, document } = self.creatures.get(place);
            self.document = document;
            let (mut bundle, mut stated) = match &written.extends {
                None => Template::default(),
                Some(parent) => self
                    .inherit(place, parent, &templates, &mut items_inherited)
                    .unwrap_or_else(|| (FighterBundle::default(), Stated::ALL)),
            };
            if self.report.has_a_mistake(written) {
                stated = Stated::ALL;
            }
            bundle.profile.edit().name = Some(name);
            self.lint_empty_lists(written.shared(), &bundle);
            self.overlay(written.shared(), &mut bundle, &mut stated);
            templates[place] = (bundle, stated);
        }
        templates
    }

    /// A copy of the parent's template. `None` once the reason has been reported.
    fn inherit(&self, child: usize, parent: &String, templates: &[Template], items: &mut usize) -> Option<Template> {
        let template = &templates[self.creatures.look_up(parent, self.report)? as usize];
        let lineage: Vec<_> = self.lineage(child).collect();
        if let Some(others) = lineage[1..].iter().position(|&ancestor| ancestor == child) {
            let names: Vec<_> = lineage[..others + 2].iter().map(|&each| self.creatures.get(each).name).collect();
            return self.report.fail(parent, format!("this creature extends itself: {}", names.join(" → ")));
        }
        if lineage.len() > limits::ANCESTORS + 1 {
            let message = format!("`extends` leads into a loop, or past the limit of {} creatures", limits::ANCESTORS);
            return self.report.fail(parent, message);
        }
        if *items > limits::INHERITED {
            return None;
        }
        let FighterBundle { abilities, statuses, profile, .. } = &template.0;
        *items += abilities.listed.len() + statuses.active.len() + profile.0.tags.len() + profile.0.plan.len();
        if *items > limits::INHERITED {
            let limit = grouped(limits::INHERITED as i64);
            return self
                .report
                .fail(parent, format!("creatures inherit more than the limit of {limit} abilities, traits and tags"));
        }
        Some(template.clone())
    }
}

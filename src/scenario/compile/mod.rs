//! From parsed text to a checked [`Setup`](crate::rules::Setup).

mod definitions;
mod effects;
mod fighters;
mod lint;
mod names;
mod teams;

pub(super) use effects::EFFECTS;
pub(super) use fighters::{CREATURE_FIELDS, KIT, fighter_fields};
pub(super) use teams::assign_ids;

use super::{
    Content, Error, Library, Scenario, Sources, assets, campaign, expect,
    problems::Problems,
    value::{Fields, Value},
};
use crate::rules::{CreatureId, Definitions, Name, Rules, Setup, Ties, limits};
use names::{Names, Shelf};
use std::{collections::HashMap, sync::Arc};

const SHARED_FIELDS: [&str; 9] =
    ["name", "about", "uses", "rules", "stats", "tags", "statuses", "abilities", "creatures"];

/// Merges every file's definitions, and then fighters from the definitions.
pub(super) struct Compiler<'a> {
    pub definitions: Definitions,
    pub rules: Rules,
    names: Names,
    pub statuses: Shelf<'a>,
    abilities: Shelf<'a>,
    pub creatures: Shelf<'a>,
    /// For each creature, what it states.
    stated: Vec<fighters::Stated>,
    /// Every `Summon`, to be checked once the creatures are known.
    summons: Vec<(CreatureId, Value<'a>)>,
    /// Where each of the effects is written.
    written_effects: HashMap<u32, Value<'a>>,
}

pub(super) fn compile(sources: &Sources, problems: &Problems) -> Result<Content, Error> {
    let files: Option<Vec<_>> = sources.documents().map(|document| file(Value::root(document, problems))).collect();
    problems.verdict(files.and_then(|files| content(sources, &files)))
}

fn file(root: Value) -> Option<Fields> {
    let is_campaign = root.node.word == "Campaign" || root.node.get("battles").is_some();
    let (kind, own): (_, &[_]) = if is_campaign {
        ("Campaign", &["army", "battles"])
    } else {
        ("Scenario", &["teams", "expect", "backdrop", "hints"])
    };
    let fields = root.record(kind, &[&SHARED_FIELDS, own].concat())?;
    // Loading has followed the paths; this checks that they are a list.
    fields.list("uses").count();
    fields.list("tags").filter_map(Value::label).count();
    if is_campaign {
        fields.need("battles");
    }
    Some(fields)
}

fn content(sources: &Sources, files: &[Fields]) -> Option<Content> {
    let (main, mut compiler) = (files.last()?, Compiler::new(files));
    let name = main.label("name").unwrap_or_else(|| sources.origin().stem().into());
    let about = main.prose("about").unwrap_or_default();
    if main.get("battles").is_some() {
        return campaign::read(compiler, main, name, about, sources).map(Content::Campaign);
    }
    let (backdrop, hints) = scenery(main);
    let Some(teams) = main.get("teams") else {
        main.get("expect").inspect(|expect| expect.complain("`expect` needs `teams`"));
        return Some(Content::Library(compiler.finish(about)));
    };
    let roster = compiler.teams(teams);
    let Library { about, definitions, rules } = compiler.finish(about);
    let (teams, fighters) = roster?;
    let setup = Arc::new(Setup { teams, rules, definitions, fighters });
    let expect = expect::read_all(main, &setup);
    Some(Content::Scenario(Scenario { name, about, setup, expect, sources: sources.clone(), backdrop, hints }))
}

/// What only the window uses: a backdrop and hints.
pub(super) fn scenery(fields: &Fields) -> (Option<Name>, Vec<Name>) {
    let backdrop = fields.get("backdrop").and_then(|value| {
        let (name, known) = (value.text()?.trim_start_matches("builtin:").to_lowercase(), assets::backdrops());
        if known.contains(&&*name) { Some(name.into()) } else { value.fail_unknown("backdrop", &name, known) }
    });
    (backdrop, fields.list("hints").filter_map(Value::prose).collect())
}

impl<'a> Compiler<'a> {
    fn new(files: &[Fields<'a>]) -> Self {
        let [statuses, abilities, creatures] = super::sources::SHELVES.map(|section| Shelf::gather(files, section));
        let names = Names::gather(files, &statuses);
        let (definitions, rules) = Default::default();
        let mut compiler = Self {
            definitions,
            rules,
            names,
            statuses,
            abilities,
            creatures,
            stated: Vec::new(),
            summons: Vec::new(),
            written_effects: HashMap::new(),
        };
        for rules in
            files.iter().filter_map(|file| file.get("rules")?.record("Rules", &["damage", "ties", "max_rounds"]))
        {
            compiler.read_rules(&rules);
        }
        compiler.define_statuses();
        compiler.define_abilities();
        compiler.define_creatures();
        compiler.lint_cleansing(files);
        compiler
    }

    fn read_rules(&mut self, fields: &Fields<'a>) {
        let damage = fields.get("damage").and_then(|value| self.damage_rule(value, names::Context::ABILITY));
        let ties = fields
            .get("ties")
            .and_then(|value| value.choice("tie rule", &[("LowestId", Ties::LowestId), ("Random", Ties::Random)]));
        let max_rounds = fields.whole("max_rounds", 1..=limits::ROUNDS).map(i64::unsigned_abs);
        let old = self.rules;
        self.rules = Rules {
            damage: damage.unwrap_or(old.damage),
            ties: ties.unwrap_or(old.ties),
            max_rounds: max_rounds.unwrap_or(old.max_rounds),
        };
    }

    /// Declares the stats that only some of a campaign's battles have, and returns those that all have.
    pub fn declare_battles_stats(&mut self, campaign: &Fields) -> Vec<Name> {
        let shared = self.names.stat_names().to_vec();
        self.names.declare_all_under(campaign.whole);
        shared
    }

    pub fn finish(mut self, about: Name) -> Library {
        (self.definitions.tags, self.definitions.stats) = self.names.into_lists();
        Library { about, definitions: Arc::new(self.definitions), rules: self.rules }
    }
}

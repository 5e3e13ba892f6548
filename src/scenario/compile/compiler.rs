//! The state of one compilation.

use super::{
    fighters::Stated,
    formulas::Context,
    names::{Names, Registry},
    report::Report,
    values::ValueNames,
};
use crate::{
    format,
    rules::{Ai, Amount, CreatureId, Definitions, Name, Order, Rules},
    scenario::{Library, assets, document::Document, read::Written},
};
use std::{collections::HashMap, sync::Arc};

/// A file and its value.
#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    pub document: &'a Document,
    pub written: &'a Written,
}

impl<'a> File<'a> {
    pub fn of(document: &'a Document) -> Option<Self> {
        Some(Self { document, written: document.reading().written.as_ref()? })
    }
}

/// Merges every file's definitions, and then makes fighters from them.
pub(super) struct Compiler<'a> {
    pub report: &'a Report<'a>,
    /// The file that is being read, from which relative paths start.
    pub document: &'a Document,
    pub definitions: Definitions,
    pub rules: Rules,
    /// The AI that plays both teams, whatever they say.
    pub ai: Option<Ai>,
    pub names: Names,
    pub value_names: ValueNames,
    pub statuses: Registry<'a, format::Status>,
    pub abilities: Registry<'a, format::Ability>,
    pub creatures: Registry<'a, format::Creature>,
    /// For each creature, what it states.
    pub stated: Vec<Stated>,
    /// Every `Summon`, to be checked once the creatures are known.
    pub summons: Vec<(CreatureId, &'a String)>,
    /// What each compiled effect was made from.
    pub written_effects: HashMap<u32, (&'a format::Effect, &'a Document)>,
}

impl<'a> Compiler<'a> {
    /// Compiles the rules and definitions of some files, of which there is at least one and the last is the main one.
    pub fn new(files: &[File<'a>], ai: Option<Ai>, report: &'a Report<'a>) -> Self {
        let main = files[files.len() - 1].document;
        let statuses = Registry::gather(files, "status", |shared| shared.statuses);
        let mut compiler = Self {
            report,
            document: main,
            definitions: Definitions::default(),
            rules: Rules::default(),
            ai,
            names: Names::gather(files, &statuses, report),
            value_names: ValueNames::default(),
            statuses,
            abilities: Registry::gather(files, "ability", |shared| shared.abilities),
            creatures: Registry::gather(files, "creature", |shared| shared.creatures),
            stated: Vec::new(),
            summons: Vec::new(),
            written_effects: HashMap::new(),
        };
        for file in files {
            compiler.document = file.document;
            if let Some(rules) = file.written.shared().rules {
                compiler.merge_rules(rules);
            }
        }
        compiler.define_statuses();
        compiler.define_abilities();
        compiler.definitions.summarise_triggers();
        compiler.define_creatures();
        compiler.define_measures(files);
        compiler.document = main;
        compiler.lint_cleansing();
        compiler
    }

    fn merge_rules(&mut self, format::Rules { damage, order, ties, max_rounds, field }: &'a format::Rules) {
        let damage = damage.as_ref().and_then(|rule| self.damage_rule(rule, Context::ABILITY));
        self.rules = Rules {
            damage: damage.unwrap_or(self.rules.damage),
            order: order.as_ref().and_then(|order| self.order(order)).unwrap_or(self.rules.order),
            ties: ties.unwrap_or(self.rules.ties),
            max_rounds: max_rounds.map_or(self.rules.max_rounds, u64::from),
            field: field.map(|field| field as usize).or(self.rules.field),
        };
    }

    fn order(&mut self, written: &format::Order) -> Option<Order> {
        Some(match written {
            format::Order::Speed => Order::Speed,
            format::Order::Initiative { by, each_round } => {
                let usual = format::Formula::from("d20 + user.speed");
                let by = self.formula(by.as_ref().unwrap_or(&usual), Context::OF_USER)?;
                Order::Initiative { by: Amount::Formula(by), each_round: each_round.unwrap_or(false) }
            }
            format::Order::Declared => Order::Declared,
            format::Order::Alternate => Order::Alternate,
            format::Order::Timeline { pace } => Order::Timeline { pace: pace.unwrap_or(100.0).into() },
        })
    }

    pub fn backdrop(&self, written: Option<&String>) -> Option<Name> {
        let written = written?;
        let name = written.trim_start_matches("builtin:").to_lowercase();
        let known = assets::backdrops();
        if known.contains(&&*name) { Some(name.into()) } else { self.report.fail_unknown(written, "backdrop", known) }
    }

    pub fn finish(mut self, about: Name) -> Library {
        self.lint_columns();
        self.definitions.tags = self.names.tags().to_vec();
        self.definitions.stats = self.names.stats().to_vec();
        self.definitions.team_stats = self.names.team_stats().to_vec();
        Library { about, definitions: Arc::new(self.definitions), rules: self.rules, ai: self.ai.unwrap_or_default() }
    }
}

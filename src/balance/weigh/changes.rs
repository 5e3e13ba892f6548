//! The changes that are weighed: each ability and trait removed, and each number raised.

use crate::{
    format::{self, NumberRange},
    rules::{AbilityId, FighterBundle, Fixed, Name, Setup, Side, Stat},
    scenario::{Error, Scenario, Sources},
};
use indexmap::IndexMap;
use std::sync::Arc;

/// One change to a scenario.
pub(super) struct Change {
    pub name: Name,
    /// The team whose fighters it is made to.
    pub side: Option<Side>,
    pub path: String,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// The name is taken out of the list at the path. It may be that of an ability.
    Removal(Option<AbilityId>),
    Number {
        value: Fixed,
        range: NumberRange,
    },
    Formula,
}

/// A fighter, or a creature that can be summoned.
struct Owner<'a> {
    bundle: &'a FighterBundle,
    side: Option<Side>,
    path: String,
}

/// A number with a tenth of it added, or taken away for a negative `direction`. A whole one moves by at least 1.
pub(super) fn nudged(value: Fixed, range: &NumberRange, direction: f64) -> Fixed {
    let value = f64::from(value);
    let tenth = value.abs() / 10.0;
    let step = if range.is_whole { tenth.round().max(1.0) } else { tenth };
    Fixed::from((value + direction * step * value.signum()).clamp(*range.ends.start() as f64, *range.ends.end() as f64))
}

impl Change {
    pub fn is_of_an_ability(&self) -> bool {
        matches!(self.kind, Kind::Removal(Some(_)))
    }

    /// The path and the value that make it, as `--set` takes them.
    pub fn setting(&self) -> (String, String) {
        match &self.kind {
            Kind::Removal(_) => (format!("{}-", self.path), self.name.to_string()),
            Kind::Number { value, range } => (self.path.clone(), nudged(*value, range, 1.0).to_string()),
            Kind::Formula => (format!("{}*", self.path), "1.1".into()),
        }
    }
}

/// A scenario's battle with one value set.
pub(super) fn with(sources: &Sources, (path, value): (String, String)) -> Result<Arc<Setup>, Error> {
    let mut sources = sources.clone();
    sources.set(&path, &value)?;
    Ok(sources.scenario()?.setup)
}

/// Every change to a scenario.
pub(super) fn of(scenario: &Scenario) -> Vec<Change> {
    let Scenario { sources, setup, .. } = scenario;
    let definitions = &setup.definitions;
    let reach = definitions.reach(&setup.fighters);
    let mut owners = fighters(sources, setup);
    for creature in reach.creatures.iter().map(|&creature| &definitions[creature]) {
        // A change to a creature is one to its fighters too.
        if setup.fighters.iter().all(|fighter| fighter.name() != creature.name) {
            owners.push(Owner { bundle: &creature.bundle, side: None, path: format!("creatures.{}", creature.name) });
        }
    }
    let mut changes = removals(&owners, setup);
    for owner in &owners {
        changes.extend(stats(owner, setup));
    }
    for side in Side::BOTH {
        changes.extend(written(sources, &format!("teams.#{}.stats", side.index()), &setup.team(side).name, Some(side)));
    }
    for name in reach.abilities.iter().map(|&ability| &definitions[ability].name) {
        changes.extend(written(sources, &format!("abilities.{name}"), name, None));
    }
    for name in reach.statuses.iter().map(|&status| &definitions[status].name) {
        changes.extend(written(sources, &format!("statuses.{name}"), name, None));
    }
    let moves = |change: &Change| !matches!(&change.kind, Kind::Number { value, range } if *value == Fixed::ZERO || nudged(*value, range, 1.0) == *value);
    changes.retain(moves);
    changes
}

/// The listed fighters, each by its name where that is a path to it.
fn fighters<'a>(sources: &Sources, setup: &'a Setup) -> Vec<Owner<'a>> {
    let mut places = [0; 2];
    let mut owners = Vec::new();
    for bundle in &setup.fighters {
        let side = bundle.fighter.side;
        let by_place = format!("teams.#{}.#{}", side.index(), places[side.index()]);
        places[side.index()] += 1;
        let name = bundle.name().to_string();
        let by_team = format!("teams.{}.{name}", setup.team(side).name);
        let path = [name, by_team].into_iter().find(|path| sources.has_path(&format!("{path}.attack")));
        owners.push(Owner { bundle, side: Some(side), path: path.unwrap_or(by_place) });
    }
    owners
}

/// One for each ability or trait of each team, whichever of its fighters have it.
fn removals(owners: &[Owner], setup: &Setup) -> Vec<Change> {
    let definitions = &setup.definitions;
    let mut changes = IndexMap::<_, Change>::new();
    for (place, Owner { bundle, side, path }) in owners.iter().enumerate() {
        let abilities = bundle.abilities.all().filter(|&ability| ability != AbilityId::ATTACK);
        let abilities = abilities.map(|ability| ("abilities", &definitions[ability].name, Some(ability)));
        let traits = bundle.statuses.active.iter().map(|active| ("traits", &definitions[active.status].name, None));
        for (list, name, ability) in abilities.chain(traits) {
            let change = Change {
                name: name.clone(),
                side: *side,
                path: format!("{path}.{list}"),
                kind: Kind::Removal(ability),
            };
            let key = (side.ok_or(place), list, name);
            match (changes.get_mut(&key), side) {
                (Some(shared), Some(side)) => shared.path = format!("teams.#{}.*.{list}", side.index()),
                _ => drop(changes.insert(key, change)),
            }
        }
    }
    changes.into_values().collect()
}

/// Those of a fighter's numbers that it does not simply have by default.
fn stats(Owner { bundle, side, path }: &Owner, setup: &Setup) -> Vec<Change> {
    let usual = FighterBundle::default();
    let mut numbers = Vec::new();
    if bundle.health.count() > 1 {
        numbers.push(("count".into(), "count", "count".into(), Fixed::whole(bundle.health.count())));
    }
    for (name, stat) in Stat::BUILT_IN.into_iter().filter(|&(_, stat)| bundle.base_stat(stat) != usual.base_stat(stat))
    {
        let field = if matches!(stat, Stat::RollMin | Stat::RollMax) { "roll" } else { name };
        numbers.push((name.to_string(), field, name.to_string(), bundle.base_stat(stat)));
    }
    for (name, index) in setup.definitions.stats.iter().zip(0..) {
        numbers.push((name.to_string(), "stats", format!("stats.{name}"), bundle.base_stat(Stat::Custom(index))));
    }
    let has_a_twin = setup
        .fighters
        .iter()
        .filter(|other| other.fighter.side == bundle.fighter.side && other.name() == bundle.name())
        .count()
        > 1;
    let owner =
        if has_a_twin { format!("{} #{}", bundle.name(), bundle.fighter.id.0) } else { bundle.name().to_string() };
    let change = |(name, field, step, value): (String, &str, String, Fixed)| {
        let kind = Kind::Number { value, range: NumberRange::of::<format::Fighter>(field)? };
        Some(Change { name: format!("{owner} {name}").into(), side: *side, path: format!("{path}.{step}"), kind })
    };
    numbers.into_iter().filter_map(change).collect()
}

/// The numbers, and the formulas that stand for some, that are written under a path.
fn written(sources: &Sources, path: &str, name: &str, side: Option<Side>) -> Vec<Change> {
    let change = |step: &str, label: &str, kind| {
        let label = crate::scenario::printable(label);
        Change { name: format!("{name}: {label}").into(), side, path: format!("{path}{step}"), kind }
    };
    let (numbers, formulas) = sources.numbers_and_formulas(path);
    let numbers = numbers
        .into_iter()
        .map(|number| change(&number.path, &number.label, Kind::Number { value: number.value, range: number.range }));
    numbers.chain(formulas.iter().map(|formula| change(&formula.path, &formula.label, Kind::Formula))).collect()
}

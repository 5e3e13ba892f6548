//! A campaign file: an army, and battles with a choice of rewards between them.

use super::{Carried, Carry, Error, Library, Origin, Scenario, Sources, document::Document, read::Written};
use crate::{
    format,
    rules::{Ai, Control, FighterBundle, Fixed, Name},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The name of the player's team.
pub(super) const ARMY: &str = "Your army";

/// A series of battles that one army fights.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// Its title.
    pub name: Name,
    /// Its opening words.
    pub about: Name,
    /// The army at the start.
    pub army: Vec<Troop>,
    /// The battles, in order.
    pub battles: Vec<CampaignBattle>,
    /// The text that it came from.
    pub sources: Sources,
    pub(crate) library: Library,
    pub(crate) carry: Carry,
    /// The foes of all its battles.
    pub(super) foes: Vec<FighterBundle>,
    /// The custom stats that every battle has.
    pub(super) stats: Vec<Name>,
}

/// A stack in the player's army.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Troop {
    /// The name of its creature.
    pub creature: Name,
    /// Its units.
    pub count: i64,
    /// What it has kept from earlier battles.
    #[serde(default, skip_serializing_if = "Carried::is_empty")]
    pub carried: Carried,
}

/// One battle of a campaign.
#[derive(Clone, Debug)]
pub struct CampaignBattle {
    /// Its title.
    pub name: Name,
    /// What is told before it.
    pub about: Name,
    /// The place where it is fought.
    pub backdrop: Option<Name>,
    /// The player takes one of these after winning it.
    pub rewards: Vec<Reward>,
}

/// What a victory can bring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reward {
    /// These units join the army, in the stack of their creature if there is one.
    Recruit(Vec<Troop>),
    /// Every stack has this status as a trait from now on.
    Upgrade(Name),
}

impl Troop {
    /// A fresh stack.
    pub fn new(creature: Name, count: i64) -> Self {
        Self { creature, count, carried: Carried::default() }
    }

    /// The stack as a fighter in a scenario.
    pub(crate) fn to_fighter(&self, traits: &[Name]) -> format::Fighter {
        format::Fighter {
            creature: Some(self.creature.to_string()),
            // One that is out of range stays so, for the loader to refuse.
            count: Some(u32::try_from(self.count).unwrap_or(0)),
            traits: strings(traits),
            wounds: Some(self.carried.wounds).filter(|&wounds| wounds > 0),
            spent: self.carried.spent.iter().map(|(ability, &uses)| (ability.to_string(), uses)).collect(),
            stats: numbers(&self.carried.stats),
            ..format::Fighter::default()
        }
    }
}

/// The player's team, with these stacks.
pub(crate) fn players_team(army: &[Troop], traits: &[Name]) -> format::Team {
    format::Team {
        name: Some(ARMY.into()),
        control: Some(Control::Player),
        ai: Some(Ai::Lookahead),
        fighters: army.iter().map(|troop| troop.to_fighter(traits)).collect(),
        ..format::Team::default()
    }
}

fn numbers(stats: &BTreeMap<Name, Fixed>) -> format::IndexMap<String, f64> {
    stats.iter().map(|(stat, &value)| (stat.to_string(), value.into())).collect()
}

fn strings(names: &[Name]) -> Vec<String> {
    names.iter().map(Name::to_string).collect()
}

impl Campaign {
    /// The battle in one place of the list, for an army with some upgrades.
    pub fn battle(&self, place: usize, army: &[Troop], upgrades: &[Name]) -> Result<Scenario, Error> {
        self.battle_with_stats(place, army, upgrades, &BTreeMap::new())
    }

    /// The same, where the army's team has carried some stats along.
    pub(crate) fn battle_with_stats(
        &self,
        place: usize,
        army: &[Troop],
        upgrades: &[Name],
        team_stats: &BTreeMap<Name, Fixed>,
    ) -> Result<Scenario, Error> {
        let mut team = players_team(&army.iter().map(|troop| self.as_it_now_is(troop)).collect::<Vec<_>>(), upgrades);
        team.stats = numbers(team_stats);
        team.stats.retain(|stat, _| self.carry.team_stats.iter().any(|carried| **carried == **stat));
        let main = &self.sources.main;
        let no_such_battle = || Error::new("this campaign has no such battle");
        let Some(Written::Campaign(campaign)) = &main.reading().written else { return Err(no_such_battle()) };
        let format::Battle { name, about, backdrop, hints, foes, rewards: _ } =
            campaign.battles.get(place).ok_or_else(no_such_battle)?.clone();
        let scenario = format::Scenario {
            name: Some(name),
            about,
            uses: campaign.uses.clone(),
            rules: campaign.rules.clone(),
            stats: strings(&self.stats),
            team_stats: strings(&self.library.definitions.team_stats),
            tags: strings(&self.library.definitions.tags_of_nothing(&[])),
            statuses: campaign.statuses.clone(),
            abilities: campaign.abilities.clone(),
            creatures: campaign.creatures.clone(),
            measures: campaign.measures.clone(),
            backdrop,
            hints,
            teams: vec![team, foes],
            expect: Vec::new(),
        };
        let origin = Origin::Made(self.battles[place].name.to_string(), Some(main.origin.clone().into()));
        self.sources.with_main(Document::parse(origin, scenario.to_ron().as_str().into())?).scenario()
    }

    /// A stack that may have been saved before the campaign was edited.
    fn as_it_now_is(&self, troop: &Troop) -> Troop {
        let definitions = &self.library.definitions;
        let unit = definitions.creature_named(&troop.creature).map_or(1, |creature| creature.bundle.health.unit());
        Troop { carried: self.carry.still_carried(&troop.carried, unit, definitions), ..troop.clone() }
    }
}

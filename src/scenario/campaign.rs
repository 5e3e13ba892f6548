//! A campaign file: an army, and battles with a choice of rewards between them.

use super::{
    Error, Library, Origin, Scenario, Sources,
    compile::{Compiler, KIT, scenery},
    export::list_field,
    quote,
    tree::Document,
    value::{Fields, Value},
};
use crate::rules::{CreatureId, FighterBundle, Name, Side, StatusId, limits};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// The name of the player's team.
const ARMY: &str = "Your army";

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
    pub stages: Vec<Stage>,
    /// The text that it came from.
    pub sources: Sources,
    pub(crate) library: Library,
    /// The foes of all its battles.
    pub(super) foes: Vec<FighterBundle>,
    /// The custom stats that every battle has.
    stats: Vec<Name>,
}

/// A stack in the player's army.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Troop {
    /// The name of its creature.
    pub creature: Name,
    /// Its units.
    pub count: i64,
}

/// One battle of a campaign.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Its title.
    pub name: Name,
    /// What is told before it.
    pub about: Name,
    /// The place where it is fought.
    pub backdrop: Option<Name>,
    /// The player takes one of these after winning it.
    pub rewards: Vec<Reward>,
    /// Its name, story, backdrop and hints, as fields of a scenario.
    fields: String,
    /// The opposing team, as written.
    foes: String,
}

/// What a victory can bring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reward {
    /// These units join the army, in the stack of their creature if there is one.
    Recruit(Vec<Troop>),
    /// Every stack has this status as a trait from now on.
    Upgrade(Name),
}

/// Who may stand in a campaign's battles.
#[derive(Default)]
struct Cast<'a> {
    foes: Vec<FighterBundle>,
    /// Each creature that can be in the army, and the battle whose reward it is.
    troops: Vec<(CreatureId, Option<usize>)>,
    /// Each upgrade, the battle whose reward it is, and where it is written.
    upgrades: Vec<(StatusId, usize, Value<'a>)>,
}

pub(super) fn read<'a>(
    mut compiler: Compiler<'a>,
    file: &Fields<'a>,
    name: Name,
    about: Name,
    sources: &Sources,
) -> Option<Campaign> {
    let stats = compiler.declare_battles_stats(file);
    let mut cast = Cast::default();
    let army = file.need("army").map(|army| troops(&compiler, army, None, &mut cast));
    let battles = file.list("battles").enumerate();
    let stages: Vec<_> = battles.filter_map(|(place, value)| stage(&mut compiler, value, place, &mut cast)).collect();
    let battles = file.get("battles")?;
    let Some(last) = battles.node.entries.len().checked_sub(1) else {
        return battles.fail("a campaign needs at least one battle");
    };
    // The last battle's rewards are never offered.
    cast.troops.retain(|troop| troop.1 != Some(last));
    cast.upgrades.retain(|upgrade| upgrade.1 != last);
    check_army(&compiler, &cast, file.get("army")?);
    Some(Campaign {
        name,
        about: about.clone(),
        army: army?,
        stages,
        sources: sources.clone(),
        library: compiler.finish(about),
        foes: cast.foes,
        stats,
    })
}

/// Complains of any army that some choice of rewards gives and that could not fight.
fn check_army(compiler: &Compiler, cast: &Cast, blame: Value) {
    let troops = cast.troops.iter().map(|troop| compiler.definitions[troop.0].bundle.clone());
    let upgraded = cast.upgrades.iter().map(|upgrade| compiler.bearer_of(upgrade.0));
    compiler.check_summons(&troops.chain(upgraded).collect::<Vec<_>>(), blame);
    let without_roll: Vec<_> = cast.troops.iter().filter(|troop| !compiler.has_roll(troop.0)).collect();
    let mut upgrading_battles = HashSet::new();
    for &(status, battle, written) in &cast.upgrades {
        // Of one battle's rewards, only one is taken.
        if let Some(troop) = without_roll.iter().find(|troop| troop.1 != Some(battle)) {
            compiler.check_trait(status, troop.0, written);
        }
        if upgrading_battles.insert(battle) && upgrading_battles.len() == KIT + 1 {
            written.complain(format!("too many upgrades: the limit is {KIT} traits on a fighter"));
        }
    }
}

fn troops(compiler: &Compiler, list: Value, battle: Option<usize>, cast: &mut Cast) -> Vec<Troop> {
    if !(1..=limits::TEAM).contains(&list.node.entries.len()) {
        list.complain(format!("`{}` needs from 1 to {} stacks", list.name, limits::TEAM));
    }
    let troop = |value: Value| {
        let fields = value.record("Troop", &["creature", "count"])?;
        let (count, named) = (fields.whole("count", 1..=limits::STAT), fields.need("creature")?);
        let id = CreatureId(compiler.creatures.refer("creature", named)?);
        cast.troops.push((id, battle));
        let creature = &compiler.definitions[id];
        if creature.is_complete {
            Some(Troop { creature: creature.name.clone(), count: count.unwrap_or(creature.bundle.health.count()) })
        } else {
            named.fail("this creature lacks `health`, `attack` or a `roll`")
        }
    };
    list.list().filter_map(troop).collect()
}

fn stage<'a>(compiler: &mut Compiler<'a>, value: Value<'a>, place: usize, cast: &mut Cast<'a>) -> Option<Stage> {
    let fields = value.record("Battle", &["name", "about", "backdrop", "hints", "foes", "rewards"])?;
    let reward = |value: Value<'a>| match value.variant("reward", &["Recruit", "Upgrade"])? {
        ("Recruit", value) => {
            let [list] = value.tuple("Recruit([(creature: \"name\", count: 5)])")?;
            Some(Reward::Recruit(troops(compiler, list, Some(place), cast)))
        }
        (_, value) => {
            let status = StatusId(compiler.statuses.refer("status", value.tuple::<1>("Upgrade(\"status\")")?[0])?);
            cast.upgrades.push((status, place, value));
            Some(Reward::Upgrade(compiler.definitions[status].name.clone()))
        }
    };
    let (rewards, (backdrop, _)) = (fields.list("rewards").filter_map(reward).collect(), scenery(&fields));
    let (name, about, foes) =
        (fields.need("name").and_then(Value::label), fields.prose("about").unwrap_or_default(), fields.need("foes")?);
    let team = compiler.team(foes, Side::Second)?;
    if team.team.name.eq_ignore_ascii_case(ARMY) {
        foes.complain(format!("`{ARMY}` is the name of the player's team"));
    }
    let fighters = team.into_fighters();
    compiler.check_summons(&fighters, foes);
    cast.foes.extend(fighters);
    let copied = ["name", "about", "backdrop", "hints"].into_iter().filter_map(|name| fields.get(name));
    let fields = copied.map(|field| format!("    {}: {},\n", field.name, field.source())).collect();
    Some(Stage { name: name?, about, backdrop, rewards, fields, foes: foes.source().into() })
}

impl Troop {
    /// The stack as a fighter in a scenario.
    pub(crate) fn to_ron(&self, traits: &[Name]) -> String {
        let traits: Vec<_> = traits.iter().map(|name| quote(name)).collect();
        let traits = if traits.is_empty() { String::new() } else { format!(", traits: [{}]", traits.join(", ")) };
        format!("            (creature: {}, count: {}{traits}),\n", quote(&self.creature), self.count)
    }
}

impl Campaign {
    /// One of the battles, for an army with some upgrades.
    pub fn battle(&self, stage: &Stage, army: &[Troop], upgrades: &[Name]) -> Result<Scenario, Error> {
        let main = &self.sources.main;
        let shared =
            ["uses", "rules", "statuses", "abilities", "creatures"].into_iter().filter_map(|key| main.root.entry(key));
        let shared: String = shared.map(|entry| format!("    {},\n", main.text(&entry.span))).collect();
        let names =
            [list_field("stats", &self.stats), list_field("tags", &self.library.definitions.tags_of_nothing(&[]))];
        let names: String = names.into_iter().flatten().map(|field| format!("    {field},\n")).collect();
        let army: String = army.iter().map(|troop| troop.to_ron(upgrades)).collect();
        let Stage { fields, foes, .. } = stage;
        let text = format!(
            "Scenario(\n{fields}{names}{shared}    teams: [\n        (name: \"{ARMY}\", control: Player, ai: Lookahead, fighters: [\n{army}        ]),\n        {foes},\n    ],\n)\n"
        );
        let origin = Origin::Made(stage.name.to_string(), Some(main.origin.clone().into()));
        let main = Document::parse(origin, text.as_str().into())?.into();
        Sources { main, as_read: None, ..self.sources.clone() }.scenario()
    }
}

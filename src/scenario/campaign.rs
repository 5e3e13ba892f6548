//! A campaign file: an army, and battles with a choice of rewards between them.

use super::{
    Error, Library, Origin, Scenario, Sources,
    compile::{Compiler, scenery},
    quote,
    value::{Fields, Value},
};
use crate::rules::{Name, Side, limits};
use serde::{Deserialize, Serialize};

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

pub(super) fn read<'a>(
    mut compiler: Compiler<'a>,
    file: &Fields<'a>,
    name: Name,
    about: Name,
    sources: &Sources,
) -> Option<Campaign> {
    let army = file.need("army").map(|army| troops(&compiler, army));
    let stages: Vec<_> = file.list("battles").filter_map(|value| stage(&mut compiler, value)).collect();
    if file.get("battles")?.node.entries.is_empty() {
        return file.get("battles")?.fail("a campaign needs at least one battle");
    }
    Some(Campaign {
        name,
        about: about.clone(),
        army: army?,
        stages,
        sources: sources.clone(),
        library: compiler.finish(about),
    })
}

fn troops(compiler: &Compiler, list: Value) -> Vec<Troop> {
    if !(1..=limits::TEAM).contains(&list.node.entries.len()) {
        list.complain(format!("`{}` needs from 1 to {} stacks", list.name, limits::TEAM));
    }
    let troop = |value: Value| {
        let fields = value.record("Troop", &["creature", "count"])?;
        let (count, named) = (fields.whole("count", 1..=limits::STAT), fields.need("creature")?);
        let creature = &compiler.book.creatures[compiler.creatures.refer("creature", named)? as usize];
        if creature.is_complete {
            Some(Troop { creature: creature.name.clone(), count: count.unwrap_or(creature.bundle.health.count()) })
        } else {
            named.fail("this creature lacks `health`, `attack` or a `roll`")
        }
    };
    list.list().filter_map(troop).collect()
}

fn stage<'a>(compiler: &mut Compiler<'a>, value: Value<'a>) -> Option<Stage> {
    let fields = value.record("Battle", &["name", "about", "backdrop", "hints", "foes", "rewards"])?;
    let reward = |value: Value| match value.variant("reward", &["Recruit", "Upgrade"])? {
        ("Recruit", value) => {
            Some(Reward::Recruit(troops(compiler, value.tuple::<1>("Recruit([(creature: \"name\", count: 5)])")?[0])))
        }
        (_, value) => {
            let place = compiler.statuses.refer("status", value.tuple::<1>("Upgrade(\"status\")")?[0])?;
            Some(Reward::Upgrade(compiler.book.statuses[place as usize].name.clone()))
        }
    };
    let (rewards, (backdrop, _)) = (fields.list("rewards").filter_map(reward).collect(), scenery(&fields));
    let (name, about, foes) =
        (fields.need("name").and_then(Value::label), fields.prose("about").unwrap_or_default(), fields.need("foes")?);
    compiler.team(foes, Side::Second)?;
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
        let shared = ["uses", "rules", "stats", "statuses", "abilities", "creatures"]
            .into_iter()
            .filter_map(|key| main.root.entry(key));
        let shared: String = shared.map(|entry| format!("    {},\n", main.text(&entry.span))).collect();
        let army: String = army.iter().map(|troop| troop.to_ron(upgrades)).collect();
        let Stage { fields, foes, .. } = stage;
        let text = format!(
            "Scenario(\n{fields}{shared}    teams: [\n        (name: \"Your army\", control: Player, ai: Lookahead, fighters: [\n{army}        ]),\n        {foes},\n    ],\n)\n"
        );
        let origin = Origin::Made(stage.name.to_string(), Some(main.origin.clone().into()));
        Sources::new(origin, text.as_str().into())?.scenario()
    }
}

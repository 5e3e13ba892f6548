//! Teams, and the ids of their fighters.

use super::{Compiler, fighter_fields};
use crate::{
    rules::{Ai, Control, Fighter, FighterBundle, FighterId, Setup, Side, Team, limits},
    scenario::value::{Value, grouped},
};
use std::collections::HashSet;

/// Gives the fighters without an id the smallest unused numbers from 1, in order.
pub(in crate::scenario) fn assign_ids(stated: &[Option<u32>]) -> Vec<FighterId> {
    let used: HashSet<_> = stated.iter().flatten().collect();
    let mut unused = (1..).filter(|id| !used.contains(id));
    stated.iter().map(|id| FighterId(id.or_else(|| unused.next()).unwrap_or_default())).collect()
}

/// A team as it is written: each fighter comes with its `id` field.
pub(in crate::scenario) struct Listed<'a> {
    pub team: Team,
    fighters: Vec<(FighterBundle, Option<Value<'a>>)>,
}

impl<'a> Compiler<'a> {
    pub(super) fn teams(&mut self, list: Value<'a>) -> Option<([Team; 2], Vec<FighterBundle>)> {
        let values: Vec<_> = list.list().collect();
        let teams: Vec<_> = values.iter().zip(Side::BOTH).map(|(&value, side)| self.team(value, side)).collect();
        if values.len() != 2 {
            return list.fail(format!("a scenario needs exactly two teams, but this has {}", values.len()));
        }
        let [first, second] = <[_; 2]>::try_from(teams).ok()?;
        let (first, second) = (first?, second?);
        if first.team.name.to_lowercase() == second.team.name.to_lowercase() {
            values[1].complain(format!("both teams are named `{}`", second.team.name));
        }
        let fighters = number([first.fighters, second.fighters].concat());
        self.check_summons(&fighters, list);
        Some(([first.team, second.team], fighters))
    }

    pub(in crate::scenario) fn team(&mut self, value: Value<'a>, side: Side) -> Option<Listed<'a>> {
        let (fields, usual) =
            (value.record("Team", &["name", "control", "ai", "fighters"])?, Setup::default().team(side).clone());
        let controls = [("Computer", Control::Computer), ("Player", Control::Player)];
        let team = Team {
            name: fields.label("name").unwrap_or(usual.name),
            control: fields
                .get("control")
                .and_then(|control| control.choice("control", &controls))
                .unwrap_or(usual.control),
            ai: fields.get("ai").and_then(|ai| ai.choice("AI", &Ai::ALL)).unwrap_or(usual.ai),
        };
        let list = fields.need("fighters")?;
        if list.node.entries.len() > limits::TEAM {
            return list.fail(format!("too many fighters: the limit is {} in a team", grouped(limits::TEAM as i64)));
        } else if list.list().next().is_none() {
            return list.fail(format!("team `{}` is empty: it needs at least one fighter", team.name));
        }
        let known = fighter_fields();
        let fighter = |value: Value<'a>| {
            let fields = value.record("Fighter", &known)?;
            let mut bundle = self.fighter(&fields).unwrap_or_default();
            bundle.fighter.side = side;
            Some((bundle, fields.get("id")))
        };
        Some(Listed { team, fighters: list.list().filter_map(fighter).collect() })
    }
}

impl Listed<'_> {
    /// The fighters with their ids, as if the other team stated none.
    pub fn into_fighters(self) -> Vec<FighterBundle> {
        number(self.fighters)
    }
}

fn number(fighters: Vec<(FighterBundle, Option<Value>)>) -> Vec<FighterBundle> {
    let mut seen = HashSet::new();
    let mut stated = |value: Value| match value.whole(0..=limits::ID)? as u32 {
        id if seen.insert(id) => Some(id),
        id => value.fail(format!("id {id} is repeated: each fighter needs its own")),
    };

    let ids = assign_ids(&fighters.iter().map(|fighter| fighter.1.and_then(&mut stated)).collect::<Vec<_>>());
    fighters
        .into_iter()
        .zip(ids)
        .map(|((bundle, _), id)| FighterBundle { fighter: Fighter { id, ..bundle.fighter }, ..bundle })
        .collect()
}

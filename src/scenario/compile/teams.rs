//! Teams, and the ids of their fighters.

use super::{compiler::Compiler, names::name};
use crate::{
    format,
    rules::{Fighter, FighterBundle, FighterId, Fixed, Order, Side, StatusBits, Team},
};
use std::collections::HashSet;

/// Gives the fighters without an id the smallest unused numbers from 1, in order.
pub(in crate::scenario) fn assign_ids(stated: &[Option<u32>]) -> Vec<FighterId> {
    let used: HashSet<_> = stated.iter().flatten().collect();
    let mut unused = (1..).filter(|id| !used.contains(id));
    stated.iter().map(|id| FighterId(id.or_else(|| unused.next()).unwrap_or_default())).collect()
}

impl Compiler<'_> {
    pub fn teams(&mut self, written: &Vec<format::Team>) -> Option<([Team; 2], Vec<FighterBundle>)> {
        let sides: Vec<_> = written.iter().zip(Side::BOTH).collect();
        let teams: Vec<_> = sides.iter().map(|&(team, side)| self.team(team, side)).collect();
        let fighters = self.fighters(&sides);
        let Some(teams) = <[Team; 2]>::try_from(teams).ok().filter(|_| written.len() == 2) else {
            let count = self.report.place(written).node.entries.len();
            if count != 2 {
                self.report.error(written, format!("a scenario needs exactly two teams, but this has {count}"));
            }
            return None;
        };
        if teams[0].name.to_lowercase() == teams[1].name.to_lowercase() {
            self.report.error(&written[1], format!("both teams are named `{}`", teams[1].name));
        }
        for &(team, side) in &sides {
            let mut own = fighters.iter().filter(|bundle| bundle.fighter.side == side);
            if !team.fighters.is_empty() && own.all(|bundle| bundle.statuses.bits.has(StatusBits::BYSTANDER)) {
                self.report.lacks(&team.fighters, "this team has only bystanders: it needs a fighter for its line");
            }
        }
        let is_still = |bundle: &FighterBundle| bundle.speed.0 == Fixed::ZERO && bundle.statuses.active.is_empty();
        if matches!(self.rules.order, Order::Timeline { .. }) && fighters.iter().all(is_still) {
            self.report.warn(written, "nobody will ever act: on a timeline, each fighter needs a `speed`");
        }
        self.check_summons(&fighters, written);
        Some((teams, fighters))
    }

    pub fn team(&self, written: &format::Team, side: Side) -> Team {
        let format::Team { name: own_name, control, ai, telegraphs, stats, fighters } = written;
        let team = Team {
            name: name(own_name.as_deref().unwrap_or(Team::usual_name(side))),
            control: control.unwrap_or_default(),
            ai: self.ai.or(*ai).unwrap_or_default(),
            telegraphs: telegraphs.unwrap_or(false),
            stats: stats
                .iter()
                .filter_map(|(stat, &value)| Some((self.names.declared_team_stat(stat)?, value.into())))
                .collect(),
        };
        if fighters.is_empty() && !self.report.has_a_mistake(written) {
            self.report.error(fighters, format!("team `{}` is empty: it needs at least one fighter", team.name));
        }
        team
    }

    /// The fighters of some teams, each with an id of its own.
    pub fn fighters(&mut self, teams: &[(&format::Team, Side)]) -> Vec<FighterBundle> {
        let all = || teams.iter().flat_map(|&(team, side)| team.fighters.iter().map(move |fighter| (fighter, side)));
        let mut seen = HashSet::new();
        let stated_id = |(fighter, _): (&format::Fighter, _)| match fighter.id? {
            id if seen.insert(id) => Some(id),
            id => self.report.fail(&fighter.id, format!("id {id} is repeated: each fighter needs its own")),
        };
        let ids = assign_ids(&all().map(stated_id).collect::<Vec<_>>());
        let numbered = |((written, side), id)| FighterBundle { fighter: Fighter { id, side }, ..self.fighter(written) };
        all().zip(ids).map(numbered).collect()
    }
}

//! A campaign's army, battles and rewards. Whatever would stop one of its battles is an error here.

use super::{
    compiler::Compiler,
    names::{name, prose},
};
use crate::{
    format,
    rules::{AnyStat, CreatureId, FighterBundle, Name, Side, Stat, StatusBits, StatusId, limits},
    scenario::{Campaign, CampaignBattle, Carry, Reward, Sources, Troop, campaign::ARMY},
};
use std::collections::HashSet;

/// Who may stand in a campaign's battles.
#[derive(Default)]
struct Participants<'a> {
    foes: Vec<FighterBundle>,
    /// Each creature that can be in the army, and the battle whose reward it is.
    troops: Vec<(CreatureId, Option<usize>)>,
    /// Each upgrade, the battle whose reward it is, and where it is written.
    upgrades: Vec<(StatusId, usize, &'a format::Reward)>,
}

pub(super) fn compile<'a>(
    mut compiler: Compiler<'a>,
    written: &'a format::Campaign,
    name: Name,
    about: Name,
    sources: &Sources,
) -> Option<Campaign> {
    let stats = compiler.names.stats().to_vec();
    let carry = compiler.carry(&written.carry);
    // The definitions are compiled, so these can no longer come to lean on a stat that only some battles have.
    for stat in written.battles.iter().flat_map(|battle| &battle.foes.fighters).flat_map(|foe| foe.stats.keys()) {
        if compiler.names.custom_stat(stat).is_none() {
            compiler.names.declare_stat(stat, compiler.report);
        }
    }
    let mut participants = Participants::default();
    let army = compiler.troops(&written.army, None, &mut participants);
    let battles = written.battles.iter().enumerate();
    let battles = battles.map(|(place, battle)| compiler.battle(battle, place, &mut participants)).collect();
    let Some(last) = written.battles.len().checked_sub(1) else {
        compiler.report.lacks(&written.battles, "a campaign needs at least one battle");
        return None;
    };
    // The last battle's rewards are never offered.
    participants.troops.retain(|&(_, battle)| battle != Some(last));
    participants.upgrades.retain(|&(_, battle, _)| battle != last);
    compiler.check_army(&participants, written);
    let library = compiler.finish(about.clone());
    Some(Campaign {
        name,
        about,
        army,
        battles,
        sources: sources.clone(),
        library,
        carry,
        foes: participants.foes,
        stats,
    })
}

impl<'a> Compiler<'a> {
    fn carry(&mut self, written: &[String]) -> Carry {
        let mut carry = Carry::default();
        for word in written {
            match word.trim() {
                wounds if wounds.eq_ignore_ascii_case("wounds") => carry.wounds = true,
                charges if charges.eq_ignore_ascii_case("charges") => carry.charges = true,
                stat => match self.names.any_stat(stat, self.document) {
                    Ok(AnyStat::Fighter(Stat::Custom(index))) => {
                        carry.stats.push(self.names.stats()[usize::from(index)].clone())
                    }
                    Ok(AnyStat::Team(stat)) => carry.team_stats.push(self.names.team_stats()[stat.0 as usize].clone()),
                    Ok(AnyStat::Fighter(_)) => {
                        let advice = "carry a custom stat, and give a trait whose modifier reads it";
                        self.report.error(word, format!("a built-in stat cannot be carried: {advice}"));
                    }
                    Err(why) => self.report.error(word, format!("`carry` takes `wounds`, `charges` and stats; {why}")),
                },
            }
        }
        carry
    }

    fn troops(
        &self,
        written: &Vec<format::Troop>,
        battle: Option<usize>,
        participants: &mut Participants,
    ) -> Vec<Troop> {
        if written.is_empty() {
            self.report.lacks(written, "this needs at least one stack");
        }
        let troop = |format::Troop { creature: name, count }: &format::Troop| {
            let id = CreatureId(self.creatures.look_up(name, self.report)?);
            let creature = &self.definitions[id];
            if !creature.is_complete {
                return self.report.fail(name, "this creature lacks `health`, `attack` or a `roll`");
            }
            participants.troops.push((id, battle));
            Some(Troop::new(creature.name.clone(), count.map_or(creature.bundle.health.count(), i64::from)))
        };
        written.iter().filter_map(troop).collect()
    }

    fn battle(
        &mut self,
        written: &'a format::Battle,
        place: usize,
        participants: &mut Participants<'a>,
    ) -> CampaignBattle {
        let format::Battle { name: title, about, backdrop, hints: _, foes, rewards } = written;
        if self.team(foes, Side::Second).name.eq_ignore_ascii_case(ARMY) {
            self.report.error(foes, format!("`{ARMY}` is the name of the player's team"));
        }
        let fighters = self.fighters(&[(foes, Side::Second)]);
        self.check_summons(&fighters, foes);
        participants.foes.extend(fighters);
        CampaignBattle {
            name: name(title),
            about: about.as_deref().map(prose).unwrap_or_default(),
            backdrop: self.backdrop(backdrop.as_ref()),
            rewards: rewards.iter().filter_map(|reward| self.reward(reward, place, participants)).collect(),
        }
    }

    fn reward(
        &self,
        written: &'a format::Reward,
        battle: usize,
        participants: &mut Participants<'a>,
    ) -> Option<Reward> {
        match written {
            format::Reward::Recruit(troops) => Some(Reward::Recruit(self.troops(troops, Some(battle), participants))),
            format::Reward::Upgrade(name) => {
                let status = StatusId(self.statuses.look_up(name, self.report)?);
                if self.definitions[status].bits.has(StatusBits::BYSTANDER) {
                    return self.report.fail(name, "this would make the whole army bystanders");
                }
                participants.upgrades.push((status, battle, written));
                Some(Reward::Upgrade(self.definitions[status].name.clone()))
            }
        }
    }

    /// Complains of any army that some choice of rewards gives and that could not fight.
    fn check_army(&self, participants: &Participants, written: &format::Campaign) {
        let bearer_of = |status| {
            let mut bearer = FighterBundle::default();
            bearer.statuses.apply(&self.definitions, status, None, None);
            bearer
        };
        let troops = participants.troops.iter().map(|&(creature, _)| self.definitions[creature].bundle.clone());
        let upgraded = participants.upgrades.iter().map(|&(status, ..)| bearer_of(status));
        self.check_summons(&troops.chain(upgraded).collect::<Vec<_>>(), &written.army);

        let stated = |creature: CreatureId| self.stated[creature.0 as usize];
        let without_roll: Vec<_> =
            participants.troops.iter().filter(|&&(creature, _)| !stated(creature).roll).collect();
        let mut upgrading_battles = HashSet::new();
        for &(status, battle, reward) in &participants.upgrades {
            // Of one battle's rewards, only one is taken.
            if let Some(&&(creature, _)) =
                without_roll.iter().find(|(_, recruited_after)| *recruited_after != Some(battle))
                && let Some(need) = self.need_of(&bearer_of(status), stated(creature))
            {
                self.report.error(reward, format!("with this trait `{}` {need}", self.definitions[creature].name));
            }
            if upgrading_battles.insert(battle) && upgrading_battles.len() == limits::KIT + 1 {
                self.report
                    .error(reward, format!("too many upgrades: the limit is {} traits on a fighter", limits::KIT));
            }
        }
    }
}

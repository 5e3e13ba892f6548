//! How far an army has come through a campaign.

use super::progress_file::Owner;
use crate::{
    rules::{Ai, Fixed, Name, Outcome, Setup, Side, limits, mix},
    scenario::{Campaign, CampaignBattle, Error, Reward, Scenario, Troop},
    sim::Snapshot,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The state of one run through a campaign. A lost battle changes nothing but the dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampaignProgress {
    /// The battles won.
    pub won: usize,
    /// The survivors and recruits.
    pub army: Vec<Troop>,
    /// The statuses that every stack has as traits.
    pub upgrades: Vec<Name>,
    /// The team's stats that the campaign carries.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub team_stats: BTreeMap<Name, Fixed>,
    /// Whether the last victory's reward has yet to be chosen.
    reward_due: bool,
    /// The seed of the next battle.
    pub seed: u64,
    /// In a saved file, the campaign that it is of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) owner: Option<Owner>,
}

/// What a campaign asks of the player now.
#[derive(Clone, Copy, Debug)]
pub enum Next<'a> {
    /// Fight this battle.
    Battle(&'a CampaignBattle),
    /// Choose one of these.
    Reward(&'a [Reward]),
    /// Nothing: it is won.
    Finished,
}

impl CampaignProgress {
    /// The start of a campaign.
    pub fn new(campaign: &Campaign, seed: u64) -> Self {
        Self {
            won: 0,
            army: campaign.army.clone(),
            upgrades: Vec::new(),
            team_stats: BTreeMap::new(),
            reward_due: false,
            seed,
            owner: None,
        }
    }

    /// What comes now.
    pub fn next<'a>(&self, campaign: &'a Campaign) -> Next<'a> {
        let last = self.won.checked_sub(1).and_then(|last| campaign.battles.get(last));
        match (campaign.battles.get(self.won), last) {
            (None, _) => Next::Finished,
            (_, Some(last)) if self.reward_due && !last.rewards.is_empty() => Next::Reward(&last.rewards),
            (Some(battle), _) => Next::Battle(battle),
        }
    }

    /// The next battle, or the last if the campaign is won.
    pub fn battle(&self, campaign: &Campaign) -> Result<Scenario, Error> {
        let place = self.won.min(campaign.battles.len().saturating_sub(1));
        campaign.battle_with_stats(place, &self.army, &self.upgrades, &self.team_stats)
    }

    /// Refuses a saved state that makes no sense in this campaign.
    pub fn check_fit(&self, campaign: &Campaign) -> Result<(), Error> {
        let battles = campaign.battles.len();
        if self.won > battles {
            return Err(Error::new(format!("you have won {} battles, and it has {battles}", self.won)));
        }
        self.battle(campaign).map(drop).map_err(Error::first_without_place)
    }

    /// Takes in a finished battle. After a victory the dead stay dead, the summoned leave, and the rest are as new,
    /// but for what the campaign carries.
    pub fn conclude(&mut self, campaign: &Campaign, end: &Snapshot) {
        self.seed = mix(self.seed, 1) >> 32;
        if end.outcome() == Some(&Outcome::Win(Side::First)) {
            let mut army = self.army.clone();
            let definitions = &end.setup.definitions;
            for (troop, fighter) in army.iter_mut().zip(end.fighters()) {
                troop.count = fighter.health.count();
                troop.carried = campaign.carry.of(fighter, definitions);
            }
            let value = |stat: &Name| Some((stat.clone(), end.team_stat(Side::First, stat)?));
            self.team_stats = campaign.carry.team_stats.iter().filter_map(value).collect();
            army.retain(|troop| troop.count > 0);
            if army.is_empty() {
                // Only summoned fighters stood at the end, so they carry one survivor off the field.
                army.extend(self.army.first().map(|troop| Troop { count: 1, ..troop.clone() }));
            }
            self.won += 1;
            self.army = army;
            self.reward_due = true;
        }
    }

    /// Takes a reward.
    pub fn take(&mut self, reward: &Reward) {
        self.reward_due = false;
        match reward {
            Reward::Upgrade(status) => self.upgrades.push(status.clone()),
            Reward::Recruit(recruits) => {
                for recruit in recruits {
                    match self
                        .army
                        .iter_mut()
                        .find(|troop| troop.creature.to_lowercase() == recruit.creature.to_lowercase())
                    {
                        Some(troop) => troop.count = (troop.count + recruit.count).min(limits::STAT),
                        None => self.army.push(recruit.clone()),
                    }
                }
                self.army.truncate(limits::TEAM);
            }
        }
    }

    /// Lets an AI take one step: a reward at random, or a battle. False if it did not win or had nothing left to do.
    pub fn play_step(&mut self, campaign: &Campaign, ai: Ai) -> Result<bool, Error> {
        let is_finished = matches!(self.next(campaign), Next::Finished);
        Ok(!is_finished && self.setback_in_step(campaign, ai)?.is_none())
    }

    /// The same, giving the outcome of a battle that was not won.
    pub(super) fn setback_in_step(&mut self, campaign: &Campaign, ai: Ai) -> Result<Option<Outcome>, Error> {
        match self.next(campaign) {
            Next::Finished => Ok(None),
            Next::Reward(rewards) => {
                self.take(&rewards[(mix(self.seed, 2) % rewards.len() as u64) as usize]);
                Ok(None)
            }
            Next::Battle(CampaignBattle { name, .. }) => {
                let mut setup = Setup::clone(&self.battle(campaign)?.setup);
                setup.teams[0].ai = ai;
                let mut battle = Snapshot::new(setup.into(), self.seed);
                battle.finish_silently();
                if let Some(Err(runaway)) = battle.outcome().map(Outcome::finished) {
                    return Err(Error::new(format!("in the battle `{name}`, under {ai}, {runaway}")));
                }
                self.conclude(campaign, &battle);
                Ok(battle.outcome().filter(|&outcome| *outcome != Outcome::Win(Side::First)).cloned())
            }
        }
    }
}

//! What one try of a command does to each fighter.

use super::SideEffect;
use crate::rules::{Breakdown, DamageTaken, Event, FighterId, Name};
use std::collections::BTreeMap;

/// What happened to one fighter in one throw.
#[derive(Default)]
pub(super) struct FighterResult {
    pub damage: i64,
    pub kills: i64,
    pub healing: i64,
    pub shield: i64,
    /// Whether it is among an ability's targets, and nobody has stepped in.
    pub is_aimed_at: bool,
    /// Whether the first strike or miss on it was a strike.
    pub is_hit_at_first: Option<bool>,
    pub has_died: bool,
    pub is_immune: bool,
    pub is_blocked: bool,
    pub first_strike: Option<(i64, Breakdown)>,
    pub statuses: Vec<Name>,
    pub side_effects: Vec<SideEffect>,
}

impl FighterResult {
    fn add_damage(&mut self, taken: &DamageTaken) {
        self.damage = self.damage.saturating_add(taken.damage);
        self.kills += taken.kills;
    }
}

/// One try of the command, on one set of dice.
pub(super) struct Throw {
    pub results: BTreeMap<FighterId, FighterResult>,
    /// Whether a strike missed that could have landed.
    pub has_miss: bool,
}

impl Throw {
    pub fn new(events: Vec<Event>, has_miss: bool) -> Self {
        let mut throw = Self { results: BTreeMap::new(), has_miss };
        for event in events {
            throw.add(event);
        }
        throw
    }

    fn of(&mut self, fighter: FighterId) -> &mut FighterResult {
        self.results.entry(fighter).or_default()
    }

    fn add(&mut self, event: Event) {
        if let Some((fighter, side_effect)) = SideEffect::of(&event) {
            self.of(fighter).side_effects.push(side_effect);
        }
        let is_rescue = event.is_rescue();
        match event {
            Event::Used { targets, .. } => targets.into_iter().for_each(|target| self.of(target).is_aimed_at = true),
            Event::Redirected { from, to } => {
                self.of(from).is_aimed_at = false;
                self.of(to).is_aimed_at = true;
            }
            Event::Healed { target, .. } if is_rescue => self.of(target).kills -= 1,
            Event::Hurt { harm, .. } => self.of(harm.target).add_damage(&harm),
            Event::Healed { target, amount, .. } | Event::Revived { target, hp: amount, .. } => {
                let result = self.of(target);
                result.healing = result.healing.saturating_add(amount);
            }
            Event::Shielded { target, amount, .. } => {
                let result = self.of(target);
                result.shield = result.shield.saturating_add(amount);
            }
            Event::Applied { target, status, .. } => self.of(target).statuses.push(status),
            Event::Evaded { target, .. } | Event::Missed { target, .. } => {
                self.of(target).is_hit_at_first.get_or_insert(false);
            }
            Event::Died { fighter, .. } => self.of(fighter).has_died = true,
            Event::Cancelled { target, .. } => self.of(target).is_blocked = true,
            Event::Immune { target, .. } => self.of(target).is_immune = true,
            Event::Strike { harm, breakdown, .. } => {
                let result = self.of(harm.target);
                result.add_damage(&harm);
                result.is_hit_at_first.get_or_insert(true);
                result.first_strike.get_or_insert((harm.damage, breakdown));
            }
            _ => {}
        }
    }
}

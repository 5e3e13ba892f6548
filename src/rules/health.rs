//! A stack's units and wounds.

use super::{Fixed, limits};
use bevy::ecs::component::Component;

/// A stack of units. Damage kills unit by unit, and the top unit's wound carries over.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Health {
    hp: i64,
    count: i64,
    unit: i64,
    starting_count: i64,
    /// The part of the top unit's wound for which shrinking has left no room.
    hidden_wound: i64,
    /// One unit's health before modifiers.
    pub(crate) base: Fixed,
}

impl Default for Health {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Health {
    /// A single unit.
    pub fn new(health: i64) -> Self {
        Self::stack(1, health)
    }

    /// `count` units of `health` each. Both are clamped to 1..=1,000,000.
    pub fn stack(count: i64, health: i64) -> Self {
        let count = count.clamp(1, limits::STAT);
        let unit = health.clamp(1, limits::STAT);
        Self { hp: count * unit, count, unit, starting_count: count, hidden_wound: 0, base: Fixed::whole(unit) }
    }

    /// The stack's current total.
    #[inline]
    pub fn hp(&self) -> i64 {
        self.hp
    }

    /// One unit's health times the starting count.
    #[inline]
    pub fn max_hp(&self) -> i64 {
        self.unit * self.starting_count
    }

    /// How many units stand.
    #[inline]
    pub fn count(&self) -> i64 {
        self.count
    }

    /// The health of one unhurt unit.
    pub fn unit(&self) -> i64 {
        self.unit
    }

    /// Whether any unit stands.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }

    /// What the top unit has lost.
    #[inline]
    pub fn wounds(&self) -> i64 {
        self.count * self.unit - self.hp
    }

    /// What the stack has lost, dead units included.
    #[inline]
    pub fn missing(&self) -> i64 {
        self.max_hp() - self.hp
    }

    /// Takes damage, and returns the hp really removed.
    #[inline]
    pub fn hurt(&mut self, damage: i64) -> i64 {
        let damage = damage.max(0);
        if damage >= self.hp {
            self.count = 0;
            return std::mem::take(&mut self.hp);
        }
        self.hp -= damage;
        if self.count > 1 && self.wounds() >= self.unit {
            self.hidden_wound = 0;
            self.recount();
        }
        damage
    }

    /// Mends wounds and regrows units up to the starting count, and returns the hp gained. The dead stay dead.
    pub fn restore(&mut self, amount: i64) -> i64 {
        let gained = if self.is_alive() { amount.clamp(0, self.missing()) } else { 0 };
        self.hp += gained;
        self.recount();
        gained
    }

    /// The most that `Heal` can give: the top unit's wound or, at 0 hp, one unit.
    pub(crate) fn room_in_top_unit(&self) -> i64 {
        if self.is_alive() { self.wounds() } else { self.unit }
    }

    /// Saves a stack at 0 hp, unless the amount is 0 too, and returns the hp gained.
    pub(crate) fn rescue(&mut self, amount: i64) -> i64 {
        if amount > 0 {
            self.raise(self.unit, amount);
        }
        self.hp
    }

    /// Brings a stack back from 0, as units of a given health, with at least 1 hp.
    pub(crate) fn raise(&mut self, unit: i64, hp: i64) {
        self.unit = unit;
        self.hidden_wound = 0;
        self.hp = hp.clamp(1, self.max_hp());
        self.recount();
    }

    /// Gives each unit a new health. The top unit keeps its wound, but does not die of it: the part that no longer
    /// fits comes back as the unit grows again.
    pub(crate) fn resize(&mut self, unit: i64) {
        let whole_wound = self.wounds() + self.hidden_wound;
        let growth = (unit - self.unit).max(0);
        let wound = whole_wound.min(self.wounds() + growth).min(unit - 1);
        self.hidden_wound = whole_wound - wound;
        self.hp = self.count * unit - wound;
        self.unit = unit;
    }

    /// Takes the units and hp that a record gives, and makes the rest fit them.
    pub(crate) fn set(&mut self, count: i64, hp: i64) {
        self.count = count.clamp(i64::from(hp > 0), self.starting_count).min(hp.max(0));
        self.hp = hp.clamp(0, self.count * limits::STAT);
        if self.count > 0 && !(0..self.unit).contains(&self.wounds()) {
            self.unit = (self.hp + self.count - 1) / self.count;
        }
    }

    /// Takes what a battle can change from a copy of this stack.
    #[inline(always)]
    pub(crate) fn take_state(&mut self, copy: Self) {
        self.hp = copy.hp;
        self.count = copy.count;
        self.unit = copy.unit;
        self.hidden_wound = copy.hidden_wound;
    }

    #[inline]
    fn recount(&mut self) {
        self.count = ((self.hp + self.unit - 1) as u64 / self.unit as u64) as i64;
    }
}

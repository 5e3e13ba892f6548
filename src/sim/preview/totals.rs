//! Throws added up into forecasts.

use super::{
    Forecast, Preview, SideEffect, Span,
    throw::{FighterResult, Throw},
};
use crate::rules::{Breakdown, FighterId, Fixed, Name};
use std::collections::BTreeMap;

/// Some throws: how many, and how likely they are together.
#[derive(Clone, Copy, Default)]
struct Count {
    throws: usize,
    weight: f64,
}

impl Count {
    fn add_if(&mut self, is_among_them: bool, weight: f64) {
        if is_among_them {
            self.throws += 1;
            self.weight += weight;
        }
    }

    /// Its share of some throws that include it.
    fn share_of(self, all: Self) -> Fixed {
        if self.throws == 0 {
            return Fixed::ZERO;
        }
        if self.throws == all.throws {
            return Fixed::ONE;
        }
        Fixed::from(self.weight / all.weight).clamp(Fixed(1), Fixed::ONE.minus(Fixed(1)))
    }
}

/// The least of something in throws without a miss, and the most in any.
#[derive(Default)]
struct Ends {
    least: Option<i64>,
    most: i64,
}

impl Ends {
    fn add(&mut self, amount: i64, has_miss: bool) {
        self.most = self.most.max(amount);
        if !has_miss {
            self.least = Some(self.least.map_or(amount, |least| least.min(amount)));
        }
    }
}

/// In how many throws each of some things has happened.
struct Occurrences<T>(BTreeMap<T, usize>);

impl<T> Default for Occurrences<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Ord> Occurrences<T> {
    fn add(&mut self, mut things: Vec<T>) {
        things.sort();
        things.dedup();
        for thing in things {
            *self.0.entry(thing).or_default() += 1;
        }
    }

    /// Each thing, and whether it has happened in every throw.
    fn with_certainty(self, all: Count) -> Vec<(T, bool)> {
        self.0.into_iter().map(|(thing, throws)| (thing, throws == all.throws)).collect()
    }
}

/// What has happened to one fighter, in the throws that have touched it.
#[derive(Default)]
struct FighterTotals {
    throws_without_a_miss: usize,
    damage: Ends,
    weighted_damage: f64,
    kills: Ends,
    healing: Ends,
    shield: Ends,
    is_struck_at: bool,
    tries: Count,
    hits: Count,
    deaths: Count,
    is_immune: bool,
    is_blocked: bool,
    weakest_strike: Option<(i64, Breakdown)>,
    strongest_strike: Option<(i64, Breakdown)>,
    statuses: Occurrences<Name>,
    side_effects: Occurrences<SideEffect>,
}

impl FighterTotals {
    fn add(&mut self, result: FighterResult, has_miss: bool, weight: f64) {
        self.throws_without_a_miss += usize::from(!has_miss);
        self.damage.add(result.damage, has_miss);
        self.weighted_damage += weight * result.damage as f64;
        self.kills.add(result.kills, has_miss);
        self.healing.add(result.healing, has_miss);
        self.shield.add(result.shield, has_miss);
        self.is_struck_at |= result.is_hit_at_first.is_some();
        self.tries.add_if(result.is_aimed_at || result.is_hit_at_first.is_some(), weight);
        self.hits.add_if(result.is_hit_at_first.unwrap_or(result.is_aimed_at), weight);
        self.deaths.add_if(result.has_died, weight);
        self.is_immune |= result.is_immune;
        self.is_blocked |= result.is_blocked;
        let strikes = [self.weakest_strike, self.strongest_strike, result.first_strike];
        self.weakest_strike = strikes.into_iter().flatten().min_by_key(|strike| strike.0);
        self.strongest_strike = strikes.into_iter().flatten().max_by_key(|strike| strike.0);
        self.statuses.add(result.statuses);
        self.side_effects.add(result.side_effects);
    }

    fn forecast(self, all: Count, throws_without_a_miss: usize, is_exact: bool) -> Forecast {
        let may_be_untouched = self.throws_without_a_miss < throws_without_a_miss;
        let span = |ends: Ends| Span { least: ends.least.filter(|_| !may_be_untouched).unwrap_or(0), most: ends.most };
        Forecast {
            damage: span(self.damage),
            mean_damage: self.weighted_damage / all.weight,
            kills: span(self.kills),
            healing: span(self.healing),
            shield: span(self.shield),
            to_hit: self.is_struck_at.then(|| self.hits.share_of(self.tries)),
            to_kill: self.deaths.share_of(all),
            is_exact,
            is_immune: self.is_immune,
            is_blocked: self.is_blocked,
            breakdown: self.weakest_strike.zip(self.strongest_strike).map(|(weak, strong)| [weak.1, strong.1]),
            statuses: self.statuses.with_certainty(all),
            side_effects: self.side_effects.with_certainty(all),
        }
    }
}

/// All the throws so far.
#[derive(Default)]
pub(super) struct Totals {
    all: Count,
    throws_without_a_miss: usize,
    fighters: BTreeMap<FighterId, FighterTotals>,
}

impl Totals {
    pub fn add(&mut self, throw: Throw, weight: f64) {
        self.all.add_if(true, weight);
        self.throws_without_a_miss += usize::from(!throw.has_miss);
        for (fighter, result) in throw.results {
            self.fighters.entry(fighter).or_default().add(result, throw.has_miss, weight);
        }
    }

    /// The forecasts of those to whom anything may happen.
    pub fn preview(self, is_exact: bool) -> Preview {
        let Self { all, throws_without_a_miss, fighters } = self;
        let nothing = Forecast { is_exact, ..Forecast::default() };
        fighters
            .into_iter()
            .map(|(fighter, totals)| (fighter, totals.forecast(all, throws_without_a_miss, is_exact)))
            .filter(|(_, forecast)| *forecast != nothing)
            .collect()
    }
}

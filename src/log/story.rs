//! The log for people.

use crate::rules::{Ability, Breakdown, DamageTaken, Event, FighterId, Fixed, Name, Outcome, Place, Setup, Team};
use std::{collections::HashMap, fmt::Display};

/// `1 turn`, `3 turns`.
pub(crate) fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Tells each event in a sentence.
#[derive(Clone, Debug)]
pub(crate) struct Story {
    teams: [Team; 2],
    /// Each fighter's name, and whether it came as a stack.
    fighters: HashMap<FighterId, (Name, bool)>,
    namesakes: HashMap<Name, usize>,
    /// Whether a strike's breakdown is spelt out.
    shows_sums: bool,
    /// Whether all who are there from the start have been listed.
    has_opened: bool,
}

impl Story {
    pub fn new(setup: &Setup) -> Self {
        let mut namesakes = HashMap::new();
        for fighter in &setup.fighters {
            *namesakes.entry(fighter.name()).or_default() += 1;
        }
        Self { teams: setup.teams.clone(), fighters: HashMap::new(), namesakes, shows_sums: true, has_opened: false }
    }

    /// The same story in shorter lines.
    pub fn without_sums(self) -> Self {
        Self { shows_sums: false, ..self }
    }

    /// A fighter's name, with its id if it shares the name.
    pub fn name(&self, id: FighterId) -> String {
        match self.fighters.get(&id) {
            Some((name, _)) if self.namesakes.get(name).is_none_or(|&count| count < 2) => name.to_string(),
            Some((name, _)) => format!("{name} #{id}"),
            None => format!("Monster {id}"),
        }
    }

    pub fn tell(&mut self, event: &Event) -> Option<String> {
        if let Event::Joined { fighter, name, count, by, .. } = event {
            self.fighters.insert(*fighter, (name.clone(), *count > 1));
            *self.namesakes.entry(name.clone()).or_default() += usize::from(by.is_some());
        }
        self.has_opened |= !matches!(event, Event::Joined { by: None, .. });
        let name = |id: &FighterId| self.name(*id);
        let sentence = match event {
            Event::Turn { .. } | Event::Resumed { .. } | Event::Triggered { .. } => return None,
            Event::Used { ability, .. } if &**ability == Ability::ATTACK_NAME => return None,
            Event::Round { round } => return Some(format!("Round {round}")),
            Event::End { outcome, rounds } => return Some(ending(&self.teams, outcome, *rounds)),
            Event::Joined { fighter, side, count, hp, by, place, rank, .. } => {
                let stack = if *count > 1 { format!("{count} × {}", name(fighter)) } else { name(fighter) };
                let team = &self.teams[side.index()].name;
                let place = off_field(*place);
                match (by, rank) {
                    (None, _) if !self.has_opened => return Some(format!("{team}: {stack}, {hp} hp{place}")),
                    (None, _) => format!("{stack} arrives for {team} with {hp} hp{place}"),
                    (Some(by), None) => format!("{} summons {stack}{place}", name(by)),
                    (Some(by), Some(rank)) => format!("{} summons {stack} into rank {rank}", name(by)),
                }
            }
            Event::Moved { fighter, from, to, rank } => match (from, to, rank) {
                (Place::Field, _, Some(rank)) => format!("{} moves to rank {rank}", name(fighter)),
                (_, _, Some(_)) => format!("{} comes on", name(fighter)),
                (_, Place::Bench, _) => format!("{} goes to the bench", name(fighter)),
                _ => format!("{} stands aside", name(fighter)),
            },
            Event::Swapped { fighter, with } => format!("{} trades places with {}", name(fighter), name(with)),
            Event::Revived { target, hp, place, .. } => {
                format!("{} returns with {hp} hp{}", name(target), off_field(*place))
            }
            Event::Skipped { fighter, status } => format!("{} loses its turn to {status}", name(fighter)),
            Event::Declared { fighter, ability: Some(ability), target, in_view: true } => match target {
                Some(target) => format!("{} readies {ability} for {}", name(fighter), name(target)),
                None => format!("{} readies {ability}", name(fighter)),
            },
            Event::Declared { .. } => return None,
            Event::Forfeited { fighter, ability: Some(ability) } => {
                format!("{} can no longer use {ability}", name(fighter))
            }
            Event::ExtraTurn { fighter } => format!("{} gains an extra turn", name(fighter)),
            Event::Delayed { fighter, by } if *by < Fixed::ZERO => format!("{} is hastened", name(fighter)),
            Event::Delayed { fighter, .. } => format!("{} is delayed", name(fighter)),
            Event::Passed { fighter } | Event::Forfeited { fighter, ability: None } => {
                format!("{} has nothing to do", name(fighter))
            }
            Event::Used { fighter, ability, .. } => format!("{} uses {ability}", name(fighter)),
            Event::Strike { attacker, critical, harm, breakdown, .. } => {
                let verb = if *critical { "critically strikes" } else { "strikes" };
                let with =
                    if &*harm.cause == Ability::ATTACK_NAME { String::new() } else { format!(" with {}", harm.cause) };
                format!(
                    "{} {verb} {}{with} for {}{}{}",
                    name(attacker),
                    name(&harm.target),
                    harm.damage,
                    if self.shows_sums { sum(breakdown) } else { String::new() },
                    self.losses(harm)
                )
            }
            Event::Evaded { attacker, target } => format!("{} evades {}", name(target), name(attacker)),
            Event::Waited { fighter } => format!("{} waits until the end of the round", name(fighter)),
            Event::Rolled { fighter, target, name: named, value } => {
                let on = if target == fighter { String::new() } else { format!(" on {}", name(target)) };
                format!("The {} is {value} ({}{on})", named.replace('_', " "), name(fighter))
            }
            Event::Redirected { from, to } => format!("{} steps in for {}", name(to), name(from)),
            Event::Cancelled { target, cause, status } => format!("{status} keeps {cause} off {}", name(target)),
            Event::Missed { attacker, target, .. } => format!("{} misses {}", name(attacker), name(target)),
            Event::Immune { target, cause, .. } => format!("{} is immune to {cause}", name(target)),
            Event::Hurt { harm, .. } => {
                format!("{} takes {} from {}{}", name(&harm.target), harm.damage, harm.cause, self.losses(harm))
            }
            Event::Healed { target, hp, .. } if event.is_rescue() => {
                format!("{} clings on with {hp} hp", name(target))
            }
            Event::Healed { target, amount, revived: 0, .. } => format!("{} regains {amount} hp", name(target)),
            Event::Healed { target, amount, revived, .. } => {
                format!("{} regains {amount} hp and {}", name(target), plural(revived, "unit"))
            }
            Event::Shielded { target, amount, .. } => format!("{} gains a shield of {amount}", name(target)),
            Event::Applied { target, status, turns: None, .. } => format!("{} gains {status}", name(target)),
            Event::Applied { target, status, turns: Some(turns), .. } => {
                format!("{} gains {status} for {}", name(target), plural(turns, "turn"))
            }
            Event::Resisted { target, status } => format!("{} is immune to {status}", name(target)),
            Event::Ended { fighter, status, cleansed: true } => format!("{} is cleansed of {status}", name(fighter)),
            Event::Ended { fighter, status, .. } => format!("{status} wears off {}", name(fighter)),
            Event::Changed { by: Fixed::ZERO, .. } | Event::TeamChanged { by: Fixed::ZERO, .. } => return None,
            Event::Changed { target, stat, by, value } => {
                format!("{}'s {stat} {} to {value}", name(target), if *by > Fixed::ZERO { "rises" } else { "falls" })
            }
            Event::TeamChanged { side, stat, by, value } => {
                let way = if *by > Fixed::ZERO { "up" } else { "down" };
                format!("{}: {stat} {way} to {value}", self.teams[side.index()].name)
            }
            Event::Resized { fighter, hp, max_hp } => format!("{} now has {hp} of {max_hp} hp", name(fighter)),
            Event::Died { fighter, .. } => format!("{} falls", name(fighter)),
            Event::Left { fighter } => format!("{} leaves the field", name(fighter)),
        };
        Some(format!("  {sentence}"))
    }

    fn losses(&self, harm: &DamageTaken) -> String {
        let is_stack = self.fighters.get(&harm.target).is_some_and(|fighter| fighter.1);
        let parts = [
            (harm.absorbed > 0).then(|| format!("{} absorbed", harm.absorbed)),
            (is_stack && harm.kills > 0).then(|| format!("{} killed", harm.kills)),
            (harm.hp > 0)
                .then(|| if is_stack { format!("{} left", harm.count) } else { format!("{} hp left", harm.hp) }),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) }
    }
}

fn off_field(place: Place) -> &'static str {
    match place {
        Place::Bench => ", on the bench",
        Place::Aside => ", standing by",
        Place::Field | Place::Waiting | Place::Dead | Place::Gone => "",
    }
}

/// How a battle ended, in a sentence.
pub(crate) fn ending(teams: &[Team; 2], outcome: &Outcome, rounds: u64) -> String {
    let rounds = plural(rounds, "round");
    match outcome {
        Outcome::Win(side) => format!("Victory for {} after {rounds}", teams[side.index()].name),
        Outcome::Draw => format!("A draw after {rounds}: both teams have fallen"),
        Outcome::Timeout => format!("A timeout after {rounds}: both teams still stand"),
        Outcome::Runaway(causes) => format!("Stopped: {}", crate::rules::Runaway(causes.clone())),
    }
}

/// ` (20 base − 5 defense)`, or nothing if one part is all of it.
fn sum(breakdown: &Breakdown) -> String {
    let term = |(index, (name, amount)): (usize, (&str, i64))| match (index, amount < 0) {
        (0, _) => format!("{amount} {name}"),
        (_, true) => format!(" − {} {name}", -amount),
        (_, false) => format!(" + {amount} {name}"),
    };
    let terms: Vec<_> = breakdown.all().into_iter().filter(|part| part.1 != 0).enumerate().map(term).collect();
    if terms.len() < 2 { String::new() } else { format!(" ({})", terms.concat()) }
}

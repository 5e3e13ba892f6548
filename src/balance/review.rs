//! A played battle looked back on: how the odds moved, where they turned, and who did what.

use super::{Batch, Watch};
use crate::{
    rules::{Ai, Command, Event, FighterId, Outcome, Setup, Side},
    sim::Snapshot,
};
use std::{collections::BTreeMap, sync::Arc};

/// The most moments whose odds are worked out.
const MOMENTS: usize = 80;

/// The AIs that live odds assume: the teams' own, but `Greedy` for `Lookahead`, which is too slow to play out.
pub fn assumed_ais(setup: &Setup) -> [Ai; 2] {
    setup.ais().map(|ai| if ai == Ai::Lookahead { Ai::Greedy } else { ai })
}

/// What one fighter did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FighterTotals {
    /// The hp that it removed from foes.
    pub damage: i64,
    /// The hp and shields that it gave its own team.
    pub support: i64,
    /// The foes' units that it killed.
    pub kills: i64,
}

/// The story of a battle in numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BattleReview {
    /// After so many commands, the first team's chance, with half of any draw or timeout.
    pub chances: Vec<(usize, f64)>,
    /// The place in `chances` after which the odds moved most towards the winner, and the round that it was in.
    pub turning_point: Option<(usize, u64)>,
    /// What each fighter did.
    pub totals: BTreeMap<FighterId, FighterTotals>,
    sides: BTreeMap<FighterId, Side>,
    /// For each fighter at 0 hp, the foe that brought it there.
    killers: BTreeMap<FighterId, FighterId>,
}

/// Evenly spaced moments of a battle, each with the number of commands before it.
struct Moments {
    kept: Vec<(usize, Snapshot)>,
    commands: usize,
    stride: usize,
}

impl Moments {
    fn new(all_commands: usize) -> Self {
        Self { kept: Vec::new(), commands: 0, stride: all_commands.div_ceil(MOMENTS).max(1) }
    }

    /// Takes the battle as it stands before each command.
    fn pass(&mut self, battle: &Snapshot) {
        if self.commands.is_multiple_of(self.stride) {
            self.kept.push((self.commands, battle.clone()));
        }
        self.commands += 1;
    }

    fn ending_with(mut self, end: &Snapshot) -> Vec<(usize, Snapshot)> {
        self.kept.push((self.commands, end.clone()));
        self.kept
    }
}

impl BattleReview {
    /// Plays the commands again. It sends the totals as soon as it has them, and then the whole.
    pub fn write(mut battle: Snapshot, commands: &[Command], watch: &Watch, send: impl Fn(Self)) {
        let mut review = Self::default();
        let mut moments = Moments::new(commands.len());
        battle.advance().iter().for_each(|event| review.credit(event));
        for command in commands.iter().take_while(|_| !watch.is_stopped()) {
            moments.pass(&battle);
            let Ok(events) = battle.apply_command(command) else { break };
            events.iter().chain(&battle.advance()).for_each(|event| review.credit(event));
        }
        review.add_chances(moments, battle, watch, send);
    }

    /// The same from a record's events alone, for one that today's rules would play differently.
    pub(crate) fn read(setup: Arc<Setup>, record: &[Event], watch: &Watch, send: impl Fn(Self)) {
        let mut review = Self::default();
        let mut moments = Moments::new(Event::count_commands(record));
        let mut battle = Snapshot::at_start_of(record, setup);
        for event in record.iter().take_while(|_| !watch.is_stopped()) {
            if event.is_command() {
                moments.pass(&battle);
            }
            battle.follow(event);
            review.credit(event);
        }
        review.add_chances(moments, battle, watch, send);
    }

    fn add_chances(mut self, moments: Moments, battle: Snapshot, watch: &Watch, send: impl Fn(Self)) {
        send(self.clone());
        let is_slow = battle.setup.searching_ai().is_some();
        let runs = (if is_slow { 400 } else { 1_500 } / battle.fighters().len().max(1) as u64).clamp(2, 150);
        let moments = moments.ending_with(&battle);
        for (index, moment) in &moments {
            let Ok([first, second]) = Batch::of(runs).odds(moment, assumed_ais(&battle.setup), watch) else { return };
            self.chances.push((*index, (1.0 + first.rate - second.rate) / 2.0));
        }
        if let Some(&Outcome::Win(winner)) = battle.outcome() {
            let gains = self
                .chances
                .windows(2)
                .map(|pair| (pair[1].1 - pair[0].1) * if winner == Side::First { 1.0 } else { -1.0 });
            let greatest = gains.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|greatest| greatest.1 >= 0.05);
            self.turning_point = greatest.map(|(place, _)| (place, moments[place].1.round()));
        }
        send(self);
    }

    fn credit(&mut self, event: &Event) {
        if let Event::Healed { target, .. } | Event::Died { fighter: target, .. } = event
            && let Some(killer) = self.killers.remove(target)
            && event.is_rescue()
        {
            self.totals.entry(killer).or_default().kills -= 1;
        }
        let are_allies = |one, other| self.sides.get(&one) == self.sides.get(&other);
        match *event {
            Event::Joined { fighter, side, .. } => {
                self.sides.insert(fighter, side);
            }
            Event::Strike { attacker: by, ref harm, .. } | Event::Hurt { by, ref harm }
                if !are_allies(by, harm.target) =>
            {
                let totals = self.totals.entry(by).or_default();
                totals.damage = totals.damage.saturating_add(harm.removed);
                totals.kills = totals.kills.saturating_add(harm.kills);
                if harm.hp == 0 {
                    self.killers.insert(harm.target, by);
                }
            }
            Event::Healed { by, target, amount, .. }
            | Event::Revived { by, target, hp: amount, .. }
            | Event::Shielded { by, target, amount, .. }
                if are_allies(by, target) =>
            {
                let totals = self.totals.entry(by).or_default();
                totals.support = totals.support.saturating_add(amount);
            }
            _ => {}
        }
    }
}

//! The strongest teams and line orders, and what beats each.
//!
//! A search keeps a few leaders, and races them against every line that differs in one place. In a race all play the
//! same battles, and the worse half drops out after each stage, so the battles go to the lines that are still in doubt.

use super::{
    Roster,
    arena::{Arena, Line, shuffle},
    threads::added,
};
use crate::{
    balance::{Batch, Error, Rate, Watch, batch::usual_runs, outcomes::Outcomes},
    rules::{Ai, Dice, Draws, FighterId, Name, Setup, Side, mix},
};
use serde::Serialize;
use std::{cmp::Reverse, collections::BTreeSet};

/// The teams that are reported.
const TEAMS: usize = 5;
/// The most times that a search moves on from its leaders.
const GENERATIONS: usize = 6;
/// A search for what beats one team has this part of the battles, fewer generations and fewer leaders.
const COUNTER_PARTS: u64 = 4;
const COUNTER_GENERATIONS: usize = 3;
const COUNTER_LEADERS: usize = 2;
/// The random lines that a search starts from, for each creature.
const STARTERS: usize = 12;
/// The orders of a line that are drawn, which for 4 stacks is nearly always all 24.
const ORDERS: usize = 120;
/// The fewest battles that a line plays in a stage.
const FEWEST_RUNS: u64 = 4;
/// What a win counts for, beside the lead in hp, which tells lines apart that always win or always lose.
const WIN: i64 = 4_000;

/// So many units of a creature.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DraftedStack {
    /// Its name.
    pub creature: Name,
    /// The whole units that the budget buys.
    pub count: i64,
}

/// A line, and how it did on seeds that the search did not use.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DraftedLine {
    /// From the front.
    pub line: Vec<DraftedStack>,
    /// Its wins over all its battles.
    pub win_rate: Rate,
    /// Its draws and timeouts.
    pub unwon_rate: f64,
}

/// One of the strongest teams, in its best order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DraftedTeam {
    /// How it does against the foes.
    #[serde(flatten)]
    pub best: DraftedLine,
    /// The same in a random order.
    pub in_any_order: Rate,
    /// The team that was found to do best against it, if that clearly wins more often than it loses.
    pub beaten_by: Option<DraftedLine>,
}

/// The strongest teams that were found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Draft {
    /// What each stack is worth.
    pub budget: i64,
    /// The stacks in a team.
    pub team_size: usize,
    /// The AI that played them.
    pub ai: Ai,
    /// The team that they faced, or `None` for all comers.
    pub against: Option<Name>,
    /// The battles behind each rate.
    pub runs: u64,
    /// The best first.
    pub teams: Vec<DraftedTeam>,
    /// The creatures that were left out.
    pub left_out: Vec<Name>,
}

/// Whom lines are judged against.
#[derive(Clone, Copy)]
enum Foes<'a> {
    AllComers,
    Line(&'a Line),
    /// The second team of the roster's setup.
    Given,
}

struct Search<'a> {
    roster: &'a Roster,
    foes: Foes<'a>,
    /// Each stage of a race is one of these, on seeds of its own.
    batch: Batch,
    watch: &'a Watch,
    dice: Dice,
}

/// A line's creatures, whatever their order.
fn members(line: &Line) -> BTreeSet<usize> {
    line.iter().copied().collect()
}

impl Roster {
    /// The battles for each rate of a draft that settle it in a few seconds.
    pub fn usual_draft_runs(&self, against: Option<&Setup>) -> u64 {
        usual_runs(8_000, against.unwrap_or(&self.setup).ais())
    }

    /// Searches for the strongest teams: in place of a battle's first team, or else against all comers.
    pub fn draft(&self, against: Option<&Setup>, batch: &Batch, watch: &Watch) -> Result<Draft, Error> {
        // That is about the stages of all the races, and the checks.
        watch.plan(batch.runs.saturating_mul(100));
        let roster = against.map_or_else(|| self.clone(), |setup| self.set_against(setup));
        let foes = if against.is_some() { Foes::Given } else { Foes::AllComers };
        let mut search = Search::new(&roster, foes, batch.for_stage(0), watch);
        let mut teams = Vec::new();
        for (leader, stage) in search.strongest(TEAMS, GENERATIONS)?.iter().zip(1..) {
            let line = search.best_order(leader)?;
            teams.push(DraftedTeam {
                best: self.drafted(&line, roster.check(&line, false, foes, batch, watch)?),
                in_any_order: roster.check(&line, true, foes, batch, watch)?.win_rate(),
                beaten_by: self.counter_to(&line, &batch.for_stage(stage), watch)?,
            });
        }
        teams.sort_by(|a, b| b.best.win_rate.rate.total_cmp(&a.best.win_rate.rate));
        Ok(Draft {
            budget: self.budget,
            team_size: self.team_size,
            ai: roster.setup.teams[0].ai,
            against: against.map(|setup| setup.teams[1].name.clone()),
            runs: batch.runs,
            teams,
            left_out: self.left_out.clone(),
        })
    }

    /// The same roster facing a battle's second team, whose ids come after the drafted team's.
    fn set_against(&self, battle: &Setup) -> Self {
        let mut setup = battle.clone();
        setup.fighters.retain(|bundle| bundle.fighter.side == Side::Second);
        let mut by_id: Vec<_> = setup.fighters.iter_mut().map(|bundle| &mut bundle.fighter).collect();
        by_id.sort_by_key(|fighter| fighter.id);
        for (fighter, id) in by_id.into_iter().zip(self.team_size as u32 + 1..) {
            fighter.id = FighterId(id);
        }
        Self { setup, ..self.clone() }
    }

    fn counter_to(&self, line: &Line, batch: &Batch, watch: &Watch) -> Result<Option<DraftedLine>, Error> {
        let foes = Foes::Line(line);
        let stages = Batch { runs: batch.runs.div_ceil(COUNTER_PARTS), ..*batch };
        let leaders = Search::new(self, foes, stages, watch).strongest(COUNTER_LEADERS, COUNTER_GENERATIONS)?;
        let Some(counter) = leaders.first() else { return Ok(None) };
        let outcomes = self.check(counter, false, foes, batch, watch)?;
        Ok((outcomes.score().low > 0.5).then(|| self.drafted(counter, outcomes)))
    }

    fn drafted(&self, line: &Line, outcomes: Outcomes) -> DraftedLine {
        let stack = |&creature: &usize| DraftedStack {
            creature: self.name(creature),
            count: self.budget / self.cost(creature),
        };
        let unwon_rate = outcomes.draw_rate() + outcomes.timeout_rate();
        DraftedLine { line: line.iter().map(stack).collect(), win_rate: outcomes.win_rate(), unwon_rate }
    }

    fn check(
        &self,
        line: &Line,
        is_shuffled: bool,
        foes: Foes,
        batch: &Batch,
        watch: &Watch,
    ) -> Result<Outcomes, Error> {
        let play = |arena: &mut Arena, _, total: &mut Outcomes| {
            let mut line = line.clone();
            if is_shuffled {
                shuffle(&mut line, &mut arena.dice);
            }
            *total += foes.meet(&line, arena)?;
            Ok(())
        };
        self.play(batch, watch, Outcomes::default, play, |total, more| total + more)
    }
}

impl Foes<'_> {
    fn meet(self, line: &Line, arena: &mut Arena) -> Result<Outcomes, Error> {
        match self {
            Self::AllComers => {
                let mut foes = Vec::new();
                arena.fill(&mut foes, &[]);
                arena.fight([line, &foes])
            }
            Self::Line(foes) => arena.fight([line, foes]),
            Self::Given => arena.fight_given_team(line),
        }
    }
}

impl<'a> Search<'a> {
    fn new(roster: &'a Roster, foes: Foes<'a>, batch: Batch, watch: &'a Watch) -> Self {
        Self { roster, foes, batch, watch, dice: Dice::new(mix(batch.seed, 0)) }
    }

    /// So many lines, no two of the same creatures, the strongest first.
    fn strongest(&mut self, count: usize, generations: usize) -> Result<Vec<Line>, Error> {
        let starters = (0..STARTERS * self.roster.len()).map(|_| self.random_line()).collect();
        let mut leaders = self.race(Vec::new(), starters, count)?;
        for _ in 0..generations {
            let rivals = leaders.iter().flat_map(|leader| self.neighbours(leader)).collect();
            let before: BTreeSet<_> = leaders.iter().map(members).collect();
            leaders = self.race(leaders, rivals, count)?;
            if leaders.iter().all(|leader| before.contains(&members(leader))) {
                break;
            }
        }
        Ok(leaders)
    }

    fn best_order(&mut self, line: &Line) -> Result<Line, Error> {
        let mut order = line.clone();
        let mut next_order = |_| {
            shuffle(&mut order, &mut self.dice);
            order.clone()
        };
        let orders: BTreeSet<_> = (0..ORDERS).map(&mut next_order).collect();
        let mut lines: Vec<_> = orders.into_iter().filter(|order| order != line).collect();
        lines.insert(0, line.clone());
        let mut lines = lines.into_iter().map(|line| (0, line)).collect::<Vec<_>>();
        while lines.len() > 1 {
            self.play_stage(&mut lines, self.batch.runs.div_ceil(COUNTER_PARTS))?;
            lines.truncate(lines.len().div_ceil(2));
        }
        Ok(lines.swap_remove(0).1)
    }

    fn random_line(&mut self) -> Line {
        let mut line = Vec::new();
        while line.len() < self.roster.team_size {
            let creature = self.dice.pick(self.roster.len());
            if !line.contains(&creature) {
                line.push(creature);
            }
        }
        line
    }

    /// Every line with one creature replaced, or two swapped.
    fn neighbours(&self, line: &Line) -> Vec<Line> {
        let mut lines = Vec::new();
        for place in 0..line.len() {
            for creature in (0..self.roster.len()).filter(|&creature| creature != line[place]) {
                let mut changed = line.clone();
                match line.iter().position(|&other| other == creature) {
                    Some(other) => changed.swap(place, other),
                    None => changed[place] = creature,
                }
                lines.push(changed);
            }
        }
        lines
    }

    /// The best so many of the leaders and of as many rivals as there are battles for.
    fn race(&mut self, leaders: Vec<Line>, rivals: BTreeSet<Line>, count: usize) -> Result<Vec<Line>, Error> {
        let is_the_foe = |line: &Line| matches!(self.foes, Foes::Line(foe) if members(foe) == members(line));
        let mut rivals: Vec<_> =
            rivals.into_iter().filter(|line| !leaders.contains(line) && !is_the_foe(line)).collect();
        shuffle(&mut rivals, &mut self.dice);
        rivals.truncate(((self.batch.runs / FEWEST_RUNS) as usize).max(4 * count));
        let mut lines: Vec<_> = leaders.into_iter().chain(rivals).map(|line| (0, line)).collect();
        loop {
            self.play_stage(&mut lines, self.batch.runs)?;
            let half = lines.len().div_ceil(2).max(count);
            if half <= 8 * count {
                let mut seen = BTreeSet::new();
                lines.retain(|(_, line)| seen.insert(members(line)));
            }
            lines.truncate(half);
            if lines.len() <= count {
                return Ok(lines.into_iter().map(|(_, line)| line).collect());
            }
        }
    }

    /// Shares some battles out among lines, adds to the merit of each, and sorts them by it.
    fn play_stage(&mut self, lines: &mut [(i64, Line)], runs: u64) -> Result<(), Error> {
        let runs_each = (runs / lines.len().max(1) as u64).max(FEWEST_RUNS);
        self.batch = self.batch.for_stage(1);
        let play = |arena: &mut Arena, run: u64, merits: &mut Vec<i64>| {
            let place = (run / runs_each) as usize;
            arena.begin(run % runs_each);
            let [wins, losses, ..] = self.foes.meet(&lines[place].1, arena)?.counts;
            merits[place] += WIN * (wins as i64 - losses as i64) + arena.lead_in_hp();
            Ok(())
        };
        let batch = Batch { runs: runs_each * lines.len() as u64, ..self.batch };
        let merits = self.roster.play(&batch, self.watch, || vec![0; lines.len()], play, added)?;
        lines.iter_mut().zip(merits).for_each(|((total, _), merit)| *total += merit);
        lines.sort_by_key(|&(merit, _)| Reverse(merit));
        Ok(())
    }
}

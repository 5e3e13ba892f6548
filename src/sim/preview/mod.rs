//! What a command may do, found by running the real rules on copies of the battle.

mod loaded;
mod side_effect;
mod throw;
mod totals;

pub use side_effect::SideEffect;

use super::{EveryThrow, Sim, Snapshot};
use crate::rules::{Breakdown, Chance, Choice, Command, Dice, FighterId, Fixed, Illegal, Name, Slot};
use loaded::{Bias, LoadedDice};
use std::{collections::BTreeMap, fmt};
use throw::Throw;
use totals::Totals;

/// The most throws of the dice for one preview.
const THROWS: usize = 10_000;
/// Fighters copied in all for those throws, so that a huge battle gets fewer.
const COPY_BUDGET: usize = 300_000;
/// Where the dice fall in too many ways, one throw in so many of that budget is made, at random.
const THROWS_FOR_EACH_SAMPLE: usize = 4;

/// The least and the most of something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The least, when every strike lands that can.
    pub least: i64,
    /// The most.
    pub most: i64,
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most { write!(f, "{}", self.most) } else { write!(f, "{}–{}", self.least, self.most) }
    }
}

/// What a command may do to one fighter. A chance is 0 or 1 only if no throw went the other way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The damage that it takes, counters included.
    pub damage: Span,
    /// The same on average, misses included.
    pub mean_damage: f64,
    /// The units that it loses.
    pub kills: Span,
    /// The hp that it gains.
    pub healing: Span,
    /// The shield that it gains.
    pub shield: Span,
    /// The chance that the first try at it lands, if it is struck at or could be missed.
    pub to_hit: Option<Fixed>,
    /// The chance that it dies.
    pub to_kill: Fixed,
    /// Whether the chances and the mean come from every way in which the dice can fall, and not from a sample.
    pub is_exact: bool,
    /// Whether it is immune to a strike.
    pub is_immune: bool,
    /// Whether a trigger may keep something from landing on it.
    pub is_blocked: bool,
    /// The first strike on it, at its weakest and its strongest.
    pub breakdown: Option<[Breakdown; 2]>,
    /// The statuses that it may gain, and whether each is certain.
    pub statuses: Vec<(Name, bool)>,
    /// What else may happen to it, and whether each is certain.
    pub side_effects: Vec<(SideEffect, bool)>,
}

/// What a command may do, by fighter.
pub type Preview = BTreeMap<FighterId, Forecast>;

impl Snapshot {
    /// What a command may do. It never sees the battle's own dice.
    pub fn preview(&self, command: &Command) -> Result<Preview, Illegal> {
        self.preview_within(command, THROWS)
    }

    /// The same, from at most so many throws of fair dice.
    pub(crate) fn preview_within(&self, command: &Command, throws: usize) -> Result<Preview, Illegal> {
        let battle = self.view();
        let actor = battle.scheduler.chooser().ok_or(Illegal::NobodysTurn)?;
        let mut trial = Trial { start: self, actor, choice: battle.check(command)?, copy: Sim::default() };
        let throws = throws.min(COPY_BUDGET / self.fighters().len().max(1));
        Ok(trial.exactly(throws).unwrap_or_else(|| trial.by_sample(throws.div_ceil(THROWS_FOR_EACH_SAMPLE))))
    }
}

/// A choice that is tried again and again.
struct Trial<'a> {
    start: &'a Snapshot,
    actor: Slot,
    choice: Choice,
    copy: Sim,
}

impl Trial<'_> {
    /// From every way in which the dice can fall, unless there are too many.
    fn exactly(&mut self, most_throws: usize) -> Option<Preview> {
        let mut totals = Totals::default();
        let mut dice = EveryThrow::new();
        for _ in 0..most_throws {
            let throw = self.throw(&mut dice, None);
            totals.add(throw, dice.probability);
            if dice.ways_of_this_run() > most_throws as f64 {
                break;
            }
            if !dice.advance() {
                return Some(totals.preview(true));
            }
        }
        None
    }

    /// From fair throws, and from loaded ones, which find the ends and weigh nothing.
    fn by_sample(&mut self, samples: usize) -> Preview {
        let mut totals = Totals::default();
        let mut dice = Dice::new(u64::MAX);
        for first in Bias::ALL {
            for second in Bias::ALL {
                totals.add(self.throw(&mut dice, Some([first, second])), 0.0);
            }
        }
        for _ in 0..samples {
            totals.add(self.throw(&mut dice, None), 1.0);
        }
        totals.preview(false)
    }

    fn throw(&mut self, fair: &mut dyn Chance, biases: Option<[Bias; 2]>) -> Throw {
        let mut dice = LoadedDice::new(fair, biases);
        let mut chance: &mut dyn Chance = &mut dice;
        let mut events = Vec::new();
        self.copy.copy_from(self.start.view(), Dice::new(0));
        self.copy.try_out_on(&self.start.setup, self.actor, self.choice, &mut chance, &mut events);
        Throw::new(events, dice.has_missed)
    }
}

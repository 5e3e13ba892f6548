//! The positions that a battle can be in between commands, with equal ones merged.

use super::tally::column_of;
use crate::{
    rules::{BattleRef, Chance, Choice, Dice, KeyWriter, Outcome, Relevant, Runaway, Setup, Sink, Slot, limits},
    sim::{Flat, Sim},
};
use bevy::platform::collections::HashMap;

/// Where a move leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Destination {
    /// By its number. The battle starts in position 0.
    Position(usize),
    /// An outcome, by its [`column_of`].
    End(usize),
}

/// What has come of playing a position on, with one fall of the dice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Move {
    pub to: Destination,
    /// How many rounds begin on the way.
    pub rounds: u64,
}

/// Why a move cannot be followed.
pub(super) enum Obstacle {
    Runaway(Runaway),
    /// There are more positions than this.
    TooManyPositions(usize),
}

/// The positions met so far.
pub(super) struct Positions {
    /// The scenario, without its limit on rounds, so that positions need not differ by round.
    pub setup: Setup,
    /// By number, until each is taken to be played.
    unplayed: Vec<Option<Box<Sim>>>,
    by_key: HashMap<Box<[u8]>, usize>,
    keys: KeyWriter,
    /// The battle as the last move has left it.
    pub after: Sim,
    /// The fighters in all the positions.
    fighters_kept: usize,
}

impl Positions {
    pub fn new(setup: &Setup, relevant: Relevant) -> Self {
        let mut setup = setup.clone();
        setup.rules.max_rounds = u64::MAX;
        Self {
            unplayed: vec![Some(Sim::new(&setup, 0).into())],
            by_key: HashMap::default(),
            keys: KeyWriter::new(relevant),
            after: Sim::default(),
            fighters_kept: 0,
            setup,
        }
    }

    pub fn len(&self) -> usize {
        self.unplayed.len()
    }

    /// A position, the first time that it is asked for.
    pub fn take(&mut self, number: usize) -> Option<Box<Sim>> {
        self.unplayed.get_mut(number)?.take()
    }

    /// Plays a position on to its next command. If one is due now, `choose` gives it.
    pub fn play<D: Chance>(
        &mut self,
        from: &Sim,
        dice: &mut D,
        sink: &mut impl Sink,
        choose: impl FnOnce(BattleRef<'_, Flat>, Slot, &mut D) -> Choice,
    ) -> Result<Move, Obstacle> {
        self.after.copy_from(from.view(&self.setup), Dice::new(0));
        self.after.play_to_next_command(&self.setup, dice, sink, choose);
        let to = match self.after.outcome() {
            Some(Outcome::Runaway(causes)) => return Err(Obstacle::Runaway(Runaway(causes.clone()))),
            Some(outcome) => Destination::End(column_of(outcome)),
            None => Destination::Position(self.number_of_after()?),
        };
        Ok(Move { to, rounds: self.after.scheduler.round() - from.scheduler.round() })
    }

    fn number_of_after(&mut self) -> Result<usize, Obstacle> {
        let fighters = self.after.fighters.bundles();
        let key = self.keys.key(self.after.view(&self.setup), fighters);
        if let Some(&known) = self.by_key.get(key) {
            return Ok(known);
        }
        self.fighters_kept += fighters.len();
        if self.fighters_kept > limits::EXACT_FIGHTERS {
            return Err(Obstacle::TooManyPositions(limits::EXACT_FIGHTERS / fighters.len()));
        }
        self.by_key.insert(key.into(), self.unplayed.len());
        self.unplayed.push(Some(self.after.clone().into()));
        Ok(self.unplayed.len() - 1)
    }
}

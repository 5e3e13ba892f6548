//! A long batch of a battle with few positions, played from a table of its moves.
//!
//! The rules play each position on once for every way in which its dice can fall. A battle is then a walk through that
//! table, on the same draws of the same dice, so it comes out just as it would have.

use super::{
    Watch,
    positions::{Destination, Move, Positions},
    tally::{Tally, survivors},
};
use crate::{
    ai::decide_at_once,
    rules::{AbilityId, Ai, Cause, Chance, Dice, Fixed, Relevant, Setup, Sink, Slot, Stake, Strength},
    sim::{EveryThrow, Sim},
};
use indexmap::IndexSet;

/// What working out one move costs, in turns that are simply played.
const MOVE_COST: u64 = 4;
/// The same of keeping a new position.
const POSITION_COST: u64 = 24;
/// With less than this to spend, no table is tried.
const LEAST_BUDGET: u64 = 50_000;
/// The most that is spent, which keeps a table within some tens of megabytes.
const MOST_BUDGET: u64 = 4_000_000;
/// A draw with more outcomes than this makes too many positions.
const MOST_OUTCOMES: i64 = 1_000;
/// A longer battle is played by the rules, which can be stopped.
const MOST_MOVES: usize = 10_000;

/// A point in the play of a position. A draw's outcomes are the nodes from `first` on.
#[derive(Clone, Copy)]
enum Node {
    /// It is too unlikely to have been followed.
    Unknown,
    Happens {
        odds: Fixed,
        first: u32,
    },
    Below {
        bound: i64,
        first: u32,
    },
    /// The play is over, with this entry of [`MoveTable::moves`].
    Move(u32),
}

/// Something that a move adds to a [`Tally`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Credit {
    Dealt {
        by: Slot,
        cause: Cause,
        hp: i64,
        kills: i64,
    },
    Spared(Slot),
    Used(AbilityId),
    Survived(Slot),
    /// The battle has ended, with this left of the first team.
    Ended(Strength),
}

impl Sink for Vec<Credit> {
    fn dealt(&mut self, by: Slot, cause: Cause, hp: i64, kills: i64) {
        self.push(Credit::Dealt { by, cause, hp, kills });
    }

    fn spared(&mut self, by: Slot) {
        self.push(Credit::Spared(by));
    }

    fn used(&mut self, ability: AbilityId) {
        self.push(Credit::Used(ability));
    }
}

/// Every move of a battle under `Classic`.
#[derive(Default)]
pub(super) struct MoveTable {
    /// The first node of each position.
    roots: Vec<u32>,
    nodes: Vec<Node>,
    /// Each with its entry in `credits`.
    moves: Vec<(Move, usize)>,
    credits: IndexSet<Box<[Credit]>, bevy::platform::hash::FixedHasher>,
    max_rounds: u64,
    /// The first team's, at the start.
    strength: Strength,
}

/// Follows one fall of the dice, and adds the nodes on its way that are missing.
struct Explorer<'a> {
    throws: &'a mut EveryThrow,
    nodes: &'a mut Vec<Node>,
    at: usize,
    is_too_wide: bool,
}

impl Explorer<'_> {
    fn go_on(&mut self, outcomes: i64, outcome: i64, node: impl FnOnce(u32) -> Node) {
        let first = match self.nodes[self.at] {
            Node::Happens { first, .. } | Node::Below { first, .. } => first as usize,
            Node::Unknown | Node::Move(_) => {
                let first = self.nodes.len();
                self.nodes[self.at] = node(first as u32);
                self.nodes.resize(first + outcomes as usize, Node::Unknown);
                first
            }
        };
        self.at = first + outcome as usize;
    }
}

impl Chance for Explorer<'_> {
    fn happens(&mut self, odds: Fixed, stake: Stake) -> bool {
        let happens = self.throws.happens(odds, stake);
        self.go_on(2, happens.into(), |first| Node::Happens { odds, first });
        happens
    }

    fn below(&mut self, bound: i64, stake: Stake) -> i64 {
        let outcome = self.throws.below(bound, stake);
        self.is_too_wide |= bound > MOST_OUTCOMES || self.nodes.len() > MOST_BUDGET as usize;
        if !self.is_too_wide {
            self.go_on(bound, outcome, |first| Node::Below { bound, first });
        }
        outcome
    }
}

impl MoveTable {
    /// The table of a scenario, if it can be made for the cost of playing so many turns.
    pub fn of(setup: &Setup, budget: u64, watch: &Watch) -> Option<Self> {
        // A file's own measures may read what positions leave out.
        if budget < LEAST_BUDGET || !setup.definitions.measures.is_empty() {
            return None;
        }
        let strength = Sim::new(setup, 0).view(setup).first_teams_strength();
        let mut relevant = Relevant::of(setup);
        relevant.slots = setup.fighters.len();
        let mut maker = Maker {
            table: Self { max_rounds: setup.rules.max_rounds, strength, ..Self::default() },
            positions: Positions::new(setup, relevant),
            throws: EveryThrow::new(),
            credits: Vec::new(),
            spent: 0,
            budget: budget.min(MOST_BUDGET),
        };
        while let Some(position) = maker.positions.take(maker.table.roots.len()) {
            watch.check().ok()?;
            maker.add(&position)?;
        }
        Some(maker.table)
    }

    /// Plays one battle and counts it. False, with nothing counted, if the table does not reach to its end.
    ///
    /// `path` only lends its memory.
    pub fn play(&self, run: u64, seed: u64, path: &mut Vec<usize>, tally: &mut Tally) -> bool {
        let mut dice = Dice::new(seed);
        let mut position = 0;
        let mut rounds = 0;
        path.clear();
        let column = loop {
            let Some(&(step, credits)) = self.move_from(position, &mut dice) else { return false };
            path.push(credits);
            rounds += step.rounds;
            match step.to {
                _ if rounds > self.max_rounds || path.len() > MOST_MOVES => return false,
                Destination::Position(next) => position = next,
                Destination::End(column) => break column,
            }
        };
        for &credits in &*path {
            for &credit in &self.credits[credits] {
                match credit {
                    Credit::Dealt { by, cause, hp, kills } => tally.dealt(by, cause, hp, kills),
                    Credit::Spared(by) => tally.spared(by),
                    Credit::Used(ability) => tally.used(ability),
                    Credit::Survived(slot) => tally.count_survivor(slot),
                    Credit::Ended(left) => tally.count_battle(run, column, self.strength.readings(left, rounds)),
                }
            }
        }
        true
    }

    #[inline(always)]
    fn move_from(&self, position: usize, dice: &mut Dice) -> Option<&(Move, usize)> {
        let mut at = self.roots[position] as usize;
        loop {
            // Fair dice take no notice of the stake.
            at = match self.nodes[at] {
                Node::Happens { odds, first } => first as usize + usize::from(dice.happens(odds, Stake::Pick)),
                Node::Below { bound, first } => first as usize + dice.below(bound, Stake::Pick) as usize,
                Node::Move(entry) => return self.moves.get(entry as usize),
                Node::Unknown => return None,
            };
        }
    }
}

/// A table that is being made.
struct Maker {
    table: MoveTable,
    positions: Positions,
    throws: EveryThrow,
    /// Those of the move that is being played.
    credits: Vec<Credit>,
    spent: u64,
    budget: u64,
}

impl Maker {
    /// Adds the next position's moves. `None` if there is to be no table.
    fn add(&mut self, position: &Sim) -> Option<()> {
        let root = self.table.nodes.len();
        self.table.roots.push(root as u32);
        self.table.nodes.push(Node::Unknown);
        let first_move = self.table.moves.len();
        loop {
            let (end, step) = self.follow_one_throw(position, root)?;
            let known = self.table.credits.get_index_of(&self.credits[..]);
            let credits = known.unwrap_or_else(|| self.table.credits.insert_full(self.credits[..].into()).0);
            // Many falls of the dice come to the same move.
            let moves = &mut self.table.moves;
            let recent = first_move.max(moves.len().saturating_sub(16));
            let entry = (recent..moves.len()).find(|&entry| moves[entry] == (step, credits)).unwrap_or_else(|| {
                moves.push((step, credits));
                moves.len() - 1
            });
            self.table.nodes[end] = Node::Move(entry as u32);
            if !self.is_within_budget() {
                return None;
            }
            if !self.throws.advance() {
                return Some(());
            }
        }
    }

    /// Returns the node at which the play has ended, and its move.
    fn follow_one_throw(&mut self, position: &Sim, root: usize) -> Option<(usize, Move)> {
        let mut explorer =
            Explorer { throws: &mut self.throws, nodes: &mut self.table.nodes, at: root, is_too_wide: false };
        // The AIs' own draws owe nothing to the dice, so no table can follow them.
        let mut has_drawn = false;
        self.credits.clear();
        let step = self.positions.play(position, &mut explorer, &mut self.credits, |battle, actor, _| {
            decide_at_once(Ai::Classic, battle, actor, &mut |len| {
                has_drawn |= len > 1;
                0
            })
        });
        let step = step.ok().filter(|_| !has_drawn && !explorer.is_too_wide)?;
        let after = &self.positions.after;
        if let Destination::End(_) = step.to {
            self.credits.extend(survivors(after).map(Credit::Survived));
            self.credits.push(Credit::Ended(after.view(&self.positions.setup).first_teams_strength()));
        }
        self.spent += MOVE_COST * (1 + (after.fighters.bundles().len() + self.credits.len()) as u64 / 32);
        Some((explorer.at, step))
    }

    /// Each position that has been met will have to be played, at about the cost of those so far.
    fn is_within_budget(&self) -> bool {
        let for_each = POSITION_COST + self.spent / self.table.roots.len() as u64;
        for_each * self.positions.len() as u64 <= self.budget
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    fn table(name: &str, budget: u64) -> Option<MoveTable> {
        MoveTable::of(&Scenario::open(name).unwrap().setup, budget, &Watch::default())
    }

    #[test]
    fn a_table_is_made_only_where_positions_are_few() {
        assert!(table("builtin:auto-battler", 500_000).is_some());
        assert!(table("builtin:auto-battler", 1_000).is_none());
        assert!(table("builtin:warbands", 500_000).is_none());
    }

    #[test]
    fn a_battle_that_would_pass_its_last_round_is_left_to_the_rules() {
        let setup = Scenario::open("builtin:auto-battler").unwrap().setup;
        let mut table = MoveTable::of(&setup, 500_000, &Watch::default()).unwrap();
        let mut tally = Tally::new(&setup);
        assert!(table.play(0, 0, &mut Vec::new(), &mut tally));
        table.max_rounds = 1;
        assert!(!table.play(1, 1, &mut Vec::new(), &mut tally));
        assert_eq!(tally.runs, 1);
    }
}

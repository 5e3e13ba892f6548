//! `Alternate`: the teams take turns, each working along its line.

use super::queue::QueueEntry;
use crate::rules::{BattleMut, Chance, Draws, Place, ReadStats, Side, Sink, Slot, Ties};
use std::cmp::Ordering;

/// How far each team has come along its line.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Cursors {
    leader: Side,
    /// For each team, how many stand in front of the gap that its cursor is in.
    gaps: [usize; 2],
    /// How many teams have yet to take their turn in this round.
    teams_left: u8,
}

impl Cursors {
    /// Whether a team's turn in this round is still to come.
    pub(super) fn is_yet_to_act(&self, side: Side) -> bool {
        self.teams_left > u8::from(side == self.leader)
    }

    /// A fighter has left its line from behind so many others.
    pub fn follow_leaving(&mut self, side: Side, ahead: usize) {
        let gap = &mut self.gaps[side.index()];
        *gap -= usize::from(ahead < *gap);
    }

    /// One has entered it behind so many. In the cursor's own gap, it stands behind the cursor.
    pub fn follow_entering(&mut self, side: Side, ahead: usize) {
        let gap = &mut self.gaps[side.index()];
        *gap += usize::from(ahead < *gap);
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    pub(super) fn choose_leader(&mut self) {
        let [first, second] = &self.lineup.rows;
        let size =
            |side: Side| self.lineup.rows[side.index()].len() + self.view().off_field(side, Place::Bench).count();
        let lowest_id = |row: &[Slot]| row.iter().map(|&slot| self.view().id(slot)).min();
        let is_first = match (size(Side::First).cmp(&size(Side::Second)), self.setup.rules.ties) {
            (Ordering::Equal, Ties::LowestId) => lowest_id(first) <= lowest_id(second),
            (Ordering::Equal, Ties::Random) => self.dice.pick(2) == 0,
            (more_or_fewer, _) => more_or_fewer.is_gt(),
        };
        self.scheduler.turns.alternate.leader = if is_first { Side::First } else { Side::Second };
    }

    /// Bystanders have no place in a line, so they open each round.
    pub(super) fn order_alternately(&mut self) {
        let battle = self.view();
        let leader = battle.scheduler.turns.alternate.leader;
        let mut entries = Vec::new();
        for side in [leader, leader.other()] {
            for slot in battle.off_field(side, Place::Aside) {
                entries.push(QueueEntry::new(battle.id(slot), slot));
            }
        }
        let turns = &mut self.scheduler.turns;
        turns.queue.entries = entries;
        turns.queue.cursor = 0;
        turns.alternate.teams_left = 2;
    }

    pub(super) fn next_behind_a_cursor(&mut self) -> Option<Slot> {
        let cursors = &mut self.scheduler.turns.alternate;
        while cursors.teams_left > 0 {
            let side = if cursors.teams_left == 2 { cursors.leader } else { cursors.leader.other() };
            cursors.teams_left -= 1;
            let row = &self.lineup.rows[side.index()];
            let gap = &mut cursors.gaps[side.index()];
            let place = if *gap < row.len() { *gap } else { 0 };
            if let Some(&actor) = row.get(place) {
                *gap = if place + 1 < row.len() { place + 1 } else { 0 };
                return Some(actor);
            }
        }
        None
    }
}

//! What is cached about who stands, so that no step has to look at every fighter.

use super::{Fighter, FighterId, Health, Side, Slot, StatusBits, TriggerEvent};
use std::cmp::Reverse;

/// A living fighter's place in its team's ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rank {
    pub hp: i64,
    pub id: FighterId,
    pub slot: Slot,
}

/// Indexes over the roster. Everything here can be derived from the components.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    /// Each team's living by falling hp and id, so that the weakest is last.
    pub ranks: [Vec<Rank>; 2],
    /// Whether neither team is empty.
    pub both_stand: bool,
    /// Each team's living, in the order of its list.
    pub rows: [Vec<Slot>; 2],
    /// By slot.
    pub max_hp: Vec<i64>,
    /// How many fighters each team has ever had.
    pub fielded: [usize; 2],
    /// The highest id ever used.
    pub last_id: FighterId,
    /// Every mark that any fighter has had.
    pub bits: StatusBits,
    /// Whoever of the living has had `Taunt`.
    pub taunters: Vec<Slot>,
    /// Whoever may still answer others' events, sorted.
    watchers: Vec<(TriggerEvent, Slot)>,
}

impl Lineup {
    pub fn join(&mut self, slot: Slot, fighter: Fighter, health: Health) {
        let (side, hp) = (fighter.side.index(), health.hp());
        self.max_hp.push(health.max_hp());
        let (Ok(place) | Err(place)) = self.find(fighter.side, hp, fighter.id);
        self.ranks[side].insert(place, Rank { hp, id: fighter.id, slot });
        self.recount();
        self.rows[side].push(slot);
        self.fielded[side] += 1;
        self.last_id = self.last_id.max(fighter.id);
    }

    fn recount(&mut self) {
        self.both_stand = self.ranks.iter().all(|ranks| !ranks.is_empty());
    }

    /// The next id never used.
    pub fn next_id(&self) -> FighterId {
        FighterId(self.last_id.0.saturating_add(1))
    }

    /// Notes the bits that a fighter has gained.
    #[inline]
    pub fn mark(&mut self, slot: Slot, gained: StatusBits) {
        self.bits = self.bits | gained;
        if gained.has(StatusBits::TAUNTS) && !self.taunters.contains(&slot) {
            self.taunters.push(slot);
        }
        if !gained.has(StatusBits::WATCHES) {
            return;
        }
        for (_, on) in TriggerEvent::ALL {
            if gained.has(StatusBits::others_event(on))
                && let Err(place) = self.watchers.binary_search(&(on, slot))
            {
                self.watchers.insert(place, (on, slot));
            }
        }
    }

    pub fn unwatch(&mut self, on: TriggerEvent, slot: Slot) {
        if let Ok(place) = self.watchers.binary_search(&(on, slot)) {
            self.watchers.remove(place);
        }
    }

    /// The living fighter with an id.
    pub fn slot_of(&self, id: FighterId) -> Option<Slot> {
        self.ranks.iter().find_map(|ranks| ranks.iter().rfind(|rank| rank.id == id)).map(|rank| rank.slot)
    }

    pub fn watchers(&self, on: TriggerEvent) -> impl Iterator<Item = Slot> + '_ {
        let from = self.watchers.partition_point(|watcher| watcher.0 < on);
        self.watchers[from..].iter().take_while(move |watcher| watcher.0 == on).map(|watcher| watcher.1)
    }

    /// Where a fighter with this hp ranks, or would.
    #[inline]
    pub fn find(&self, side: Side, hp: i64, id: FighterId) -> Result<usize, usize> {
        // One number compares without a branch.
        let key = |hp: i64, id: FighterId| Reverse(i128::from(hp) << 32 | i128::from(id.0));
        self.ranks[side.index()].binary_search_by_key(&key(hp, id), |rank| key(rank.hp, rank.id))
    }

    /// Follows a change of hp. At 0 the fighter leaves the ranking.
    #[inline(always)]
    pub fn rerank(&mut self, fighter: Fighter, before: i64, after: i64, is_known_weakest: bool) {
        let ranks = &mut self.ranks[fighter.side.index()];
        match ranks.last_mut() {
            // Hurting the weakest, the usual case, moves nobody.
            Some(weakest) if is_known_weakest || weakest.id == fighter.id && after <= before => {
                weakest.hp = after;
                if after == 0 {
                    ranks.pop();
                    self.both_stand &= !ranks.is_empty();
                }
            }
            _ => self.move_rank(fighter, before, after),
        }
    }

    #[inline(never)]
    fn move_rank(&mut self, fighter: Fighter, before: i64, after: i64) {
        let Ok(mut place) = self.find(fighter.side, before, fighter.id) else { return };
        let ranks = &mut self.ranks[fighter.side.index()];
        let (rank, key) = (Rank { hp: after, ..ranks[place] }, (after, fighter.id));
        while let Some(&next) = ranks.get(place + 1).filter(|next| (next.hp, next.id) > key) {
            (ranks[place], place) = (next, place + 1);
        }
        while let Some(&last) = ranks[..place].last().filter(|last| (last.hp, last.id) < key) {
            (ranks[place], place) = (last, place - 1);
        }
        ranks[place] = rank;
        if after == 0 {
            ranks.pop();
            self.recount();
        }
    }

    pub fn leave_row(&mut self, side: Side, slot: Slot) {
        let row = &mut self.rows[side.index()];
        if let Ok(place) = row.binary_search(&slot) {
            row.remove(place);
        }
        self.taunters.retain(|&taunter| taunter != slot);
    }

    #[inline]
    pub fn living(&self, side: Side) -> impl Iterator<Item = Slot> + '_ {
        self.ranks[side.index()].iter().rev().map(|rank| rank.slot)
    }

    #[inline]
    pub fn copy_ranks_from(&mut self, other: &Self) {
        self.ranks[0].clone_from(&other.ranks[0]);
        self.ranks[1].clone_from(&other.ranks[1]);
        self.both_stand = other.both_stand;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.copy_ranks_from(other);
        self.rows[0].clone_from(&other.rows[0]);
        self.rows[1].clone_from(&other.rows[1]);
        self.max_hp.clone_from(&other.max_hp);
        self.taunters.clone_from(&other.taunters);
        self.watchers.clone_from(&other.watchers);
        (self.fielded, self.last_id, self.bits) = (other.fielded, other.last_id, other.bits);
    }
}

//! What is cached about who stands, so that no step has to look at every fighter.

use super::{Fighter, FighterId, Health, Side, Slot, StatusBits, TriggerEvent, clone_in_place};
use std::cmp::Reverse;

/// A living fighter's place in its team's ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rank {
    pub hp: i64,
    pub id: FighterId,
    pub slot: Slot,
}

/// Indexes over the roster. Everything here can be derived from the components.
#[derive(Debug, Default)]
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
    /// The bits of every status that any fighter has had.
    pub bits: StatusBits,
    /// Whoever of the living has had `Taunt`.
    pub taunters: Vec<Slot>,
    /// Whoever may still answer others' events, sorted.
    watchers: Vec<(TriggerEvent, Slot)>,
}

clone_in_place!(Lineup { ranks, both_stand, rows, max_hp, fielded, last_id, bits, taunters, watchers });

impl Lineup {
    pub fn join(&mut self, slot: Slot, fighter: Fighter, health: Health) {
        let side = fighter.side.index();
        let hp = health.hp();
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
        for on in TriggerEvent::OF_ONE_FIGHTER {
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

    /// Follows a change of hp. At 0 the fighter leaves the lineup.
    #[inline(always)]
    pub fn rerank(&mut self, slot: Slot, id: FighterId, before: i64, after: i64) {
        let is_weakest = self.ranks[slot.side().index()].last().is_some_and(|weakest| weakest.slot == slot);
        if is_weakest && after <= before {
            self.hurt_weakest(slot.side(), after);
        } else {
            self.move_rank(slot.side(), id, before, after);
        }
        if after == 0 {
            self.leave_row(slot);
        }
    }

    /// Follows the usual change of hp, which moves nobody, in the ranks alone.
    #[inline(always)]
    pub fn hurt_weakest(&mut self, side: Side, hp: i64) {
        let ranks = &mut self.ranks[side.index()];
        if let Some(weakest) = ranks.last_mut() {
            weakest.hp = hp;
            if hp == 0 {
                ranks.pop();
                self.both_stand &= !ranks.is_empty();
            }
        }
    }

    #[inline(never)]
    fn move_rank(&mut self, side: Side, id: FighterId, before: i64, after: i64) {
        let Ok(mut place) = self.find(side, before, id) else { return };
        let ranks = &mut self.ranks[side.index()];
        let moved = Rank { hp: after, ..ranks[place] };
        while let Some(&next) = ranks.get(place + 1).filter(|next| (next.hp, next.id) > (after, id)) {
            ranks[place] = next;
            place += 1;
        }
        while let Some(&previous) = ranks[..place].last().filter(|previous| (previous.hp, previous.id) < (after, id)) {
            ranks[place] = previous;
            place -= 1;
        }
        ranks[place] = moved;
        if after == 0 {
            ranks.pop();
            self.recount();
        }
    }

    fn leave_row(&mut self, slot: Slot) {
        let row = &mut self.rows[slot.side().index()];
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
        self.ranks.clone_from(&other.ranks);
        self.both_stand = other.both_stand;
    }
}

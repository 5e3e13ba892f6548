//! What is cached about who stands, so that no step has to look at every fighter.

use super::{
    BattleRef, Fighter, FighterId, Health, Place, Rank, ReadStats, Side, Slot, StatusBits, TriggerEvent, clone_in_place,
};
use std::cmp::Reverse;

/// Up to so many, going through a team is quicker than a binary search.
const FEW: usize = 16;

/// A living fighter's place in its team's list by hp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub hp: i64,
    pub id: FighterId,
    pub slot: Slot,
}

impl Standing {
    /// Its hp and then its id, as one number, which compares without a branch.
    #[inline(always)]
    fn key(&self) -> i128 {
        i128::from(self.hp) << 64 | i128::from(self.id.0)
    }
}

/// Indexes over the roster. [`Lineup::of`] derives all of it from the components.
#[derive(Debug, Default)]
pub(crate) struct Lineup {
    /// The living of each line by falling hp and id, so that the weakest is last.
    pub by_hp: [Vec<Standing>; 2],
    /// Whether both lines have someone alive.
    pub both_stand: bool,
    /// Each team's line, from the front. One at 0 hp stays in it until its fate is settled.
    pub rows: [Vec<Slot>; 2],
    /// The bystanders, benches and later waves of both teams, by rank.
    pub off_field: Vec<Slot>,
    /// No fighter's rank is higher.
    pub last_rank: Rank,
    /// By slot.
    pub max_hp: Vec<i64>,
    /// How many fighters each team has ever had.
    pub fielded: [usize; 2],
    /// The highest id ever used.
    pub last_id: FighterId,
    /// The bits of every status that any fighter has had.
    pub bits: StatusBits,
    /// Whoever of the living has `Taunt`, by team.
    pub taunters: [Vec<Slot>; 2],
    /// Whoever may still answer others' events, sorted.
    watchers: Vec<(TriggerEvent, Slot)>,
}

clone_in_place!(
    Lineup { both_stand, last_rank, fielded, last_id, bits }
    lists { by_hp, rows, off_field, max_hp, taunters, watchers }
);

impl Lineup {
    /// Works it all out anew.
    pub fn of<R: ReadStats>(battle: BattleRef<'_, R>) -> Self {
        let mut lineup = Self::default();
        let mut slots: Vec<_> = battle.slots().collect();
        for &slot in &slots {
            lineup.count_in(battle.fighters.identity(slot.index()), *battle.health(slot));
            lineup.mark(slot, battle.statuses(slot).bits);
        }
        slots.sort_by_key(|&slot| battle.line_key(slot));
        for slot in slots {
            lineup.last_rank = battle.line_key(slot).0;
            let back = lineup.rows[slot.side().index()].len();
            match battle.place(slot) {
                Place::Field => lineup.add_to_row(slot, back, battle.id(slot), battle.health(slot).hp()),
                Place::Aside | Place::Bench | Place::Waiting => lineup.off_field.push(slot),
                Place::Dead | Place::Gone => {}
            }
        }
        lineup
    }

    /// Notes the fighter in the next slot.
    pub fn count_in(&mut self, fighter: Fighter, health: Health) {
        self.max_hp.push(health.max_hp());
        self.fielded[fighter.side.index()] += 1;
        self.last_id = self.last_id.max(fighter.id);
    }

    pub fn add_to_row(&mut self, slot: Slot, index: usize, id: FighterId, hp: i64) {
        self.rows[slot.side().index()].insert(index, slot);
        self.add_standing(Standing { hp, id, slot });
    }

    fn add_standing(&mut self, standing: Standing) {
        let side = standing.slot.side();
        if standing.hp > 0 {
            let (Ok(place) | Err(place)) = self.find(side, standing.hp, standing.id);
            self.by_hp[side.index()].insert(place, standing);
            self.recount();
        }
    }

    /// Takes a fighter out of every list. If it was in the line, it returns how many stood in front of it.
    pub fn remove(&mut self, slot: Slot) -> Option<usize> {
        let side = slot.side().index();
        if let Some(place) = self.by_hp[side].iter().position(|standing| standing.slot == slot) {
            self.by_hp[side].remove(place);
            self.recount();
        }
        self.remove_killed(slot)
    }

    /// The same of one whose hp has been followed down to 0.
    #[inline]
    pub fn remove_killed(&mut self, slot: Slot) -> Option<usize> {
        let side = slot.side().index();
        self.forget_taunter(slot);
        let Some(index) = self.rows[side].iter().position(|&other| other == slot) else {
            self.off_field.retain(|&other| other != slot);
            return None;
        };
        self.rows[side].remove(index);
        Some(index)
    }

    /// Whether a fighter is in a line, or waits off the field.
    pub fn has(&self, slot: Slot) -> bool {
        self.rows[slot.side().index()].contains(&slot) || self.off_field.contains(&slot)
    }

    fn recount(&mut self) {
        self.both_stand = self.by_hp.iter().all(|standings| !standings.is_empty());
    }

    /// The next id never used.
    pub fn next_id(&self) -> FighterId {
        FighterId(self.last_id.0.saturating_add(1))
    }

    /// Notes the bits that a fighter has gained.
    #[inline(always)]
    pub fn mark(&mut self, slot: Slot, gained: StatusBits) {
        self.bits = self.bits | gained;
        if gained.has(StatusBits::TAUNTS | StatusBits::WATCHES) {
            self.list_for(slot, gained);
        }
    }

    /// Adds a fighter to the taunters and the watchers, as its bits call for.
    fn list_for(&mut self, slot: Slot, gained: StatusBits) {
        let taunters = &mut self.taunters[slot.side().index()];
        if gained.has(StatusBits::TAUNTS) && !taunters.contains(&slot) {
            taunters.push(slot);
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

    #[inline]
    pub fn forget_taunter(&mut self, slot: Slot) {
        self.taunters[slot.side().index()].retain(|&taunter| taunter != slot);
    }

    pub fn unwatch(&mut self, on: TriggerEvent, slot: Slot) {
        if let Ok(place) = self.watchers.binary_search(&(on, slot)) {
            self.watchers.remove(place);
        }
    }

    /// The fighter with an id, if it is alive in a line.
    pub fn slot_of(&self, id: FighterId) -> Option<Slot> {
        self.by_hp
            .iter()
            .find_map(|standings| standings.iter().rfind(|standing| standing.id == id))
            .map(|standing| standing.slot)
    }

    pub fn watchers(&self, on: TriggerEvent) -> impl Iterator<Item = Slot> + '_ {
        let from = self.watchers.partition_point(|watcher| watcher.0 < on);
        self.watchers[from..].iter().take_while(move |watcher| watcher.0 == on).map(|watcher| watcher.1)
    }

    /// Where a fighter with this hp stands in its list, or would.
    #[inline]
    pub fn find(&self, side: Side, hp: i64, id: FighterId) -> Result<usize, usize> {
        let key = Standing { hp, id, slot: Slot::default() }.key();
        self.by_hp[side.index()].binary_search_by_key(&Reverse(key), |standing| Reverse(standing.key()))
    }

    /// Follows a change of hp in a line.
    #[inline(always)]
    pub fn follow_hp(&mut self, slot: Slot, id: FighterId, before: i64, after: i64) {
        let is_weakest = self.by_hp[slot.side().index()].last().is_some_and(|weakest| weakest.slot == slot);
        if is_weakest && after <= before {
            self.hurt_weakest(slot.side(), after);
        } else if before == 0 {
            self.add_standing(Standing { hp: after, id, slot });
        } else {
            self.move_standing(Standing { hp: after, id, slot }, before);
        }
    }

    /// Follows the usual change of hp, which moves nobody.
    #[inline(always)]
    pub fn hurt_weakest(&mut self, side: Side, hp: i64) {
        let standings = &mut self.by_hp[side.index()];
        if let Some(weakest) = standings.last_mut() {
            weakest.hp = hp;
            if hp == 0 {
                standings.pop();
                self.both_stand &= !standings.is_empty();
            }
        }
    }

    /// Gives a fighter in a line a new hp, and moves it to where that belongs.
    #[inline(never)]
    fn move_standing(&mut self, moved: Standing, before: i64) {
        let side = moved.slot.side();
        let found = match &self.by_hp[side.index()] {
            few if few.len() <= FEW => few.iter().position(|standing| standing.slot == moved.slot),
            _ => self.find(side, before, moved.id).ok(),
        };
        let Some(mut place) = found else { return };
        let standings = &mut self.by_hp[side.index()][..];
        if moved.hp < before {
            while let Some(&next) = standings.get(place + 1).filter(|next| next.key() > moved.key()) {
                standings[place] = next;
                place += 1;
            }
        } else {
            while let Some(&previous) = standings[..place].last().filter(|previous| previous.key() < moved.key()) {
                standings[place] = previous;
                place -= 1;
            }
        }
        standings[place] = moved;
        if moved.hp == 0 {
            self.hurt_weakest(side, 0);
        }
    }

    /// How many are alive in the two lines.
    #[inline(always)]
    pub fn count_living(&self) -> usize {
        self.by_hp[0].len() + self.by_hp[1].len()
    }

    #[inline]
    pub fn living(&self, side: Side) -> impl Iterator<Item = Slot> + '_ {
        self.by_hp[side.index()].iter().rev().map(|standing| standing.slot)
    }

    #[inline]
    pub fn copy_standings_from(&mut self, other: &Self) {
        self.by_hp.clone_from(&other.by_hp);
        self.both_stand = other.both_stand;
    }
}

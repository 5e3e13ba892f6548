//! A position as a string of bytes, the same for any two positions from which a battle goes on alike.
//!
//! What cannot matter is left out, so that more positions are the same: the dead, the round, the ids but for their
//! order, and how each fighter came by its slot.

use super::{
    Among, BattleRef, Definitions, Effect, FighterBundle, Order, Place, ReadAll, Setup, Side, Slot, TurnScheduler,
    TurnStep,
};
use std::hash::{Hash, Hasher};

/// Which of the things that are usually left out can matter under a scenario's rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relevant {
    round: bool,
    ids: bool,
    the_dead: bool,
    /// So many of the first slots are told apart, as when each fighter's deeds are counted.
    pub slots: usize,
    /// Whether anyone can come on after the start.
    pub arrivals: bool,
}

impl Relevant {
    pub fn of(setup: &Setup) -> Self {
        let Definitions { formulas, effects, .. } = &*setup.definitions;
        let the_dead = effects.iter().any(|effect| matches!(effect, Effect::Revive(_)))
            || setup.definitions.targets().any(|group| group.among == Among::Fallen);
        Self {
            round: formulas.iter().any(|formula| formula.reads.round),
            ids: formulas.iter().any(|formula| formula.reads.id),
            the_dead,
            slots: 0,
            arrivals: the_dead
                || effects.iter().any(|effect| matches!(effect, Effect::Summon { .. }))
                || setup.rules.field.is_some()
                || setup.fighters.iter().any(|bundle| bundle.profile.0.wave > 1),
        }
    }
}

/// Writes keys, and keeps its memory between them.
pub(crate) struct KeyWriter {
    pub relevant: Relevant,
    bytes: Vec<u8>,
    /// The fighters that matter, each team from its front.
    fighters: Vec<Slot>,
    /// By slot: its place in that list, counted from 1, or else 0.
    places: Vec<u32>,
}

/// Collects what `Hash` feeds it, with small numbers in few bytes.
impl Hasher for KeyWriter {
    fn finish(&self) -> u64 {
        0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn write_u64(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}

impl KeyWriter {
    pub fn new(relevant: Relevant) -> Self {
        Self { relevant, bytes: Vec::new(), fighters: Vec::new(), places: Vec::new() }
    }

    #[inline]
    pub(super) fn add(&mut self, value: impl Hash) {
        value.hash(self);
    }

    #[inline]
    pub(super) fn add_slot(&mut self, slot: Slot) {
        self.add(self.places[slot.index()]);
    }

    /// The key of a battle in which no work is pending.
    pub fn key<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, bundles: &[FighterBundle]) -> &[u8] {
        self.bytes.clear();
        self.list_fighters(battle);
        let fighters = std::mem::take(&mut self.fighters);
        self.add(fighters.len());
        for &slot in &fighters {
            let id = battle.id(slot);
            if self.relevant.ids {
                self.add(id);
            } else {
                self.add(fighters.iter().filter(|&&other| battle.id(other) < id).count());
            }
            self.add(slot.index().min(self.relevant.slots));
            self.add_fighter(battle, slot, &bundles[slot.index()]);
        }
        self.fighters = fighters;
        self.add((battle.team_stats, battle.lineup.fielded, self.relevant.ids.then_some(battle.lineup.last_id)));
        self.add_scheduler(battle);
        &self.bytes
    }

    fn list_fighters<R: ReadAll>(&mut self, battle: BattleRef<'_, R>) {
        self.places.clear();
        self.places.resize(battle.fighters.len(), 0);
        for slot in battle.slots().filter(|&slot| self.relevant.the_dead || battle.place(slot) != Place::Dead) {
            self.places[slot.index()] = 1;
            // One that is credited with a status can be read as `other`, dead or not.
            for source in battle.statuses(slot).active.iter().filter_map(|active| active.source) {
                self.places[source.index()] = 1;
            }
        }
        self.fighters.clear();
        self.fighters.extend(battle.slots().filter(|slot| self.places[slot.index()] > 0));
        self.fighters.sort_unstable_by_key(|&slot| (slot.side() == Side::Second, battle.line_key(slot)));
        for (slot, place) in self.fighters.iter().zip(1..) {
            self.places[slot.index()] = place;
        }
    }

    fn add_fighter<R: ReadAll>(&mut self, battle: BattleRef<'_, R>, slot: Slot, bundle: &FighterBundle) {
        let FighterBundle {
            fighter,
            profile,
            place,
            rank: _,
            health,
            attack,
            defense,
            speed,
            multiplier,
            roll,
            luck,
            stats,
            abilities,
            statuses,
        } = bundle;
        // Fighters share a profile only if they were made from one creature.
        self.add((fighter.side, std::sync::Arc::as_ptr(&profile.0) as usize, place));
        self.add((health, attack, defense, speed, multiplier, roll, luck, stats));
        abilities.write_key(self, battle.definitions());
        statuses.write_key(self, battle.scheduler.round);
        battle.scheduler.declarations.write_key(self, slot);
        if let Order::Timeline { .. } = battle.order() {
            self.add(battle.scheduler.turns.distance_left(slot));
        }
    }

    fn add_scheduler<R: ReadAll>(&mut self, battle: BattleRef<'_, R>) {
        let TurnScheduler {
            round,
            is_in_round,
            turn_step,
            question,
            turns,
            // Each fighter's is written with it.
            declarations: _,
            // Only the AIs that search read these.
            decisions: _,
            progress: _,
            // These mean nothing while no work is pending.
            outcome: _,
            pending: _,
            values: _,
            interceptions: _,
            held: _,
            dying: _,
            chain: _,
        } = battle.scheduler;
        self.add((self.relevant.round.then_some(round), is_in_round, std::mem::discriminant(turn_step)));
        match *turn_step {
            TurnStep::Opening | TurnStep::Between => {}
            TurnStep::Begun { actor, lost_to } => {
                self.add(lost_to);
                self.add_slot(actor);
            }
            TurnStep::Acted(actor) | TurnStep::Closing(actor) => self.add_slot(actor),
        }
        self.add(question.map(|(question, asked)| (question, self.places[asked.index()])));
        turns.write_key(self, battle);
    }
}

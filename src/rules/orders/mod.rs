//! Who is next, apart from what a turn does. Each order has a file, and this one chooses between them.

mod alternate;
mod declared;
mod initiative;
mod queue;
mod speed;
mod timeline;

use super::{
    Amount, BattleMut, BattleRef, Cause, Chance, Event, Fixed, KeyWriter, Question, Questions, ReadStats, Sink, Slot,
    Stat, TurnStep, clone_in_place,
};
use std::{collections::VecDeque, hash::Hash};

/// A [`crate::format::Order`], compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    #[default]
    Speed,
    Initiative {
        by: Amount,
        each_round: bool,
    },
    Declared,
    Alternate,
    Timeline {
        pace: Fixed,
    },
}

impl Order {
    /// Whether a round's turns are fixed in advance, one for each fighter.
    pub fn has_fixed_rounds(self) -> bool {
        matches!(self, Self::Speed | Self::Initiative { .. } | Self::Declared)
    }
}

/// What the orders remember. A battle uses the part of its own order.
#[derive(Debug, Default)]
pub(crate) struct Turns {
    /// The round's turns, as far as they are fixed in advance.
    pub queue: queue::Queue,
    pub speed: speed::BySpeed,
    initiative: initiative::Initiatives,
    pub declared: declared::Declaring,
    pub alternate: alternate::Cursors,
    timeline: timeline::Timeline,
    /// Those who have been given an `ExtraTurn`, the earliest first.
    extra: VecDeque<Slot>,
    /// Whether the present turn is one of those.
    pub is_extra: bool,
}

clone_in_place!(Turns { queue, speed, initiative, declared, alternate, timeline, extra, is_extra });

impl Turns {
    pub(super) fn distance_left(&self, slot: Slot) -> i128 {
        self.timeline.distances[slot.index()]
    }

    pub(super) fn write_key<R: ReadStats>(&self, key: &mut KeyWriter, battle: BattleRef<'_, R>) {
        // The order by speed is only a cache.
        let Self { queue, speed: _, initiative, declared, alternate, timeline, extra, is_extra } = self;
        key.add((alternate, timeline.time_left, is_extra, battle.is_resuming(), declared.is_open));
        let coming = queue.upcoming().filter(|entry| battle.is_present(entry.slot));
        let coming = coming.map(|entry| (entry.slot, entry.is_resumed));
        write_list(key, coming);
        write_list(key, extra.iter().map(|&slot| (slot, ())));
        write_list(key, declared.delays.iter().copied());
        if let Order::Initiative { each_round: false, .. } = battle.order() {
            // The values only matter to those who have yet to be placed among them.
            let keeps_values = key.relevant.arrivals;
            let placed = initiative.entries.iter().filter(|entry| keeps_values || battle.is_alive(entry.2));
            write_list(key, placed.map(|&(value, _, slot)| (slot, keeps_values.then_some(value))));
        }
    }
}

fn write_list(key: &mut KeyWriter, items: impl Iterator<Item = (Slot, impl Hash)>) {
    for (slot, more) in items {
        key.add((true, more));
        key.add_slot(slot);
    }
    key.add(false);
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether a fighter's turn has begun and its action is still to come, if only after a `Wait`.
    pub(super) fn is_in_its_turn(&self, slot: Slot) -> bool {
        matches!(self.scheduler.turn_step, TurnStep::Begun { actor, .. } if actor == slot)
            || self.scheduler.turns.queue.upcoming().any(|entry| entry.slot == slot && entry.is_resumed)
    }

    /// The `round` that formulas read: while a fighter is asked to telegraph, that of the turn that it is asked about.
    #[inline]
    pub(super) fn round_in_question(&self) -> u64 {
        match self.scheduler.question {
            Some((Question::Telegraph, slot)) => self.scheduler.round.saturating_add(self.rounds_until_turn(slot)),
            _ => self.scheduler.round,
        }
    }

    /// Under `Alternate` it is the least that it could be.
    #[inline(never)]
    fn rounds_until_turn(&self, slot: Slot) -> u64 {
        let turns = &self.scheduler.turns;
        let is_listed = turns.extra.contains(&slot) || turns.queue.upcoming().any(|entry| entry.slot == slot);
        if self.is_in_its_turn(slot) || is_listed && self.scheduler.is_in_round {
            return 0;
        }
        match self.order() {
            Order::Speed | Order::Initiative { .. } | Order::Declared => 1,
            Order::Alternate => u64::from(!turns.alternate.is_yet_to_act(slot.side())),
            Order::Timeline { .. } => turns.timeline.rounds_until_turn(slot, self.stat(slot, Stat::Speed)),
        }
    }

    /// Whether `Wait` would put off the rest of a fighter's turn, which it does only once.
    pub(super) fn can_wait(&self, slot: Slot) -> bool {
        let is_its_turn = matches!(
            self.scheduler.turn_step,
            TurnStep::Begun { actor, lost_to: None } | TurnStep::Acted(actor) if actor == slot
        );
        let is_another = |entry: &queue::QueueEntry| entry.slot != slot && self.is_present(entry.slot);
        is_its_turn
            && !self.is_resuming()
            && self.order().has_fixed_rounds()
            && self.scheduler.turns.queue.upcoming().any(is_another)
    }

    /// Whether the turn that has just been reached is the rest of one that `Wait` put off.
    #[inline(always)]
    pub fn is_resuming(&self) -> bool {
        let turns = &self.scheduler.turns;
        self.has_irregular_turns() && !turns.is_extra && turns.queue.has_resumed()
    }

    /// Whether `Delay` would move a fighter's turn.
    pub(super) fn would_delay(&self, slot: Slot, by: Fixed) -> bool {
        let turns = &self.scheduler.turns;
        by != Fixed::ZERO
            && self.is_present(slot)
            && match self.order() {
                Order::Speed | Order::Initiative { .. } | Order::Declared => {
                    turns.declared.is_open || turns.queue.would_move(slot, by, |other| self.is_present(other))
                }
                Order::Alternate => false,
                Order::Timeline { .. } => by > Fixed::ZERO || turns.timeline.is_waiting(slot),
            }
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Settles what an order settles as the battle opens.
    pub fn open_order(&mut self) {
        if self.view().order() == Order::Alternate {
            self.choose_leader();
        }
    }

    /// Sets up the turns of a round that is about to begin.
    #[inline(always)]
    pub fn order_round(&mut self) {
        match self.view().order() {
            Order::Speed => self.order_by_speed(),
            Order::Initiative { by, each_round } => self.order_by_initiative(by, each_round),
            Order::Declared => self.open_declarations(),
            Order::Alternate => self.order_alternately(),
            Order::Timeline { .. } => self.scheduler.turns.timeline.begin_round(),
        }
    }

    /// Moves on to the next turn of the round, if it has one more.
    #[inline(always)]
    pub fn next_actor(&mut self) -> Option<Slot> {
        if self.has_irregular_turns() {
            self.scheduler.turns.is_extra = false;
            while let Some(actor) = self.scheduler.turns.extra.pop_front() {
                if self.view().is_present(actor) {
                    self.scheduler.turns.is_extra = true;
                    return Some(actor);
                }
            }
        }
        match self.view().order() {
            Order::Speed | Order::Initiative { .. } | Order::Declared => self.next_in_queue(),
            Order::Alternate => self.next_in_queue().or_else(|| self.next_behind_a_cursor()),
            Order::Timeline { pace } => self.next_on_timeline(pace),
        }
    }

    /// Hears that a fighter has come on or gone off, and so has lost any turn that it had coming.
    pub fn schedule_arrival(&mut self, slot: Slot) {
        self.scheduler.declarations.clear(slot);
        self.scheduler.declarations.take_counted(slot);
        let turns = &mut self.scheduler.turns;
        turns.speed.is_sorted = false;
        while turns.queue.remove(slot).is_some() {}
        turns.declared.chosen = 0;
        if !turns.extra.is_empty() {
            turns.extra.retain(|&actor| actor != slot);
        }
        if let Order::Timeline { pace } = self.setup.rules.order {
            turns.timeline.start_waiting(slot, pace);
        }
    }

    /// The effect `Delay`.
    pub(super) fn delay(&mut self, slot: Slot, by: Fixed, cause: Cause) {
        if !self.view().would_delay(slot, by) {
            return;
        }
        if let Order::Timeline { pace } = self.view().order() {
            if by < Fixed::ZERO && !self.count_repeat(cause) {
                return;
            }
            self.scheduler.turns.timeline.delay(slot, by, pace);
        } else {
            let turns = &mut self.scheduler.turns;
            if turns.declared.is_open {
                turns.declared.delays.push((slot, by));
            } else {
                turns.queue.delay(slot, by);
            }
            // The next round must not inherit it.
            turns.speed.is_sorted = false;
        }
        self.emit(|battle| Event::Delayed { fighter: battle.id(slot), by });
    }

    /// The effect `Wait`.
    pub(super) fn wait(&mut self, slot: Slot) {
        if self.view().can_wait(slot) {
            if self.scheduler.turn_step == TurnStep::Acted(slot) && self.view().binding(slot).is_some() {
                // It has done what it declared.
                self.scheduler.declarations.clear(slot);
            }
            let entry = queue::QueueEntry { is_resumed: true, ..queue::QueueEntry::new(self.view().id(slot), slot) };
            self.scheduler.turns.queue.entries.push(entry);
            self.scheduler.turns.speed.is_sorted = false;
            self.scheduler.turn_step = TurnStep::Between;
            self.emit(|battle| Event::Waited { fighter: battle.id(slot) });
        }
    }

    /// The effect `ExtraTurn`.
    pub(super) fn give_extra_turn(&mut self, slot: Slot, cause: Cause) {
        if self.view().is_present(slot) && self.count_repeat(cause) {
            self.scheduler.turns.extra.push_back(slot);
            self.emit(|battle| Event::ExtraTurn { fighter: battle.id(slot) });
        }
    }
}

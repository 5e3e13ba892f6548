//! Every way in which a fighter changes its place.

use super::{
    AddFighter, BattleMut, Chance, CreatureId, Event, EventMode, Fighter, FighterBundle, Health, Order, Place, Rank,
    Side, Sink, Slot, Stat, StatusBits, Statuses, SummonPlace, TriggerEvent, TurnStep, Write, WritePlace,
};

/// Where in a line or on a bench a fighter is put.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Back,
    Front,
    /// Just in front of another, or of where it fell.
    Before(Slot),
}

impl<R: WritePlace, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Takes a fighter out of wherever it is, to be dead or gone, or to be put somewhere else.
    #[inline]
    pub fn take_out(&mut self, slot: Slot, becomes: Place) {
        // Another system may have taken its hp unnoticed.
        let is_killed = becomes == Place::Dead && !R::IS_OPEN;
        let ahead = if is_killed { self.lineup.remove_killed(slot) } else { self.lineup.remove(slot) };
        if let Some(ahead) = ahead {
            self.scheduler.turns.alternate.follow_leaving(slot.side(), ahead);
        }
        *self.fighters.write(slot) = becomes;
    }

    /// Puts a fighter somewhere, once it has been taken out.
    pub fn put(&mut self, slot: Slot, place: Place, spot: Spot) {
        let rank = self.free_rank(spot);
        *self.fighters.write(slot) = rank;
        if let Some(ahead) = self.insert(slot, place) {
            self.scheduler.turns.alternate.follow_entering(slot.side(), ahead);
        }
    }

    /// The same, at the rank that it has. In a line, it returns how many stand in front of it.
    #[inline]
    fn insert(&mut self, slot: Slot, place: Place) -> Option<usize> {
        *self.fighters.write(slot) = place;
        self.lineup.mark(slot, self.view().statuses(slot).bits);
        let battle = self.view();
        if place == Place::Field {
            let index = battle.count_ahead_of(slot);
            let (id, hp) = (battle.id(slot), battle.health(slot).hp());
            self.lineup.add_to_row(slot, index, id, hp);
            Some(index)
        } else {
            let index =
                battle.lineup.off_field.partition_point(|&other| battle.line_key(other) < battle.line_key(slot));
            self.lineup.off_field.insert(index, slot);
            None
        }
    }

    /// Makes a rank free, by moving back all from there on. The teams share one run of ranks, as they share `off_field`.
    fn free_rank(&mut self, spot: Spot) -> Rank {
        self.lineup.last_rank.0 = self.lineup.last_rank.0.saturating_add(1);
        let free = match spot {
            Spot::Back => return self.lineup.last_rank,
            Spot::Front => Rank(0),
            Spot::Before(other) => *self.fighters.read(other),
        };
        for index in 0..self.fighters.len() {
            let rank: &mut Rank = self.fighters.write(self.view().slot_at(index));
            rank.0 += u64::from((free.0..u64::MAX).contains(&rank.0));
        }
        free
    }

    /// Adds a fighter to the battle: to the field, or wherever else it belongs.
    pub fn join(&mut self, bundle: &FighterBundle, spot: Spot) -> Slot
    where
        R: AddFighter,
    {
        self.join_as(bundle, bundle.fighter, bundle.health, spot)
    }

    #[inline]
    fn join_as(&mut self, template: &FighterBundle, fighter: Fighter, health: Health, spot: Spot) -> Slot
    where
        R: AddFighter,
    {
        let slot = Slot::new(self.fighters.len(), fighter.side);
        self.lineup.count_in(fighter, health);
        self.fighters.add(template, fighter, health);
        let battle = self.view();
        let is_of_a_later_wave = battle.scheduler.turn_step == TurnStep::Opening && template.profile.0.wave > 1;
        self.put(slot, if is_of_a_later_wave { Place::Waiting } else { battle.place_for(slot) }, spot);
        self.schedule_arrival(slot);
        self.follow_statuses(slot, StatusBits::NONE, EventMode::Silently);
        slot
    }

    /// Tells that a fighter has joined: from the start, in a wave, or summoned `by` another.
    pub fn announce(&mut self, slot: Slot, by: Option<Slot>) {
        self.emit(|battle| {
            let is_last = battle.lineup.rows[slot.side().index()].last() == Some(&slot);
            Event::Joined {
                fighter: battle.id(slot),
                side: slot.side(),
                name: battle.name(slot),
                count: battle.health(slot).count(),
                hp: battle.health(slot).hp(),
                by: by.map(|by| battle.id(by)),
                place: battle.place(slot),
                rank: battle.rank(slot).filter(|_| by.is_some() && !is_last),
            }
        });
    }

    /// Fires `Arrived` for a fighter that has come on.
    pub fn raise_arrival(&mut self, slot: Slot) {
        if self.view().place(slot).is_present() {
            self.raise_own(TriggerEvent::Arrived, slot);
        }
    }

    /// Takes a fighter to another place or rank, and tells of it.
    pub fn relocate(&mut self, slot: Slot, to: Place, rank: Option<u32>) {
        let from = self.view().place(slot);
        self.take_out(slot, to);
        let displaced = rank.and_then(|rank| self.lineup.rows[slot.side().index()].get(rank.checked_sub(1)? as usize));
        self.put(slot, to, displaced.map_or(Spot::Back, |&other| Spot::Before(other)));
        if !from.is_present() {
            self.schedule_arrival(slot);
        }
        if self.scheduler.turn_step != TurnStep::Opening {
            self.emit(|battle| Event::Moved { fighter: battle.id(slot), from, to, rank: battle.rank(slot) });
        }
    }

    /// The effect `Swap`.
    pub(super) fn swap_if_able(&mut self, user: Slot, target: Slot) {
        if !self.view().can_swap(user, target) {
            return;
        }
        let benched = [user, target].into_iter().find(|&slot| self.view().place(slot) == Place::Bench);
        self.swap(user, target);
        if let Some(benched) = benched {
            self.raise_arrival(benched);
        }
    }

    /// Two teammates trade places.
    pub fn swap(&mut self, user: Slot, target: Slot) {
        let battle = self.view();
        let trades = [(user, target), (target, user)]
            .map(|(slot, other)| (slot, battle.place(slot), battle.place(other), battle.line_key(other).0));
        for (slot, _, _, rank) in trades {
            self.lineup.remove(slot);
            *self.fighters.write(slot) = rank;
        }
        for (slot, from, to, _) in trades {
            self.insert(slot, to);
            if from != to {
                self.schedule_arrival(slot);
            }
        }
        if self.view().order() == Order::Declared {
            self.scheduler.declarations.follow_swap(user, target);
        }
        self.emit(|battle| Event::Swapped { fighter: battle.id(user), with: battle.id(target) });
    }

    /// Brings on a team's next wave, if it has one, and returns who came.
    pub(super) fn bring_wave(&mut self, side: Side) -> Vec<Slot> {
        let battle = self.view();
        let wave_of = |slot| battle.profile(slot).0.wave;
        let next = battle.off_field(side, Place::Waiting).map(wave_of).min();
        let wave: Vec<_> = battle.off_field(side, Place::Waiting).filter(|&slot| Some(wave_of(slot)) == next).collect();
        for &slot in &wave {
            self.take_out(slot, Place::Waiting);
            self.put(slot, self.view().place_for(slot), Spot::Back);
            self.schedule_arrival(slot);
            self.announce(slot, None);
        }
        wave
    }

    pub(super) fn summon(&mut self, by: Slot, creature: CreatureId, count: i64, place: SummonPlace)
    where
        R: AddFighter,
    {
        let template = &self.definitions[creature].bundle;
        let battle = self.view();
        if count < 1 || !battle.has_room_for_a_summon(by.side(), template.statuses.bits) {
            return;
        }
        let has_stood =
            matches!(battle.place(by), Place::Field | Place::Dead) && !battle.has(by, StatusBits::BYSTANDER);
        let spot = match place {
            SummonPlace::Front => Spot::Front,
            SummonPlace::Here if has_stood => Spot::Before(by),
            SummonPlace::Here | SummonPlace::Back => Spot::Back,
        };
        let fighter = Fighter { id: self.lineup.next_id(), side: by.side() };
        let slot = self.join_as(template, fighter, Health::stack(count, template.health.unit()), spot);
        self.announce(slot, Some(by));
        self.raise_arrival(slot);
    }

    /// Brings one of the fallen back, with its traits and nothing else.
    pub fn revive(&mut self, by: Slot, target: Slot, hp: i64)
    where
        R: AddFighter + Write<Statuses>,
    {
        let definitions = self.definitions;
        self.statuses_mut(target).keep_only_traits(definitions);
        let unit = self.view().stat(target, Stat::Health).floor();
        let health: &mut Health = self.fighters.write(target);
        health.raise(unit, hp);
        self.lineup.max_hp[target.index()] = health.max_hp();
        self.scheduler.chain.killed.retain(|&killed| killed != target);
        self.put(target, self.view().place_for(target), Spot::Back);
        self.schedule_arrival(target);
        self.fighters.bring_back(target);
        self.emit(|battle| {
            let health = battle.health(target);
            let place = battle.place(target);
            Event::Revived {
                by: battle.id(by),
                target: battle.id(target),
                count: health.count(),
                hp: health.hp(),
                place,
            }
        });
    }
}

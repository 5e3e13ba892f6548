//! The damage phase: one effect lands.

use super::{Hit, Impact};
use crate::rules::{
    Amount, Board, Breakdown, Cause, CreatureId, DamageRule, Effect, Event, Field, Fighter, Fixed, Harm, Health,
    Roster, Sink, Slot, Stat, StatusId, limits,
    scheduler::{Frame, Work},
};

/// What a shield and a stack made of some damage.
struct Toll {
    damage: i64,
    absorbed: i64,
    kills: i64,
    impact: Impact,
}

impl Toll {
    fn harm<R: Roster>(&self, board: Board<'_, R>) -> Harm {
        let Self { damage, absorbed, kills, impact: Impact { target, cause, removed, .. } } = *self;
        let (health, cause) = (board.get(target).health, cause.name(board.book()));
        Harm {
            target: board.id(target),
            cause,
            damage,
            absorbed,
            removed,
            kills,
            count: health.count(),
            hp: health.hp(),
        }
    }
}

impl<R: Roster, S: Sink> Field<'_, R, S> {
    /// Lands an effect, and returns the damage that triggers may answer.
    #[inline(always)]
    pub fn damage(&mut self, Hit { effect, frame }: Hit) -> Option<Impact> {
        match if R::PLAIN { Effect::ATTACK } else { self.setup.book[effect] } {
            Effect::Strike { power, damage } => {
                let rule = if R::PLAIN { DamageRule::Subtract } else { damage.unwrap_or(self.setup.rules.damage) };
                let impact = self.strike(&frame, power, rule);
                self.note_damage(&frame, impact.map_or(0, |impact| impact.removed));
                impact
            }
            other => self.land(&frame, other),
        }
    }

    #[inline(always)]
    fn strike(&mut self, frame: &Frame, power: Amount, rule: DamageRule) -> Option<Impact> {
        let Frame { scope, cause, .. } = *frame;
        let board =
            Board { setup: self.setup, fighters: &self.fighters, lineup: self.lineup, scheduler: self.scheduler };
        let able = || if cause.ability().is_some() { board.is_alive(scope.user) } else { board.can_act(scope.user) };
        if !R::PLAIN && (!able() || !board.is_alive(scope.target)) {
            return None;
        }
        if board.is_immune(scope.target, cause.ability()) {
            self.emit(|board| Event::Immune {
                attacker: board.id(scope.user),
                target: board.id(scope.target),
                cause: cause.name(board.book()),
            });
            return None;
        }
        let power = board.amount(power, &scope).narrow().clamp(Fixed::ZERO, Fixed::whole(limits::FACTOR));
        let Some(blow) = board.swing(self.dice, &scope, cause.ability(), power, rule) else {
            self.emit(|board| Event::Evaded { attacker: board.id(scope.user), target: board.id(scope.target) });
            return None;
        };
        let (damage, units, critical) = (board.damage(&blow), blow.attacker.health.count(), blow.critical);
        // A formula may read the target's hp, so the blow is explained before it lands.
        let breakdown = if S::WANTS_EVENTS { board.breakdown(&blow) } else { Breakdown::default() };
        let toll = self.take(scope.user, scope.target, cause, damage, true);
        self.emit(|board| Event::Strike {
            attacker: board.id(scope.user),
            units,
            critical,
            harm: toll.harm(board),
            breakdown,
        });
        Some(toll.impact)
    }

    /// Shields absorb what they can, and the stack takes the rest.
    #[inline(always)]
    fn take(&mut self, by: Slot, target: Slot, cause: Cause, damage: i64, is_strike: bool) -> Toll {
        let absorbed = if R::PLAIN { 0 } else { self.fighters.get(target).statuses.shield.min(damage) };
        if absorbed > 0 {
            self.fighters.statuses_mut(target).shield -= absorbed;
        }

        let (removed, kills, is_fatal) = self.change_health(
            target,
            #[inline(always)]
            |health, sink| {
                let count = health.count();
                let (removed, kills) = (health.hurt(damage - absorbed), count - health.count());
                if R::PLAIN || by.side() != target.side() {
                    sink.dealt(by, cause, removed, kills);
                }
                (removed, kills, !health.is_alive())
            },
        );
        Toll { damage, absorbed, kills, impact: Impact { by, target, cause, is_strike, removed, is_fatal } }
    }

    /// Lets an ability's later effects on this target read `damage`, and those outside its `On` if they have none.
    #[inline(always)]
    fn note_damage(&mut self, frame: &Frame, removed: i64) {
        if R::PLAIN || frame.cause.ability().is_none() {
            return;
        }
        for work in self.scheduler.pending.iter_mut().rev() {
            let Work::Effects(later) = work else { break };
            if later.run != frame.run {
                break;
            }
            if later.nesting == frame.nesting {
                later.scope.damage = removed;
                later.has_own_damage = true;
            } else if !later.has_own_damage {
                later.scope.damage = removed;
            }
        }
    }

    /// Lands any effect but a strike.
    fn land(&mut self, frame: &Frame, effect: Effect) -> Option<Impact> {
        let Frame { scope, cause, credit, .. } = *frame;
        let (board, target) = (self.board(), scope.target);
        let points = |amount| board.amount(amount, &scope).points();
        match effect {
            Effect::Summon { creature, count } => self.summon(scope.user, creature, points(count)),
            Effect::Hurt(_) if !board.is_alive(target) => self.note_damage(frame, 0),
            _ if !board.is_alive(target) => {}
            Effect::Hurt(amount) => {
                let toll = self.take(credit, target, cause, points(amount), false);
                self.emit(|board| Event::Hurt { by: board.id(credit), harm: toll.harm(board) });
                self.note_damage(frame, toll.impact.removed);
                return Some(toll.impact);
            }
            Effect::Heal(amount) => self.heal(credit, target, points(amount).min(board.get(target).health.wounds())),
            Effect::Restore(amount) => self.heal(credit, target, points(amount)),
            Effect::Shield(amount) => self.shield(credit, target, points(amount)),
            Effect::Apply { status, turns } => self.apply(credit, target, status, turns),
            Effect::Cleanse(label) => {
                while let Some(index) = self.fighters.get(target).statuses.cleansable(&self.setup.book, label) {
                    self.end_status(target, index, true);
                }
            }
            Effect::Change { stat, by } => self.change(target, stat, board.amount(by, &scope).narrow()),
            Effect::Strike { .. } | Effect::Chance { .. } | Effect::If { .. } | Effect::On { .. } => {}
        }
        None
    }

    fn heal(&mut self, by: Slot, target: Slot, amount: i64) {
        let (amount, revived, hp) = self.change_health(target, |health, _| {
            let count = health.count();
            (health.restore(amount), health.count() - count, health.hp())
        });
        if amount > 0 {
            self.emit(|board| Event::Healed { by: board.id(by), target: board.id(target), amount, revived, hp });
        }
    }

    fn shield(&mut self, by: Slot, target: Slot, amount: i64) {
        let statuses = self.fighters.statuses_mut(target);
        let total = (statuses.shield + amount).min(limits::DAMAGE);
        statuses.shield = total;
        self.emit(|board| Event::Shielded { by: board.id(by), target: board.id(target), amount, total });
    }

    fn apply(&mut self, by: Slot, target: Slot, id: StatusId, turns: Option<u32>) {
        let book = &*self.setup.book;
        let (statuses, status) = (self.fighters.statuses_mut(target), || book[id].name.clone());
        if statuses.resists(book, id) {
            return self.emit(|board| Event::Resisted { target: board.id(target), status: status() });
        }
        let before = statuses.marks;
        statuses.apply(book, id, turns, Some(by));
        self.emit(|board| Event::Applied { by: board.id(by), target: board.id(target), status: status(), turns });
        self.follow_statuses(target, before, true);
    }

    pub(super) fn end_status(&mut self, bearer: Slot, index: usize, cleansed: bool) {
        let statuses = self.fighters.statuses_mut(bearer);
        let (before, status) = (statuses.marks, statuses.borne[index].status);
        statuses.remove(&self.setup.book, index);
        self.emit(|board| Event::Ended {
            fighter: board.id(bearer),
            status: board.book()[status].name.clone(),
            cleansed,
        });
        self.follow_statuses(bearer, before, true);
    }

    fn change(&mut self, target: Slot, stat: Stat, by: Fixed) {
        let before = self.fighters.get(target).base(stat);
        self.fighters.stats_mut(target).set(stat, before.plus(by));
        self.emit(|board| {
            let value = board.get(target).base(stat);
            Event::Changed {
                target: board.id(target),
                stat: board.book().stat_name(stat),
                by: value.minus(before),
                value,
            }
        });
        match stat {
            Stat::Speed => self.scheduler.is_sorted = false,
            Stat::Health => self.follow_unit_health(target, true),
            _ => {}
        }
    }

    fn summon(&mut self, by: Slot, creature: CreatureId, count: i64) {
        let side = by.side();
        if count > 0 && self.lineup.fielded[side.index()] < limits::TEAM {
            let mut bundle = self.setup.book[creature].bundle.clone();
            bundle.fighter = Fighter { id: self.lineup.next_id(), side };
            bundle.health = Health::stack(count, bundle.health.unit());
            let slot = self.join(bundle);
            self.announce(slot, Some(by));
        }
    }
}

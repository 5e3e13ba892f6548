//! The damage phase: one effect lands.

use super::{Hit, Impact};
use crate::rules::{
    Amount, BattleMut, BattleRef, Breakdown, Cause, CreatureId, DamageRule, DamageTaken, Effect, Event, Fighter, Fixed,
    Health, Roster, Sink, Slot, Stat, StatusId, limits,
    scheduler::{EffectFrame, Work},
};

/// What a shield and a stack made of some damage.
struct Toll {
    damage: i64,
    absorbed: i64,
    kills: i64,
    impact: Impact,
}

impl Toll {
    fn harm<R: Roster>(&self, battle: BattleRef<'_, R>) -> DamageTaken {
        let Self { damage, absorbed, kills, impact: Impact { target, cause, removed, .. } } = *self;
        let (health, cause) = (battle.get(target).health, cause.name(battle.definitions()));
        DamageTaken {
            target: battle.id(target),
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

impl<R: Roster, S: Sink> BattleMut<'_, R, S> {
    /// Lands an effect, and returns the damage that triggers may answer.
    #[inline(always)]
    pub fn damage(&mut self, Hit { effect, frame }: Hit) -> Option<Impact> {
        match if R::PLAIN { Effect::ATTACK } else { self.setup.definitions[effect] } {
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
    fn strike(&mut self, frame: &EffectFrame, power: Amount, rule: DamageRule) -> Option<Impact> {
        let EffectFrame { scope, cause, .. } = *frame;
        let battle =
            BattleRef { setup: self.setup, fighters: &self.fighters, lineup: self.lineup, scheduler: self.scheduler };
        let able = || if cause.ability().is_some() { battle.is_alive(scope.user) } else { battle.can_act(scope.user) };
        if !R::PLAIN && (!able() || !battle.is_alive(scope.target)) {
            return None;
        }
        if battle.is_immune(scope.target, cause.ability()) {
            self.emit(|battle| Event::Immune {
                attacker: battle.id(scope.user),
                target: battle.id(scope.target),
                cause: cause.name(battle.definitions()),
            });
            return None;
        }
        let power = battle.amount(power, &scope).narrow().clamp(Fixed::ZERO, Fixed::whole(limits::FACTOR));
        let Some(strike) = battle.swing(self.dice, &scope, cause.ability(), power, rule) else {
            self.emit(|battle| Event::Evaded { attacker: battle.id(scope.user), target: battle.id(scope.target) });
            return None;
        };
        let (damage, units, critical) = (battle.damage(&strike), strike.attacker.health.count(), strike.critical);
        // A formula may read the target's hp, so the strike is explained before it lands.
        let breakdown = if S::WANTS_EVENTS { battle.breakdown(&strike) } else { Breakdown::default() };
        let toll = self.take(scope.user, scope.target, cause, damage, true);
        self.emit(|battle| Event::Strike {
            attacker: battle.id(scope.user),
            units,
            critical,
            harm: toll.harm(battle),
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
    fn note_damage(&mut self, frame: &EffectFrame, removed: i64) {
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
    fn land(&mut self, frame: &EffectFrame, effect: Effect) -> Option<Impact> {
        let EffectFrame { scope, cause, credit, .. } = *frame;
        let (battle, target) = (self.view(), scope.target);
        let points = |amount| battle.amount(amount, &scope).points();
        match effect {
            Effect::Summon { creature, count } => self.summon(scope.user, creature, points(count)),
            Effect::Hurt(_) if !battle.is_alive(target) => self.note_damage(frame, 0),
            _ if !battle.is_alive(target) => {}
            Effect::Hurt(amount) => {
                let toll = self.take(credit, target, cause, points(amount), false);
                self.emit(|battle| Event::Hurt { by: battle.id(credit), harm: toll.harm(battle) });
                self.note_damage(frame, toll.impact.removed);
                return Some(toll.impact);
            }
            Effect::Heal(amount) => self.heal(credit, target, points(amount).min(battle.get(target).health.wounds())),
            Effect::Restore(amount) => self.heal(credit, target, points(amount)),
            Effect::Shield(amount) => self.shield(credit, target, points(amount)),
            Effect::Apply { status, turns } => self.apply(credit, target, status, turns),
            Effect::Cleanse(tag) => {
                while let Some(index) = self.fighters.get(target).statuses.cleansable(&self.setup.definitions, tag) {
                    self.end_status(target, index, true);
                }
            }
            Effect::Change { stat, by } => self.change(target, stat, battle.amount(by, &scope).narrow()),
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
            self.emit(|battle| Event::Healed { by: battle.id(by), target: battle.id(target), amount, revived, hp });
        }
    }

    fn shield(&mut self, by: Slot, target: Slot, amount: i64) {
        let statuses = self.fighters.statuses_mut(target);
        let total = (statuses.shield + amount).min(limits::DAMAGE);
        statuses.shield = total;
        self.emit(|battle| Event::Shielded { by: battle.id(by), target: battle.id(target), amount, total });
    }

    fn apply(&mut self, by: Slot, target: Slot, id: StatusId, turns: Option<u32>) {
        let definitions = &*self.setup.definitions;
        let (statuses, status) = (self.fighters.statuses_mut(target), || definitions[id].name.clone());
        if statuses.resists(definitions, id) {
            return self.emit(|battle| Event::Resisted { target: battle.id(target), status: status() });
        }
        let before = statuses.bits;
        statuses.apply(definitions, id, turns, Some(by));
        self.emit(|battle| Event::Applied { by: battle.id(by), target: battle.id(target), status: status(), turns });
        self.follow_statuses(target, before, true);
    }

    pub(super) fn end_status(&mut self, bearer: Slot, index: usize, cleansed: bool) {
        let statuses = self.fighters.statuses_mut(bearer);
        let (before, status) = (statuses.bits, statuses.active[index].status);
        statuses.remove(&self.setup.definitions, index);
        self.emit(|battle| Event::Ended {
            fighter: battle.id(bearer),
            status: battle.definitions()[status].name.clone(),
            cleansed,
        });
        self.follow_statuses(bearer, before, true);
    }

    fn change(&mut self, target: Slot, stat: Stat, by: Fixed) {
        let before = self.fighters.get(target).base(stat);
        self.fighters.stats_mut(target).set(stat, before.plus(by));
        self.emit(|battle| {
            let value = battle.get(target).base(stat);
            Event::Changed {
                target: battle.id(target),
                stat: battle.definitions().stat_name(stat),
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
            let mut bundle = self.setup.definitions[creature].bundle.clone();
            bundle.fighter = Fighter { id: self.lineup.next_id(), side };
            bundle.health = Health::stack(count, bundle.health.unit());
            let slot = self.join(bundle);
            self.announce(slot, Some(by));
        }
    }
}

//! The damage phase: one effect lands. Damage is proposed, then intercepted, and then applied.

use super::Aimed;
use crate::rules::{
    AddFighter, Amount, BattleMut, BattleRef, Block, Breakdown, Cause, Chance, DamageRule, DamageTaken, Effect,
    EffectKind, Event, Fixed, Questions, ReadStats, Scope, Sink, Slot, Statuses, Storage, StrikeValues, TriggerEvent,
    Write, WritePlace, WriteStats, limits,
    scheduler::{EffectFrame, Work},
};
use std::borrow::Borrow;

/// What an effect is about to do to the target of the running frame.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Proposal<E> {
    Damage(ProposedDamage),
    Other(E),
}

/// Damage that has been worked out, and has yet to meet a shield or a stack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProposedDamage {
    /// Who is credited with it.
    pub by: Slot,
    pub amount: i64,
    /// `None` if it is no strike.
    pub strike: Option<StrikeDetails>,
}

/// What a strike has beyond other damage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrikeDetails {
    units: i64,
    pub is_critical: bool,
    breakdown: Breakdown,
    then: Block,
}

impl ProposedDamage {
    /// Makes it another amount, to which its breakdown still adds up.
    pub fn adjust_to(&mut self, amount: i64) {
        let amount = amount.clamp(0, limits::DAMAGE);
        if let Some(strike) = &mut self.strike {
            strike.breakdown.adjustment += amount - self.amount;
        }
        self.amount = amount;
    }
}

/// Damage that has landed, and that triggers may answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AppliedDamage {
    pub by: Slot,
    pub target: Slot,
    pub cause: Cause,
    pub is_strike: bool,
    /// Whether it is a strike that a trigger set off.
    pub is_counter: bool,
    /// The hp really removed.
    pub removed: i64,
    pub is_fatal: bool,
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Throws an effect's dice and works out its damage. `None` if it does not land, or must wait for triggers.
    #[inline(always)]
    pub fn propose<E: Borrow<Effect> + Copy>(
        &mut self,
        aimed: Aimed<E>,
        running: &mut EffectFrame,
    ) -> Option<Proposal<E>> {
        let damage = match aimed {
            Aimed::WaitingDamage => self.resume_damage(running),
            Aimed::Effect(effect) => match effect.borrow().kind() {
                EffectKind::Strike { power, rule, then } => {
                    self.propose_strike(running, power, rule.unwrap_or(self.view().damage_rule()), then)
                }
                EffectKind::Damage(amount) => self.propose_hurt(running, amount),
                EffectKind::Mending
                | EffectKind::Protection
                | EffectKind::Status(_)
                | EffectKind::Change { .. }
                | EffectKind::Summoning(_)
                | EffectKind::TeamChange
                | EffectKind::Using(_)
                | EffectKind::Revival
                | EffectKind::Steering
                | EffectKind::Container(_) => return Some(Proposal::Other(effect)),
            },
        };
        let Some(damage) = damage else {
            self.note_damage(running, 0);
            return None;
        };
        let waits = matches!(aimed, Aimed::Effect(_)) && self.intercept_damage(running, damage);
        (!waits).then_some(Proposal::Damage(damage))
    }

    /// Drops an effect, as if it had not landed.
    pub fn cancel(&mut self, effect: &Effect, running: &mut EffectFrame) {
        if effect.deals_damage() {
            self.note_damage(running, 0);
        }
    }

    #[inline(always)]
    fn propose_strike(
        &mut self,
        frame: &mut EffectFrame,
        power: Amount,
        rule: DamageRule,
        then: Block,
    ) -> Option<ProposedDamage> {
        let Scope { user: attacker, target, .. } = frame.scope;
        let ability = frame.cause.ability();
        let (battle, dice) = self.view_and_dice();
        if battle.has_effects() && !can_strike(battle, frame) {
            return None;
        }
        if battle.is_immune(target, ability) {
            self.emit(|battle| {
                let cause = frame.cause.name(battle.definitions());
                Event::Immune { attacker: battle.id(attacker), target: battle.id(target), cause }
            });
            return None;
        }
        let power = match power {
            Amount::Number(number) => number,
            Amount::Formula(formula) => {
                let power = battle.evaluate(formula, &frame.scope, &StrikeValues::PLAIN, Some(dice));
                power.narrow()
            }
        };
        let power = power.clamp(Fixed::ZERO, Fixed::whole(limits::FACTOR));
        let Some(strike) = battle.roll_strike(dice, &frame.scope, ability, power, rule) else {
            self.emit(|battle| Event::Evaded { attacker: battle.id(attacker), target: battle.id(target) });
            self.note_damage(frame, 0);
            self.raise_on_target(TriggerEvent::Missed, frame, frame.is_triggered);
            return None;
        };
        let amount = battle.damage(&strike, Some(dice));
        let details = StrikeDetails {
            units: strike.stats.units,
            is_critical: strike.values.is_critical,
            breakdown: if S::WANTS_EVENTS { battle.breakdown(&strike, amount) } else { Breakdown::default() },
            then,
        };
        Some(ProposedDamage { by: attacker, amount, strike: Some(details) })
    }

    #[inline(always)]
    fn propose_hurt(&mut self, frame: &EffectFrame, amount: Amount) -> Option<ProposedDamage> {
        if !self.view().can_be_reached(frame.scope.user, frame.scope.target) {
            return None;
        }
        let amount = self.work_out(amount, &frame.scope).points();
        Some(ProposedDamage { by: frame.credit, amount, strike: None })
    }
}

/// A strike needs both its ends alive, and a trigger's a bearer that is not stunned.
#[inline(always)]
fn can_strike<R: ReadStats>(battle: BattleRef<'_, R>, frame: &EffectFrame) -> bool {
    let scope = &frame.scope;
    let is_able = if frame.is_triggered { battle.can_act(scope.user) } else { battle.is_present(scope.user) };
    is_able && battle.can_be_reached(scope.user, scope.target)
}

impl<R: WritePlace + WriteStats + Write<Statuses> + AddFighter, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Lands what has been proposed, and returns the damage that triggers may answer.
    #[inline(always)]
    pub fn apply(
        &mut self,
        proposal: Proposal<impl Borrow<Effect>>,
        running: &mut EffectFrame,
    ) -> Option<AppliedDamage> {
        match proposal {
            Proposal::Damage(damage) => Some(self.apply_damage(damage, running)),
            Proposal::Other(effect) => {
                self.carry_out(effect.borrow(), running);
                if self.scheduler.outcome.is_some() {
                    running.end();
                }
                None
            }
        }
    }

    /// Shields absorb what they can, and the stack takes the rest.
    #[inline(always)]
    fn apply_damage(&mut self, damage: ProposedDamage, frame: &mut EffectFrame) -> AppliedDamage {
        let ProposedDamage { by, amount, strike } = damage;
        let target = frame.scope.target;
        let cause = frame.cause;
        let absorbed = self.view().shield(target).min(amount);
        if absorbed > 0 {
            self.statuses_mut(target).shield -= absorbed;
        }
        let is_on_a_foe = !self.has_effects() || by.side() != target.side();
        let (removed, kills, is_fatal) = self.change_health(
            target,
            #[inline(always)]
            |health, sink| {
                let count_before = health.count();
                let removed = health.hurt(amount - absorbed);
                let kills = count_before - health.count();
                if is_on_a_foe {
                    sink.dealt(by, cause, removed, kills);
                }
                (removed, kills, !health.is_alive())
            },
        );
        self.emit(|battle| {
            let harm = DamageTaken {
                target: battle.id(target),
                cause: cause.name(battle.definitions()),
                damage: amount,
                absorbed,
                removed,
                kills,
                count: battle.health(target).count(),
                hp: battle.health(target).hp(),
            };
            match strike {
                Some(StrikeDetails { units, is_critical, breakdown, .. }) => {
                    Event::Strike { attacker: battle.id(by), units, critical: is_critical, harm, breakdown }
                }
                None => Event::Hurt { by: battle.id(by), harm },
            }
        });
        let is_strike = strike.is_some();
        self.note_damage(frame, removed);
        if let Some(strike) = strike.filter(|strike| self.has_effects() && !strike.then.is_empty()) {
            self.queue_sequel(EffectFrame { effects: strike.then, ..*frame });
        }
        AppliedDamage { by, target, cause, is_strike, is_counter: is_strike && frame.is_triggered, removed, is_fatal }
    }
}

impl<R: Storage, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Lets an ability's later effects on this target read `damage`, and those outside its `On` if they have none.
    #[inline(always)]
    pub fn note_damage(&mut self, frame: &mut EffectFrame, removed: i64) {
        if !self.has_effects() || frame.cause.ability().is_none() {
            return;
        }
        frame.scope.damage = removed;
        frame.has_own_damage = true;
        for work in self.scheduler.pending.iter_mut().rev() {
            let later = match work {
                Work::Effects(later) if later.run == frame.run => later,
                // Something outside the rules has just killed a fighter.
                Work::Deaths => continue,
                // Neither is a boundary to `damage`.
                Work::Release { .. } | Work::ForgetValues(_) => continue,
                _ => break,
            };
            if later.nesting == frame.nesting {
                later.scope.damage = removed;
                later.has_own_damage = true;
            } else if !later.has_own_damage {
                later.scope.damage = removed;
            }
        }
    }
}

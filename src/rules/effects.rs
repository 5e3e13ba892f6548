//! Every effect: what kind it is, whether it would change anything, and what it does.

use super::{
    AddFighter, Amount, BattleMut, BattleRef, Block, Chance, CreatureId, DamageRule, Event, EventMode, Fighter, Fixed,
    FormulaId, Health, ReadStats, Scope, Sink, Slot, Stat, StatusId, Statuses, TagId, Target, TurnStep, Wide, Write,
    WriteStats, limits, scheduler::EffectFrame,
};

/// A [`crate::format::Effect`] with its names looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Strike { power: Amount, damage: Option<DamageRule> },
    Hurt(Amount),
    Heal(Amount),
    Restore(Amount),
    Shield(Amount),
    Apply { status: StatusId, turns: Option<Amount> },
    Cleanse(Option<TagId>),
    Change { stat: Stat, by: Amount },
    Set { stat: Stat, to: Amount },
    Summon { creature: CreatureId, count: Amount },
    Chance { odds: Amount, then: Block, otherwise: Block },
    If { when: FormulaId, then: Block, otherwise: Block },
    On { target: Target, effects: Block },
}

/// What an effect is to those that need no more: the damage phase, icons, warnings, the AIs' score and the search for
/// what can appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EffectKind {
    /// A strike on a living target.
    Strike { power: Amount, rule: Option<DamageRule> },
    /// Other damage to it.
    Damage(Amount),
    /// It mends or cures it.
    Mending,
    /// It protects it.
    Protection,
    /// It gives it a status.
    Status(StatusId),
    /// It changes it in some other way, and surely for the worse or not.
    Change { is_for_the_worse: bool },
    /// It brings on a creature, whatever has become of the target.
    Summoning(CreatureId),
    /// It only holds other effects.
    Container([Block; 2]),
}

impl Effect {
    pub const ATTACK: Self = Self::Strike { power: Amount::Number(Fixed::ONE), damage: None };

    #[inline(always)]
    pub fn kind(&self) -> EffectKind {
        match *self {
            Self::Strike { power, damage } => EffectKind::Strike { power, rule: damage },
            Self::Hurt(amount) => EffectKind::Damage(amount),
            Self::Heal(_) | Self::Restore(_) | Self::Cleanse(_) => EffectKind::Mending,
            Self::Shield(_) => EffectKind::Protection,
            Self::Apply { status, .. } => EffectKind::Status(status),
            Self::Change { by, .. } => {
                EffectKind::Change { is_for_the_worse: matches!(by, Amount::Number(by) if by < Fixed::ZERO) }
            }
            Self::Set { .. } => EffectKind::Change { is_for_the_worse: false },
            Self::Summon { creature, .. } => EffectKind::Summoning(creature),
            Self::Chance { then, otherwise, .. } | Self::If { then, otherwise, .. } => {
                EffectKind::Container([then, otherwise])
            }
            Self::On { effects, .. } => EffectKind::Container([effects, Block::default()]),
        }
    }

    pub fn is_strike(&self) -> bool {
        matches!(self.kind(), EffectKind::Strike { .. })
    }

    pub fn deals_damage(&self) -> bool {
        matches!(self.kind(), EffectKind::Strike { .. } | EffectKind::Damage(_))
    }

    /// Whether it does nothing to the dead.
    #[inline]
    pub fn needs_a_living_target(&self) -> bool {
        !matches!(self.kind(), EffectKind::Summoning(_) | EffectKind::Container(_))
    }
}

/// How many blocks of effects are judged for one target. Nested `On`s multiply.
const MOST_BLOCKS: u32 = 10_000;

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether some effects could change anything, judged without dice.
    #[inline]
    pub fn would_change(&self, effects: Block, scope: &Scope) -> bool {
        let mut blocks_left = MOST_BLOCKS;
        self.any_would_change(effects, scope, &mut blocks_left)
    }

    fn any_would_change(&self, effects: Block, scope: &Scope, blocks_left: &mut u32) -> bool {
        let Some(left) = blocks_left.checked_sub(1) else { return true };
        *blocks_left = left;
        let definitions = self.definitions();
        let target = scope.target;
        let is_any = |amount| self.amount(amount, scope).points() > 0;
        definitions[effects].iter().any(|effect| match *effect {
            Effect::Strike { .. } => !self.is_immune(target, scope.strike),
            Effect::Hurt(amount) | Effect::Shield(amount) => is_any(amount),
            Effect::Heal(amount) => self.health(target).wounds() > 0 && is_any(amount),
            Effect::Restore(amount) => self.health(target).missing() > 0 && is_any(amount),
            Effect::Apply { status, turns } => {
                self.statuses(target).would_gain(definitions, status, self.turns(turns, scope))
            }
            Effect::Cleanse(tag) => self.statuses(target).cleansable(definitions, tag).is_some(),
            Effect::Change { stat, by } => {
                let base = self.fighters.base_stat(target, stat);
                stat.clamp(base.plus(self.amount(by, scope).narrow())) != base
            }
            Effect::Set { stat, to } => {
                stat.clamp(self.amount(to, scope).narrow()) != self.fighters.base_stat(target, stat)
            }
            Effect::Summon { count, .. } => self.has_room_for_a_summon(scope.user) && is_any(count),
            Effect::Chance { odds, then, otherwise } => {
                let odds = self.amount(odds, scope);
                odds > Wide::ZERO && self.any_would_change(then, scope, blocks_left)
                    || odds < Fixed::ONE.into() && self.any_would_change(otherwise, scope, blocks_left)
            }
            Effect::If { when, then, otherwise } => {
                let branch = if self.holds(Some(when), scope) { then } else { otherwise };
                self.any_would_change(branch, scope, blocks_left)
            }
            Effect::On { target: ref whom, effects } => {
                let test: &mut dyn FnMut(Slot) -> bool =
                    &mut |target| self.any_would_change(effects, &Scope { target, ..*scope }, blocks_left);
                self.reaches(scope, whom, test)
            }
        })
    }

    /// How long a status is to last, or `None` for ever.
    #[inline]
    fn turns(&self, turns: Option<Amount>, scope: &Scope) -> Option<u32> {
        Some(self.amount(turns?, scope).points().clamp(1, limits::ROUNDS) as u32)
    }

    fn has_room_for_a_summon(&self, summoner: Slot) -> bool {
        self.lineup.fielded[summoner.side().index()] < limits::TEAM
    }
}

impl<R: ReadStats + WriteStats + Write<Statuses> + AddFighter, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Carries out an effect that deals no damage.
    pub(super) fn carry_out(&mut self, effect: Effect, frame: &EffectFrame) {
        let EffectFrame { scope, credit, .. } = *frame;
        let target = scope.target;
        let battle = self.view();
        if effect.needs_a_living_target() && !battle.is_alive(target) {
            return;
        }
        let points = |amount| battle.amount(amount, &scope).points();
        match effect {
            Effect::Heal(amount) => self.heal(credit, target, points(amount).min(battle.health(target).wounds())),
            Effect::Restore(amount) => self.heal(credit, target, points(amount)),
            Effect::Shield(amount) => self.add_shield(credit, target, points(amount)),
            Effect::Apply { status, turns } => {
                self.apply_status(Some(credit), target, status, battle.turns(turns, &scope))
            }
            Effect::Cleanse(tag) => self.cleanse(target, tag),
            Effect::Change { stat, by } => {
                let value = battle.fighters.base_stat(target, stat).plus(battle.amount(by, &scope).narrow());
                self.set_stat(target, stat, value);
            }
            Effect::Set { stat, to } => self.set_stat(target, stat, battle.amount(to, &scope).narrow()),
            Effect::Summon { creature, count } => self.summon(scope.user, creature, points(count)),
            // The damage phase proposes and applies these.
            Effect::Strike { .. } | Effect::Hurt(_) => {}
            // The target phase unfolds these.
            Effect::Chance { .. } | Effect::If { .. } | Effect::On { .. } => {}
        }
    }

    fn heal(&mut self, by: Slot, target: Slot, most: i64) {
        let count_before = self.view().health(target).count();
        let amount = self.change_health(target, |health, _| health.restore(most));
        if amount > 0 {
            self.emit(|battle| {
                let health = battle.health(target);
                let revived = health.count() - count_before;
                Event::Healed { by: battle.id(by), target: battle.id(target), amount, revived, hp: health.hp() }
            });
        }
    }

    fn add_shield(&mut self, by: Slot, target: Slot, amount: i64) {
        let statuses = self.statuses_mut(target);
        let total = (statuses.shield + amount).min(limits::DAMAGE);
        statuses.shield = total;
        self.emit(|battle| Event::Shielded { by: battle.id(by), target: battle.id(target), amount, total });
    }

    fn cleanse(&mut self, target: Slot, tag: Option<TagId>) {
        while let Some(index) = self.view().statuses(target).cleansable(&self.setup.definitions, tag) {
            self.end_status(target, index, true);
        }
    }

    fn set_stat(&mut self, target: Slot, stat: Stat, value: Fixed) {
        let before = self.fighters.base_stat(target, stat);
        self.fighters.set_base_stat(target, stat, value);
        self.emit(|battle| {
            let value = battle.fighters.base_stat(target, stat);
            let stat = battle.definitions().stat_name(stat);
            Event::Changed { target: battle.id(target), stat, by: value.minus(before), value }
        });
        if stat == Stat::Speed {
            self.scheduler.is_sorted = false;
        } else if stat == Stat::Health {
            self.follow_unit_health(target, EventMode::WithEvents);
        }
    }

    fn summon(&mut self, by: Slot, creature: CreatureId, count: i64) {
        if count > 0 && self.view().has_room_for_a_summon(by) {
            let mut bundle = self.setup.definitions[creature].bundle.clone();
            bundle.fighter = Fighter { id: self.lineup.next_id(), side: by.side() };
            bundle.health = Health::stack(count, bundle.health.unit());
            let slot = self.join(bundle);
            self.announce(slot, Some(by));
        }
    }
}

impl<R: ReadStats + Write<Health> + Write<Statuses>, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Gives a fighter a status, unless it is immune. One from nobody is a trait.
    pub fn apply_status(&mut self, by: Option<Slot>, target: Slot, id: StatusId, turns: Option<u32>) {
        let definitions = &*self.setup.definitions;
        let status = || definitions[id].name.clone();
        let statuses = self.statuses_mut(target);
        if by.is_some() && statuses.resists(definitions, id) {
            return self.emit(|battle| Event::Resisted { target: battle.id(target), status: status() });
        }
        let before = statuses.bits;
        statuses.apply(definitions, id, turns, by);
        if self.scheduler.turn_step == TurnStep::Opening {
            // Nobody has been announced yet.
            return self.follow_statuses(target, before, EventMode::Silently);
        }
        let by = by.unwrap_or(target);
        self.emit(|battle| Event::Applied { by: battle.id(by), target: battle.id(target), status: status(), turns });
        self.follow_statuses(target, before, EventMode::WithEvents);
    }
}

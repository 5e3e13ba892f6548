//! Every effect: what kind it is, whether it would change anything, and what it does.

use super::{
    AbilityId, AddFighter, Among, Amount, AnyStat, BattleMut, BattleRef, Block, Chance, CreatureId, DamageRule, Event,
    EventMode, Fixed, FormulaId, Group, Place, ReadStats, Scope, Sink, Slot, StatusId, Statuses, SummonPlace, TagId,
    Target, TriggerEvent, TurnStep, ValueNameId, Wide, Write, WritePlace, WriteStats, limits, scheduler::EffectFrame,
};

/// A [`crate::format::Effect`] with its names looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Effect {
    Strike {
        power: Amount,
        damage: Option<DamageRule>,
        then: Block,
    },
    Hurt(Amount),
    Heal(Amount),
    Restore(Amount),
    Shield(Amount),
    Apply {
        status: StatusId,
        turns: Option<Amount>,
    },
    Cleanse(Option<TagId>),
    Change {
        stat: AnyStat,
        by: Amount,
    },
    Set {
        stat: AnyStat,
        to: Amount,
    },
    Summon {
        creature: CreatureId,
        count: Amount,
        place: SummonPlace,
    },
    Move(Amount),
    Swap,
    Use(AbilityId),
    Together(Block),
    Redirect,
    /// Of an ability or of damage.
    Cancel,
    CancelTurn,
    SetDamage(Amount),
    Miss,
    Wait,
    ExtraTurn,
    Delay(Amount),
    Revive(Amount),
    Chance {
        odds: Amount,
        then: Block,
        otherwise: Block,
    },
    If {
        when: FormulaId,
        then: Block,
        otherwise: Block,
    },
    On {
        target: Target,
        effects: Block,
    },
    Let {
        name: ValueNameId,
        place: u32,
        be: Amount,
    },
}

/// What an effect is to those that need no more: the damage phase, icons, warnings and the search for what can appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EffectKind {
    /// A strike on a living target, and what follows if it lands.
    Strike { power: Amount, rule: Option<DamageRule>, then: Block },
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
    /// It changes a stat of the target's team, whatever has become of the target.
    TeamChange,
    /// It has the target use an ability.
    Using(AbilityId),
    /// It brings the target back from the dead.
    Revival,
    /// It changes no fighter, only how the rest of the work goes.
    Steering,
    /// It only holds other effects.
    Container([Block; 2]),
}

impl Effect {
    pub const ATTACK: Self =
        Self::Strike { power: Amount::Number(Fixed::ONE), damage: None, then: Block { start: 0, end: 0 } };

    #[inline(always)]
    pub fn kind(&self) -> EffectKind {
        match *self {
            Self::Strike { power, damage, then } => EffectKind::Strike { power, rule: damage, then },
            Self::Hurt(amount) => EffectKind::Damage(amount),
            Self::Heal(_) | Self::Restore(_) | Self::Cleanse(_) => EffectKind::Mending,
            Self::Shield(_) => EffectKind::Protection,
            Self::Apply { status, .. } => EffectKind::Status(status),
            Self::Change { stat: AnyStat::Team(_), .. } | Self::Set { stat: AnyStat::Team(_), .. } => {
                EffectKind::TeamChange
            }
            Self::Use(ability) => EffectKind::Using(ability),
            Self::Delay(by) => {
                EffectKind::Change { is_for_the_worse: matches!(by, Amount::Number(by) if by > Fixed::ZERO) }
            }
            Self::Change { by, .. } => {
                EffectKind::Change { is_for_the_worse: matches!(by, Amount::Number(by) if by < Fixed::ZERO) }
            }
            Self::Set { .. } | Self::Move(_) | Self::Swap | Self::ExtraTurn | Self::Wait => {
                EffectKind::Change { is_for_the_worse: false }
            }
            Self::Revive(_) => EffectKind::Revival,
            Self::Summon { creature, .. } => EffectKind::Summoning(creature),
            Self::Chance { then, otherwise, .. } | Self::If { then, otherwise, .. } => {
                EffectKind::Container([then, otherwise])
            }
            Self::Let { .. } | Self::Miss | Self::Redirect | Self::Cancel | Self::CancelTurn | Self::SetDamage(_) => {
                EffectKind::Steering
            }
            Self::On { effects, .. } | Self::Together(effects) => EffectKind::Container([effects, Block::default()]),
        }
    }

    #[inline(always)]
    pub fn is_strike(&self) -> bool {
        matches!(self, Self::Strike { .. })
    }

    #[inline(always)]
    pub fn deals_damage(&self) -> bool {
        matches!(self.kind(), EffectKind::Strike { .. } | EffectKind::Damage(_))
    }

    /// Whether it does nothing to the dead.
    #[inline]
    pub fn needs_a_living_target(&self) -> bool {
        !matches!(
            self.kind(),
            EffectKind::Summoning(_)
                | EffectKind::TeamChange
                | EffectKind::Revival
                | EffectKind::Steering
                | EffectKind::Container(_)
        )
    }
}

/// How long a status is to last.
#[inline]
fn whole_turns(amount: Wide) -> u32 {
    amount.points().clamp(1, limits::ROUNDS) as u32
}

/// How many blocks of effects are judged for one target. Nested `On`s multiply.
const MOST_BLOCKS: u32 = 10_000;

/// How deep `Use` is followed.
const MOST_DEPTH: u32 = 8;

/// How far the judging of some effects has come.
struct Judging {
    blocks_left: u32,
    /// How many abilities are being judged, one inside another.
    depth: u32,
    /// What their `Let`s have named.
    values: Vec<Wide>,
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether an ability could change anything, judged without dice: on the chosen target, or on any that it could take.
    #[inline(never)]
    pub fn would_change(self, user: Slot, ability: AbilityId, chosen: Option<Slot>) -> bool {
        let mut judging = Judging { blocks_left: MOST_BLOCKS, depth: 0, values: Vec::new() };
        self.use_would_change(user, ability, chosen, &mut judging)
    }

    fn use_would_change(&self, user: Slot, id: AbilityId, chosen: Option<Slot>, judging: &mut Judging) -> bool {
        if judging.depth == MOST_DEPTH {
            return true;
        }
        let ability = &self.definitions()[id];
        let aiming = Scope::between(user, user);
        let scope = Scope { strike: Some(id), first_value: judging.values.len() as u32, ..aiming };
        judging.depth += 1;
        let is_first_of_use = !ability.first.is_empty() && self.any_would_change(ability.first, &scope, judging);
        let mut is_of_use_on = |target| {
            if is_first_of_use {
                return true;
            }
            let changes = self.any_would_change(ability.effects, &Scope { target, ..scope }, judging);
            // The bound is for each target.
            if judging.depth == 1 {
                judging.blocks_left = MOST_BLOCKS;
            }
            changes
        };
        let changes = match (chosen, ability.target.choice()) {
            (Some(target), _) => is_of_use_on(target),
            (None, Some(group)) if group.among != Among::Foes => {
                let all = Target::Group(Group { count: None, ..*group });
                self.reaches(&aiming, &all, &mut is_of_use_on as &mut dyn FnMut(Slot) -> bool)
            }
            (None, _) => self.reaches(&aiming, &ability.target, &mut is_of_use_on as &mut dyn FnMut(Slot) -> bool),
        };
        judging.depth -= 1;
        changes
    }

    fn any_would_change(&self, effects: Block, scope: &Scope, judging: &mut Judging) -> bool {
        let Some(left) = judging.blocks_left.checked_sub(1) else { return true };
        judging.blocks_left = left;
        self.definitions()[effects].iter().any(|effect| self.one_would_change(effect, scope, judging))
    }

    #[inline(always)]
    fn one_would_change(&self, effect: &Effect, scope: &Scope, judging: &mut Judging) -> bool {
        let definitions = self.definitions();
        let battle = BattleRef { values: &judging.values, ..*self };
        let target = scope.target;
        // What hangs on dice could be anything.
        let could =
            |amount, test: &dyn Fn(Wide) -> bool| definitions.is_random(amount) || test(battle.amount(amount, scope));
        let is_any = |amount| could(amount, &|value| value.points() > 0);
        let would_set = |stat: AnyStat, value: Fixed| stat.clamp(value) != self.base_value(target, stat);
        match *effect {
            _ if effect.needs_a_living_target() && !self.is_alive(target) => false,
            Effect::Strike { .. } => !self.is_immune(target, scope.strike),
            Effect::Hurt(amount) | Effect::Shield(amount) => is_any(amount),
            Effect::Heal(amount) => self.health(target).wounds() > 0 && is_any(amount),
            Effect::Restore(amount) => self.health(target).missing() > 0 && is_any(amount),
            Effect::Apply { status, turns } => {
                let turns = turns.map(|turns| whole_turns(battle.amount(turns, scope)));
                self.statuses(target).would_gain(definitions, status, turns)
            }
            Effect::Cleanse(tag) => self.statuses(target).cleansable(definitions, tag).is_some(),
            Effect::Change { stat, by } => {
                could(by, &|by| would_set(stat, self.base_value(target, stat).plus(by.narrow())))
            }
            Effect::Set { stat, to } => could(to, &|to| would_set(stat, to.narrow())),
            Effect::Summon { creature, count, .. } => {
                self.has_room_for_a_summon(scope.user.side(), definitions[creature].bundle.statuses.bits)
                    && is_any(count)
            }
            Effect::Move(by) => could(by, &|by| self.rank_after_move(target, by.narrow().truncate()).is_some()),
            Effect::Use(ability) => {
                self.can_use_at_once(target, ability) && self.use_would_change(target, ability, None, judging)
            }
            Effect::Together(effects) => self.any_would_change(effects, scope, judging),
            // Only triggers have these.
            Effect::Redirect | Effect::Cancel | Effect::CancelTurn | Effect::SetDamage(_) => false,
            Effect::Miss => false,
            Effect::Wait => self.can_wait(target),
            Effect::ExtraTurn => self.is_present(target),
            Effect::Delay(by) => could(by, &|by| self.would_delay(target, by.narrow())),
            Effect::Swap => self.can_swap(scope.user, target),
            Effect::Revive(amount) => self.is_fallen(target) && is_any(amount),
            Effect::Chance { odds, then, otherwise } => {
                let may_pass = could(odds, &|odds| odds > Wide::ZERO);
                let may_fail = could(odds, &|odds| odds < Fixed::ONE.into());
                may_pass && self.any_would_change(then, scope, judging)
                    || may_fail && self.any_would_change(otherwise, scope, judging)
            }
            Effect::If { when, then, otherwise } => {
                let known = (!definitions[when].is_random).then(|| battle.holds(Some(when), scope));
                known != Some(false) && self.any_would_change(then, scope, judging)
                    || known != Some(true) && self.any_would_change(otherwise, scope, judging)
            }
            Effect::On { target: ref whom, effects } => {
                let values = judging.values.clone();
                let test: &mut dyn FnMut(Slot) -> bool =
                    &mut |target| self.any_would_change(effects, &Scope { target, ..*scope }, judging);
                BattleRef { values: &values, ..*self }.reaches(scope, whom, test)
            }
            Effect::Let { place, be, .. } => {
                let value = battle.amount(be, scope);
                judging.values.resize((scope.first_value + place) as usize, Wide::ZERO);
                judging.values.push(value);
                false
            }
        }
    }
}

impl<R: WritePlace + WriteStats + Write<Statuses> + AddFighter, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Carries out an effect that deals no damage.
    #[inline(never)]
    pub(super) fn carry_out(&mut self, effect: &Effect, frame: &EffectFrame) {
        let EffectFrame { ref scope, credit, cause, .. } = *frame;
        let target = scope.target;
        if effect.needs_a_living_target()
            && !self.view().can_be_reached(scope.user, target)
            && !self.view().is_dying(target)
        {
            return;
        }
        match *effect {
            Effect::Heal(amount) => {
                let amount = self.work_out(amount, scope).points();
                self.heal(credit, target, amount.min(self.view().health(target).room_in_top_unit()));
            }
            Effect::Restore(amount) => {
                let amount = self.work_out(amount, scope).points();
                self.heal(credit, target, amount);
            }
            Effect::Shield(amount) => {
                let amount = self.work_out(amount, scope).points();
                self.add_shield(credit, target, amount);
            }
            Effect::Apply { status, turns } => {
                let turns = turns.map(|turns| whole_turns(self.work_out(turns, scope)));
                self.apply_status(Some(credit), target, status, turns);
            }
            Effect::Cleanse(tag) => self.cleanse(target, tag),
            Effect::Change { stat, by } => {
                let by = self.work_out_number(by, scope);
                self.change_stat(target, stat, by);
            }
            Effect::Set { stat, to } => {
                let value = self.work_out_number(to, scope);
                self.set_stat(target, stat, value);
            }
            Effect::Move(by) => {
                let by = self.work_out_number(by, scope).truncate();
                if let Some(rank) = self.view().rank_after_move(target, by) {
                    self.relocate(target, Place::Field, Some(rank));
                }
            }
            Effect::Wait => self.wait(target),
            Effect::ExtraTurn => self.give_extra_turn(target, cause),
            Effect::Delay(by) => {
                let by = self.work_out_number(by, scope);
                self.delay(target, by, cause);
            }
            Effect::Swap => self.swap_if_able(scope.user, target),
            Effect::Revive(amount) => {
                let hp = self.work_out(amount, scope).points();
                if hp > 0 && self.view().is_fallen(target) && self.count_repeat(cause) {
                    self.revive(credit, target, hp);
                    self.raise_arrival(target);
                }
            }
            Effect::Summon { creature, count, place } => {
                let count = self.work_out(count, scope).points();
                self.summon(scope.user, creature, count, place);
            }
            // The damage phase proposes and applies these.
            Effect::Strike { .. } | Effect::Hurt(_) => {}
            // The target phase unfolds these.
            Effect::Chance { .. }
            | Effect::If { .. }
            | Effect::On { .. }
            | Effect::Let { .. }
            | Effect::Use(_)
            | Effect::Together(_)
            | Effect::Miss
            | Effect::Redirect
            | Effect::Cancel
            | Effect::CancelTurn
            | Effect::SetDamage(_) => {}
        }
    }

    #[inline(always)]
    fn heal(&mut self, by: Slot, target: Slot, most: i64) {
        let count_before = self.view().health(target).count();
        let is_dying = count_before == 0;
        let amount =
            self.change_health(target, |health, _| if is_dying { health.rescue(most) } else { health.restore(most) });
        if amount > 0 {
            self.emit(|battle| {
                let health = battle.health(target);
                let revived = health.count() - count_before;
                Event::Healed { by: battle.id(by), target: battle.id(target), amount, revived, hp: health.hp() }
            });
            if is_dying {
                self.follow_unit_health(target, EventMode::WithEvents);
            }
            self.raise_with(TriggerEvent::Healed, Scope::between(target, by), false);
        }
    }

    fn add_shield(&mut self, by: Slot, target: Slot, amount: i64) {
        let statuses = self.statuses_mut(target);
        let total = (statuses.shield + amount).min(limits::DAMAGE);
        statuses.shield = total;
        self.emit(|battle| Event::Shielded { by: battle.id(by), target: battle.id(target), amount, total });
    }

    fn cleanse(&mut self, target: Slot, tag: Option<TagId>) {
        while let Some(index) = self.view().statuses(target).cleansable(self.definitions, tag) {
            self.end_status(target, index, true);
        }
    }
}

impl<R: WritePlace + Write<Statuses>, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// Gives a fighter a status, unless it is immune. One from nobody is a trait.
    #[inline(always)]
    pub fn apply_status(&mut self, by: Option<Slot>, target: Slot, id: StatusId, turns: Option<u32>) {
        let definitions = self.definitions;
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

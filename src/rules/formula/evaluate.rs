//! A formula's value in a battle.

use super::{
    Reading, Scope, Variable, Who,
    expression::{Expression, Operand},
};
use crate::rules::{
    Among, Amount, BattleMut, BattleRef, Chance, Fixed, FormulaId, ReadStats, Side, Sink, Slot, Stake, Stat, TagId,
    Wide, limits,
};

/// What a damage rule can read of its strike.
#[derive(Clone, Copy)]
pub(crate) struct StrikeValues {
    pub roll: i64,
    /// The product of the attacker's own and of all that follow.
    pub multiplier: Fixed,
    pub power: Fixed,
    pub dealt: Fixed,
    pub taken: Fixed,
    pub is_critical: bool,
}

impl StrikeValues {
    pub const PLAIN: Self = Self {
        roll: 0,
        multiplier: Fixed::ONE,
        power: Fixed::ONE,
        dealt: Fixed::ONE,
        taken: Fixed::ONE,
        is_critical: false,
    };
}

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether a condition holds; no condition does.
    #[inline(always)]
    pub fn holds(&self, condition: Option<FormulaId>, scope: &Scope) -> bool {
        condition.is_none_or(|formula| self.amount(Amount::Formula(formula), scope) != Wide::ZERO)
    }

    /// Whether one fighter passes a `where`.
    #[inline(never)]
    pub fn passes_filter(&self, filter: FormulaId, scope: &Scope, target: Slot) -> bool {
        let mut evaluator = Evaluator::new(self, scope, &StrikeValues::PLAIN, None);
        evaluator.fighters[Who::Target as usize] = target;
        evaluator.value(&self.definitions()[filter].expression) != Wide::ZERO
    }

    /// An amount that is only asked about. Any dice show their highest faces.
    #[inline(always)]
    pub fn amount(&self, amount: Amount, scope: &Scope) -> Wide {
        match amount {
            Amount::Number(number) => number.into(),
            Amount::Formula(formula) => self.evaluate(formula, scope, &StrikeValues::PLAIN, None),
        }
    }

    /// A modifier's number, from base values.
    #[inline(always)]
    pub fn modifier_amount(&self, amount: Amount, bearer: Slot) -> Fixed {
        match amount {
            Amount::Number(number) => number,
            Amount::Formula(formula) => self.evaluate_from_base_values(formula, bearer),
        }
    }

    #[inline(never)]
    fn evaluate_from_base_values(self, formula: FormulaId, bearer: Slot) -> Fixed {
        let scope = &Scope::between(bearer, bearer);
        let mut evaluator = Evaluator { reads_base: true, ..Evaluator::new(&self, scope, &StrikeValues::PLAIN, None) };
        evaluator.value(&self.definitions()[formula].expression).narrow()
    }

    #[inline(always)]
    pub fn evaluate(
        &self,
        formula: FormulaId,
        scope: &Scope,
        strike: &StrikeValues,
        dice: Option<&mut dyn Chance>,
    ) -> Wide {
        let battle = *self;
        Evaluator::new(&battle, scope, strike, dice).value(&self.definitions()[formula].expression)
    }
}

impl<R: ReadStats, S: Sink, D: Chance> BattleMut<'_, R, S, D> {
    /// An amount, with its dice thrown.
    #[inline(always)]
    pub fn work_out(&mut self, amount: Amount, scope: &Scope) -> Wide {
        let (battle, dice) = self.view_and_dice();
        match amount {
            Amount::Number(number) => number.into(),
            Amount::Formula(formula) => battle.evaluate(formula, scope, &StrikeValues::PLAIN, Some(dice)),
        }
    }

    /// The same as a [`Fixed`], which a plain number already is.
    #[inline(always)]
    pub fn work_out_number(&mut self, amount: Amount, scope: &Scope) -> Fixed {
        match amount {
            Amount::Number(number) => number,
            Amount::Formula(_) => self.work_out(amount, scope).narrow(),
        }
    }

    /// Whether a condition holds, with its dice thrown.
    #[inline(always)]
    pub fn passes(&mut self, condition: Option<FormulaId>, scope: &Scope) -> bool {
        condition.is_none_or(|formula| self.work_out(Amount::Formula(formula), scope) != Wide::ZERO)
    }
}

struct Evaluator<'a, 'd, R> {
    battle: &'a BattleRef<'a, R>,
    scope: &'a Scope,
    /// By [`Who`].
    fighters: [Slot; 5],
    strike: &'a StrikeValues,
    dice: Option<&'d mut dyn Chance>,
    /// Whether stats are read without their modifiers.
    reads_base: bool,
}

impl<'a, 'd, R: ReadStats> Evaluator<'a, 'd, R> {
    #[inline(always)]
    fn new(
        battle: &'a BattleRef<'a, R>,
        scope: &'a Scope,
        strike: &'a StrikeValues,
        dice: Option<&'d mut dyn Chance>,
    ) -> Self {
        let fighters = [scope.user, scope.target, scope.other, scope.subject, scope.user];
        Self { battle, scope, fighters, strike, dice, reads_base: false }
    }

    #[inline(never)]
    fn value(&mut self, expression: &Expression) -> Wide {
        let mut value = self.operand(&expression.first);
        for step in &expression.steps {
            // Most are numbers, which need no jump.
            let operand = if let Operand::Number(number) = step.operand { number } else { self.operand(&step.operand) };
            value = step.operator.apply(value, operand);
        }
        value
    }

    #[inline(always)]
    fn operand(&mut self, operand: &Operand) -> Wide {
        let battle = self.battle;
        let scope = self.scope;
        match *operand {
            Operand::Number(number) => number,
            Operand::Read(who, reading) => self.read(self.fighters[who as usize], reading),
            Operand::Variable(variable) => self.variable(variable),
            Operand::Named(place) => {
                battle.values.get((scope.first_value + place) as usize).copied().unwrap_or_default()
            }
            Operand::Dice { ref count, ref sides } => self.throw(count, sides),
            Operand::TeamStat(of, stat) => {
                let own = scope.user.side();
                battle.team_stats.get(if of == Among::Foes { own.other() } else { own }, stat).into()
            }
            Operand::Has(who, tag) => self.has(self.fighters[who as usize], tag).into(),
            Operand::StrikeHas(tag) => {
                scope.strike.is_some_and(|ability| battle.definitions()[ability].tags.has(tag)).into()
            }
            Operand::Stacks(who, tag) => self.stacks(self.fighters[who as usize], tag),
            Operand::Sum(among, ref term) => self.sum(among, term),
            Operand::If(ref parts) => self.choose(parts),
            Operand::Nested(ref inner) => self.value(inner),
        }
    }

    #[inline(always)]
    fn has(&self, slot: Slot, tag: TagId) -> bool {
        let battle = self.battle;
        battle.profile(slot).0.tags.has(tag) || battle.statuses(slot).has(battle.definitions(), tag)
    }

    #[inline(never)]
    fn stacks(&self, slot: Slot, tag: TagId) -> Wide {
        Wide::whole(self.battle.statuses(slot).copies(self.battle.definitions(), tag) as i64)
    }

    #[inline(never)]
    fn choose(&mut self, [condition, then, otherwise]: &[Expression; 3]) -> Wide {
        let branch = if self.value(condition) != Wide::ZERO { then } else { otherwise };
        branch.constant().unwrap_or_else(|| self.value(branch))
    }

    #[inline(never)]
    fn sum(&mut self, among: Among, term: &Expression) -> Wide {
        let own = self.scope.user.side();
        let sides = match among {
            Among::Foes => &[own.other()][..],
            Among::Everyone => &Side::BOTH,
            _ => &[own],
        };
        let lineup = self.battle.lineup;
        if let Some(number) = term.constant() {
            let living: usize = sides.iter().map(|side| lineup.by_hp[side.index()].len()).sum();
            return number.times(Wide::whole(living as i64));
        }
        let mut total = Wide::ZERO;
        for each in sides.iter().flat_map(|&side| lineup.living(side)) {
            self.fighters[Who::Each as usize] = each;
            total = total.plus(self.value(term));
        }
        total
    }

    #[inline(never)]
    fn throw(&mut self, count: &Expression, sides: &Expression) -> Wide {
        let count = self.value(count).points().min(limits::DICE);
        let sides = self.value(sides).points().min(limits::STAT);
        let side = self.scope.user.side();
        Wide::whole(match &mut self.dice {
            Some(dice) if sides > 1 => {
                count + dice.sum_below(count, sides, Stake::Luck(side)).clamp(0, count * (sides - 1))
            }
            _ => count * sides,
        })
    }

    #[inline(always)]
    fn variable(&self, variable: Variable) -> Wide {
        match variable {
            // Stats are as they are now, and the round in question may hang on one.
            Variable::Round if self.reads_base => Wide::whole(self.battle.scheduler.round as i64),
            Variable::Round => Wide::whole(self.battle.round_in_question() as i64),
            Variable::Roll => Wide::whole(self.strike.roll),
            Variable::Multiplier => self.strike.multiplier.into(),
            Variable::Power => self.strike.power.into(),
            Variable::Critical => self.strike.is_critical.into(),
            Variable::Dealt => self.strike.dealt.into(),
            Variable::Taken => self.strike.taken.into(),
            Variable::Damage => Wide::whole(self.scope.damage),
        }
    }

    #[inline(always)]
    fn stat(&self, slot: Slot, stat: Stat) -> Fixed {
        if self.reads_base { self.battle.base_stat(slot, stat) } else { self.battle.stat(slot, stat) }
    }

    #[inline(never)]
    fn whole_stat(&self, slot: Slot, stat: Stat) -> i64 {
        let whole = self.stat(slot, stat).floor();
        if stat == Stat::RollMin { whole.min(self.stat(slot, Stat::RollMax).floor()) } else { whole }
    }

    #[inline(always)]
    fn read(&self, slot: Slot, reading: Reading) -> Wide {
        let battle = self.battle;
        Wide::whole(match reading {
            Reading::Stat(stat @ (Stat::Health | Stat::RollMin | Stat::RollMax)) => self.whole_stat(slot, stat),
            Reading::Stat(stat) => return self.stat(slot, stat).into(),
            Reading::Id => battle.id(slot).0.into(),
            Reading::Count => battle.health(slot).count(),
            Reading::Hp => battle.health(slot).hp(),
            Reading::MaxHp => battle.health(slot).max_hp(),
            Reading::Shield => battle.shield(slot),
            Reading::Rank => battle.rank(slot).map_or(0, i64::from),
            Reading::Cost => battle.profile(slot).0.cost,
        })
    }
}

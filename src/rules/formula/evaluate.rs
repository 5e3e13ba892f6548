//! A formula's value in a battle.

use super::{Expression, Reading, Scope, Variable, Who};
use crate::rules::{
    Among, Amount, BattleMut, BattleRef, Chance, Fixed, FormulaId, ReadStats, Side, Sink, Slot, Stake, Stat, Wide,
    limits,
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
    fn evaluate_from_base_values(&self, formula: FormulaId, bearer: Slot) -> Fixed {
        let scope = &Scope::between(bearer, bearer);
        let strike = &StrikeValues::PLAIN;
        let mut evaluator = Evaluator { battle: self, scope, each: bearer, strike, dice: None, reads_base: true };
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
        let mut evaluator = Evaluator { battle: self, scope, each: scope.user, strike, dice, reads_base: false };
        evaluator.value(&self.definitions()[formula].expression)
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

    /// Whether a condition holds, with its dice thrown.
    #[inline(always)]
    pub fn passes(&mut self, condition: Option<FormulaId>, scope: &Scope) -> bool {
        condition.is_none_or(|formula| self.work_out(Amount::Formula(formula), scope) != Wide::ZERO)
    }
}

struct Evaluator<'a, 'd, R> {
    battle: &'a BattleRef<'a, R>,
    scope: &'a Scope,
    each: Slot,
    strike: &'a StrikeValues,
    dice: Option<&'d mut dyn Chance>,
    /// Whether stats are read without their modifiers.
    reads_base: bool,
}

impl<R: ReadStats> Evaluator<'_, '_, R> {
    #[inline]
    fn slot(&self, who: Who) -> Slot {
        match who {
            Who::User => self.scope.user,
            Who::Target => self.scope.target,
            Who::Other => self.scope.other,
            Who::Subject => self.scope.subject,
            Who::Each => self.each,
        }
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
        if let Expression::Number(number) = *term {
            let living: usize = sides.iter().map(|side| lineup.by_hp[side.index()].len()).sum();
            return number.times(Wide::whole(living as i64));
        }
        let mut total = Wide::ZERO;
        for each in sides.iter().flat_map(|&side| lineup.living(side)) {
            self.each = each;
            total = total.plus(self.operand(term));
        }
        total
    }

    #[inline(never)]
    fn throw(&mut self, count: &Expression, sides: &Expression) -> Wide {
        let count = self.operand(count).points().min(limits::DICE);
        let sides = self.operand(sides).points().min(limits::STAT);
        let side = self.scope.user.side();
        Wide::whole(match &mut self.dice {
            Some(dice) if sides > 1 => {
                count + dice.sum_below(count, sides, Stake::Luck(side)).clamp(0, count * (sides - 1))
            }
            _ => count * sides,
        })
    }

    /// Most operands are leaves, which need no call.
    #[inline(always)]
    fn operand(&mut self, expression: &Expression) -> Wide {
        match *expression {
            Expression::Number(number) => number,
            Expression::Read(who, reading) => self.read(self.slot(who), reading),
            _ => self.value(expression),
        }
    }

    fn value(&mut self, expression: &Expression) -> Wide {
        let Self { battle, scope, .. } = *self;
        match *expression {
            Expression::Number(_) | Expression::Read(..) => self.operand(expression),
            Expression::Variable(variable) => self.variable(variable),
            Expression::Named(place) => {
                battle.values.get((scope.first_value + place) as usize).copied().unwrap_or_default()
            }
            Expression::Dice { ref count, ref sides } => self.throw(count, sides),
            Expression::TeamStat(of, stat) => {
                let own = scope.user.side();
                battle.team_stats.get(if of == Among::Foes { own.other() } else { own }, stat).into()
            }
            Expression::Has(who, tag) => {
                let slot = self.slot(who);
                (battle.profile(slot).0.tags.contains(&tag) || battle.statuses(slot).has(battle.definitions(), tag))
                    .into()
            }
            Expression::StrikeHas(tag) => {
                scope.strike.is_some_and(|ability| battle.definitions()[ability].tags.contains(&tag)).into()
            }
            Expression::Stacks(who, tag) => {
                Wide::whole(battle.statuses(self.slot(who)).copies(battle.definitions(), tag) as i64)
            }
            Expression::Sum(among, ref term) => self.sum(among, term),
            Expression::If { ref condition, ref then, ref otherwise } => {
                let branch = if self.operand(condition) != Wide::ZERO { then } else { otherwise };
                self.operand(branch)
            }
            Expression::Unary(operator, ref operand) => operator.apply(self.value(operand)),
            Expression::Chain(ref first, ref rest) => {
                let first = self.operand(first);
                rest.iter().fold(first, |left, (operator, right)| operator.apply(left, self.operand(right)))
            }
        }
    }

    #[inline]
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
        if self.reads_base {
            stat.clamp(self.battle.fighters.base_stat(slot, stat))
        } else {
            self.battle.stat(slot, stat)
        }
    }

    #[inline]
    fn read(&self, slot: Slot, reading: Reading) -> Wide {
        let battle = self.battle;
        let whole = |stat| self.stat(slot, stat).floor();
        Wide::whole(match reading {
            Reading::Stat(Stat::RollMin) => whole(Stat::RollMin).min(whole(Stat::RollMax)),
            Reading::Stat(stat @ (Stat::Health | Stat::RollMax)) => whole(stat),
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

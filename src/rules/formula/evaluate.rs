//! A formula's value in a battle.

use super::{Expression, Reading, Scope, Variable, Who};
use crate::rules::{Among, Amount, BattleRef, Fixed, FormulaId, ReadStats, Side, Slot, Stat, Wide};

impl<R: ReadStats> BattleRef<'_, R> {
    /// Whether a condition holds; no condition does.
    #[inline(always)]
    pub fn holds(&self, condition: Option<FormulaId>, scope: &Scope) -> bool {
        condition.is_none_or(|formula| self.amount(Amount::Formula(formula), scope) != Wide::ZERO)
    }

    #[inline(always)]
    pub fn amount(&self, amount: Amount, scope: &Scope) -> Wide {
        match amount {
            Amount::Number(number) => number.into(),
            Amount::Formula(formula) => self.evaluate_strike(formula, *scope, 0, Fixed::ONE),
        }
    }

    #[inline(always)]
    pub fn evaluate_strike(self, formula: FormulaId, scope: Scope, roll: i64, multiplier: Fixed) -> Wide {
        Evaluator { battle: self, scope, each: scope.user, roll, multiplier }
            .value(&self.definitions()[formula].expression)
    }
}

struct Evaluator<'a, R> {
    battle: BattleRef<'a, R>,
    scope: Scope,
    each: Slot,
    roll: i64,
    multiplier: Fixed,
}

impl<R: ReadStats> Evaluator<'_, R> {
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
    fn sum(&self, among: Among, term: &Expression) -> Wide {
        let own = self.scope.user.side();
        let sides = match among {
            Among::Allies => &[own][..],
            Among::Foes => &[own.other()],
            Among::Everyone => &Side::BOTH,
        };
        let living = sides.iter().flat_map(|&side| self.battle.lineup.living(side));
        living.fold(Wide::ZERO, |total, each| total.plus(Self { each, ..*self }.operand(term)))
    }

    /// Most operands are leaves, which need no call.
    #[inline(always)]
    fn operand(&self, expression: &Expression) -> Wide {
        match *expression {
            Expression::Number(number) => number,
            Expression::Read(who, reading) => self.read(self.slot(who), reading),
            _ => self.value(expression),
        }
    }

    fn value(&self, expression: &Expression) -> Wide {
        let Self { battle, scope, .. } = self;
        match *expression {
            Expression::Number(_) | Expression::Read(..) => self.operand(expression),
            Expression::Variable(Variable::Round) => Wide::whole(battle.scheduler.round as i64),
            Expression::Variable(Variable::Roll) => Wide::whole(self.roll),
            Expression::Variable(Variable::Multiplier) => self.multiplier.into(),
            Expression::Variable(Variable::Damage) => Wide::whole(scope.damage),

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
                self.operand(if self.operand(condition) != Wide::ZERO { then } else { otherwise })
            }
            Expression::Unary(operator, ref operand) => operator.apply(self.value(operand)),
            Expression::Chain(ref first, ref rest) => rest
                .iter()
                .fold(self.operand(first), |left, (operator, right)| operator.apply(left, self.operand(right))),
        }
    }

    #[inline]
    fn read(&self, slot: Slot, reading: Reading) -> Wide {
        let battle = self.battle;
        Wide::whole(match reading {
            Reading::Stat(Stat::RollMin) => battle.roll_range(slot).0,
            Reading::Stat(stat @ (Stat::Health | Stat::RollMax)) => battle.stat(slot, stat).floor(),
            Reading::Stat(stat) => return battle.stat(slot, stat).into(),
            Reading::Id => battle.id(slot).0.into(),
            Reading::Count => battle.health(slot).count(),
            Reading::Hp => battle.health(slot).hp(),
            Reading::MaxHp => battle.health(slot).max_hp(),
            Reading::Shield => battle.shield(slot),
            Reading::Cost => battle.profile(slot).0.cost,
        })
    }
}

//! Designers' formulas: compiled at load, pure and saturating.

mod parse;

pub(crate) use parse::Vocabulary;

use super::{AbilityId, Amount, BattleRef, Fixed, FormulaId, Name, ReadStats, Slot, Stat, TagId, Wide};

/// A compiled formula.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: Name,
    expression: Expression,
}

impl Formula {
    /// Its value, if it reads nothing from a battle.
    pub fn constant(&self) -> Option<Wide> {
        self.expression.constant()
    }
}

impl Expression {
    fn constant(&self) -> Option<Wide> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Unary(operator, operand) => Some(operator.apply(operand.constant()?)),
            Self::Chain(first, rest) => rest
                .iter()
                .try_fold(first.constant()?, |left, (operator, right)| Some(operator.apply(left, right.constant()?))),
            Self::Variable(_) | Self::Read(..) | Self::Has(..) | Self::StrikeHas(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
enum Expression {
    Number(Wide),
    Variable(Variable),
    Read(Who, Reading),
    Has(Who, TagId),
    StrikeHas(TagId),
    Unary(Unary, Box<Expression>),
    /// Folded from the left, so that a long sum is no deep tree.
    Chain(Box<Expression>, Vec<(Binary, Expression)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Round,
    Roll,
    Multiplier,
    Damage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    User,
    Target,
    Other,
    Subject,
}

/// Something that a formula can read from a fighter.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    Stat(Stat),
    Id,
    Count,
    Hp,
    MaxHp,
    Shield,
    Cost,
}

impl Reading {
    /// The readings that are not stats.
    pub const DERIVED: [(&str, Self); 6] = [
        ("id", Self::Id),
        ("count", Self::Count),
        ("hp", Self::Hp),
        ("max_hp", Self::MaxHp),
        ("shield", Self::Shield),
        ("cost", Self::Cost),
    ];
}

#[derive(Clone, Copy, Debug)]
enum Unary {
    Negate,
    Not,
    Floor,
    Ceil,
    Sqrt,
}

#[derive(Clone, Copy, Debug)]
enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Min,
    Max,
}

/// Who and what a formula's words stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub user: Slot,
    pub target: Slot,
    /// Whoever is at the other end of a trigger's event.
    pub other: Slot,
    /// Whose event it is.
    pub subject: Slot,
    /// The ability whose tags `has(strike, …)` sees.
    pub strike: Option<AbilityId>,
    pub damage: i64,
}

impl Scope {
    #[inline(always)]
    pub fn between(user: Slot, target: Slot) -> Self {
        Self { user, target, other: target, subject: user, strike: None, damage: 0 }
    }

    #[inline]
    fn slot(&self, who: Who) -> Slot {
        match who {
            Who::User => self.user,
            Who::Target => self.target,
            Who::Other => self.other,
            Who::Subject => self.subject,
        }
    }
}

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
    pub(super) fn evaluate_strike(self, formula: FormulaId, scope: Scope, roll: i64, multiplier: Fixed) -> Wide {
        Evaluator { battle: self, scope, roll, multiplier }.value(&self.definitions()[formula].expression)
    }
}

struct Evaluator<'a, R> {
    battle: BattleRef<'a, R>,
    scope: Scope,
    roll: i64,
    multiplier: Fixed,
}

impl<R: ReadStats> Evaluator<'_, R> {
    /// Most operands are leaves, which need no call.
    #[inline(always)]
    fn operand(&self, expression: &Expression) -> Wide {
        match *expression {
            Expression::Number(number) => number,
            Expression::Read(who, reading) => self.read(self.scope.slot(who), reading),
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
                let slot = scope.slot(who);
                (battle.profile(slot).0.tags.contains(&tag) || battle.statuses(slot).has(battle.definitions(), tag))
                    .into()
            }
            Expression::StrikeHas(tag) => {
                scope.strike.is_some_and(|ability| battle.definitions()[ability].tags.contains(&tag)).into()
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

impl Unary {
    fn apply(self, value: Wide) -> Wide {
        match self {
            Self::Negate => Wide::ZERO.minus(value),
            Self::Not => (value == Wide::ZERO).into(),
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Sqrt => value.sqrt(),
        }
    }
}

impl Binary {
    #[inline]
    fn apply(self, left: Wide, right: Wide) -> Wide {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::And => (left != Wide::ZERO && right != Wide::ZERO).into(),
            Self::Or => (left != Wide::ZERO || right != Wide::ZERO).into(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

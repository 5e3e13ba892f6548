//! A formula as it is kept: a list of steps, each of which changes one running value.

use crate::rules::{Among, Stat, TagId, TeamStatId, Wide};

/// A value, and steps to take from it, so that a long sum or a nest of `floor`s is no deep tree. Constants are folded.
#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub first: Box<Operand>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub operator: Operator,
    pub operand: Operand,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Operand {
    Number(Wide),
    Variable(Variable),
    /// What a `Let` has named, by its place among those of its ability or trigger.
    Named(u32),
    Dice {
        count: Expression,
        sides: Expression,
    },
    Read(Who, Reading),
    /// A stat of the user's team, or of its foes'.
    TeamStat(Among, TeamStatId),
    Has(Who, TagId),
    StrikeHas(TagId),
    Stacks(Who, TagId),
    /// Over the living, each of whom is [`Who::Each`] in turn.
    Sum(Among, Expression),
    /// A condition, the value if it holds, and the value if it does not.
    If(Box<[Expression; 3]>),
    Nested(Expression),
}

impl From<Operand> for Expression {
    fn from(operand: Operand) -> Self {
        Self { first: operand.into(), steps: Vec::new() }
    }
}

impl Expression {
    pub fn number(number: impl Into<Wide>) -> Self {
        Operand::Number(number.into()).into()
    }

    /// Its value, if it reads nothing from a battle.
    #[inline]
    pub fn constant(&self) -> Option<Wide> {
        if let Operand::Number(number) = *self.first
            && self.steps.is_empty()
        {
            Some(number)
        } else {
            None
        }
    }

    /// This on the left of an operator, and another on its right.
    pub fn then(mut self, operator: Operator, right: Self) -> Self {
        if let Some((left, right)) = self.constant().zip(right.constant()) {
            return Self::number(operator.apply(left, right));
        }
        let operand = if right.steps.is_empty() { *right.first } else { Operand::Nested(right) };
        self.steps.push(Step { operator, operand });
        self
    }

    /// An operator that takes only this.
    pub fn then_unary(self, operator: Operator) -> Self {
        self.then(operator, Self::number(Wide::ZERO))
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self) -> Self {
        match condition.constant() {
            Some(Wide::ZERO) => otherwise,
            Some(_) => then,
            None => Operand::If(Box::new([condition, then, otherwise])).into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Round,
    Roll,
    Multiplier,
    Power,
    Critical,
    Dealt,
    Taken,
    Damage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    User,
    Target,
    Other,
    Subject,
    /// The fighter that a `count` or `sum` has come to.
    Each,
}

/// Something that a formula can read from a fighter.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Reading {
    Stat(Stat),
    Id,
    Count,
    Hp,
    MaxHp,
    Shield,
    Cost,
    Rank,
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

/// What a step makes of the running value, on its left, and its operand, on its right.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Negate,
    Floor,
    Ceil,
    Sqrt,
    Abs,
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
    Modulo,
    Power,
}

impl Operator {
    #[inline(always)]
    pub fn apply(self, left: Wide, right: Wide) -> Wide {
        match self {
            Self::Negate => Wide::ZERO.minus(left),
            Self::Floor => left.floor(),
            Self::Ceil => left.ceil(),
            Self::Sqrt => left.sqrt(),
            Self::Abs => left.abs(),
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
            Self::Modulo => left.modulo(right),
            Self::Power => left.pow(right),
        }
    }
}

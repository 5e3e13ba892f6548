//! Designers' formulas: compiled at load, and saturating.

mod evaluate;
mod parse;
mod words;

pub(crate) use evaluate::StrikeValues;
pub(crate) use words::{NamedValue, Vocabulary, why_no_name};

use super::{AbilityId, Among, Name, Slot, Stat, TagId, TeamStatId, Wide};

/// A compiled formula.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: Name,
    /// Whether it throws dice, or reads a named value that came of some.
    pub is_random: bool,
    /// Whether it throws them itself.
    pub has_dice: bool,
    pub reads: Reads,
    expression: Expression,
}

/// Which of some words a formula has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reads {
    pub rank: bool,
    pub id: bool,
    pub round: bool,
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
            Self::If { condition, then, otherwise } => {
                if condition.constant()? != Wide::ZERO {
                    then.constant()
                } else {
                    otherwise.constant()
                }
            }
            Self::Variable(_)
            | Self::Read(..)
            | Self::TeamStat(..)
            | Self::Has(..)
            | Self::StrikeHas(_)
            | Self::Stacks(..)
            | Self::Named(_)
            | Self::Dice { .. }
            | Self::Sum(..) => None,
        }
    }
}

#[derive(Clone, Debug)]
enum Expression {
    Number(Wide),
    Variable(Variable),
    /// What a `Let` has named, by its place among those of its ability or trigger.
    Named(u32),
    Dice {
        count: Box<Expression>,
        sides: Box<Expression>,
    },
    Read(Who, Reading),
    /// A stat of the user's team, or of its foes'.
    TeamStat(Among, TeamStatId),
    Has(Who, TagId),
    StrikeHas(TagId),
    Stacks(Who, TagId),
    /// Over the living, each of whom is [`Who::Each`] in turn.
    Sum(Among, Box<Expression>),
    If {
        condition: Box<Expression>,
        then: Box<Expression>,
        otherwise: Box<Expression>,
    },
    Unary(Unary, Box<Expression>),
    /// Folded from the left, so that a long sum is no deep tree.
    Chain(Box<Expression>, Vec<(Binary, Expression)>),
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

#[derive(Clone, Copy, Debug)]
enum Unary {
    Negate,
    Not,
    Floor,
    Ceil,
    Sqrt,
    Abs,
    /// 1 for anything but 0.
    Truth,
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
    Modulo,
    Power,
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
    /// Where the values that its `Let`s name begin, among those of the battle.
    pub first_value: u32,
}

impl Scope {
    #[inline(always)]
    pub fn between(user: Slot, target: Slot) -> Self {
        Self { user, target, other: target, subject: user, strike: None, damage: 0, first_value: 0 }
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
            Self::Abs => value.abs(),
            Self::Truth => (value != Wide::ZERO).into(),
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
            Self::Modulo => left.modulo(right),
            Self::Power => left.pow(right),
        }
    }
}

//! The grammar of formulas.

use super::{
    Formula, Reading, Reads, Variable, Who,
    expression::{Expression, Operand, Operator},
    words::{FIGHTERS, VARIABLES, Vocabulary, dice, operand_words, word},
};
use crate::rules::{Among, TagId, Wide, limits};
use std::ops::Range;
use winnow::{
    Parser,
    ascii::{digit0, digit1, multispace0},
    combinator::{alt, delimited, opt},
    error::EmptyError,
    token::take_till,
};

/// What is wrong with a formula, and where in its text.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub span: Range<usize>,
    pub message: String,
}

impl Formula {
    pub fn compile(text: &str, vocabulary: &mut dyn Vocabulary) -> Result<Self, Mistake> {
        if text.chars().count() > limits::FORMULA_LENGTH {
            return Err(Mistake {
                span: 0..0,
                message: format!("a formula is limited to {} characters", limits::FORMULA_LENGTH),
            });
        }
        let mut grammar = Grammar {
            text,
            rest: text,
            depth: 0,
            has_each: false,
            has_dice: false,
            reads_a_throw: false,
            reads: Reads::default(),
            vocabulary,
        };
        let expression = grammar.disjunction()?;
        if !grammar.rest.trim().is_empty() {
            return Err(grammar.expected("an operator such as `+`, `==` or `and`"));
        }
        Ok(Self {
            text: text.trim().into(),
            is_random: grammar.has_dice || grammar.reads_a_throw,
            has_dice: grammar.has_dice,
            reads: grammar.reads,
            expression,
        })
    }
}

type Parsed = Result<Expression, Mistake>;

fn number(input: &mut &str) -> Result<f64, EmptyError> {
    alt(((digit1, opt(('.', digit0))).take(), ('.', digit1).take())).parse_to().parse_next(input)
}

fn quoted<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    alt((delimited('\'', take_till(1.., '\''), '\''), delimited('"', take_till(1.., '"'), '"'))).parse_next(input)
}

struct Grammar<'a, 'v> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    /// Whether it is inside a `count` or a `sum`.
    has_each: bool,
    has_dice: bool,
    /// Whether it reads a named value that came of dice.
    reads_a_throw: bool,
    reads: Reads,
    vocabulary: &'v mut dyn Vocabulary,
}

impl<'a> Grammar<'a, '_> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The next token, if `parser` takes it.
    fn token<T>(&mut self, parser: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
        (multispace0, opt(parser)).parse_next(&mut self.rest).ok()?.1
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        if symbol.starts_with(char::is_alphabetic) {
            self.token(word.verify(|found: &str| found == symbol)).is_some()
        } else {
            self.token(symbol).is_some()
        }
    }

    fn expected(&self, what: &str) -> Mistake {
        let next = self.rest.chars().next();
        let found = next.map_or("the end of the formula".into(), |next| format!("`{next}`"));
        Mistake {
            span: self.offset()..self.offset() + next.map_or(0, char::len_utf8),
            message: format!("expected {what}, found {found}"),
        }
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), Mistake> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// Blames the word that has just been read.
    fn blame(&self, word: &str, message: String) -> Mistake {
        Mistake { span: self.offset() - word.len()..self.offset(), message }
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == limits::FORMULA_DEPTH {
            return Err(self.blame("", format!("a formula is limited to {} levels of nesting", limits::FORMULA_DEPTH)));
        }
        self.depth += 1;
        let expression = inner(self);
        self.depth -= 1;
        expression
    }

    fn chain(&mut self, operators: &[(&'static str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut chain = operand(self)?;
        let mut has_operator = false;
        while let Some(&(symbol, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            if symbol.starts_with(['<', '>', '=', '!']) && has_operator {
                return Err(self.blame(symbol, "comparisons cannot be chained: join them with `and`".into()));
            }
            chain = chain.then(operator, operand(self)?);
            has_operator = true;
        }
        Ok(chain)
    }

    fn disjunction(&mut self) -> Parsed {
        self.chain(&[("or", Operator::Or)], |this| this.chain(&[("and", Operator::And)], Self::negation))
    }

    fn negation(&mut self) -> Parsed {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        if self.eat("not") {
            return Ok(self.nested(Self::negation)?.then(Equal, Expression::number(false)));
        }
        self.chain(
            &[("<=", AtMost), (">=", AtLeast), ("==", Equal), ("!=", Unequal), ("<", Less), (">", Greater)],
            Self::sum,
        )
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], |this| {
            this.chain(&[("*", Operator::Multiply), ("/", Operator::Divide)], Self::operand)
        })
    }

    fn operand(&mut self) -> Parsed {
        if self.eat("-") {
            Ok(self.nested(Self::operand)?.then_unary(Operator::Negate))
        } else if self.eat("(") {
            let inner = self.nested(Self::disjunction)?;
            self.expect(")").map(|()| inner)
        } else if let Some(((count, sides), written)) = self.token(dice.with_taken()) {
            self.dice(self.offset() - written.len(), [count, sides].map(Expression::number))
        } else if let Some(number) = self.token(number) {
            Ok(Expression::number(number))
        } else {
            let name = self.word("a number, a name or `(`")?;
            self.named(name)
        }
    }

    fn word(&mut self, what: &str) -> Result<&'a str, Mistake> {
        self.token(word).ok_or_else(|| self.expected(what))
    }

    fn who(name: &str) -> Option<Who> {
        FIGHTERS.into_iter().find(|(word, _)| *word == name).map(|(_, who)| who)
    }

    /// Refuses the word that has just been read, if it means nothing here.
    fn allow(&self, word: &str) -> Result<(), Mistake> {
        if word == "each" && !self.has_each {
            return Err(self.blame(word, "`each` means nothing here: it belongs in `count` or `sum`".into()));
        }
        self.vocabulary.allow(word).map_err(|message| self.blame(word, message))
    }

    fn named(&mut self, name: &'a str) -> Parsed {
        self.allow(name)?;
        if let Some(who) = Self::who(name) {
            self.expect(".")?;
            let stat = self.word("a stat")?;
            let reading = self.vocabulary.reading(stat).map_err(|message| self.blame(stat, message))?;
            self.reads.rank |= matches!(reading, Reading::Rank);
            self.reads.id |= matches!(reading, Reading::Id);
            return Ok(Operand::Read(who, reading).into());
        }
        if let Some((_, variable)) = VARIABLES.into_iter().find(|(word, _)| *word == name) {
            self.reads.round |= variable == Variable::Round;
            return Ok(Operand::Variable(variable).into());
        }
        if let Some(value) = self.vocabulary.named_value(name) {
            self.reads_a_throw |= value.is_random;
            return Ok(Operand::Named(value.place).into());
        }
        match name {
            "true" | "false" => Ok(Expression::number(name == "true")),
            "dice" => {
                let start = self.offset() - name.len();
                let arguments = self.two_arguments()?;
                self.dice(start, arguments)
            }
            "floor" => self.unary(Operator::Floor),
            "ceil" => self.unary(Operator::Ceil),
            "sqrt" => self.unary(Operator::Sqrt),
            "min" => self.extreme(Operator::Min),
            "max" => self.extreme(Operator::Max),
            "abs" => self.unary(Operator::Abs),
            "mod" => self.binary(Operator::Modulo),
            "pow" => self.binary(Operator::Power),
            "if" => self.choice(),
            "team" => self.team_stat(Among::Allies),
            "foes" => self.team_stat(Among::Foes),
            "has" => self.has(),
            "stacks" => self.stacks(),
            // Without a bracket, `count` is a fighter's.
            "count" | "sum" if self.rest.trim_start().starts_with('(') => self.total(name),
            _ if self.vocabulary.reading(name).is_ok() && !self.rest.starts_with(['.', '(']) => {
                Err(self.blame(name, format!("whose `{name}`? Write `user.{name}` or `target.{name}`")))
            }
            _ => Err(self.blame(name, self.vocabulary.unknown(name, &operand_words()))),
        }
    }

    fn team_stat(&mut self, of: Among) -> Parsed {
        self.expect(".")?;
        let name = self.word("a team's stat")?;
        let stat = self.vocabulary.team_stat(name).map_err(|message| self.blame(name, message))?;
        Ok(Operand::TeamStat(of, stat).into())
    }

    fn argument(&mut self, before: &'static str) -> Parsed {
        self.expect(before)?;
        self.nested(Self::disjunction)
    }

    fn unary(&mut self, operator: Operator) -> Parsed {
        let operand = self.argument("(")?;
        self.expect(")").map(|()| operand.then_unary(operator))
    }

    fn two_arguments(&mut self) -> Result<[Expression; 2], Mistake> {
        let first = self.argument("(")?;
        let second = self.argument(",")?;
        self.expect(")")?;
        Ok([first, second])
    }

    /// The dice that have been read from `start` on.
    fn dice(&mut self, start: usize, [count, sides]: [Expression; 2]) -> Parsed {
        let blame = |message| Mistake { span: start..self.offset(), message };
        self.vocabulary.allow("dice").map_err(blame)?;
        let is_outside = |number: &Expression, least, most| {
            number.constant().is_some_and(|number| !(Wide::whole(least)..=Wide::whole(most)).contains(&number))
        };
        if is_outside(&count, 0, limits::DICE) || is_outside(&sides, 1, limits::STAT) {
            let limits = format!("at most {} dice, of 1 to {} sides", limits::DICE, limits::STAT);
            return Err(blame(format!("this throw is past the limit: it takes {limits}")));
        }
        self.has_dice = true;
        Ok(Operand::Dice { count, sides }.into())
    }

    fn binary(&mut self, operator: Operator) -> Parsed {
        let [left, right] = self.two_arguments()?;
        Ok(left.then(operator, right))
    }

    fn choice(&mut self) -> Parsed {
        let condition = self.argument("(")?;
        let then = self.argument(",")?;
        let otherwise = self.argument(",")?;
        self.expect(")")?;
        Ok(Expression::choice(condition, then, otherwise))
    }

    /// `count` or `sum`.
    fn total(&mut self, function: &str) -> Parsed {
        // Each level would multiply the work by the number of fighters.
        if self.has_each {
            return Err(self.blame(function, format!("`{function}` cannot stand inside a `count` or a `sum`")));
        }
        self.expect("(")?;
        let among = match self.word("`allies`, `foes` or `everyone`")? {
            "allies" => Among::Allies,
            "foes" => Among::Foes,
            "everyone" => Among::Everyone,
            other => return Err(self.blame(other, self.vocabulary.unknown(other, &["allies", "foes", "everyone"]))),
        };
        let is_count = function == "count";
        if is_count && self.eat(")") {
            return Ok(Operand::Sum(among, Expression::number(true)).into());
        }
        self.has_each = true;
        let term = self.argument(",")?;
        self.has_each = false;
        self.expect(")")?;
        let term = if is_count { term.then(Operator::Unequal, Expression::number(false)) } else { term };
        Ok(Operand::Sum(among, term).into())
    }

    fn extreme(&mut self, operator: Operator) -> Parsed {
        let first = self.argument("(")?;
        let mut extreme = first.then(operator, self.argument(",")?);
        while self.eat(",") {
            extreme = extreme.then(operator, self.nested(Self::disjunction)?);
        }
        self.expect(")").map(|()| extreme)
    }

    fn has(&mut self) -> Parsed {
        self.expect("(")?;
        if self.eat("strike") {
            self.allow("strike")?;
            return Ok(Operand::StrikeHas(self.last_argument_as_tag()?).into());
        }
        let who = self.fighter("`user`, `target` or `strike`", &["strike"])?;
        Ok(Operand::Has(who, self.last_argument_as_tag()?).into())
    }

    fn stacks(&mut self) -> Parsed {
        self.expect("(")?;
        let who = self.fighter("`user` or `target`", &[])?;
        Ok(Operand::Stacks(who, self.last_argument_as_tag()?).into())
    }

    /// A word for a fighter. `others` are what else could have stood there.
    fn fighter(&mut self, expected: &str, others: &[&str]) -> Result<Who, Mistake> {
        let word = self.word(expected)?;
        let Some(who) = Self::who(word) else {
            let known = [&FIGHTERS.map(|(word, _)| word)[..], others].concat();
            return Err(self.blame(word, self.vocabulary.unknown(word, &known)));
        };
        self.allow(word)?;
        Ok(who)
    }

    fn last_argument_as_tag(&mut self) -> Result<TagId, Mistake> {
        self.expect(",")?;
        let (name, written) = self
            .token(quoted.with_taken())
            .ok_or_else(|| self.expected("a status or tag in quotes, such as 'Fire'"))?;
        let tag = self.vocabulary.tag(name).map_err(|message| self.blame(written, message))?;
        self.expect(")")?;
        Ok(tag)
    }
}

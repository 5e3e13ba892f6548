//! The grammar of formulas.

use super::{
    Binary, Expression, Formula, Reading, Reads, Unary, Variable, Who,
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

    fn chain(&mut self, operators: &[(&'static str, Binary)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(&(symbol, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            if symbol.starts_with(['<', '>', '=', '!']) && !rest.is_empty() {
                return Err(self.blame(symbol, "comparisons cannot be chained: join them with `and`".into()));
            }
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Expression::Chain(first.into(), rest) })
    }

    fn disjunction(&mut self) -> Parsed {
        self.chain(&[("or", Binary::Or)], |this| this.chain(&[("and", Binary::And)], Self::negation))
    }

    fn negation(&mut self) -> Parsed {
        use Binary::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        if self.eat("not") {
            return Ok(Expression::Unary(Unary::Not, self.nested(Self::negation)?.into()));
        }
        self.chain(
            &[("<=", AtMost), (">=", AtLeast), ("==", Equal), ("!=", Unequal), ("<", Less), (">", Greater)],
            Self::sum,
        )
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Binary::Add), ("-", Binary::Subtract)], |this| {
            this.chain(&[("*", Binary::Multiply), ("/", Binary::Divide)], Self::operand)
        })
    }

    fn operand(&mut self) -> Parsed {
        if self.eat("-") {
            Ok(Expression::Unary(Unary::Negate, self.nested(Self::operand)?.into()))
        } else if self.eat("(") {
            let inner = self.nested(Self::disjunction)?;
            self.expect(")").map(|()| inner)
        } else if let Some(((count, sides), written)) = self.token(dice.with_taken()) {
            self.dice(self.offset() - written.len(), [count, sides].map(|number| Expression::Number(number.into())))
        } else if let Some(number) = self.token(number) {
            Ok(Expression::Number(number.into()))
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
            return Ok(Expression::Read(who, reading));
        }
        if let Some((_, variable)) = VARIABLES.into_iter().find(|(word, _)| *word == name) {
            self.reads.round |= variable == Variable::Round;
            return Ok(Expression::Variable(variable));
        }
        if let Some(value) = self.vocabulary.named_value(name) {
            self.reads_a_throw |= value.is_random;
            return Ok(Expression::Named(value.place));
        }
        match name {
            "true" | "false" => Ok(Expression::Number(Wide::from(name == "true"))),
            "dice" => {
                let start = self.offset() - name.len();
                let arguments = self.two_arguments()?;
                self.dice(start, arguments)
            }
            "floor" => self.unary(Unary::Floor),
            "ceil" => self.unary(Unary::Ceil),
            "sqrt" => self.unary(Unary::Sqrt),
            "min" => self.extreme(Binary::Min),
            "max" => self.extreme(Binary::Max),
            "abs" => self.unary(Unary::Abs),
            "mod" => self.binary(Binary::Modulo),
            "pow" => self.binary(Binary::Power),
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
        Ok(Expression::TeamStat(of, stat))
    }

    fn argument(&mut self, before: &'static str) -> Parsed {
        self.expect(before)?;
        self.nested(Self::disjunction)
    }

    fn unary(&mut self, operator: Unary) -> Parsed {
        let operand = self.argument("(")?;
        self.expect(")").map(|()| Expression::Unary(operator, operand.into()))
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
        Ok(Expression::Dice { count: count.into(), sides: sides.into() })
    }

    fn binary(&mut self, operator: Binary) -> Parsed {
        let [left, right] = self.two_arguments()?;
        Ok(Expression::Chain(left.into(), vec![(operator, right)]))
    }

    fn choice(&mut self) -> Parsed {
        let condition = self.argument("(")?.into();
        let then = self.argument(",")?.into();
        let otherwise = self.argument(",")?.into();
        self.expect(")")?;
        Ok(Expression::If { condition, then, otherwise })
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
            return Ok(Expression::Sum(among, Expression::Number(true.into()).into()));
        }
        self.has_each = true;
        let term = self.argument(",")?;
        self.has_each = false;
        self.expect(")")?;
        let term = if is_count { Expression::Unary(Unary::Truth, term.into()) } else { term };
        Ok(Expression::Sum(among, term.into()))
    }

    fn extreme(&mut self, operator: Binary) -> Parsed {
        let first = self.argument("(")?;
        let mut rest = vec![(operator, self.argument(",")?)];
        while self.eat(",") {
            rest.push((operator, self.nested(Self::disjunction)?));
        }
        self.expect(")").map(|()| Expression::Chain(first.into(), rest))
    }

    fn has(&mut self) -> Parsed {
        self.expect("(")?;
        if self.eat("strike") {
            self.allow("strike")?;
            return Ok(Expression::StrikeHas(self.last_argument_as_tag()?));
        }
        let who = self.fighter("`user`, `target` or `strike`", &["strike"])?;
        Ok(Expression::Has(who, self.last_argument_as_tag()?))
    }

    fn stacks(&mut self) -> Parsed {
        self.expect("(")?;
        let who = self.fighter("`user` or `target`", &[])?;
        Ok(Expression::Stacks(who, self.last_argument_as_tag()?))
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

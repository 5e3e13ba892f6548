//! The words of formulas.

use super::{Reading, Variable, Who};
use crate::rules::{TagId, TeamStatId};
use winnow::{
    Parser,
    ascii::{digit0, digit1},
    combinator::{not, terminated},
    error::EmptyError,
    token::{one_of, take_while},
};

/// What a `Let` has named.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedValue {
    /// Among those of its ability or trigger.
    pub place: u32,
    pub is_random: bool,
}

/// The words that a formula may use where it stands. Each error is a message.
pub(crate) trait Vocabulary {
    fn reading(&mut self, name: &str) -> Result<Reading, String>;
    fn team_stat(&mut self, name: &str) -> Result<TeamStatId, String>;
    fn tag(&mut self, name: &str) -> Result<TagId, String>;
    fn named_value(&self, name: &str) -> Option<NamedValue>;
    /// Whether a word such as `target`, `damage`, `roll` or `dice` means anything here.
    fn allow(&self, word: &str) -> Result<(), String>;
    /// The message for a word that is none of `known`.
    fn unknown(&self, word: &str, known: &[&str]) -> String;
}

/// The words that stand for a fighter.
pub(super) const FIGHTERS: [(&str, Who); 5] = [
    ("user", Who::User),
    ("target", Who::Target),
    ("other", Who::Other),
    ("subject", Who::Subject),
    ("each", Who::Each),
];

pub(super) const VARIABLES: [(&str, Variable); 8] = [
    ("round", Variable::Round),
    ("roll", Variable::Roll),
    ("multiplier", Variable::Multiplier),
    ("power", Variable::Power),
    ("critical", Variable::Critical),
    ("dealt", Variable::Dealt),
    ("taken", Variable::Taken),
    ("damage", Variable::Damage),
];

/// The other words that an operand can begin with.
const OTHER_OPERANDS: [&str; 18] = [
    "min", "max", "floor", "ceil", "sqrt", "abs", "mod", "pow", "if", "has", "stacks", "count", "sum", "dice", "true",
    "false", "team", "foes",
];

/// The words that mean something only within or between operands.
const INNER_WORDS: [&str; 6] = ["and", "or", "not", "allies", "everyone", "strike"];

/// Every word that an operand can begin with.
pub(super) fn operand_words() -> Vec<&'static str> {
    [&FIGHTERS.map(|(word, _)| word)[..], &VARIABLES.map(|(word, _)| word), &OTHER_OPERANDS].concat()
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn word<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    (one_of(|letter: char| letter.is_alphabetic() || letter == '_'), take_while(0.., is_in_word))
        .take()
        .parse_next(input)
}

/// `d20` or `2d6`: the number of dice, and their sides.
pub(super) fn dice(input: &mut &str) -> Result<(f64, f64), EmptyError> {
    let count = digit0.map(|digits: &str| digits.parse().unwrap_or(1.0));
    terminated((terminated(count, one_of(['d', 'D'])), digit1.parse_to()), not(one_of(is_in_word))).parse_next(input)
}

/// Why a `Let` cannot give a value this name, if it cannot.
pub(crate) fn why_no_name(name: &str) -> Option<&'static str> {
    if word.parse(name).is_err() {
        Some("a formula could not spell it: use letters, digits and `_`, and begin with a letter")
    } else if operand_words().contains(&name) || INNER_WORDS.contains(&name) || dice.parse(name).is_ok() {
        Some("it is one of a formula's own words")
    } else {
        None
    }
}

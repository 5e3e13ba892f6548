//! A first pass over RON text, which does what the parser does not: it has no limits, and misses some numbers.

use std::ops::Range;
use winnow::{
    Parser,
    combinator::{alt, opt, repeat},
    error::EmptyError,
    token::{any, none_of, one_of, rest, take_till, take_until, take_while},
};

/// The deepest nesting of brackets.
const DEPTH: usize = 128;
/// The most values in a file. The parser's own tree takes about a kilobyte for each.
const VALUES: usize = 1_000_000;

/// A limit that a text passes, and where.
pub(super) struct Excess {
    pub span: Range<usize>,
    pub message: String,
}

#[derive(Clone, Copy)]
enum Token {
    Comment,
    Number,
    Open,
    Close,
    Comma,
    Other,
}

/// The text as the parser should see it, with every value where it was.
///
/// Comments become spaces, since the parser's tree would spend as much on each as on a value. Numbers become zeros,
/// to be read from the real text by [`number`].
pub(super) fn simplify(text: &str) -> Result<String, Excess> {
    let mut simple = String::with_capacity(text.len());
    let mut unread = text;
    let mut depth = 0_usize;
    let mut values = 0;
    while let Ok((token, written)) = next_token.with_taken().parse_next(&mut unread) {
        let span = simple.len()..simple.len() + written.len();
        match token {
            Token::Comment => simple.extend(std::iter::repeat_n(' ', written.len())),
            Token::Number if number(written).is_some() => simple.extend(std::iter::repeat_n('0', written.len())),
            _ => simple.push_str(written),
        }
        match token {
            Token::Open => {
                depth += 1;
                values += 1;
            }
            Token::Close => depth = depth.saturating_sub(1),
            Token::Comma => values += 1,
            Token::Comment | Token::Number | Token::Other => {}
        }
        if depth > DEPTH {
            return Err(Excess { span, message: format!("nested too deeply: the limit is {DEPTH} brackets") });
        }
        if values > VALUES {
            return Err(Excess { span, message: format!("too many values: the limit is {VALUES} in a file") });
        }
    }
    Ok(simple)
}

/// The value of a number in any form that RON allows.
pub(super) fn number(written: &str) -> Option<f64> {
    if let Ok(plain) = written.replace('_', "").parse() {
        return Some(plain);
    }
    // No limit comes near 64 bits, and `ron` reads wider integers only as an extra.
    match ron::from_str(&written.replace("i128", "i64").replace("u128", "u64")) {
        Ok(ron::Value::Number(number)) => Some(number.into_f64()),
        _ => None,
    }
}

type Scanned<T = ()> = Result<T, EmptyError>;

fn next_token(input: &mut &str) -> Scanned<Token> {
    alt((
        one_of(['(', '[', '{']).value(Token::Open),
        one_of([')', ']', '}']).value(Token::Close),
        ','.value(Token::Comma),
        line_comment.value(Token::Comment),
        block_comment,
        alt((('b', character).void(), numeral)).value(Token::Number),
        alt((string, raw_string, character, word, any.void())).value(Token::Other),
    ))
    .parse_next(input)
}

fn line_comment(input: &mut &str) -> Scanned {
    ("//", take_till(0.., ['\n', '\r'])).void().parse_next(input)
}

fn block_comment(input: &mut &str) -> Scanned<Token> {
    "/*".parse_next(input)?;
    let mut depth = 1;
    while depth > 0 && !input.is_empty() {
        depth += alt(("/*".value(1), "*/".value(-1), any.value(0))).parse_next(input)?;
    }
    // One that is never closed stays, for the parser to complain of.
    Ok(if depth == 0 { Token::Comment } else { Token::Other })
}

fn numeral(input: &mut &str) -> Scanned {
    let start = (opt(one_of(['+', '-'])), opt('.'), one_of('0'..='9'));
    let signed_exponent = (one_of(['e', 'E']), one_of(['+', '-'])).void();
    let letter = one_of(|letter: char| letter.is_alphanumeric() || letter == '_' || letter == '.').void();
    (start, repeat::<_, _, (), _, _>(0.., alt((signed_exponent, letter)))).void().parse_next(input)
}

fn string(input: &mut &str) -> Scanned {
    let piece = alt((('\\', any).void(), take_till(1.., ['"', '\\']).void()));
    ('"', repeat::<_, _, (), _, _>(0.., piece), opt('"')).void().parse_next(input)
}

fn raw_string(input: &mut &str) -> Scanned {
    let (_, _, hashes, _) = (opt('b'), 'r', take_while(0.., '#'), '"').parse_next(input)?;
    let end = format!("\"{hashes}");
    alt(((take_until(0.., &*end), &*end).void(), rest.void())).parse_next(input)
}

fn character(input: &mut &str) -> Scanned {
    let escape = ('\\', any, take_till(0..=10, '\'')).void();
    ('\'', alt((escape, none_of('\'').void())), '\'').void().parse_next(input)
}

fn word(input: &mut &str) -> Scanned {
    take_while(1.., |letter: char| letter.is_alphanumeric() || letter == '_').void().parse_next(input)
}

//! The stack duel's input: two `name;amount;health;damage` lines, as people really type or export them.

use super::{
    Error, Origin,
    duel_header::{COLUMNS, header},
    printable,
    read::grouped,
};
use crate::rules::{Attack, Fighter, FighterBundle, FighterId, Fixed, Health, Profile, Setup, Side, limits};
use std::ops::Range;

const USUAL_ORDER: [usize; 4] = [0, 1, 2, 3];

struct Row {
    fields: Vec<String>,
    line: Range<usize>,
}

impl Row {
    fn numbers(&self) -> usize {
        self.fields
            .iter()
            .skip(1)
            .filter(|field| field.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit()))
            .count()
    }
}

/// Reads a duel: two stacks with no defense and equal speed, and no round limit.
pub fn parse_duel(origin: &Origin) -> Result<Setup, Error> {
    read(origin, &origin.read()?.text)
}

/// The rows that are stacks, and the header above them.
struct Table {
    /// The header's row, and the place of each column in it or else why that is unclear.
    header: Option<(Row, Result<[usize; 4], String>)>,
    stacks: Vec<Row>,
}

impl Table {
    /// Passes over titles. The error is a row that comes after both stacks.
    fn find(text: &str) -> Result<Self, Row> {
        let stacks_separator = text.lines().rev().find_map(separator_of);
        let mut table = Self { header: None, stacks: Vec::new() };
        for row in rows(text) {
            let taken = table.stacks.len();
            // A title may hold a date and so be taken at first, but it does not look like a stack.
            let first_is_a_title = table.stacks.first().is_some_and(|first| first.numbers() < 2);
            let may_be_header = taken == 0 || (taken == 1 && first_is_a_title);
            let is_separated_as_the_stacks = separator_of(&text[row.line.clone()]) == stacks_separator;
            if may_be_header && let Some(order) = header(&row.fields, is_separated_as_the_stacks) {
                table = Self { header: Some((row, order)), stacks: Vec::new() };
                continue;
            }
            let is_a_title = taken == 0 && row.numbers() == 0;
            if is_a_title {
                continue;
            }
            if taken == 2 {
                if !first_is_a_title || row.numbers() < 2 {
                    return Err(row);
                }
                table.stacks.remove(0);
            }
            table.stacks.push(row);
        }
        Ok(table)
    }
}

pub(crate) fn read(origin: &Origin, text: &str) -> Result<Setup, Error> {
    let fail = |row: &Row, message: String| Error::at(origin, text, row.line.clone(), message);
    let Table { header, stacks } = Table::find(text)
        .map_err(|row| fail(&row, "a duel has exactly two stacks, and this line comes after them".into()))?;
    let order = match header {
        Some((row, order)) => order.map_err(|message| fail(&row, message))?,
        None => USUAL_ORDER,
    };
    let fighter = |(row, side): (&Row, Side)| stack(&row.fields, order, side).map_err(|message| fail(row, message));
    let fighters = stacks.iter().zip(Side::BOTH).map(fighter).collect::<Result<Vec<_>, _>>()?;
    if fighters.len() < 2 {
        let end = text.trim_end().len();
        let found = fighters.len();
        return Err(Error::at(
            origin,
            text,
            end..end,
            format!("a duel needs two `{}` lines, but this has {found}", COLUMNS.join(";")),
        ));
    }
    Ok(Setup::endless(fighters))
}

fn rows(text: &str) -> impl Iterator<Item = Row> {
    let lines = text.split(['\n', '\r']).scan(0, |start, line| {
        let span = *start..*start + line.len();
        *start = span.end + 1;
        Some((line, span))
    });
    lines.filter(|(line, _)| line.contains(char::is_alphanumeric)).flat_map(|(line, span)| {
        let mut fields = split(line);
        // The statement prints both stacks on one line: `…;10 Unicorn;…`.
        if fields.len() == 7
            && let Some((damage, name)) = fields[3].clone().split_once(char::is_whitespace)
        {
            fields.splice(3..4, [tidy(damage), tidy(name)]);
        }
        let second = (fields.len() == 8).then(|| fields.split_off(4));
        [Some(fields), second].into_iter().flatten().map(move |fields| Row { fields, line: span.clone() })
    })
}

fn tidy(field: &str) -> String {
    let field = field.trim();
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”')];
    quotes
        .into_iter()
        .find_map(|(open, close)| field.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(field)
        .trim()
        .into()
}

fn separator_of(line: &str) -> Option<u8> {
    let count = |separator: u8| line.bytes().filter(|&byte| byte == separator).count();
    [3, 1].into_iter().find_map(|least| b";\t,".iter().copied().find(|&separator| count(separator) >= least))
}

fn split(line: &str) -> Vec<String> {
    let Some(separator) = separator_of(line) else { return vec![tidy(line)] };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .buffer_capacity(256)
        .delimiter(separator)
        .from_reader(line.trim().as_bytes());
    let mut fields: Vec<_> = reader.records().flatten().next().iter().flatten().map(tidy).collect();
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    let margin =
        fields.iter().take_while(|field| field.is_empty()).count().min(fields.len().saturating_sub(COLUMNS.len()));
    fields.drain(..margin);
    match &fields[..] {
        // A spreadsheet quotes a whole line that it holds in one cell.
        [whole] if line.trim().starts_with('"') && !whole.contains('"') => split(whole),
        _ => fields,
    }
}

fn stack(fields: &[String], order: [usize; 4], side: Side) -> Result<FighterBundle, String> {
    let form = COLUMNS.join(";");
    if fields.iter().any(|field| field.matches('"').count() % 2 == 1) {
        return Err("this line has a quote that is not closed: a name must be on one line".into());
    } else if fields.len() > COLUMNS.len() {
        return Err(format!("this line has {} fields, but a stack is `{form}`", fields.len()));
    }
    let field = |column: usize| {
        fields
            .get(order[column])
            .filter(|field| !field.is_empty())
            .ok_or(format!("missing {}: a stack is `{form}`", COLUMNS[column]))
    };
    let number = |column: usize| {
        let text = field(column)?;
        // `20.0` is a spreadsheet's 20, but `1.000` is ambiguous.
        let digits = [".0", ".00", ",0", ",00"].into_iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
        digits.parse().ok().filter(|number| (1..=limits::STAT).contains(number)).ok_or_else(|| {
            let name = COLUMNS[column];
            let shown = text.chars().take(40).collect::<String>();
            format!(
                "{name} must be a whole number in plain digits, from 1 to the limit of {}, but is `{shown}`",
                grouped(limits::STAT)
            )
        })
    };
    Ok(FighterBundle {
        fighter: Fighter { id: FighterId(1 + side.index() as u32), side },
        profile: Profile::named(&printable(field(0)?)),
        health: Health::stack(number(1)?, number(2)?),
        attack: Attack(Fixed::whole(number(3)?)),
        ..FighterBundle::default()
    })
}

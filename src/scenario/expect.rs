//! A scenario's `expect` list.

use super::{
    Origin,
    tree::Shape,
    value::{Fields, Value},
};
use crate::rules::{FighterId, Fixed, Name, Outcome, Setup, Side, limits};
use std::ops::RangeInclusive;

/// One thing that `fray test` checks.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// As it is written.
    pub text: String,
    pub(crate) subject: Subject,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Outcome(Outcome),
    Rounds(RangeInclusive<Fixed>),
    /// The units left of the fighter with an id, or of all with a name.
    Survivors(Result<FighterId, Name>, RangeInclusive<Fixed>),
    Log(LogKind, Origin),
    WinRate {
        side: Side,
        range: RangeInclusive<Fixed>,
        runs: u64,
    },
    MeanRounds {
        range: RangeInclusive<Fixed>,
        runs: u64,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum LogKind {
    Story,
    Duel,
    Strikes,
    Json,
}

pub(super) fn read(value: Value, setup: &Setup) -> Option<Expectation> {
    let kinds = ["Winner", "Draw", "Timeout", "Rounds", "Survivors", "Log", "WinRate", "MeanRounds"];
    let (kind, value) = value.variant("expectation", &kinds)?;
    let runs = |fields: &Fields| fields.whole("runs", 1..=limits::RUNS as i64).map_or(10_000, i64::unsigned_abs);
    let subject = match kind {
        "Winner" => Subject::Outcome(Outcome::Win(side(value.tuple::<1>("Winner(\"team\")")?[0], setup)?)),
        "Draw" => value.tuple::<0>(kind).map(|_| Subject::Outcome(Outcome::Draw))?,
        "Timeout" => value.tuple::<0>(kind).map(|_| Subject::Outcome(Outcome::Timeout))?,
        "Rounds" => Subject::Rounds(range(&value.fields(&["min", "max"])?, limits::ROUNDS, true)?),
        "Survivors" => {
            let fields = value.fields(&["fighter", "min", "max"])?;
            let range = range(&fields, limits::AMOUNT, true);
            Subject::Survivors(fighter(fields.need("fighter")?, setup)?, range?)
        }
        "Log" => {
            let fields = value.fields(&["format", "file"])?;
            let formats = [
                ("Story", LogKind::Story),
                ("Duel", LogKind::Duel),
                ("Strikes", LogKind::Strikes),
                ("Json", LogKind::Json),
            ];
            let format = fields.need("format").and_then(|format| format.choice("log format", &formats));
            let file = fields.need("file")?;
            let origin =
                value.document.origin.sibling(file.text()?).map_or_else(|error| file.fail(error.into_message()), Some);
            Subject::Log(format?, origin?)
        }
        "WinRate" => {
            let fields = value.fields(&["team", "min", "max", "runs"])?;
            let (range, runs) = (range(&fields, 1, false), runs(&fields));
            Subject::WinRate { side: side(fields.need("team")?, setup)?, range: range?, runs }
        }
        _ => {
            let fields = value.fields(&["min", "max", "runs"])?;
            Subject::MeanRounds { runs: runs(&fields), range: range(&fields, limits::ROUNDS, false)? }
        }
    };
    Some(Expectation {
        text: super::printable(&value.source().split_whitespace().collect::<Vec<_>>().join(" ")),
        subject,
    })
}

fn range(fields: &Fields, limit: i64, is_whole: bool) -> Option<RangeInclusive<Fixed>> {
    if fields.get("min").or(fields.get("max")).is_none() {
        return fields.lacks("this checks nothing: give `min`, `max` or both");
    }
    let end =
        |name| if is_whole { fields.whole(name, 0..=limit).map(Fixed::whole) } else { fields.decimal(name, 0..=limit) };
    let range = end("min").unwrap_or(Fixed::ZERO)..=end("max").unwrap_or(Fixed::whole(limit));
    if range.is_empty() { fields.whole.fail("`min` is above `max`") } else { Some(range) }
}

fn side(value: Value, setup: &Setup) -> Option<Side> {
    let name = value.label()?;
    let found = Side::BOTH.into_iter().find(|&side| setup.team(side).name.to_lowercase() == name.to_lowercase());
    found.or_else(|| value.fail_unknown("team", &name, setup.teams.iter().map(|team| &*team.name)))
}

fn fighter(value: Value, setup: &Setup) -> Option<Result<FighterId, Name>> {
    if value.node.shape == Shape::Number {
        let (id, ids) =
            (FighterId(value.whole(0..=limits::ID)? as u32), setup.fighters.iter().map(|bundle| bundle.fighter.id));
        // A higher id may yet be summoned.
        let is_possible =
            ids.clone().any(|known| known == id) || !setup.book.creatures.is_empty() && Some(id) > ids.max();
        return if is_possible { Some(Ok(id)) } else { value.fail(format!("no fighter has id {id}")) };
    }
    let name = value.label()?;
    let fielded = setup.fighters.iter().map(|bundle| bundle.parts().name());
    let known: Vec<_> = fielded.chain(setup.book.creatures.iter().map(|creature| creature.name.clone())).collect();
    if known.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
        Some(Err(name))
    } else {
        value.fail_unknown("fighter", &name, known.iter().map(|name| &**name))
    }
}

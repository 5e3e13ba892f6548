//! A scenario's `expect` list.

use super::{
    Error, Origin,
    problems::Purpose,
    tree::Shape,
    unknown,
    value::{Fields, Value},
};
use crate::rules::{FighterId, Fixed, Name, Outcome, Setup, Side, limits};
use std::{cell::LazyCell, ops::RangeInclusive};

/// One thing that `fray test` checks.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// As it is written.
    pub text: String,
    pub(crate) subject: Subject,
}

impl Expectation {
    /// False if its range holds every result, so that it checks nothing.
    pub(crate) fn can_fail(&self) -> bool {
        let is_whole_range = |range: &RangeInclusive<Fixed>, most| *range == (Fixed::ZERO..=Fixed::whole(most));
        match &self.subject {
            Subject::Rounds(range) | Subject::MeanRounds { range, .. } => !is_whole_range(range, limits::ROUNDS),
            Subject::Survivors(_, range) => !is_whole_range(range, limits::AMOUNT),
            Subject::WinRate { range, .. } => !is_whole_range(range, 1),
            Subject::Outcome(_) | Subject::Nobody(_) | Subject::Log(..) => true,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Outcome(Outcome),
    Rounds(RangeInclusive<Fixed>),
    /// The units left of the fighter with an id, or of all with a name.
    Survivors(Result<FighterId, Name>, RangeInclusive<Fixed>),
    /// It asks about someone who is not in the battle. The scenario plays, but cannot be tested.
    Nobody(Error),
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

/// Reads a scenario's `expect` list.
pub(super) fn read_all(file: &Fields, setup: &Setup) -> Vec<Expectation> {
    let cast = LazyCell::new(|| Cast::new(setup));
    file.list("expect").filter_map(|value| read(value, setup, &cast)).collect()
}

fn read(value: Value, setup: &Setup, cast: &Cast) -> Option<Expectation> {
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
            let named = fields.need("fighter")?;
            let who = if named.node.shape == Shape::Number {
                Ok(FighterId(named.whole(0..=limits::ID)? as u32))
            } else {
                Err(named.label()?)
            };
            match cast.why_absent(&who) {
                None => Subject::Survivors(who, range?),
                Some(why) if value.problems.purpose == Purpose::Check => return named.fail(why),
                Some(why) => Subject::Nobody(named.error_at(named.node.span.clone(), why)),
            }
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
            if value.problems.purpose == Purpose::Check
                && let Some(Err(error)) = origin.as_ref().map(Origin::read)
            {
                file.complain(error.into_message());
            }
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
    if range == (Fixed::ZERO..=Fixed::whole(limit)) {
        fields.whole.warn("this checks nothing: every result is in its range");
    }
    if range.is_empty() { fields.whole.fail("`min` is above `max`") } else { Some(range) }
}

fn side(value: Value, setup: &Setup) -> Option<Side> {
    let name = value.label()?;
    let found = Side::BOTH.into_iter().find(|&side| setup.team(side).name.to_lowercase() == name.to_lowercase());
    found.or_else(|| value.fail_unknown("team", &name, setup.teams.iter().map(|team| &*team.name)))
}

/// Everyone who is in a battle, or can be summoned to it.
struct Cast {
    ids: Vec<FighterId>,
    names: Vec<Name>,
    has_summons: bool,
}

impl Cast {
    fn new(setup: &Setup) -> Self {
        let summoned = setup.definitions.reach(&setup.fighters).creatures;
        let fielded = setup.fighters.iter().map(|bundle| bundle.name());
        Self {
            ids: setup.fighters.iter().map(|bundle| bundle.fighter.id).collect(),
            names: fielded.chain(summoned.iter().map(|&creature| setup.definitions[creature].name.clone())).collect(),
            has_summons: !summoned.is_empty(),
        }
    }

    fn why_absent(&self, who: &Result<FighterId, Name>) -> Option<String> {
        match who {
            Ok(id) if self.ids.contains(id) || self.has_summons && Some(id) > self.ids.iter().max() => None,
            Ok(id) => Some(format!("no fighter in this battle has id {id}")),
            Err(name) if self.names.iter().any(|known| known.to_lowercase() == name.to_lowercase()) => None,
            Err(name) => {
                let advice = unknown("fighter", name, self.names.iter().map(|name| &**name));
                Some(format!("nobody of this name is in the battle or can be summoned to it; {advice}"))
            }
        }
    }
}

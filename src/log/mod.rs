//! Events and definitions as text.

pub(crate) mod describe;
mod duel;
pub(crate) mod phrases;
mod story;

pub(crate) use duel::DuelCheck;
pub(crate) use story::{Story, ending, plural};

use crate::rules::{Event, Setup};
use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::io::{self, Write};

/// The forms of a battle's log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize, Reflect)]
pub enum Format {
    /// For people
    #[default]
    Story,
    /// The stack duel's log
    Duel,
    /// The team battle's log: a line for each strike that lands
    Strikes,
    /// One event a line
    Json,
}

/// Writes a stream of events in one format.
pub struct Log {
    format: Format,
    story: Story,
    duel: duel::Duel,
}

impl Log {
    /// A log for a battle that is yet to begin.
    pub fn new(format: Format, setup: &Setup) -> Self {
        Self { format, story: Story::new(setup), duel: duel::Duel::default() }
    }

    /// Writes the lines that an event adds, if any.
    pub fn write(&mut self, event: &Event, out: &mut impl Write) -> io::Result<()> {
        match (self.format, event) {
            (Format::Story, _) => self.story.tell(event).map_or(Ok(()), |line| writeln!(out, "{line}")),
            (Format::Duel, _) => self.duel.write(event, out),
            (Format::Strikes, Event::Strike { attacker, harm, .. }) => {
                writeln!(out, "Monster {attacker} attacked Monster {} for {} damage", harm.target, harm.damage)
            }
            (Format::Strikes, _) => Ok(()),
            (Format::Json, _) => writeln!(out, "{}", json(event)),
        }
    }

    /// The lines that an event adds.
    pub fn lines(&mut self, event: &Event) -> Vec<String> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        self.write(event, &mut bytes).ok();
        String::from_utf8_lossy(&bytes).lines().map(String::from).collect()
    }
}

/// An event as one flat object, with its kind under `event`.
pub(crate) fn json(event: &Event) -> Value {
    let fields = |value| if let Value::Object(fields) = value { fields } else { Map::new() };
    let mut flat = Map::new();
    for (kind, body) in fields(serde_json::to_value(event).unwrap_or_default()) {
        flat.insert("event".into(), kind.into());
        for (key, value) in fields(body) {
            if key == "harm" {
                flat.extend(fields(value));
            } else {
                flat.insert(key, value);
            }
        }
    }
    flat.into()
}

//! A recorded battle, which plays after its scenario has changed or gone.

use super::{Verdict, verify::first_difference};
use crate::{
    battle::Headless,
    log,
    rules::{Command, Event, Instruction, Outcome, Sink, limits},
    scenario::{Error, Origin, REPLAY_BYTES, Scenario, printable, write_atomically},
};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, path::Path};

const VERSION: u32 = 1;

/// A scenario, a seed, every command given, and the events that followed.
#[derive(Clone, Debug)]
pub struct Replay {
    /// What was played.
    pub scenario: Scenario,
    /// The seed of its dice.
    pub seed: u64,
    /// Both teams' commands, so that a change in an AI does not change a replay.
    pub commands: Vec<Command>,
    /// What happened.
    pub events: Vec<Event>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay")]
struct Stored<'a> {
    version: u32,
    seed: u64,
    scenario: String,
    /// Each has one event, which names its actor.
    commands: Vec<Instruction>,
    events: Cow<'a, [Event]>,
}

#[derive(Deserialize)]
#[serde(rename = "Replay")]
struct Versioned {
    version: u32,
}

impl Replay {
    /// The most events that a replay holds.
    pub const EVENTS: usize = 1_000_000;

    pub(super) fn parse(origin: Origin, text: &str) -> Result<Self, Error> {
        let stored = ron::from_str::<Stored>(text);
        let version = stored.as_ref().map_or_else(
            |_| ron::from_str::<Versioned>(text).map_or(VERSION, |head| head.version),
            |stored| stored.version,
        );
        if version != VERSION {
            return Err(Error::new(format!(
                "{origin} has replay format version {version}, and this Fray reads {VERSION}: upgrade Fray"
            )));
        }
        let Stored { seed, scenario, commands, events, .. } = stored.map_err(|error| {
            let line = error.span.start.line.saturating_sub(1);
            let column = error.span.start.col.saturating_sub(1);
            let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
            let at = start + text[start..].chars().take(column).map(char::len_utf8).sum::<usize>();
            Error::at(&origin, text, at..at, format!("this replay is damaged: {}", error.code))
        })?;
        check_events(&events).map_err(|why| Error::new(format!("the replay {origin} is damaged: {why}")))?;
        let mut actors = events.iter().filter_map(Event::commanded_fighter);
        let with_actor = |instruction| Command { actor: actors.next().unwrap_or_default(), instruction };
        Ok(Self {
            scenario: Scenario::recorded_in(origin, &scenario)?,
            seed,
            commands: commands.into_iter().map(with_actor).collect(),
            events: events.into(),
        })
    }

    pub(crate) fn is_from_a_newer_fray(text: &str) -> bool {
        ron::from_str::<Versioned>(text).is_ok_and(|head| head.version > VERSION)
    }

    /// Writes a `.replay.ron` file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let commands = self.commands.iter().map(|command| command.instruction.clone()).collect();
        let events = self.events[..].into();
        let stored = Stored {
            version: VERSION,
            seed: self.seed,
            scenario: self.scenario.text_for_replay(path)?,
            commands,
            events,
        };
        let style = ron::ser::PrettyConfig::new().depth_limit(2).escape_strings(false).new_line("\n");
        let text = format!("Replay{}\n", ron::ser::to_string_pretty(&stored, style).map_err(Error::new)?);
        if text.len() > REPLAY_BYTES || self.events.len() > Self::EVENTS {
            return Err(Error::new(format!(
                "this battle is too long to record: the limit is {} events and {} MiB",
                Self::EVENTS,
                REPLAY_BYTES >> 20
            )));
        }
        write_atomically(path, text.as_bytes())
    }

    /// The events that the commands give under today's rules, up to the first command that is refused.
    pub fn play(&self) -> impl Iterator<Item = Result<Event, String>> {
        let mut battle = Headless::new(self.scenario.setup.clone(), self.seed).commanded();
        let mut commands = self.commands.iter().zip(1..);
        let mut has_stopped = false;
        std::iter::from_fn(move || {
            battle.next().map(Ok).or_else(|| {
                if has_stopped {
                    return None;
                }
                let Some((command, number)) = commands.next() else {
                    has_stopped = true;
                    return battle
                        .snapshot()?
                        .outcome()
                        .is_none()
                        .then(|| Err("the commands run out before the battle ends".into()));
                };
                let refusal = battle.command(command.clone()).err();
                has_stopped = refusal.is_some();
                refusal.map_or_else(
                    || battle.next().map(Ok),
                    |why| Some(Err(format!("command {number}, {:?}, is refused: {why}", command.instruction))),
                )
            })
        })
    }

    /// How the recorded battle ended, if it did.
    pub fn outcome(&self) -> Option<&Outcome> {
        if let Some(Event::End { outcome, .. }) = self.events.last() { Some(outcome) } else { None }
    }

    /// Refuses a battle that the duel log cannot express.
    pub(crate) fn check_duel(&self) -> Result<(), Error> {
        let mut check = log::DuelCheck::default();
        self.events.iter().for_each(|event| check.emit(|| event.clone()));
        check.verdict().map_err(Error::new)
    }

    /// How many of the recorded events today's rules give again, unless they give exactly the record.
    pub fn events_in_common(&self) -> Option<usize> {
        let mut played = self.play();
        let differs = |recorded: &Event| played.next().and_then(Result::ok).as_ref() != Some(recorded);
        let first_difference = self.events.iter().position(differs);
        first_difference.or_else(|| played.next().map(|_| self.events.len()))
    }

    /// Plays the commands again, and shows the first event that differs.
    pub fn verify(&self) -> Verdict {
        let show = |event: &Event| log::json(event).to_string();
        let found = self.play().map(|event| event.map_or_else(|refusal| refusal, |event| show(&event)));
        let failure =
            self.events_in_common().and_then(|_| first_difference("event", self.events.iter().map(show), found));
        Verdict { name: "the commands give the recorded events".into(), failure }
    }
}

/// The events are shown as they stand, so they must be such as a battle could give.
fn check_events(events: &[Event]) -> Result<(), String> {
    let joined = events.iter().filter(|event| matches!(event, Event::Joined { .. })).count();
    if events.len() > Replay::EVENTS || joined > 2 * limits::TEAM {
        return Err(format!("it is past the limit of {} events or {} fighters", Replay::EVENTS, 2 * limits::TEAM));
    }
    match events.iter().position(|event| !event.is_sound(|name| printable(name) == name)) {
        Some(index) => Err(format!("event {} has a number or a name that no battle could give", index + 1)),
        None => Ok(()),
    }
}

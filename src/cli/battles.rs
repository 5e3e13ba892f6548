//! `fray duel` and `fray run`.

use super::{
    Done, Failure, Out,
    args::Run,
    files::{Found, guard_record},
};
use crate::{
    battle::Headless,
    log::{Format, Log},
    play::{File, Replay, check_duel},
    rules::{Event, Setup},
    scenario::{Error, Origin, parse_duel},
};
use std::{path::Path, sync::Arc};

pub(super) fn duel(path: &Path, out: &mut Out) -> Done {
    let setup = Arc::new(parse_duel(&Origin::parse(path)?)?);
    print(Headless::new(setup.clone(), 0).map(Ok), &setup, Format::Duel, out)
}

pub(super) fn run(arguments: &Run, out: &mut Out) -> Done {
    let Run { file, seed, log, record, set } = arguments;
    let scenario = match set.open(&Found { origin: Origin::parse(file)?, is_named: true })? {
        File::Ron(sources) => sources.scenario()?,
        File::Replay(_) if record.is_some() => return Err(Error::new("a replay is already a recording").into()),
        File::Replay(replay) => {
            if *log == Format::Duel {
                replay.check_duel()?;
            }
            return print(replay.play().map(|event| event.map_err(Error::new)), &replay.scenario.setup, *log, out);
        }
    };
    guard_record(record.as_deref(), scenario.sources.origins())?;
    if *log == Format::Duel {
        check_duel(&scenario.setup, *seed)?;
    }
    let battle = Headless::new(scenario.setup.clone(), *seed);
    let Some(path) = record else { return print(battle.map(Ok), &scenario.setup, *log, out) };
    // The recording comes first, so that a closed pipe cannot cut it short.
    let mut battle = battle.recorded();
    let events = battle.by_ref().take(Replay::EVENTS + 1).collect();
    let replay = Replay { scenario, seed: *seed, commands: battle.commands().into(), events };
    replay.save(path)?;
    print(replay.events.into_iter().map(Ok), &replay.scenario.setup, *log, out)
}

fn print(events: impl Iterator<Item = Result<Event, Error>>, setup: &Setup, format: Format, out: &mut Out) -> Done {
    let mut log = Log::new(format, setup);
    for event in events {
        let event = event?;
        log.write(&event, out)?;
        if let Event::End { outcome, .. } = event {
            outcome.finished().map_err(|runaway| Failure::Input(runaway.into()))?;
        }
    }
    Ok(())
}

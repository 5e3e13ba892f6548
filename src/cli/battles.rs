//! `fray duel` and `fray run`.

use super::{
    Done, Failure, Out,
    args::Run,
    files::{Found, check_overrides},
    guard::{Holding, guard_output},
    tell,
};
use crate::{
    battle::Headless,
    log::{Format, Log},
    play::{File, Replay, check_duel},
    rules::{Event, Outcome, Setup},
    scenario::{Error, Origin, Scenario, Usage, parse_duel},
};
use std::{io::Write, path::Path, sync::Arc};

pub(super) fn duel(path: &Path, out: &mut Out) -> Done {
    stream(Arc::new(parse_duel(&Origin::parse(path)?)?), 0, Format::Duel, out)
}

pub(super) fn run(arguments: &Run, out: &mut Out) -> Done {
    let file = arguments.set.open(&Found { origin: Origin::parse(&arguments.file)?, is_named: true })?;
    file.check_options(arguments.seed, &arguments.set.pairs)?;
    match file {
        File::Ron(sources) => {
            check_overrides(&sources, Usage::Play)?;
            run_scenario(sources.scenario()?, arguments, out)
        }
        File::Replay(_) if arguments.record.is_some() => Err(Error::new("a replay is already a recording").into()),
        File::Replay(replay) => run_replay(&replay, arguments.log, out),
    }
}

fn run_scenario(scenario: Scenario, Run { seed, log, record, .. }: &Run, out: &mut Out) -> Done {
    let seed = seed.unwrap_or(0);
    guard_output(record.as_deref(), Holding::Replay, &scenario.inputs())?;
    if *log == Format::Duel {
        check_duel(&scenario.setup, seed)?;
    }
    let Some(path) = record else { return stream(scenario.setup, seed, *log, out) };
    let mut battle = Headless::new(scenario.setup.clone(), seed).recorded();
    let events = battle.by_ref().take(Replay::EVENTS + 1).collect();
    let replay = Replay { scenario, seed, commands: battle.commands().into(), events };
    replay.save(path)?;
    print_record(&replay, *log, out)?;
    fail_on_runaway(replay.outcome())
}

fn run_replay(replay: &Replay, format: Format, out: &mut Out) -> Done {
    if format == Format::Duel {
        replay.check_duel()?;
    }
    print_record(replay, format, out)?;
    let Some(difference) = replay.verify().failure else { return fail_on_runaway(replay.outcome()) };
    out.flush()?;
    tell(format!("This is the battle as it was recorded. Today's rules would play it differently: {difference}"));
    Err(Failure::Unmet)
}

fn print_record(replay: &Replay, format: Format, out: &mut Out) -> Done {
    let mut log = Log::new(format, &replay.scenario.setup);
    Ok(replay.events.iter().try_for_each(|event| log.write(event, out))?)
}

/// Prints a battle as it is played.
fn stream(setup: Arc<Setup>, seed: u64, format: Format, out: &mut Out) -> Done {
    let mut log = Log::new(format, &setup);
    let mut battle = Headless::new(setup.clone(), seed);
    for event in battle.by_ref() {
        log.write(&event, out)?;
        if let Event::End { outcome, .. } = &event {
            return fail_on_runaway(Some(outcome));
        }
        if out.is_closed() {
            break;
        }
    }
    // Nobody reads the log any more, but the exit code must still tell of a runaway.
    let Some(mut rest) = battle.snapshot().filter(|_| setup.can_run_away()) else { return Ok(()) };
    rest.finish_silently();
    fail_on_runaway(rest.outcome())
}

fn fail_on_runaway(outcome: Option<&Outcome>) -> Done {
    outcome.map_or(Ok(()), Outcome::finished).map_err(|runaway| Failure::Input(runaway.into()))
}

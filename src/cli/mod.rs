//! Arguments to calls.

mod args;
mod battles;
mod checks;
mod exact;
mod files;
mod guard;
mod lab;
mod output;
mod roster;
mod sim;
mod tables;
mod vary;
mod work;

use crate::{balance, play::File, scenario};
use args::{Arguments, Verb};
use clap::{CommandFactory, Parser};
use output::Out;
use std::{
    io::{self, Write},
    process::ExitCode,
};

/// Why a command did not simply succeed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// An expectation failed, and the output has said which.
    #[error("an expectation failed")]
    Unmet,
    /// Some input was bad, and the output has said how.
    #[error("some input was bad")]
    Reported,
    #[error(transparent)]
    Input(#[from] scenario::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("stopped")]
    Stopped,
}

impl From<balance::Error> for Failure {
    fn from(error: balance::Error) -> Self {
        match error {
            balance::Error::Input(error) => Self::Input(error),
            balance::Error::Stopped => Self::Stopped,
        }
    }
}

type Done = Result<(), Failure>;

/// Writes to standard error, in colour where that is welcome. If that is closed, there is nobody to tell.
fn tell(message: impl std::fmt::Display) {
    writeln!(anstream::stderr(), "{message}").ok();
}

/// Runs the `fray` command.
pub fn main() -> ExitCode {
    let Arguments { verb, file, seed, set } = Arguments::parse();
    let done = match verb {
        None => window(file, seed, set.pairs),
        Some(verb) => {
            let mut out = Out::new();
            let done = run(verb, &mut out);
            out.flush().map_err(Failure::from).and(done)
        }
    };
    ExitCode::from(match done {
        Ok(()) => 0,
        Err(Failure::Unmet) => 1,
        Err(Failure::Reported) => 2,
        Err(Failure::Stopped) => {
            tell("Stopped.");
            130
        }
        Err(Failure::Input(error)) => {
            tell(error.styled());
            2
        }
        Err(other) => {
            tell(scenario::Error::new(other).styled());
            2
        }
    })
}

fn run(verb: Verb, out: &mut Out) -> Done {
    match verb {
        Verb::Duel { file } => battles::duel(&file, out),
        Verb::Run(arguments) => battles::run(&arguments, out),
        Verb::New { file, kit } => files::new(file.as_deref(), kit.as_deref(), out),
        Verb::List => files::list(out),
        Verb::Describe { file, set } => files::describe(&file, &set, out),
        Verb::Export { file, set } => files::export(&file, &set, out),
        Verb::Check { paths, set } => checks::check(&paths, &set, out),
        Verb::Test(arguments) => checks::test(&arguments, out),
        Verb::Sim(arguments) => sim::sim(&arguments, out),
        Verb::Sweep(arguments) => vary::sweep(&arguments, out),
        Verb::Tune(arguments) => vary::tune(&arguments, out),
        Verb::Weigh(arguments) => lab::weigh(&arguments, out),
        Verb::Matrix(arguments) => roster::matrix(&arguments, out),
        Verb::Price(arguments) => roster::price(&arguments, out),
        Verb::Draft(arguments) => roster::draft(&arguments, out),
        Verb::Campaign(arguments) => lab::campaign(&arguments, out),
        Verb::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fray", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

fn window(file: Option<std::path::PathBuf>, seed: Option<u64>, set: Vec<(String, String)>) -> Done {
    let origin = file.as_deref().map(files::for_window).transpose()?;
    if seed.is_some() || !set.is_empty() {
        match &origin {
            None => return Err(scenario::Error::new("--seed and --set need a FILE to apply to").into()),
            // It can be read only once, so the window checks it.
            Some(scenario::Origin::Stdin) => {}
            // So it does a file with a mistake in it, which may yet be mended.
            Some(origin) => File::open(origin.clone()).map_or(Ok(()), |file| file.check_options(seed, &set))?,
        }
    }
    #[cfg(feature = "window")]
    let opened = crate::window::run(crate::window::Launch { origin, seed, set });
    #[cfg(not(feature = "window"))]
    let opened = {
        drop((origin, seed, set));
        Err("this build has no window")
    };
    let headless =
        "These commands need none: fray run, duel, check, test, sim and the rest of the lab (see `fray --help`)";
    opened.map_err(|why| scenario::Error::new(format!("{why}.\n{headless}")).into())
}

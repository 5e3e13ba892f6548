//! The command line's grammar and help.

use crate::{
    balance::Axis,
    log,
    rules::{Ai, limits},
    scenario::unknown,
};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use std::path::PathBuf;

/// A turn-based combat game and designer's workbench.
///
/// With no command, opens the window: the menu, or FILE. Any FILE may be `builtin:NAME`, or `-` for standard input.
#[derive(Parser)]
#[command(
    name = "fray",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Example:\n  fray new fight.ron && fray fight.ron\n\nExit codes: 0 done, 1 an expectation failed, 2 bad input or usage, 130 stopped."
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    /// A scenario, campaign or replay to open in the window
    pub file: Option<PathBuf>,
    /// The seed of the window's battle [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub set: Set,
}

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Turn two `name;amount;health;damage` lines into the stack-duel log
    #[command(after_help = "Example:\n  echo 'Minotaur;20;35;10 Unicorn;16;40;14' | fray duel")]
    Duel {
        /// The two lines
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Play one battle, or a replay, and print its log
    #[command(after_help = "Example:\n  fray run builtin:starter --seed 7 --record fight.replay.ron")]
    Run(Run),
    /// Write a commented starter scenario; never overwrites
    #[command(after_help = "Example:\n  fray new fight.ron\n  fray new --kit ranks crypt.ron")]
    New {
        /// Where to write it; with a kit, by default KIT.ron
        #[arg(required_unless_present = "kit")]
        file: Option<PathBuf>,
        /// Start from the rules of a genre, and an example of them
        #[arg(long, ignore_case = true, value_parser = crate::scenario::kits::names())]
        kit: Option<String>,
    },
    /// List the built-in files and art
    #[command(after_help = "Example:\n  fray list")]
    List,
    /// Put a file's abilities and statuses into words
    #[command(after_help = "Example:\n  fray describe builtin:bestiary")]
    Describe {
        /// A scenario, library or campaign
        file: PathBuf,
        #[command(flatten)]
        set: Set,
    },
    /// Print a file's creatures as CSV, which `uses` can read
    #[command(after_help = "Example:\n  fray export builtin:bestiary > creatures.csv")]
    Export {
        /// A scenario, library or campaign
        file: PathBuf,
        #[command(flatten)]
        set: Set,
    },
    /// Validate files, or every .ron file in folders
    #[command(after_help = "Example:\n  fray check builtin:bestiary")]
    Check {
        /// Files or folders
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        set: Set,
    },
    /// Check each scenario's `expect` list, and replays
    #[command(after_help = "Example:\n  fray test builtin:stack-duel --junit results.xml")]
    Test(Test),
    /// Is it fair? Play many battles and report the odds
    #[command(after_help = "Example:\n  fray sim builtin:starter --precision 0.005 --report odds.html")]
    Sim(Sim),
    /// What if? Win rates over one or two ranges of values
    #[command(after_help = "Example:\n  fray sweep builtin:starter --vary Imp.attack=3..9")]
    Sweep(Sweep),
    /// What number makes it fair? Find the value that gives a win rate or a measure
    #[command(after_help = "Example:\n  fray tune builtin:starter --vary Imp.count=1..100 --win-rate 0.5")]
    Tune(Tune),
    /// What matters? Remove each ability and trait, and raise each number by a tenth
    #[command(after_help = "Example:\n  fray weigh builtin:starter --runs 1000")]
    Weigh(Weigh),
    /// What is overpowered? Rate every creature in random teams of equal cost
    #[command(after_help = "Example:\n  fray matrix builtin:bestiary --budget 6000")]
    Matrix(Roster),
    /// What should each cost? Find the costs that make every creature fair
    #[command(after_help = "Example:\n  fray price builtin:bestiary --budget 6000 --runs 50")]
    Price(Price),
    /// Is there a team that beats everything? Search teams and line orders
    #[command(after_help = "Example:\n  fray draft builtin:warbands --budget 1000 --runs 400")]
    Draft(Draft),
    /// How hard is a campaign? Let each AI play it through, with no second tries
    #[command(after_help = "Example:\n  fray campaign builtin:campaign --runs 20")]
    Campaign(Campaign),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  fray completions bash > fray.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct Set {
    /// Change a value first, as in Imp.attack=12, Imp.attack+=2 or creatures.*.health*=1.1; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE", value_parser = assignment)]
    pub pairs: Vec<(String, String)>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(path, value)| (path.into(), value.into())).ok_or("write PATH=VALUE, as in Imp.attack=12")
}

fn ai(text: &str) -> Result<Ai, String> {
    let known = Ai::ALL.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    known.map(|(_, ai)| ai).ok_or_else(|| unknown("AI", text, Ai::ALL.map(|(name, _)| name)))
}

fn goal(text: &str) -> Result<(String, f64), String> {
    let (name, mean) = text.rsplit_once('=').ok_or("write NAME=MEAN, as in rounds=6")?;
    Ok((name.into(), between(-limits::AMOUNT as f64, limits::AMOUNT as f64)(mean.trim())?))
}

fn between(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
            .ok_or(format!("expected a number from {least} to {most}"))
    }
}

#[derive(Args)]
pub(super) struct Run {
    /// A scenario or replay
    pub file: PathBuf,
    /// The seed of the dice [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The form of the log
    #[arg(long, value_enum, default_value_t)]
    pub log: log::Format,
    /// Also save the battle as a .replay.ron file
    #[arg(long, value_name = "OUT")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub set: Set,
}

#[derive(Args)]
pub(super) struct Test {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "OUT")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub set: Set,
}

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads to use; results do not depend on it [default: one a core]
    #[arg(long = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub count: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Table,
    Json,
    Csv,
}

/// What every batch command takes.
#[derive(Args)]
pub(super) struct Lab {
    /// Battles in each batch, or for matrix and price for each pair of creatures [default: by the command]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=limits::RUNS))]
    pub runs: Option<u64>,
    /// The seed of the batch
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    /// The form of the results
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
    /// Also write a self-contained HTML page
    #[arg(long, value_name = "OUT")]
    pub report: Option<PathBuf>,
    /// The AI that plays both teams: Classic, Random, Greedy or Lookahead
    #[arg(long, value_name = "NAME", value_parser = ai)]
    pub ai: Option<Ai>,
    #[command(flatten)]
    pub set: Set,
}

#[derive(Args)]
pub(super) struct Sim {
    /// Files or folders
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub lab: Lab,
    /// Run until the 95% intervals are within this much either way; --runs is then the most
    #[arg(long, value_name = "MARGIN", value_parser = between(0.0001, 0.5))]
    pub precision: Option<f64>,
    /// Work the odds out by following every throw of the dice, in place of sampling
    #[arg(long, conflicts_with_all = ["runs", "seed", "precision", "save", "against", "report"])]
    pub exact: bool,
    /// Also save the results as a baseline
    #[arg(long, value_name = "OUT")]
    pub save: Option<PathBuf>,
    /// List the scenarios that have moved from a baseline by more than noise
    #[arg(long, value_name = "BASELINE")]
    pub against: Option<PathBuf>,
    /// Exit with 1, and save no baseline, if any has moved or is missing
    #[arg(long, requires = "against")]
    pub strict: bool,
}

#[derive(Args)]
pub(super) struct Sweep {
    /// A scenario
    pub file: PathBuf,
    /// A path and its values: 5..20, 0.5..1.5:0.1 or 5,10,20; give one or two
    #[arg(long, required = true, value_name = "PATH=VALUES")]
    pub vary: Vec<Axis>,
    #[command(flatten)]
    pub lab: Lab,
}

#[derive(Args)]
pub(super) struct Tune {
    /// A scenario
    pub file: PathBuf,
    /// A path and the values to search: 1..500, 0.5..1.5:0.01 or 5,10,20
    #[arg(long, value_name = "PATH=VALUES")]
    pub vary: Axis,
    /// The first team's win rate to aim for
    #[arg(long, value_name = "RATE", default_value_t = 0.5, value_parser = between(0.0, 1.0))]
    pub win_rate: f64,
    /// Aim for a measure's mean instead, as in rounds=6
    #[arg(long, value_name = "NAME=MEAN", value_parser = goal, conflicts_with = "win_rate")]
    pub measure: Option<(String, f64)>,
    /// Write the value into the file, keeping its comments and layout
    #[arg(long, conflicts_with = "pairs")]
    pub write: bool,
    #[command(flatten)]
    pub lab: Lab,
}

#[derive(Args)]
pub(super) struct Weigh {
    /// A scenario
    pub file: PathBuf,
    /// Follow a measure, such as hp_lost, in place of the first team's win rate
    #[arg(long, value_name = "NAME")]
    pub measure: Option<String>,
    #[command(flatten)]
    pub lab: Lab,
}

/// What the commands take that make their own teams.
#[derive(Args)]
pub(super) struct Roster {
    /// A library or scenario whose creatures have a `cost`
    pub file: PathBuf,
    /// What each stack is worth
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(1..=limits::AMOUNT))]
    pub budget: i64,
    /// The stacks in a team; 1 gives duels [default: 4, or half the roster]
    #[arg(long, value_name = "K")]
    pub team_size: Option<usize>,
    #[command(flatten)]
    pub lab: Lab,
}

#[derive(Args)]
pub(super) struct Price {
    #[command(flatten)]
    pub roster: Roster,
    /// Write the costs into the files, keeping their comments and layout
    #[arg(long, conflicts_with = "pairs")]
    pub write: bool,
}

#[derive(Args)]
pub(super) struct Draft {
    #[command(flatten)]
    pub roster: Roster,
    /// Face random teams, though the file has a second team of its own
    #[arg(long)]
    pub all_comers: bool,
}

#[derive(Args)]
pub(super) struct Campaign {
    /// A campaign
    pub file: PathBuf,
    #[command(flatten)]
    pub lab: Lab,
}

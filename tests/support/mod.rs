//! What the tests and benchmarks share.
#![allow(dead_code, reason = "each test uses its own part")]

#[cfg(feature = "window")]
pub mod game;
pub mod generate;
pub mod mirrors;

use fray::{
    Scenario,
    battle::Headless,
    rules::{self, Chance, Event, FighterId, Fixed, Instruction, Outcome, Stake},
    sim::Snapshot,
};
use std::{
    collections::VecDeque,
    path::Path,
    process::{Command, Stdio},
};

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A scenario of two teams after some top-level fields, each of which ends in a comma.
pub fn text(fields: &str, first: &str, second: &str) -> String {
    format!("({fields} teams: [(name: \"A\", fighters: [{first}]), (name: \"B\", fighters: [{second}])])")
}

/// The events of such a scenario on the ECS, at seed 0.
pub fn battle(fields: &str, first: &str, second: &str) -> Battle {
    Battle(Headless::new(scenario(&text(fields, first, second)).setup, 0).collect())
}

/// The events of such a scenario when the dice give these numbers, counted from 0. For a yes or no, 1 is yes.
///
/// The battle must use every one.
pub fn scripted(fields: &str, first: &str, second: &str, draws: &[i64]) -> Battle {
    let mut script = Script(draws.iter().copied().collect());
    let events = Snapshot::new(scenario(&text(fields, first, second)).setup, 0).finish_on(&mut script);
    assert!(script.0.is_empty(), "draws are left over: {:?}", script.0);
    Battle(events)
}

struct Script(VecDeque<i64>);

impl Chance for Script {
    fn happens(&mut self, _: Fixed, stake: Stake) -> bool {
        self.below(2, stake) == 1
    }

    fn below(&mut self, bound: i64, _: Stake) -> i64 {
        let draw = self.0.pop_front().expect("the script has run out");
        assert!(draw < bound, "{draw} is not below {bound}");
        draw
    }
}

pub struct Battle(pub Vec<Event>);

impl Battle {
    /// The attacker, target and damage of each strike that landed.
    pub fn strikes(&self) -> Vec<(u32, u32, i64)> {
        let strike = |event: &Event| match event {
            Event::Strike { attacker, harm, .. } => Some((attacker.0, harm.target.0, harm.damage)),
            _ => None,
        };
        self.0.iter().filter_map(strike).collect()
    }

    /// The target and damage of each `Hurt`.
    pub fn hurts(&self) -> Vec<(u32, i64)> {
        let hurt = |event: &Event| match event {
            Event::Hurt { harm, .. } => Some((harm.target.0, harm.damage)),
            _ => None,
        };
        self.0.iter().filter_map(hurt).collect()
    }

    /// The name of each ability that a fighter used.
    pub fn used_by(&self, id: u32) -> Vec<&str> {
        let used = self.0.iter().filter_map(|event| match event {
            Event::Used { fighter, ability, .. } if fighter.0 == id => Some(&**ability),
            _ => None,
        });
        used.collect()
    }

    /// Whose turn each was.
    pub fn turns(&self) -> Vec<u32> {
        let actor = |event: &Event| if let Event::Turn { fighter } = event { Some(fighter.0) } else { None };
        self.0.iter().filter_map(actor).collect()
    }

    /// The target of each of a fighter's strikes.
    pub fn victims_of(&self, fighter: u32) -> Vec<u32> {
        self.strikes().into_iter().filter(|strike| strike.0 == fighter).map(|strike| strike.1).collect()
    }

    /// The names in the error of a battle that was stopped.
    pub fn runaway(&self) -> Vec<String> {
        let Outcome::Runaway(names) = self.outcome() else { panic!("it ended in {:?}", self.outcome()) };
        names.iter().map(ToString::to_string).collect()
    }

    pub fn damage_by(&self, fighter: u32) -> Vec<i64> {
        self.strikes().into_iter().filter(|strike| strike.0 == fighter).map(|strike| strike.2).collect()
    }

    /// The round of each event that passes a test.
    pub fn rounds_of(&self, test: impl Fn(&Event) -> bool) -> Vec<u64> {
        let mut now = 0;
        let rounds = self.0.iter().filter_map(|event| {
            if let Event::Round { round } = event {
                now = *round;
            }
            test(event).then_some(now)
        });
        rounds.collect()
    }

    pub fn rounds_in_which_acted(&self, id: u32) -> Vec<u64> {
        self.rounds_of(|event| matches!(event, Event::Used { fighter, .. } if *fighter == FighterId(id)))
    }

    pub fn rounds_in_which_used(&self, name: &str) -> Vec<u64> {
        self.rounds_of(|event| matches!(event, Event::Used { ability, .. } if &**ability == name))
    }

    /// Who died, and to whose credit.
    pub fn deaths(&self) -> Vec<(u32, u32)> {
        self.0
            .iter()
            .filter_map(|event| if let Event::Died { fighter, by } = event { Some((fighter.0, by.0)) } else { None })
            .collect()
    }

    pub fn healing(&self) -> Vec<i64> {
        self.0
            .iter()
            .filter_map(|event| if let Event::Healed { amount, .. } = event { Some(*amount) } else { None })
            .collect()
    }

    pub fn outcome(&self) -> Outcome {
        let Some(Event::End { outcome, .. }) = self.0.last() else { panic!("the battle has not ended") };
        outcome.clone()
    }
}

/// Such a scenario at its first command.
pub fn paused(fields: &str, first: &str, second: &str) -> Snapshot {
    let mut battle = Snapshot::new(scenario(&text(fields, first, second)).setup, 0);
    battle.advance();
    battle
}

pub fn use_on(actor: u32, ability: &str, target: Option<u32>) -> rules::Command {
    rules::Command { actor: FighterId(actor), instruction: Instruction::Use(ability.into(), target.map(FighterId)) }
}

/// The message with which a scenario is refused.
pub fn refusal(fields: &str, first: &str, second: &str) -> String {
    Scenario::parse(&text(fields, first, second)).expect_err("it loads").to_string()
}

/// A scratch folder in which the `fray` command is run.
pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fray"));
        command
            .args(arguments.split(' ').filter(|word| !word.is_empty()))
            .current_dir(self.path())
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a script in which `fray` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let script = format!("fray() {{ \"$0\" \"$@\"; }}; {script}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_fray")]).current_dir(self.path()).output().unwrap().into()
    }

    /// The exit code of a command whose output nobody reads.
    pub fn code_with_closed_pipe(&self, arguments: &str) -> i32 {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        self.command(arguments).stdout(writer).stderr(Stdio::null()).status().unwrap().code().unwrap()
    }

    /// The output of a command that must succeed.
    pub fn out(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, 0, "fray {arguments}: {run:?}");
        run.out
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.out(&format!("{arguments} --format json"))).unwrap()
    }

    /// The message of a command that must be refused.
    pub fn refusal(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, &*run.out), (2, ""), "fray {arguments}: {run:?}");
        run.err
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in:\n{message}");
}

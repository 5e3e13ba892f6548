//! `fray check` and `fray test`.

use super::{
    Done, Failure, Out,
    args::{Set, Test},
    files::{Found, expand},
    guard::{Holding, guard_output},
    tell,
    work::Work,
};
use crate::{
    balance::{self, Watch},
    play::{File, Verdict, verify},
    scenario::{Content, Error, Origin, OverrideCheck, Usage, Warning, write_atomically},
};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::{collections::BTreeSet, io::Write, path::PathBuf};

pub(super) fn check(paths: &[PathBuf], set: &Set, out: &mut Out) -> Done {
    // Files that share a library share its warnings.
    let mut warnings = BTreeSet::new();
    let mut errors = Vec::new();
    let mut has_scenario = false;
    for found in expand(paths)? {
        let checked = set.open(&found).and_then(|file| match file {
            File::Ron(sources) => {
                has_scenario |= found.takes_values(&sources);
                sources.check()
            }
            File::Replay(_) => Ok(Vec::new()),
        });
        match checked {
            Ok(doubts) => {
                warnings.extend(doubts);
                writeln!(out, "ok  {}", found.origin)?;
            }
            Err(error) => errors.push(error),
        }
    }
    let messages: Vec<_> = warnings.iter().map(Warning::styled).chain(errors.iter().map(Error::styled)).collect();
    if !messages.is_empty() {
        out.flush()?;
        tell(messages.join("\n\n"));
    }
    if errors.is_empty() { Ok(set.require_a_scenario(has_scenario)?) } else { Err(Failure::Reported) }
}

/// One run of `fray test`.
struct TestRun<'a> {
    set: &'a Set,
    overrides: OverrideCheck,
    has_scenario: bool,
    report: Report,
}

impl TestRun<'_> {
    fn verdicts(&mut self, found: &Found, watch: &Watch) -> Result<Vec<Verdict>, balance::Error> {
        match self.set.open(found)? {
            File::Replay(replay) => {
                let verdict = replay.verify();
                if let Some(outcome) = replay.outcome().filter(|_| verdict.failure.is_none()) {
                    outcome.finished().map_err(Error::from)?;
                }
                Ok(vec![verdict])
            }
            File::Ron(sources) => match sources.compile()? {
                Content::Scenario(scenario) if !scenario.expect.is_empty() => {
                    self.has_scenario = true;
                    self.overrides.add(&sources);
                    verify(&scenario, watch)
                }
                Content::Scenario(_) | Content::Campaign(_) | Content::Library(_) => Ok(Vec::new()),
            },
        }
    }

    /// The report, with a case in error if the run as a whole has not tested what was asked.
    fn finish(mut self) -> Report {
        let error = match self.report.tests {
            0 => Some(Error::new("nothing was tested: no file here has an `expect` list or is a replay")),
            _ if self.report.errors > 0 => None,
            _ => self.set.require_a_scenario(self.has_scenario).and(self.overrides.verdict()).err(),
        };
        self.report.add_test_suites(error.map(|error| suite_in_error("fray", "tests what was asked", &error)));
        self.report
    }
}

/// Every file that testing these would read.
fn inputs(files: &[Found], set: &Set) -> Vec<Origin> {
    let mut inputs = Vec::new();
    // Standard input can be read only once.
    for found in files.iter().filter(|found| found.origin != Origin::Stdin) {
        inputs.push(found.origin.clone());
        if let Ok(File::Ron(sources)) = set.open(found) {
            inputs.extend(sources.scenario().iter().flat_map(|scenario| scenario.inputs()));
        }
    }
    inputs
}

pub(super) fn test(Test { paths, junit, threads, set }: &Test, out: &mut Out) -> Done {
    let files = expand(paths)?;
    if junit.is_some() {
        guard_output(junit.as_deref(), Holding::TestResults, &inputs(&files, set))?;
    }
    let work = Work::new(threads)?;
    // Output that cannot be written must not cost the report, and is complained of at the end.
    let mut say = |line: String| writeln!(out, "{line}").and_then(|()| out.flush()).unwrap_or(());
    let mut run =
        TestRun { set, overrides: OverrideCheck::new(Usage::Play), has_scenario: false, report: Report::new("fray") };
    for found in &files {
        let name = found.origin.to_string();
        let suite = match work.run(|watch| run.verdicts(found, watch)) {
            Err(balance::Error::Stopped) => return Err(Failure::Stopped),
            Err(balance::Error::Input(error)) => suite_in_error(&name, "loads and plays", &error),
            Ok(verdicts) => {
                say(verdict_lines(&name, &verdicts));
                suite(&name, &verdicts)
            }
        };
        run.report.add_test_suite(suite);
    }
    let report = run.finish();
    let Report { tests, failures, errors, .. } = report;
    let broken = if errors > 0 { format!(", {errors} in error") } else { String::new() };
    say(format!("{} passed, {failures} failed{broken}", tests - failures - errors));
    if let Some(path) = junit {
        write_atomically(path, report.to_string().map_err(Error::new)?.as_bytes())?;
    }
    match (errors, failures) {
        (0, 0) => Ok(()),
        (0, _) => Err(Failure::Unmet),
        _ => Err(Failure::Reported),
    }
}

fn verdict_lines(file: &str, verdicts: &[Verdict]) -> String {
    if verdicts.is_empty() {
        return format!("none  {file}: valid, but it expects nothing");
    }
    let line = |Verdict { name, failure }: &Verdict| match failure {
        None => format!("ok    {file}: {name}"),
        Some(why) => format!("FAIL  {file}: {name}\n      {}", why.replace('\n', "\n      ")),
    };
    verdicts.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn suite(file: &str, verdicts: &[Verdict]) -> TestSuite {
    let mut suite = TestSuite::new(file);
    for Verdict { name, failure } in verdicts {
        let status = failure.as_deref().map_or_else(TestCaseStatus::success, |why| fault(NonSuccessKind::Failure, why));
        suite.add_test_case(case(file, name, status));
    }
    suite
}

/// Tells of an error, and makes a suite that holds it.
fn suite_in_error(file: &str, name: &str, error: &Error) -> TestSuite {
    tell(error.styled());
    let mut suite = TestSuite::new(file);
    suite.add_test_case(case(file, name, fault(NonSuccessKind::Error, &error.to_string())));
    suite
}

fn case(file: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(name, status);
    case.set_classname(file);
    case
}

fn fault(kind: NonSuccessKind, why: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(why.lines().next().unwrap_or_default()).set_description(why);
    status
}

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
    scenario::{Content, Error, Origin, Warning, write_atomically},
};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::{collections::BTreeSet, io::Write, path::PathBuf};

pub(super) fn check(paths: &[PathBuf], set: &Set, out: &mut Out) -> Done {
    // Files that share a library share its warnings.
    let mut warnings = BTreeSet::new();
    let mut errors = Vec::new();
    for found in expand(paths)? {
        let checked = set.open(&found).and_then(|file| match file {
            File::Ron(sources) => sources.check(),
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
    if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn verdicts(found: &Found, set: &Set, watch: &Watch) -> Result<Vec<Verdict>, balance::Error> {
    match set.open(found)? {
        File::Replay(replay) => Ok(vec![replay.verify()]),
        File::Ron(sources) => match sources.compile()? {
            Content::Scenario(scenario) if !scenario.expect.is_empty() => verify(&scenario, watch),
            _ => Ok(Vec::new()),
        },
    }
}

pub(super) fn test(Test { paths, junit, threads, set }: &Test, out: &mut Out) -> Done {
    let (files, work) = (expand(paths)?, Work::new(threads)?);
    let inputs_of = |found| match set.open(found) {
        Ok(File::Ron(sources)) => sources.scenario().map(|scenario| scenario.inputs()).unwrap_or_default(),
        _ => Vec::new(),
    };
    let inputs = files.iter().filter(|found| junit.is_some() && found.origin != Origin::Stdin);
    let inputs: Vec<_> = inputs.flat_map(|found| inputs_of(found).into_iter().chain([found.origin.clone()])).collect();
    guard_output(junit.as_deref(), Holding::TestResults, &inputs)?;
    // Output that cannot be written must not cost the report, and is complained of at the end.
    let mut say = |line: String| writeln!(out, "{line}").and_then(|()| out.flush()).ok();
    let mut report = Report::new("fray");
    for found @ Found { origin, .. } in &files {
        let mut suite = TestSuite::new(origin.to_string());
        let mut add = |name: &str, status| {
            let mut case = TestCase::new(name, status);
            case.set_classname(origin.to_string());
            suite.add_test_case(case);
        };
        match work.run(|watch| verdicts(found, set, watch)) {
            Err(balance::Error::Stopped) => return Err(Failure::Stopped),
            Err(balance::Error::Input(error)) => {
                tell(error.styled());
                add("loads and plays", fault(NonSuccessKind::Error, &error.to_string()));
            }
            Ok(verdicts) if verdicts.is_empty() => _ = say(format!("none  {origin}: valid, but it expects nothing")),
            Ok(verdicts) => {
                for Verdict { name, failure } in verdicts {
                    add(
                        &name,
                        failure
                            .as_deref()
                            .map_or_else(TestCaseStatus::success, |why| fault(NonSuccessKind::Failure, why)),
                    );
                    say(match failure {
                        None => format!("ok    {origin}: {name}"),
                        Some(why) => format!("FAIL  {origin}: {name}\n      {}", why.replace('\n', "\n      ")),
                    });
                }
            }
        }
        report.add_test_suite(suite);
    }
    if report.tests == 0 {
        let error = Error::new("nothing was tested: no file here has an `expect` list or is a replay");
        tell(error.styled());
        let mut suite = TestSuite::new("fray");
        suite.add_test_case(TestCase::new("has something to test", fault(NonSuccessKind::Error, &error.to_string())));
        report.add_test_suite(suite);
    }
    let Report { tests, failures, errors, .. } = report;
    let broken = if errors > 0 { format!(", {} in error", errors) } else { String::new() };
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

fn fault(kind: NonSuccessKind, why: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(why.lines().next().unwrap_or_default()).set_description(why);
    status
}

//! What a command writes destroys nothing.

mod support;

use support::{Folder, assert_says, text};

fn fight(fields: &str) -> String {
    text(fields, "(name: \"Ox\", health: 50, attack: 20, roll: (0, 9))", "(name: \"Fox\", health: 70, attack: 10)")
}

const WRITERS: [&str; 8] = [
    "run a.ron --record",
    "sim a.ron --runs 9 --save",
    "sim a.ron --runs 9 --report",
    "sweep a.ron --runs 9 --vary Fox.attack=1,2 --report",
    "matrix builtin:bestiary --budget 900 --runs 2 --report",
    "tune a.ron --runs 9 --vary Fox.attack=1..2 --report",
    "weigh a.ron --runs 9 --report",
    "test a.ron --junit",
];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.ron", fight("expect: [Winner(\"A\")],"));
    folder
}

#[cfg(unix)]
#[test]
fn an_output_sent_to_a_redirected_stream_is_added_to_it() {
    let folder = folder();
    for writer in WRITERS {
        for output in ["/dev/stdout >> ci.log", "/dev/stderr 2>> ci.log", "/dev/fd/3 3>> ci.log", "ci.log >> ci.log"] {
            let run = folder.write("ci.log", "kept\n").shell(&format!("fray {writer} {output}"));
            let log = folder.read("ci.log");
            assert!(run.code == 0 && log.starts_with("kept\n") && log.len() > 200, "{writer} {output}: {run:?}");
        }
    }
    folder.shell("{ echo before; fray test a.ron --junit /dev/stdout; echo after; } > ci.log");
    assert_says(&folder.read("ci.log"), &["before\nok ", "0 failed\n<?xml", "</testsuites>\nafter\n"]);
}

#[test]
fn an_output_replaces_only_an_earlier_one_of_its_kind() {
    let folder = folder();
    let golden_json = folder.out("run a.ron --log json");
    for (number, writer) in WRITERS.into_iter().enumerate() {
        for (name, content) in [("other.log", "Monster 1 attacked"), ("other.json", &golden_json), ("notes", "é")] {
            assert_says(&folder.write(name, content).refusal(&format!("{writer} {name}")), &["would be lost"]);
            assert_eq!(folder.read(name), content);
        }
        folder.out(&format!("{writer} own-{number}"));
        folder.out(&format!("{writer} own-{number}"));
    }
    folder.out("sim a.ron --save b.json");
    for command in ["sim a.ron --against b.json --report b.json", "run a.ron --record b.json", "sim a.ron --save own-0"]
    {
        assert_says(&folder.refusal(command), &["would be lost"]);
    }
    for (option, name, content) in [
        ("sim a.ron --save", "package.json", "{\n  \"name\": \"mine\"\n}"),
        ("sim a.ron --save", "newer.json", r#"{"version": 2, "scenarios": []}"#),
        ("sim a.ron --report", "index.html", "<!DOCTYPE html>\n<p>Mine"),
        ("test a.ron --junit", "pom.xml", "<?xml version=\"1.0\"?><project/>"),
        ("run a.ron --record", "draft.replay.ron", "(teams: ["),
        ("run a.ron --record", "newer.replay.ron", "Replay(version: 2)"),
    ] {
        assert_says(&folder.write(name, content).refusal(&format!("{option} {name}")), &["would be lost"]);
    }
    folder.write("other.ron", fight("")).out("sim a.ron other.ron --save both.json");
    assert_says(&folder.refusal("sim a.ron --against both.json --save both.json"), &["would be lost"]);
    folder.write("stale.html", "stale").out("sim a.ron --report stale.html");
    assert_says(&folder.refusal("sim a.ron --save new --report ./new"), &["the same file"]);
}

#[test]
fn even_an_empty_golden_log_is_an_input() {
    let folder = Folder::new();
    folder.write("a.ron", fight("expect: [Log(format: Json, file: \"golden.json\")],")).write("golden.json", "");
    for writer in WRITERS.into_iter().filter(|writer| writer.contains("a.ron")) {
        assert_says(&folder.refusal(&format!("{writer} ./golden.json")), &["one of the input files"]);
    }
}

#[test]
fn a_failed_strict_check_saves_no_baseline() {
    let folder = folder();
    folder.out("sim a.ron --save b.json");
    let baseline = folder.read("b.json");
    for output in ["b.json", "c.json"] {
        let run = folder.run(&format!("sim a.ron --set Fox.health=999 --against b.json --save {output} --strict"));
        assert!(run.code == 1 && run.err.contains("No baseline was saved"), "{run:?}");
    }
    assert!(folder.read("b.json") == baseline && !folder.path().join("c.json").exists());
    folder.out("sim a.ron --runs 500 --against b.json --save b.json --strict");
    assert_says(&folder.read("b.json"), &["\"runs\": 500"]);
}

//! A check that has checked nothing does not pass, and no failure is hidden.

mod support;

use support::{Folder, assert_says, text};

fn fight(fields: &str) -> String {
    text(fields, "(name: \"Ox\", health: 50, attack: 20)", "(name: \"Fox\", health: 30, attack: 10)")
}

#[test]
fn a_test_of_nothing_fails_and_so_does_its_report() {
    let folder = Folder::new();
    let run = folder
        .write("a.ron", fight(""))
        .write("lib.ron", "()")
        .write("c.ron", fight("expect: [Rounds(min: 0)],"))
        .run("test . --junit out.xml");
    assert!(run.code == 2 && run.err.contains("nothing was tested"), "{run:?}");
    assert_says(&folder.read("out.xml"), &["errors=\"1\""]);
    folder.write("b.ron", fight("expect: [Winner(\"A\")],")).out("test .");
}

#[cfg(unix)]
#[test]
fn linked_folders_are_tested_once_each() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new();
    folder.write("suite/a.ron", fight("expect: [Winner(\"A\")],")).write("far/b.ron", fight("expect: [Draw],"));
    for (link, target) in [("suite/linked", "../far"), ("suite/twice", "../far"), ("far/back", "../suite")] {
        symlink(target, folder.path().join(link)).unwrap();
    }
    let run = folder.run("test suite");
    assert!(run.code == 1 && run.out.ends_with("1 passed, 1 failed\n"), "{run:?}");
    symlink("gone.png", folder.path().join("suite/lost.png")).unwrap();
    assert_eq!(folder.run("test suite").code, 1);
    symlink("gone", folder.path().join("suite/lost")).unwrap();
    assert_says(&folder.refusal("test suite"), &["suite/lost leads nowhere"]);
}

#[test]
fn strict_fails_if_a_scenario_is_missing_or_none_is_compared() {
    let folder = Folder::new();
    folder.write("a.ron", fight("")).write("b.ron", fight("")).out("sim . --save base.json");
    folder.write("c.ron", fight("")).out("sim . --against base.json --strict");
    for format in ["table", "json", "csv"] {
        let run = folder.run(&format!("sim a.ron --against base.json --strict --format {format}"));
        assert!(run.code == 1 && (run.out + &run.err).contains("missing  ./b.ron"), "{format}");
    }
    folder.write("empty.json", r#"{"version": 1, "scenarios": []}"#);
    assert_eq!(folder.run("sim a.ron --against empty.json --strict").code, 1);
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let folder = Folder::new();
    folder.write("a.ron", fight("expect: [Draw],")).out("sim a.ron --save base.json");
    folder.out("run a.ron --record a.replay.ron");
    folder.write("b.replay.ron", folder.read("a.replay.ron").replace("attack: 20", "attack: 21"));
    let looping = r#"rules: (max_rounds: 5000), statuses: {"Loop": (triggers: [
        (on: WhenDamaged, when: "round > 4000", effects: [Heal(amount: 99), Hurt(amount: 1)])])},"#;
    let giant = "(health: 1000000, attack: 1, traits: [\"Loop\"])";
    folder.write("loop.ron", text(looping, giant, giant));
    for (command, code) in [
        ("test a.ron", 1),
        ("sim a.ron --set Fox.health=999 --against base.json --strict", 1),
        ("sim a.ron --set Fox.health=999 --against base.json --strict --format json", 1),
        ("run b.replay.ron", 1),
        ("run loop.ron", 2),
        ("check a.ron gone.ron", 2),
        ("run a.replay.ron", 0),
        ("sim a.ron", 0),
    ] {
        assert_eq!(folder.code_with_closed_pipe(command), code, "{command}");
    }
}

//! The command line: exit codes, files written, and users' text staying text.

mod support;

use std::{io::Read, process::Stdio};
use support::{Folder, Run, assert_says, text};

const PAIR: [&str; 2] = ["(name: \"Orc\", count: 3, health: 9, attack: 2)", "(health: 9, attack: 1)"];

#[test]
fn a_failed_expectation_exits_1_and_shows_the_first_line_that_differs() {
    let folder = Folder::new();
    let expect = r#"expect: [Winner("b"), Rounds(min: 2, max: 2), Survivors(fighter: "orc", min: 3), Log(format: Strikes, file: "golden.txt")],"#;
    folder
        .write("a.ron", text(expect, PAIR[0], PAIR[1]))
        .write("golden.txt", "Monster 1 attacked Monster 2 for 6 damage\r\nsomething else\r\n");
    let run = folder.run("test . --junit out.xml");
    assert_eq!(run.code, 1);
    assert_says(
        &run.out,
        &[
            "Victory for A",
            "line 2 differs",
            "expected: something else",
            "found:    Monster 2 attacked",
            "2 passed, 2 failed",
        ],
    );
    assert_says(&folder.read("out.xml"), &["tests=\"4\"", "failures=\"2\""]);
    assert_eq!(folder.write("b.ron", "(").run("test .").code, 2);
}

#[test]
fn a_replay_outlives_its_scenario_and_shows_the_first_event_that_differs() {
    let folder = Folder::new();
    folder.write("lib.ron", r#"(rules: (ties: Random), creatures: {"Orc": (health: 9, attack: 2, roll: (0, 3))})"#);
    let log = folder
        .write("a.ron", text("uses: [\"lib.ron\"],", "(creature: \"Orc\")", PAIR[1]))
        .out("run a.ron --seed 4 --set Orc.health=8 --record a.replay.ron");
    ["a.ron", "lib.ron"].into_iter().for_each(|name| std::fs::remove_file(folder.path().join(name)).unwrap());
    assert_eq!(folder.out("run a.replay.ron"), log);
    let replay = folder.read("a.replay.ron");
    let run = folder.write("a.replay.ron", replay.replace("attack: 2", "attack: 3")).run("test a.replay.ron");
    assert!(run.code == 1 && run.out.contains("differs") && run.out.contains("\"event\":\"strike\""), "{run:?}");
    assert_says(
        &folder.write("a.replay.ron", replay.replace("version: 1", "version: 9")).refusal("run a.replay.ron"),
        &["version 9"],
    );
}

#[test]
fn a_replay_saved_elsewhere_still_finds_the_designers_art() {
    let folder = Folder::new();
    folder
        .write("game/lib/orc.png", "")
        .write("out/keep", "")
        .write("game/lib/a.ron", r#"(creatures: {"Orc": (health: 9, attack: 2, art: "orc.png")})"#);
    folder
        .write("game/a.ron", text("uses: [\"lib/a.ron\"],", "(creature: \"Orc\")", PAIR[1]))
        .out("run game/a.ron --record out/a.replay.ron");
    assert_says(&folder.read("out/a.replay.ron"), &["art: \"../game/lib/orc.png\""]);
}

#[test]
fn no_command_writes_over_a_scenario() {
    let folder = Folder::new();
    folder.out("new a.ron");
    let starter = folder.read("a.ron");
    for command in [
        "new a.ron",
        "run a.ron --record a.ron",
        "sim builtin:starter --report a.ron",
        "sim a.ron --save ./a.ron",
        "test a.ron --junit a.ron",
    ] {
        assert_says(&folder.refusal(command), &["cannot write"]);
    }
    assert_eq!(folder.read("a.ron"), starter);
    folder.write("draft.ron", "(teams: [").write("golden.txt", "").out("run a.ron --record a.replay.ron");
    folder.write("b.ron", text(r#"expect: [Log(format: Story, file: "golden.txt")],"#, PAIR[0], PAIR[1]));
    for command in [
        "run a.ron --record draft.ron",
        "test --junit a.replay.ron a.ron",
        "test b.ron --junit golden.txt",
        "sim a.ron --save x --report x",
        "sim a.ron --save -",
    ] {
        folder.refusal(command);
    }
}

#[test]
fn the_duel_log_refuses_what_it_cannot_express() {
    let folder = Folder::new();
    assert_says(&folder.refusal("run builtin:starter --log duel"), &["one stack"]);
    assert_says(&folder.refusal("run builtin:stack-duel --log duel --set rules.max_rounds=2"), &["must end in a win"]);
}

#[test]
fn names_stay_text_in_every_output() {
    let (folder, name) = (Folder::new(), r#""=1+1</script>\u{1b}[31m""#);
    let creatures = format!(
        "creatures: {{{name}: (health: 9, attack: 2, cost: 1), \"B\": (health: 9, attack: 1, cost: 1)}}, expect: [Winner({name})],"
    );
    folder.write(
        "a.ron",
        text(&creatures, &format!("(creature: {name})"), PAIR[1]).replace("name: \"A\"", &format!("name: {name}")),
    );
    let commands = [
        "run a.ron",
        "sim a.ron --report a.html",
        "sweep a.ron --vary teams.0.0.count=1,2 --report b.html",
        "matrix a.ron --budget 5 --report c.html",
        "test a.ron --junit d.xml",
    ];
    for command in commands {
        let out = folder.out(command);
        assert!(out.contains("</script>") && !out.contains('\u{1b}'), "{out}");
    }
    for page in ["a.html", "b.html", "c.html", "d.xml"].map(|name| folder.read(name)) {
        assert!(page.contains("&lt;/script&gt;") && !page.contains("</script>") && !page.contains('\u{1b}'));
    }
    assert_says(&folder.out("sim a.ron --format csv"), &[",'=1+1"]);
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::new();
    let file = std::fs::File::open(folder.write("a.ron", text("", PAIR[0], PAIR[1])).path().join("a.ron")).unwrap();
    assert_eq!(Run::from(folder.command("run -").stdin(file).output().unwrap()).out, folder.out("run a.ron"));
}

#[test]
fn a_closed_pipe_ends_an_endless_log_quietly() {
    let folder = Folder::new();
    folder.write("duel.txt", "A;1;1000000;1\nB;1;1000000;1");
    let mut child = folder.command("duel duel.txt").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, &*run.err), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_names_the_headless_commands() {
    let folder = Folder::new();
    let run = Run::from(
        folder
            .command("")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET")
            .output()
            .unwrap(),
    );
    assert_eq!(run.code, 2);
    assert_says(&run.err, &["window", "fray run"]);
    assert_says(&folder.refusal("swep"), &["did you mean `sweep`"]);
}

#[test]
fn every_commands_help_has_an_example() {
    let folder = Folder::new();
    let help = folder.out("--help");
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = commands
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() >= 13);
    names
        .iter()
        .for_each(|name| assert_says(&folder.out(&format!("{name} --help")), &["Example:", &format!("fray {name}")]));
}

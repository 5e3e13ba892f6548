//! A replay or a copy holds all of its scenario, and a replay shows what was recorded.

mod support;

use fray::Scenario;
use support::{Folder, assert_says, text};

const OX: &str = "(name: \"Ox\", health: 50, attack: 20, roll: (0, 9))";
const FOX: &str = "(name: \"Fox\", health: 70, attack: 10, roll: (0, 9))";

/// Records `a.ron`, and checks that the replay holds and prints the same log.
#[track_caller]
fn assert_replays(folder: &Folder) {
    let log = folder.out("run a.ron --record a.replay.ron");
    assert_eq!(folder.out("run a.replay.ron"), log);
    folder.out("test a.replay.ron");
}

#[test]
fn a_rule_left_as_none_is_the_librarys() {
    let folder = Folder::new();
    folder.write("lib.ron", r#"(rules: (damage: Formula("user.attack * 2"), max_rounds: 1))"#);
    assert_replays(
        folder.write("a.ron", text(r#"uses: ["lib.ron"], rules: (damage: None, max_rounds: None),"#, OX, FOX)),
    );
}

/// Only the overridden ability has the tag `Fire`, which without it looks like a slip for `Dire`.
fn with_an_overridden_tag(more: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "lib.ron",
        r#"(abilities: {"Zap": (tags: ["Fire"], effects: [])}, statuses: {"Dry": (modifiers: [Taken("Fire", 2)])})"#,
    );
    let fields = format!(r#"uses: ["lib.ron"], abilities: {{"Zap": (tags: ["Dire"], effects: [])}}, {more}"#);
    folder.write("a.ron", text(&fields, OX, FOX));
    folder
}

#[test]
fn an_overridden_tag_is_no_misspelling() {
    assert_replays(&with_an_overridden_tag(""));
}

#[test]
fn libraries_may_merge_past_the_limit_of_one_file() {
    let folder = Folder::new();
    for library in ["x", "y"] {
        let statuses: String = (0..6_000).map(|number| format!("\"{library}{number}\": (),")).collect();
        folder.write(&format!("{library}.ron"), format!("(statuses: {{{statuses}}})"));
    }
    assert_replays(folder.write("a.ron", text(r#"uses: ["x.ron", "y.ron"],"#, OX, FOX)));
    let copy = folder.path().join("copy.ron");
    let refusal = Scenario::open(folder.path().join("a.ron")).unwrap().save_copy(&copy).unwrap_err();
    assert!(refusal.to_string().contains("10,000") && !copy.exists(), "{refusal}");
}

#[test]
fn a_copy_keeps_its_expectations_and_hints_wherever_it_goes() {
    let folder = with_an_overridden_tag(r#"hints: ["Strike first."], expect: [Log(format: Story, file: "a.log")],"#);
    folder.write("a.log", folder.out("run a.ron")).write("far/keep", "");
    let copy = folder.path().join("far/copy.ron");
    Scenario::open(folder.path().join("a.ron")).unwrap().save_copy(&copy).unwrap();
    std::fs::remove_file(folder.path().join("lib.ron")).unwrap();
    assert_says(&folder.out("test far/copy.ron"), &["1 passed"]);
    assert_eq!(Scenario::open(&copy).unwrap().hints, ["Strike first.".into()]);
}

#[test]
fn a_replay_that_todays_rules_would_change_shows_its_record_and_fails() {
    let folder = Folder::new();
    folder.write("a.ron", text("", OX, FOX)).out("run a.ron --record a.replay.ron");
    let replay = folder.read("a.replay.ron");
    for drifted in [replay.replace("attack: 20", "attack: 99"), replay.replace("use(\"Attack\"", "use(\"Gone\"")] {
        for format in ["story", "duel", "json"] {
            let run = folder.write("b.replay.ron", &drifted).run(&format!("run b.replay.ron --log {format}"));
            assert_eq!((run.code, run.out), (1, folder.out(&format!("run a.ron --log {format}"))));
            assert_says(&run.err, &["as it was recorded", "differs"]);
        }
    }
}

#[test]
fn recorded_events_that_no_battle_could_give_are_refused() {
    let folder = Folder::new();
    folder.write("a.ron", text("", OX, FOX)).out("run a.ron --record a.replay.ron");
    let replay = folder.read("a.replay.ron");
    for (old, new) in [("cause: \"Attack\"", "cause: \"\\u{1b}[2J\""), ("kills: 0", "kills: 9223372036854775807")] {
        assert_says(&folder.write("b.replay.ron", replay.replace(old, new)).refusal("run b.replay.ron"), &["damaged"]);
    }
}

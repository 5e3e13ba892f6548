//! Changing a value in a file changes nothing else, and saving loses nothing.

mod support;

use fray::{
    Scenario,
    rules::Side,
    scenario::{Origin, Sources},
};
use support::{Folder, assert_says, generate::Generator, scenario};

const FILE: &str = r#"// Heading.
(
    uses: ["builtin:bestiary"],
    abilities: {"Zap": (effects: [Strike(power: 1.0)])}, // Weak.
    teams: [
        (name: "St. Mary", fighters: [
            (
                id: 7,
                name: "Bog imp",
                hp: 10, /* low */
                atk: 3 // No comma.
            ),
            (creature: "Pikeman", count: 2),
        ]),
        (name: "B", fighters: [(creature: "Pikeman", stats: {"mana": 1}), (health: 5, attack: 1)]),
    ],
)
"#;

fn edited(path: &str, value: &str) -> String {
    let mut sources = scenario(FILE).sources;
    sources.set(path, value).unwrap_or_else(|error| panic!("{error}"));
    sources.scenario().unwrap_or_else(|error| panic!("{error}")).sources.text().into()
}

#[test]
fn a_path_follows_the_file_and_a_short_name_will_do() {
    let cases = [
        ("Bog imp.health", "12", "hp: 10", "hp: 12"),
        ("teams.st. mary.BOG IMP.attack", "4", "atk: 3", "atk: 4"),
        ("Bog imp.name", "Fen imp", "Bog imp", "Fen imp"),
        ("Bog imp.speed", "4", "atk: 3 // No comma.\n", "atk: 3, // No comma.\n                speed: 4,\n"),
        ("abilities.Zap.effects.0.power", "2", "power: 1.0", "power: 2.0"),
        ("Zap.cooldown", "2", "1.0)])}", "1.0)], cooldown: 2)}"),
        ("teams.1.fighters.0.mana", "5", "\"mana\": 1", "\"mana\": 5"),
        ("Monster 3.roll_max", "6", "attack: 1)", "attack: 1, roll: (0, 6))"),
        ("teams.B.ai", "Greedy", "attack: 1)]),", "attack: 1)], ai: Greedy),"),
        ("rules.ties", "Random", "    ],\n)", "    ],\n    rules: (ties: Random),\n)"),
    ];
    for (path, value, old, new) in cases {
        assert_eq!(edited(path, value), FILE.replace(old, new), "{path}");
    }
}

#[test]
fn a_built_in_definition_is_copied_into_the_file_to_be_changed() {
    assert_says(&edited("creatures.Pikeman.health", "77"), &["creatures: {\"Pikeman\":", "health: 77", "// Weak."]);
}

#[test]
fn a_bad_path_lists_what_would_be_valid() {
    let error = |path| scenario(FILE).sources.set(path, "1").unwrap_err().to_string();
    assert_says(&error("Bog imp.atack"), &["after `Bog imp.`", "defense", "Did you mean `attack`"]);
    assert_says(&error("Nobody.attack"), &["teams", "Bog imp"]);
    assert_says(&error("Pikeman.count"), &["ambiguous", "teams.0.1.count", "teams.1.0.count"]);
}

#[test]
fn fighters_are_copied_and_removed_whole() {
    let mut sources = scenario(FILE).sources;
    sources.copy_fighter(Side::First, 0).unwrap();
    assert_eq!((sources.text().matches("Bog imp").count(), sources.text().matches("id: 7").count()), (2, 1));
    sources.remove_fighter(Side::First, 2).unwrap();
    assert_eq!(sources.text(), FILE);
}

#[test]
fn writing_a_value_changes_nothing_else_in_the_file() {
    let folder = Folder::new();
    for seed in 0..60 {
        let chance = Generator::new(seed);
        let gaps = [", ", ",", ",\n\t", ", // é, (1)\n", " /* 7 */ , ", ",\n\n"];
        let pieces: Vec<_> = chance.plain(3).split(", ").map(|piece| format!("{piece}{}", chance.one(&gaps))).collect();
        let text = pieces.concat();
        let text = format!("{}{}", chance.one(&["", "\u{feff}"]), &text[..text.rfind("])])").unwrap() + 4])
            .replace('\n', chance.one(&["\n", "\r\n"]));
        let saved = Sources::open(Origin::File(folder.write("a.ron", &text).path().join("a.ron"))).unwrap();
        let (fighter, stat) = (chance.int(0..=5), chance.one(&["count", "health", "attack", "defense", "speed"]));
        let mut sources = saved.clone();
        sources.set(&format!("Monster {}.{stat}", fighter + 1), "4321").unwrap();
        sources.save(&saved).unwrap();
        let start = text.match_indices(&format!("{stat}: ")).nth(fighter).unwrap().0 + stat.len() + 2;
        let rest = text[start..].trim_start_matches(|digit: char| digit.is_ascii_digit());
        assert_eq!(folder.read("a.ron"), format!("{}4321{rest}", &text[..start]));
    }
}

#[test]
fn a_save_overwrites_no_change_on_disk_and_writes_nothing_that_would_not_load() {
    let folder = Folder::new();
    let saved = Scenario::open(folder.write("a.ron", FILE).path().join("a.ron")).unwrap().sources;
    let with = |value: &str| saved.clone().with(&[("Bog imp.health".into(), value.into())]).unwrap();
    assert_says(&with("0").save(&saved).unwrap_err().to_string(), &["`health`"]);
    folder.write("a.ron", format!("{FILE}// Theirs."));
    assert_says(&with("5").save(&saved).unwrap_err().to_string(), &["changed on disk"]);
    assert_eq!(folder.read("a.ron"), format!("{FILE}// Theirs."));
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_the_earlier_file() {
    let folder = Folder::new();
    folder.out("run builtin:starter --record a.replay.ron");
    let earlier = folder.read("a.replay.ron");
    // A limit on the size of files stands in for a full disk, or kills the process in mid-write.
    for signal in ["trap '' XFSZ;", ""] {
        let script = format!("{signal} ulimit -f 1; exec \"$0\" run builtin:warbands --record a.replay.ron");
        let run = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_fray")])
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert!(!run.status.success());
        assert_eq!(folder.read("a.replay.ron"), earlier);
    }
}

#[test]
fn a_path_reaches_team_stats_costs_switches_and_a_librarys_order() {
    let mut sources = Scenario::open("builtin:boss").unwrap().sources;
    let changes = [
        ("teams.Heroes.stats.points", "5"),
        ("Sunder.costs.team.points", "2"),
        ("The Furnace.telegraphs", "false"),
        ("rules.order.pace", "50"),
        ("Salamander.wave", "3"),
    ];
    for (path, value) in changes {
        sources.set(path, value).unwrap_or_else(|error| panic!("{error}"));
    }
    assert_says(sources.text(), &[r#""points": 5"#, "telegraphs: false", "Timeline(pace: 50)", "wave: 3"]);
    sources.scenario().unwrap();
}

#[test]
fn a_custom_stat_keeps_its_short_path_though_a_field_has_its_name() {
    let mut sources = scenario(&FILE.replace("mana", "wave")).sources;
    sources.set("B.Pikeman.wave", "9").unwrap();
    assert_says(sources.text(), &[r#"stats: {"wave": 9}"#]);
}

//! An option that cannot apply is an error.

mod support;

use support::{Folder, assert_says, text};

fn folder() -> Folder {
    let fields = r#"uses: ["lib.ron"], expect: [Rounds(max: 99)],"#;
    let library = r#"(
        statuses: {"Sore": (modifiers: [Plus("attack", -1)]), "Idle": (modifiers: [Plus("speed", 1)])},
        abilities: {"Jab": (effects: [Apply(status: "Sore")])},
        creatures: {
            "Orc": (hp: 30, attack: 5, cost: 1, abilities: ["Jab"]),
            "Elf": (health: 20, attack: 5, cost: 1),
        })"#;
    let folder = Folder::new();
    folder.write("lib.ron", library);
    folder.write("a.ron", text(fields, r#"(name: "Grunt", creature: "Orc", health: 80)"#, "(health: 50, attack: 4)"));
    folder.write("c.ron", r#"(uses: ["lib.ron"], army: [(creature: "Orc")], battles: [(name: "One", foes: (fighters: [(health: 50, attack: 4)]))])"#);
    folder.out("run a.ron --record a.replay.ron");
    folder
}

#[test]
fn a_value_that_the_command_would_never_read_is_refused() {
    let folder = folder();
    for (command, why) in [
        ("matrix a.ron --budget 9 --set teams.0.ai=Greedy", "no use for teams"),
        ("matrix a.ron --budget 9 --set Grunt.attack=9", "no use for teams"),
        ("matrix lib.ron --budget 9 --set Orc.count=9", "the budget"),
        ("matrix lib.ron --budget 9 --set Idle.modifiers.0.1=9", "no fighter here uses `Idle`"),
        ("describe a.ron --set Grunt.attack=9", "only abilities and statuses"),
        ("run a.ron --set teams.A.control=Player", "only the window"),
        ("sim . --set creatures.Elf.attack=9", "no fighter here uses `Elf`"),
        ("test a.ron --set creatures.Orc.health=9", "a `health` of its own"),
        ("campaign c.ron --set Elf.attack=9", "no fighter here uses `Elf`"),
        ("sweep a.ron --vary Grunt.hp=1,2 --set teams.0.0.health=9", "replaces it"),
        ("sweep a.ron --vary creatures.Orc.hp=1,2", "a `health` of its own"),
        ("tune a.ron --vary Grunt.hp=1,2 --set Elf.attack=9", "no fighter here uses `Elf`"),
    ] {
        let run = folder.run(command);
        assert_eq!(run.code, 2, "{command}");
        assert_says(&run.err, &["cannot apply", why]);
    }
    folder.write("replays/a.replay.ron", folder.read("a.replay.ron"));
    for command in ["test", "check"] {
        let run = folder.run(&format!("{command} replays --set Grunt.hp=1"));
        assert!(run.code == 2 && run.err.contains("cannot apply"), "{run:?}");
    }
}

#[test]
fn a_value_that_can_make_a_difference_somewhere_is_taken() {
    let folder = folder();
    folder.write("b.ron", text(r#"uses: ["lib.ron"],"#, r#"(creature: "Elf")"#, "(health: 50, attack: 4)"));
    for command in [
        "run a.ron --set Sore.modifiers.0.1=-2 --set creatures.Orc.attack=5 --set teams.A.ai=Classic",
        "run a.ron --set Elf.attack=9 --set Grunt.creature=Elf",
        "sweep a.ron --vary Grunt.creature=Orc,Elf --set creatures.Elf.attack=9",
        "sim . --set creatures.Elf.attack=9",
        "matrix a.ron --budget 9 --set creatures.Elf.cost=2 --set rules.ties=Random",
        "check a.ron --set Elf.attack=9",
    ] {
        folder.out(command);
    }
}

#[test]
fn a_campaign_is_played_with_the_values_set_in_its_libraries() {
    let wins = |set: &str| folder().json(&format!("campaign c.ron --runs 1 {set}"))["wins"][1][1][0].clone();
    assert_eq!([wins("--set Orc.hp=1"), wins("--set Orc.hp=999")], [0, 1]);
}

#[test]
fn a_seed_or_a_value_with_nothing_to_apply_to_is_refused() {
    let folder = folder();
    for (command, why) in [
        ("run a.replay.ron --seed 0", "--seed cannot change a replay"),
        ("a.replay.ron --seed 5", "--seed cannot change a replay"),
        ("a.replay.ron --set Grunt.hp=1", "--set cannot change a replay"),
        ("c.ron --seed 5", "a campaign draws its own"),
        ("--seed 5", "need a FILE"),
    ] {
        assert_says(&folder.refusal(command), &[why]);
    }
}

//! What winning costs.

use crate::support::{Folder, assert_says, refusal, text};
use serde_json::json;

/// The guards win in 3 rounds. They are struck twice, for 15 and 1 to 9, and each strike adds 2 stress.
fn sure_win(fields: &str) -> String {
    let definitions = r#"stats: ["stress"],
        statuses: {"Nerves": (triggers: [(on: WhenStruck, effects: [Change(stat: "stress", by: 2)])])},
        abilities: {"Jab": (effects: [Hurt(amount: 10)])},
        measures: {"Stress": "sum(allies, each.stress) / 8"},"#;
    text(
        &format!("{definitions}{fields}"),
        r#"(name: "Guard", count: 10, health: 10, attack: 0, speed: 1, cost: 7, basic: "Jab", traits: ["Nerves"])"#,
        r#"(name: "Ogre", health: 30, attack: 15, roll: (1, 9))"#,
    )
}

#[test]
fn the_built_in_measures_and_a_files_own_have_their_true_means() {
    let folder = Folder::new();
    let measures = &folder.write("a.ron", sure_win("")).json("sim a.ron")["measures"];
    assert_eq!(measures["rounds"], json!({"mean": 3.0, "low": 3.0, "high": 3.0}));
    assert_eq!(measures["Stress"]["mean"], 0.5);
    // The two rolls add up to less than 10 in 36 of 81 ways, and then only 3 units fall.
    for (measure, truth) in
        [("hp_lost", 40.0), ("units_lost", 4.0 - 36.0 / 81.0), ("cost_lost", 28.0 - 7.0 * 36.0 / 81.0)]
    {
        let [low, high] = ["low", "high"].map(|end| measures[measure][end].as_f64().unwrap());
        assert!((low..high).contains(&truth) && high - low < truth / 50.0, "{measure}: {measures}");
    }
    assert_says(&folder.out("sim a.ron --format csv"), &["mean_hp_lost,low_hp_lost", "mean_Stress"]);
    let sweep = folder.json("sweep a.ron --vary Ogre.health=10,50 --runs 9");
    assert_eq!([0, 1].map(|point| sweep["points"][point]["measures"]["rounds"]["mean"].clone()), [1.0, 5.0]);
}

#[test]
fn losses_count_the_bench_but_not_the_summoned() {
    let fields = r#"rules: (field: 2, max_rounds: 2), creatures: {"Rat": (health: 50, attack: 0)},
        statuses: {"Nest": (triggers: [(on: Death, effects: [Summon(creature: "Rat")])])},"#;
    let first = r#"(health: 4, attack: 0, traits: ["Nest"]), (health: 90, attack: 0), (health: 99, attack: 0)"#;
    let summary = Folder::new().write("a.ron", text(fields, first, "(health: 9, attack: 5)")).json("sim a.ron");
    assert_eq!([&summary["measures"]["hp_lost"]["mean"], &summary["measures"]["units_lost"]["mean"]], [4.0, 1.0]);
}

#[test]
fn tune_aims_at_a_measure() {
    let folder = Folder::new();
    folder.write("a.ron", sure_win(""));
    let tuned = folder.json("tune a.ron --vary Ogre.attack=0..40 --measure hp_lost=60 --runs 500 --write");
    assert_eq!((&tuned["value"], &tuned["reached"], &tuned["measure"]), (&json!(25), &json!(true), &json!("hp_lost")));
    assert_says(&folder.read("a.ron"), &["attack: 25"]);
    assert_says(&folder.out("tune a.ron --vary Ogre.health=1..30 --measure rounds=1.5"), &["at a cliff"]);
    assert_says(&folder.refusal("tune a.ron --vary Ogre.health=1..9 --measure stres=1"), &["did you mean `Stress`"]);
}

#[test]
fn a_baseline_sees_a_sure_win_grow_dearer_and_an_older_one_still_compares() {
    let folder = Folder::new();
    folder.write("a.ron", sure_win("")).out("sim a.ron --runs 500 --save base.json");
    folder.out("sim a.ron --runs 500 --seed 5 --against base.json --strict");
    let dearer = "sim a.ron --runs 500 --against base.json --strict --set Ogre.attack+=1";
    let run = folder.run(dearer);
    assert!(run.code == 1 && run.out.contains("a.ron: hp_lost "), "{run:?}");

    let mut older: serde_json::Value = serde_json::from_str(&folder.read("base.json")).unwrap();
    older["scenarios"][0].as_object_mut().unwrap().remove("measures");
    folder.write("base.json", older.to_string()).out(dearer);
}

#[test]
fn a_mean_can_be_expected() {
    let folder = Folder::new();
    let expect =
        r#"expect: [Mean(measure: "stress", min: 0.5, max: 0.5), Mean(measure: "hp_lost", max: 39, runs: 900)],"#;
    let run = folder.write("a.ron", sure_win(expect)).run("test a.ron");
    assert!(run.code == 1 && run.out.contains("1 failed") && run.out.contains(" hp_lost"), "{run:?}");
}

#[test]
fn a_measure_that_could_mislead_is_refused() {
    let one = "(health: 1, attack: 1)";
    for (fields, words) in [
        (r#"measures: {"luck": "d6"},"#, "dice cannot be thrown"),
        (r#"measures: {"own": "user.hp"},"#, "about a whole team"),
        (r#"measures: {"Rounds": "1"},"#, "is built in"),
        (r#"expect: [Mean(measure: "hp_loss", max: 1)],"#, "did you mean `hp_lost`"),
    ] {
        assert_says(&refusal(fields, one, one), &[words]);
    }
}

//! `weigh`, on fights whose answers are known.

use crate::support::{Folder, assert_says, text};
use serde_json::{Value, json};

fn row<'a>(weights: &'a Value, name: &str) -> &'a Value {
    weights["rows"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

fn shift(row: &Value) -> f64 {
    row["shift"].as_f64().unwrap()
}

/// The orc has one strike of 1 to 100, with 20 more from its trait, and wins with 71 or more: half of the time.
fn gamble() -> String {
    let fields = r#"statuses: {"Keen": (modifiers: [Plus("attack", 20)]), "Proud": ()},
        abilities: {"Rally": (requires: "round > 5", effects: [Strike(power: 9)]), "Smash": (effects: [Strike()])},"#;
    let orc = r#"(name: "Orc", health: 1, attack: 0, roll: (1, 100), speed: 5, abilities: ["Rally", "Smash"], traits: ["Keen", "Proud"])"#;
    text(fields, orc, r#"(name: "Elf", health: 71, attack: 30)"#)
}

#[test]
fn each_shift_is_the_true_one_and_the_largest_is_first() {
    let folder = Folder::new();
    let weights = folder.write("a.ron", gamble()).json("weigh a.ron");
    assert_eq!([&weights["rows"][0]["name"], &weights["rows"][0]["change"]], ["Keen", "removed"]);
    for (name, truth) in
        [("Keen", -0.2), ("Elf health", -0.07), ("Keen: attack Plus", 0.02), ("Orc roll_max", 60.0 / 110.0 - 0.5)]
    {
        let row = row(&weights, name);
        assert!((shift(row) - truth).abs() < 0.012 && row["is_noise"] == false && row["breakpoint"].is_null(), "{row}");
        assert!(row["low"].as_f64() < Some(shift(row)) && row["high"].as_f64() > Some(shift(row)), "{row}");
    }
    let health = row(&weights, "Elf health");
    assert_eq!(
        (&health["path"], &health["change"], &health["values"]),
        (&json!("Elf.health"), &json!("raised"), &json!([71.0, 78.0]))
    );
    let without_keen = folder.json(&format!("sim a.ron --set {}", row(&weights, "Keen")["set"].as_str().unwrap()));
    assert!((without_keen["win_rates"][0]["rate"].as_f64().unwrap() - 0.3).abs() < 0.02, "{without_keen}");
}

#[test]
fn a_useless_ability_is_told_from_one_that_is_never_used() {
    let folder = Folder::new();
    let weights = folder.write("a.ron", gamble()).json("weigh a.ron --runs 2000");
    for (name, is_never_used) in [("Rally", true), ("Smash", false), ("Proud", false)] {
        let row = row(&weights, name);
        assert!(shift(row) == 0.0 && row["is_noise"] == true && row["is_never_used"] == is_never_used, "{row}");
    }
    assert_says(&folder.out("weigh a.ron --runs 2000"), &["What matters most is removing Keen from A", "never used"]);
}

#[test]
fn a_change_that_only_reshuffles_the_dice_is_noise() {
    let fields = r#"statuses: {"Fidget": (triggers: [(on: TurnStart, effects: [Chance(odds: 0.5, then: [Heal(amount: 0)])])])},"#;
    let file = text(
        fields,
        r#"(health: 1, attack: 0, roll: (1, 10), speed: 1, traits: ["Fidget"])"#,
        "(health: 6, attack: 1)",
    );
    let folder = Folder::new();
    for seed in 0..5 {
        let weights = folder.write("a.ron", &file).json(&format!("weigh a.ron --runs 2000 --seed {seed}"));
        let fidget = row(&weights, "Fidget");
        assert!(fidget["is_noise"] == true && fidget["high"].as_f64() > fidget["low"].as_f64(), "{fidget}");
    }
}

#[test]
fn a_number_on_a_breakpoint_is_marked_whichever_side_it_is_on() {
    let folder = Folder::new();
    let file = text(
        "",
        r#"(name: "Orc", health: 1, attack: 50, speed: 1)"#,
        r#"(name: "Elf", health: 50, attack: 1, evasion: 0.2)"#,
    );
    let weights = folder.write("a.ron", file).json("weigh a.ron --runs 2000");
    for (name, from, to) in [("Orc attack", 49.0, 50.0), ("Elf health", 50.0, 51.0)] {
        let breakpoint = &row(&weights, name)["breakpoint"];
        assert!(breakpoint["from"] == from && breakpoint["to"] == to, "{name}: {breakpoint}");
    }
    assert!(shift(row(&weights, "Orc attack")) == 0.0 && row(&weights, "Elf evasion")["breakpoint"].is_null());
}

#[test]
fn a_second_ai_that_uses_an_ability_well_is_heard() {
    // `Classic` spends the bomb on the weakest foe, which a plain attack would have killed.
    let fields = r#"abilities: {"Bomb": (charges: 1, effects: [Hurt(amount: 500)])},"#;
    let first = r#"(health: 30, attack: 5, roll: (0, 3), speed: 1, abilities: ["Bomb"])"#;
    let folder = Folder::new();
    folder.write("a.ron", text(fields, first, "(health: 2, attack: 1), (health: 400, attack: 9)"));
    let weights = folder.json("weigh a.ron --runs 1000");
    let bomb = row(&weights, "Bomb");
    assert_eq!(
        (shift(bomb), &bomb["second_opinion"]["mean"], &weights["second_ai"]),
        (0.0, &json!(-1.0), &json!("Greedy"))
    );
    assert_says(&folder.out("weigh a.ron --runs 1000"), &["The AIs disagree: removing Bomb from A", "under Greedy"]);
}

#[test]
fn a_sure_win_is_weighed_by_a_measure() {
    let fields = r#"statuses: {"Armor": (modifiers: [Plus("defense", 3)])},"#;
    let folder = Folder::new();
    folder.write("a.ron", text(fields, r#"(health: 99, attack: 10, traits: ["Armor"])"#, "(health: 40, attack: 8)"));
    assert_says(&folder.out("weigh a.ron"), &["No change shifts", "--measure"]);
    // It is struck three times.
    assert_eq!(shift(row(&folder.json("weigh a.ron --measure hp_lost"), "Armor")), 9.0);
}

#[test]
fn an_ability_is_removed_without_the_trait_of_the_same_name() {
    let folder = Folder::new();
    let weights = folder.write("a.ron", gamble().replace("Rally", "Keen")).json("weigh a.ron --runs 2000");
    let keen = weights["rows"].as_array().unwrap().iter().filter(|row| row["name"] == "Keen");
    let shifts: Vec<_> = keen.map(|row| (row["path"].as_str().unwrap(), shift(row) < -0.1)).collect();
    assert_eq!(shifts, [("Orc.traits", true), ("Orc.abilities", false)]);
}

#[test]
fn a_handful_of_battles_finds_nothing() {
    let folder = Folder::new();
    for seed in 0..8 {
        let out = folder.write("a.ron", gamble()).out(&format!("weigh a.ron --runs 1 --seed {seed}"));
        assert!(out.starts_with("No change shifts") && !out.contains("hardly in doubt"), "{out}");
    }
}

#[test]
fn twins_are_told_apart_by_their_ids() {
    let twin = r#"(name: "Gob", health: 9, attack: 2)"#;
    let folder = Folder::new();
    let weights = folder.write("a.ron", text("", "(health: 9, attack: 5)", &[twin; 2].join(","))).json("weigh a.ron");
    assert_eq!(
        [2, 3].map(|id| &row(&weights, &format!("Gob #{id} health"))["path"]),
        ["teams.#1.#0.health", "teams.#1.#1.health"]
    );
}

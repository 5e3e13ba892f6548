//! The lab's figures say what happened, and no more.

mod support;

use fray::{
    balance::{BattleReview, FighterTotals, Watch},
    rules::FighterId,
    sim::Snapshot,
};
use serde_json::json;
use std::cell::RefCell;
use support::{Folder, assert_says, scenario, text};

/// A bomb takes 50 from its user, 50 and 10 units from an ally, and 10 and 1 unit from the foe that it had shielded.
fn bomb() -> String {
    let bomb = r#"abilities: {"Bomb": (target: Everyone(), effects: [Shield(amount: 3), Hurt(amount: 53)])},"#;
    let bombers = r#"(health: 100, attack: 1, basic: "Bomb"), (count: 10, health: 5, attack: 1)"#;
    text(bomb, bombers, "(health: 10, attack: 1)")
}

#[test]
fn harm_to_ones_own_team_earns_nothing_in_a_batch() {
    let summary = Folder::new().write("a.ron", bomb()).json("sim a.ron");
    let bomber = &summary["fighters"][0];
    assert_eq!((&bomber["damage"], &bomber["kills"]), (&json!(10.0), &json!(1.0)));
    let expected =
        json!([{"name": "Attack", "uses": 0.0, "damage": 0.0}, {"name": "Bomb", "uses": 1.0, "damage": 10.0}]);
    assert_eq!(summary["abilities"], expected);
}

#[test]
fn harm_to_ones_own_team_and_aid_to_the_other_earn_nothing_in_a_result() {
    let start = Snapshot::new(scenario(&bomb()).setup, 0);
    let command = support::use_on(1, "Bomb", None);
    let written = RefCell::new(BattleReview::default());
    BattleReview::write(start, &[command], &Watch::default(), |chronicle| *written.borrow_mut() = chronicle);
    assert_eq!(written.borrow().totals[&FighterId(1)], FighterTotals { damage: 10, support: 6, kills: 1 });
}

fn nearly_sure(evasion: f64) -> String {
    text("", "(health: 10, attack: 10)", &format!("(name: \"Imp\", health: 10, attack: 10, evasion: {evasion})"))
}

#[test]
fn nearly_sure_is_not_shown_as_sure() {
    let folder = Folder::new();
    folder.write("a.ron", nearly_sure(0.0003));
    let commands = ["sim a.ron", "sim a.ron a.ron", "sweep a.ron --vary Imp.attack=10,11 --vary Imp.defense=0"];
    for (command, shown) in commands.into_iter().zip(["99.97%", "99.97%", ">99"]) {
        let out = folder.out(&format!("{command} --runs 100000"));
        assert!(out.contains(shown) && !out.contains("100.0%") && !out.contains("100 "), "{out}");
    }
}

#[test]
fn precision_holds_on_both_sides_of_a_lopsided_rate() {
    for (evasion, precision) in [(0.0001, 0.02), (0.01, 0.01), (0.05, 0.03), (0.5, 0.05)] {
        let summary =
            Folder::new().write("a.ron", nearly_sure(evasion)).json(&format!("sim a.ron --precision {precision}"));
        let [low, rate, high] = ["low", "rate", "high"].map(|key| summary["win_rates"][0][key].as_f64().unwrap());
        assert!(rate - low <= precision && high - rate <= precision, "{low} {rate} {high}");
    }
    assert_says(&Folder::new().run("sim builtin:starter --precision 0.001 --runs 50").err, &["short of --precision"]);
}

#[test]
fn a_matrix_shows_draws_and_timeouts_and_factions_ignore_case() {
    let folder = Folder::new();
    folder.write(
        "a.ron",
        r#"(rules: (max_rounds: 2), abilities: {"Blast": (target: Everyone(), effects: [Hurt(amount: 999)])}, creatures: {
            "Wall": (health: 99, attack: 1, cost: 1, faction: "Stone"),
            "Gate": (health: 99, attack: 1, cost: 1, faction: "STONE"),
            "Keg": (health: 99, attack: 1, cost: 1, faction: "Powder", basic: "Blast"),
        })"#,
    );
    let matrix = folder.json("matrix a.ron --budget 1");
    let wall = &matrix["ranking"][0];
    assert_eq!((&wall["name"], &wall["draw_rate"], &wall["timeout_rate"]), (&json!("Wall"), &json!(0.5), &json!(0.5)));
    assert_eq!(
        (&matrix["timeout_rates"][0], &matrix["draw_rates"][0]),
        (&json!([null, 1.0, 0.0]), &json!([null, 0.0, 1.0]))
    );
    let factions: Vec<_> = matrix["factions"].as_array().unwrap().iter().map(|faction| &faction["name"]).collect();
    assert_eq!(factions, ["Powder", "Stone"]);
    assert_says(
        &folder.out("matrix a.ron --budget 1 --report a.html"),
        &["66.7% of all were draws and 33.3% timeouts"],
    );
    assert_says(&folder.read("a.html"), &["33.3% timeouts", "<th>Timeouts</th>"]);
    assert_says(
        &folder.out("matrix a.ron --budget 1 --format csv"),
        &["draw_rate,timeout_rate", "Wall,0,,0,0,0.5,0.5"],
    );
}

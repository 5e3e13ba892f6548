//! `matrix`, `price` and `draft`, on rosters whose answers are known.

use crate::support::{Folder, assert_says, text};
use serde_json::{Value, json};

const SOLDIER: &str = "health: 40, attack: 8, roll: (0, 8), speed: 5";

/// Eight soldiers who are all alike, and some others.
fn roster(fields: &str, others: &str) -> String {
    let soldiers: String =
        (1..=8).map(|number| format!("    \"S{number}\": ({SOLDIER}, cost: 100), // ranks\n")).collect();
    format!("(rules: (ties: Random, max_rounds: 60), {fields} creatures: {{\n{soldiers}    {others}\n}})")
}

/// Alone it cannot win, since it deals next to nothing. In a team it is worth far more than it costs.
fn with_a_cheap_healer() -> String {
    let mend = r#"abilities: {"Mend": (target: Allies(count: 1), effects: [Restore(amount: "user.count * 24")])},"#;
    roster(mend, r#""Healer": (health: 60, attack: 0, speed: 5, cost: 100, abilities: ["Mend"]), // too cheap"#)
}

/// Each is a soldier, but the torch strikes four times as hard while the oil stands with it.
fn with_a_dominant_pair() -> String {
    let fire = r#"statuses: {"Lit": (modifiers: [Times("multiplier", "1 + 3 * count(allies, has(each, 'Slick'))")])},"#;
    let pair =
        format!(r#""Oil": ({SOLDIER}, cost: 100, tags: ["Slick"]), "Torch": ({SOLDIER}, cost: 100, traits: ["Lit"]),"#);
    roster(fire, &pair)
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|each| each["name"] == name).unwrap()
}

fn rates(matrix: &Value) -> Vec<f64> {
    matrix["ranking"].as_array().unwrap().iter().map(|standing| standing["win_rate"].as_f64().unwrap()).collect()
}

#[test]
fn nothing_is_found_in_a_roster_of_equals() {
    let folder = Folder::new();
    folder.write("a.ron", roster("", ""));
    for seed in 0..3 {
        let matrix = folder.json(&format!("matrix a.ron --budget 1050 --runs 200 --seed {seed}"));
        assert!(matrix["ranking"].as_array().unwrap().iter().all(|standing| standing["verdict"] == "fair"), "{matrix}");
        assert_eq!([&matrix["together"], &matrix["counters"]], [&json!([]); 2]);
    }
    assert_says(&folder.out("matrix a.ron --budget 1050 --runs 200"), &["No creature is overpowered"]);
    let run = folder.run("price a.ron --budget 1050 --runs 200 --write");
    assert!(run.out.starts_with("No cost needs changing") && folder.read("a.ron") == roster("", ""), "{run:?}");
    let best = &folder.json("draft a.ron --budget 1050 --runs 1000")["teams"][0];
    assert!(best["win_rate"]["low"].as_f64().unwrap() < 0.52 && best["beaten_by"].is_null(), "{best}");
}

#[test]
fn a_healer_that_loses_every_duel_is_found_to_be_too_cheap() {
    let folder = Folder::new();
    folder.write("a.ron", with_a_cheap_healer());
    let duels = folder.json("matrix a.ron --budget 1000 --runs 20 --team-size 1");
    assert_eq!((&duels["ranking"][8]["name"], &duels["battles"]), (&json!("Healer"), &json!(20 * 36)));
    let best = &folder.json("matrix a.ron --budget 1000 --runs 100")["ranking"][0];
    assert_eq!([&best["name"], &best["verdict"]], ["Healer", "strong"]);

    let prices = folder.json("price a.ron --budget 1000 --runs 300 --write");
    let cost = named(&prices["prices"], "Healer")["cost"].as_i64().unwrap();
    assert!(prices["reached"] == true && cost > 115, "{prices}");
    assert_eq!(
        folder.read("a.ron"),
        with_a_cheap_healer().replace("cost: 100, abilities", &format!("cost: {cost}, abilities"))
    );
    let rates = rates(&folder.json("matrix a.ron --budget 1000 --runs 300 --seed 7"));
    assert!(rates.iter().all(|rate| (0.47..=0.53).contains(rate)), "{rates:?}");
}

#[test]
fn a_creature_that_only_greedy_makes_much_of_is_named() {
    // `Classic` never comes to the second ability.
    let abilities = r#"abilities: {"Poke": (effects: [Strike()]), "Blast": (effects: [Strike(power: 9)])},"#;
    let folder = Folder::new();
    folder
        .write("a.ron", roster(abilities, &format!(r#""Sage": ({SOLDIER}, cost: 100, abilities: ["Poke", "Blast"])"#)));
    let out = folder.out("matrix a.ron --budget 1000 --runs 300");
    assert_says(out.lines().next().unwrap(), &["No creature is overpowered", "But under Greedy, Sage scores"]);
}

#[test]
fn a_dominant_pair_is_named_and_drafted() {
    let folder = Folder::new();
    folder.write("a.ron", with_a_dominant_pair());
    assert_eq!(folder.json("matrix a.ron --budget 1000 --runs 100")["together"][0]["names"], json!(["Oil", "Torch"]));
    let best = &folder.json("draft a.ron --budget 1000 --runs 400")["teams"][0];
    assert_says(&best["line"].to_string(), &["Oil", "Torch"]);
    assert!(best["win_rate"]["low"].as_f64().unwrap() > 0.75, "{best}");
}

#[test]
fn a_counter_is_named_and_is_drafted_against_a_scenarios_team() {
    let bane =
        r#"abilities: {"Stake": (target: Foes(where: "has(target, 'Undead')"), effects: [Hurt(amount: 9999)])},"#;
    let pair = format!(
        r#""Ghoul": ({SOLDIER}, cost: 100, tags: ["Undead"]), "Hunter": ({SOLDIER}, cost: 100, abilities: ["Stake"]),"#
    );
    let folder = Folder::new();
    folder.write("roster.ron", roster(bane, &pair));
    assert_eq!(
        folder.json("matrix roster.ron --budget 1000 --runs 100")["counters"][0]["names"],
        json!(["Hunter", "Ghoul"])
    );

    let ghouls = r#"(creature: "Ghoul", count: 99, speed: 0)"#;
    folder.write("a.ron", text(r#"uses: ["roster.ron"],"#, r#"(creature: "S1")"#, ghouls));
    let draft = folder.json("draft a.ron --budget 1000 --runs 100 --team-size 2");
    assert_eq!((&draft["against"], &draft["teams"][0]["win_rate"]["rate"]), (&json!("B"), &json!(1.0)));
    assert_says(&draft["teams"][0]["line"].to_string(), &[r#""creature":"Hunter","count":10"#]);
    assert!(folder.json("draft a.ron --budget 1000 --runs 20 --all-comers")["against"].is_null());
}

#[test]
fn draft_finds_the_order_of_a_line() {
    let front = "targeting: First, speed: 1, cost: 10";
    let creatures = format!(
        r#"creatures: {{"Wall": (health: 99, attack: 0, {front}), "Bow": (health: 1, attack: 9, {front}), "Dud": (health: 1, attack: 0, {front})}},"#
    );
    let folder = Folder::new();
    folder.write("a.ron", text(&creatures, r#"(creature: "Dud")"#, "(health: 40, attack: 5, targeting: First)"));
    let best = &folder.json("draft a.ron --budget 10 --team-size 2 --runs 200")["teams"][0];
    assert_eq!(best["line"], json!([{"creature": "Wall", "count": 1}, {"creature": "Bow", "count": 1}]));
    assert!(best["win_rate"]["rate"] == 1.0 && best["in_any_order"]["high"].as_f64().unwrap() < 0.7, "{best}");
}

#[test]
fn unspent_gold_favours_nobody() {
    // At 1,001 each, a budget of 3,000 buys two whole units where the others get three.
    let dear = roster("", &format!(r#""Twin": ({SOLDIER}, cost: 1001),"#)).replace("cost: 100)", "cost: 1000)");
    let folder = Folder::new();
    for size in [1, 4] {
        let rates = rates(
            &folder.write("a.ron", &dear).json(&format!("matrix a.ron --budget 3000 --runs 400 --team-size {size}")),
        );
        assert!(rates.iter().all(|rate| (0.47..=0.53).contains(rate)), "{rates:?}");
    }
}

#[test]
fn price_says_when_no_price_will_do_or_cost_changes_nothing() {
    let doom = r#"abilities: {"Doom": (target: Foes(), effects: [Hurt(amount: 999999)])},"#;
    let folder = Folder::new();
    for (other, verdict) in [
        (r#""Odd": (health: 1, attack: 0, speed: 9, cost: 100, basic: "Doom")"#, "cost_changes_nothing"),
        (r#""Odd": (health: 600, attack: 170, speed: 5, cost: 400)"#, "strong_at_any_cost"),
    ] {
        let prices = folder.write("a.ron", roster(doom, other)).json("price a.ron --budget 1000 --runs 100");
        let odd = named(&prices["prices"], "Odd");
        assert!(prices["reached"] == false && odd["verdict"] == verdict && odd["cost"] == odd["old_cost"], "{prices}");
        assert_says(
            &folder.out("price a.ron --budget 1000 --runs 100"),
            &["No price will do for Odd. As they are, the rest score"],
        );
    }
}

#[test]
fn price_gives_a_cost_of_its_own_to_one_that_inherited_a_changed_one() {
    let family = format!(r#""Base": ({SOLDIER}, multiplier: 2, cost: 100), "Heir": (extends: "Base", multiplier: 1),"#);
    let folder = Folder::new();
    let prices = folder.write("a.ron", roster("", &family)).json("price a.ron --budget 2000 --runs 200 --write");
    let matrix = folder.json("matrix a.ron --budget 2000 --runs 2");
    for name in ["Base", "Heir"] {
        assert_eq!(named(&matrix["ranking"], name)["cost"], named(&prices["prices"], name)["cost"]);
    }
    assert!(named(&matrix["ranking"], "Base")["cost"].as_i64() > named(&matrix["ranking"], "Heir")["cost"].as_i64());
}

#[test]
fn teams_are_as_large_as_the_roster_allows() {
    let folder = Folder::new();
    folder.write("a.ron", roster("", "").replace("cost: 100), // ranks\n    \"S7", "), \"S7"));
    assert_eq!(folder.json("matrix a.ron --budget 100 --runs 2")["team_size"], 3);
    assert_eq!(folder.json("matrix a.ron --budget 100 --runs 2 --team-size 6")["team_size"], 6);
    assert_says(&folder.refusal("matrix a.ron --budget 100 --team-size 7"), &["from 1 to 6"]);
}

#[test]
fn battles_that_nobody_wins_give_no_all_clear() {
    let folder = Folder::new();
    folder.write("a.ron", roster("", "").replace("max_rounds: 60", "max_rounds: 1"));
    assert_says(&folder.out("matrix a.ron --budget 1000 --runs 100"), &["Most battles have no winner"]);
}

#[test]
fn costs_too_coarse_to_be_fair_are_not_blamed_on_the_creatures() {
    let table = "name,health,attack,cost,speed,roll_max\nA,10,3,1,1,2\nB,30,7,3,2,2\nC,20,9,2,3,2\nD,50,10,5,4,2\n";
    let out = Folder::new().write("a.csv", table).out("price a.csv --budget 100 --runs 400");
    assert!(out.starts_with("No whole cost was found for") && out.contains("finer steps"), "{out}");
}

//! The balance lab, through its commands.

mod measures;
mod roster;
#[path = "../support/mod.rs"]
mod support;
mod weighing;

use fray::rules::Ai::{Classic, Greedy, Lookahead, Random};
use support::{Folder, assert_says, mirrors, text};

/// The first team wins exactly when its one strike, of 1 to 10, is over the foe's health less one.
fn gamble(health: u32) -> String {
    text(
        "",
        "(name: \"Orc\", health: 1, attack: 0, roll: (1, 10), speed: 1)",
        &format!("(name: \"Elf\", health: {health}, attack: 9)"),
    )
}

fn rate(summary: &serde_json::Value) -> f64 {
    summary["win_rates"][0]["rate"].as_f64().unwrap()
}

#[test]
fn an_interval_holds_the_true_rate_and_tightens_to_the_precision_asked_for() {
    let summary = Folder::new().write("a.ron", gamble(4)).json("sim a.ron --precision 0.004");
    let [low, high] = ["low", "high"].map(|end| summary["win_rates"][0][end].as_f64().unwrap());
    assert!((low..high).contains(&0.7) && (0.007..=0.008).contains(&(high - low)), "{summary}");
}

#[test]
fn results_do_not_depend_on_threads() {
    let folder = Folder::new();
    for command in [
        "sim builtin:warbands --runs 500",
        "sim builtin:starter --precision 0.02",
        "sweep builtin:starter --vary Imp.attack=2..5 --runs 200",
        "weigh builtin:starter --runs 100",
        "matrix builtin:bestiary --budget 2000 --runs 4",
        "price builtin:bestiary --budget 2000 --runs 4",
        "draft builtin:warbands --budget 1000 --runs 40",
    ] {
        assert_eq!(folder.json(&format!("{command} --threads 1")), folder.json(&format!("{command} --threads 5")));
    }
}

#[test]
fn one_ai_can_play_both_teams_and_is_never_written() {
    let folder = Folder::new();
    folder.write("a.ron", gamble(4));
    assert_eq!(folder.json("sim a.ron --runs 9 --ai greedy")["ais"], serde_json::json!(["Greedy", "Greedy"]));
    assert_eq!(folder.json("sweep a.ron --vary Elf.hp=1 --runs 9 --ai Random")["points"][0]["ais"][1], "Random");
    assert_eq!(folder.json("matrix builtin:bestiary --budget 900 --runs 2 --ai Random")["ai"], "Random");
    assert_eq!(folder.json("campaign builtin:campaign --runs 1 --ai Classic")["wins"].as_array().unwrap().len(), 1);
    assert_says(&folder.refusal("sim a.ron --ai Random --set teams.0.ai=Greedy"), &["`--ai` replaces it"]);
    assert_says(&folder.refusal("sim a.ron --ai gredy"), &["did you mean `Greedy`"]);
    folder.out("tune a.ron --vary Elf.health=1..10 --ai Random --write");
    assert_eq!(folder.read("a.ron"), gamble(6));
}

#[test]
fn each_command_leads_with_a_sentence_fits_a_terminal_and_has_every_form() {
    let folder = Folder::new();
    for command in [
        "sim builtin:warbands --runs 50",
        "sweep builtin:starter --vary Imp.attack=2..4 --runs 50",
        "tune builtin:starter --vary Imp.attack=2..4 --runs 50",
        "weigh builtin:starter --runs 50",
        "matrix builtin:bestiary --budget 2000 --runs 4",
        "price builtin:bestiary --budget 2000 --runs 2",
        "draft builtin:bestiary --budget 2000 --runs 40",
        "campaign builtin:campaign --runs 1 --ai Classic",
    ] {
        let out = folder.out(&format!("{command} --report a.html"));
        assert!(out.lines().next().unwrap().ends_with('.'), "{out}");
        assert!(out.lines().filter(|line| line.starts_with(' ')).all(|line| line.chars().count() <= 100), "{out}");
        assert_says(&folder.read("a.html"), &["class=\"answer\"", "<svg"]);
        let csv = folder.out(&format!("{command} --format csv"));
        let rows: Result<Vec<_>, _> = csv::Reader::from_reader(csv.as_bytes()).records().collect();
        assert!(!rows.unwrap().is_empty(), "{csv}");
    }
}

#[test]
fn the_typical_and_upset_seeds_replay_as_such() {
    let folder = Folder::new();
    let summary = folder.write("a.ron", gamble(2)).json("sim a.ron --seed 3");
    assert_says(&folder.out(&format!("run a.ron --seed {}", summary["typical_seed"])), &["Victory for A"]);
    assert_says(&folder.out(&format!("run a.ron --seed {}", summary["upset_seed"])), &["Victory for B"]);
}

#[test]
fn sim_says_when_there_is_no_randomness_and_when_ids_decide() {
    let (folder, twin) = (Folder::new(), "(health: 9, attack: 3)");
    assert_says(
        &folder.write("a.ron", text("", twin, twin)).out("sim a.ron"),
        &["no randomness", "order of ids decides"],
    );
    let fair = folder.json("sim a.ron --set rules.ties=Random");
    assert!(
        fair["deterministic"] == false && fair["with_ids_reversed"].is_null() && (rate(&fair) - 0.5).abs() < 0.02,
        "{fair}"
    );
    assert_eq!(folder.json("sim a.ron --set rules.max_rounds=2 --runs 7")["timeouts"], 7);
}

#[test]
fn a_sweep_covers_both_ends_of_both_ranges() {
    let sweep = Folder::new()
        .write("a.ron", gamble(4))
        .json("sweep a.ron --vary Elf.hp=1,11 --vary Orc.multiplier=0.9..1.1:0.1 --runs 50");
    let points = sweep["points"].as_array().unwrap();
    assert_eq!(points[5]["values"], serde_json::json!({"Elf.hp": 11, "Orc.multiplier": 1.1}));
    assert_eq!((points.len(), rate(&points[0]), rate(&points[4])), (6, 1.0, 0.0));
}

#[test]
fn bad_ranges_are_refused_before_any_work() {
    for (range, word) in [
        ("5..1", "backwards"),
        ("1..9:0", "step"),
        ("1..999999", "limit"),
        ("0..3", "`health`"),
        ("1..x", "not a number"),
        ("1,2 --vary elf.health=3,4", "twice"),
    ] {
        assert_says(
            &Folder::new().write("a.ron", gamble(4)).refusal(&format!("sweep a.ron --vary Elf.hp={range}")),
            &[word],
        );
    }
}

#[test]
fn tune_finds_a_narrow_answer_on_a_falling_curve_and_can_write_it() {
    let folder = Folder::new();
    let tuned = folder.write("a.ron", gamble(4)).json("tune a.ron --vary Elf.health=1..100000 --win-rate 0.5 --write");
    assert_eq!((&tuned["value"], &tuned["reached"]), (&6.into(), &true.into()));
    folder.out("tune a.ron --vary Elf.health=1..2 --write");
    assert_eq!(folder.read("a.ron"), gamble(6));
}

#[test]
fn tune_finds_a_peak_between_two_losing_ends() {
    let rule = r#"rules: (damage: Formula("roll - (user.id == 1) * max(user.attack - 40, 40 - user.attack) + (user.id - 1) * 9")),"#;
    let file = gamble(6).replacen('(', &format!("({rule}"), 1);
    assert_eq!(Folder::new().write("a.ron", file).json("tune a.ron --vary Orc.attack=0..200")["value"], 40);
}

#[test]
fn tune_reports_a_cliff_as_a_cliff() {
    let tuned = Folder::new().json("tune builtin:stack-duel --vary Minotaur.count=1..5000");
    let side = |index: usize| (tuned["cliff"][index]["value"].as_u64(), tuned["cliff"][index]["win_rate"].as_f64());
    assert_eq!((tuned["reached"].as_bool(), side(0).1, side(1).1), (Some(false), Some(0.0), Some(1.0)));
    assert_eq!(side(0).0.map(|value| value + 1), side(1).0);
}

#[test]
fn a_baseline_lists_only_what_moved_by_more_than_noise() {
    let folder = Folder::new();
    folder
        .write("set/same.ron", gamble(4))
        .write("set/edited.ron", gamble(4))
        .write("set/library.ron", "()")
        .out("sim set --save base.json");
    let report = folder.write("set/edited.ron", gamble(5)).out("sim ./set --against base.json --seed 9");
    assert!(report.contains("edited.ron: A wins") && !report.contains("same.ron"), "{report}");
    assert_eq!(folder.run("sim set --against base.json --strict").code, 1);
}

#[test]
fn every_faction_wins_40_to_60_percent_at_equal_cost() {
    let matrix = Folder::new().json("matrix builtin:bestiary --budget 6000 --runs 100");
    let rates: Vec<_> =
        matrix["factions"].as_array().unwrap().iter().map(|faction| faction["win_rate"].as_f64().unwrap()).collect();
    assert!(rates.len() == 4 && rates.iter().all(|rate| (0.4..=0.6).contains(rate)), "{rates:?}");
    assert!(matrix["ranking"].as_array().unwrap().len() >= 20);
}

#[test]
fn each_ai_clearly_beats_the_one_below() {
    for (ai, foe, least) in [(Lookahead, Classic, 0.85), (Lookahead, Greedy, 0.53), (Greedy, Random, 0.75)] {
        let rate = mirrors::win_rate(ai, foe, &mirrors::of_bestiary(60), 2);
        assert!(rate >= least, "{ai} wins {rate} against {foe}");
    }
}

#[test]
fn greedy_beats_classic_and_classic_beats_random_in_every_kit() {
    for example in mirrors::KIT_EXAMPLES {
        for (ai, foe) in [(Greedy, Classic), (Classic, Random)] {
            let rate = mirrors::win_rate(ai, foe, &mirrors::of_example(example), 40);
            assert!(rate > 0.5, "in {example}, {ai} wins {rate} against {foe}");
        }
    }
}

/// The first team wins exactly when its one strike, of 1 to 1,000, kills: with `Elf.health` h, (1001 − h) times in 1,000.
fn fine_gamble() -> String {
    gamble(4).replace("(1, 10)", "(1, 1000)")
}

#[test]
fn a_value_that_tune_says_reaches_the_goal_does_so_however_few_the_runs() {
    let folder = Folder::new();
    folder.write("a.ron", fine_gamble());
    for seed in 0..20 {
        let tuned =
            folder.json(&format!("tune a.ron --vary Elf.health=1..1000:10 --win-rate 0.6 --runs 200 --seed {seed}"));
        let true_rate = (1001.0 - tuned["value"].as_f64().unwrap()) / 1000.0;
        assert!(tuned["reached"] == true && (true_rate - 0.6).abs() <= 0.025, "{tuned}");
    }
}

#[test]
fn tune_shows_draws_and_timeouts() {
    let folder = Folder::new();
    let command = "tune a.ron --vary Elf.health=1..10 --set rules.max_rounds=1 --set Orc.health=99";
    let tuned = folder.write("a.ron", gamble(4)).json(command);
    assert!((tuned["timeout_rate"].as_f64().unwrap() - 0.5).abs() < 0.02 && tuned["draw_rate"] == 0.0, "{tuned}");
    assert_says(&folder.out(command), &["Elf.health = 6", "% timeouts)"]);
}

#[test]
fn tune_writes_no_value_that_has_no_effect() {
    let folder = Folder::new();
    // The first changes nothing at all, and the second only which dice are drawn.
    for axis in ["Elf.cost=1..500", "Orc.crit_chance=0.1..0.9"] {
        let file = gamble(6).replace("speed: 1", "speed: 1, crit_multiplier: 1");
        let run = folder.write("a.ron", &file).run(&format!("tune a.ron --vary {axis} --write"));
        assert_says(&run.out, &["has no effect"]);
        assert_says(&run.err, &["Nothing was written"]);
        assert_eq!(folder.read("a.ron"), file);
    }
}

#[test]
fn tune_writes_from_a_level_range_that_beats_the_file_and_names_the_file() {
    let folder = Folder::new();
    folder.write("elves.ron", r#"(creatures: {"Elf": (health: 4, attack: 9)})"#);
    let orc = "(health: 1, attack: 0, roll: (1, 10), speed: 1)";
    folder.write("a.ron", text(r#"uses: ["elves.ron"],"#, orc, r#"(creature: "Elf")"#));
    let command = "tune a.ron --vary creatures.Elf.health=6 --write";
    assert_says(&folder.run(command).err, &["Wrote creatures.Elf.health = 6 to elves.ron."]);
    assert_says(&folder.read("elves.ron"), &["health: 6"]);
    assert_says(&folder.run(command).err, &["Nothing was written"]);
}

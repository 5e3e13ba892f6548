//! Exact odds, against sums done by hand and against sampling.

mod support;

use fray::{
    balance::{Batch, ExactOdds, Watch, exact},
    rules::{Chance, Fixed, Setup, Stake},
    sim::Snapshot,
};
use std::sync::Arc;
use support::{Folder, assert_says, generate::Generator, scenario, text};

fn odds(fields: &str, first: &str, second: &str) -> ExactOdds {
    exact(&scenario(&text(fields, first, second)).setup, &Watch::default()).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-7, "{found} is not {expected}");
}

const DODGER: &str = "(health: 1, attack: 1, evasion: 0.5)";

#[test]
fn a_duel_without_a_bound_sums_to_its_series() {
    let duel = odds("", DODGER, DODGER);
    assert_close(duel.win_rates[0].rate, 2.0 / 3.0);
    assert_close(duel.mean_rounds, 4.0 / 3.0);
}

#[test]
fn max_rounds_cuts_it_short() {
    let duel = odds("rules: (max_rounds: 2),", DODGER, DODGER);
    assert_close(duel.win_rates[0].rate, 0.625);
    assert_close(duel.timeout_rate.rate, 0.0625);
}

#[test]
fn sums_of_dice_and_the_random_ais_picks_are_followed() {
    let fields = r#"rules: (max_rounds: 1), abilities: {"X": (effects: [Hurt(amount: "3d6")])},"#;
    let file = text(fields, r#"(health: 9, attack: 1, abilities: ["X"])"#, "(health: 17, attack: 1)");
    let win_rate = |file: &str| exact(&scenario(file).setup, &Watch::default()).unwrap().win_rates[0].rate;
    assert_close(win_rate(&file), 4.0 / 216.0);
    assert_close(win_rate(&file.replace(r#"name: "A""#, "ai: Random")), 2.0 / 216.0);
}

#[test]
fn a_chance_to_go_again_is_followed_to_any_depth_that_matters() {
    let fields = r#"rules: (max_rounds: 1),
        abilities: {"X": (effects: [
            Hurt(amount: 1), Chance(odds: 0.5, then: [On(target: Me, effects: [Use(ability: "X")])]),
        ])},"#;
    let flurry = odds(fields, r#"(health: 9, attack: 1, abilities: ["X"])"#, "(health: 4, attack: 1)");
    assert_close(flurry.win_rates[0].rate, 0.125);
}

/// The product of the number of outcomes of each draw in a battle: a guess at how much there is to follow.
fn ways_of_one_battle(setup: &Arc<Setup>, seed: u64) -> f64 {
    struct Counting(Generator, f64);

    impl Chance for Counting {
        fn happens(&mut self, _: Fixed, stake: Stake) -> bool {
            self.below(2, stake) == 1
        }

        fn below(&mut self, bound: i64, _: Stake) -> i64 {
            self.1 *= bound as f64;
            self.0.int(0..=bound as usize - 1) as i64
        }
    }

    let mut counting = Counting(Generator::new(seed), 1.0);
    Snapshot::new(setup.clone(), seed).finish_on(&mut counting);
    counting.1
}

#[test]
fn merging_positions_changes_no_odds_over_the_whole_vocabulary() {
    const RUNS: u64 = 2_000;
    let mut compared = 0;
    for seed in 0..250 {
        let file = Generator::new(seed).small(&["Classic"]);
        let setup = scenario(&file).setup;
        if (0..20).any(|seed| ways_of_one_battle(&setup, seed) > 50_000.0) {
            continue;
        }
        let odds = exact(&setup, &Watch::default()).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{file}"));
        let sampled = Batch::of(RUNS).run(&setup, &Watch::default()).unwrap();
        for (exact, sampled) in odds.win_rates.iter().zip(sampled.win_rates) {
            let error = (exact.rate * (1.0 - exact.rate) / RUNS as f64).sqrt();
            assert!(
                (exact.rate - sampled.rate).abs() <= 4.5 * error + 2e-3,
                "seed {seed}: {exact:?}, {sampled:?}\n{file}"
            );
        }
        compared += usize::from((0.02..0.98).contains(&odds.win_rates[0].rate));
    }
    assert!(compared > 10, "only {compared} were both small enough and in doubt");
}

#[test]
fn the_command_gives_each_format_and_refuses_an_ai_that_searches() {
    let folder = Folder::new();
    folder.write("a.ron", text("", DODGER, DODGER));
    assert_says(&folder.out("sim a.ron --exact"), &["exact odds", "66.6667%", "1.33 rounds"]);
    assert_says(&folder.out("sim a.ron --exact --format csv"), &["win_rate_1", "a.ron,A,B,0.66666"]);
    assert_eq!(folder.json("sim a.ron --exact")["exact"], true);
    assert_says(&folder.refusal("sim a.ron --exact --set A.ai=Greedy"), &["a.ron", "Greedy searches", "sample"]);
    assert_says(&folder.refusal("sim a.ron --exact --runs 5"), &["--runs"]);
    assert_says(&folder.refusal("sim builtin:warbands --exact"), &["limit", "sample"]);
}

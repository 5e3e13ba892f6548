//! Every word of the scenario language, with values worked out by hand from the manual.

#[path = "../support/mod.rs"]
mod support;

mod abilities;
mod chance;
mod declarations;
mod effects;
mod events;
mod extends;
mod fields;
mod formulas;
mod modifiers;
mod orders;
mod place;
mod plans;
mod stepping_in;
mod targets;

use fray::balance::{Batch, Watch};
use support::{Battle, scenario, text};

const DUMMY: &str = "(health: 1000, attack: 1)";
const USER: &str = r#"(health: 100, attack: 10, basic: "X")"#;

/// The top-level fields of a battle of so many rounds, with some definitions and an ability named `X`.
fn with_ability(rounds: u32, definitions: &str, ability: &str) -> String {
    format!(r#"rules: (max_rounds: {rounds}), {definitions} abilities: {{"X": ({ability})}},"#)
}

fn hurt_amounts(battle: &Battle) -> Vec<i64> {
    battle.hurts().into_iter().map(|hurt| hurt.1).collect()
}

fn hurt_targets(battle: &Battle) -> Vec<u32> {
    battle.hurts().into_iter().map(|hurt| hurt.0).collect()
}

/// Asserts that the first team's win rate is within four standard errors of the expected one.
#[track_caller]
fn assert_win_rate(fields: &str, first: &str, second: &str, expected: f64) {
    const RUNS: u64 = 2000;
    let setup = scenario(&text(fields, first, second)).setup;
    let summary = Batch::of(RUNS).run(&setup, &Watch::default()).unwrap();
    let rate = summary.win_rates[0].rate;
    let error = (expected * (1.0 - expected) / RUNS as f64).sqrt();
    assert!((rate - expected).abs() <= 4.0 * error, "won {rate} of the battles, not {expected}");
}

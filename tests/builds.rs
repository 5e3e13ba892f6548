//! A batch takes the quickest way that its scenario allows, and every way gives the same result.

mod support;

use fray::balance::{Batch, Watch};
use support::{
    generate::{Generator, battles},
    scenario,
};

/// Plays a batch as it comes, and again with a plan that is never followed, which takes the whole of the rules.
fn assert_the_same_either_way(text: &str, runs: u64) {
    let (before, after) = text.split_once("abilities: [").unwrap();
    let (ability, _) = after.split_once(',').unwrap();
    let with_plan = format!("{before}plan: [(use: {ability}, when: \"user.hp < 0\")], abilities: [{after}");
    // With one thread a table of moves pays soonest.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let [quick, whole] = [text, &with_plan].map(|text| {
        let summary = one_thread.install(|| Batch::of(runs).run(&scenario(text).setup, &Watch::default()));
        summary.map_err(|error| error.to_string())
    });
    assert!(quick == whole, "{text}");
}

#[test]
fn the_build_for_regular_turns_plays_as_the_whole_rules_do() {
    for seed in 0..battles() {
        let generator = Generator::new(seed);
        assert_the_same_either_way(&generator.mostly_regular(generator.anything(&["Classic"])), 5);
    }
}

#[test]
fn a_long_batch_of_a_small_battle_plays_as_the_whole_rules_do() {
    for seed in 0..battles() / 40 {
        let generator = Generator::new(seed);
        let text = generator.mostly_regular(generator.small(&["Classic"]));
        assert_the_same_either_way(&text.replace("targeting: Random", "targeting: Last"), 40_000);
    }
}

//! Batches on one thread beside the hard-coded baseline, and the paths that it has no twin for.
//!
//! `cargo bench --no-default-features --bench batches`

mod baseline;
#[path = "../tests/support/mod.rs"]
mod support;

use divan::{Bencher, counter::ItemsCount};
use fray::{
    Monster, Scenario,
    balance::{Batch, Watch},
    battle::Headless,
    rules::{Ai, Event},
    sim::Snapshot,
};
use support::{generate::Generator, mirrors};

const SIZES: [usize; 3] = [5, 50, 500];

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    for size in SIZES {
        // Both must do the same work for their times to be compared.
        let ours = Batch::of(runs(size)).run(&scenario(size).setup, &Watch::default()).unwrap().mean_rounds;
        assert!((ours * runs(size) as f64 / baseline::run(&roster(size), runs(size)).rounds as f64 - 1.0).abs() < 0.03);
    }
    divan::main();
}

fn runs(size: usize) -> u64 {
    (2_500_000 / (size * size.max(10)) as u64).max(100)
}

fn roster(size: usize) -> Vec<baseline::Monster> {
    let chance = Generator::new(1);
    let monster = |index: usize| {
        let [health, attack, defense, speed, roll_max] =
            [50..=100, 15..=30, 1..=15, 1..=100, 2..=10].map(|range| chance.int(range) as i64);
        baseline::Monster { team: index / size, id: index as i64 + 1, health, attack, defense, speed, roll_max }
    };
    (0..2 * size).map(monster).collect()
}

fn text(size: usize) -> String {
    let fighter = |baseline::Monster { health, attack, defense, speed, roll_max, .. }: &_| {
        format!("(health: {health}, attack: {attack}, defense: {defense}, speed: {speed}, roll: (0, {roll_max})),")
    };
    let teams: Vec<String> = roster(size).chunks(size).map(|team| team.iter().map(fighter).collect()).collect();
    support::text("", &teams[0], &teams[1])
}

fn scenario(size: usize) -> Scenario {
    support::scenario(&text(size))
}

#[divan::bench(args = SIZES, sample_count = 9)]
fn plain_baseline(bencher: Bencher, size: usize) {
    let roster = roster(size);
    bencher.counter(ItemsCount::new(runs(size))).bench(|| baseline::run(&roster, runs(size)));
}

#[divan::bench(args = SIZES, sample_count = 9)]
fn plain_fray(bencher: Bencher, size: usize) {
    let setup = scenario(size).setup;
    bencher.counter(ItemsCount::new(runs(size))).bench(|| Batch::of(runs(size)).run(&setup, &Watch::default()));
}

/// 10,000 battles with abilities; `boss` leans on formulas.
#[divan::bench(args = ["warbands", "boss", "heroes"], sample_count = 5)]
fn abilities(bencher: Bencher, name: &str) {
    let setup = Scenario::open(format!("builtin:{name}")).unwrap().setup;
    bencher.bench(|| Batch::of(10_000).run(&setup, &Watch::default()));
}

/// The items are strikes.
#[divan::bench(args = [5, 50, 1000], sample_count = 9)]
fn ecs(bencher: Bencher, size: usize) {
    let setup = scenario(size).setup;
    let strikes = || Headless::new(setup.clone(), 0).filter(|event| matches!(event, Event::Strike { .. })).count();
    bencher.counter(ItemsCount::new(strikes())).bench(strikes);
}

/// Two monsters that trade this many strikes.
#[divan::bench(args = [100, 1_000, 10_000, 100_000], sample_count = 9)]
fn simulate_battle(bencher: Bencher, strikes: i64) {
    let [first, second] = [1, 2].map(|id| [Monster::new(id, strikes / 2, 1, 0, 0)]);
    bencher.counter(ItemsCount::new(strikes as u64)).bench(|| fray::simulate_battle(first, second));
}

#[divan::bench(args = [5, 50, 500, 1000], sample_count = 9)]
fn loading(bencher: Bencher, size: usize) {
    let text = text(size);
    bencher.bench(|| Scenario::parse(&text));
}

/// The first decision of a 5v5 from the bestiary.
#[divan::bench(args = [Ai::Greedy, Ai::Lookahead])]
fn decision(bencher: Bencher, ai: Ai) {
    let mut setup = (*mirrors::of_bestiary(2)[1].setup).clone();
    setup.teams.iter_mut().for_each(|team| team.ai = ai);
    let mut battle = Snapshot::new(setup.into(), 0);
    battle.advance();
    bencher.bench(|| battle.suggest(ai));
}

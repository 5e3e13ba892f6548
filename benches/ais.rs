//! How often each AI beats each other, in mirror matches and from both seats.
//!
//! `cargo bench --no-default-features --bench ais`

#[path = "../tests/support/mod.rs"]
mod support;

use fray::rules::Ai;
use support::mirrors::{self, KIT_EXAMPLES};

const AIS: [Ai; 4] = [Ai::Lookahead, Ai::Greedy, Ai::Classic, Ai::Random];

fn main() {
    for (place, &ai) in AIS.iter().enumerate() {
        for &foe in &AIS[place + 1..] {
            report("bestiary", [ai, foe], mirrors::of_bestiary(100), 5);
        }
    }
    for example in KIT_EXAMPLES {
        for &pair in AIS.array_windows() {
            report(example, pair, mirrors::of_example(example), 250);
        }
    }
}

fn report(name: &str, [ai, foe]: [Ai; 2], mirrors: Vec<fray::Scenario>, runs: u64) {
    let rate = mirrors::win_rate(ai, foe, &mirrors, runs);
    println!("{name:<9} {ai:>9} beats {foe:<7} {:5.1}% of 1,000", 100.0 * rate);
}

//! How often each AI beats each other, over mirror matches from the bestiary, from both seats.
//!
//! `cargo bench --no-default-features --bench ais`

#[path = "../tests/support/mod.rs"]
mod support;

use fray::rules::Ai;

fn main() {
    let ais = [Ai::Lookahead, Ai::Greedy, Ai::Classic, Ai::Random];
    for (place, &ai) in ais.iter().enumerate() {
        for &foe in &ais[place + 1..] {
            println!("{ai:>9} beats {foe:<7} {:5.1}% of 1,000", 100.0 * support::generate::win_rate(ai, foe, 100, 5));
        }
    }
}

//! What the rules ask of the dice, and in which order.

use crate::{DUMMY, support::scripted};

#[test]
fn a_strike_draws_evasion_then_its_roll_then_a_critical_hit() {
    let striker = "(health: 100, attack: 10, roll: (1, 6), crit_chance: 0.5)";
    let dodger = "(health: 1000, attack: 1, evasion: 0.5)";
    let battle = scripted("rules: (max_rounds: 3),", striker, dodger, &[1, 0, 5, 0, 0, 2, 1]);
    assert_eq!(battle.damage_by(1), [16, 26]);
}

#[test]
fn what_is_certain_draws_nothing() {
    let striker = "(health: 100, attack: 10, roll: (3, 3), crit_chance: 1)";
    assert_eq!(scripted("rules: (max_rounds: 1),", striker, DUMMY, &[]).damage_by(1), [26]);
}

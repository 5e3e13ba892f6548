//! Plans, which every AI follows.

use crate::DUMMY;
use crate::support::{Battle, assert_says, battle, refusal, scenario, text};
use fray::battle::Headless;

const FIELDS: &str = r#"rules: (max_rounds: 4), statuses: {"Loud": (flags: [Taunt])},
    abilities: {"Idle": (target: Me, effects: []), "Smash": (charges: 1, effects: [Strike(power: 9)])},
    creatures: {"Boss": (health: 999, attack: 1, abilities: ["Idle", "Smash"], plan: [(use: "Idle")])},"#;

#[test]
fn every_ai_takes_the_first_step_that_can_be_taken_however_useless() {
    let boss = r#"(creature: "Boss", plan: [(use: "Smash", when: "round > 1"), (use: "Attack", when: "round == 4")])"#;
    for ai in ["Classic", "Random", "Greedy", "Lookahead"] {
        let text = text(FIELDS, boss, DUMMY).replace(r#"name: "A""#, &format!("ai: {ai}"));
        let battle = Battle(Headless::new(scenario(&text).setup, 0).collect());
        assert_eq!(battle.used_by(1), ["Idle", "Smash", "Idle", "Attack"], "{ai}");
    }
}

#[test]
fn a_step_may_say_whom_to_aim_at_but_a_taunt_still_binds() {
    let sniper =
        r#"(health: 999, attack: 1, plan: [(use: "Attack", target: Foes(prefer: Last, count: 1), when: "round < 3")])"#;
    let foes = |second: &str| format!("(health: 9, attack: 0), (health: 50, attack: 0, {second}), {DUMMY}");
    assert_eq!(battle(FIELDS, sniper, &foes("")).victims_of(1), [4, 4, 2, 2]);
    assert_eq!(battle(FIELDS, sniper, &foes(r#"traits: ["Loud"]"#)).victims_of(1), [3, 3, 3, 3]);
}

#[test]
fn a_step_that_could_never_be_taken_is_refused() {
    let says = |plan: &str, words: &[&str]| {
        let fighter = format!(r#"(health: 9, attack: 1, abilities: ["Idle"], plan: [{plan}])"#);
        assert_says(&refusal(FIELDS, &fighter, DUMMY), words);
    };
    says(r#"(use: "Smash")"#, &["not among its `abilities`"]);
    says(r#"(use: "Smush")"#, &["did you mean `Smash`"]);
    says(r#"(use: "Idle", target: Me)"#, &["picks its own targets"]);
    says(r#"(use: "Attack", target: Me)"#, &["takes one of `Foes`"]);
    says(r#"(use: "Attack", when: "d6 > 3")"#, &["only asked"]);
}

//! What the rules ask of the dice, and in which order.

use crate::support::{assert_says, battle, refusal, scripted};
use crate::{DUMMY, USER, hurt_amounts, with_ability};

/// The damage of each `Hurt` among some effects.
fn hurts(effects: &str, draws: &[i64]) -> Vec<i64> {
    hurt_amounts(&scripted(&with_ability(1, "", &format!("effects: [{effects}]")), USER, DUMMY, draws))
}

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

#[test]
fn dice_are_thrown_one_by_one_each_time_that_they_are_reached() {
    assert_eq!(hurts(r#"Hurt(amount: "d20 + 2d6 * 10"), Hurt(amount: "D4")"#, &[19, 0, 2, 3]), [60, 4]);
    assert_eq!(hurts(r#"Hurt(amount: "dice(user.attack / 5, 3 + 1)")"#, &[3, 1]), [6]);
    assert_eq!(hurts(r#"Hurt(amount: "if(round == 1, 7, d6) + 3d1 + dice(round - 9, 6)")"#, &[]), [10]);
}

#[test]
fn a_named_value_holds_for_the_rest_of_its_list_and_an_inner_name_ends_with_its_own() {
    let effects = r#"Let(name: "x", be: "d6"), Hurt(amount: "x"),
        If(when: "x > 0", then: [Let(name: "x", be: "x * 10"), Hurt(amount: "x")]),
        Let(name: "y", be: 100), On(target: Foes(where: "x == 4"), effects: [Hurt(amount: "x + y")])"#;
    assert_eq!(hurts(effects, &[3]), [4, 40, 104]);
}

#[test]
fn a_triggers_named_values_leave_those_of_the_ability_that_set_it_off() {
    let thorns = r#"statuses: {"Thorns": (triggers: [(on: WhenDamaged, target: Other, effects: [
        Let(name: "x", be: 7), Hurt(amount: "x")])])},"#;
    let ability = r#"effects: [Let(name: "x", be: 2), Hurt(amount: "x"), Hurt(amount: "x")]"#;
    let foe = r#"(health: 99, attack: 1, traits: ["Thorns"])"#;
    assert_eq!(hurt_amounts(&battle(&with_ability(1, thorns, ability), USER, foe)), [2, 7, 2, 7]);
}

#[test]
fn a_damage_rule_throws_its_dice_once_though_the_log_explains_it() {
    let fields = with_ability(1, "", r#"effects: [Strike(damage: Formula("2d6 * multiplier"))]"#);
    assert_eq!(scripted(&fields, USER, DUMMY, &[0, 4]).damage_by(1), [6]);
}

#[test]
fn classic_takes_dice_to_be_able_to_show_anything_and_works_out_other_named_values() {
    let is_used = |effects: &str| {
        let fields = with_ability(1, "", &format!("effects: [{effects}]"));
        !battle(&fields, r#"(health: 9, attack: 1, abilities: ["X"])"#, DUMMY).rounds_in_which_used("X").is_empty()
    };
    assert!(is_used(r#"Let(name: "x", be: "d20"), If(when: "x == 7", then: [Hurt(amount: 1)])"#));
    assert!(is_used(r#"Let(name: "x", be: "user.attack"), Hurt(amount: "x")"#));
    assert!(!is_used(r#"Let(name: "x", be: "user.attack - 1"), Hurt(amount: "x")"#));
    assert!(!is_used(r#"Let(name: "x", be: "d6")"#));
}

#[test]
fn dice_and_names_are_refused_where_they_make_no_sense() {
    let says = |ability: &str, words: &[&str]| assert_says(&refusal(&with_ability(1, "", ability), USER, DUMMY), words);
    says(r#"requires: "d6 > 3", effects: []"#, &["only asked", ":1:"]);
    says(r#"target: Foes(where: "dice(1, 6) > 3"), effects: []"#, &["only asked"]);
    says(r#"effects: [Hurt(amount: "1001d6")]"#, &["limit", "1000 dice"]);
    says(r#"effects: [Hurt(amount: "d0")]"#, &["1 to 1000000 sides"]);
    for name in ["round", "d6", "min", "and", "power", "foes"] {
        says(&format!(r#"effects: [Let(name: "{name}", be: 1)]"#), &["formula's own words"]);
    }
    says(r#"effects: [Let(name: "my roll", be: 1)]"#, &["could not spell it"]);
    says(r#"effects: [If(when: "1", then: [Let(name: "inner", be: 1)]), Hurt(amount: "inner")]"#, &["unknown name"]);
    says(&format!("effects: [{}]", r#"Let(name: "x", be: 1),"#.repeat(65)), &["the limit is 64"]);
}

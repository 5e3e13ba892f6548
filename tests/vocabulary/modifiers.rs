//! Modifiers whose numbers are formulas, and the parts of a strike's multiplier.

use crate::DUMMY;
use crate::support::{Battle, assert_says, battle, refusal};

fn with_modifiers(modifiers: &str) -> String {
    format!(r#"rules: (max_rounds: 3), statuses: {{"S": (modifiers: [{modifiers}])}},"#)
}

fn bearing(modifiers: &str, foe: &str) -> Battle {
    battle(&with_modifiers(modifiers), r#"(health: 100, attack: 10, speed: 1, traits: ["S"])"#, foe)
}

#[test]
fn a_modifiers_formula_is_worked_out_whenever_it_is_read_from_base_values() {
    assert_eq!(bearing(r#"Plus("attack", "round"), Plus("attack", "user.attack")"#, DUMMY).damage_by(1), [21, 22, 23]);
    let foe = "(health: 1000, attack: 25)";
    assert_eq!(bearing(r#"Times("attack", "2 - user.hp / user.max_hp")"#, foe).damage_by(1), [10, 12, 15]);
}

#[test]
fn a_formula_of_speed_changes_the_next_rounds_order() {
    let battle = bearing(r#"Plus("speed", "100 - user.hp")"#, "(health: 1000, attack: 5, speed: 3)");
    assert_eq!(battle.strikes().iter().map(|strike| strike.0).collect::<Vec<_>>(), [2, 1, 1, 2, 1, 2]);
}

#[test]
fn a_formula_of_health_resizes_its_bearer_as_it_changes() {
    let foes = "(health: 10, attack: 0), (health: 1000, attack: 0)";
    let battle = bearing(r#"Plus("health", "50 * count(foes)"), Plus("attack", "user.max_hp")"#, foes);
    assert_eq!(battle.damage_by(1), [210, 160, 160]);
}

#[test]
fn a_modifier_throws_no_dice_and_one_of_health_reads_no_hp() {
    assert_says(&refusal(&with_modifiers(r#"Plus("attack", "d6")"#), DUMMY, DUMMY), &["only asked"]);
    assert_says(&refusal(&with_modifiers(r#"Plus("health", "user.hp")"#), DUMMY, DUMMY), &["cannot read `hp`"]);
}

#[test]
fn a_damage_rule_reads_each_part_of_the_multiplier() {
    let fields = r#"rules: (max_rounds: 1, damage: Formula("power * 1000 + dealt * 100 + taken * 10 + critical")),
        statuses: {"S": (modifiers: [Dealt("Fire", 1.5), Dealt("Fire", 2), Taken("Fire", "2 + 2")])},
        abilities: {"X": (tags: ["Fire"], effects: [Strike(power: 2)])},"#;
    let striker = r#"(health: 9999, attack: 1, crit_chance: 1, basic: "X", traits: ["S"])"#;
    let battle = battle(fields, striker, r#"(health: 9999, attack: 1, traits: ["S"])"#);
    assert_eq!(battle.strikes(), [(1, 2, 2341), (2, 1, 1110)]);
}

//! Targets, preferences and the flags that bend them.

use crate::support::battle;
use crate::{DUMMY, USER, assert_win_rate, hurt_targets, with_ability};

const FLAGS: &str = r#"statuses: {"Taunt": (flags: [Taunt]), "Hidden": (flags: [Untargetable])},"#;

/// Listed in this order: 5 has 50 hp, 2 has 90, 3 has 20 and misses 10, and 4 has 40 and misses 60.
const FOUR: &str = "(id: 5, health: 50, attack: 1), (id: 2, health: 90, attack: 1),
    (id: 3, health: 30, wounds: 10, attack: 1), (id: 4, health: 100, wounds: 60, attack: 1)";

/// 2 is untargetable, 3 has the least hp of the rest, and 5 taunts.
const GUARDED: &str = r#"(id: 2, health: 10, attack: 1, traits: ["Hidden"]), (id: 3, health: 20, attack: 1),
    (id: 4, health: 30, attack: 1), (id: 5, health: 40, attack: 1, traits: ["Taunt"])"#;

/// Whom one use of an ability with this target lands on.
fn reached(target: &str, first: &str, second: &str) -> Vec<u32> {
    let fields = with_ability(1, FLAGS, &format!("target: {target}, effects: [Hurt(amount: 1)]"));
    hurt_targets(&battle(&fields, first, second))
}

#[test]
fn a_target_without_a_count_takes_its_whole_group_in_order_of_id() {
    let allies = format!("{USER}, (id: 6, health: 9, attack: 1)");
    assert_eq!(reached("Me", &allies, FOUR), [1]);
    assert_eq!(reached("Allies()", &allies, FOUR), [1, 6]);
    assert_eq!(reached("Foes()", &allies, FOUR), [2, 3, 4, 5]);
    assert_eq!(reached("Everyone()", &allies, FOUR), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn prefer_orders_the_foes_that_a_count_takes() {
    let cases = [("LowestHp", 3, [3, 4]), ("HighestHp", 2, [2, 5]), ("MostWounded", 4, [3, 4]), ("First", 5, [2, 5])];
    for (prefer, one, two) in cases {
        assert_eq!(reached(&format!("Foes(count: 1, prefer: {prefer})"), USER, FOUR), [one], "{prefer}");
        assert_eq!(reached(&format!("Foes(count: 2, prefer: {prefer})"), USER, FOUR), two, "{prefer}");
    }
}

#[test]
fn targeting_aims_at_foes_unless_the_target_has_a_preference() {
    for (targeting, taken) in [("LowestHp", 3), ("HighestHp", 2), ("MostWounded", 4), ("First", 5)] {
        let user = format!(r#"(health: 99, attack: 1, basic: "X", targeting: {targeting})"#);
        assert_eq!(reached("Foes(count: 1)", &user, FOUR), [taken], "{targeting}");
        assert_eq!(reached("Foes(count: 1, prefer: LowestHp)", &user, FOUR), [3], "{targeting}");
    }
}

#[test]
fn an_on_takes_foes_by_the_users_targeting() {
    let ability = "target: Me, effects: [On(target: Foes(count: 2), effects: [Hurt(amount: 1)])]";
    let user = r#"(health: 99, attack: 1, basic: "X", targeting: HighestHp)"#;
    assert_eq!(hurt_targets(&battle(&with_ability(1, "", ability), user, FOUR)), [2, 5]);
}

#[test]
fn allies_are_taken_most_wounded_first_unless_the_target_has_a_preference() {
    let allies = format!(r#"(health: 99, attack: 1, basic: "X", targeting: HighestHp), {FOUR}"#);
    assert_eq!(reached("Allies(count: 1)", &allies, DUMMY), [4]);
    assert_eq!(reached("Allies(count: 2)", &allies, DUMMY), [3, 4]);
    assert_eq!(reached("Allies(count: 1, prefer: HighestHp)", &allies, DUMMY), [1]);
}

#[test]
fn most_wounded_counts_dead_units() {
    let effects = "On(target: Foes(count: 1, prefer: HighestHp), effects: [Hurt(amount: 30)]),
        On(target: Foes(count: 1, prefer: MostWounded), effects: [Hurt(amount: 1)])";
    let fields = with_ability(1, "", &format!("target: Me, effects: [{effects}]"));
    let foes = "(health: 50, wounds: 29, attack: 1), (count: 9, health: 10, attack: 1)";
    assert_eq!(battle(&fields, USER, foes).hurts(), [(3, 30), (3, 1)]);
}

#[test]
fn first_takes_a_summoned_fighter_last() {
    let effects = r#"Summon(creature: "Rat"), On(target: Allies(count: 2, prefer: First), effects: [Hurt(amount: 1)])"#;
    let rat = r#"creatures: {"Rat": (health: 9, attack: 1)},"#;
    let fields = with_ability(1, rat, &format!("target: Me, effects: [{effects}]"));
    assert_eq!(hurt_targets(&battle(&fields, &format!("{USER}, {DUMMY}"), DUMMY)), [1, 2]);
}

#[test]
fn random_takes_any_foe_alike_and_none_twice() {
    // Hitting 5 wins the battle.
    let effects = r#"effects: [If(when: "target.id == 5", then: [On(target: Foes(), effects: [Hurt(amount: 99)])])]"#;
    let by_prefer = with_ability(1, "", &format!("target: Foes(count: 3, prefer: Random), {effects}"));
    assert_win_rate(&by_prefer, USER, FOUR, 0.75);
    let user = r#"(health: 99, attack: 1, basic: "X", targeting: Random)"#;
    assert_win_rate(&with_ability(1, "", effects), user, FOUR, 0.25);
}

#[test]
fn a_count_past_the_group_takes_each_once() {
    assert_eq!(reached("Foes(count: 9)", USER, FOUR), [2, 3, 4, 5]);
}

#[test]
fn where_narrows_a_group_before_the_count() {
    assert_eq!(reached(r#"Foes(where: "target.hp >= 50")"#, USER, FOUR), [2, 5]);
    assert_eq!(reached(r#"Foes(count: 1, where: "target.hp >= 50")"#, USER, FOUR), [5]);
    assert_eq!(reached(r#"Everyone(where: "target.hp > 50")"#, USER, FOUR), [1, 2]);
    assert_eq!(reached(r#"Allies(where: "target.id != user.id")"#, &format!("{USER}, {DUMMY}"), DUMMY), [2]);
}

#[test]
fn an_ability_with_nobody_to_land_on_is_not_usable() {
    let fields = with_ability(4, "", r#"target: Foes(where: "target.hp <= 980"), effects: [Hurt(amount: 1)]"#);
    let battle = battle(&fields, r#"(health: 99, attack: 10, abilities: ["X"])"#, DUMMY);
    assert_eq!(battle.rounds_in_which_used("X"), [3, 4]);
}

#[test]
fn targets_are_fixed_when_the_ability_is_used() {
    let effects = "effects: [On(target: Foes(), effects: [Heal(amount: 99)]), Hurt(amount: 1)]";
    let fields = with_ability(1, "", &format!(r#"target: Foes(where: "target.hp < target.max_hp"), {effects}"#));
    assert_eq!(hurt_targets(&battle(&fields, USER, FOUR)), [3, 4]);
}

#[test]
fn a_taunt_takes_the_first_place_and_the_rest_go_to_other_foes() {
    assert_eq!(reached("Foes(count: 1, prefer: LowestHp)", USER, GUARDED), [5]);
    assert_eq!(reached("Foes(count: 2)", USER, GUARDED), [3, 5]);
    assert_eq!(reached("Foes(count: 9)", USER, GUARDED), [3, 4, 5]);
}

#[test]
fn a_taunt_that_fails_where_draws_nothing() {
    assert_eq!(reached(r#"Foes(count: 1, where: "target.hp < 40")"#, USER, GUARDED), [3]);
}

#[test]
fn the_flags_do_nothing_against_everyone_or_an_ally() {
    assert_eq!(reached("Everyone()", USER, GUARDED), [1, 2, 3, 4, 5]);
    assert_eq!(reached("Allies(count: 1, prefer: LowestHp)", &format!("{USER}, {GUARDED}"), DUMMY), [2]);
}

#[test]
fn the_flags_do_nothing_against_other_or_subject() {
    for target in ["Other", "Subject"] {
        let trigger = format!("on: TurnStart, of: Foes, target: {target}, effects: [Hurt(amount: 1)]");
        let fields = format!(
            r#"rules: (max_rounds: 1), statuses: {{
                "Taunt": (flags: [Taunt]), "Hidden": (flags: [Untargetable]), "Watch": (triggers: [({trigger})])}},"#
        );
        let battle = battle(&fields, r#"(health: 99, attack: 1, traits: ["Watch"])"#, GUARDED);
        assert_eq!(hurt_targets(&battle), [2, 3, 4, 5], "{target}");
    }
}

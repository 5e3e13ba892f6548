//! The AIs choose what the rules reward, whatever the stats suggest.

mod support;

use fray::{
    battle::Headless,
    rules::{Ai, Outcome, Side},
};
use support::{Battle, battle, paused, scenario, text, use_on};

/// The same battle under each AI that searches, for the first team.
fn searched(fields: &str, first: &str, second: &str) -> [Battle; 2] {
    ["Greedy", "Lookahead"].map(|ai| {
        let file = text(fields, first, second).replace(r#"name: "A""#, &format!("ai: {ai}"));
        Battle(Headless::new(scenario(&file).setup, 0).collect())
    })
}

#[track_caller]
fn assert_wins(fields: &str, first: &str, second: &str) {
    assert_ne!(battle(fields, first, second).outcome(), Outcome::Win(Side::First), "Classic wins it too");
    assert_eq!(
        searched(fields, first, second).map(|battle| battle.outcome()),
        [const { Outcome::Win(Side::First) }; 2]
    );
}

#[test]
fn armor_is_not_raised_against_what_ignores_it() {
    let fields = r#"abilities: {"Plate": (target: Me, effects: [Change(stat: "defense", by: 5)]), "Gas": (effects: [Hurt(amount: 7)])},"#;
    for roll in ["(0, 0)", "(0, 2)"] {
        let knight = format!(r#"(health: 60, attack: 8, roll: {roll}, abilities: ["Plate"])"#);
        assert_wins(fields, &knight, r#"(health: 64, attack: 0, basic: "Gas")"#);
    }
}

#[test]
fn a_custom_stat_is_worth_what_the_damage_rule_makes_of_it() {
    let fields = r#"rules: (damage: Formula("1 + user.fury")), stats: ["fury", "poise"], abilities: {
        "Preen": (target: Me, effects: [Change(stat: "poise", by: 50)]),
        "Rage": (target: Me, charges: 1, effects: [Change(stat: "fury", by: 50)])},"#;
    assert_wins(fields, r#"(health: 4, attack: 99, abilities: ["Preen", "Rage"])"#, "(health: 100, attack: 0)");
}

#[test]
fn a_long_win_is_better_than_a_quick_draw() {
    let fields = r#"abilities: {"Quake": (target: Everyone(), effects: [Hurt(amount: 999)])},"#;
    assert_wins(fields, r#"(health: 50, attack: 10, abilities: ["Quake"])"#, "(health: 400, attack: 0)");
}

#[test]
fn points_are_saved_up_for_what_wins() {
    let fields = r#"abilities: {"Jab": (first: [Change(stat: "mana", by: 1)], effects: [Hurt(amount: 1)]),
        "Doom": (costs: {"mana": 4}, effects: [Hurt(amount: 99)]), "Spark": (costs: {"mana": 1}, effects: [Hurt(amount: 3)])},"#;
    let mage = r#"(health: 6, attack: 0, stats: {"mana": 0}, basic: "Jab", abilities: ["Doom", "Spark"])"#;
    assert_wins(fields, mage, "(health: 100, attack: 0)");
}

#[test]
fn a_swap_is_made_where_it_wins() {
    let fields = r#"rules: (order: Declared, field: 1), statuses: {"Cold": (modifiers: [Taken("Fire", 0)])}, abilities: {
        "Flame": (tags: ["Fire"], effects: [Strike()]),
        "Tag": (target: Bench(count: 1), priority: 1, last_resort: true, effects: [Swap])},"#;
    let team = r#"(health: 10, attack: 1, abilities: ["Tag"]), (health: 10, attack: 5, traits: ["Cold"])"#;
    for battle in searched(fields, team, r#"(health: 30, attack: 10, speed: 1, basic: "Flame")"#) {
        assert_eq!(battle.deaths(), [(3, 2)]);
    }
}

#[test]
fn in_a_crowd_the_one_that_matters_is_still_found() {
    let foes = format!("{} (health: 30, attack: 500)", "(health: 5, attack: 0),".repeat(300));
    let battle = paused("", "(health: 900, attack: 30, speed: 1)", &foes);
    for ai in [Ai::Greedy, Ai::Lookahead] {
        assert_eq!(battle.suggest(ai), Some(use_on(1, "Attack", Some(302))));
    }
}

#[test]
fn classic_gives_a_cure_to_whoever_needs_it() {
    let fields = r#"statuses: {"Ill": (), "Sickly": (triggers: [(on: BattleStart, effects: [Apply(status: "Ill")])])},
        abilities: {"Cure": (target: Allies(count: 1), effects: [Cleanse(tag: "Ill")])},"#;
    let team = r#"(health: 9, wounds: 5, attack: 1, abilities: ["Cure"]), (health: 9, attack: 1, traits: ["Sickly"])"#;
    assert_eq!(paused(fields, team, "(health: 9, attack: 1)").suggest(Ai::Classic), Some(use_on(1, "Cure", Some(2))));
}

#[test]
fn seeded_choices_are_those_of_the_first_release() {
    let foes = "(health: 99, attack: 0),".repeat(7);
    let file = text("rules: (max_rounds: 8),", "(health: 999, attack: 1, targeting: Random)", &foes);
    let battle = Battle(Headless::new(scenario(&file).setup, 5).collect());
    assert_eq!(battle.victims_of(1), [2, 2, 2, 2, 3, 7, 5, 8]);
}

//! The fields of fighters, creatures, abilities and `rules`.

use crate::support::{battle, scenario, text};
use crate::{DUMMY, USER, assert_win_rate, hurt_amounts, with_ability};
use fray::balance::{Batch, Watch};
use fray::battle::Headless;
use fray::rules::{Event, Outcome, Side};

const ONE_ROUND: &str = "rules: (max_rounds: 1),";
const FRAIL: &str = "(health: 1, attack: 1)";
const KNOWER: &str = r#"(health: 100, attack: 10, abilities: ["X"])"#;

const OGRE: &str = r#"
    rules: (max_rounds: 3),
    statuses: {"Big": (modifiers: [Plus("attack", 100)]), "Mad": (modifiers: [Plus("attack", 20)])},
    abilities: {
        "Club": (charges: 1, effects: [Hurt(amount: "user.mana * 10 + user.rage")]),
        "Kick": (charges: 1, effects: [Hurt(amount: "has(user, 'Giant') * 10 + has(user, 'Chief')")]),
    },
    creatures: {
        "Ogre": (count: 2, health: 50, attack: 3, stats: {"mana": 4, "rage": 5},
            abilities: ["Club"], traits: ["Big"], tags: ["Giant"]),
    },
"#;

/// The id, name and hp of each fighter as it joins, in order of id.
fn roster(fields: &str, first: &str, second: &str) -> Vec<String> {
    let line = |event: &Event| match event {
        Event::Joined { fighter, name, hp, .. } => Some(format!("{fighter}: {name}, {hp}")),
        _ => None,
    };
    let mut lines: Vec<String> = battle(fields, first, second).0.iter().filter_map(line).collect();
    lines.sort();
    lines
}

#[test]
fn a_fighter_takes_the_lowest_free_id_and_its_own_name_or_its_creatures_or_a_default() {
    let ogres = r#"(creature: "Ogre"), (id: 2, name: "Grum", creature: "Ogre")"#;
    assert_eq!(roster(OGRE, ogres, FRAIL), ["1: Ogre, 100", "2: Grum, 100", "3: Monster 3, 1"]);
}

#[test]
fn wounds_come_off_the_top_unit_which_still_strikes() {
    let stack = "(count: 3, health: 10, wounds: 9, attack: 5)";
    assert_eq!(roster(ONE_ROUND, stack, DUMMY)[0], "1: Monster 1, 21");
    assert_eq!(battle("rules: (max_rounds: 2),", stack, DUMMY).damage_by(1), [15, 10]);
}

#[test]
fn subtract_counts_attack_roll_and_defense_for_each_attacking_unit() {
    let stack = "(count: 3, health: 9, attack: 5, roll: (2, 2), multiplier: 1.5)";
    // (3 × 5 + 6) × 1.5 - 3 × 4 = 19.5
    assert_eq!(battle(ONE_ROUND, stack, "(count: 7, health: 99, attack: 1, defense: 4)").damage_by(1), [19]);
}

#[test]
fn a_stack_makes_one_uniform_roll() {
    // Two of the rolls from 2 to 6 kill. A die for each unit would kill a third of the time.
    assert_win_rate(ONE_ROUND, "(count: 2, health: 9, attack: 0, roll: (1, 3))", "(health: 5, attack: 1)", 0.4);
}

#[test]
fn evasion_is_the_chance_that_a_strike_misses() {
    assert_win_rate(ONE_ROUND, DUMMY, "(health: 1, attack: 1, evasion: 0.3)", 0.7);
}

#[test]
fn the_other_effects_go_on_after_an_evaded_strike() {
    let fields = with_ability(1, "", r#"effects: [Hurt(amount: 4), Strike(), Hurt(amount: "damage + 2")]"#);
    let battle = battle(&fields, USER, "(health: 99, attack: 1, evasion: 1)");
    assert_eq!(battle.rounds_of(|event| matches!(event, Event::Evaded { .. })), [1]);
    assert_eq!(hurt_amounts(&battle), [4, 2]);
}

#[test]
fn crit_chance_is_the_chance_of_a_critical_hit() {
    assert_win_rate(ONE_ROUND, "(health: 9, attack: 10, crit_chance: 0.2)", "(health: 20, attack: 1)", 0.2);
}

#[test]
fn a_critical_hit_doubles_or_takes_crit_multiplier_before_defense() {
    for (field, damage) in [("", 17), ("crit_multiplier: 3.5", 32)] {
        let attacker = format!("(health: 9, attack: 10, crit_chance: 1, {field})");
        let battle = battle(ONE_ROUND, &attacker, "(health: 99, attack: 1, defense: 3)");
        assert_eq!(battle.damage_by(1), [damage], "{field}");
        assert_eq!(battle.rounds_of(|event| matches!(event, Event::Strike { critical: true, .. })), [1], "{field}");
    }
}

#[test]
fn a_fighters_fields_replace_its_creatures() {
    let ogre = r#"(creature: "Ogre", count: 3, attack: 7)"#;
    assert_eq!(roster(OGRE, ogre, DUMMY)[0], "1: Ogre, 150");
    assert_eq!(battle(OGRE, ogre, DUMMY).damage_by(1), [321, 321]);
}

#[test]
fn a_fighters_lists_add_to_its_creatures_and_its_stats_override_one_by_one() {
    let ogre = r#"(creature: "Ogre", stats: {"rage": 9}, abilities: ["Kick"], traits: ["Mad"], tags: ["Chief"])"#;
    let battle = battle(OGRE, ogre, DUMMY);
    assert_eq!(hurt_amounts(&battle), [49, 11]);
    assert_eq!(battle.damage_by(1), [246]);
}

#[test]
fn a_custom_stat_is_zero_unless_given_and_takes_fractions_and_modifiers() {
    let definitions = r#"stats: ["luck"], statuses: {"Wise": (modifiers: [Times("mana", 4), Plus("mana", 1)])},"#;
    let effects = r#"effects: [Hurt(amount: "user.mana"), Hurt(amount: "target.mana + user.luck + 7")]"#;
    let user = r#"(health: 9, attack: 1, basic: "X", stats: {"mana": 2.5}, traits: ["Wise"])"#;
    assert_eq!(hurt_amounts(&battle(&with_ability(1, definitions, effects), user, DUMMY)), [14, 7]);
}

#[test]
fn basic_takes_the_place_of_attack_even_while_it_is_not_usable() {
    let battle = battle(&with_ability(3, "", "cooldown: 1, effects: [Strike(power: 2)]"), USER, DUMMY);
    assert_eq!(battle.damage_by(1), [20, 20]);
    assert_eq!(battle.rounds_of(|event| matches!(event, Event::Passed { .. })), [2]);
}

#[test]
fn an_ability_named_attack_leaves_the_default_basic_attack_alone() {
    let fields = r#"rules: (max_rounds: 1), abilities: {"Attack": (effects: [Strike(power: 3)])},"#;
    let battle = battle(fields, r#"(health: 9, attack: 10, abilities: ["Attack"])"#, DUMMY);
    assert_eq!(battle.strikes(), [(1, 2, 30), (2, 1, 1)]);
    assert_eq!(battle.rounds_in_which_used("Plain attack"), [1]);
}

#[test]
fn charges_are_each_fighters_uses_in_a_battle() {
    let fields = with_ability(6, "", "charges: 2, cooldown: 1, effects: [Strike()]");
    assert_eq!(battle(&fields, KNOWER, KNOWER).rounds_in_which_used("X"), [1, 1, 3, 3]);
}

#[test]
fn requires_must_hold_for_the_user_at_each_use() {
    let ability = r#"requires: "user.mana >= 2", target: Me, effects: [Change(stat: "mana", by: -2)]"#;
    let user = r#"(health: 99, attack: 1, abilities: ["X"], stats: {"mana": 5})"#;
    assert_eq!(battle(&with_ability(4, "", ability), user, DUMMY).rounds_in_which_used("X"), [1, 2]);
}

#[test]
fn dealt_and_taken_scale_for_each_of_an_abilitys_tags_and_no_other() {
    let statuses = r#"statuses: {
        "Adept": (modifiers: [Dealt("Fire", 2), Dealt("Magic", 3), Dealt("Steel", 7), Taken("Fire", 11)]),
        "Soft": (modifiers: [Taken("Magic", 1.5), Taken("Steel", 0), Dealt("Fire", 13)]),
    },"#;
    let fields = with_ability(1, statuses, r#"tags: ["Fire", "Magic"], effects: [Strike()]"#);
    let user = r#"(health: 99, attack: 10, basic: "X", traits: ["Adept"])"#;
    assert_eq!(battle(&fields, user, r#"(health: 999, attack: 1, traits: ["Soft"])"#).damage_by(1), [90]);
}

#[test]
fn random_ties_are_shuffled_anew_each_round() {
    // The pair must go first in both rounds, to deal 2 and then 1.
    assert_win_rate("rules: (ties: Random),", "(count: 2, health: 1, attack: 1)", "(health: 3, attack: 1)", 0.25);
}

#[test]
fn random_ties_leave_unequal_speeds_in_order() {
    let file = text("rules: (ties: Random),", FRAIL, "(health: 1, attack: 1, speed: 1)");
    for seed in 0..20 {
        let last = Headless::new(scenario(&file).setup, seed).last();
        assert_eq!(last, Some(Event::End { outcome: Outcome::Win(Side::Second), rounds: 1 }), "seed {seed}");
    }
}

#[test]
fn the_last_of_max_rounds_is_played_whole() {
    let fields = "rules: (max_rounds: 3),";
    assert_eq!(battle(fields, "(health: 3, attack: 1)", DUMMY).outcome(), Outcome::Win(Side::Second));
    let battle = battle(fields, "(health: 4, attack: 1)", DUMMY);
    assert_eq!(battle.0.last(), Some(&Event::End { outcome: Outcome::Timeout, rounds: 3 }));
}

#[test]
fn max_rounds_is_ten_thousand_by_default() {
    let wall = "(health: 1000000, attack: 1)";
    let summary = Batch::of(1).run(&scenario(&text("", wall, wall)).setup, &Watch::default()).unwrap();
    assert_eq!(summary.timeouts, 1);
    assert_eq!(summary.mean_rounds, 10_000.0);
}

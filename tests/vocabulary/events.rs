//! The events that triggers answer, and the fields of a trigger.

use crate::support::{Battle, battle};
use crate::{DUMMY, USER, hurt_amounts, hurt_targets, with_ability};
use fray::rules::Event;

const BEARER: &str = r#"(health: 1000, attack: 10, traits: ["T"])"#;
const FRAIL: &str = "(health: 5, attack: 1)";
const MARK: &str = "effects: [Hurt(amount: 1)]";

/// A battle with a status named `T` that has one trigger.
fn with_trigger(rounds: u32, trigger: &str, first: &str, second: &str) -> Battle {
    let fields = format!(r#"rules: (max_rounds: {rounds}), statuses: {{"T": (triggers: [({trigger})])}},"#);
    battle(&fields, first, second)
}

/// The rounds in which a trigger fires.
fn firings(battle: &Battle) -> Vec<u64> {
    battle.rounds_of(|event| matches!(event, Event::Triggered { .. }))
}

/// The statuses whose triggers fire, in order.
fn fired(battle: &Battle) -> Vec<String> {
    let name = |event: &Event| match event {
        Event::Triggered { status, .. } => Some(status.to_string()),
        _ => None,
    };
    battle.0.iter().filter_map(name).collect()
}

/// Which of the five events that follow damage fire, when some effects land on a foe with 50 hp.
fn reactions(effects: &str) -> Vec<String> {
    let statuses = r#"statuses: {
        "Death": (triggers: [(on: Death, target: Allies(), effects: [Shield(amount: 1)])]),
        "Kill": (triggers: [(on: Kill, effects: [Shield(amount: 1)])]),
        "Damaged": (triggers: [(on: WhenDamaged, effects: [Shield(amount: 1)])]),
        "Struck": (triggers: [(on: WhenStruck, effects: [Shield(amount: 1)])]),
        "Striking": (triggers: [(on: AfterStriking, effects: [Shield(amount: 1)])]),
    },"#;
    let fields = with_ability(1, statuses, &format!("effects: [{effects}]"));
    let user = r#"(health: 99, attack: 10, basic: "X", traits: ["Kill", "Striking"])"#;
    let foes = format!(r#"(health: 50, attack: 1, traits: ["Death", "Damaged", "Struck"]), {DUMMY}"#);
    fired(&battle(&fields, user, &foes))
}

#[test]
fn battle_start_fires_once_before_the_first_round() {
    let battle = with_trigger(3, r#"on: BattleStart, effects: [Hurt(amount: "round + 7")]"#, BEARER, DUMMY);
    assert_eq!(firings(&battle), [0]);
    assert_eq!(battle.hurts(), [(1, 7)]);
}

#[test]
fn battle_start_does_not_fire_for_a_summon() {
    let definitions = r#"creatures: {"Rat": (health: 999, attack: 1, traits: ["T"])},
        statuses: {"T": (triggers: [(on: BattleStart, effects: [Hurt(amount: 1)])])},"#;
    let battle = battle(&with_ability(2, definitions, r#"effects: [Summon(creature: "Rat")]"#), USER, DUMMY);
    assert_eq!(battle.rounds_in_which_acted(3), [2]);
    assert!(firings(&battle).is_empty());
}

#[test]
fn round_start_turn_start_and_turn_end_fire_at_their_moments() {
    // The foe strikes first for 1, then the bearer for 10. The Hurt shows all that both have lost so far, plus 100.
    let effects = r#"effects: [Hurt(amount: "2100 - user.hp - target.hp")]"#;
    let foe = "(health: 1000, attack: 1, speed: 1)";
    for (event, shown) in [("RoundStart", 100), ("TurnStart", 101), ("TurnEnd", 111)] {
        let battle = with_trigger(2, &format!("on: {event}, target: Foes(), {effects}"), BEARER, foe);
        assert_eq!(firings(&battle), [1, 2], "{event}");
        assert_eq!(hurt_amounts(&battle)[0], shown, "{event}");
    }
}

#[test]
fn a_skipped_turn_still_starts_and_ends() {
    let fields = r#"rules: (max_rounds: 1), statuses: {"T": (flags: [SkipTurn], triggers: [
        (on: TurnEnd, effects: [Hurt(amount: 2)]), (on: TurnStart, effects: [Hurt(amount: 1)])])},"#;
    let battle = battle(fields, BEARER, DUMMY);
    assert!(battle.rounds_in_which_acted(1).is_empty());
    assert_eq!(hurt_amounts(&battle), [1, 2]);
}

#[test]
fn turn_end_does_not_fire_once_the_battle_is_decided() {
    let battle = with_trigger(9, &format!("on: TurnEnd, {MARK}"), BEARER, "(health: 30, attack: 1)");
    assert_eq!(firings(&battle), [1, 2]);
}

#[test]
fn the_events_of_a_killing_strike_come_in_order() {
    assert_eq!(reactions("Strike(power: 5)"), ["Striking", "Struck", "Damaged", "Kill", "Death"]);
}

#[test]
fn a_hurt_is_not_a_strike() {
    assert_eq!(reactions("Hurt(amount: 49)"), ["Damaged"]);
    assert_eq!(reactions("Hurt(amount: 50)"), ["Damaged", "Kill", "Death"]);
}

#[test]
fn a_strike_that_a_shield_takes_lands_but_does_not_damage() {
    assert_eq!(reactions("Shield(amount: 10), Strike()"), ["Striking", "Struck"]);
}

#[test]
fn an_evaded_strike_fires_nothing() {
    assert!(reactions(r#"Change(stat: "evasion", by: 1), Strike()"#).is_empty());
}

#[test]
fn kill_and_death_wait_for_the_whole_stack() {
    let stack = "(count: 3, health: 10, attack: 1)";
    for event in ["on: Kill", "on: Death, of: Foes"] {
        assert_eq!(firings(&with_trigger(9, &format!("{event}, {MARK}"), BEARER, stack)), [3], "{event}");
    }
}

#[test]
fn dying_by_ones_own_hand_is_no_kill() {
    assert!(reactions("On(target: Me, effects: [Hurt(amount: 99)])").is_empty());
}

#[test]
fn other_is_the_fighter_at_the_other_end_of_the_damage() {
    // The bearer kills 3 and is then killed by 4.
    let bearer = r#"(health: 20, attack: 10, traits: ["T"]), (health: 999, attack: 1)"#;
    let foes = format!("{FRAIL}, (health: 999, attack: 50)");
    let effects = r#"target: Foes(count: 1, prefer: HighestHp), effects: [Hurt(amount: "other.id * 100 + damage")]"#;
    let cases = [("AfterStriking", 305), ("Kill", 305), ("WhenStruck", 420), ("WhenDamaged", 420), ("Death", 420)];
    for (event, shown) in cases {
        let battle = with_trigger(1, &format!("on: {event}, {effects}"), bearer, &foes);
        assert_eq!(hurt_amounts(&battle), [shown], "{event}");
    }
}

#[test]
fn of_chooses_whose_events_a_trigger_answers() {
    let allies = format!("{BEARER}, {DUMMY}");
    let foes = format!("{DUMMY}, {DUMMY}");
    for (whose, subjects) in [("Me", vec![1]), ("Allies", vec![2]), ("Foes", vec![3, 4])] {
        let battle = with_trigger(1, &format!("on: TurnEnd, of: {whose}, target: Subject, {MARK}"), &allies, &foes);
        assert_eq!(hurt_targets(&battle), subjects, "{whose}");
    }
}

#[test]
fn the_other_of_a_foes_turn_is_that_foe() {
    let trigger = format!("on: TurnStart, of: Foes, target: Other, {MARK}");
    assert_eq!(hurt_targets(&with_trigger(1, &trigger, BEARER, &format!("{DUMMY}, {DUMMY}"))), [2, 3]);
}

#[test]
fn at_an_allys_death_the_subject_is_the_ally_and_the_other_its_killer() {
    let effects = r#"effects: [Hurt(amount: "user.id * 100 + subject.id * 10 + other.id")]"#;
    let trigger = format!("on: Death, of: Allies, target: Other, {effects}");
    let battle = with_trigger(1, &trigger, &format!("{BEARER}, {FRAIL}"), "(health: 999, attack: 5)");
    assert_eq!(battle.hurts(), [(3, 123)]);
}

#[test]
fn when_is_tested_each_time_and_a_refusal_spends_no_use() {
    let trigger = format!(r#"on: TurnStart, when: "round != 1 and round != 3", per_battle: 2, {MARK}"#);
    assert_eq!(firings(&with_trigger(6, &trigger, BEARER, DUMMY)), [2, 4]);
}

#[test]
fn the_target_in_when_is_the_triggers_target_or_for_a_group_the_other() {
    for (target, id) in [("Me", 1), ("Other", 2), ("Allies()", 2)] {
        let trigger = format!(r#"on: WhenStruck, target: {target}, when: "target.id == {id}", {MARK}"#);
        assert_eq!(firings(&with_trigger(1, &trigger, BEARER, DUMMY)), [1], "{target}");
    }
}

#[test]
fn per_round_starts_afresh_each_round_and_per_battle_does_not() {
    let foes = format!("{DUMMY}, {DUMMY}, {DUMMY}");
    let cases = [
        ("", vec![1, 1, 1, 2, 2, 2]),
        ("per_round: 2,", vec![1, 1, 2, 2]),
        ("per_battle: 4,", vec![1, 1, 1, 2]),
        ("per_round: 2, per_battle: 3,", vec![1, 1, 2]),
    ];
    for (limits, rounds) in cases {
        let battle = with_trigger(2, &format!("on: WhenStruck, {limits} {MARK}"), BEARER, &foes);
        assert_eq!(firings(&battle), rounds, "{limits}");
    }
}

#[test]
fn uses_count_for_each_stacked_copy_but_a_refresh_brings_none() {
    for (stacking, rounds) in [("UpTo(9)", vec![1, 2, 3]), ("Refresh", vec![1])] {
        let trigger = format!("on: TurnStart, per_battle: 1, {MARK}");
        let statuses = format!(r#"statuses: {{"T": (stacking: {stacking}, triggers: [({trigger})])}},"#);
        let fields = with_ability(3, &statuses, r#"effects: [Apply(status: "T", turns: 9)]"#);
        assert_eq!(firings(&battle(&fields, USER, DUMMY)), rounds, "{stacking}");
    }
}

#[test]
fn bearers_fire_by_id_whatever_their_speed() {
    let fast = r#"(health: 99, attack: 1, speed: 9, traits: ["T"])"#;
    assert_eq!(hurt_targets(&with_trigger(1, &format!("on: RoundStart, {MARK}"), BEARER, fast)), [1, 2]);
}

#[test]
fn traits_fire_first_and_then_statuses_from_the_oldest() {
    let status = format!("(triggers: [(on: TurnStart, {MARK})])");
    let statuses = format!(r#"statuses: {{"New": {status}, "Old": {status}, "T": {status}}},"#);
    let fields = with_ability(1, &statuses, r#"effects: [Apply(status: "Old"), Apply(status: "New")]"#);
    assert_eq!(fired(&battle(&fields, USER, BEARER)), ["T", "Old", "New"]);
}

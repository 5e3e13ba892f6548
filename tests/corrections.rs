//! Rules that are easy to get wrong at their edges, with values worked out by hand.

mod support;

use fray::rules::{Event, Outcome};
use support::{Battle, battle};

const DUMMY: &str = "(health: 1000, attack: 1)";

/// One use of some effects by a fighter with 40 attack on 50 of its 100 hp.
fn one_use(effects: &str, foes: &str) -> Battle {
    let fields = format!(r#"rules: (max_rounds: 1), abilities: {{"X": (effects: [{effects}])}},"#);
    battle(&fields, r#"(health: 100, wounds: 50, attack: 40, basic: "X")"#, foes)
}

#[test]
fn harm_inside_an_on_leaves_the_outer_targets_damage_alone() {
    let recoil = "On(target: Me, effects: [Hurt(amount: 5)])";
    let echo = r#"Hurt(amount: "damage")"#;
    assert_eq!(one_use(&format!("Strike(), {recoil}, {echo}"), DUMMY).hurts(), [(1, 5), (2, 40)]);
    let by_chance = format!("Chance(odds: 1, then: [Strike()]), If(when: \"true\", then: [{recoil}, {echo}]), {echo}");
    assert_eq!(one_use(&by_chance, DUMMY).hurts(), [(1, 5), (2, 40), (2, 40)]);
}

#[test]
fn damage_inside_an_on_starts_as_the_value_outside() {
    let effects = r#"Strike(), On(target: Me, effects: [Hurt(amount: "damage / 8"), Hurt(amount: "damage * 2")])"#;
    assert_eq!(one_use(effects, DUMMY).hurts(), [(1, 5), (1, 10)]);
}

#[test]
fn an_unharmed_target_reads_the_price_that_the_user_paid() {
    let effects = r#"On(target: Me, effects: [Hurt(amount: 7)]), Hurt(amount: "damage * 3")"#;
    assert_eq!(one_use(effects, DUMMY).hurts(), [(1, 7), (2, 21)]);
}

#[test]
fn a_hurt_on_the_dead_drains_nothing() {
    let bite = r#"Hurt(amount: 30), On(target: Me, effects: [Heal(amount: "damage")])"#;
    assert_eq!(one_use(&format!("{bite}, {bite}"), &format!("(health: 20, attack: 1), {DUMMY}")).healing(), [20]);
}

#[test]
fn nobody_answers_themselves_or_spends_a_use_on_it() {
    for answer in ["target: Other, effects: [Strike()]", "effects: [On(target: Other, effects: [Strike()])]"] {
        let fields = format!(
            r#"rules: (max_rounds: 1), abilities: {{"Quake": (target: Everyone(), effects: [Strike()])}},
            statuses: {{"Riposte": (triggers: [(on: WhenStruck, per_round: 1, {answer})])}},"#
        );
        let battle = battle(&fields, r#"(health: 99, attack: 20, basic: "Quake", traits: ["Riposte"])"#, DUMMY);
        assert_eq!(battle.strikes(), [(1, 1, 20), (1, 2, 20), (2, 1, 1), (1, 2, 20)], "{answer}");
    }
}

#[test]
fn the_rest_of_a_trigger_goes_on_when_its_other_is_its_bearer() {
    let fields = r#"rules: (max_rounds: 1), abilities: {"Cut": (target: Me, effects: [Hurt(amount: 9)])},
        statuses: {"Spite": (triggers: [(on: WhenDamaged, per_round: 1,
            effects: [On(target: Other, effects: [Hurt(amount: 50)]), Heal(amount: 2)])])},"#;
    let battle = battle(fields, r#"(health: 99, attack: 1, basic: "Cut", traits: ["Spite"])"#, DUMMY);
    assert_eq!((battle.hurts(), battle.healing()), (vec![(1, 9)], vec![2]));
}

/// The hp of a stack of units of 100 after each resizing, as some effects land on it.
fn resizings(count: u32, wounds: u32, effects: &str) -> Vec<i64> {
    let fields = format!(
        r#"rules: (max_rounds: 1), abilities: {{"X": (effects: [{effects}])}},
        statuses: {{"Half": (modifiers: [Times("health", 0.5)])}},"#
    );
    let victim = format!("(count: {count}, health: 100, wounds: {wounds}, attack: 1)");
    let events = battle(&fields, r#"(health: 99, attack: 1, basic: "X")"#, &victim).0;
    events.iter().filter_map(|event| if let Event::Resized { hp, .. } = event { Some(*hp) } else { None }).collect()
}

#[test]
fn resizing_makes_no_hp() {
    assert_eq!(resizings(1, 90, r#"Apply(status: "Half"), Cleanse()"#), [1, 10]);
    assert_eq!(resizings(3, 90, r#"Apply(status: "Half"), Cleanse()"#), [101, 210]);
    assert_eq!(resizings(1, 90, r#"Change(stat: "health", by: -95), Change(stat: "health", by: 105)"#), [1, 20]);
}

#[test]
fn healing_while_shrunk_counts_once_and_growing_takes_no_hp() {
    let effects = r#"Apply(status: "Half"), Heal(amount: 20), Change(stat: "health", by: 2), Cleanse()"#;
    assert_eq!(resizings(1, 90, effects), [1, 21, 32]);
}

#[test]
fn a_hidden_wound_dies_with_its_unit() {
    assert_eq!(resizings(3, 90, r#"Apply(status: "Half"), Hurt(amount: 1), Cleanse()"#), [101, 200]);
}

#[test]
fn change_keeps_fractions_and_only_the_effective_value_is_floored() {
    for stat in ["health", "roll_min", "roll_max"] {
        let step =
            format!(r#"Change(stat: "{stat}", by: 0.4), Hurt(amount: "target.{stat} * 10"), Heal(amount: 9999),"#);
        let fields = format!(r#"rules: (max_rounds: 1), abilities: {{"X": (effects: [{}])}},"#, step.repeat(3));
        let victim = "(count: 99, health: 5, attack: 1, roll: (5, 5))";
        let victim = if stat == "roll_min" { victim.replace("5, 5", "5, 9") } else { victim.into() };
        let battle = battle(&fields, r#"(health: 99, attack: 1, basic: "X")"#, &victim);
        assert_eq!(battle.hurts(), [(2, 50), (2, 50), (2, 60)], "{stat}");
    }
}

const FIRE: &str = r#"rules: (max_rounds: 1),
    statuses: {
        "Fireproof": (modifiers: [Taken("Fire", 0)], triggers: [(on: WhenStruck, target: Other, effects: [Hurt(amount: 9)])]),
    },
    abilities: {
        "Flame": (tags: ["Fire"], effects: [Strike()]),
        "Brand": (tags: ["Fire"], effects: [Hurt(amount: 4), Strike(), Hurt(amount: "damage + 2")]),
    },"#;
const SALAMANDER: &str = r#"(health: 99, attack: 1, traits: ["Fireproof"])"#;

#[test]
fn a_strike_does_not_land_on_the_immune_and_the_other_effects_go_on() {
    let battle = battle(FIRE, r#"(count: 50, health: 9, attack: 5, basic: "Brand")"#, SALAMANDER);
    assert_eq!((battle.damage_by(1), battle.hurts()), (vec![], vec![(2, 4), (2, 2)]));
    assert!(battle.0.iter().any(|event| matches!(event, Event::Immune { cause, .. } if &**cause == "Brand")));
}

#[test]
fn classic_wastes_no_strike_on_the_immune() {
    assert_eq!(battle(FIRE, r#"(health: 99, attack: 5, abilities: ["Flame"])"#, SALAMANDER).damage_by(1), [5]);
}

#[test]
fn a_stun_that_is_cleansed_as_the_turn_starts_is_still_named() {
    let fields = r#"rules: (max_rounds: 1), abilities: {"Bash": (effects: [Apply(status: "Stun", turns: 1)])},
        statuses: {"Stun": (flags: [SkipTurn]), "Stubborn": (triggers: [(on: TurnStart, effects: [Cleanse()])])},"#;
    let events =
        battle(fields, r#"(health: 9, attack: 1, basic: "Bash")"#, r#"(health: 9, attack: 1, traits: ["Stubborn"])"#).0;
    assert!(events.iter().any(|event| matches!(event, Event::Skipped { status, .. } if &**status == "Stun")));
}

/// How a battle of many alike ends when all bear a trait with this trigger.
fn crowd(size: usize, health: u32, trigger: &str) -> Outcome {
    let fields = format!(r#"rules: (max_rounds: 1), statuses: {{"Chain": (triggers: [({trigger})])}},"#);
    let team = format!(r#"(health: {health}, attack: 1, traits: ["Chain"]),"#).repeat(size);
    let mut battle = fray::sim::Snapshot::new(support::scenario(&support::text(&fields, &team, &team)).setup, 0);
    battle.finish();
    battle.outcome().unwrap().clone()
}

#[test]
fn a_long_chain_that_ends_is_no_runaway() {
    assert_eq!(crowd(330, 1, "on: Death, target: Foes(), effects: [Hurt(amount: 1)]"), Outcome::Draw);
    let once_each = "on: WhenDamaged, per_battle: 1, target: Foes(), effects: [Hurt(amount: 1)]";
    assert_eq!(crowd(240, 9999, once_each), Outcome::Timeout);
}

#[test]
fn a_wide_loop_is_a_runaway() {
    let for_ever = "on: WhenDamaged, target: Foes(), effects: [Heal(amount: 9), Hurt(amount: 1)]";
    assert_eq!(crowd(20, 99, for_ever), Outcome::Runaway(vec!["Chain".into()]));
}

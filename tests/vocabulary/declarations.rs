//! The order `Declared`, and teams that telegraph.

use crate::DUMMY;
use crate::support::{Battle, battle, paused, scenario, text, use_on};
use fray::{
    battle::Headless,
    rules::{Ai, Event, FighterId, Illegal},
    sim::Snapshot,
};

const ABILITIES: &str = r#"stats: ["mana"], statuses: {"Loud": (flags: [Taunt])}, abilities: {
    "Quick": (priority: 1, effects: [Strike()]),
    "Nuke": (costs: {"mana": 1}, effects: [Strike(power: 9)]),
    "Drain": (effects: [Set(stat: "mana", to: 0)]),
    "Slam": (cooldown: 1, effects: [Strike(power: 2)]),
    "Jeer": (target: Me, effects: [Apply(status: "Loud")]),
    "Spark": (free: true, effects: [Hurt(amount: 1)]),
    "Switch": (target: Allies(count: 1, prefer: Last), priority: 5, effects: [Swap]),
},"#;

fn declared(rounds: u32) -> String {
    format!("rules: (order: Declared, max_rounds: {rounds}), {ABILITIES}")
}

/// A battle whose second team telegraphs.
fn telegraphed(rounds: u32, first: &str, second: &str) -> Snapshot {
    let text = text(&format!("rules: (max_rounds: {rounds}), {ABILITIES}"), first, second);
    Snapshot::new(scenario(&text.replace(r#"name: "B""#, "telegraphs: true")).setup, 0)
}

/// The target of each declaration.
fn declared_targets(events: &[Event]) -> Vec<u32> {
    let target = |event: &Event| if let Event::Declared { target, .. } = event { target.map(|id| id.0) } else { None };
    events.iter().filter_map(target).collect()
}

#[test]
fn declared_turns_go_by_priority_and_then_by_speed() {
    let slow = r#"(health: 99, attack: 1, basic: "Quick"), (health: 99, attack: 1, speed: 1)"#;
    assert_eq!(battle(&declared(1), slow, "(health: 99, attack: 1, speed: 9)").turns(), [1, 3, 2]);
}

#[test]
fn what_is_aimed_at_the_dead_is_aimed_anew_and_what_cannot_be_used_is_lost() {
    let pair = "(health: 99, attack: 10, speed: 2), (health: 99, attack: 10, speed: 1)";
    let battle_of_two = battle(&declared(1), pair, &format!("(health: 5, attack: 0), {DUMMY}"));
    assert_eq!([battle_of_two.victims_of(1), battle_of_two.victims_of(2)], [[3], [4]]);

    let mage = r#"(health: 99, attack: 1, stats: {"mana": 1}, abilities: ["Nuke"])"#;
    let drained = battle(&declared(1), r#"(health: 99, attack: 1, speed: 1, basic: "Drain")"#, mage);
    assert_eq!(drained.strikes(), []);
    assert!(drained.0.contains(&Event::Forfeited { fighter: FighterId(2), ability: Some("Nuke".into()) }));
}

#[test]
fn what_is_aimed_at_one_that_swaps_hits_whoever_took_its_place() {
    let line = format!(r#"(health: 5, attack: 0, basic: "Switch"), {DUMMY}"#);
    assert_eq!(battle(&declared(1), "(health: 99, attack: 10, speed: 9)", &line).victims_of(1), [3]);
}

#[test]
fn a_free_ability_resolves_as_it_is_chosen_and_cooldowns_count_as_under_speed() {
    let battle = battle(&declared(3), r#"(health: 99, attack: 1, abilities: ["Spark", "Slam"])"#, DUMMY);
    assert_eq!(battle.used_by(1), ["Spark", "Slam", "Spark", "Attack", "Spark", "Slam"]);
    let first = |test: fn(&Event) -> bool| battle.0.iter().position(test);
    assert!(first(|event| matches!(event, Event::Hurt { .. })) < first(|event| matches!(event, Event::Turn { .. })));
}

#[test]
fn no_ai_sees_what_the_other_team_has_declared() {
    let first = r#"(health: 30, attack: 10, speed: 9, stats: {"mana": 1}, abilities: ["Nuke", "Jeer"])"#;
    let second = r#"(health: 60, attack: 10, stats: {"mana": 1}, abilities: ["Slam", "Quick", "Drain"])"#;
    let answer = |ability: &str, target| {
        let mut battle = paused(&declared(9), first, second);
        battle.apply_command(&use_on(1, ability, target)).unwrap();
        battle.advance();
        [Ai::Greedy, Ai::Lookahead].map(|ai| battle.suggest(ai).unwrap())
    };
    assert_eq!(answer("Nuke", Some(2)), answer("Jeer", None));
    assert_eq!(answer("Nuke", Some(2)), answer("Attack", Some(2)));
}

#[test]
fn a_telegraph_is_kept_though_a_better_target_appears() {
    let army = r#"(health: 50, attack: 0), (health: 51, attack: 0, speed: 9, basic: "Bleed")"#;
    let text = text(
        r#"rules: (max_rounds: 2), abilities: {"Bleed": (target: Me, effects: [Hurt(amount: 10)])},"#,
        army,
        DUMMY,
    );
    let victims = |text: &str| Battle(Headless::new(scenario(text).setup, 0).collect()).victims_of(3);
    assert_eq!(victims(&text), [2, 2]);
    assert_eq!(victims(&text.replace(r#"name: "B""#, "telegraphs: true")), [1, 2]);
}

#[test]
fn a_telegraph_is_in_view_and_is_declared_again_at_once_when_a_taunt_breaks_it() {
    let army = r#"(health: 50, attack: 0, speed: 1), (health: 99, attack: 0, speed: 2, abilities: ["Jeer"])"#;
    let mut battle = telegraphed(1, army, DUMMY);
    battle.advance();
    battle.apply_command(&use_on(3, "Attack", Some(1))).unwrap();
    battle.advance();
    assert_eq!(battle.declaration(FighterId(3)), Some(use_on(3, "Attack", Some(1))));
    battle.apply_command(&use_on(2, "Jeer", None)).unwrap();
    assert_eq!((battle.advance(), battle.commands()), (vec![], vec![use_on(3, "Attack", Some(2))]));
    assert_eq!(declared_targets(&battle.finish()), [2, 2]);
}

#[test]
fn one_that_has_telegraphed_may_use_only_free_abilities_first() {
    let mut battle = telegraphed(3, DUMMY, r#"(health: 99, attack: 1, speed: 9, abilities: ["Spark", "Slam"])"#);
    assert_eq!(Battle(battle.clone().finish()).used_by(2), ["Spark", "Slam", "Spark", "Attack", "Spark", "Slam"]);
    battle.advance();
    assert_eq!(battle.apply_command(&use_on(2, "Spark", Some(1))), Err(Illegal::OutOfTurn));
    battle.apply_command(&use_on(2, "Slam", Some(1))).unwrap();
    battle.advance();
    assert_eq!(battle.commands(), [use_on(2, "Slam", Some(1)), use_on(2, "Spark", Some(1))]);
    assert_eq!(battle.apply_command(&use_on(2, "Attack", Some(1))), Err(Illegal::Bound));
}

#[test]
fn a_telegraph_reads_the_round_of_the_turn_that_it_is_for() {
    let boss = r#"(health: 999, attack: 1, speed: 100, abilities: ["Slam", "Late"], plan: [(use: "Late"), (use: "Slam", when: "round == 2"), (use: "Attack")])"#;
    let late = r#""Late": (requires: "round == 4", effects: []), "Quick""#;
    for order in ["Speed", "Declared", "Alternate", "Timeline"] {
        let fields = format!("rules: (order: {order}, max_rounds: 4), {}", ABILITIES.replace(r#""Quick""#, late));
        let text =
            text(&fields, "(health: 999, attack: 1, speed: 200)", boss).replace(r#"name: "B""#, "telegraphs: true");
        let battle = Battle(Headless::new(scenario(&text).setup, 0).collect());
        assert_eq!(battle.used_by(2), ["Attack", "Slam", "Attack", "Late"], "{order}");
    }
}

#[test]
fn one_that_leaves_before_its_declared_turn_has_its_free_abilities_when_it_is_back() {
    let fields = r#"rules: (order: Declared, field: 1, max_rounds: 4), abilities: {"Tag": (target: Bench(count: 1), free: true, effects: [Swap])},"#;
    let partner = r#"(health: 99, attack: 1, abilities: ["Tag"]),"#;
    assert_eq!(battle(fields, &partner.repeat(2), DUMMY).rounds_in_which_used("Tag"), [1, 2, 3, 4]);
}

//! The line, the bench, waves, bystanders and revival.

use crate::support::{assert_says, battle, paused, refusal, use_on};
use crate::{DUMMY, USER, hurt_amounts, hurt_targets, with_ability};
use fray::rules::{Command, Event, FighterId, Illegal, Instruction, Outcome, Side};

const FOUR: &str = "(health: 10, attack: 0), (health: 20, attack: 0), (health: 30, attack: 0), (health: 40, attack: 0)";

/// The second team's line after one use of an ability.
fn line_after(definitions: &str, ability: &str, foes: &str) -> Vec<u32> {
    let mut battle = paused(&with_ability(1, definitions, ability), USER, foes);
    battle.apply_command(&battle.commands()[0]).unwrap();
    battle.line(Side::Second).iter().map(|id| id.0).collect()
}

#[test]
fn ranks_count_from_the_front_and_close_over_the_dead() {
    let ability = r#"target: Foes(), effects: [If(when: "target.id == 3", then: [Hurt(amount: 99)],
        else: [Hurt(amount: "target.rank")])]"#;
    assert_eq!(hurt_amounts(&battle(&with_ability(1, "", ability), USER, FOUR)), [1, 99, 2, 3]);
}

#[test]
fn a_custom_stat_named_rank_keeps_its_meaning() {
    let fields = with_ability(1, "", r#"effects: [Hurt(amount: "target.rank")]"#);
    assert_eq!(hurt_amounts(&battle(&fields, USER, r#"(health: 99, attack: 0, stats: {"rank": 7})"#)), [7]);
}

#[test]
fn a_move_goes_as_far_as_the_line_does() {
    let moved = |prefer: &str, by: &str| {
        line_after("", &format!("target: Foes(count: 1, prefer: {prefer}), effects: [Move(by: {by})]"), FOUR)
    };
    assert_eq!(moved("First", "2"), [3, 4, 2, 5]);
    assert_eq!(moved("First", "9"), [3, 4, 5, 2]);
    assert_eq!(moved("Last", "-1"), [2, 3, 5, 4]);
    assert_eq!(moved("Last", r#""-target.hp""#), [5, 2, 3, 4]);
}

#[test]
fn adjacent_is_the_neighbours_of_the_target_or_of_where_it_fell() {
    let splashed = |id: u32, blow: u32| {
        let ability = format!(
            r#"target: Foes(where: "target.id == {id}"), effects: [Hurt(amount: {blow}), On(target: Adjacent, effects: [Hurt(amount: 1)])]"#
        );
        hurt_targets(&battle(&with_ability(1, "", &ability), USER, FOUR))
    };
    assert_eq!([splashed(3, 1), splashed(3, 99)], [[3, 2, 4], [3, 2, 4]]);
    assert_eq!([splashed(2, 99), splashed(5, 1)], [[2, 3], [5, 4]]);
    assert_says(&refusal(&with_ability(1, "", "target: Adjacent, effects: []"), USER, FOUR), &["belongs in an `On`"]);
}

#[test]
fn summons_stand_at_the_back_the_front_or_where_their_summoner_stands_or_fell() {
    let line = |on: &str, place: &str, blow: u32| {
        let summon = format!(r#"Summon(creature: "Imp", place: {place})"#);
        let definitions = format!(
            r#"creatures: {{"Imp": (health: 1, attack: 0)}}, statuses: {{"S": (triggers: [(on: {on}, effects: [{summon}, {summon}])])}},"#
        );
        let foes = format!(r#"{DUMMY}, (health: 20, attack: 0, traits: ["S"]), {DUMMY}"#);
        line_after(&definitions, &format!("effects: [Hurt(amount: {blow})]"), &foes)
    };
    assert_eq!(line("Death", "Here", 20), [2, 5, 6, 4]);
    assert_eq!(line("WhenDamaged", "Here", 1), [2, 5, 6, 3, 4]);
    assert_eq!(line("Death", "Front", 20), [6, 5, 2, 4]);
    assert_eq!(line("Death", "Back", 20), [2, 4, 5, 6]);
}

#[test]
fn the_bench_keeps_its_team_in_the_battle_and_fills_gaps_after_the_round() {
    let fields = r#"rules: (field: 1), statuses: {"S": (triggers: [
        (on: RoundEnd, effects: [Shield(amount: 1)]), (on: Arrived, target: Foes(), effects: [Hurt(amount: 3)])])},"#;
    let foes = r#"(health: 10, attack: 1), (health: 10, attack: 1, speed: 9, traits: ["S"])"#;
    let battle = battle(fields, "(health: 100, attack: 10), (health: 100, attack: 10)", foes);
    assert_eq!(battle.turns(), [1, 4, 1]);
    assert_eq!(battle.hurts(), [(1, 3)]);
    assert!(!battle.0.iter().any(|event| matches!(event, Event::Shielded { .. })));
    assert_eq!(battle.outcome(), Outcome::Win(Side::First));
}

#[test]
fn a_player_chooses_who_comes_on() {
    let mut battle = paused("rules: (field: 1),", "(health: 100, attack: 10)", FOUR);
    assert_eq!(battle.apply_command(&use_on(2, "Attack", Some(1))), Err(Illegal::NotItsTurn));
    assert_eq!(battle.apply_command(&use_on(1, "Attack", Some(3))), Err(Illegal::WrongTarget));
    battle.apply_command(&use_on(1, "Attack", Some(2))).unwrap();
    battle.advance();
    let come_on = |id| Command { actor: FighterId(id), instruction: Instruction::ComeOn };
    assert_eq!(battle.commands(), [3, 4, 5].map(come_on));
    assert_eq!(battle.apply_command(&come_on(2)), Err(Illegal::GapToFill));
    battle.apply_command(&come_on(4)).unwrap();
    assert_eq!(battle.line(Side::Second), [FighterId(4)]);
}

#[test]
fn a_summon_with_no_room_is_lost() {
    let fields = r#"rules: (field: 2, max_rounds: 3), creatures: {"Imp": (health: 99, attack: 0)},
        abilities: {"X": (target: Me, effects: [Summon(creature: "Imp")])},"#;
    let joined = battle(fields, USER, DUMMY).rounds_of(|event| matches!(event, Event::Joined { by: Some(_), .. }));
    assert_eq!(joined, [1]);
}

#[test]
fn a_swap_brings_on_the_benched_and_stops_the_others_timers() {
    let fields = r#"rules: (field: 1, max_rounds: 4),
        statuses: {"Ill": (triggers: [(on: TurnStart, effects: [Hurt(amount: 1)])])},
        abilities: {"X": (target: Bench(count: 1), effects: [On(target: Me, effects: [Apply(status: "Ill", turns: 1)]), Swap])},"#;
    let battle = battle(fields, &format!("{USER}, {USER}"), DUMMY);
    assert_eq!(battle.turns(), [1, 3, 2, 3, 1, 3, 2, 3]);
    assert_eq!(battle.victims_of(3), [2, 1, 2, 1]);
    assert_eq!(hurt_targets(&battle), [1, 2]);
}

#[test]
fn a_wave_arrives_once_all_before_it_are_dead() {
    let foes = "(health: 10, attack: 1, wave: 5), (health: 10, attack: 1), (health: 10, attack: 1, wave: 2),
        (health: 10, attack: 1, wave: 2)";
    let battle = battle("", "(health: 100, attack: 10)", foes);
    assert_eq!(battle.victims_of(1), [3, 4, 5, 2]);
    assert_eq!(battle.turns(), [1, 1, 5, 1, 1]);
}

#[test]
fn a_bystander_acts_but_is_no_target_and_does_not_keep_its_team_in_the_battle() {
    let fields = r#"statuses: {"Hero": (flags: [Bystander]),
            "Thorns": (triggers: [(on: WhenStruck, target: Other, effects: [Hurt(amount: 5)])])},
        abilities: {"X": (target: Foes(), effects: [Hurt(amount: "10 * count(foes)")])},"#;
    let army = r#"(health: 1, attack: 7, traits: ["Hero"]), (health: 20, attack: 0)"#;
    let battle = battle(fields, army, r#"(health: 100, attack: 0, basic: "X", traits: ["Thorns"])"#);
    assert_eq!(battle.damage_by(1), [7, 7]);
    assert_eq!(battle.hurts(), [(2, 5), (2, 10), (2, 5)]);
    assert_eq!(battle.outcome(), Outcome::Win(Side::Second));
    assert_says(&refusal(fields, r#"(health: 1, attack: 7, traits: ["Hero"])"#, DUMMY), &["only bystanders"]);
}

#[test]
fn the_revived_return_at_the_back_with_their_traits_and_act_from_the_next_round() {
    let fields = r#"rules: (max_rounds: 2),
        statuses: {"Big": (modifiers: [Plus("attack", 5)]), "Weak": (modifiers: [Plus("attack", -3)])},
        abilities: {"Raise": (target: Fallen(count: 1), effects: [Revive(amount: 25)]),
            "X": (target: Foes(count: 1, prefer: First), effects: [Apply(status: "Weak"), Hurt(amount: 40)])},"#;
    let army = r#"(count: 3, health: 10, attack: 1, speed: 1, traits: ["Big"]), (health: 99, attack: 0, speed: 2, abilities: ["Raise"])"#;
    let battle = battle(fields, army, r#"(health: 999, attack: 0, speed: 3, basic: "X")"#);
    assert_eq!(battle.turns(), [3, 2, 3, 2, 1]);
    assert_eq!(hurt_targets(&battle), [1, 2]);
    assert_eq!(battle.damage_by(1), [18]);
}

#[test]
fn dying_and_reviving_without_end_is_stopped_by_name() {
    let fields = r#"statuses: {"Phoenix": (triggers: [(on: Death, effects: [Revive(amount: 1)])]),
        "Doomed": (triggers: [(on: Arrived, effects: [Hurt(amount: 9)])])},"#;
    let battle = battle(fields, DUMMY, r#"(health: 1, attack: 0, traits: ["Phoenix", "Doomed"])"#);
    assert_eq!(battle.runaway(), ["Phoenix"]);
}

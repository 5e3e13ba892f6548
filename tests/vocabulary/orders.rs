//! `Initiative`, `Alternate` and `Timeline`, extra turns and delays.

use crate::support::{Battle, assert_says, battle, paused, scenario, scripted, text};
use fray::{
    balance::{Batch, Watch},
    rules::{Event, FighterId},
    sim::Upcoming,
};

/// A fighter that nothing here kills.
fn with(fields: &str) -> String {
    format!("(health: 9999, attack: 1, {fields}),")
}

fn with_speeds(speeds: &[u32]) -> String {
    speeds.iter().map(|speed| with(&format!("speed: {speed}"))).collect()
}

fn rules(order: &str, rounds: u32, definitions: &str) -> String {
    format!("rules: (order: {order}, max_rounds: {rounds}), {definitions}")
}

/// A battle of a fighter that uses `X` once, and some others.
fn using_once(order: &str, rounds: u32, ability: &str, speeds: &[u32]) -> Battle {
    let definitions = format!(r#"abilities: {{"X": (charges: 1, {ability})}},"#);
    let user = with(&format!(r#"speed: {}, abilities: ["X"]"#, speeds[0]));
    battle(&rules(order, rounds, &definitions), &user, &with_speeds(&speeds[1..]))
}

#[test]
fn initiative_is_worked_out_once_or_each_round() {
    let turns = |order: &str, draws: &[i64]| {
        scripted(&rules(order, 2, ""), &with("speed: 5"), &with_speeds(&[0, 0]), draws).turns()
    };
    assert_eq!(turns("Initiative", &[0, 19, 5]), [2, 1, 3, 2, 1, 3]);
    assert_eq!(turns(r#"Initiative(by: "d4", each_round: true)"#, &[0, 1, 2, 3, 0, 3]), [3, 2, 1, 1, 3, 2]);
    assert_eq!(turns(r#"Initiative(by: "0"), ties: Random"#, &[0, 1]), [2, 3, 1, 2, 3, 1]);
}

#[test]
fn a_summon_rolls_its_initiative_as_the_next_round_begins() {
    let definitions = r#"creatures: {"Imp": (health: 99, attack: 0)},
        abilities: {"X": (target: Me, charges: 1, effects: [Summon(creature: "Imp")])},"#;
    let battle = scripted(&rules("Initiative", 2, definitions), &with(r#"abilities: ["X"]"#), &with(""), &[9, 2, 5]);
    assert_eq!(battle.turns(), [1, 2, 1, 3, 2]);
}

#[test]
fn under_alternate_the_larger_team_leads_and_each_works_along_its_line() {
    assert_eq!(
        battle(&rules("Alternate", 4, ""), &with_speeds(&[9, 9]), &with_speeds(&[0, 0, 0])).turns(),
        [3, 1, 4, 2, 5, 1, 3, 2]
    );
    assert_eq!(battle(&rules("Alternate", 1, ""), &with("id: 7"), &with("")).turns(), [1, 7]);
    assert_eq!(scripted(&rules("Alternate, ties: Random", 2, ""), &with(""), &with(""), &[1]).turns(), [2, 1, 2, 1]);
}

#[test]
fn whoever_arrives_in_the_cursors_gap_acts_next() {
    let definitions = r#"creatures: {"Imp": (health: 9999, attack: 0)},
        statuses: {"Egg": (triggers: [(on: Death, effects: [Summon(creature: "Imp", place: Here)])])},"#;
    let egg = r#"(health: 1, attack: 0, traits: ["Egg"]),"#;
    let turns = |line: &str| battle(&rules("Alternate", 3, definitions), line, &with("id: 9")).turns();
    assert_eq!(turns(&format!("{egg}{}", with(""))), [1, 9, 10, 9, 2, 9]);
    assert_eq!(turns(&format!("{}{}{egg}", with(""), with(""))), [1, 9, 2, 9, 10, 9]);
}

#[test]
fn on_the_timeline_rounding_breaks_no_tie_and_speed_0_never_acts() {
    let battle = battle(&rules("Timeline", 300, ""), &with_speeds(&[100, 0]), &with_speeds(&[300]));
    assert_eq!(battle.turns(), [3, 3, 1, 3].repeat(300));
    assert_eq!(battle.rounds_in_which_acted(1), Vec::from_iter(1..=300));
}

#[test]
fn a_change_of_speed_rescales_the_wait_that_is_left() {
    // At 1/3 the other has 2/3 of a round left, which halves, so it acts at 2/3 and then every half.
    let battle = using_once("Timeline(pace: 100)", 2, r#"effects: [Change(stat: "speed", by: 100)]"#, &[300, 100]);
    assert_eq!(battle.turns(), [1, 1, 2, 1, 2, 1, 1, 2, 1]);
}

#[test]
fn a_delay_on_the_timeline_adds_a_share_of_the_full_wait() {
    let rounds = |by: f64| {
        using_once("Timeline", 6, &format!("effects: [Delay(by: {by})]"), &[100, 50]).rounds_in_which_acted(2)
    };
    assert_eq!(rounds(0.5), [3, 5]);
    assert_eq!(rounds(-9.0), [1, 3, 5]);
}

#[test]
fn a_delay_in_a_fixed_round_sends_a_turn_last_or_makes_it_next_for_that_round_only() {
    for order in ["Speed", r#"Initiative(by: "user.speed")"#, "Declared"] {
        let turns = |ability: &str| using_once(order, 2, ability, &[9, 3, 2, 1]).turns();
        let always = "Hurt(amount: 1)";
        let late = format!("target: Foes(count: 1, prefer: First), effects: [{always}, Delay(by: 0.1)]");
        let early = format!("target: Foes(count: 1, prefer: Last), effects: [{always}, Delay(by: -0.1)]");
        assert_eq!(turns(&late), [1, 3, 4, 2, 1, 2, 3, 4], "{order}");
        assert_eq!(turns(&early), [1, 4, 2, 3, 1, 2, 3, 4], "{order}");
    }
}

#[test]
fn an_extra_turn_comes_straight_after_and_leaves_the_usual_one() {
    for order in ["Speed", r#"Initiative(by: "user.speed")"#, "Declared", "Timeline(pace: 9)"] {
        let battle = using_once(order, 1, "target: Foes(count: 1, prefer: Last), effects: [ExtraTurn]", &[9, 9, 9]);
        assert_eq!(battle.turns(), [1, 3, 2, 3], "{order}");
        assert_eq!(battle.damage_by(3).len(), 2, "{order}");
    }
}

#[test]
fn turns_without_end_are_stopped_by_name() {
    for (order, effect) in [("Speed", "ExtraTurn"), ("Alternate", "ExtraTurn"), ("Timeline", "Delay(by: -1)")] {
        let definitions = format!(r#"abilities: {{"Again": (target: Me, effects: [{effect}])}},"#);
        let battle = battle(&rules(order, 5, &definitions), &with(r#"speed: 100, basic: "Again""#), &with(""));
        assert_eq!(battle.runaway(), ["Again"]);
    }
}

#[test]
fn the_turns_that_are_foreseen_are_those_that_come() {
    for order in ["Speed", "Initiative", "Alternate", "Timeline(pace: 7)"] {
        let mut battle = paused(&rules(order, 3, ""), &with_speeds(&[9, 4]), &with_speeds(&[6, 5, 13]));
        let foreseen = battle.upcoming(99);
        let came = battle.finish().into_iter().filter_map(|event| match event {
            Event::Round { round } => Some(Upcoming::Round(round)),
            Event::Turn { fighter } => Some(Upcoming::Turn(fighter)),
            _ => None,
        });
        assert_eq!(foreseen, Vec::from_iter(came), "{order}");
    }
    let unknown =
        paused(&rules(r#"Initiative(by: "user.speed + d2", each_round: true)"#, 3, ""), &with("speed: 9"), &with(""));
    assert_eq!(unknown.upcoming(99), [Upcoming::Turn(FighterId(2))]);
}

#[test]
fn a_wait_puts_off_the_rest_of_the_same_turn() {
    let definitions = r#"statuses: {"Ill": (triggers: [(on: TurnStart, effects: [Hurt(amount: 1)]), (on: TurnEnd, effects: [Hurt(amount: 2)])])},
        abilities: {"X": (target: Me, free: true, requires: "round == 1", effects: [Wait])},"#;
    let waiter = with(r#"speed: 9, abilities: ["X"], traits: ["Ill"]"#);
    let battle = battle(&rules("Speed", 2, definitions), &waiter, &with_speeds(&[2, 1]));
    assert_eq!(battle.strikes().iter().map(|strike| strike.0).collect::<Vec<_>>(), [2, 3, 1, 1, 2, 3]);
    assert_eq!(battle.hurts(), [(1, 1), (1, 2), (1, 1), (1, 2)]);
}

#[test]
fn a_turn_is_put_off_only_once_and_a_declared_wait_frees_the_rest_of_it() {
    let polite = with(r#"basic: "X""#);
    let fields = rules("Speed", 1, r#"abilities: {"X": (target: Me, effects: [Wait])},"#);
    assert_eq!(battle(&fields, &polite, &polite).used_by(1), ["X", "X"]);

    let fields = rules("Declared", 1, r#"abilities: {"X": (target: Me, charges: 1, effects: [Wait])},"#);
    assert_eq!(
        battle(&fields, &with(r#"abilities: ["X"], plan: [(use: "X")]"#), &with("")).used_by(1),
        ["X", "Attack"]
    );
}

#[test]
fn a_stun_of_one_turn_costs_one_that_waits_one_action() {
    let definitions = r#"statuses: {"Stun": (flags: [SkipTurn])}, abilities: {
        "X": (target: Me, free: true, charges: 1, effects: [Wait]), "Bash": (charges: 1, effects: [Apply(status: "Stun", turns: 1)])},"#;
    let battle = battle(&rules("Speed", 3, definitions), &with(r#"abilities: ["X"]"#), &with(r#"abilities: ["Bash"]"#));
    assert_eq!(battle.rounds_of(|event| matches!(event, Event::Strike { attacker: FighterId(1), .. })), [2, 3]);
}

#[test]
fn a_timeline_that_stays_far_too_fast_is_stopped() {
    let idle = r#"abilities: {"Idle": (target: Me, effects: [])},"#;
    let setup =
        scenario(&text(&rules("Timeline", 10_000, idle), &with(r#"speed: 1000000, basic: "Idle""#), &with(""))).setup;
    let error = Batch::of(1).run(&setup, &Watch::default()).unwrap_err().to_string();
    assert_says(&error, &["too many turns", "`pace`"]);
}

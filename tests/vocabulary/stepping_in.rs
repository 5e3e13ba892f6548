//! Guards, wards, second lives and simultaneous blows.

use crate::support::{Battle, assert_says, battle, refusal, scenario, scripted, text};
use crate::{DUMMY, USER, hurt_amounts, with_ability};
use fray::{
    balance::{Batch, Watch},
    rules::Event,
};

const STRIKE: &str = "effects: [Strike()]";

/// Statuses named `A`, `B` and so on, with a trigger each.
fn statuses(triggers: &[&str]) -> String {
    let defined = ('A'..).zip(triggers).map(|(name, trigger)| format!(r#""{name}": (triggers: [({trigger})]),"#));
    format!("statuses: {{{}}},", defined.collect::<String>())
}

fn bearer(health: u32, traits: &str) -> String {
    let traits: String = traits.chars().map(|name| format!(r#""{name}","#)).collect();
    format!("(health: {health}, attack: 0, traits: [{traits}]),")
}

fn fight(rounds: u32, ability: &str, triggers: &[&str], foes: &[(u32, &str)]) -> Battle {
    let foes: String = foes.iter().map(|&(health, traits)| bearer(health, traits)).collect();
    battle(&with_ability(rounds, &statuses(triggers), ability), USER, &foes)
}

#[test]
fn a_guard_takes_one_redirected_blow_and_the_next_guard_keeps_its_use() {
    let guard = "on: Targeted, of: Allies, per_battle: 1, effects: [Redirect]";
    assert_eq!(fight(3, STRIKE, &[guard], &[(50, ""), (99, "A"), (99, "A")]).victims_of(1), [3, 4, 2]);
    let sweep = "target: Foes(), effects: [Strike()]";
    assert_eq!(fight(1, sweep, &[guard], &[(50, ""), (99, "A")]).victims_of(1), [2, 3]);
}

#[test]
fn guards_of_one_another_do_not_pass_a_blow_back() {
    let guard = "on: Targeted, of: Allies, effects: [Redirect]";
    assert_eq!(fight(1, STRIKE, &[guard], &[(50, "A"), (99, "A")]).victims_of(1), [3]);
}

#[test]
fn a_cancelled_ability_does_not_land_and_draws_no_accuracy() {
    let ward = statuses(&[r#"on: Targeted, when: "has(strike, 'Fire')", per_battle: 1, effects: [Cancel]"#]);
    let fields = with_ability(2, &ward, r#"tags: ["Fire"], accuracy: 0.5, effects: [Hurt(amount: "round")]"#);
    assert_eq!(hurt_amounts(&scripted(&fields, USER, &bearer(99, "A"), &[0])), [2]);
}

#[test]
fn each_before_damage_trigger_sees_what_the_last_left_and_0_ends_them() {
    let triggers = [
        r#"on: BeforeDamage, effects: [SetDamage(to: "damage - 4")]"#,
        r#"on: BeforeDamage, per_battle: 1, effects: [SetDamage(to: 0)]"#,
        r#"on: BeforeDamage, per_battle: 1, effects: [SetDamage(to: "damage / 2")]"#,
        "on: WhenStruck, target: Other, effects: [Hurt(amount: 1)]",
    ];
    let battle = fight(3, STRIKE, &triggers, &[(99, "ABCD")]);
    assert_eq!(battle.damage_by(1), [0, 3, 6]);
    assert_eq!(hurt_amounts(&battle), [1, 1, 1]);
}

#[test]
fn cancelled_damage_does_not_land_and_leaves_damage_at_0() {
    let ability = r#"effects: [Hurt(amount: 2), Strike(then: [Hurt(amount: 1)]), On(target: Me, effects: [Hurt(amount: "damage + 3")])]"#;
    let battle = fight(1, ability, &[r#"on: BeforeDamage, when: "damage > 5", effects: [Cancel]"#], &[(99, "A")]);
    assert_eq!((battle.damage_by(1), hurt_amounts(&battle)), (vec![], vec![2, 3]));
}

#[test]
fn a_rescue_counts_from_0_keeps_statuses_and_is_no_death() {
    let triggers = [
        r#"on: Dying, per_battle: 1, effects: [Apply(status: "D"), Heal(amount: 99)]"#,
        "on: Dying, per_battle: 1, effects: [Restore(amount: 7)]",
        "on: Death, target: Other, effects: [Hurt(amount: 50)]",
        "on: WhenDamaged, target: Other, effects: [Hurt(amount: 1)]",
    ];
    let fields = with_ability(3, &statuses(&triggers), "effects: [Strike(power: 9)]");
    let stack = r#"(count: 3, health: 5, attack: 0, traits: ["A", "B", "C"])"#;
    let battle = battle(&fields, USER, stack);
    assert_eq!(battle.healing(), [5, 7]);
    assert_eq!(hurt_amounts(&battle), [1, 1, 1, 50]);
    assert_eq!(battle.deaths(), [(2, 1)]);

    let setup = scenario(&text(&fields, USER, &bearer(5, "AB"))).setup;
    assert_eq!(Batch::of(1).run(&setup, &Watch::default()).unwrap().fighters[0].kills, 1.0);
}

#[test]
fn an_ally_can_save_the_dying_who_keeps_its_rank() {
    let ability = "target: Foes(count: 1, prefer: First), effects: [Strike()]";
    let angel = "on: Dying, of: Allies, target: Subject, per_battle: 1, effects: [Heal(amount: 1)]";
    assert_eq!(fight(3, ability, &[angel], &[(5, ""), (99, "A")]).victims_of(1), [2, 2, 3]);
}

#[test]
fn a_cancelled_turn_spends_one_cancel_and_still_fires_other_triggers() {
    let cancel = "on: TurnStart, per_battle: 1, effects: [Cancel]";
    let battle =
        fight(3, "effects: []", &[cancel, cancel, "on: TurnStart, effects: [Hurt(amount: 1)]"], &[(99, "ABC")]);
    assert_eq!(battle.rounds_in_which_acted(2), [3]);
    assert_eq!(hurt_amounts(&battle), [1, 1, 1]);
}

#[test]
fn missed_follows_an_evasion_or_a_miss_and_healed_a_gain() {
    let riposte = statuses(&["on: Missed, target: Other, effects: [Hurt(amount: 3)]"]);
    let fields = with_ability(3, &riposte, "accuracy: 0.5, effects: [Strike()]");
    let battle = scripted(&fields, USER, r#"(health: 99, attack: 0, evasion: 0.5, traits: ["A"])"#, &[1, 0, 1, 0, 0]);
    assert_eq!(battle.rounds_of(|event| matches!(event, Event::Hurt { .. })), [1, 2]);

    let thanks = "on: Healed, target: Other, effects: [Hurt(amount: 7)]";
    let battle = fight(1, "effects: [Heal(amount: 1), Hurt(amount: 1), Heal(amount: 1)]", &[thanks], &[(99, "A")]);
    assert_eq!(battle.hurts(), [(2, 1), (1, 7)]);
}

#[test]
fn together_lands_everything_then_the_reactions_in_order_then_the_deaths_and_each_then() {
    let ability = r#"target: Foes(where: "target.rank == 2"), effects: [Together([
        Let(name: "x", be: 5),
        Strike(then: [On(target: Me, effects: [Hurt(amount: "x")])]),
        On(target: Adjacent, effects: [Hurt(amount: "target.rank + damage")]),
    ])]"#;
    let triggers = [
        r#"on: WhenDamaged, target: Other, effects: [Hurt(amount: "user.id")]"#,
        "on: Death, target: Other, effects: [Hurt(amount: 20)]",
    ];
    let battle = fight(1, ability, &triggers, &[(99, "A"), (10, "AB"), (99, "A")]);
    assert_eq!(battle.hurts(), [(2, 11), (4, 13), (1, 3), (1, 2), (1, 4), (1, 20), (1, 5)]);
}

#[test]
fn dying_and_before_damage_do_not_wait_for_a_together() {
    let triggers = [
        "on: Dying, per_battle: 1, effects: [Heal(amount: 8)]",
        "on: BeforeDamage, per_battle: 1, effects: [SetDamage(to: 50)]",
    ];
    let battle =
        fight(1, r#"effects: [Together([Strike(), Hurt(amount: "target.hp - 1")])]"#, &triggers, &[(20, "AB")]);
    assert_eq!((battle.damage_by(1), hurt_amounts(&battle), battle.deaths()), (vec![50], vec![7], vec![]));
}

#[test]
fn stepping_in_without_end_is_stopped_by_name() {
    let rescue = ["on: Dying, effects: [Heal(amount: 1)]", "on: Healed, effects: [Hurt(amount: 1)]"];
    assert_eq!(fight(1, STRIKE, &rescue, &[(5, "AB")]).runaway(), ["A", "B"]);
    assert_eq!(fight(1, STRIKE, &["on: BeforeDamage, effects: [Hurt(amount: 1)]"], &[(5, "A")]).runaway(), ["A"]);
    let fields = with_ability(1, &statuses(&[r#"on: Targeted, effects: [Use(ability: "X")]"#]), "effects: []");
    assert_eq!(
        battle(&fields, r#"(health: 9, attack: 0, basic: "X", traits: ["A"])"#, &bearer(9, "A")).runaway(),
        ["A"]
    );
}

#[test]
fn an_effect_that_steps_in_is_refused_outside_its_event() {
    for (effect, event) in [("Redirect", "Targeted"), ("Cancel", "TurnStart"), ("SetDamage(to: 1)", "BeforeDamage")] {
        let in_ability = with_ability(1, "", &format!("effects: [{effect}]"));
        let in_trigger = statuses(&[&format!("on: Dying, effects: [{effect}]")]);
        for fields in [in_ability, in_trigger] {
            assert_says(&refusal(&fields, DUMMY, DUMMY), &["belongs in a trigger on", event]);
        }
    }
}

//! Costs, team stats, `first`, accuracy, `then`, free abilities and `Use`.

use crate::support::{Battle, assert_says, battle, paused, refusal, scenario, scripted, use_on};
use crate::{DUMMY, USER, hurt_amounts, with_ability};
use fray::{
    battle::Headless,
    rules::{Event, FighterId, Illegal, Side},
};

const CASTER: &str = r#"(health: 100, attack: 10, stats: {"mana": 7}, abilities: ["X"])"#;

fn two_dummies() -> String {
    format!("{DUMMY}, {DUMMY}")
}

#[test]
fn a_cost_is_needed_and_paid_once_for_all_targets() {
    let fields = with_ability(
        3,
        "",
        r#"target: Foes(), costs: {"mana": "round + 2"}, effects: [Hurt(amount: "user.mana + 1")]"#,
    );
    let battle = battle(&fields, CASTER, &two_dummies());
    assert_eq!(battle.used_by(1), ["X", "X", "Attack"]);
    assert_eq!(hurt_amounts(&battle), [5, 5, 1, 1]);

    let mut poor = paused(&with_ability(1, "", r#"costs: {"mana": 8}, effects: []"#), CASTER, DUMMY);
    assert_eq!(poor.apply_command(&use_on(1, "X", Some(2))).unwrap_err().to_string(), "needs 8 mana");
    assert_says(&refusal(&with_ability(1, "", r#"costs: {"hp": 8}, effects: []"#), CASTER, DUMMY), &["first: [Hurt"]);
}

#[test]
fn a_cost_is_not_paid_from_a_bonus_that_it_could_not_lower() {
    let definitions = r#"statuses: {"Strong": (modifiers: [Plus("attack", 5)])},"#;
    let fields = with_ability(2, definitions, r#"costs: {"attack": 5}, effects: [Hurt(amount: 1)]"#);
    let user = r#"(health: 9, attack: 5, abilities: ["X"], traits: ["Strong"])"#;
    assert_eq!(battle(&fields, user, DUMMY).used_by(1), ["X", "Attack"]);
    assert_says(
        &refusal(&with_ability(1, "", r#"costs: {"atk": 1, "attack": 1}, effects: []"#), USER, DUMMY),
        &["twice"],
    );
}

#[test]
fn a_teams_stat_is_shared_and_changes_for_each_targets_team() {
    let text = r#"(rules: (max_rounds: 1), abilities: {"X": (costs: {"team.focus": 2}, effects: [
            Change(stat: "team.focus", by: -1), Hurt(amount: "10 * team.focus + foes.focus")])},
        teams: [(stats: {"focus": 5}, fighters: [FIGHTER, FIGHTER, FIGHTER]), (stats: {"Focus": 9}, fighters: [(health: 999, attack: 0)])])"#;
    let setup = scenario(&text.replace("FIGHTER", r#"(health: 9, attack: 1, abilities: ["X"])"#)).setup;
    assert_eq!(hurt_amounts(&Battle(Headless::new(setup.clone(), 0).collect())), [38, 17]);
    let mut battle = fray::sim::Snapshot::new(setup, 0);
    battle.finish();
    assert_eq!(Side::BOTH.map(|side| battle.team_stat(side, "focus").unwrap().floor()), [1, 7]);
}

#[test]
fn a_team_stat_must_be_declared_and_named_as_one() {
    let fields =
        |stat: &str| with_ability(1, r#"team_stats: ["focus"],"#, &format!(r#"costs: {{"{stat}": 1}}, effects: []"#));
    assert_says(&refusal(&fields("team.fokus"), USER, DUMMY), &["did you mean `focus`"]);
    assert_says(&refusal(&fields("team.courage"), USER, DUMMY), &["no team has the stat `courage`"]);
    assert_says(&refusal(&fields("focus"), USER, DUMMY), &["write `team.focus`"]);
}

#[test]
fn first_resolves_once_on_the_user_and_its_names_hold_for_every_target() {
    let ability =
        r#"target: Foes(), first: [Let(name: "blast", be: "2d6"), Hurt(amount: 1)], effects: [Hurt(amount: "blast")]"#;
    let battle = scripted(&with_ability(1, "", ability), USER, &two_dummies(), &[2, 3]);
    assert_eq!(battle.hurts(), [(1, 1), (2, 7), (3, 7)]);
}

#[test]
fn accuracy_is_drawn_for_each_target_and_a_miss_skips_everything() {
    let fields = with_ability(1, "", "target: Foes(), accuracy: 0.75, effects: [Strike(), Hurt(amount: 3)]");
    let battle = scripted(&fields, USER, &two_dummies(), &[1, 0]);
    assert_eq!((battle.victims_of(1), battle.hurts()), (vec![3], vec![(3, 3)]));

    let preview =
        paused(&fields, USER, "(health: 99, attack: 0, evasion: 0.2)").preview(&use_on(1, "X", None)).unwrap();
    assert_eq!(preview[&FighterId(2)].to_hit, Some(0.6.into()));
}

#[test]
fn then_follows_the_reactions_to_a_strike_that_landed() {
    let thorns = r#"statuses: {"Thorns": (triggers: [(on: WhenStruck, target: Other, effects: [Hurt(amount: 1)])])},"#;
    let fields = with_ability(2, thorns, r#"effects: [Strike(then: [Hurt(amount: "damage / 2")]), Hurt(amount: 2)]"#);
    let battle = scripted(&fields, USER, r#"(health: 99, attack: 0, evasion: 0.5, traits: ["Thorns"])"#, &[0, 1]);
    assert_eq!(battle.hurts(), [(1, 1), (2, 5), (2, 2), (2, 2)]);
}

#[test]
fn a_free_ability_is_used_once_a_turn_and_does_not_end_it() {
    let fields = with_ability(2, "", "free: true, effects: [Hurt(amount: 1)]");
    assert_eq!(battle(&fields, CASTER, DUMMY).used_by(1), ["X", "Attack", "X", "Attack"]);
    let mut battle = paused(&fields, CASTER, DUMMY);
    battle.apply_command(&use_on(1, "X", Some(2))).unwrap();
    battle.advance();
    assert_eq!(battle.apply_command(&use_on(1, "X", Some(2))), Err(Illegal::UsedThisTurn));
    assert_says(&refusal(&with_ability(1, "", r#"free: "yes", effects: []"#), USER, DUMMY), &["`true` or `false`"]);
}

#[test]
fn use_ignores_ownership_costs_and_charges_but_not_requires_or_a_stun() {
    let fields = r#"rules: (max_rounds: 2), stats: ["mana"], statuses: {"Stun": (flags: [SkipTurn])}, abilities: {
        "X": (target: Allies(), effects: [Use(ability: "Zap")]),
        "Zap": (charges: 1, cooldown: 5, costs: {"mana": 9}, requires: "user.attack > 0", effects: [Hurt(amount: "user.attack")])},"#;
    let army = format!(
        r#"{USER}, (health: 99, attack: 0), (health: 99, attack: 3, traits: ["Stun"]), (health: 99, attack: 4)"#
    );
    assert_eq!(hurt_amounts(&battle(fields, &army, DUMMY)), [10, 4, 10, 4]);
}

#[test]
fn a_counter_made_with_use_is_not_countered() {
    let fields = r#"rules: (max_rounds: 1), statuses: {"Riposte": (triggers: [(on: WhenStruck, effects: [Use(ability: "Attack")])])},"#;
    let duellist = r#"(health: 99, attack: 1, traits: ["Riposte"])"#;
    assert_eq!(battle(fields, duellist, duellist).strikes(), [(1, 2, 1), (2, 1, 1), (2, 1, 1), (1, 2, 1)]);
}

#[test]
fn abilities_that_use_one_another_without_end_are_stopped_by_name() {
    let fields = r#"abilities: {"X": (target: Me, effects: [Use(ability: "Y")]), "Y": (target: Me, effects: [Use(ability: "X")])},"#;
    assert_eq!(battle(fields, CASTER, DUMMY).runaway(), ["X", "Y"]);
}

#[test]
fn classic_judges_use_and_first_by_their_contents_and_never_by_a_cost() {
    let is_used = |ability: &str| {
        let fields = format!(
            r#"rules: (max_rounds: 1), abilities: {{"X": ({ability}), "Mend": (target: Me, effects: [Heal(amount: 5)])}},"#
        );
        battle(&fields, CASTER, DUMMY).used_by(1)[0] == "X"
    };
    assert!(is_used(r#"target: Me, effects: [Use(ability: "Attack")]"#));
    assert!(!is_used(r#"target: Me, effects: [Use(ability: "Mend")]"#));
    assert!(is_used("first: [Shield(amount: 1)], effects: []"));
    assert!(!is_used(r#"costs: {"mana": 1}, first: [Let(name: "x", be: 1)], effects: []"#));
}

#[test]
fn classic_tries_a_last_resort_only_after_its_basic_attack() {
    let fields = r#"rules: (max_rounds: 2), abilities: {
        "X": (requires: "round == 1", effects: [Strike()]),
        "Brace": (target: Me, last_resort: true, effects: [Shield(amount: 1)])},"#;
    assert_eq!(
        battle(fields, r#"(health: 9, attack: 1, basic: "X", abilities: ["Brace"])"#, DUMMY).used_by(1),
        ["X", "Brace"]
    );
}

#[test]
fn a_throw_is_told_and_a_miss_by_dice_fires_missed_and_has_a_chance() {
    let riposte = r#"statuses: {"Riposte": (triggers: [(on: Missed, target: Other, effects: [Hurt(amount: 3)])])},"#;
    let ability = r#"effects: [Let(name: "throw", be: "d20"), If(when: "throw > 10", then: [Strike()], else: [Miss])]"#;
    let fields = with_ability(1, riposte, ability);
    let foe = r#"(health: 99, attack: 0, traits: ["Riposte"])"#;
    let battle = scripted(&fields, USER, foe, &[3]);
    assert_eq!(battle.hurts(), [(1, 3)]);
    assert!(battle.0.contains(&Event::Rolled {
        fighter: FighterId(1),
        target: FighterId(2),
        name: "throw".into(),
        value: 4.0.into()
    }));
    let forecast = &paused(&fields, USER, foe).preview(&use_on(1, "X", Some(2))).unwrap()[&FighterId(2)];
    assert_eq!((forecast.to_hit, forecast.damage.to_string()), (Some(0.5.into()), "0–10".into()));
}

//! Effects, and the stacking and modifiers of the statuses that they apply.

use crate::support::{Battle, battle};
use crate::{DUMMY, USER, assert_win_rate, hurt_amounts, with_ability};
use fray::rules::Event;

const KIT: &str = r#"
    stats: ["mana"],
    statuses: {
        "Rage": (tags: ["Good"], modifiers: [Plus("attack", 100)]),
        "Venom": (tags: ["Bad"], stacking: UpTo(2), modifiers: [Plus("attack", 20)]),
        "Curse": (tags: ["Bad"], modifiers: [Plus("attack", 4)]),
        "Burn": (triggers: [(on: TurnStart, effects: [Hurt(amount: 1)])]),
        "Bleed": (stacking: UpTo(2), triggers: [(on: TurnStart, effects: [Hurt(amount: 1)])]),
        "Warded": (flags: [Immune("Curse")]),
    },
    creatures: {"Rat": (count: 4, health: 9, attack: 1)},
"#;
const FRAIL: &str = "(health: 1, attack: 1)";

fn rules_for(rounds: u32, effects: &str) -> String {
    with_ability(rounds, KIT, &format!("effects: [{effects}]"))
}

fn one_use(effects: &str, foes: &str) -> Battle {
    battle(&rules_for(1, effects), USER, foes)
}

/// A battle of six rounds in which some effects land in the first only.
fn aftermath(effects: &str) -> Battle {
    let fields = with_ability(6, KIT, &format!("charges: 1, effects: [{effects}]"));
    battle(&fields, r#"(health: 1000, attack: 1, basic: "X")"#, DUMMY)
}

/// The summoner, units and hp of each summoned stack.
fn summons(battle: &Battle) -> Vec<(u32, i64, i64)> {
    let summon = |event: &Event| match event {
        Event::Joined { by: Some(by), count, hp, .. } => Some((by.0, *count, *hp)),
        _ => None,
    };
    battle.0.iter().filter_map(summon).collect()
}

fn is_hurt(event: &Event) -> bool {
    matches!(event, Event::Hurt { .. })
}

#[test]
fn a_strike_takes_its_own_power_and_damage_rule() {
    let effects = r#"Strike(power: "user.attack / 4"), Strike(damage: Formula("77")), Strike()"#;
    assert_eq!(one_use(effects, "(health: 999, attack: 1, defense: 3)").damage_by(1), [22, 77, 7]);
}

#[test]
fn hurt_ignores_evasion_multipliers_and_defense() {
    let user = r#"(count: 5, health: 9, attack: 1, multiplier: 3, crit_chance: 1, basic: "X")"#;
    let foe = "(health: 99, attack: 1, defense: 50, evasion: 1)";
    assert_eq!(battle(&rules_for(1, "Hurt(amount: 7.9)"), user, foe).hurts(), [(2, 7)]);
}

#[test]
fn restore_brings_back_units_up_to_the_starting_count_and_heal_does_not() {
    let stack = "(count: 5, health: 10, attack: 1)";
    // 34 damage kills three units and leaves a wound of 4.
    for (effect, healed, units) in
        [("Heal(amount: 99)", 4, 2), ("Restore(amount: 15)", 15, 4), ("Restore(amount: 99)", 34, 5)]
    {
        let battle = one_use(&format!("Hurt(amount: 34), {effect}"), stack);
        assert_eq!(battle.healing(), [healed], "{effect}");
        assert_eq!(battle.damage_by(2), [units], "{effect}");
    }
}

#[test]
fn restore_does_nothing_for_a_dead_stack() {
    let battle = one_use("Hurt(amount: 1), Restore(amount: 9)", &format!("{FRAIL}, {DUMMY}"));
    assert!(battle.healing().is_empty());
    assert!(battle.rounds_in_which_acted(2).is_empty());
}

#[test]
fn shields_form_one_pool_that_absorbs_hurt_and_strikes_after_defense() {
    let effects = r#"Shield(amount: 5), Shield(amount: 7), Strike(), Hurt(amount: 9), Hurt(amount: "target.hp")"#;
    // The strike takes 10 - 3 of the 12, so 4 of the 9 get through.
    assert_eq!(hurt_amounts(&one_use(effects, "(health: 50, attack: 1, defense: 3)")), [9, 46]);
}

#[test]
fn a_shield_outlasts_rounds_and_cleansing() {
    let effects = r#"If(when: "round == 1", then: [Shield(amount: 9)]), Cleanse(), Hurt(amount: 2)"#;
    assert_eq!(battle(&rules_for(9, effects), USER, FRAIL).rounds_in_which_acted(1), [1, 2, 3, 4, 5]);
}

#[test]
fn a_status_lasts_for_its_turns_or_for_ever() {
    assert_eq!(aftermath(r#"Apply(status: "Rage", turns: 2)"#).damage_by(2), [101, 101, 1, 1, 1, 1]);
    assert_eq!(aftermath(r#"Apply(status: "Rage")"#).damage_by(2), [101; 6]);
}

#[test]
fn a_refresh_keeps_one_copy_with_the_longer_timer() {
    for (old, new) in [(3, 1), (1, 3)] {
        let effects = format!(r#"Apply(status: "Burn", turns: {old}), Apply(status: "Burn", turns: {new})"#);
        assert_eq!(aftermath(&effects).rounds_of(is_hurt), [1, 2, 3], "{effects}");
    }
}

#[test]
fn a_copy_past_the_limit_replaces_the_one_with_the_least_time_left() {
    let effects =
        r#"Apply(status: "Bleed", turns: 4), Apply(status: "Bleed", turns: 1), Apply(status: "Bleed", turns: 2)"#;
    assert_eq!(aftermath(effects).rounds_of(is_hurt), [1, 1, 2, 2, 3, 4]);
}

#[test]
fn immunity_to_a_name_refuses_only_later_copies_of_that_status() {
    let later = r#"Apply(status: "Warded"), Apply(status: "Curse"), Apply(status: "Venom")"#;
    assert_eq!(one_use(later, DUMMY).damage_by(2), [21]);
    assert_eq!(one_use(r#"Apply(status: "Curse"), Apply(status: "Warded")"#, DUMMY).damage_by(2), [5]);
}

#[test]
fn cleanse_ends_every_copy_of_all_statuses_or_of_those_with_a_name_or_tag() {
    let all = r#"Apply(status: "Rage"), Apply(status: "Venom"), Apply(status: "Venom"), Apply(status: "Curse")"#;
    // Uncleansed, the attack is 1 + 100 + 20 + 20 + 4.
    for (tag, attack) in [("", 1), (r#"tag: "Venom""#, 105), (r#"tag: "Bad""#, 101), (r#"tag: "Good""#, 45)] {
        assert_eq!(one_use(&format!("{all}, Cleanse({tag})"), DUMMY).damage_by(2), [attack], "{tag}");
    }
}

#[test]
fn cleanse_leaves_traits() {
    let foe = r#"(health: 9, attack: 1, traits: ["Curse"])"#;
    assert_eq!(one_use(r#"Cleanse(), Cleanse(tag: "Bad"), Cleanse(tag: "Curse")"#, foe).damage_by(2), [5]);
}

#[test]
fn changes_add_up_for_the_rest_of_the_battle() {
    let fields = rules_for(3, r#"Cleanse(), Change(stat: "attack", by: "round * 10")"#);
    assert_eq!(battle(&fields, USER, DUMMY).damage_by(2), [11, 31, 61]);
}

#[test]
fn change_keeps_each_base_stat_within_its_range() {
    let foe = "(count: 9, health: 9, attack: 1, roll: (0, 1000000))";
    // Each stat is pushed past an end of its range and brought back by 0.5 or 2. A Hurt shows 10 times what is left.
    let cases = [
        ("health", "-5000000", "2", 30),
        ("attack", "-5000000", "2", 20),
        ("attack", "5000000", "-2", 9_999_980),
        ("defense", "-5000000", "2", 20),
        ("speed", "-5000000", "2", 20),
        ("roll_min", "-5000000", "2", 20),
        ("roll_max", "5000000", "-2", 9_999_980),
        ("multiplier", "5000000", "-2", 99_980),
        ("crit_multiplier", "-5000000", "2", 20),
        ("evasion", "5000000", "-0.5", 5),
        ("crit_chance", "-5000000", "0.5", 5),
        ("mana", "-5000000", "1000002", 20),
    ];
    for (stat, out, back, shown) in cases {
        let changes = format!(r#"Change(stat: "{stat}", by: {out}), Change(stat: "{stat}", by: {back})"#);
        let effects = format!(r#"{changes}, Hurt(amount: "target.{stat} * 10")"#);
        assert_eq!(one_use(&effects, foe).hurts(), [(2, shown)], "{effects}");
    }
}

#[test]
fn a_change_of_speed_moves_a_fighter_from_the_next_round() {
    let fields = rules_for(2, r#"Change(stat: "speed", by: 5)"#);
    let battle = battle(&fields, USER, "(health: 99, attack: 2), (health: 9, attack: 3)");
    assert_eq!(battle.strikes(), [(2, 1, 2), (3, 1, 3), (3, 1, 3), (2, 1, 2)]);
}

#[test]
fn a_summon_has_the_given_count_or_its_creatures() {
    assert_eq!(summons(&one_use(r#"Summon(creature: "Rat")"#, DUMMY)), [(1, 4, 36)]);
    assert_eq!(summons(&one_use(r#"Summon(creature: "Rat", count: "user.attack / 5")"#, DUMMY)), [(1, 2, 18)]);
    assert!(summons(&one_use(r#"Summon(creature: "Rat", count: "user.attack / 11")"#, DUMMY)).is_empty());
}

#[test]
fn a_summon_joins_the_users_team_once_for_each_target_even_a_dead_one() {
    let fields = with_ability(2, KIT, r#"target: Foes(), effects: [Hurt(amount: 1), Summon(creature: "Rat")]"#);
    let battle = battle(&fields, USER, &format!("{FRAIL}, (health: 99, attack: 1)"));
    assert_eq!(summons(&battle).len(), 3);
    assert_eq!(battle.strikes(), [(3, 4, 1), (3, 4, 1), (4, 3, 4), (5, 3, 4)]);
}

#[test]
fn a_certain_chance_takes_one_branch() {
    for (odds, amount) in [("1", 3), ("0", 5), (r#""user.attack""#, 3), (r#""-user.attack""#, 5)] {
        let effects = format!("Chance(odds: {odds}, then: [Hurt(amount: 3)], else: [Hurt(amount: 5)])");
        assert_eq!(one_use(&effects, DUMMY).hurts(), [(2, amount)], "{odds}");
    }
}

#[test]
fn chance_takes_then_at_its_odds_and_else_otherwise() {
    assert_win_rate(&rules_for(1, "Chance(odds: 0.3, then: [Hurt(amount: 1)])"), USER, FRAIL, 0.3);
    assert_win_rate(&rules_for(1, "Chance(odds: 0.3, else: [Hurt(amount: 1)])"), USER, FRAIL, 0.7);
}

#[test]
fn chance_is_drawn_anew_for_each_target() {
    let fields = with_ability(1, "", "target: Foes(), effects: [Chance(odds: 0.5, then: [Hurt(amount: 1)])]");
    assert_win_rate(&fields, USER, &format!("{FRAIL}, {FRAIL}"), 0.25);
}

#[test]
fn an_if_is_tested_for_each_target_when_it_is_reached() {
    let branch = r#"If(when: "target.hp < 50", then: [Hurt(amount: 1)], else: [Hurt(amount: 2)])"#;
    let fields = with_ability(1, "", &format!("target: Foes(), effects: [Hurt(amount: 10), {branch}]"));
    let battle = battle(&fields, USER, "(health: 60, attack: 1), (health: 59, attack: 1)");
    assert_eq!(battle.hurts(), [(2, 10), (2, 2), (3, 10), (3, 1)]);
}

#[test]
fn an_on_picks_its_targets_when_it_is_reached_even_after_a_kill() {
    let effects = "Hurt(amount: 1), On(target: Foes(count: 1), effects: [Hurt(amount: 2)]), Hurt(amount: 3)";
    assert_eq!(one_use(effects, &format!("{FRAIL}, {DUMMY}, (health: 9, attack: 1)")).hurts(), [(2, 1), (4, 2)]);
}

#[test]
fn a_user_that_dies_partway_drops_only_its_strikes() {
    let battle = one_use("On(target: Me, effects: [Hurt(amount: 100)]), Strike(), Hurt(amount: 3)", DUMMY);
    assert!(battle.strikes().is_empty());
    assert_eq!(battle.hurts(), [(1, 100), (2, 3)]);
}

#[test]
fn set_replaces_a_base_stat_within_its_range() {
    let fields = rules_for(3, r#"Set(stat: "attack", to: "40 - round * 15")"#);
    assert_eq!(battle(&fields, USER, DUMMY).damage_by(2), [25, 10, 1]);
    let fields = rules_for(1, r#"Set(stat: "defense", to: -5), Hurt(amount: "target.defense + 7")"#);
    assert_eq!(hurt_amounts(&battle(&fields, USER, "(health: 99, attack: 1, defense: 3)")), [7]);
}

#[test]
fn classic_uses_set_only_while_it_would_change_the_stat() {
    let fields = rules_for(3, r#"Set(stat: "attack", to: 5)"#);
    let user = r#"(health: 100, attack: 10, abilities: ["X"])"#;
    assert_eq!(battle(&fields, user, DUMMY).rounds_in_which_used("X"), [1]);
}

#[test]
fn a_status_lasts_for_a_formulas_turns_and_at_least_one() {
    let user = r#"(health: 100, attack: 10, speed: 9, abilities: ["X"])"#;
    for (formula, rounds_acted) in [("user.attack / 4", vec![3, 4]), ("0 - 5", vec![2, 3, 4])] {
        let ability = format!(r#"charges: 1, effects: [Apply(status: "Out", turns: "{formula}")]"#);
        let fields = with_ability(4, r#"statuses: {"Out": (flags: [SkipTurn])},"#, &ability);
        assert_eq!(battle(&fields, user, DUMMY).rounds_in_which_acted(2), rounds_acted, "{formula}");
    }
}

#[test]
fn set_and_a_formulas_turns_are_described() {
    let fields = rules_for(1, r#"Set(stat: "crit_chance", to: 1), Apply(status: "Out", turns: "round")"#);
    let fields = fields.replacen("statuses: {", r#"statuses: {"Out": (), "#, 1);
    let words = crate::support::Folder::new().write("a.ron", crate::text(&fields, USER, DUMMY)).out("describe a.ron");
    crate::support::assert_says(&words, &["set crit chance to 1", "apply Out for [round] turns"]);
}

//! The rules, and faults that have shipped in other games.

mod support;

use fray::rules::{Event, Outcome, Side};
use support::{Battle, battle};

const DUMMY: &str = "(health: 1000000, attack: 1)";

const KIT: &str = r#"
    rules: (max_rounds: 6),
    statuses: {
        "Stun": (tags: ["Bad"], flags: [SkipTurn]),
        "Poison": (tags: ["Bad"], stacking: UpTo(2), triggers: [(on: TurnStart, effects: [Hurt(amount: 5)])]),
        "Counter": (triggers: [(on: WhenStruck, target: Other, per_round: 1, effects: [Strike(power: 1.0)])]),
        "Thorns": (triggers: [(on: WhenStruck, target: Other, effects: [Hurt(amount: 50)])]),
        "Drain": (triggers: [(on: AfterStriking, effects: [Restore(amount: "damage")])]),
        "Regrowth": (triggers: [(on: TurnEnd, effects: [Heal(amount: 99)])]),
        "Echo": (triggers: [(on: WhenDamaged, target: Other, effects: [Hurt(amount: 1)])]),
        "Mirror": (triggers: [(on: WhenDamaged, target: Other, effects: [Hurt(amount: 1)])]),
        "Brood": (triggers: [(on: Death, effects: [Summon(creature: "Rat", count: 2)])]),
        "Guardian": (triggers: [(on: WhenStruck, of: Allies, target: Subject, effects: [Shield(amount: 3)])]),
        "Feeble": (stacking: UpTo(9), modifiers: [Plus("multiplier", -0.7), Plus("attack", -99)]),
        "Blessed": (modifiers: [Plus("roll_min", 50)]),
        "Keen": (modifiers: [Times("multiplier", 1.15)]),
        "Odd": (modifiers: [Times("attack", 1.5), Plus("attack", 2)]),
        "Giant": (modifiers: [Times("health", 2)]),
        "Fiery": (modifiers: [Dealt("Fire", 2), Taken("Fire", 0.25)]),
        "Taunt": (flags: [Taunt]),
        "Hidden": (flags: [Untargetable]),
        "Pure": (flags: [Immune("Bad")]),
    },
    abilities: {
        "Bash": (charges: 1, effects: [Apply(status: "Stun", turns: 1), Strike()]),
        "Sting": (charges: 1, effects: [Apply(status: "Poison", turns: 3)]),
        "Spit": (effects: [Apply(status: "Poison", turns: 9)]),
        "Sweep": (target: Foes(), cooldown: 2, tags: ["Fire"], effects: [Strike(power: 0.5)]),
        "Blast": (target: Everyone, effects: [Hurt(amount: 999)]),
        "Mend": (target: Allies(count: 1), effects: [Heal(amount: 99)]),
        "Sip": (effects: [Strike(), On(target: Me, effects: [Heal(amount: "damage / 2")])]),
    },
    creatures: {"Rat": (health: 9, attack: 1, speed: 99)},
"#;

fn fight(first: &str, second: &str) -> Battle {
    battle(KIT, first, second)
}

fn first_strike(rule: &str, attacker: &str, target: &str) -> i64 {
    battle(&format!("rules: (damage: {rule}, max_rounds: 1),"), attacker, target).damage_by(1)[0]
}

fn is_hurt(event: &Event) -> bool {
    matches!(event, Event::Hurt { .. })
}

#[test]
fn ties_in_speed_and_hp_go_to_the_lower_id() {
    let battle = fight(
        "(id: 8, health: 9, attack: 9), (health: 9, attack: 9)",
        "(id: 6, health: 9, attack: 9), (id: 3, health: 9, attack: 9)",
    );
    assert_eq!(battle.strikes(), [(1, 3, 9), (6, 1, 9), (8, 6, 9)]);
}

#[test]
fn multipliers_are_exact_and_come_before_defense() {
    assert_eq!(fight("(health: 9, attack: 100, traits: [\"Keen\"])", DUMMY).damage_by(1)[0], 115);
    assert_eq!(
        first_strike("Subtract", "(health: 9, attack: 100, multiplier: 0.29)", "(health: 99, attack: 1, defense: 4)"),
        25
    );
    assert_eq!(first_strike("Subtract", "(count: 7, health: 9, attack: 1)", "(health: 99, attack: 1, defense: 4)"), 7);
}

#[test]
fn heroes3_scales_the_roll_by_the_lead_in_attack_within_its_caps() {
    let damage = |attack: u32, defense: u32| {
        let target = format!("(health: 9999, attack: 1, defense: {defense}, roll: (1, 1))");
        first_strike("Heroes3", &format!("(count: 10, health: 99, attack: {attack}, roll: (9, 9))"), &target)
    };
    assert_eq!([damage(5, 5), damage(8, 5), damage(5, 8), damage(200, 0), damage(0, 200)], [90, 103, 83, 450, 27]);
}

#[test]
fn formulas_are_exact_total_and_saturating() {
    let cases = [
        ("2 + 3 * 4 - -1", 15),
        ("100 * 1.15", 115),
        ("7 / 0 + sqrt(-4) + sqrt(81)", 9),
        ("ceil(1.2) + floor(-1.2) + min(9, 4, 6) + max(1, 2)", 6),
        ("10 * (not 1 > 2 and (0 or user.id == 1))", 10),
        ("1 - target.max_hp", 0),
        ("target.hp * target.hp * target.hp * target.hp * target.hp * target.hp * target.hp", 1_000_000_000_000_000),
    ];
    for (formula, damage) in cases {
        assert_eq!(
            first_strike(&format!("Formula({formula:?})"), "(health: 9, attack: 1, speed: 1)", DUMMY),
            damage,
            "{formula}"
        );
    }
}

#[test]
fn the_largest_stack_does_not_overflow() {
    let giant = "(count: 1000000, health: 1000000, attack: 1000000, roll: (1000000, 1000000), multiplier: 100, crit_chance: 1, crit_multiplier: 100)";
    assert_eq!(first_strike("Subtract", giant, DUMMY), 1_000_000_000_000_000);
}

#[test]
fn sums_come_before_products_and_damage_is_floored_once() {
    assert_eq!(fight("(count: 2, health: 9, attack: 3, traits: [\"Odd\"])", DUMMY).damage_by(1)[0], 15);
}

#[test]
fn healing_faster_than_harm_is_a_timeout() {
    let troll = "(health: 50, attack: 5, traits: [\"Regrowth\"])";
    assert_eq!(fight(troll, troll).outcome(), Outcome::Timeout);
}

#[test]
fn triggers_that_feed_each_other_stop_the_battle_and_are_named() {
    let [echo, mirror] = ["Echo", "Mirror"].map(|name| format!("(health: 1000000, attack: 1, traits: [{name:?}])"));
    assert_eq!(fight(&echo, &mirror).outcome(), Outcome::Runaway(vec!["Echo".into(), "Mirror".into()]));
}

#[test]
fn a_fighter_killed_by_its_own_poison_does_not_act() {
    let battle = fight("(health: 5, attack: 1, speed: 9, traits: [\"Poison\"]), (health: 99, attack: 1)", DUMMY);
    assert!(battle.rounds_in_which_acted(1).is_empty());
}

#[test]
fn both_teams_dying_is_a_draw() {
    assert_eq!(
        fight("(health: 9, attack: 1, abilities: [\"Blast\"])", "(health: 9, attack: 1)").outcome(),
        Outcome::Draw
    );
}

#[test]
fn thorns_answer_a_killing_blow_and_deaths_go_by_id() {
    let battle = fight("(health: 9, attack: 99)", "(health: 9, attack: 1, traits: [\"Thorns\"])");
    assert_eq!((battle.deaths(), battle.outcome()), (vec![(1, 2), (2, 1)], Outcome::Draw));
}

#[test]
fn the_stunned_and_the_dead_do_not_counter_and_no_counter_is_countered() {
    let fencer = "(health: 20, attack: 3, traits: [\"Counter\"])";
    assert_eq!(
        fight("(health: 99, attack: 2, abilities: [\"Bash\"])", fencer).strikes()[..3],
        [(1, 2, 2), (1, 2, 2), (2, 1, 3)]
    );
    assert_eq!(fight("(health: 99, attack: 20)", fencer).strikes(), [(1, 2, 20)]);
    assert_eq!(fight(fencer, fencer).strikes()[..5], [(1, 2, 3), (2, 1, 3), (2, 1, 3), (1, 2, 3), (1, 2, 3)]);
}

#[test]
fn durations_do_not_depend_on_who_is_faster() {
    for speed in [0, 9] {
        let against = |ability: &str| {
            fight(
                &format!("(health: 99, attack: 1, speed: {speed}, abilities: [{ability:?}])"),
                "(health: 99, attack: 1, speed: 5)",
            )
        };
        assert_eq!(against("Bash").rounds_in_which_acted(2).len(), 5);
        assert_eq!(against("Sting").rounds_of(is_hurt).len(), 3);
    }
}

#[test]
fn copies_of_a_status_tick_apart_up_to_its_limit_and_kill_for_their_source() {
    let battle = fight("(health: 99, attack: 1, abilities: [\"Spit\"])", "(health: 35, attack: 1)");
    assert_eq!((battle.rounds_of(is_hurt), battle.deaths()), (vec![1, 2, 2, 3, 3, 4, 4], vec![(2, 1)]));
}

#[test]
fn a_cooldown_counts_skipped_turns() {
    let battle =
        fight("(health: 99, attack: 2, abilities: [\"Sweep\"])", "(health: 99, attack: 1, abilities: [\"Bash\"])");
    assert_eq!(battle.rounds_in_which_used("Sweep"), [1, 4]);
}

#[test]
fn reductions_never_heal_and_a_bonus_never_lifts_the_lowest_roll_past_the_highest() {
    assert_eq!(fight("(health: 9, attack: 9, traits: [\"Feeble\", \"Feeble\"])", DUMMY).damage_by(1), [1; 6]);
    assert_eq!(fight("(health: 9, attack: 0, roll: (1, 8), traits: [\"Blessed\"])", DUMMY).damage_by(1), [8; 6]);
}

#[test]
fn a_drain_heals_by_the_hp_really_removed() {
    let vampire = |kit: &str| fight(&format!("(health: 99, wounds: 90, attack: 70, {kit})"), "(health: 12, attack: 1)");
    assert_eq!(vampire("traits: [\"Drain\"]").healing(), [12]);
    assert_eq!(vampire("abilities: [\"Sip\"]").healing(), [6]);
}

#[test]
fn heal_mends_only_the_top_unit_and_classic_wastes_none() {
    let battle = fight("(count: 3, health: 10, attack: 1, abilities: [\"Mend\"])", "(health: 99, attack: 13)");
    assert_eq!((battle.healing(), battle.rounds_in_which_used("Mend")), (vec![3, 3], vec![2, 3]));
}

#[test]
fn taunt_and_untargetable_bind_only_abilities_with_a_count() {
    let foes = "(health: 50, attack: 1, traits: [\"Hidden\", \"Taunt\"]), (health: 60, attack: 1), (health: 70, attack: 1, traits: [\"Taunt\"])";
    let battle = fight("(health: 99, attack: 4, abilities: [\"Sweep\"])", foes);
    let targets: Vec<_> = battle.strikes().into_iter().filter(|strike| strike.0 == 1).map(|strike| strike.1).collect();
    assert_eq!(targets[..4], [2, 3, 4, 4]);
    assert!(
        fight(DUMMY, "(health: 9, attack: 1, traits: [\"Hidden\"])")
            .0
            .iter()
            .any(|event| matches!(event, Event::Passed { .. }))
    );
}

#[test]
fn tags_scale_strikes_and_immunity_blocks_statuses() {
    let battle = fight(
        "(health: 99, attack: 40, abilities: [\"Sweep\"], traits: [\"Fiery\"])",
        "(health: 999, attack: 1, traits: [\"Fiery\"])",
    );
    assert_eq!(battle.damage_by(1)[..2], [10, 40]);
    let battle = fight("(health: 99, attack: 1, abilities: [\"Bash\"])", "(health: 99, attack: 1, traits: [\"Pure\"])");
    assert_eq!(battle.rounds_in_which_acted(2).len(), 6);
}

#[test]
fn a_summon_keeps_its_team_alive_under_the_next_id_and_acts_from_the_next_round() {
    let battle = fight("(id: 7, health: 99, attack: 10)", "(health: 9, attack: 1, traits: [\"Brood\"])");
    assert_eq!((battle.rounds_in_which_acted(8), battle.outcome()), (vec![2, 3], Outcome::Win(Side::First)));
}

#[test]
fn a_trigger_can_shield_the_ally_whose_event_it_answers() {
    let battle =
        fight("(health: 99, attack: 5)", "(health: 9, attack: 1), (health: 99, attack: 1, traits: [\"Guardian\"])");
    assert_eq!(battle.rounds_of(|event| matches!(event, Event::Died { .. })), [3]);
}

#[test]
fn a_modifier_of_health_resizes_every_unit() {
    let battle = fight("(count: 3, health: 10, attack: 1, traits: [\"Giant\"])", DUMMY);
    assert!(matches!(battle.0[0], Event::Joined { count: 3, hp: 60, .. }));
}

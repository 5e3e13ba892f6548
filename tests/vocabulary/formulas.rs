//! The words, operators and functions of formulas.

use crate::support::battle;
use crate::{DUMMY, USER, hurt_amounts, with_ability};

const STATUSES: &str = r#"tags: ["Undead"], statuses: {
    "Blessed": (tags: ["Holy"], modifiers: [Plus("attack", 5), Times("defense", 2)]),
    "Soaked": (tags: ["Water"]),
},"#;

/// The damage of a `Hurt` of this amount that follows some effects, each of which ends in a comma.
fn read(effects: &str, formula: &str, user: &str, foe: &str) -> i64 {
    let ability = format!(r#"tags: ["Fire"], effects: [{effects} Hurt(amount: "{formula}")]"#);
    let amounts = hurt_amounts(&battle(&with_ability(1, STATUSES, &ability), user, foe));
    amounts[amounts.len() - 1]
}

/// The value of a formula, floored. It may be as low as -999.
fn value(formula: &str) -> i64 {
    read("", &format!("1000 + ({formula})"), USER, DUMMY) - 1000
}

#[test]
fn user_and_target_read_every_stat_and_total() {
    let stats = r#"count: 3, health: 20, wounds: 4, attack: 5, defense: 6, speed: 7, roll: (8, 9), multiplier: 1.1,
        evasion: 0.2, crit_chance: 0.3, crit_multiplier: 2.5, cost: 12, stats: {"mana": 1.3}"#;
    let user = format!(r#"({stats}, id: 14, basic: "X")"#);
    let foe = format!("({stats}, id: 14)");
    let fast = r#"(health: 100, attack: 10, speed: 99, basic: "X")"#;
    let tenfold = [
        ("id", 140),
        ("count", 30),
        ("health", 200),
        ("hp", 560),
        ("max_hp", 600),
        ("attack", 50),
        ("defense", 60),
        ("speed", 70),
        ("roll_min", 80),
        ("roll_max", 90),
        ("multiplier", 11),
        ("evasion", 2),
        ("crit_chance", 3),
        ("crit_multiplier", 25),
        ("cost", 120),
        ("mana", 13),
    ];
    for (word, shown) in tenfold {
        assert_eq!(read("", &format!("user.{word} * 10"), &user, DUMMY), shown, "user.{word}");
        assert_eq!(read("", &format!("target.{word} * 10"), fast, &foe), shown, "target.{word}");
    }
}

#[test]
fn count_hp_and_shield_follow_the_battle_and_max_hp_and_cost_do_not() {
    let stack = "(count: 5, health: 10, attack: 1, cost: 3)";
    let effects = "Hurt(amount: 24), Shield(amount: 8),";
    for (word, shown) in [("count", 3), ("hp", 26), ("shield", 8), ("max_hp", 50), ("cost", 3)] {
        assert_eq!(read(effects, &format!("target.{word}"), USER, stack), shown, "{word}");
    }
}

#[test]
fn a_stat_is_read_at_its_effective_value_under_any_of_its_names() {
    let user = r#"(hp: 9, atk: 2, def: 3, spd: 4, basic: "X", traits: ["Blessed"])"#;
    for (word, shown) in [("health", 9), ("attack", 7), ("atk", 7), ("def", 6), ("defence", 6), ("spd", 4)] {
        assert_eq!(read("", &format!("user.{word}"), user, DUMMY), shown, "{word}");
    }
}

#[test]
fn round_counts_from_one() {
    let fields = with_ability(3, "", r#"effects: [Hurt(amount: "round")]"#);
    assert_eq!(hurt_amounts(&battle(&fields, USER, DUMMY)), [1, 2, 3]);
}

#[test]
fn damage_is_the_hp_that_the_latest_harm_removed() {
    assert_eq!(read("Shield(amount: 3), Strike(),", "damage", USER, DUMMY), 7);
    assert_eq!(read("Strike(), Hurt(amount: 4),", "damage", USER, DUMMY), 4);
}

#[test]
fn each_target_has_its_own_damage() {
    let fields = with_ability(1, "", r#"target: Foes(), effects: [Strike(), Hurt(amount: "damage")]"#);
    let foes = format!("{DUMMY}, (health: 99, attack: 1, defense: 6)");
    assert_eq!(battle(&fields, USER, &foes).hurts(), [(2, 10), (3, 4)]);
}

#[test]
fn a_damage_rule_reads_the_strikes_roll_and_whole_multiplier() {
    let fields = r#"rules: (max_rounds: 1, damage: Formula("roll * 100 + multiplier")),
        abilities: {"X": (effects: [Strike(power: 3)])},"#;
    let user = r#"(count: 2, health: 9, attack: 1, roll: (4, 4), multiplier: 5, crit_chance: 1, basic: "X")"#;
    // The roll is 2 × 4, and the multiplier 5 × 3 × 2.
    assert_eq!(battle(fields, user, DUMMY).damage_by(1), [830]);
}

#[test]
fn has_finds_a_fighters_tags_and_the_names_and_tags_of_its_statuses() {
    let user = r#"(health: 9, attack: 1, basic: "X", tags: ["Knight"], traits: ["Blessed"])"#;
    let cases = [
        ("user, 'Knight'", 1),
        ("user, 'KNIGHT'", 1),
        ("user, 'Blessed'", 1),
        ("user, 'Holy'", 1),
        ("user, 'Soaked'", 0),
        ("user, 'Undead'", 0),
        ("user, 'Fire'", 0),
        ("target, 'Soaked'", 1),
        ("target, 'Water'", 1),
        ("target, 'Knight'", 0),
        ("strike, 'Fire'", 1),
        ("strike, 'Holy'", 0),
    ];
    for (arguments, found) in cases {
        let formula = format!("10 + has({arguments})");
        assert_eq!(read(r#"Apply(status: "Soaked"),"#, &formula, user, DUMMY), 10 + found, "{arguments}");
    }
}

#[test]
fn has_reads_the_other_the_subject_and_the_strike_in_a_trigger() {
    let cases = [
        ("other, 'Knight'", 1),
        ("other, 'Squire'", 0),
        ("subject, 'Squire'", 1),
        ("subject, 'Knight'", 0),
        ("strike, 'Fire'", 1),
        ("strike, 'Knight'", 0),
    ];
    let user = r#"(health: 99, attack: 1, basic: "X", tags: ["Knight"])"#;
    let foes = r#"(health: 9, attack: 1, tags: ["Squire"]), (health: 99, attack: 1, traits: ["T"])"#;
    for (arguments, found) in cases {
        let trigger = format!(r#"on: WhenStruck, of: Allies, effects: [Hurt(amount: "10 + has({arguments})")]"#);
        let statuses = format!(r#"statuses: {{"T": (triggers: [({trigger})])}},"#);
        let fields = with_ability(1, &statuses, r#"tags: ["Fire"], effects: [Strike()]"#);
        assert_eq!(hurt_amounts(&battle(&fields, user, foes)), [10 + found], "{arguments}");
    }
}

#[test]
fn a_comparison_gives_one_or_zero() {
    // The digits are the results for 1, 2 and 3 against 2.
    for (operator, digits) in [("<", 100), ("<=", 110), (">", 1), (">=", 11), ("==", 10), ("!=", 101)] {
        let formula = format!("100 * (1 {operator} 2) + 10 * (2 {operator} 2) + (3 {operator} 2)");
        assert_eq!(value(&formula), digits, "{operator}");
    }
}

#[test]
fn any_value_but_zero_holds() {
    assert_eq!(value("true + true + false"), 2);
    for (condition, amount) in [("-3", 1), ("0.0001", 1), ("0", 2), ("not 7", 2), ("2 and 0", 2), ("0 or -2", 1)] {
        let effects = format!(r#"If(when: "{condition}", then: [Hurt(amount: 1)], else: [Hurt(amount: 2)])"#);
        let fields = with_ability(1, "", &format!("effects: [{effects}]"));
        assert_eq!(hurt_amounts(&battle(&fields, USER, DUMMY)), [amount], "{condition}");
    }
}

#[test]
fn operators_bind_in_order_and_from_the_left() {
    let cases = [
        ("-2 + 5", 3),
        ("20 - 6 / 2", 17),
        ("20 - 6 - 2", 12),
        ("24 / 4 * 2", 12),
        ("3 == 1 + 2", 1),
        ("not 1 == 2", 1),
        ("not 0 and 0", 0),
        ("1 or 1 and 0", 1),
    ];
    for (formula, result) in cases {
        assert_eq!(value(formula), result, "{formula}");
    }
}

#[test]
fn each_function_gives_its_value() {
    let cases = [
        ("min(3, -2)", -2),
        ("max(1, 9, 4)", 9),
        ("floor(2.9) * 10", 20),
        ("floor(-2.1) * 10", -30),
        ("ceil(2.1) * 10", 30),
        ("ceil(-2.9) * 10", -20),
        ("ceil(2) * 10", 20),
        ("sqrt(2) * 1000", 1414),
    ];
    for (formula, result) in cases {
        assert_eq!(value(formula), result, "{formula}");
    }
}

#[test]
fn numbers_are_rounded_to_four_places_and_products_and_quotients_are_truncated() {
    assert_eq!(value("0.66666 * 10000"), 6667);
    assert_eq!(value("2 / 3 * 10000"), 6666);
    assert_eq!(value("0.0019 * 0.1 * 10000"), 1);
}

#[test]
fn a_result_is_clamped_to_what_its_field_allows() {
    let fields = with_ability(1, "", r#"effects: [Strike(power: "user.attack * 50")]"#);
    assert_eq!(battle(&fields, USER, DUMMY).damage_by(1), [1000]);
    assert_eq!(read(r#"Hurt(amount: 9), Hurt(amount: "-user.attack"),"#, "target.hp", USER, DUMMY), 991);
}

#[test]
fn if_abs_mod_and_pow() {
    let cases = [
        ("if(2 > 1, 5, 7)", 5),
        ("if(0, 5, if(-0.5, 6, 7))", 6),
        ("abs(-3.5) * 2 + abs(4)", 11),
        ("mod(7, 3)", 1),
        ("mod(-7, 3)", 2),
        ("mod(7, -3)", -2),
        ("mod(-6, 3)", 0),
        ("mod(5.5, 2) * 10", 15),
        ("mod(7, 0)", 0),
        ("pow(2, 10)", 1024),
        ("pow(-2, 3)", -8),
        ("pow(0, 0)", 1),
        ("pow(3, 40) - 3 * pow(3, 39)", 0),
        ("pow(0.7, 2) * 10000", 4900),
        ("pow(1.1, 10) * 10000", 25937),
        ("pow(1.5, 5) * 10000", 75937),
        ("pow(2, -2) * 100", 25),
        ("pow(27, 0.5) * 100", 519),
        ("pow(-8, 0.5)", 0),
        ("pow(0, -1)", 0),
        ("pow(10, 99) == pow(9.5, 10000000000000)", 1),
        ("pow(-10, 99) == -pow(10, 99)", 1),
    ];
    for (formula, expected) in cases {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn stacks_counts_the_copies_of_a_status() {
    let statuses = r#"statuses: {"Bleed": (tags: ["Wound"], stacking: UpTo(3)), "Cut": (tags: ["Wound"])},"#;
    let bleed = r#"Apply(status: "Bleed"),"#.repeat(4);
    let amount = "100 * stacks(target, 'Bleed') + 10 * stacks(target, 'Wound') + stacks(user, 'Bleed')";
    let ability = format!(r#"effects: [{bleed} Apply(status: "Cut"), Hurt(amount: "{amount}")]"#);
    assert_eq!(hurt_amounts(&battle(&with_ability(1, statuses, &ability), USER, DUMMY)), [340]);
}

#[test]
fn count_and_sum_go_over_the_living() {
    let allies = r#"(health: 100, attack: 10, speed: 9, basic: "X"), (health: 30, attack: 2, tags: ["Undead"])"#;
    let foes = "(health: 1, attack: 1), (health: 5000, attack: 3), (health: 6000, attack: 4)";
    // The weakest foe dies before the formula is read.
    let kill = r#"Hurt(amount: 1), On(target: Foes(count: 1, prefer: HighestHp), effects: [Hurt(amount: "FORMULA")])"#;
    let cases = [
        ("count(allies)", 2),
        ("count(foes)", 2),
        ("count(everyone, each.attack)", 4),
        ("count(everyone, each.attack < target.attack)", 2),
        ("count(allies, has(each, 'Undead'))", 1),
        ("sum(allies, each.hp)", 130),
        ("sum(foes, each.attack * user.attack)", 70),
        ("sum(everyone, each.attack) + count(foes, each.hp > 5500)", 20),
    ];
    for (formula, expected) in cases {
        let ability = format!("effects: [{}]", kill.replace("FORMULA", formula));
        assert_eq!(hurt_amounts(&battle(&with_ability(1, "", &ability), allies, foes)), [1, expected], "{formula}");
    }
}

#[test]
fn a_misused_function_is_named() {
    let cases = [
        ("each.hp", "`each` means nothing here"),
        ("count(foes, 1) + stacks(each, 'X')", "`each` means nothing here"),
        ("sum(foes, count(allies))", "`count` cannot stand inside"),
        ("sum(enemies, 1)", "allies, foes, everyone"),
        ("sum(foes)", "expected `,`"),
        ("if(1, 2)", "expected `,`"),
        ("pow(1, 2, 3)", "expected `)`"),
        ("stacks(strike, 'X')", "unknown name `strike`"),
        ("count + 1", "whose `count`?"),
    ];
    for (formula, words) in cases {
        let fields = with_ability(1, "", &format!(r#"effects: [Hurt(amount: "{formula}")]"#));
        let error = fray::Scenario::parse(&crate::text(&fields, USER, DUMMY)).unwrap_err();
        crate::support::assert_says(&error.to_string(), &[words]);
    }
}

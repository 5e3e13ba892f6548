//! A creature that starts from another.

use crate::support::{Folder, assert_says, battle, text};
use crate::{DUMMY, USER, hurt_amounts, with_ability};

/// The child comes before its parent.
const FAMILY: &str = r#"
    statuses: {"Keen": (modifiers: [Plus("attack", 1)]), "Cruel": (modifiers: [Plus("attack", 2)])},
    creatures: {
        "Alpha": (extends: "wolf", attack: 20, traits: ["Cruel"], stats: {"rage": 2}),
        "Wolf": (extends: "Beast", health: 30, traits: ["Keen"]),
        "Beast": (count: 3, attack: 5, roll: (4, 4), stats: {"rage": 1, "fur": 6}, faction: "Wild"),
    },"#;

fn refusal(creatures: &str) -> String {
    let file = text(&format!("creatures: {{{creatures}}},"), DUMMY, DUMMY);
    fray::Scenario::parse(&file).unwrap_err().to_string()
}

#[test]
fn numbers_replace_and_lists_add() {
    let fields = with_ability(1, FAMILY, r#"effects: [Hurt(amount: "user.hp + 100 * user.rage + 1000 * user.fur")]"#);
    // 3 units, each with 20 attack, 1 and 2 from traits, and a roll of 4.
    assert_eq!(battle(&fields, r#"(creature: "Alpha")"#, DUMMY).damage_by(1), [81]);
    assert_eq!(battle(&fields, r#"(creature: "Wolf")"#, DUMMY).damage_by(1), [30]);
    assert_eq!(hurt_amounts(&battle(&fields, r#"(creature: "Alpha", basic: "X")"#, DUMMY)), [6290]);
}

#[test]
fn a_summon_has_its_inherited_count() {
    let ability = r#"effects: [Summon(creature: "Alpha"), Hurt(amount: "sum(allies, each.count)")]"#;
    assert_eq!(hurt_amounts(&battle(&with_ability(1, FAMILY, ability), USER, DUMMY)), [4]);
}

#[test]
fn paths_and_replays_follow_the_family() {
    let folder = Folder::new();
    folder.write("family.ron", format!("({FAMILY})"));
    folder.write("a.ron", text(r#"uses: ["family.ron"],"#, r#"(creature: "Alpha")"#, DUMMY));
    assert_says(&folder.out("run a.ron --set Beast.count=1 --record a.replay.ron"), &["for 27"]);
    assert_says(&folder.out("run a.replay.ron"), &["for 27"]);
    assert_says(&folder.refusal("run a.ron --set creatures.Alpha.roll_max=3"), &["the lowest `roll` is above"]);
    assert_says(&folder.refusal("run a.ron --set teams.0.0.roll_max=3"), &["the lowest `roll` is above"]);
}

#[test]
fn a_loop_or_an_unknown_parent_is_named() {
    assert_says(&refusal(r#""A": (extends: "B"), "B": (extends: "A")"#), &["extends itself: A → B → A"]);
    assert_says(&refusal(r#""A": (extends: "A")"#), &["extends itself: A → A"]);
    assert_says(&refusal(r#""Wolf": (), "A": (extends: "Wolff")"#), &["unknown creature `Wolff`", "`Wolf`"]);
}

#[test]
fn inheritance_has_limits() {
    let chain = |length: usize| {
        let links: String = (0..length).map(|link| format!(r#""C{link}": (extends: "C{}"),"#, link + 1)).collect();
        format!(r#"{links} "C{length}": (health: 9, attack: 7)"#)
    };
    let fields = format!("rules: (max_rounds: 1), creatures: {{{}}},", chain(16));
    assert_eq!(battle(&fields, r#"(creature: "C0")"#, DUMMY).damage_by(1), [7]);
    assert_says(&refusal(&chain(17)), &["limit of 16"]);

    let tags: String = (0..1000).map(|tag| format!(r#""T{tag}","#)).collect();
    let children: String = (0..1001).map(|child| format!(r#""C{child}": (extends: "P"),"#)).collect();
    assert_says(&refusal(&format!(r#"{children} "P": (tags: [{tags}])"#)), &["limit of 1,000,000"]);
}

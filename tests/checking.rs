//! `fray check` passes only what plays, and warns of what can never happen.

mod support;

use support::{Folder, assert_says, text};

const RAT: &str = "(health: 5, attack: 1)";

fn warnings(fields: &str) -> String {
    let run = Folder::new().write("a.ron", text(fields, RAT, RAT)).run("check a.ron");
    assert_eq!((run.code, &*run.out), (0, "ok  a.ron\n"), "{run:?}");
    run.err
}

fn status(trigger: &str) -> String {
    format!(r#"creatures: {{"Rat": {RAT}}}, statuses: {{"X": (triggers: [({trigger})])}},"#)
}

fn ability(fields: &str) -> String {
    format!(r#"abilities: {{"X": ({fields})}},"#)
}

#[test]
fn an_effect_that_can_never_happen_is_warned_of_where_it_stands() {
    let stunned = status("on: WhenStruck, target: Other, effects: [\nStrike()]")
        .replace("(triggers", "(flags: [SkipTurn], triggers");
    let cases = [
        (status("on: Death, effects: [\nRestore(amount: 5)]"), "its target is dead"),
        (status("on: Death, target: Foes(), effects: [On(target: Me, effects: [\nShield(amount: 5)])]"), "is dead"),
        (status("on: Death, of: Allies, target: Subject, effects: [\nHeal(amount: 5)]"), "is dead"),
        (status("on: Kill, target: Other, effects: [Chance(odds: 0.5, then: [\nHurt(amount: 5)])]"), "is dead"),
        (status("on: Death, target: Other, effects: [\nStrike()]"), "the dead do not strike"),
        (stunned, "`SkipTurn`"),
        (ability("effects: [\nChance(odds: 0, then: [Strike()])]"), "the `then`"),
        (ability("effects: [\nIf(when: \"2 > 1\", then: [], else: [Strike()])]"), "the `else`"),
        (ability("effects: [\nCleanse(tag: \"Wet\")]"), "no status has"),
        (ability("effects: [Strike(power:\n0.00001)]"), "read as 0"),
        (ability("target: Foes(prefer:\nFirst), effects: []"), "`prefer` does nothing"),
        ("expect: [\nWinRate(team: \"A\", min: 0)],".into(), "checks nothing"),
    ];
    for (fields, why) in cases {
        assert_says(&warnings(&fields), &["warning", "a.ron:2:1", why]);
    }
    assert_says(&warnings(&status("on: TurnEnd, per_battle: 0, effects: []")), &["can never fire"]);
    assert_says(&warnings(&ability("requires: \"false\", effects: []")), &["can never be used"]);
}

#[test]
fn what_the_dying_can_do_is_not_warned_of_and_neither_is_any_built_in_file() {
    let last_words = r#"on: Death, effects: [Summon(creature: "Rat"), On(target: Other, effects: [Hurt(amount: 5)])]"#;
    assert_eq!(warnings(&status(last_words)), "");
    assert_eq!(warnings(&status("on: Death, of: Allies, effects: [Restore(amount: 5)]")), "");
    let run = Folder::new().run(&format!("check {}/assets", env!("CARGO_MANIFEST_DIR")));
    assert_eq!((run.code, &*run.err), (0, ""));
}

#[test]
fn survivors_of_someone_who_is_not_in_the_battle_plays_but_is_no_test() {
    let folder = Folder::new();
    let write = |who: &str, traits: &str| {
        let fields = format!(
            r#"{} expect: [Survivors(fighter: {who}, max: 0)],"#,
            status(r#"on: Death, effects: [Summon(creature: "Rat")]"#)
        );
        folder.write(
            "a.ron",
            text(&fields, "(health: 99, attack: 9)", &format!("(health: 5, attack: 1, traits: [{traits}])")),
        )
    };
    for who in ["\"Rat\"", "3"] {
        assert_says(&write(who, "").refusal("check a.ron"), &["a.ron:1:", "battle"]);
        assert_eq!((folder.run("test a.ron").code, folder.run("run a.ron").code), (2, 0));
        write(who, "\"X\"").out("test a.ron");
    }
    assert_says(&write("4", "\"X\"").run("test a.ron").out, &["FAIL", "no such fighter was summoned"]);
}

#[test]
fn a_missing_golden_log_or_a_picture_that_cannot_be_drawn_fails_the_check() {
    let folder = Folder::new();
    folder.write("a.ron", text("expect: [Log(format: Story, file: \"gone.log\")],", RAT, RAT));
    assert_says(&folder.refusal("check a.ron"), &["a.ron:1:", "gone.log"]);
    folder.write("a.ron", text("", "(health: 5, attack: 1, art: \"a.svg\")", RAT));
    for (content, why) in [
        ("<text><tspan>Orc</tspan></text>".into(), "convert the text to paths"),
        ("<image xlink:href='orc.png'/>".into(), "picture inside"),
        ("<rect".into(), "not well-formed"),
        ("<g>".repeat(9_999), "limit"),
    ] {
        assert_says(&folder.write("a.svg", format!("<svg>{content}</svg>")).refusal("check a.ron"), &["a.ron:1:", why]);
    }
    assert_eq!(folder.write("a.svg", "<svg><title>Orc</title><use href='#a'/></svg>").run("check a.ron").err, "");
}

/// A campaign of two battles against rats, with more fields for itself, its first battle and its second foes.
fn campaign(fields: &str, first: &str, second: &str) -> String {
    format!(
        r#"Campaign({fields} creatures: {{"Man": (health: 50, attack: 20, traits: ["Own"]), "Wisp": (health: 1, attack: 1, traits: ["Zap"])}},
        statuses: {{"Own": OWN, "Call": (triggers: [(on: Death, effects: [Summon(creature: "Wisp")])]),
            "Zap": (triggers: [(on: TurnEnd, target: Foes(), effects: [Strike(damage: Heroes3)])])}},
        army: [(creature: "Man")],
        battles: [(name: "One", {first} foes: (fighters: [(health: 5, attack: 1, tags: ["Moss"])])), (name: "Two", foes: ({second}))])"#
    )
}

#[test]
fn a_campaign_is_refused_if_any_of_its_battles_would_be() {
    let rats = format!("fighters: [{RAT}]");
    let cases = [
        ("()", "", "fighters: [(id: 7, health: 9, attack: 5), (id: 7, health: 9, attack: 5)]", "id 7 is repeated"),
        ("()", "", "fighters: [(health: 9, attack: 5, art: \"gone.png\")]", "no `art` file"),
        ("()", "", &format!("name: \"your army\", {rats}"), "the player's team"),
        ("()", "", "fighters: [(health: 9, attack: 5, traits: [\"Call\"])]", "`Wisp` can be summoned"),
        ("()", "rewards: [Upgrade(\"Call\")],", &rats, "`Wisp` can be summoned"),
        ("()", "rewards: [Upgrade(\"Zap\")],", &rats, "`Man` needs a `roll`"),
        (
            "(modifiers: [Plus(\"rage\", 1)])",
            "",
            "fighters: [(health: 9, attack: 5, stats: {\"rage\": 1})]",
            "only some",
        ),
    ];
    for (own, first, second, why) in cases {
        let file = campaign("", first, second).replace("OWN", own);
        assert_says(&Folder::new().write("c.ron", file).refusal("check c.ron"), &["c.ron:", why]);
    }
}

#[test]
fn a_campaigns_stats_and_tags_hold_in_every_battle() {
    let own = r#"(modifiers: [Plus("rage", 1)], triggers: [(on: Kill, when: "has(other, 'Boss')", effects: [])])"#;
    let second = r#"fighters: [(health: 9, attack: 5, tags: ["Boss"], stats: {"rage": 1, "fury": 2})]"#;
    let folder = Folder::new();
    folder.write("c.ron", campaign("stats: [\"rage\"],", "", second).replace("OWN", own)).out("check c.ron");
    assert_eq!(folder.json("campaign c.ron --runs 2")["wins"][0][1], serde_json::json!([2, 2]));
}

#[test]
fn a_runaway_in_a_campaign_is_an_error_and_no_defeat() {
    let own = "(triggers: [(on: WhenDamaged, effects: [Heal(amount: 99), Hurt(amount: 1)])])";
    let file = campaign("", "", "fighters: [(health: 99, attack: 1)]").replace("OWN", own);
    assert_says(&Folder::new().write("c.ron", file).refusal("campaign c.ron --runs 2"), &["`Two`", "\"Own\""]);
}

#[test]
fn a_timeout_in_a_campaign_is_told_from_a_defeat() {
    let file = campaign("rules: (max_rounds: 2),", "", "fighters: [(health: 999, attack: 1)]").replace("OWN", "()");
    let folder = Folder::new();
    assert_says(&folder.write("c.ron", file).out("campaign c.ron --runs 2"), &["8 in a timeout"]);
    assert_eq!(folder.json("campaign c.ron --runs 2")["timeouts"][0][1], serde_json::json!([0, 2]));
}

//! Loading, paths, ranges and export all follow the format's types.

mod support;

use fray::{
    Scenario,
    battle::Headless,
    format::{self, Effect, Fighter, NumberRange, Team},
    rules::Event,
    scenario::{Origin, Sources},
};
use support::{assert_says, scenario};

const FILE: &str = r#"(
    stats: ["mana"],
    abilities: {"Zap": (effects: [Chance(odds: 0.5, then: [Hurt(amount: 3)])])},
    statuses: {"Thorns": (triggers: [(on: WhenStruck, effects: [Hurt(amount: 1)])])},
    teams: [
        (name: "A", fighters: [(name: "Imp", health: 10, attack: 3, traits: ["Thorns"])]),
        (name: "B", fighters: [(health: 20, attack: 1)]),
    ],
)
"#;

fn events(scenario: &Scenario, seed: u64) -> Vec<Event> {
    Headless::new(scenario.setup.clone(), seed).collect()
}

#[test]
fn a_path_reaches_any_field_whether_it_is_written_or_not() {
    let cases = [
        ("Thorns.stacking", "UpTo(3)", "stacking: UpTo(3)"),
        ("Thorns.triggers.0.of", "Allies", "of: Allies"),
        ("Imp.basic", "Zap", r#"basic: "Zap""#),
        ("Imp.abilities", r#"["Zap"]"#, r#"abilities: ["Zap"]"#),
        ("Zap.effects.0.else", "[Heal(amount: 2)]", "else: [Heal(amount: 2)]"),
        ("Zap.effects.0.then.0.amount", "user.attack * 2", r#"amount: "user.attack * 2""#),
        ("Imp.mana", "4", r#"stats: {"mana": 4}"#),
    ];
    for (path, value, written) in cases {
        let mut sources = scenario(FILE).sources;
        sources.set(path, value).unwrap_or_else(|error| panic!("{path}: {error}"));
        let changed = sources.scenario().unwrap_or_else(|error| panic!("{path}: {error}"));
        assert_says(changed.sources.text(), &[written]);
    }
}

#[test]
fn a_number_has_the_range_of_its_field() {
    let range = |least, most, is_whole| NumberRange { ends: least..=most, is_whole };
    assert_eq!(NumberRange::of::<Fighter>("evasion"), Some(range(0, 1, false)));
    assert_eq!(NumberRange::of::<Fighter>("count"), Some(range(1, 1_000_000, true)));
    assert_eq!(NumberRange::of::<Fighter>("roll"), Some(range(0, 1_000_000, true)));
    assert_eq!(NumberRange::of::<Fighter>("stats"), Some(range(-1_000_000, 1_000_000, false)));
    assert_eq!(NumberRange::of::<Fighter>("name"), None);
    let numbers = scenario(FILE).sources.numbers("abilities.Zap");
    let ranges: Vec<_> = numbers.iter().map(|number| (&*number.label, number.range.is_whole)).collect();
    assert_eq!(ranges, [("Chance odds", false), ("Hurt amount", false)]);
    assert_eq!(numbers[0].range, range(0, 1, false));
}

fn built() -> format::Scenario {
    let zap =
        format::Ability { effects: vec![Effect::Hurt { amount: "user.attack + 4".into() }], ..Default::default() };
    let fighter = Fighter { health: Some(14), attack: Some(3), ..Fighter::default() };
    let zapper = Fighter { basic: Some("Zap".into()), speed: Some(9), ..fighter.clone() };
    format::Scenario {
        abilities: [("Zap".into(), zap)].into(),
        teams: [zapper, fighter].map(|fighter| Team { fighters: vec![fighter], ..Team::default() }).into(),
        ..Default::default()
    }
}

#[test]
fn a_scenario_can_be_built_as_a_value() {
    let scenario = Scenario::from_value(&built()).unwrap();
    assert_eq!(support::Battle(events(&scenario, 0)).hurts(), [(2, 7), (2, 7)]);
}

#[test]
fn what_ron_writes_of_a_value_loads() {
    let expected = events(&Scenario::from_value(&built()).unwrap(), 0);
    let pretty = ron::ser::PrettyConfig::new().struct_names(true);
    for text in [ron::to_string(&built()), ron::ser::to_string_pretty(&built(), pretty)] {
        assert_eq!(events(&scenario(&text.unwrap()), 0), expected);
    }
}

#[test]
fn a_value_is_checked_as_a_file_is() {
    let mut written = built();
    written.teams[0].fighters[0].evasion = Some(2.0);
    written.teams[1].fighters[0].basic = Some("Zop".into());
    let message = Scenario::from_value(&written).err().unwrap().to_string();
    assert_says(&message, &["evasion", "Zop", "Zap"]);
}

#[test]
fn every_built_in_scenario_survives_being_read_by_ron_and_written_again() {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut scenarios = 0;
    for file in std::fs::read_dir("assets/scenarios").unwrap() {
        let path = file.unwrap().path();
        let loaded = Sources::open(Origin::File(path.clone())).unwrap().scenario().unwrap();
        let value: format::Scenario = options.from_str(loaded.sources.text()).unwrap();
        let again = Scenario::from_value(&value).unwrap();
        assert_eq!(events(&again, 3), events(&loaded, 3), "{}", path.display());
        scenarios += 1;
    }
    assert!(scenarios >= 7, "{scenarios}");
}

#[test]
fn what_a_library_does_not_lend_may_be_wrong() {
    let library = r#"(abilities: {"Zap": (cooldown: -1)}, teams: [(fighters: [(health: 0, evasion: 0.00001)])])"#;
    let teams = "teams: [(fighters: [(health: 5, attack: 1)]), (fighters: [(health: 5, attack: 1)])]";
    let folder = support::Folder::new();
    folder.write("library.ron", library);
    folder.write("a.ron", format!(r#"(uses: ["library.ron"], abilities: {{"zap": (effects: [Strike])}}, {teams})"#));
    let run = folder.run("check a.ron");
    assert_eq!((run.code, run.err.contains("library.ron")), (0, false), "{}", run.err);
    folder.write("a.ron", format!(r#"(uses: ["library.ron"], {teams})"#));
    assert_says(&folder.refusal("check a.ron"), &["library.ron", "`cooldown` must be"]);
}

#[test]
fn a_wrong_field_hides_no_other_error_and_causes_none() {
    let text = r#"(
        statuses: {"Thorns": (triggers: [(on: Deth, target: Other, effects: [Apply(status: "first")])])},
        abilities: {"Zap": (effects: [
            Chance(odds: 50, then: [Apply(status: "second")]),
            On(target: Foe, effects: [Hurt(amount: "third.hp")]),
        ])},
        teams: [(fightrs: [(id: 5, health: 5, attack: 1)]), (fighters: [(health: 5, attack: 1)])],
        expect: [Survivors(fighter: 5, min: 1)],
    )"#;
    let message = support::Folder::new().write("a.ron", text).refusal("check a.ron");
    assert_says(&message, &["`Deth`", "`first`", "`odds`", "`second`", "`Foe`", "`third`", "`fightrs`"]);
    assert_eq!(message.matches("-->").count(), 7, "{message}");
}

//! Files as people save them, mistakes in them, and the limits.

mod support;

use fray::{Scenario, play::File, scenario::Origin, sim::Snapshot};
use support::{Folder, assert_says, generate::Generator, scenario, text};

const FOE: &str = "(health: 9, attack: 1)";

fn error(fields: &str, fighter: &str) -> String {
    Scenario::parse(&text(fields, fighter, FOE)).unwrap_err().to_string()
}

#[test]
fn a_mistake_in_a_fighter_names_its_place_and_its_cure() {
    let cases: [(&str, &[&str]); 11] = [
        ("(health: 9,\n  atack: 1)", &["scenario:2:3", "did you mean `attack`", "  atack: 1)"]),
        ("(health: 9.5, attack: 1)", &["`health` must be a whole number"]),
        ("(health: 9, attack: 1, multiplier: inf)", &["`multiplier` must be a number"]),
        ("(health: 9, hp: 9, attack: 1)", &["`health` is given twice"]),
        ("(health: 9)", &["needs `attack`"]),
        ("(health: 9, attack: 1, wounds: 9)", &["`wounds`", "0 to 8"]),
        ("(health: 9, attack: 1, roll: (5, 2))", &["lowest `roll`"]),
        ("Creature(health: 9, attack: 1)", &["expected `Fighter`"]),
        ("(id: 3, health: 9, attack: 1), (id: 3, health: 9, attack: 1)", &["id 3 is repeated"]),
        ("(name: “Orc”, health: 9, attack: 1)", &["straight quotes"]),
        ("", &["team `A` is empty"]),
    ];
    cases.into_iter().for_each(|(fighter, words)| assert_says(&error("", fighter), words));
}

#[test]
fn a_mistake_in_a_definition_is_found_even_if_nobody_uses_it() {
    let ability =
        |effect: &str| format!("statuses: {{\"Poison\": ()}}, abilities: {{\"X\": (effects: [\n{effect}])}},");
    let cases: [(String, &[&str]); 10] = [
        (ability("On(target: Foes(), effects: [Strike()]), Heal(amount: \"damage\")"), &["inside the `On`"]),
        (ability("Hurt(amount: \"2 * user.atack\")"), &["scenario:2:24", "did you mean `attack`"]),
        (ability("Hurt(amount: \"(1 + \")"), &["scenario:2:20", "expected a number"]),
        (ability("Hurt(amount: \"roll\")"), &["belongs in a damage rule"]),
        (ability("If(when: \"has(target, 'Posion')\", then: [])"), &["did you mean `Poison`"]),
        (ability("Apply(status: \"poisn\")"), &["did you mean `Poison`"]),
        (ability("Strik()"), &["did you mean `Strike`"]),
        (ability("On(target: Other, effects: [])"), &["belongs in a trigger"]),
        ("statuses: {\"A\": (), \"a\": ()},".into(), &["defined twice"]),
        ("rules: (damage: Heroes3),".into(), &["needs a `roll`"]),
    ];
    cases.into_iter().for_each(|(fields, words)| assert_says(&error(&fields, FOE), words));
}

#[test]
fn a_files_errors_come_in_one_run_up_to_a_hundred() {
    let count = |fighters| error("", &"(health: 0, attack: 1),\n".repeat(fighters)).matches("error:").count();
    assert_eq!([count(3), count(500)], [3, 100]);
}

#[test]
fn optional_spellings_give_the_same_battle() {
    let plain =
        text("creatures: {\"Orc\": (health: 30, attack: 4, defense: 1)},", "(creature: \"Orc\", speed: 2)", FOE);
    let fancy = "\u{feff}#![enable(implicit_some)]\r\nScenario(creatures: {\"Orc\": Creature(hp: 30.0, atk: Some(4), defence: 1,)},\r\n\
        teams: [Team(name: \"A\", fighters: [Fighter(id: None, creature: \"ORC\", spd: 0x2)]), (name: \"B\", fighters: [(health: 9, attack: 1)])])";
    let folder = Folder::new();
    assert_eq!(folder.write("a.ron", plain).out("run a.ron"), folder.write("b.ron", fancy).out("run b.ron"));
}

#[test]
fn every_number_that_ron_allows_is_read() {
    let fighter = |field: &str| scenario(&text("", &format!("(health: 9, {field})"), FOE)).setup;
    let first = |field: &str| Snapshot::new(fighter(field), 0).fighters()[0].clone();
    for fifty in
        ["50u32", "50i8", "50u128", "+50", "5_0", "50.", "5e1", "500e-1", "5.e1", "50f32", "0x32u8", "0o62", "b'2'"]
    {
        assert_eq!(first(&format!("attack: {fifty}")).attack.0, 50.0.into(), "{fifty}");
    }
    for half in [".5", "+.5", "0.5f32", ".5f64", "5e-1", ".05E+1", "Some(.5)"] {
        assert_eq!(first(&format!("attack: 1, multiplier: {half}")).multiplier.0, 0.5.into(), "{half}");
    }
    assert_says(&error("", "(health: 300u8, attack: 1)"), &["scenario:1:", "`health`"]);
    assert_says(&Folder::new().out("describe builtin:starter --set Volley.effects.0.power=.25"), &["25% power"]);
}

#[test]
fn brackets_and_numbers_in_strings_and_comments_are_only_text() {
    let noise = format!("{} .5 //", "(".repeat(200));
    let file = format!(
        "/* {noise} /* \" */ */ // {noise} \"\n{}",
        text(&format!("name: r#\"\"{noise}\"#,"), FOE, FOE).replace(&noise, ".5 // (")
    );
    assert_eq!(&*scenario(&file).name, "\".5 // (");
    assert_says(&error("/* never closed", FOE), &["scenario:1:2"]);
}

#[test]
fn a_line_break_in_a_string_is_the_same_however_lines_end() {
    let file = text("name: \"Two\nlines\\r\", rules: (damage: Formula(r\"1 +\n FORMULA\")),", FOE, FOE);
    for line_end in ["\n", "\r\n"] {
        let file = file.replace('\n', line_end);
        assert_eq!(&*scenario(&file.replace("FORMULA", "2")).name, "Two\\nlines");
        assert_says(&Scenario::parse(&file).unwrap_err().to_string(), &["scenario:3:2"]);
    }
}

#[test]
fn each_limit_admits_its_bound_and_refuses_one_more() {
    let fighter =
        |field: &'static str| move |size: usize| text("", &format!("(health: 9, attack: 1, {field}: {size})"), FOE);
    let formula = |formula: String| text(&format!("rules: (damage: Formula({formula:?})),"), FOE, FOE);
    let cases: [(usize, &dyn Fn(usize) -> String); 7] = [
        (1_000_000, &fighter("count")),
        (1_000_000, &fighter("speed")),
        (100, &fighter("multiplier")),
        (1_000, &|size| text("", &format!("{FOE},").repeat(size), FOE)),
        (64, &|size| formula(format!("{}1{}", "(".repeat(size), ")".repeat(size)))),
        (5_000, &|size| formula(format!("1{}", "+1".repeat(size - 1)))),
        (62, &|size| {
            let nested = format!("{}{}", "On(target: Me, effects: [".repeat(size), "])".repeat(size));
            text(&format!("abilities: {{\"X\": (effects: [{nested}])}},"), "(health: 9, attack: 1, basic: \"X\")", FOE)
        }),
    ];
    for (bound, make) in cases {
        Snapshot::new(scenario(&make(bound)).setup, 0).finish();
        assert_says(&Scenario::parse(&make(bound + 1)).unwrap_err().to_string(), &["limit"]);
    }
    let (folder, file) =
        (Folder::new(), |size: usize| format!("{}{}", text("", FOE, FOE), " ".repeat(size))[..size].to_string());
    folder.write("a.ron", file(16 << 20)).out("check a.ron");
    assert_says(&folder.write("a.ron", file((16 << 20) + 1)).refusal("check a.ron"), &["16 MiB"]);
}

#[test]
fn libraries_load_once_each_and_are_overridden_by_their_users() {
    let folder = Folder::new();
    // Each level uses the next two, so that loading them by every route would never end.
    for level in 0..60 {
        folder.write(
            &format!("lib/{level}.ron"),
            format!("(uses: [\"{}.ron\", \"../lib/{}.ron\"])", level + 1, level + 2),
        );
    }
    folder
        .write("lib/60.ron", r#"(creatures: {"Orc": (health: 9, attack: 2), "Elf": (health: 9, attack: 3)})"#)
        .write("lib/61.ron", "()");
    let fields = r#"uses: ["lib/0.ron"], creatures: {"orc": (health: 9, attack: 7)},"#;
    let log = folder
        .write("a.ron", text(fields, "(creature: \"Orc\")", "(creature: \"Elf\")"))
        .out("run a.ron --log strikes");
    assert_says(&log, &["Monster 2 for 7", "Monster 1 for 3"]);
    assert_says(&folder.write("lib/61.ron", "(uses: [\"59.ron\"])").refusal("run a.ron"), &["61.ron:1:9", "cycle"]);
}

fn load_as_progress(path: &std::path::Path, campaign: &fray::scenario::Campaign) -> Result<(), fray::scenario::Error> {
    let saves = Folder::new();
    let mut file = fray::play::ProgressFile::new(saves.path(), campaign);
    file.save(&fray::play::CampaignProgress::new(campaign, 0))?;
    let save = std::fs::read_dir(saves.path()).unwrap().next().unwrap().unwrap();
    std::fs::copy(path, save.path()).unwrap();
    file.load(campaign).map(drop)
}

/// Set `FRAY_MUTATIONS` for a longer hunt.
#[test]
fn mutated_files_are_read_or_refused_but_never_panic() {
    let rounds = std::env::var("FRAY_MUTATIONS").map_or(1_500, |rounds| rounds.parse().unwrap());
    let samples = [
        include_str!("fixtures/scenario.ron"),
        include_str!("fixtures/battle.replay.ron"),
        include_str!("fixtures/progress.ron"),
        include_str!("../assets/campaign.ron"),
        "name;amount;health;damage\n\"Orc\";20;35;10\nElf;16;40;14\n",
    ];
    let scraps = [
        "(", ")", "[", "]", "\"", "'", ",", ";", "\n", "-", "0", "1000000", "1e99", "é", "\u{1b}", "\u{85}", "None",
        "()", "/*", "r#\"", "not ", "/ 0", "\\", ".", "\t",
    ];
    let folder = Folder::new();
    let path = folder.path().join("mutant");
    let built_in = fray::scenario::Sources::open(Origin::BuiltIn("campaign.ron".into())).unwrap();
    let Ok(fray::scenario::Content::Campaign(campaign)) = built_in.compile() else { panic!("no campaign") };
    for seed in 0..rounds {
        let (chance, kind) = (Generator::new(seed), seed as usize % (samples.len() + 1));
        let mut bytes =
            samples.get(kind).map_or_else(|| chance.anything(&["Classic"]), |sample| (*sample).into()).into_bytes();
        for _ in 0..chance.int(1..=3) {
            let (at, from) = (chance.int(0..=bytes.len()), chance.int(0..=bytes.len()));
            let scrap = if chance.int(0..=3) == 0 {
                bytes[from..bytes.len().min(from + 30)].to_vec()
            } else {
                chance.one(&scraps).into()
            };
            bytes.splice(at..bytes.len().min(at + chance.one(&[0, 0, 1, 2, 12])), scrap);
        }
        folder.write("mutant", bytes);
        let origin = Origin::File(path.clone());
        let result = match kind {
            2 => load_as_progress(&path, &campaign),
            4 => fray::scenario::parse_duel(&origin).map(drop),
            _ => File::open(origin).and_then(|file| match file {
                File::Replay(replay) => {
                    replay.verify().failure.map_or(Ok(()), |why| Err(fray::scenario::Error::new(why)))
                }
                File::Ron(sources) => {
                    sources.scenario().map(|scenario| drop(Snapshot::new(scenario.setup, seed).advance()))
                }
            }),
        };
        std::fs::remove_file(path.with_extension("damaged-1.ron")).ok();
        let message = result.err().map(|error| error.to_string());
        assert!(
            message.as_ref().is_none_or(|message| message.starts_with("error") && !message.contains('\u{1b}')),
            "seed {seed}: {message:?}"
        );
    }
}

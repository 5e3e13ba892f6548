//! Creatures in spreadsheets.

mod support;

use support::{Folder, assert_says, text};

const CLEAN: &str = "name,health,attack,evasion,roll_min,roll_max,abilities,cost,mana\n\
    Orc,1200,30,0.25,1,9,Zap|Smash,40,2.5\n\
    Elf,900,45,,0,4,,50,\n";

fn folder(table: impl AsRef<[u8]>) -> Folder {
    let fields = r#"uses: ["creatures.csv"], abilities: {"Zap": (cooldown: 1, effects: [Hurt(amount: "user.mana * 2")]), "Smash": (effects: [Strike(power: 2)])},"#;
    let folder = Folder::new();
    folder.write("a.ron", text(fields, r#"(creature: "Orc")"#, r#"(creature: "Elf")"#)).write("creatures.csv", table);
    folder
}

#[test]
fn a_table_plays_as_the_same_creatures_in_ron_would() {
    let creatures = r#"(creatures: {
        "Orc": (health: 1200, attack: 30, evasion: 0.25, roll: (1, 9), abilities: ["Zap", "Smash"], cost: 40, stats: {"mana": 2.5}),
        "Elf": (health: 900, attack: 45, roll: (0, 4), cost: 50),
    })"#;
    let folder = folder(CLEAN);
    folder.write("creatures.ron", creatures).write("b.ron", folder.read("a.ron").replace(".csv", ".ron"));
    assert_eq!(folder.out("run a.ron --record a.replay.ron"), folder.out("run b.ron"));
    std::fs::remove_file(folder.path().join("creatures.csv")).unwrap();
    folder.out("test a.replay.ron");
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let german = "\u{feff}Bestiarium, Stand 2;;;\r\n\r\nName;HP;Atk;Evasion;Roll;Abilities;Cost;mana;# Notiz\r\n\
        Orc;1.200;30,00;25 %;1-9;Zap | Smash;40;2,5;\"eins;\r\nzwei\"\r\n;;;;;;;;\r\nElf;900;45;;0|4;;50\r\n";
    let quoted = "sep=,\n\"name\",\"health\",attack,evasion,Roll min,Roll max,abilities,cost,mana,\n\
        \"Orc\",\"1,200\",30,\"0,25\",1,9,Zap|Smash,40,\"2,5\",\n# retired,1,1\n Elf , 900 ,45,,,4,,50,,";
    let tabs = format!("\u{feff}{}", CLEAN.replace(',', "\t").replace('\n', "\r"));
    let utf16: Vec<u8> = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = folder(CLEAN).out("export a.ron");
    let remarks = CLEAN
        .replace("name,", "Name,Orc Wars\n# notes,ID,name,")
        .replace("Orc,", "#nerf,7,Orc,")
        .replace("Elf,", "later\n,8,Elf,");
    for table in [remarks.as_bytes(), german.as_bytes(), quoted.as_bytes(), &utf16] {
        assert_eq!(folder(table).out("export a.ron"), expected);
    }
}

#[test]
fn a_mistake_is_told_by_its_row_and_column() {
    for (good, bad, words) in [
        ("900", "lots", ["row 3, column `health`", "`lots` is not a number", "creatures.csv:3:5"]),
        ("900", "0", ["row 3, column `health`", "from 1 to", "creatures.csv:3:5"]),
        ("1200", "1.200", ["row 2, column `health`", "thousands or decimals", ""]),
        ("Zap|", "Zip|", ["row 2, column `abilities`", "did you mean `Zap`", ""]),
        ("0.25,1,9,Zap|Smash,40,2.5", "0.25,1,9,Zap|Smash,40,2,5", ["row 2, column 10", "no head above it", ""]),
        ("1,9", "9,1", ["row 2, column `roll_min`", "above the highest", ""]),
        ("\nElf", "\n\n\norc", ["row 5, column `name`", "defined twice", ""]),
        ("Elf", "", ["row 3, column `name`", "no name", ""]),
        ("health", "helth", ["row 1, column `helth`", "did you mean `health`", "stats.helth"]),
        ("cost", "hp", ["row 1, column `hp`", "an earlier column", ""]),
        ("2.5", "strong", ["column `mana`", "custom stat", "`#`"]),
        ("name", "creature", ["has no head with a `name` column", "", ""]),
        (",Zap|", ",\"Zap|", ["row 2, column `abilities`", "never closes", ""]),
    ] {
        assert_says(&folder(CLEAN.replacen(good, bad, 1)).refusal("check a.ron"), &words);
    }
}

#[test]
fn writing_changes_only_the_cell() {
    let table = "\u{feff}Roster;;\r\nname;health;attack;evasion;roll;multiplier;mana\r\n\"Orc\"; 1200 ;\"30\";25%;1-9;1,5;2\r\nElf;900;45\r\n";
    for (change, old, new) in [
        ("Orc.health=1300", " 1200 ", " 1300 "),
        ("Orc.attack=31", "\"30\"", "\"31\""),
        ("Orc.evasion=0.125", "25%", "12,5%"),
        ("Orc.multiplier=1.25", "1,5", "1,25"),
        ("Orc.roll_max=12", "1-9", "1|12"),
        ("Elf.multiplier=0.5", "900;45", "900;45;;;0,5"),
        ("Elf.mana=7", "900;45", "900;45;;;;7"),
    ] {
        assert_eq!(saved(table, change), table.replace(old, new), "{change}");
    }
    let with_speed = table.replace("mana", "mana;speed").replace("1,5;2", "1,5;2;").replace("900;45", "900;45;;;;;3");
    assert_eq!(saved(table, "Elf.speed=3"), with_speed);
}

/// The table once a creature's value has been set and saved.
fn saved(table: &str, change: &str) -> String {
    let folder = folder(table);
    let sources = fray::Scenario::open(folder.path().join("a.ron")).unwrap().sources;
    let (path, value) = change.split_once('=').unwrap();
    sources.clone().with(&[(format!("creatures.{path}"), value.into())]).unwrap().save(&sources).unwrap();
    folder.read("creatures.csv")
}

#[test]
fn price_writes_into_a_table() {
    let table = "name,health,attack,roll,cost\nOrc,40,8,0|8,100\nElf,40,8,0|8,100\nImp,40,8,0|8,50\n";
    let folder = Folder::new();
    folder.write("t.csv", table).out("price t.csv --budget 5000 --write");
    let written = folder.read("t.csv");
    assert!((98..=102).any(|cost| written == table.replace(",50", &format!(",{cost}"))), "{written}");
}

#[test]
fn every_built_in_roster_comes_back_whole_from_its_table() {
    let folder = Folder::new();
    for name in ["warbands", "heroes", "auto-battler", "elements", "dungeon", "ambush", "boss"] {
        let table = folder.out(&format!("export builtin:{name}"));
        let copy = format!(r#"(uses: ["builtin:{name}", "t.csv"])"#);
        assert_eq!(folder.write("t.csv", &table).write("a.ron", copy).out("export a.ron"), table, "{name}");
    }
    let matrix = |file: &str| folder.out(&format!("matrix {file} --budget 2000 --runs 2"));
    folder
        .write("t.csv", folder.out("export builtin:bestiary"))
        .write("a.ron", r#"(uses: ["builtin:bestiary", "t.csv"])"#);
    assert_eq!(matrix("a.ron"), matrix("builtin:bestiary"));
}

#[test]
fn odd_names_and_plans_survive_a_table_and_stay_text() {
    let library = r#"(abilities: {"A|B": (effects: [Strike()])}, creatures: {
        "=Orc, \"the\" first": (health: 1, attack: 1, stats: {"helth": -2, "cost ratio": 1.125}, abilities: ["A|B"],
            plan: [(use: "A|B", when: "round > 1")], targeting: HighestHp),
    })"#;
    let folder = Folder::new();
    let table = folder.write("lib.ron", library).out("export lib.ron");
    assert_says(&table, &["\"'=Orc", "stats.helth"]);
    assert_eq!(
        folder.write("t.csv", &table).write("a.ron", r#"(uses: ["lib.ron", "t.csv"])"#).out("export a.ron"),
        table
    );
}

#[test]
fn a_column_that_nothing_reads_is_pointed_out() {
    assert_eq!(folder(CLEAN).run("check a.ron").err, "");
    let folder = folder(CLEAN.replace("evasion", "Dodge"));
    for command in ["check a.ron", "matrix a.ron --budget 500 --runs 2"] {
        assert_says(&folder.run(command).err, &["column `Dodge`", "does nothing"]);
    }
}

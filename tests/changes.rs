//! Relative changes, wildcards, paths into campaigns, and taking away what is inherited.

mod support;

use fray::{
    rules::FighterBundle,
    scenario::{Content, Origin, Sources},
    sim::Snapshot,
};
use support::{Folder, assert_says};

const FIGHT: &str = r#"(
    uses: ["builtin:bestiary"],
    stats: ["mana"],
    abilities: {"Zap": (effects: [Hurt(amount: "user.mana"), Strike()])},
    creatures: {
        "Orc": (health: 100, attack: 10, roll: (2, 10), stats: {"mana": 5}, abilities: ["Zap"], traits: ["Thorns"]),
        "Chief": (extends: "Orc", attack: 25, plan: [(use: "Zap")]),
    },
    teams: [
        (name: "Orcs", fighters: [(creature: "Orc"), (creature: "Chief", health: 200)]),
        (name: "Men", fighters: [(creature: "Pikeman"), (creature: "Longbow", count: 3)]),
    ],
)"#;

fn changed(text: &str, changes: &[&str]) -> Result<Sources, String> {
    let folder = Folder::new();
    let sources = Sources::open(Origin::File(folder.write("a.ron", text).path().join("a.ron"))).unwrap();
    let pair = |change: &&str| change.split_once('=').map(|(path, value)| (path.into(), value.into())).unwrap();
    sources.with(&changes.iter().map(pair).collect::<Vec<_>>()).map_err(|error| error.to_string())
}

fn of_each<T>(changes: &[&str], read: fn(&FighterBundle) -> T) -> Vec<T> {
    let setup = changed(FIGHT, changes).unwrap().scenario().unwrap().setup;
    Snapshot::new(setup, 0).fighters().iter().map(read).collect()
}

fn offered(changes: &[&str]) -> String {
    let mut battle = Snapshot::new(changed(FIGHT, changes).unwrap().scenario().unwrap().setup, 0);
    battle.advance();
    format!("{:?}", battle.commands())
}

#[test]
fn a_relative_change_starts_from_what_is_written_inherited_or_usual() {
    let changes = ["Chief.health+=5", "Orc.health*=1.1", "Pikeman.health-=4", "Pikeman.count+=2"];
    assert_eq!(of_each(&changes, |fighter| fighter.health.hp()), [110, 205, 3 * 26, 3 * 30]);
    let rolls = of_each(&["Chief.roll*=1.25", "Orc.roll_max+=1"], |fighter| (fighter.roll.min, fighter.roll.max));
    assert_eq!(rolls[..2], [(2, 11), (3, 13)]);
    let text = |change| changed(FIGHT, &[change]).unwrap().text().to_string();
    assert_says(&text("Chief.mana*=1.5"), &[r#"health: 200, stats: {"mana": 7.5}"#]);
    assert_says(&text("Zap.effects.1.power*=1.1"), &["Strike(power: 1.1)"]);
    assert_says(&text("Zap.effects.0.amount*=2"), &[r#""(user.mana) * 2""#]);
    assert_says(&text("rules.max_rounds+=1"), &["max_rounds: 10001"]);
}

#[test]
fn a_wildcard_changes_each_value_once() {
    let unit = |fighter: &FighterBundle| fighter.health.unit();
    assert_eq!(of_each(&["creatures.*.health*=1.1"], unit), [110, 200, 33, 33]);
    assert_eq!(of_each(&["creatures.*.health*=1.1", "Chief.health=None"], unit)[1], 110);
    assert_eq!(of_each(&["*.health*=2"], unit), [200, 400, 60, 60]);
    assert_eq!(of_each(&["teams.Men.*.health=7"], unit), [100, 200, 7, 7]);
    assert_eq!(of_each(&["teams.*.*.roll_max+=1"], |fighter| fighter.roll.max), [11, 11, 6, 11]);
    let charged = changed(FIGHT, &["abilities.*.charges+=1"]).unwrap();
    assert!(charged.text().contains("charges: 4") && !charged.text().contains("Volley"), "{}", charged.text());
}

#[test]
fn a_change_that_is_unclear_or_has_nothing_to_start_from_is_refused() {
    for (change, words) in [
        ("Orc.attack=+2", ["ambiguous", "Orc.attack+=2"]),
        ("Orc.attack=*2", ["ambiguous", "Orc.attack*=2"]),
        ("Orc.attack+=10%", ["only by a number", "10%"]),
        ("Zap.charges+=1", ["no number to change", "Zap.charges"]),
        ("Orc.name+=x", ["for numbers", "Orc.name"]),
        ("Orc.abilities-=Volley", ["not there", "Volley"]),
        ("creatures.*.helth*=2", ["leads nowhere", "`health`"]),
    ] {
        assert_says(&changed(FIGHT, &[change]).unwrap_err(), &words);
    }
}

#[test]
fn a_name_that_ends_in_a_sign_is_still_a_name() {
    let text = FIGHT.replace("Zap", "Zap+");
    assert_says(changed(&text, &["Zap+=(effects: [Swap])"]).unwrap().text(), &[r#""Zap+": (effects: [Swap])"#]);
}

#[test]
fn what_is_inherited_can_be_taken_away_and_given_back() {
    assert_says(&offered(&["Chief.speed=99"]), &["Zap"]);
    for change in ["Chief.abilities-=zap", "Chief.abilities=[]", r#"Chief.without=["Zap"]"#, "*.abilities-=Zap"] {
        assert!(!offered(&["Chief.speed=99", change]).contains("Zap"), "{change}");
    }
    assert_says(&offered(&["Chief.speed=99", "Chief.abilities-=Zap", "Chief.abilities+=Zap"]), &["Zap"]);
    assert!(!offered(&["Longbow.abilities-=Shoot"]).contains("Shoot"));

    let folder = Folder::new();
    folder.write("a.ron", FIGHT);
    assert_says(&folder.out("run a.ron"), &["Thorns"]);
    assert!(!folder.out("run a.ron --set creatures.Orc.traits-=Thorns").contains("Thorns"));
    assert_says(&folder.refusal(r#"run a.ron --set Orc.without=["Thorn"]"#), &["did you mean `Thorns`"]);
}

#[test]
fn check_warns_of_an_empty_list_that_takes_nothing_away() {
    let folder = Folder::new();
    let run = folder.write("a.ron", FIGHT.replace("health: 200", "abilities: []")).run("check a.ron");
    assert_says(&format!("{}{}", run.out, run.err), &["name it in `without`"]);
}

#[test]
fn paths_reach_a_campaigns_army_and_battles() {
    let text = r#"(uses: ["builtin:bestiary"], army: [(creature: "Pikeman", count: 20)], battles: [
        (name: "Ford", foes: (fighters: [(creature: "Skeleton", count: 10)])),
        (name: "Lair", foes: (fighters: [(creature: "Dragon")])),
    ])"#;
    let changes = ["army.Pikeman.count+=5", "battles.*.foes.*.count*=2", "battles.Ford.foes.Skeleton.health=7"];
    let Content::Campaign(campaign) = changed(text, &changes).unwrap().compile().unwrap() else { panic!() };
    let hp = |battle| {
        let setup = campaign.battle(battle, &campaign.army, &[]).unwrap().setup;
        Snapshot::new(setup, 0).fighters().iter().map(|fighter| fighter.health.hp()).collect::<Vec<_>>()
    };
    assert_eq!([hp(0), hp(1)], [[25 * 30, 20 * 7], [25 * 30, 2 * 425]]);
}

#[test]
fn a_sweep_takes_relative_values() {
    let folder = Folder::new();
    let sweep = folder.write("a.ron", FIGHT).json("sweep a.ron --vary teams.Men.*.count*=1,100 --runs 20");
    let wins = |point: usize| sweep["points"][point]["wins"][0].as_u64();
    assert_eq!([wins(0), wins(1)], [Some(20), Some(0)]);
    assert_says(&folder.refusal("sweep a.ron --vary Orc.attack=+1..+3"), &["ambiguous", "Orc.attack+="]);
}

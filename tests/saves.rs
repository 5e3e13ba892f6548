//! Saved progress and settings are never lost.

mod support;

use fray::{
    play::{CampaignProgress, ProgressFile},
    rules::Ai,
    scenario::{Campaign, Content, Error, Origin, Sources},
};
use support::{Folder, assert_says};

const ROAD: &str = r#"Campaign(creatures: {"Man": (health: 50, attack: 20)}, army: [(creature: "Man")], battles: [
    (name: "One", foes: (fighters: [(health: 5, attack: 1)])), (name: "Two", foes: (fighters: [(health: 5, attack: 1)]))])"#;

fn open(folder: &Folder, name: &str) -> (Campaign, ProgressFile) {
    let Ok(Content::Campaign(campaign)) = Sources::open(Origin::File(folder.path().join(name))).unwrap().compile()
    else {
        panic!("{name} is no campaign")
    };
    let file = ProgressFile::new(&folder.path().join("progress"), &campaign);
    (campaign, file)
}

/// A folder with `road.ron`, whose first battle has been won.
fn under_way() -> Folder {
    let folder = Folder::new();
    let (campaign, mut file) = open(folder.write("road.ron", ROAD), "road.ron");
    let mut progress = CampaignProgress::new(&campaign, 0);
    progress.play_step(&campaign, Ai::Classic).unwrap();
    file.save(&progress).unwrap();
    folder
}

fn battles_won(folder: &Folder, name: &str) -> Result<Option<usize>, Error> {
    let (campaign, mut file) = open(folder, name);
    Ok(file.load(&campaign)?.map(|progress| progress.won))
}

fn rename(folder: &Folder, from: &str, to: &str) {
    folder.write(to, folder.read(from));
    std::fs::remove_file(folder.path().join(from)).unwrap();
}

fn saves(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path().join("progress")).unwrap();
    entries.map(|entry| format!("progress/{}", entry.unwrap().file_name().display())).collect()
}

#[test]
fn progress_follows_a_campaign_that_moves_but_not_a_copy_or_a_stranger() {
    let folder = under_way();
    assert_eq!(battles_won(folder.write("far/road.ron", ROAD), "far/road.ron"), Ok(None));
    rename(&folder, "road.ron", "games/renamed.ron");
    assert_eq!(battles_won(folder.write("other.ron", ROAD.replace("Two", "Three")), "other.ron"), Ok(None));
    assert_eq!(battles_won(&folder, "games/renamed.ron"), Ok(Some(1)));
    rename(&folder, "games/renamed.ron", "road.ron");
    assert_eq!((battles_won(&folder, "road.ron"), saves(&folder).len()), (Ok(Some(1)), 1));
}

#[test]
fn progress_that_does_not_name_its_campaign_is_found_by_the_files_name() {
    let folder = Folder::new();
    let save =
        r#"(version: 1, data: (won: 1, army: [(creature: "Man", count: 1)], upgrades: [], reward_due: true, seed: 7))"#;
    folder.write("progress/road-0badf00d.ron", save).write("road.ron", ROAD).write("track.ron", ROAD);
    assert_eq!([battles_won(&folder, "track.ron"), battles_won(&folder, "road.ron")], [Ok(None), Ok(Some(1))]);
    assert_eq!(folder.read("progress/road-0badf00d.ron"), save);
}

#[test]
fn progress_waits_for_a_campaign_to_be_mended() {
    let folder = under_way();
    folder.write("road.ron", ROAD.replace("Man", "Men"));
    assert_says(&battles_won(&folder, "road.ron").unwrap_err().to_string(), &["does not fit", "`Man`", "kept"]);
    assert_eq!(battles_won(folder.write("road.ron", ROAD), "road.ron"), Ok(Some(1)));
}

#[test]
fn playing_on_in_a_changed_campaign_keeps_the_earlier_progress() {
    let folder = under_way();
    let earlier = folder.read(&saves(&folder)[0]);
    let (campaign, mut file) = open(folder.write("road.ron", ROAD.replace("Man", "Men")), "road.ron");
    file.load(&campaign).unwrap_err();
    let aside = file.save(&CampaignProgress::new(&campaign, 0)).unwrap().unwrap();
    assert_eq!(std::fs::read_to_string(aside).unwrap(), earlier);
    assert_eq!(battles_won(&folder, "road.ron"), Ok(Some(0)));
}

#[test]
fn a_save_from_a_newer_fray_is_left_alone() {
    let folder = under_way();
    let path = saves(&folder).remove(0);
    for newer in ["(version: 2, data: [Anything])", "Save(runs: {1: Act(2)}, version: 2)"] {
        let (campaign, mut file) = open(folder.write(&path, newer), "road.ron");
        assert_says(&file.load(&campaign).unwrap_err().to_string(), &["newer Fray", "left as it is"]);
        assert_says(&file.save(&CampaignProgress::new(&campaign, 0)).unwrap_err().to_string(), &["newer Fray"]);
        assert_eq!((folder.read(&path), saves(&folder).len()), (newer.into(), 1));
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_never_overwritten() {
    let folder = under_way();
    let path = saves(&folder).remove(0);
    let (campaign, mut file) = open(folder.write(&path, "(version: 1, data: "), "road.ron");
    assert_says(&file.load(&campaign).unwrap_err().to_string(), &["damaged", "set aside"]);
    folder.write(&path, "Also damaged");
    file.save(&CampaignProgress::new(&campaign, 0)).unwrap();
    let set_aside = [1, 2].map(|number| folder.read(&path.replace(".ron", &format!(".damaged-{number}.ron"))));
    assert_eq!(set_aside, ["(version: 1, data: ", "Also damaged"]);
    assert_eq!(battles_won(&folder, "road.ron"), Ok(Some(0)));
}

/// In each battle the monk is struck once for 3, gains 1 stress and 1 favour, and kills with a bomb if it has one.
const PILGRIMAGE: &str = r#"(
    CARRY
    stats: ["stress"],
    team_stats: ["favour"],
    statuses: {"Pious": (triggers: [(on: WhenStruck, per_battle: 1, effects: [
        Change(stat: "stress", by: 1), Change(stat: "team.favour", by: 1),
    ])])},
    abilities: {"Bomb": (charges: 2, effects: [Hurt(amount: 99)])},
    creatures: {"Monk": (health: 50, attack: 5, abilities: ["Bomb"], traits: ["Pious"])},
    army: [(creature: "Monk")],
    battles: [BATTLE, BATTLE, BATTLE, BATTLE],
)"#;

/// The monk's hp, its stress, the team's favour and whether it has a bomb, after two battles that were saved and loaded.
fn after_two_battles(carry: &str, carry_on_loading: &str) -> (i64, String, String, bool) {
    let folder = Folder::new();
    let battle = r#"(name: "Road", foes: (fighters: [(health: 50, attack: 3, speed: 1)]))"#;
    let text = |carry| PILGRIMAGE.replace("CARRY", carry).replace("BATTLE", battle);
    let (campaign, mut file) = open(folder.write("road.ron", text(carry)), "road.ron");
    let mut progress = CampaignProgress::new(&campaign, 0);
    assert!((0..2).all(|_| progress.play_step(&campaign, Ai::Classic).unwrap()));
    file.save(&progress).unwrap();

    let (campaign, mut file) = open(folder.write("road.ron", text(carry_on_loading)), "road.ron");
    let scenario = file.load(&campaign).unwrap().unwrap().battle(&campaign).unwrap();
    let stress = scenario.sources.numbers("teams.0.0.stress").first().map(|number| number.value.to_string());
    let mut battle = fray::sim::Snapshot::new(scenario.setup, 0);
    let hp = battle.fighters()[0].health.hp();
    let favour = battle.team_stat(fray::rules::Side::First, "favour").unwrap().to_string();
    battle.advance();
    let foes_attack = battle.commands().remove(0);
    battle.apply_command(&foes_attack).unwrap();
    battle.advance();
    (hp, stress.unwrap_or("0".into()), favour, format!("{:?}", battle.commands()).contains("Bomb"))
}

#[test]
fn a_campaign_carries_what_it_names_and_nothing_else() {
    let all = r#"carry: ["wounds", "charges", "stress", "team.favour"],"#;
    let as_new = (50, "0".into(), "0".into(), true);
    assert_eq!(after_two_battles(all, all), (44, "2".into(), "2".into(), false));
    assert_eq!(after_two_battles(r#"carry: ["wounds"],"#, all), (44, "0".into(), "0".into(), true));
    assert_eq!(after_two_battles("", ""), as_new);
    assert_eq!(after_two_battles(all, ""), as_new);
}

#[test]
fn what_cannot_be_carried_is_refused() {
    for (word, advice) in
        [("stres", "did you mean `stress`"), ("attack", "carry a custom stat"), ("favour", "team.favour")]
    {
        let battle = r#"(name: "Road", foes: (fighters: [(health: 1, attack: 1)]))"#;
        let text = PILGRIMAGE.replace("CARRY", &format!("carry: [{word:?}],")).replace("BATTLE", battle);
        assert_says(&Folder::new().write("a.ron", text).refusal("check a.ron"), &[advice]);
    }
}

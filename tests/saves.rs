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

//! What ships: the built-in files, the manual's examples, and files stored by released versions.

mod support;

use fray::{
    play::{CampaignProgress, Next, ProgressFile},
    rules::Ai,
    scenario::{Campaign, Content, Origin, Sources},
};
use std::path::Path;
use support::{Folder, assert_says};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn campaign() -> Campaign {
    let Ok(Content::Campaign(campaign)) =
        Sources::open(Origin::parse(Path::new("builtin:campaign")).unwrap()).unwrap().compile()
    else {
        panic!()
    };
    campaign
}

#[test]
fn every_built_in_file_loads_and_meets_its_expectations() {
    let folder = Folder::new();
    let list = folder.out("list");
    let names: Vec<_> =
        list.lines().filter(|line| line.starts_with("builtin:")).filter_map(|line| line.split(' ').next()).collect();
    assert!(names.len() >= 12);
    assert_says(&folder.out(&format!("test {}", names.join(" "))), &[" passed, 0 failed"]);
}

#[test]
fn descriptions_follow_the_data() {
    let described = Folder::new().out("describe builtin:starter --set Volley.effects.0.power=0.75");
    assert_says(
        &described,
        &[
            "Volley: All foes: strike at 75% power. Cooldown 2 turns.",
            "Burning: At the start of its turn: take 12 damage.",
        ],
    );
}

#[cfg(unix)]
#[test]
fn every_example_in_the_manual_loads_and_every_command_runs() {
    let pages = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let path = format!(
        "{}:{}",
        Path::new(env!("CARGO_BIN_EXE_fray")).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut examples = 0;
    for page in pages
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"))
        .chain([Path::new(ROOT).join("README.md")])
    {
        let (folder, text) = (Folder::new(), std::fs::read_to_string(&page).unwrap());
        let pieces: Vec<_> = text.split("```").collect();
        for [before, block] in pieces.as_chunks().0 {
            let file = before
                .trim_end()
                .strip_suffix(" -->")
                .and_then(|rest| rest.rsplit_once("<!-- file: "))
                .map(|named| named.1);
            match block.split_once('\n').unwrap() {
                ("ron", example) => {
                    let file = file.unwrap_or("example");
                    let checked = folder.write(file, example).run(&format!("check {file}"));
                    assert_eq!((checked.code, &*checked.err), (0, ""), "{page:?}: {example}");
                    if example.contains("expect:") {
                        folder.out(&format!("test {file}"));
                    }
                    examples += 1;
                }
                ("sh", script) => {
                    let run = std::process::Command::new("sh")
                        .args(["-ec", script])
                        .env("PATH", &path)
                        .current_dir(folder.path())
                        .output()
                        .unwrap();
                    assert!(run.status.success(), "{page:?}: {script}\n{run:?}");
                }
                _ => {}
            }
        }
    }
    assert!(examples >= 12);
}

#[test]
fn the_campaign_can_be_finished_across_saves_and_loads() {
    let (campaign, folder) = (campaign(), Folder::new());
    ProgressFile::new(folder.path(), &campaign).save(&CampaignProgress::new(&campaign, 1)).unwrap();
    let is_finished = (0..40).any(|_| {
        let mut file = ProgressFile::new(folder.path(), &campaign);
        let mut progress = file.load(&campaign).unwrap().unwrap();
        progress.play_step(&campaign, Ai::Lookahead).unwrap();
        file.save(&progress).unwrap();
        matches!(progress.next(&campaign), Next::Finished)
    });
    assert!(is_finished && campaign.battles.len() == 8);
}

#[test]
fn losses_carry_over_and_random_play_almost_never_finishes() {
    let campaign = campaign();
    let mut first = CampaignProgress::new(&campaign, 0);
    assert!(first.play_step(&campaign, Ai::Random).unwrap());
    assert!(
        first.army.iter().map(|troop| troop.count).sum::<i64>() < campaign.army.iter().map(|troop| troop.count).sum()
    );
    let finishes = |&seed: &u64| {
        let mut progress = CampaignProgress::new(&campaign, seed);
        while progress.play_step(&campaign, Ai::Random).unwrap() {}
        progress.won == campaign.battles.len()
    };
    assert!((0..40).filter(finishes).count() <= 2);
}

/// These files are as version 0.1 wrote them, and must never be edited.
#[test]
fn files_from_every_release_open_whole() {
    let folder = Folder::new();
    for name in ["scenario.ron", "battle.replay.ron", "progress.ron", "baseline.json"] {
        folder.write(name, std::fs::read(Path::new(ROOT).join("tests/fixtures").join(name)).unwrap());
    }
    assert_says(&folder.out("test scenario.ron battle.replay.ron"), &["4 passed, 0 failed"]);
    assert_says(&folder.out("sim scenario.ron --runs 2000 --against baseline.json"), &["1 scenario within noise"]);
    folder.write("progress/campaign.ron", folder.read("progress.ron"));
    let progress = ProgressFile::new(&folder.path().join("progress"), &campaign()).load(&campaign()).unwrap().unwrap();
    assert_eq!((progress.won, progress.army.len(), progress.upgrades.len()), (2, 3, 1));
}

#[test]
fn each_kit_starts_a_file_that_stands_alone_and_plays_as_its_example() {
    let folder = Folder::new();
    let kits = ["stacks", "tavern", "pocket", "ranks", "tabletop", "timeline"];
    let examples = ["heroes", "auto-battler", "elements", "dungeon", "ambush", "boss"];
    for (kit, example) in kits.into_iter().zip(examples) {
        folder.out(&format!("new --kit {kit}"));
        let text = folder.read(&format!("{kit}.ron"));
        assert!(!text.contains("uses: [") && text.matches("//").count() > 5, "{text}");
        let checked = folder.run(&format!("check {kit}.ron builtin:{kit}"));
        assert_eq!((checked.code, &*checked.err), (0, ""));
        assert_eq!(
            folder.out(&format!("run {kit}.ron --seed 3")),
            folder.out(&format!("run builtin:{example} --seed 3"))
        );
    }
    assert_says(&folder.refusal("new --kit ranks"), &["ranks.ron", "exists"]);
    assert_says(&folder.refusal("new --kit chess a.ron"), &kits);
}

#[test]
fn a_look_names_a_built_in_icon_and_a_colour() {
    let folder = Folder::new();
    let write =
        |look: &str| folder.write("a.ron", format!(r#"(abilities: {{"Zap": (look: {look}, effects: [Strike()])}})"#));
    assert_says(&write(r##"(icon: "Flame", colour: "#ff8a3c")"##).out("check a.ron"), &["ok"]);
    assert_says(&write(r#"(icon: "flaem")"#).refusal("check a.ron"), &["unknown icon", "`flame`"]);
    assert_says(&write(r#"(icon: "flame", colour: "red")"#).refusal("check a.ron"), &["six hexadecimal digits"]);
}

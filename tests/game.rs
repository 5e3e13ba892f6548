//! The window's logic, headless.
#![cfg(feature = "window")]

mod support;

use bevy::{input::keyboard::Key, prelude::MouseButton};
use fray::{
    rules::{Event, FighterId, Side},
    scenario::Origin,
    window::{Action, Screen, Workbench},
};
use std::path::Path;
use support::{Folder, game::Game, generate::Generator, text};

fn open(folder: &Folder, file: impl AsRef<Path>) -> Game {
    let mut game = Game::new(folder.path(), Some(file.as_ref()));
    game.until("the battle opens", |game| game.screen() == Screen::Battle);
    game
}

fn events(game: &Game) -> Vec<Event> {
    game.current_battle().unwrap().replay().events
}

#[test]
fn a_played_battles_events_are_those_of_its_commands_run_headless() {
    let (folder, chance) = (Folder::new(), Generator::new(1));
    let mut game = open(&folder, "builtin:warbands");
    while game.next_turn() {
        (0..chance.int(0..=3)).for_each(|_| game.key(chance.one(&[Key::Tab, Key::ArrowDown, Key::ArrowLeft])));
        game.key(Key::Enter);
    }
    game.letter("s");
    game.until_it_says("Saved");
    assert!(events(&game).len() > 100);
    assert!(folder.out("test replays").ends_with("1 passed, 0 failed\n"));
}

#[test]
fn each_kits_example_can_be_played_undone_and_saved_with_any_keys() {
    let folder = Folder::new();
    for (seed, example) in (0..).zip(["heroes", "auto-battler", "elements", "dungeon", "ambush", "boss"]) {
        let generator = Generator::new(seed);
        let mut game = open(&folder, format!("builtin:{example}"));
        (0..3).for_each(|_| game.letter("f"));
        for turn in 0..25 {
            if !game.next_turn() {
                break;
            }
            (0..generator.int(0..=3))
                .for_each(|_| game.key(generator.one(&[Key::Tab, Key::ArrowDown, Key::ArrowLeft])));
            game.key(Key::Enter);
            if turn % 7 == 6 && game.next_turn() {
                game.letter("z");
            }
        }
        game.letter("x");
        game.until("the end", |game| game.current_battle().unwrap().has_ended());
        assert_eq!(game.current_battle().unwrap().replay().verify().failure, None, "{example}");
    }
}

#[test]
fn a_battle_left_on_the_players_turn_offers_nothing_in_the_next() {
    let folder = Folder::new();
    let mut game = open(&folder, "builtin:dungeon");
    assert!(game.next_turn());
    // At this speed the next battle is at its first command within its first frame.
    (0..3).for_each(|_| game.letter("f"));
    game.0.world_mut().write_message(Action::Go(Screen::Title));
    game.until("the battle is left", |game| game.current_battle().is_none());
    let duel = folder.write("a.ron", text("", "(health: 9, attack: 1)", "(health: 9, attack: 1)")).path().join("a.ron");
    game.0.world_mut().write_message(Action::Open(Origin::File(duel)));
    game.until("the duel opens", |game| game.current_battle().is_some());
    assert!(!game.buttons().iter().any(|button| matches!(button.1, Action::Choose(1..))));
}

#[test]
fn a_player_declares_a_swap_and_later_chooses_who_fills_a_gap() {
    let folder = Folder::new();
    let monster = |name: &str, health: u32| {
        format!(r#"(name: "{name}", creature: "Monster", health: {health}, attack: 50, defense: 50),"#)
    };
    let party = [monster("Ash", 99), monster("Birch", 1), monster("Cedar", 99)].concat();
    let file = text(r#"uses: ["builtin:pocket"],"#, &party, &monster("Bully", 999));
    folder.write("a.ron", file.replace(r#"name: "A""#, "control: Player"));
    let mut game = open(&folder, folder.path().join("a.ron"));
    game.next_turn();
    game.until_it_says("Bench · 99 hp");
    game.letter("2");
    game.until_it_says("Declare Switch");
    game.click(|action| *action == Action::Point(FighterId(2)));
    game.until_it_says("Who comes on?");
    game.click(|action| *action == Action::Point(FighterId(3)));
    game.until_it_says("Declare Tackle");
    assert_eq!(game.current_battle().unwrap().seen().line(Side::First), [FighterId(3)]);
    assert!(events(&game).contains(&Event::Died { fighter: FighterId(2), by: FighterId(4) }));
}

#[test]
fn a_watched_battle_is_the_one_that_run_prints_with_or_without_auto_resolve() {
    let folder = Folder::new();
    let headless: Vec<_> =
        fray::battle::Headless::new(fray::Scenario::open("builtin:auto-battler").unwrap().setup, 0).collect();
    let mut game = open(&folder, "builtin:auto-battler");
    assert!(!game.next_turn() && events(&game) == headless);
    ["r", "x"].into_iter().for_each(|letter| game.letter(letter));
    assert!(!game.next_turn() && events(&game) == headless);
}

#[test]
fn undo_does_not_reroll_the_dice() {
    let folder = Folder::new();
    let mut game = open(&folder, "builtin:starter");
    let play = |game: &mut Game| {
        game.key(Key::Enter);
        game.next_turn();
        events(game)
    };
    game.next_turn();
    let (before, after) = (play(&mut game), play(&mut game));
    game.letter("z");
    game.next_turn();
    assert_eq!(events(&game), before);
    assert_eq!(play(&mut game), after);
}

#[test]
fn a_finished_battle_can_be_scrubbed_and_played_on() {
    let folder = Folder::new();
    let mut game = open(&folder, "builtin:starter");
    game.letter("x");
    game.until_it_says("Turning point");
    let whole = events(&game);
    game.click(|action| *action == Action::Seek(5));
    game.click(|action| *action == Action::PlayOn);
    assert!(game.next_turn());
    assert!(
        whole.starts_with(&events(&game)) && (5..9).contains(&game.current_battle().unwrap().replay().commands.len())
    );
}

#[test]
fn a_replay_that_todays_rules_would_change_is_shown_as_recorded() {
    let folder = Folder::new();
    folder.out("run builtin:starter --record a.replay.ron");
    let recorded: Vec<_> =
        fray::battle::Headless::new(fray::Scenario::open("builtin:starter").unwrap().setup, 0).collect();
    folder
        .write("a.replay.ron", folder.read("a.replay.ron").replace("health: 10, attack: 3", "health: 10, attack: 300"));
    let mut game = open(&folder, folder.path().join("a.replay.ron"));
    game.until_it_says("Today's rules would differ from turn");
    assert!(!game.next_turn() && events(&game) == recorded);
    let Some(Event::End { outcome, .. }) = recorded.last() else { panic!() };
    assert_eq!(game.current_battle().unwrap().seen().outcome(), Some(outcome));

    game.letter("r");
    game.letter("x");
    assert!(!game.next_turn() && events(&game) == recorded);
    game.click(|action| *action == Action::Seek(1));
    game.until("the moment is reached", |game| game.current_battle().unwrap().replay().commands.len() == 1);
    game.click(|action| *action == Action::PlayOn);
    game.next_turn();
    assert!(recorded.starts_with(&events(&game)) && !game.says("Today's rules"));
}

#[test]
fn a_campaign_victory_is_saved_and_found_again() {
    let folder = Folder::new();
    let begin = || {
        let mut game = Game::new(folder.path(), None);
        game.click(|action| matches!(action, Action::Open(_)));
        game
    };
    let mut game = begin();
    game.click(|action| *action == Action::Fight);
    game.next_turn();
    game.letter("x");
    game.click(|action| *action == Action::Leave);
    let mut game = begin();
    game.click(|action| *action == Action::TakeReward(0));
    game.until_it_says("BATTLE 2 OF 8");
}

fn duel(health: u32) -> String {
    text("uses: [\"lib/orcs.ron\"],", "(creature: \"Orc\")", &format!("(name: \"Elf\", health: {health}, attack: 1)"))
}

fn healths(game: &mut Game) -> Vec<i64> {
    game.current_battle()
        .map(|current| current.seen().fighters().iter().map(|fighter| fighter.health.unit()).collect())
        .unwrap_or_default()
}

#[test]
fn saving_a_library_reloads_and_a_missing_one_is_awaited() {
    let (folder, library) =
        (Folder::new(), |health: u32| format!("(creatures: {{\"Orc\": (health: {health}, attack: 1)}})"));
    let mut game =
        open(&folder, folder.write("a #1.ron", duel(50)).write("lib/orcs.ron", library(60)).path().join("a #1.ron"));
    folder.write("lib/orcs.ron", library(70));
    game.until("the library reloads", |game| healths(game) == [70, 50]);
    std::fs::remove_dir_all(folder.path().join("lib")).unwrap();
    game.until_it_says("cannot read");
    assert_eq!(healths(&mut game), [70, 50]);
    folder.write("lib/orcs.ron", library(80));
    game.until("the error clears", |game| healths(game) == [80, 50] && !game.says("cannot read"));
}

#[test]
fn unsaved_edits_are_never_lost_without_asking() {
    let folder = Folder::new();
    folder.write("a.ron", duel(50)).write("lib/orcs.ron", "(creatures: {\"Orc\": (health: 60, attack: 1)})");
    let mut game = open(&folder, folder.path().join("a.ron"));
    game.0.world_mut().resource_mut::<Workbench>().set("Elf.health", 55);
    game.until("the edit is played", |game| healths(game) == [60, 55]);
    game.key(Key::Escape);
    game.click(|action| *action == Action::Quit);
    game.until_it_says("unsaved edits");
    game.key(Key::Escape);
    folder.write("a.ron", duel(51));
    game.until_it_says("changed on disk");
    assert!(game.0.world_mut().resource_mut::<Workbench>().save().is_err() && game.0.should_exit().is_none());
    game.click(|action| matches!(action, Action::Surely(_)));
    game.until("the file is taken up", |game| healths(game) == [60, 51]);
}

#[test]
fn a_hundred_thousand_random_inputs_neither_panic_nor_stick() {
    let (folder, chance) = (Folder::new(), Generator::new(7));
    let letters =
        ["1", "2", "a", "b", "f", "h", "i", "n", "r", "s", "w", "x", "z"].map(|letter| Key::Character(letter.into()));
    let keys = [
        Key::Enter,
        Key::Enter,
        Key::Enter,
        Key::Tab,
        Key::Space,
        Key::Escape,
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowRight,
    ];
    let (mut game, mut screens) = (Game::new(folder.path(), None), std::collections::HashSet::new());
    let mut inputs = 0;
    while inputs < 100_000 {
        // Half of these bursts come one to a frame, and half all at once.
        for _ in 0..50 {
            let (keys, burst) = ([&keys[..], &keys, &letters].concat(), chance.one(&[1, 17]));
            for _ in 0..burst {
                game.press(chance.one(&keys));
            }
            inputs += burst + 1;
            let buttons = game.buttons();
            assert!(!buttons.is_empty() || game.current_battle().is_none() || game.screen() != Screen::Battle);
            match buttons.is_empty() {
                true => game.0.update(),
                false => game.point(
                    chance.one(&buttons).0,
                    chance.one(&[None, Some(MouseButton::Left), Some(MouseButton::Left), Some(MouseButton::Right)]),
                ),
            }
            screens.insert(game.screen());
        }
        game.until("the title is reached", |game| {
            let way_out =
                game.buttons().into_iter().find(|button| matches!(button.1, Action::Leave | Action::Go(Screen::Title)));
            match way_out {
                Some((entity, _)) => game.point(entity, Some(MouseButton::Left)),
                None => game.key(Key::Escape),
            }
            game.screen() == Screen::Title
        });
    }
    assert_eq!(screens.len(), 7);
}

/// A battle in which the player's fighter goes first.
fn against(folder: &Folder, fields: &str, foes: &str) -> Game {
    let hero = r#"(name: "Hero", health: 900, attack: 30, speed: 9)"#;
    folder.write("a.ron", support::text(fields, hero, foes).replacen("fighters", "control: Player, fighters", 1));
    let mut game = open(folder, folder.path().join("a.ron"));
    game.next_turn();
    game
}

#[test]
fn a_skirmish_is_against_the_foe_that_was_shown_and_asks_about_unspent_gold() {
    let folder = Folder::new();
    let mut game = Game::new(folder.path(), None);
    game.click(|action| *action == Action::Go(Screen::Skirmish));
    game.click(|action| matches!(action, Action::Hire(..)));
    let studied = |(_, action)| if let Action::Study(_, name) = action { Some(name) } else { None };
    let mut shown: Vec<_> = game.buttons().into_iter().filter_map(studied).collect();
    game.click(|action| *action == Action::Fight);
    game.until_it_says("gold unspent");
    game.click(|action| matches!(action, Action::Surely(_)));
    game.next_turn();
    let fighters = game.current_battle().unwrap().seen().fighters();
    let listed = fighters.iter().filter(|each| each.fighter.side == Side::Second).take(5);
    let mut met: Vec<_> = listed.map(|foe| foe.name()).collect();
    shown.sort();
    met.sort();
    assert_eq!(shown, met);
}

#[test]
fn a_briefings_foes_can_be_inspected() {
    let folder = Folder::new();
    let mut game = Game::new(folder.path(), None);
    game.click(|action| matches!(action, Action::Open(_)));
    game.until_it_says("BATTLE 1 OF");
    assert!(!game.says(" defense"));
    game.click(|action| matches!(action, Action::Study(Side::Second, _)));
    game.until_it_says(" defense");
}

#[test]
fn the_journal_scrolls_back_to_the_first_round() {
    let folder = Folder::new();
    let mut game = against(&folder, "", r#"(name: "Ogre", health: 300, attack: 1)"#);
    game.letter("x");
    game.until_it_says("Ogre falls");
    assert!(!game.says("Ogre, 300 hp"));
    (0..9).for_each(|_| game.key(Key::PageUp));
    assert!(game.says("Ogre, 300 hp") && !game.says("Ogre falls"));
    (0..9).for_each(|_| game.key(Key::PageDown));
    assert!(game.says("Ogre falls"));
}

#[test]
fn twins_are_numbered_and_a_click_behind_a_taunt_says_why_it_did_nothing() {
    let folder = Folder::new();
    let twins = r#"(name: "Imp", health: 99, attack: 1), (name: "Imp", health: 99, attack: 1, traits: ["Loud"])"#;
    let mut game = against(&folder, r#"statuses: {"Loud": (flags: [Taunt])},"#, twins);
    game.until_it_says("Attack → Imp #3");
    game.click(|action| *action == Action::Point(FighterId(2)));
    game.until_it_says("Out of reach: a taunting foe must be targeted.");
    assert!(game.words().contains(&"Imp #2".into()));
}

#[test]
fn a_forecasts_sum_includes_what_follows_the_strike() {
    let marked = r#"statuses: {"Marked": (triggers: [(on: WhenStruck, effects: [Hurt(amount: "damage / 3")])])},"#;
    let folder = Folder::new();
    let mut game = against(&folder, marked, r#"(health: 99, attack: 1, evasion: 0.25, traits: ["Marked"])"#);
    game.until_it_says("30 base + 10 afterwards");
    assert!(game.words().contains(&"40".into()) && game.words().contains(&"75%".into()));
}

#[test]
fn a_status_is_described_while_it_is_pointed_at() {
    let statuses = r#"statuses: {
        "Burning": (look: (icon: "flame"), triggers: [(on: TurnStart, effects: [Hurt(amount: "user.max_hp / 25")])]),
        "Tinder": (triggers: [(on: BattleStart, effects: [Apply(status: "Burning", turns: 3)])]),
    },"#;
    let folder = Folder::new();
    let mut game = against(&folder, statuses, r#"(health: 99, attack: 1, traits: ["Tinder"])"#);
    let chip = |game: &mut Game| game.buttons().into_iter().find(|button| matches!(button.1, Action::Explain(..)));
    game.until("the status is shown", |game| chip(game).is_some());
    let (entity, _) = chip(&mut game).unwrap();
    game.point(entity, None);
    game.until_it_says("take damage equal to 4% of its own max hp");
}

#[test]
fn a_campaigns_foe_cannot_be_commanded_and_its_ai_is_not_named() {
    let folder = Folder::new();
    let mut game = Game::new(folder.path(), None);
    game.click(|action| matches!(action, Action::Open(_)));
    game.click(|action| *action == Action::Fight);
    game.next_turn();
    game.letter("b");
    game.until_it_says("A guess: ");
    assert!(game.says("Computer") && !game.says("Classic") && !game.says("Greedy"), "{:?}", game.words());
}

#[test]
fn the_result_counts_the_units_that_were_lost() {
    let folder = Folder::new();
    let mut game = against(&folder, "", r#"(name: "Rat", count: 37, health: 2, attack: 0)"#);
    game.letter("x");
    game.until_it_says("Lost");
    game.until("the hero's kills are in", |game| game.words().iter().filter(|words| *words == "37").count() == 2);
}

//! The window's own systems, without a renderer: the cost of a frame, and the time from a save to new odds.
//!
//! `cargo bench --bench window`

#[path = "../tests/support/mod.rs"]
mod support;

use fray::window::Workbench;
use std::time::{Duration, Instant};
use support::{Folder, game::Game};

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!(
        "{what}: median {:.2?}, 99th percentile {:.2?}, worst {:.2?}, of {}",
        at(50),
        at(99),
        at(100),
        times.len()
    );
}

/// Frames of a 12v12 that the computer plays, with the odds being worked out meanwhile.
fn frames() {
    let folder = Folder::new();
    let mut game = Game::new(folder.path(), Some("builtin:grand-melee".as_ref()));
    game.next_turn();
    game.letter("a");
    let mut times = Vec::new();
    while !game.current_battle().unwrap().has_ended() {
        let start = Instant::now();
        game.0.update();
        times.push(start.elapsed());
        std::thread::sleep(Duration::from_millis(5));
    }
    report("a frame at 12v12", times);
}

fn saves() {
    let (folder, text) = (Folder::new(), include_str!("../assets/scenarios/warbands.ron"));
    let mut game = Game::new(folder.path(), Some(&folder.write("fight.ron", text).path().join("fight.ron")));
    let team = |game: &Game| {
        game.0
            .world()
            .resource::<Workbench>()
            .odds()
            .filter(|odds| odds.runs >= 400)
            .map(|odds| odds.teams[0].to_string())
    };
    game.until("the first odds", |game| team(game).is_some());
    let first = team(&game).unwrap();
    let save = |number: u32| {
        let (start, name) = (Instant::now(), format!("Team {number}"));
        folder.write("fight.ron", text.replace(&format!("\"{first}\""), &format!("\"{name}\"")));
        while team(&game).as_ref() != Some(&name) {
            game.0.update();
            std::thread::sleep(Duration::from_millis(16));
        }
        start.elapsed()
    };
    report("a save to odds from 400 battles at 5v5, at 60 frames a second", (0..20).map(save).collect());
}

fn main() {
    frames();
    saves();
}

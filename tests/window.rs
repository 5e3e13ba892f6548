//! The real window, on a virtual screen. `.ci/run` installs what these need, and runs them.
//!
//! Each leaves a screenshot in the target folder's `tmp/`.
#![cfg(all(feature = "window", target_os = "linux"))]

mod support;

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};
use support::{Folder, Run, assert_says};

/// A process that ends with its test.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Window {
    game: Owned,
    _server: Owned,
    display: String,
    id: String,
}

fn virtual_screen() -> (Owned, String) {
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"])
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Owned(server.expect("Xvfb must be installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

fn fray(folder: &Folder, display: &str) -> Command {
    let mut command = folder.command("");
    command
        .env("DISPLAY", display)
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_DATA_HOME", folder.path())
        .env("XDG_RUNTIME_DIR", folder.path());
    command
}

impl Window {
    fn open(folder: &Folder, file: &str) -> Self {
        let (_server, display) = virtual_screen();
        let game = Owned(fray(folder, &display).arg(file).spawn().unwrap());
        let mut window = Self { game, _server, display, id: String::new() };
        window.until("the window opens", |window| !window.xdo("search --onlyvisible --name Fray").is_empty());
        window.id = window.xdo("search --onlyvisible --name Fray");
        window.xdo(&format!("windowfocus {}", window.id));
        window
    }

    fn xdo(&self, arguments: &str) -> String {
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        Run::from(output.expect("xdotool must be installed")).out.trim().into()
    }

    fn title(&self) -> String {
        self.xdo(&format!("getwindowname {}", self.id))
    }

    /// The deadline only turns a hang into a failure.
    fn until(&self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(180);
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "stuck before {what}, at {:?}; see {}",
                self.title(),
                self.shot("stuck")
            );
            sleep(Duration::from_millis(100));
        }
    }

    fn until_titled(&self, words: &str) {
        self.until(words, |window| window.title().contains(words));
    }

    fn click(&self, x: u32, y: u32) {
        self.xdo(&format!("mousemove {x} {y} sleep 0.4 mousedown 1 sleep 0.4 mouseup 1"));
    }

    fn shot(&self, name: &str) -> String {
        let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        assert!(
            Command::new("import")
                .args(["-window", "root", &path])
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
        path
    }

    /// Gives the same input on each of the player's turns, until the battle is won.
    fn win_by(&self, name: &str, input: impl Fn()) {
        self.until("victory", |window| {
            let title = window.title();
            if title.contains("your turn") {
                input();
                // Input is never repeated for one turn, since it might then land on the result.
                window.until("the turn is taken", |window| window.title() != title);
            }
            title.contains("Victory for Heroes")
        });
        sleep(Duration::from_secs(1));
        self.shot(name);
    }
}

/// A fight that the player wins only by using the second ability.
fn scenario(name: &str) -> String {
    format!(
        r#"// A comment to keep.
(name: "{name}", abilities: {{"Smite": (effects: [Strike(power: 10.0)])}}, teams: [
    (name: "Heroes", control: Player, fighters: [(name: "Герой", health: 30, attack: 4, speed: 9, abilities: ["Smite"], art: "builtin:duelist")]),
    (name: "Foes", fighters: [(name: "Δράκος", health: 100, attack: 8, art: "builtin:dragon")]),
])"#
    )
}

fn open_fight(folder: &Folder) -> Window {
    let window = Window::open(folder.write("my fight #1.ron", scenario("First")), "my fight #1.ron");
    window.until_titled("First: your turn 1");
    sleep(Duration::from_secs(1));
    window
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_battle_without_players_plays_itself_to_its_end() {
    let folder = Folder::new();
    let window = Window::open(&folder, "builtin:stack-duel");
    window.until_titled("Victory for Minotaurs after 5 rounds");
    sleep(Duration::from_secs(1));
    window.shot("watched");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_battle_is_won_by_clicks() {
    let folder = Folder::new();
    let window = open_fight(&folder);
    window.win_by("clicks", || [(260, 598), (900, 400)].into_iter().for_each(|(x, y)| window.click(x, y)));
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_battle_is_won_by_keys() {
    let folder = Folder::new();
    let window = open_fight(&folder);
    window.win_by("keys", || _ = window.xdo("key --delay 300 2 Right Return"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn saves_reload_while_unfocused_and_a_broken_one_keeps_the_last_battle() {
    let (folder, file) = (Folder::new(), "my fight #1.ron");
    let window = open_fight(&folder);
    window.xdo(&format!("key space windowfocus {}", window.xdo("search --maxdepth 0 --name ^$")));
    folder.write(file, scenario("Second"));
    window.until_titled("Second");
    folder.write(file, scenario("Third").replace("attack: 8", "atack: 8"));
    window.until_titled("the file has a problem");
    assert_says(&window.title(), &["Second"]);
    sleep(Duration::from_secs(1));
    window.shot("broken");
    std::fs::rename(folder.write("draft", scenario("Fourth")).path().join("draft"), folder.path().join(file)).unwrap();
    window.until_titled("Fourth: your turn 1 - Fray");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_sliders_value_reaches_the_file_and_nothing_else_does() {
    let (folder, file) = (Folder::new(), "my fight #1.ron");
    let window = open_fight(&folder);
    window.xdo("key w");
    window.until("the slider moves", |window| {
        window.click(1130, 157);
        window.title().contains("unsaved edits")
    });
    window.shot("workbench");
    window.until("the save", |window| {
        window.click(900, 703);
        !window.title().contains("unsaved edits")
    });
    let saved = folder.read(file);
    let health: String = saved.split("health: ").nth(1).unwrap().chars().take_while(char::is_ascii_digit).collect();
    assert!(health.parse::<u32>().unwrap() > 60);
    assert_eq!(saved, scenario("First").replace("health: 30", &format!("health: {health}")));
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_paused_window_goes_to_sleep_even_with_the_workbench_open() {
    let folder = Folder::new();
    let window = open_fight(&folder);
    window.xdo("key --delay 300 space w");
    // The 14th and 15th fields count the ticks that the process has run for.
    let ticks = || {
        std::fs::read_to_string(format!("/proc/{}/stat", window.game.0.id()))
            .unwrap()
            .split(' ')
            .skip(13)
            .take(2)
            .collect::<Vec<_>>()
            .join(" ")
    };
    window.until("it sleeps", |_| {
        let before = ticks();
        sleep(Duration::from_secs(1));
        ticks() == before
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_adapter_a_short_message_names_the_headless_commands() {
    let (folder, (_server, display)) = (Folder::new(), virtual_screen());
    let run = Run::from(
        fray(&folder, &display).env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none").output().unwrap(),
    );
    assert_eq!(run.code, 2);
    assert_says(&run.err, &["no GPU adapter", "fray run"]);
}

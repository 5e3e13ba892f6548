//! The real window: opening it, fitting the screen to it, and letting it sleep.

use super::{
    current_battle::CurrentBattle,
    loading::OpenFile,
    plugin::GamePlugin,
    shared::{Action, Canvas, FrameSystems, Launch, Refresh, Request, Settings, StayAwake, job},
    workbench::{self, Workbench},
};
use crate::{
    log::ending,
    scenario::{Origin, assets},
};
use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{MonitorSelection, RequestRedraw, WindowCloseRequested, WindowEvent, WindowMode, WindowResizeConstraints},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use std::{env, panic, path::PathBuf, time::Duration};

/// Frames that follow any input or change, since picking, layout and drawing each lag by one.
const TRAILING_FRAMES: u32 = 5;

/// Opens the window and runs until it closes. The error says why there can be none.
pub fn run(launch: Launch) -> Result<(), String> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err("there is no display for the window".into());
    }
    // Under `cargo run`, edits to the checkout's assets reload like any other file.
    if env::var("CARGO_PKG_NAME").is_ok_and(|name| name == "fray")
        && let Some(checkout) = env::var_os("CARGO_MANIFEST_DIR").map(|folder| PathBuf::from(folder).join("assets"))
    {
        assets::CHECKOUT.get_or_init(|| checkout);
    }
    let folders =
        directories::ProjectDirs::from("", "", "fray").ok_or("there is no home folder to keep progress in")?;
    let mut app = open()?;
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    job::WAKER.get_or_init(|| Box::new(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or(())));
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(ClearColor(super::shared::theme::INK))
        .add_plugins((GamePlugin { launch, data_folder: folders.data_dir().into() }, workbench::panel::plugin))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Camera2d, Msaa::Off));
        })
        .add_systems(Update, (read_window_events, fit_canvas).in_set(FrameSystems::Input))
        .add_systems(Update, follow_settings.run_if(resource_changed::<Settings>))
        .add_systems(Last, (keep_awake, write_title))
        .run();
    Ok(())
}

/// Bevy panics while it builds if there is no display or no adapter, and offers no way to ask first.
fn open() -> Result<App, String> {
    let window = Window {
        title: "Fray".into(),
        resize_constraints: WindowResizeConstraints { min_width: 800.0, min_height: 480.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".into(), ..default() });
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    }));
    panic::set_hook(usual_hook);
    built.map_err(|payload| {
        match payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied()) {
            Some(why) if why.contains("GPU") => {
                "there is no GPU adapter for the window (on Linux it needs a Vulkan driver)".into()
            }
            Some(why) if !why.contains("event loop") => format!("the window cannot be opened: {why}"),
            _ => "the display cannot be reached, so there can be no window".into(),
        }
    })
}

fn read_window_events(
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<Request>,
) {
    requests.write_batch(closes.read().map(|_| Request(Action::Quit)));
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            requests.write(Request(Action::Open(Origin::File(path_buf.clone()))));
        }
    }
}

fn fit_canvas(
    window: Single<&Window>,
    mut canvas: ResMut<Canvas>,
    mut scale: ResMut<UiScale>,
    mut refresh: MessageWriter<Refresh>,
) {
    let fitted = Canvas { panel: canvas.panel, ..Canvas::fit(window.size(), window.scale_factor()) };
    if canvas.set_if_neq(fitted) {
        scale.0 = fitted.scale;
        refresh.write_default();
    }
}

fn follow_settings(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

/// The title tells how things stand, for a designer whose editor covers the window.
fn write_title(
    current: Option<Res<CurrentBattle>>,
    workbench: Res<Workbench>,
    open: Res<OpenFile>,
    window: Single<&mut Window>,
) {
    let has_drifted = current.as_ref().is_some_and(|current| current.record.is_some());
    let battle = current.map(|current| match current.seen().outcome().filter(|_| current.has_ended()) {
        Some(outcome) => {
            format!(
                "{}: {}",
                current.scenario.name,
                ending(&current.scenario.setup.teams, outcome, current.seen().round())
            )
        }
        None if current.awaits_player() => {
            format!("{}: your turn {}", current.scenario.name, current.turns_played() + 1)
        }
        None => current.scenario.name.to_string(),
    });
    let notes = [
        has_drifted.then(|| "today's rules would differ".into()),
        open.is_broken().then(|| "the file has a problem".into()),
        workbench.is_edited().then(|| "unsaved edits".into()),
    ];
    let parts: Vec<String> = [battle].into_iter().chain(notes).flatten().chain(["Fray".into()]).collect();
    window.into_inner().map_unchanged(|window| &mut window.title).set_if_neq(parts.join(" - "));
}

fn keep_awake(
    mut reasons: (MessageReader<StayAwake>, MessageReader<Refresh>, MessageReader<WindowEvent>),
    mut frames_left: Local<u32>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let has_reason = reasons.0.read().count() + reasons.1.read().count() + reasons.2.read().count() > 0;
    *frames_left = if has_reason { TRAILING_FRAMES } else { frames_left.saturating_sub(1) };
    if *frames_left > 0 {
        redraw.write(RequestRedraw);
    }
}

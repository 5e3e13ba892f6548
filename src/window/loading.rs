//! Opening files as assets, and opening them again when they are saved.

use super::{
    current_battle::{Begin, CurrentBattle, Record},
    screens::OpenCampaign,
    shared::{
        Action, Canvas, FrameSystems, Launch, Notice, Refresh, Request, Screen, StayAwake, art::PictureCache, theme::*,
    },
    watcher::Watcher,
    workbench::{SavedCopy, Workbench},
};
use crate::{
    play::{File, Replay},
    rules::Appearance,
    scenario::{Campaign, Content, Error, Origin, Scenario, assets},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::{
    convert::Infallible,
    path::{Path, PathBuf},
};

#[derive(Clone)]
enum Playable {
    Scenario(Scenario),
    Campaign(Campaign),
    Replay(Replay, Option<Box<Record>>),
}

/// A file, read by the parser that the command line uses.
#[derive(Asset, TypePath, Clone)]
struct Opened {
    result: Result<Playable, Error>,
    /// Every file whose change could change the result.
    files: Vec<PathBuf>,
}

/// The file that is open.
#[derive(Resource, Default)]
pub(super) struct OpenFile {
    origin: Option<Origin>,
    handle: Option<Handle<Opened>>,
    /// What the last load found, until it is taken up.
    fresh: Option<Playable>,
    /// Whether something from this file has been shown, so that what is loaded now is an edit of it.
    is_shown: bool,
    error: Option<Error>,
    watcher: Watcher,
    /// The file that was open before, until this one has loaded.
    previous: Option<Box<Self>>,
}

impl OpenFile {
    pub fn is_broken(&self) -> bool {
        self.error.is_some()
    }
}

#[derive(Component)]
struct ErrorPanel;

pub(super) fn plugin(app: &mut App) {
    let open_first = |launch: Res<Launch>, mut requests: MessageWriter<Request>| {
        requests.write_batch(launch.origin.clone().map(|origin| Request(Action::Open(origin))));
    };
    app.init_asset::<Opened>()
        .init_resource::<OpenFile>()
        .add_systems(Startup, open_first)
        .add_systems(
            Update,
            (follow_saved_copies, open_files, reopen_saved_files, take_loaded_files, take_up)
                .chain()
                .in_set(FrameSystems::Act),
        )
        .add_systems(Update, show_error.in_set(FrameSystems::Build).run_if(on_message::<Refresh>));
}

fn load(origin: Origin, Launch { seed, set, .. }: Launch, server: &AssetServer) -> Handle<Opened> {
    server.add_async(async move {
        let mut tried = vec![origin.clone()];
        let mut art = Vec::new();
        let file = File::noting(origin, &mut tried).and_then(|file| file.check_options(seed, &set).map(|()| file));
        let result = file.and_then(|file| match file {
            File::Replay(replay) => {
                let record = Record::of(&replay).map(Box::new);
                Ok(Playable::Replay(replay, record))
            }
            File::Ron(sources) => {
                let sources = sources.with(&set)?;
                let content = sources.compile()?;
                art = art_on_disk(&content);
                match content {
                    Content::Scenario(scenario) => Ok(Playable::Scenario(scenario)),
                    Content::Campaign(campaign) => Ok(Playable::Campaign(campaign)),
                    Content::Library(_) => sources.scenario().map(Playable::Scenario),
                }
            }
        });
        Ok::<_, Infallible>(Opened { result, files: tried.iter().filter_map(Origin::on_disk).chain(art).collect() })
    })
}

fn art_on_disk(content: &Content) -> Vec<PathBuf> {
    let fighters = if let Content::Scenario(scenario) = content { &scenario.setup.fighters[..] } else { &[] };
    let built_in = fighters.iter().filter_map(|fighter| match fighter.profile.art() {
        Appearance::BuiltIn(name) => assets::on_disk(Path::new(&format!("art/{name}.svg"))),
        _ => None,
    });
    content.art_files().into_iter().chain(built_in).collect()
}

fn follow_saved_copies(mut copies: MessageReader<SavedCopy>, mut open: ResMut<OpenFile>, server: Res<AssetServer>) {
    for SavedCopy(path) in copies.read() {
        let origin = Origin::File(path.clone());
        let handle = load(origin.clone(), Launch::default(), &server);
        *open = OpenFile { handle: Some(handle), origin: Some(origin), is_shown: true, ..default() };
    }
}

fn open_files(
    mut actions: MessageReader<Action>,
    mut open: ResMut<OpenFile>,
    launch: Res<Launch>,
    server: Res<AssetServer>,
) {
    for action in actions.read() {
        match action {
            Action::Open(origin) => {
                *open = OpenFile {
                    handle: Some(load(origin.clone(), launch.options_for(origin), &server)),
                    origin: Some(origin.clone()),
                    previous: Some(std::mem::take(&mut *open))
                        .and_then(|old| if old.is_shown { Some(old.into()) } else { old.previous }),
                    ..default()
                };
            }
            Action::GiveUp if !open.is_shown => {
                *open = open.previous.take().map(|previous| *previous).unwrap_or_default()
            }
            Action::Go(screen) if *screen != Screen::Campaign => *open = default(),
            _ => {}
        }
    }
}

fn reopen_saved_files(
    mut open: ResMut<OpenFile>,
    (mut launch, server, workbench): (ResMut<Launch>, Res<AssetServer>, Res<Workbench>),
    mut cache: ResMut<PictureCache>,
    mut actions: MessageWriter<Action>,
    mut awake: MessageWriter<StayAwake>,
) {
    if open.handle.is_some() || open.watcher.has_pending_change() {
        awake.write_default();
    }
    let Some((paths, origin)) = open.watcher.saved().zip(open.origin.clone()) else { return };
    if paths.iter().any(|path| path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("ron"))) {
        cache.forget();
        actions.write(Action::Restart);
    }
    if workbench.has_written {
        launch.set.clear();
    }
    if origin != Origin::Stdin {
        open.handle = Some(load(origin.clone(), launch.options_for(&origin), &server));
    }
}

fn take_loaded_files(
    (mut open, mut loaded): (ResMut<OpenFile>, ResMut<Assets<Opened>>),
    workbench: Res<Workbench>,
    (mut requests, mut actions): (MessageWriter<Request>, MessageWriter<Action>),
    (mut notices, mut refresh): (MessageWriter<Notice>, MessageWriter<Refresh>),
) {
    let Some(Opened { result, files }) = open.handle.as_ref().and_then(|handle| loaded.remove(handle)) else { return };
    notices.write_batch(
        open.watcher.watch(&files).err().map(|error| Notice::bad(format!("Saves will not reload: {error}"))),
    );
    let was_broken = open.error.is_some();
    open.handle = None;
    open.error = result.as_ref().err().cloned();
    refresh.write_default();
    match result {
        // The workbench's own save comes back this way, and is no news.
        Ok(Playable::Scenario(scenario))
            if open.is_shown && workbench.has_saved(&scenario.sources) && (!was_broken || workbench.is_edited()) => {}
        Ok(playable) => {
            open.fresh = Some(playable);
            if open.is_shown && workbench.is_edited() {
                requests.write(Request(Action::Reload));
            } else {
                actions.write(Action::Reload);
            }
        }
        Err(_) => {}
    }
}

#[derive(SystemParam)]
struct Starts<'w> {
    begin: MessageWriter<'w, Begin>,
    open_campaign: MessageWriter<'w, OpenCampaign>,
}

fn take_up(
    mut actions: MessageReader<Action>,
    mut open: ResMut<OpenFile>,
    (current, launch): (Option<Res<CurrentBattle>>, Res<Launch>),
    mut starts: Starts,
    mut cache: ResMut<PictureCache>,
) {
    let is_due = actions.read().filter(|action| **action == Action::Reload).count() > 0;
    let Some(playable) = open.fresh.take_if(|_| is_due) else { return };
    cache.forget_files();
    open.previous = None;
    let is_edit = std::mem::replace(&mut open.is_shown, true);
    let seed = launch.seed.filter(|_| launch.origin == open.origin).unwrap_or(0);
    match playable {
        Playable::Scenario(scenario) if is_edit && current.is_some() => {
            starts.begin.write(Begin::Saved(scenario));
        }
        Playable::Scenario(scenario) => {
            starts.begin.write(Begin::New(scenario, seed, Screen::Scenarios));
        }
        Playable::Replay(replay, record) => {
            starts.begin.write(Begin::Replay(replay, record));
        }
        Playable::Campaign(campaign) => {
            starts.open_campaign.write(OpenCampaign(campaign));
        }
    }
}

fn show_error(open: Res<OpenFile>, old: Query<Entity, With<ErrorPanel>>, canvas: Res<Canvas>, mut commands: Commands) {
    const LINES: usize = 22;
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let Some(error) = &open.error else { return };
    let message = error.to_string();
    let mut lines: Vec<_> = message.lines().take(LINES + 1).map(|line| clip(line, 400)).collect();
    if let Some(last) = lines.get_mut(LINES) {
        *last = "… `fray check` lists the rest".into();
    }
    let veil = Node { width: px(canvas.width()), ..centred(cover()) };
    commands.spawn((ErrorPanel, veil, GlobalZIndex(20), Pickable::IGNORE)).with_children(|ui| {
        let node = Node { max_width: percent(94), max_height: percent(90), overflow: Overflow::clip(), ..column(12.0) };
        ui.spawn(panel(20.0, node)).insert(BorderColor::all(BAD)).with_children(|ui| {
            ui.spawn(bold("This file has a problem. Mend it and save, and it will load.", 17.0, BAD));
            ui.spawn(lettering(MONO, lines.join("\n"), 13.0, PAPER));
            if !open.is_shown {
                ui.spawn((row(0.0), children![button("Close", Action::GiveUp, Look::Plain)]));
            }
        });
    });
}

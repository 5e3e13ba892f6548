//! The lists of scenarios and of replays.

use super::{Page, add_page, header};
use crate::{
    log::ending,
    play::File,
    rules::{Event, Side},
    scenario::{Origin, Scenario, assets},
    window::shared::{
        Action, DataFolder, FrameSystems, Refresh, Screen,
        art::Picture,
        job::{self, Job},
        theme::*,
    },
};
use bevy::prelude::*;
use std::path::Path;

const PER_PAGE: usize = 9;

struct Entry {
    origin: Origin,
    words: String,
    /// `None` if the file cannot be read; opening it says why.
    scenario: Option<Scenario>,
}

#[derive(Resource, Default)]
struct Listing {
    origins: Vec<Origin>,
    page: usize,
    /// This page's entries.
    entries: Vec<Entry>,
    reading: Option<Job<Vec<Entry>>>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Listing>()
        .add_systems(OnEnter(Screen::Scenarios), |mut listing: ResMut<Listing>| listing.show(scenarios(), 0))
        .add_systems(OnEnter(Screen::Replays), |mut listing: ResMut<Listing>, folder: Res<DataFolder>| {
            listing.show(replays(&folder.replays()), 0)
        })
        .add_systems(Update, turn_pages.in_set(FrameSystems::Act));
    add_page(app, Screen::Scenarios, build_list);
    add_page(app, Screen::Replays, build_list);
}

fn scenarios() -> Vec<Origin> {
    ["puzzles", "scenarios"]
        .into_iter()
        .flat_map(|folder| assets::list(folder, "ron"))
        .map(|(_, path)| Origin::BuiltIn(path.into()))
        .collect()
}

/// The newest first.
fn replays(folder: &Path) -> Vec<Origin> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|found| found.modified()).ok()));
    paths.into_iter().map(Origin::File).collect()
}

fn read(origin: Origin) -> Entry {
    let (scenario, words) = match File::open(origin.clone()) {
        Ok(File::Ron(sources)) => {
            sources.scenario().map(|scenario| (scenario.clone(), scenario.about.to_string())).ok()
        }
        Ok(File::Replay(replay)) => {
            let ending = match replay.events.last() {
                Some(Event::End { outcome, rounds }) => ending(&replay.scenario.setup.teams, outcome, *rounds),
                _ => "Unfinished".into(),
            };
            Some((replay.scenario, format!("{ending}.\n{}", origin.stem().trim_end_matches(".replay"))))
        }
        Err(_) => None,
    }
    .unzip();
    Entry { origin, scenario, words: words.unwrap_or_else(|| "This file cannot be read. Open it to see why.".into()) }
}

impl Listing {
    fn show(&mut self, origins: Vec<Origin>, page: usize) {
        let shown: Vec<_> = origins.iter().skip(page * PER_PAGE).take(PER_PAGE).cloned().collect();
        *self = Self {
            origins,
            page,
            entries: Vec::new(),
            reading: Some(Job::once(|_| shown.into_iter().map(read).collect())),
        };
    }

    fn pages(&self) -> usize {
        self.origins.len().div_ceil(PER_PAGE)
    }
}

fn turn_pages(mut actions: MessageReader<Action>, mut listing: ResMut<Listing>, mut refresh: MessageWriter<Refresh>) {
    for action in actions.read() {
        if let Action::Page(page) = *action
            && page < listing.pages()
        {
            let origins = std::mem::take(&mut listing.origins);
            listing.show(origins, page);
        }
    }
    if let Some(entries) = job::finish(&mut listing.reading) {
        listing.entries = entries;
        refresh.write_default();
    }
}

fn build_list(mut page: Page, listing: Res<Listing>) {
    let (title, place) =
        if *page.screen.get() == Screen::Replays { ("Replays", "volcano") } else { ("Scenarios", "forest") };
    page.build(place, 0.55, |ui| {
        header(ui, title, |ui| {
            if listing.pages() > 1 {
                ui.spawn(button("‹", Action::Page(listing.page.wrapping_sub(1)), Look::on_if(listing.page > 0)));
                ui.spawn(text(format!("{} of {}", listing.page + 1, listing.pages()), 16.0, PAPER));
                ui.spawn(button("›", Action::Page(listing.page + 1), Look::on_if(listing.page + 1 < listing.pages())));
            }
        });
        if listing.origins.is_empty() {
            let words = children![
                icon("hourglass", 44.0, GOLD),
                heading("No replays yet", 24.0),
                text("Finish any battle and choose Save replay, and it will be here.", 16.0, PAPER)
            ];
            ui.spawn((grown(centred(default())), children![(panel(36.0, centred(column(12.0))), words)]));
        } else {
            let grid = Node {
                flex_wrap: FlexWrap::Wrap,
                align_content: AlignContent::Start,
                row_gap: px(11),
                column_gap: px(11),
                ..grown(default())
            };
            ui.spawn(grid).with_children(|ui| listing.entries.iter().for_each(|entry| card(ui, entry)));
        }
        ui.spawn((
            centred(default()),
            children![text(
                "To open a file of your own, drop it on this window. `fray new FILE` writes one to start from.",
                14.0,
                PAPER
            )],
        ));
    });
}

fn card(ui: &mut Ui, Entry { origin, words, scenario }: &Entry) {
    let node = Node {
        padding: UiRect::axes(px(14), px(10)),
        flex_direction: FlexDirection::Column,
        row_gap: px(3),
        overflow: Overflow::clip(),
        ..sized(405.0, 193.0)
    };
    ui.spawn(pressable(Action::Open(origin.clone()), Look::Plain, node)).with_children(|ui| {
        ui.spawn(Node { height: px(100), flex_shrink: 0.0, ..centred(row(0.0)) }).with_children(|ui| {
            let Some(setup) = scenario.as_ref().map(|scenario| &scenario.setup) else {
                ui.spawn(icon("skull", 48.0, FAINT));
                return;
            };
            for side in Side::BOTH {
                let team: Vec<_> = setup.fighters.iter().filter(|fighter| fighter.fighter.side == side).collect();
                let flex_direction = if side == Side::First { FlexDirection::RowReverse } else { FlexDirection::Row };
                ui.spawn(Node { width: px(160), flex_direction, align_items: AlignItems::End, ..default() })
                    .with_children(|ui| {
                        for (place, fighter) in team.iter().take(3).enumerate() {
                            let size = 92.0 - 14.0 * place as f32;
                            let picture = Picture::creature(fighter.profile.art(), &fighter.name(), 92.0)
                                .mirrored(side == Side::Second);
                            let overlap = px(if place == 0 { 0.0 } else { -38.0 });
                            let margin =
                                if side == Side::First { UiRect::right(overlap) } else { UiRect::left(overlap) };
                            ui.spawn((Node { margin, ..sized(size, size) }, picture, ZIndex(-(place as i32))));
                        }
                    });
                if side == Side::First {
                    let sizes = format!("{} v {}", team.len(), setup.fighters.len() - team.len());
                    ui.spawn((Node { width: px(56), ..centred(default()) }, children![bold(sizes, 12.5, MUTED)]));
                }
            }
        });
        ui.spawn(heading(
            clip(&scenario.as_ref().map_or_else(|| origin.stem(), |scenario| scenario.name.to_string()), 34),
            19.0,
        ));
        ui.spawn(text(clip(words, 112), 14.0, PAPER));
    });
}

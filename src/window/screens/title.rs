//! The first screen.

use super::{Page, add_page};
use crate::{
    rules::Appearance,
    window::shared::{Action, Screen, art::Picture, theme::*},
};
use bevy::prelude::*;

/// Who faces whom across the menu: art, where its feet are, and its size.
const PARADE: [(&str, Vec2, f32); 8] = [
    ("treant", Vec2::new(130.0, 450.0), 270.0),
    ("longbow", Vec2::new(320.0, 470.0), 180.0),
    ("gryphon", Vec2::new(120.0, 660.0), 230.0),
    ("shield-warden", Vec2::new(330.0, 670.0), 220.0),
    ("dragon", Vec2::new(1070.0, 480.0), 340.0),
    ("wraith", Vec2::new(890.0, 490.0), 170.0),
    ("necromancer", Vec2::new(1130.0, 670.0), 210.0),
    ("hellhound", Vec2::new(920.0, 670.0), 210.0),
];

const MODES: [(Screen, &str, &str, &str); 4] = [
    (Screen::Campaign, "crown", "Campaign", "One army, battle after battle"),
    (Screen::Skirmish, "sword", "Skirmish", "Draft an army on a budget"),
    (Screen::Scenarios, "banner", "Scenarios", "The two puzzles, and more"),
    (Screen::Replays, "hourglass", "Replays", "Watch a battle, or take it over"),
];

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Title, build_title);
}

fn build_title(mut page: Page) {
    page.build("meadow", 0.0, |ui| {
        for (art, feet, size) in PARADE {
            ui.spawn((
                placed(feet - Vec2::new(0.55, 0.16) * size, Vec2::new(1.1, 0.3) * size),
                Picture::icon("glow", 64.0).tinted(INK),
            ));
            let picture = Picture::creature(&Appearance::BuiltIn(art.into()), art, size).mirrored(feet.x > 620.0);
            ui.spawn((placed(feet - Vec2::new(0.5, 0.955) * size, Vec2::splat(size)), picture));
        }
        ui.spawn(grown(centred(column(10.0)))).with_children(|ui| {
            ui.spawn((heading("FRAY", 132.0), shadow(5.0)));
            ui.spawn((
                bold("Know the odds. Beat them.", 20.0, PAPER),
                shadow(2.0),
                Node { margin: UiRect::new(px(0), px(0), px(-14), px(40)), ..default() },
            ));
            for (screen, name, label, words) in MODES {
                let look = if screen == Screen::Campaign { Look::Primary } else { Look::Plain };
                let node = Node {
                    padding: UiRect::left(px(20)),
                    column_gap: px(16),
                    align_items: AlignItems::Center,
                    ..sized(320.0, 62.0)
                };
                let labels = (
                    column(0.0),
                    children![
                        lettering(SERIF, label, 21.0, look.ink()),
                        text(words, 13.5, if look == Look::Primary { RAISED } else { MUTED })
                    ],
                );
                let action = if screen == Screen::Campaign {
                    super::current_campaign::open_built_in()
                } else {
                    Action::Go(screen)
                };
                ui.spawn((pressable(action, look, node), children![icon(name, 30.0, look.ink()), labels]));
            }
            ui.spawn(Node { width: px(320), ..row(10.0) }).with_children(|ui| {
                for (label, action) in [("Settings", Action::Go(Screen::Settings)), ("Quit", Action::Quit)] {
                    ui.spawn((
                        pressable(action, Look::Plain, Node { height: px(40), ..grown(centred(default())) }),
                        children![bold(label, 15.0, PAPER)],
                    ));
                }
            });
        });
    });
}

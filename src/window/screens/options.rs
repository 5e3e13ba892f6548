//! The settings screen.

use super::{Page, add_page, header};
use crate::window::shared::{Action, DataFolder, Screen, Setting, Settings, theme::*};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Settings, build_options);
}

fn build_options(mut page: Page, settings: Res<Settings>, folder: Res<DataFolder>) {
    let switch = |setting, is_on: bool| (Action::Toggle(setting), if is_on { "On" } else { "Off" }.to_string(), is_on);
    let rows = [
        (
            "Reduced motion",
            "No lunges, shakes, sparks or idle sway",
            switch(Setting::ReducedMotion, settings.reduced_motion),
        ),
        ("Battle speed", "How fast turns are shown", (Action::Speed, format!("{}×", settings.speed()), true)),
        ("Foes' intents", "Lines to whom each foe would strike", switch(Setting::Intents, !settings.hide_intents)),
        ("Chance to win", "The live bar above the field", switch(Setting::Odds, !settings.hide_odds)),
        ("Full screen", "F11 does the same anywhere", switch(Setting::Fullscreen, settings.fullscreen)),
    ];
    page.build("crypt", 0.6, |ui| {
        header(ui, "Settings", |_| {});
        ui.spawn(grown(centred(column(10.0)))).with_children(|ui| {
            for (label, words, (action, value, is_on)) in rows {
                let node =
                    Node { padding: UiRect::horizontal(px(20)), align_items: AlignItems::Center, ..sized(560.0, 66.0) };
                let labels = (grown(column(1.0)), children![bold(label, 18.0, PAPER), text(words, 14.0, MUTED)]);
                ui.spawn((
                    pressable(action, Look::Plain, node),
                    children![labels, bold(value, 20.0, if is_on { GOLD } else { FAINT })],
                ));
            }
            ui.spawn(button("Show the controls", Action::Help, Look::Plain));
            ui.spawn(text(
                format!("Settings, progress and replays are kept in {}", clip(&folder.0.display().to_string(), 120)),
                14.0,
                MUTED,
            ));
        });
    });
}

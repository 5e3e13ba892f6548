//! The player's settings, and where things are saved.

use super::{Action, FrameSystems, Notice, Setting};
use crate::play::{Difficulty, Store};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The folder of progress, settings and replays.
#[derive(Resource)]
pub(crate) struct DataFolder(pub PathBuf);

impl DataFolder {
    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub reduced_motion: bool,
    pub hide_intents: bool,
    pub hide_odds: bool,
    pub fullscreen: bool,
    /// Battles play at 2 to this power.
    haste: u8,
    pub difficulty: Difficulty,
}

impl Settings {
    const SPEEDS: u8 = 4;

    pub fn speed(&self) -> u8 {
        1 << (self.haste % Self::SPEEDS)
    }

    /// 1, or 0 under reduced motion, to scale any movement by.
    pub fn motion(&self) -> f32 {
        f32::from(!self.reduced_motion)
    }
}

#[derive(Resource)]
struct SettingsStore(Store);

pub(super) fn plugin(app: &mut App) {
    let store = Store::new(app.world().resource::<DataFolder>().0.join("settings.ron"));
    let settings = store.load().unwrap_or_else(|error| {
        app.world_mut().write_message(Notice::from(error));
        None::<Settings>
    });
    app.insert_resource(settings.unwrap_or_default())
        .insert_resource(SettingsStore(store))
        .add_systems(Update, change_settings.in_set(FrameSystems::Act));
}

fn change_settings(
    mut actions: MessageReader<Action>,
    mut settings: ResMut<Settings>,
    store: Res<SettingsStore>,
    mut notices: MessageWriter<Notice>,
) {
    let mut new = settings.clone();
    for action in actions.read() {
        match action {
            Action::Toggle(Setting::ReducedMotion) => new.reduced_motion ^= true,
            Action::Toggle(Setting::Intents) => new.hide_intents ^= true,
            Action::Toggle(Setting::Odds) => new.hide_odds ^= true,
            Action::Toggle(Setting::Fullscreen) => new.fullscreen ^= true,
            Action::Speed => new.haste = new.haste.wrapping_add(1) % Settings::SPEEDS,
            Action::Face(difficulty) => new.difficulty = *difficulty,
            _ => {}
        }
    }
    if settings.set_if_neq(new) {
        notices.write_batch(store.0.save(&*settings).err().map(Notice::from));
    }
}

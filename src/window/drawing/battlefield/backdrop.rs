//! The layered place behind a battle or a menu.

use super::Layers;
use crate::window::{
    current_battle::CurrentBattle,
    shared::{Canvas, FrameSystems, Refresh, Settings, art::Picture, theme::*},
};
use bevy::prelude::*;

const SHAPE: Vec2 = Vec2::new(1600.0, 900.0);

/// The distant layer, which sways.
#[derive(Component)]
struct Distance;

pub(super) fn plugin(app: &mut App) {
    let systems =
        (build_backdrop.in_set(FrameSystems::Build).run_if(on_message::<Refresh>), sway.in_set(FrameSystems::Animate));
    app.add_systems(Update, systems.run_if(resource_exists::<CurrentBattle>));
}

/// Fills the canvas with a place. A `lift` above 1 enlarges it from the bottom, which raises the horizon.
pub(crate) fn spawn_backdrop(ui: &mut Ui, place: &str, canvas: &Canvas, lift: f32) {
    let size = SHAPE * (canvas.size / SHAPE).max_element() * lift;
    let horizon = canvas.size.y * (1.0 - 0.68 * lift);
    let corner =
        Vec2::new((canvas.width() - size.x).max(2.0 * (canvas.size.x - size.x)) / 2.0, horizon - 0.32 * size.y);
    for layer in ["sky", "far", "ground"] {
        let mut picture = ui.spawn((placed(corner, size), Picture::backdrop(place, layer, size.x / 1.3)));
        picture.insert_if(Distance, || layer == "far");
    }
}

fn build_backdrop(
    current: Res<CurrentBattle>,
    canvas: Res<Canvas>,
    layers: Res<Layers>,
    children: Query<&Children>,
    mut built: Local<Option<(String, Canvas)>>,
    mut commands: Commands,
) {
    let wanted = Some((current.scenario.backdrop.as_deref().unwrap_or("meadow").to_string(), *canvas));
    if *built != wanted || !children.contains(layers.backdrop) {
        refill(&mut commands, layers.backdrop, |ui| {
            wanted.iter().for_each(|(place, canvas)| spawn_backdrop(ui, place, canvas, 1.08))
        });
        *built = wanted;
    }
}

fn sway(mut layers: Query<&mut UiTransform, With<Distance>>, time: Res<Time>, settings: Res<Settings>) {
    for mut transform in &mut layers {
        transform.translation.x = px(9.0 * (time.elapsed_secs() * 0.15).sin() * settings.motion());
    }
}

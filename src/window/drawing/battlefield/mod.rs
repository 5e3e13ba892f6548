//! The field and those who stand on it.

mod backdrop;
mod effects;
mod figure;
mod formation;
mod line;
mod marks;
mod plate;
mod roster;
mod shelf;

pub(crate) use backdrop::spawn_backdrop;
use roster::Roster;

use crate::window::shared::{Screen, theme::cover};
use bevy::prelude::*;

/// The layers of the field, from the back.
#[derive(Resource, Clone, Copy)]
struct Layers {
    backdrop: Entity,
    figures: Entity,
    marks: Entity,
    plates: Entity,
    shelves: Entity,
    effects: Entity,
}

pub(super) fn plugin(app: &mut App) {
    let mut layer = |depth| app.world_mut().spawn((cover(), GlobalZIndex(depth), Pickable::IGNORE)).id();
    let layers = Layers {
        backdrop: layer(-5),
        figures: layer(-4),
        marks: layer(-3),
        plates: layer(-2),
        shelves: layer(-2),
        effects: layer(-1),
    };
    app.insert_resource(layers).add_systems(OnExit(Screen::Battle), clear_field).add_plugins((
        backdrop::plugin,
        roster::plugin,
        figure::plugin,
        plate::plugin,
        shelf::plugin,
        marks::plugin,
        effects::plugin,
    ));
}

fn clear_field(layers: Res<Layers>, mut roster: ResMut<Roster>, mut commands: Commands) {
    *roster = default();
    for layer in [layers.backdrop, layers.figures, layers.plates, layers.shelves, layers.marks, layers.effects] {
        commands.entity(layer).despawn_related::<Children>();
    }
}

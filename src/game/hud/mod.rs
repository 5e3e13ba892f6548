//! The bars above and below the field.

mod abilities;
mod forecast;
mod journal;
mod odds;
mod result;
mod ribbon;
pub(super) mod sheet;
mod timeline;
mod toolbar;

use super::{
    Bout, GameSystems, Refresh, Screen,
    bout::{Aim, Insight, Review},
    input::Focus,
    settings::Settings,
    theme::*,
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// The height of what is above the field.
pub(super) const TOP: f32 = 100.0;
/// The height of what is below it.
pub(super) const BOTTOM: f32 = 156.0;
/// The width of the log, at the right of the lower bar.
const JOURNAL: f32 = 340.0;

#[derive(Component)]
struct Hud;

/// What the bars are built from.
#[derive(SystemParam)]
struct View<'w> {
    bout: Res<'w, Bout>,
    aim: Res<'w, Aim>,
    insight: Res<'w, Insight>,
    review: Res<'w, Review>,
    settings: Res<'w, Settings>,
    canvas: Res<'w, Canvas>,
    focus: Res<'w, Focus>,
}

impl Canvas {
    /// Whether there is room for the log and the longer labels.
    fn is_wide(&self) -> bool {
        self.width() > 1100.0
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_stale = on_message::<Refresh>.or_eager(resource_changed::<Focus>).or_eager(state_changed::<Screen>);
    app.add_systems(Update, build_hud.in_set(GameSystems::Build).run_if(is_stale).run_if(resource_exists::<Bout>))
        .add_plugins((odds::plugin, journal::plugin));
}

fn build_hud(view: View, old: Query<Entity, With<Hud>>, mut commands: Commands) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let root = Node { width: px(view.canvas.width()), flex_direction: FlexDirection::Column, ..cover() };
    commands.spawn((Hud, root, DespawnOnExit(Screen::Battle), Pickable::IGNORE)).with_children(|ui| {
        let top = Node {
            height: px(TOP),
            padding: UiRect::axes(px(10), px(7)),
            border: UiRect::bottom(px(1)),
            ..column(6.0)
        };
        ui.spawn((top, BackgroundColor(PANEL), BorderColor::all(EDGE), ZIndex(1))).with_children(|ui| {
            ui.spawn(Node { height: px(52), ..row(10.0) }).with_children(|ui| {
                toolbar::title(ui, &view);
                ribbon::ribbon(ui, &view);
                toolbar::tools(ui, &view);
            });
            odds::teams(ui, &view);
        });
        ui.spawn((grown(centred(column(0.0))), Pickable::IGNORE)).with_children(|ui| result::banner(ui, &view));
        let right = if view.canvas.is_wide() { JOURNAL + 10.0 } else { 10.0 };
        let padding = UiRect { right: px(right), ..UiRect::axes(px(10), px(8)) };
        let bottom = Node { height: px(BOTTOM), padding, column_gap: px(12), border: UiRect::top(px(1)), ..default() };
        ui.spawn((bottom, BackgroundColor(PANEL), BorderColor::all(EDGE))).with_children(|ui| {
            if view.bout.is_reviewing() {
                timeline::timeline(ui, &view);
            } else {
                abilities::abilities(ui, &view);
                forecast::forecast(ui, &view);
            }
        });
    });
}

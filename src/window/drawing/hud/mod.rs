//! The bars above and below the field.

mod abilities;
mod battle_log;
mod forecast;
mod odds;
mod result;
mod ribbon;
pub(crate) mod sheet;
mod timeline;
mod toolbar;

use crate::window::{
    current_battle::{CurrentBattle, Predictions, Review, Selection},
    shared::{Canvas, Focus, FrameSystems, Refresh, Screen, Settings, theme::*},
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// The width of the log, at the right of the lower bar.
const LOG_WIDTH: f32 = 340.0;

#[derive(Component)]
struct Hud;

/// What the bars are built from.
#[derive(SystemParam)]
struct View<'w> {
    current: Res<'w, CurrentBattle>,
    aim: Res<'w, Selection>,
    predictions: Res<'w, Predictions>,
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
    app.add_systems(
        Update,
        build_hud.in_set(FrameSystems::Build).run_if(is_stale).run_if(resource_exists::<CurrentBattle>),
    )
    .add_plugins((odds::plugin, battle_log::plugin));
}

fn build_hud(view: View, old: Query<Entity, With<Hud>>, mut commands: Commands) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let root = Node { width: px(view.canvas.width()), flex_direction: FlexDirection::Column, ..cover() };
    commands.spawn((Hud, root, DespawnOnExit(Screen::Battle), Pickable::IGNORE)).with_children(|ui| {
        let top = Node {
            height: px(Canvas::TOP_BAR),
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
        let right = if view.canvas.is_wide() { LOG_WIDTH + 10.0 } else { 10.0 };
        let padding = UiRect { right: px(right), ..UiRect::axes(px(10), px(8)) };
        let bottom = Node {
            height: px(Canvas::BOTTOM_BAR),
            padding,
            column_gap: px(12),
            border: UiRect::top(px(1)),
            ..default()
        };
        ui.spawn((bottom, BackgroundColor(PANEL), BorderColor::all(EDGE))).with_children(|ui| {
            if view.current.is_reviewing() {
                timeline::timeline(ui, &view);
            } else {
                abilities::abilities(ui, &view);
                forecast::forecast(ui, &view);
            }
        });
    });
}

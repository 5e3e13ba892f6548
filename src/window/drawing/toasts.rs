//! Showing notices over any screen.

use crate::window::shared::{Action, Canvas, FrameSystems, Notice, Screen, StayAwake, theme::*};
use bevy::prelude::*;

/// How long good news stays, in seconds. Bad news stays until the next action.
const SECONDS: f32 = 4.0;

#[derive(Component)]
struct Toast {
    seconds_left: Option<f32>,
}

#[derive(Component)]
struct Toasts;

pub(super) fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands| {
        let node =
            Node { align_items: AlignItems::Center, flex_direction: FlexDirection::Column, row_gap: px(6), ..cover() };
        commands.spawn((Toasts, node, GlobalZIndex(40), Pickable::IGNORE));
    };
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (place_toasts.run_if(state_changed::<Screen>), expire_toasts, show_toasts).chain().in_set(FrameSystems::Build),
    );
}

/// They go under a battle's top bar, and elsewhere in the top row, where no heading is.
fn place_toasts(screen: Res<State<Screen>>, mut root: Single<&mut Node, With<Toasts>>) {
    let top = if *screen.get() == Screen::Battle { Canvas::TOP_BAR + 18.0 } else { 16.0 };
    root.padding = UiRect::top(px(top));
}

fn show_toasts(
    mut notices: MessageReader<Notice>,
    root: Single<Entity, With<Toasts>>,
    canvas: Res<Canvas>,
    mut commands: Commands,
) {
    if notices.is_empty() {
        return;
    }
    refill(&mut commands, *root, |ui| {
        for Notice { words, is_bad } in notices.read().take(4) {
            let node = Node { max_width: px(720), margin: UiRect::right(px(canvas.panel)), ..row(10.0) };
            let (name, colour) = if *is_bad { ("skull", BAD) } else { ("check", GOOD) };
            let toast = Toast { seconds_left: (!is_bad).then_some(SECONDS) };
            // A path has no spaces to wrap at.
            let words = (
                text(clip(words, 500), 15.0, PAPER),
                Node { max_width: px(660), ..default() },
                TextLayout::linebreak(LineBreak::WordOrCharacter),
            );
            ui.spawn((toast, panel(10.0, node), Pickable::IGNORE, children![icon(name, 18.0, colour), words]));
        }
    });
    notices.clear();
}

fn expire_toasts(
    mut toasts: Query<(Entity, &mut Toast)>,
    mut actions: MessageReader<Action>,
    time: Res<Time>,
    mut awake: MessageWriter<StayAwake>,
    mut commands: Commands,
) {
    let has_acted = actions.read().count() > 0;
    for (entity, mut toast) in &mut toasts {
        if let Some(seconds) = &mut toast.seconds_left {
            *seconds -= time.delta_secs();
            awake.write_default();
        }
        if toast.seconds_left.map_or(has_acted, |seconds| seconds <= 0.0) {
            commands.entity(entity).despawn();
        }
    }
}

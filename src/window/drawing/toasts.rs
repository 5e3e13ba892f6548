//! Showing notices over any screen.

use crate::window::shared::{Action, Canvas, FrameSystems, Notice, Screen, StayAwake, theme::*};
use bevy::prelude::*;

/// How long good news stays, in seconds. Bad news stays until the next action.
const SECONDS: f32 = 4.0;
/// So many are sure to fit one line.
const LETTERS_IN_A_LINE: usize = 70;

#[derive(Component)]
struct Toast {
    seconds_left: Option<f32>,
}

#[derive(Component)]
struct Toasts;

pub(super) fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands| {
        let node = Node {
            padding: UiRect { top: px(Canvas::TOP_BAR + 18.0), bottom: px(20), ..default() },
            align_items: AlignItems::Center,
            flex_direction: FlexDirection::Column,
            row_gap: px(6),
            ..cover()
        };
        commands.spawn((Toasts, node, GlobalZIndex(40), Pickable::IGNORE));
    };
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (place_toasts.run_if(state_changed::<Screen>), expire_toasts, show_toasts).chain().in_set(FrameSystems::Build),
    );
}

/// They go under a battle's top bar, and elsewhere at the foot of the screen, where no heading is.
fn place_toasts(screen: Res<State<Screen>>, mut root: Single<&mut Node, With<Toasts>>) {
    root.justify_content = if *screen.get() == Screen::Battle { JustifyContent::Start } else { JustifyContent::End };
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
            // Text that wraps is only given its height if its width is known.
            let width = if words.chars().count() > LETTERS_IN_A_LINE { px(720) } else { Val::Auto };
            let node = Node { width, margin: UiRect::right(px(canvas.panel)), ..row(10.0) };
            let (name, colour) = if *is_bad { ("skull", BAD) } else { ("check", GOOD) };
            let toast = Toast { seconds_left: (!is_bad).then_some(SECONDS) };
            // A path has no spaces to wrap at.
            let words = (text(clip(words, 500), 15.0, PAPER), TextLayout::linebreak(LineBreak::WordOrCharacter));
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

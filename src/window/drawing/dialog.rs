//! What opens over a screen: the battle menu, help, a fighter's sheet, and questions before something is lost.

use super::hud::sheet;
use crate::window::{
    current_battle::CurrentBattle,
    shared::{Action, Canvas, Dialog, FrameSystems, Refresh, Screen, theme::*},
};
use bevy::prelude::*;

#[derive(Component)]
pub(crate) struct DialogRoot;

const KEYS: [(&str, &str); 17] = [
    ("1–9, Tab", "Pick an ability"),
    ("Arrows", "Pick a target; afterwards, scrub"),
    ("Enter, click", "Use the ability"),
    ("I, right click", "Inspect a fighter"),
    ("Z", "Undo your last turn"),
    ("A", "Your team: you or the computer"),
    ("B", "The other team: likewise"),
    ("X", "Auto-resolve the battle"),
    ("PgUp, wheel", "Scroll the journal"),
    ("Space", "Pause"),
    ("N", "Play one turn"),
    ("F", "Change speed"),
    ("R", "Restart on the same dice"),
    ("S", "Save a finished battle's replay"),
    ("W", "Open the workbench"),
    ("F11", "Full screen"),
    ("Esc", "Menu"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build_dialog.in_set(FrameSystems::Build).run_if(on_message::<Refresh>));
}

fn build_dialog(
    mut dialog: ResMut<Dialog>,
    current: Option<Res<CurrentBattle>>,
    old: Query<Entity, With<DialogRoot>>,
    canvas: Res<Canvas>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let current = current.filter(|_| *screen.get() == Screen::Battle);
    let inspected = if let Dialog::Inspect(id) = *dialog {
        current.as_ref().and_then(|current| current.seen.view().slot_of(id))
    } else {
        None
    };
    if !dialog.is_open()
        || current.is_none() && matches!(*dialog, Dialog::Menu)
        || inspected.is_none() && matches!(*dialog, Dialog::Inspect(_))
    {
        *dialog = Dialog::None;
        return;
    }
    let veil = Node { width: px(canvas.width()), ..centred(cover()) };
    commands.spawn((DialogRoot, veil, GlobalZIndex(30), BackgroundColor(INK.with_alpha(0.8)))).with_children(|ui| {
        ui.spawn(pressable(Action::Dismiss, Look::Bare, cover()));
        ui.spawn(panel(22.0, column(10.0))).with_children(|ui| match (&*dialog, &current, inspected) {
            (Dialog::Ask(question, yes, action), ..) => {
                ui.spawn((text(question, 18.0, PAPER), Node { margin: UiRect::bottom(px(10)), ..default() }));
                let answers = children![
                    button("Cancel", Action::Dismiss, Look::Primary),
                    button(yes, Action::Surely(action.clone().into()), Look::Plain)
                ];
                ui.spawn((centred(row(10.0)), answers));
            }
            (Dialog::Study(definitions, bundle), ..) => {
                sheet_with_a_button(ui, |ui| sheet::alone(ui, definitions, bundle))
            }
            (_, Some(current), Some(slot)) => {
                sheet_with_a_button(ui, |ui| sheet::fighter(ui, current.seen.view(), slot))
            }
            (Dialog::Menu, Some(current), _) => {
                ui.spawn((heading(clip(&current.scenario.name, 30), 24.0), Node { min_width: px(300), ..default() }));
                ui.spawn((
                    text(format!("Seed {}", current.seed), 13.0, MUTED),
                    Node { margin: UiRect::bottom(px(6)), ..default() },
                ));
                ui.spawn(button("Back to the battle", Action::Dismiss, Look::Primary));
                for (label, action) in [
                    ("Controls", Action::Help),
                    ("Restart", Action::Restart),
                    ("Leave the battle", Action::Leave),
                    ("Quit", Action::Quit),
                ] {
                    ui.spawn(button(label, action, Look::Plain));
                }
            }
            _ => help(ui),
        });
    });
}

fn sheet_with_a_button(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    ui.spawn(Node { width: px(600), max_height: px(590), overflow: Overflow::clip(), ..column(10.0) })
        .with_children(fill);
    ui.spawn(button("Close", Action::Dismiss, Look::Primary));
}

fn help(ui: &mut Ui) {
    ui.spawn(heading("Controls", 24.0));
    ui.spawn(Node { align_items: AlignItems::Start, ..row(28.0) }).with_children(|ui| {
        for half in KEYS.chunks(KEYS.len().div_ceil(2)) {
            ui.spawn(column(7.0)).with_children(|ui| {
                for (keys, effect) in half {
                    let width = if half[0].0 == KEYS[0].0 { 112.0 } else { 54.0 };
                    ui.spawn((
                        row(8.0),
                        children![
                            (Node { width: px(width), ..default() }, children![bold(keys, 15.0, GOLD)]),
                            text(effect, 15.0, PAPER)
                        ],
                    ));
                }
            });
        }
    });
    ui.spawn(button("Close", Action::Dismiss, Look::Primary));
}

//! What opens over a screen: the battle menu, help, a fighter's sheet, and questions before something is lost.

use super::{
    Action, Bench, Bout, GameSystems, Refresh, Screen, action::Request, hud::sheet, screens::Journey, theme::*,
};
use crate::rules::FighterId;
use bevy::prelude::*;

#[derive(Resource, Clone, Default, PartialEq)]
pub(super) enum Dialog {
    #[default]
    None,
    Menu,
    Help,
    Inspect(FighterId),
    /// A question, and the label and action of saying yes.
    Ask(&'static str, &'static str, Action),
}

#[derive(Component)]
pub(super) struct DialogRoot;

const KEYS: [(&str, &str); 16] = [
    ("1–9, Tab", "Pick an ability"),
    ("Arrows", "Pick a target; afterwards, scrub"),
    ("Enter, click", "Use the ability"),
    ("I, right click", "Inspect a fighter"),
    ("Z", "Undo your last turn"),
    ("A", "Your team: you or the computer"),
    ("B", "The other team: likewise"),
    ("X", "Auto-resolve the battle"),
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
    app.init_resource::<Dialog>()
        .add_systems(Update, build_dialog.in_set(GameSystems::Build).run_if(on_message::<Refresh>));
}

/// Lets requests through as actions, unless they would lose something that the player has not given up.
pub(super) fn guard(
    mut requests: MessageReader<Request>,
    (bench, journey): (Res<Bench>, Option<Res<Journey>>),
    mut dialog: ResMut<Dialog>,
    (mut actions, mut refresh): (MessageWriter<Action>, MessageWriter<Refresh>),
) {
    for Request(action) in requests.read() {
        refresh.write_default();
        *dialog = match action.clone() {
            Action::Menu => Dialog::Menu,
            Action::Help => Dialog::Help,
            Action::Inspect(fighter) => Dialog::Inspect(fighter),
            Action::Reload if bench.is_edited() => Dialog::Ask(
                "The file has changed on disk, and the workbench has unsaved edits.",
                "Load it and lose them",
                Action::Reload,
            ),
            action @ (Action::Go(_) | Action::Open(_) | Action::Leave | Action::Quit) if bench.is_edited() => {
                Dialog::Ask("The workbench has unsaved edits.", "Discard them", action)
            }
            Action::NewCampaign if journey.as_ref().is_some_and(|journey| journey.is_under_way()) => {
                Dialog::Ask("Your army and its victories will be lost.", "Start again", Action::NewCampaign)
            }
            action => {
                actions.write(if let Action::Surely(action) = action { *action } else { action });
                Dialog::None
            }
        };
    }
}

fn build_dialog(
    mut dialog: ResMut<Dialog>,
    bout: Option<Res<Bout>>,
    old: Query<Entity, With<DialogRoot>>,
    canvas: Res<Canvas>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let bout = bout.filter(|_| *screen.get() == Screen::Battle);
    let inspected = if let Dialog::Inspect(id) = *dialog {
        bout.as_ref().and_then(|bout| bout.seen.view().slot_of(id))
    } else {
        None
    };
    if *dialog == Dialog::None
        || bout.is_none() && *dialog == Dialog::Menu
        || inspected.is_none() && matches!(*dialog, Dialog::Inspect(_))
    {
        dialog.set_if_neq(Dialog::None);
        return;
    }
    let veil = Node { width: px(canvas.width()), ..centred(cover()) };
    commands.spawn((DialogRoot, veil, GlobalZIndex(30), BackgroundColor(INK.with_alpha(0.8)))).with_children(|ui| {
        ui.spawn(pressable(Action::Dismiss, Look::Bare, cover()));
        ui.spawn(panel(22.0, column(10.0))).with_children(|ui| match (&*dialog, &bout, inspected) {
            (Dialog::Ask(question, yes, action), ..) => {
                ui.spawn((text(question, 18.0, PAPER), Node { margin: UiRect::bottom(px(10)), ..default() }));
                let answers = children![
                    button("Cancel", Action::Dismiss, Look::Primary),
                    button(yes, Action::Surely(action.clone().into()), Look::Plain)
                ];
                ui.spawn((centred(row(10.0)), answers));
            }
            (_, Some(bout), Some(slot)) => {
                ui.spawn(Node { width: px(600), max_height: px(590), overflow: Overflow::clip(), ..column(10.0) })
                    .with_children(|ui| sheet::fighter(ui, bout.seen.view(), slot));
                ui.spawn(button("Close", Action::Dismiss, Look::Plain));
            }
            (Dialog::Menu, Some(bout), _) => {
                ui.spawn((heading(clip(&bout.scenario.name, 30), 24.0), Node { min_width: px(300), ..default() }));
                ui.spawn((
                    text(format!("Seed {}", bout.seed), 13.0, MUTED),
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

fn help(ui: &mut Ui) {
    ui.spawn(heading("Controls", 24.0));
    ui.spawn(row(28.0)).with_children(|ui| {
        for half in KEYS.chunks(KEYS.len() / 2) {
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

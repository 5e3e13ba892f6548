//! The battle's title, and the buttons that control its flow.

use super::View;
use crate::window::shared::{Action, theme::*};
use bevy::prelude::*;

pub(super) fn title(ui: &mut Ui, view: &View) {
    tool(ui, view, "menu", "Menu (Esc)", Action::Menu, Look::Plain);
    let width = if view.canvas.is_wide() { 170.0 } else { 100.0 };
    ui.spawn(Node { width: px(width), overflow: Overflow::clip(), flex_shrink: 0.0, ..column(0.0) }).with_children(
        |ui| {
            ui.spawn(heading(format!("Round {}", brief(view.current.seen.round().max(1) as i64)), 19.0))
                .insert(TextLayout::no_wrap());
            ui.spawn(text(clip(&view.current.scenario.name, (width / 6.6) as usize), 13.0, MUTED))
                .insert(TextLayout::no_wrap());
        },
    );
}

pub(super) fn tools(ui: &mut Ui, view: &View) {
    let current = &view.current;
    let (pause, pause_tip) = if current.is_paused() { ("play", "Play (Space)") } else { ("pause", "Pause (Space)") };
    let is_on = |look| if current.has_ended() { Look::Off } else { look };
    ui.spawn(row(4.0)).with_children(|ui| {
        tool(ui, view, "undo", "Undo your last turn (Z)", Action::Undo, Look::on_if(current.undo_target().is_some()));
        tool(ui, view, pause, pause_tip, Action::Pause, is_on(Look::selected_if(current.is_paused())));
        tool(ui, view, "step", "Play one turn (N)", Action::Step, is_on(Look::Plain));
        ui.spawn(pressable(Action::Speed, Look::Plain, centred(sized(36.0, 36.0)))).with_children(|ui| {
            ui.spawn(bold(format!("{}×", view.settings.speed()), 14.0, PAPER));
            tip(ui, view, &Action::Speed, "Speed (F)");
        });
        tool(ui, view, "fast", "Auto-resolve (X)", Action::Resolve, is_on(Look::selected_if(current.is_resolving())));
        tool(ui, view, "restart", "Restart (R)", Action::Restart, Look::Plain);
        tool(ui, view, "wrench", "Workbench (W)", Action::Workbench, Look::selected_if(view.canvas.panel > 0.0));
    });
}

fn tool(ui: &mut Ui, view: &View, name: &'static str, words: &str, action: Action, look: Look) {
    ui.spawn(icon_button(name, action.clone(), look, 36.0)).with_children(|ui| tip(ui, view, &action, words));
}

/// Says what a button does while it is pointed at.
pub(super) fn tip(ui: &mut Ui, view: &View, action: &Action, words: &str) {
    if view.focus.0.as_ref() == Some(action) {
        let is_left = matches!(action, Action::Menu | Action::Swap(crate::rules::Side::First));
        let (left, right) = if is_left { (px(0), Val::Auto) } else { (Val::Auto, px(0)) };
        let node = Node { position_type: PositionType::Absolute, top: percent(118), left, right, ..default() };
        ui.spawn((panel(7.0, node), GlobalZIndex(10), Pickable::IGNORE)).with_children(|ui| {
            ui.spawn(text(words, 14.0, PAPER)).insert(TextLayout::no_wrap());
        });
    }
}

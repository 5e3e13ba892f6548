//! The workbench's panel: its frame, its theme, the odds at its head and the buttons at its foot.

use super::{SavedCopy, WIDTH, Workbench, editor, evidence};
use crate::{
    balance::whole_points,
    rules::Side,
    scenario::Scenario,
    window::{
        current_battle::{Begin, CurrentBattle},
        shared::{Action, Canvas, DataFolder, Notice, Request, StayAwake, Typing, theme},
    },
};
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPrimaryContextPass,
    egui::{self, Color32, FontFamily, FontId, RichText, TextStyle},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Fighters,
    Abilities,
    Strikes,
    Results,
}

/// What only the panel remembers.
#[derive(Default)]
pub(super) struct PanelState {
    tab: Tab,
    /// The fighter being edited, by its place in the file.
    pub fighter: usize,
    pub ability: usize,
    /// The side whose strikes are counted.
    pub attackers: Side,
    /// The path being typed for a copy.
    copy: Option<String>,
    /// A battle that has been asked for.
    pub begin: Option<Begin>,
    is_styled: bool,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .add_systems(Update, drop_idle_input)
        .add_systems(EguiPrimaryContextPass, show_panel);
}

/// `bevy_egui` reports the modifier keys in every frame, and egui answers any input by asking for another frame, so
/// the window would never sleep.
fn drop_idle_input(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(modifiers) => std::mem::replace(&mut *held, modifiers) != modifiers,
        _ => true,
    });
}

pub(super) fn paint(colour: Color) -> Color32 {
    let [red, green, blue, _] = colour.to_srgba().to_u8_array();
    Color32::from_rgb(red, green, blue)
}

pub(super) fn team_paint(side: Side) -> Color32 {
    paint(theme::team_colour(side))
}

pub(super) fn caption(ui: &mut egui::Ui, words: impl Into<String>) {
    ui.label(RichText::new(words).small().color(paint(theme::MUTED)));
}

fn apply_style(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    for (family, bytes) in [
        (FontFamily::Proportional, dejavu::sans_condensed::regular()),
        (FontFamily::Monospace, dejavu::serif_condensed::bold()),
    ] {
        fonts.font_data.insert(family.to_string(), egui::FontData::from_static(bytes).into());
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.5),
            (TextStyle::Monospace, 14.0),
        ];
        style.text_styles = sizes.map(|(style, size)| (style, FontId::proportional(size))).into();
        style.text_styles.insert(TextStyle::Heading, FontId::monospace(21.0));
        style.spacing.slider_width = 205.0;
        style.spacing.button_padding = egui::vec2(8.0, 2.0);
        style.spacing.item_spacing = egui::vec2(7.0, 4.0);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        visuals.panel_fill = paint(theme::PANEL);
        visuals.window_fill = paint(theme::PANEL);
        visuals.extreme_bg_color = paint(theme::INK);
        visuals.selection.bg_fill = paint(theme::EDGE.lighter(0.06));
        visuals.selection.stroke.color = paint(theme::GOLD);
        visuals.slider_trailing_fill = true;
        visuals.faint_bg_color = paint(theme::RAISED);
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let fills = [
            (&mut widgets.noninteractive, theme::PANEL),
            (&mut widgets.inactive, theme::RAISED),
            (&mut widgets.hovered, theme::LIT),
            (&mut widgets.active, theme::LIT),
            (&mut widgets.open, theme::LIT),
        ];
        for (widget, fill) in fills {
            widget.bg_fill = paint(fill);
            widget.weak_bg_fill = paint(fill);
            widget.corner_radius = 5.into();
            widget.fg_stroke.color = paint(theme::PAPER);
            widget.bg_stroke.color = paint(theme::EDGE);
        }
    });
}

fn show_panel(
    mut contexts: EguiContexts,
    (mut workbench, mut state, mut typing, mut copies): (
        ResMut<Workbench>,
        Local<PanelState>,
        ResMut<Typing>,
        MessageWriter<SavedCopy>,
    ),
    (current, canvas, folder): (Option<Res<CurrentBattle>>, Res<Canvas>, Res<DataFolder>),
    (mut begin, mut requests, mut notices, mut awake): (
        MessageWriter<Begin>,
        MessageWriter<Request>,
        MessageWriter<Notice>,
        MessageWriter<StayAwake>,
    ),
) -> Result {
    let context = contexts.ctx_mut()?;
    // Keys belong to the battle until a field is clicked, so Tab must not lead into the panel.
    let has_focus = context.memory(|memory| memory.focused().is_some());
    if !has_focus {
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    typing.set_if_neq(Typing(workbench.is_open && has_focus));
    let Some((scenario, current)) = workbench.scenario.clone().zip(current).filter(|_| workbench.is_open) else {
        state.copy = None;
        return Ok(());
    };
    if !std::mem::replace(&mut state.is_styled, true) || (context.zoom_factor() - canvas.scale).abs() > 0.001 {
        apply_style(context);
        context.set_zoom_factor(canvas.scale);
        awake.write_default();
        return Ok(());
    }
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut screen = egui::Ui::new(context.clone(), "screen".into(), builder);
    egui::Panel::right("workbench").exact_size(WIDTH).resizable(false).show(&mut screen, |ui| {
        ui.add_space(6.0);
        odds(ui, &workbench, &scenario, &mut requests);
        ui.horizontal(|ui| {
            for (tab, label) in [
                (Tab::Fighters, "Fighters"),
                (Tab::Abilities, "Abilities"),
                (Tab::Strikes, "Strikes to kill"),
                (Tab::Results, "Results"),
            ] {
                ui.selectable_value(&mut state.tab, tab, label);
            }
        });
        ui.separator();
        egui::Panel::bottom("foot").frame(egui::Frame::NONE.inner_margin(egui::vec2(0.0, 6.0))).show(ui, |ui| {
            if matches!(state.tab, Tab::Fighters | Tab::Abilities) {
                evidence::curve(ui, &mut workbench, &scenario);
                ui.separator();
            }
            notices.write_batch(foot(ui, &mut workbench, &mut state, &folder).map(|path| {
                copies.write(SavedCopy(path.clone()));
                Notice::good(format!("Saved {}", path.display()))
            }));
        });
        egui::ScrollArea::both().auto_shrink(false).id_salt(state.tab as u8).show(ui, |ui| match state.tab {
            Tab::Fighters => editor::fighters(ui, &mut workbench, &mut state, &scenario),
            Tab::Abilities => editor::abilities(ui, &mut workbench, &mut state, &scenario),
            Tab::Strikes => evidence::strikes(ui, &mut state, &scenario),
            Tab::Results => evidence::results(ui, &mut workbench, &mut state, &scenario, current.seed),
        });
    });
    begin.write_batch(state.begin.take());
    if !workbench.waiting.is_empty() {
        awake.write_default();
    }
    Ok(())
}

fn odds(ui: &mut egui::Ui, workbench: &Workbench, scenario: &Scenario, requests: &mut MessageWriter<Request>) {
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(format!("{} wins", theme::clip(&scenario.setup.teams[0].name, 14)))
                .size(16.0)
                .color(team_paint(Side::First)),
        );
        ui.heading(RichText::new(workbench.headline().unwrap_or("…".into())).color(paint(theme::GOLD)));
        if ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.button("×").clicked()).inner {
            requests.write(Request(Action::Workbench));
        }
    });
    let (bar, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 9.0), egui::Sense::hover());
    ui.painter().rect_filled(bar, 3, paint(theme::EDGE));
    let Some(summary) = workbench.study.summary.as_ref().filter(|_| workbench.study.trouble.is_none()) else {
        return caption(ui, workbench.study.trouble.clone().unwrap_or("Playing the first battles…".into()));
    };
    let [first, second] = summary.win_rates.map(|rate| rate.rate as f32);
    ui.painter().rect_filled(bar.split_left_right_at_fraction(first).0, 3, team_paint(Side::First));
    ui.painter().rect_filled(bar.split_left_right_at_fraction(1.0 - second).1, 3, team_paint(Side::Second));
    let neither = [(summary.draws, summary.draw_rate, "draws"), (summary.timeouts, summary.timeout_rate, "timeouts")];
    let neither: String = neither
        .iter()
        .filter(|part| part.0 > 0)
        .map(|(_, rate, name)| format!(", {}% {name}", whole_points(rate.rate)))
        .collect();
    let battles = if summary.deterministic {
        "No randomness".into()
    } else {
        format!("{} battles", indicatif::HumanCount(summary.runs))
    };
    caption(
        ui,
        format!("{battles}, {} against {}, {:.1} rounds{neither}", summary.ais[0], summary.ais[1], summary.mean_rounds),
    );
}

/// The save buttons. Returns the path of a copy, if one has been written.
fn foot(
    ui: &mut egui::Ui,
    workbench: &mut Workbench,
    state: &mut PanelState,
    folder: &DataFolder,
) -> Option<std::path::PathBuf> {
    if let Some(refusal) = &workbench.refusal {
        ui.label(RichText::new(theme::clip(refusal, 300)).small().color(paint(theme::BAD)));
    }
    let mut copied = None;
    let is_settled = workbench.applying.is_none() && workbench.waiting.is_empty();
    ui.horizontal(|ui| {
        if let Some(path) = &mut state.copy {
            ui.add(egui::TextEdit::singleline(path).desired_width(270.0));
            let path = std::path::PathBuf::from(&*path);
            if ui.add_enabled(is_settled, egui::Button::new("Save")).clicked() {
                workbench.refusal = workbench.save_copy(&path).err().map(crate::scenario::Error::into_message);
                copied = workbench.refusal.is_none().then_some(path);
            }
            if ui.button("Cancel").clicked() || copied.is_some() {
                state.copy = None;
            }
            return;
        }
        let is_pressed = ui.input(|input| input.modifiers.command && input.key_pressed(egui::Key::S));
        if workbench.has_file()
            && (ui.add_enabled(workbench.is_edited(), egui::Button::new("Save (Ctrl+S)")).clicked() || is_pressed)
            && is_settled
        {
            workbench.refusal = workbench.save().err().map(crate::scenario::Error::into_message);
        }
        if ui.button("Save a copy…").clicked() || is_pressed && !workbench.has_file() {
            state.copy = Some(workbench.copy_path(&folder.0.join("scenarios")).display().to_string());
        }
        caption(ui, if workbench.is_edited() { "Unsaved edits" } else { "No unsaved edits" });
    });
    copied
}

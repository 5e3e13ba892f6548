//! The workbench's curve, histogram and tables.

use super::{
    Workbench, editor,
    panel::{PanelState, caption, paint, team_paint},
};
use crate::{
    balance::{StrikesToKill, Summary, strikes_to_kill, whole_points},
    log::plural,
    rules::{Fixed, Side},
    scenario::Scenario,
    window::{
        current_battle::Begin,
        shared::theme::{self, clip},
    },
};
use bevy_egui::egui::{self, RichText};
use egui_plot::{Bar, BarChart, HLine, Line, Plot, Points};

/// The most fighters of a team in a table.
const ROWS: usize = 12;

fn plot(name: &str, height: f32) -> Plot<'static> {
    let plot = Plot::new(name.to_string())
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    plot.show_x(false).show_y(false).show_grid(false).grid_spacing(6.0..=60.0).include_y(0.0)
}

/// The nearest step of 1, 2 or 5 times a power of ten that is no shorter than `step`.
fn round_step(step: f64) -> f64 {
    let power = 10_f64.powf(step.max(1e-4).log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= step).unwrap_or(10.0) * power
}

pub(super) fn curve(ui: &mut egui::Ui, workbench: &mut Workbench, scenario: &Scenario) {
    let Some((axis, name)) = workbench.chosen.clone() else {
        return caption(
            ui,
            "Move a slider, or click its name, to see the win rate against it and to make the fight fair.",
        );
    };
    ui.horizontal(|ui| {
        ui.label(format!("Win rate by {}", clip(&name, 30)));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_busy = workbench.study.tuning.is_some();
            let button = egui::Button::new(
                RichText::new(if is_busy { "Searching…" } else { "Make it fair" }).color(paint(theme::INK)),
            )
            .fill(paint(theme::GOLD));
            if ui.add_enabled(!is_busy, button).clicked() {
                workbench.study.make_fair(scenario, axis.clone());
            }
        });
    });
    let points = |pick: fn(&crate::balance::Rate) -> f64| {
        workbench.study.curve.iter().map(|(value, rate)| [*value, 100.0 * pick(rate)]).collect::<Vec<_>>()
    };
    let now = scenario
        .sources
        .numbers(&axis.path)
        .first()
        .zip(workbench.odds())
        .map(|(number, summary)| [number.value.into(), 100.0 * summary.win_rates[0].rate]);
    let marks = |_| [0.0, 50.0, 100.0].map(|value| egui_plot::GridMark { value, step_size: 100.0 }).into();
    let [from, to] = [0, axis.count() - 1].map(|index| axis.value(index).parse().unwrap_or(0.0));
    let spacer = egui_plot::uniform_grid_spacer(move |_| [round_step((to - from) / 5.0); 3]);
    plot("curve", 150.0)
        .include_x(from)
        .include_x(to)
        .x_grid_spacer(spacer)
        .x_axis_formatter(|mark, _| Fixed::from(mark.value).to_string())
        .include_y(100.0)
        .y_grid_spacer(marks)
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .show(ui, |plot| {
            let colour = team_paint(Side::First);
            plot.hline(HLine::new("fair", 50.0).color(paint(theme::FAINT)));
            for end in [points(|rate| rate.low), points(|rate| rate.high)] {
                plot.line(Line::new("interval", end).color(colour.gamma_multiply(0.3)));
            }
            plot.line(Line::new("rate", points(|rate| rate.rate)).color(colour).width(2.0_f32));
            plot.points(Points::new("now", Vec::from_iter(now)).color(paint(theme::GOLD)).radius(5.0_f32));
        });
    workbench.study.verdict.iter().for_each(|verdict| caption(ui, verdict));
}

pub(super) fn strikes(ui: &mut egui::Ui, state: &mut PanelState, scenario: &Scenario) {
    let setup = &scenario.setup;
    ui.horizontal(|ui| {
        ui.label("Attackers:");
        for side in Side::BOTH {
            ui.selectable_value(
                &mut state.attackers,
                side,
                RichText::new(clip(&setup.team(side).name, 18)).color(team_paint(side)),
            );
        }
    });
    caption(ui, "Plain strikes at a middling roll, between unhurt fighters.");
    let team = |side| {
        (0..setup.fighters.len())
            .filter(|&index| setup.fighters[index].fighter.side == side)
            .take(ROWS)
            .collect::<Vec<_>>()
    };
    let attackers = team(state.attackers);
    let targets = team(state.attackers.other());
    let name = |index: usize| {
        RichText::new(clip(&setup.fighters[index].name(), 16)).color(team_paint(setup.fighters[index].fighter.side))
    };
    for (&attacker, kills) in attackers.iter().zip(strikes_to_kill(setup, &attackers, &targets)) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.label(name(attacker));
            caption(ui, format!("attack {}", setup.fighters[attacker].attack.0));
        });
        egui::Grid::new(attacker).striped(true).min_col_width(30.0).show(ui, |ui| {
            for (&target, StrikesToKill { strikes, breakpoint }) in targets.iter().zip(kills) {
                ui.add_sized([110.0, 16.0], egui::Label::new(name(target)));
                ui.label(strikes.map_or("never".into(), |strikes| strikes.to_string()));
                caption(
                    ui,
                    match (strikes, breakpoint) {
                        (Some(now), Some((attack, fewer))) => {
                            format!("attack {attack} turns {} into {fewer}", plural(now, "strike"))
                        }
                        (None, Some((attack, strikes))) => format!("attack {attack} does it in {strikes}"),
                        _ => String::new(),
                    },
                );
                ui.end_row();
            }
        });
    }
    if setup.fighters.len() > attackers.len() + targets.len() {
        caption(ui, format!("Only the first {ROWS} of each team are listed."));
    }
}

pub(super) fn results(
    ui: &mut egui::Ui,
    workbench: &mut Workbench,
    state: &mut PanelState,
    scenario: &Scenario,
    mut seed: u64,
) {
    editor::ais(ui, workbench, scenario);
    let summary = workbench.study.summary.as_ref();
    ui.horizontal(|ui| {
        ui.label("Seed");
        if ui.add(egui::DragValue::new(&mut seed).speed(0.1).update_while_editing(false)).changed() {
            state.begin = Some(Begin::Reseed(seed));
        }
        for (label, seed) in [
            ("Watch a typical battle", summary.map(|summary| summary.typical_seed)),
            ("An upset", summary.and_then(|summary| summary.upset_seed)),
        ] {
            if ui.add_enabled(seed.is_some(), egui::Button::new(label)).clicked() {
                state.begin = seed.map(Begin::Watch);
            }
        }
    });
    let Some(summary) = summary else { return };
    summary.notes().into_iter().for_each(|note| {
        ui.add(egui::Label::new(RichText::new(note.replace('`', "")).small().color(paint(theme::GOLD))).wrap());
    });
    ui.separator();
    caption(ui, "Battles by rounds, and who won them. Click a bar to watch one.");
    state.begin = histogram(ui, summary).map(Begin::Watch).or(state.begin.take());
    ui.separator();
    caption(ui, "In a mean battle:");
    let most = summary.fighters.iter().map(|fighter| fighter.damage).fold(1e-9, f64::max);
    egui::Grid::new("shares").striped(true).show(ui, |ui| {
        ["Fighter", "", "Damage", "Kills", "Survives"].into_iter().for_each(|head| caption(ui, head));
        ui.end_row();
        let teams = Side::BOTH
            .into_iter()
            .flat_map(|side| summary.fighters.iter().filter(move |fighter| fighter.side == side).take(4 * ROWS));
        for fighter in teams {
            ui.label(RichText::new(clip(&fighter.name, 16)).color(team_paint(fighter.side)));
            ui.add(
                egui::ProgressBar::new((fighter.damage / most) as f32)
                    .desired_width(90.0)
                    .desired_height(7.0)
                    .fill(team_paint(fighter.side)),
            );
            ui.label(format!("{:.0}", fighter.damage));
            ui.label(format!("{:.1}", fighter.kills));
            ui.label(fighter.survival.map(|survival| format!("{}%", whole_points(survival))).unwrap_or_default());
            ui.end_row();
        }
    });
}

/// Returns the seed of a battle in the bar that has been clicked.
fn histogram(ui: &mut egui::Ui, summary: &Summary) -> Option<u64> {
    let width = summary.rounds.first().map_or(1.0, |bar| (bar.to - bar.from + 1) as f64);
    let bars = summary.rounds.iter().flat_map(|bar| {
        let tops = [0, bar.wins[0], bar.wins[0] + bar.wins[1], bar.battles];
        let colours = [team_paint(Side::First), team_paint(Side::Second), paint(theme::FAINT)];
        (0..3).map(move |part| {
            Bar::new(bar.from as f64, (tops[part + 1] - tops[part]) as f64)
                .base_offset(tops[part] as f64)
                .width(0.85 * width)
                .fill(colours[part])
                .stroke(egui::Stroke::NONE)
        })
    });
    let every = summary.rounds.len().div_ceil(if summary.mean_rounds > 99.0 { 6 } else { 12 }).max(1);
    let mark = |bar: &crate::balance::Bar| egui_plot::GridMark { value: bar.from as f64, step_size: 100.0 * width };
    let marks: Vec<_> = summary.rounds.iter().step_by(every).map(mark).collect();
    let clicked =
        plot("rounds", 140.0).show_axes([true, false]).x_grid_spacer(move |_| marks.clone()).show(ui, |plot| {
            plot.bar_chart(BarChart::new("battles", bars.collect()));
            plot.pointer_coordinate().filter(|_| plot.response().clicked())
        });
    summary
        .rounds
        .iter()
        .find(|bar| clicked.inner.is_some_and(|point| (point.x - bar.from as f64).abs() <= width / 2.0))?
        .seed
}

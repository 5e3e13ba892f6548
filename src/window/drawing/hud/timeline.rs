//! The graph of a finished battle's odds, which is also the timeline to scrub.

use super::{LOG_WIDTH, View};
use crate::{
    balance::BattleReview,
    rules::Side,
    window::shared::{Action, art::Picture, theme::*},
};
use bevy::prelude::*;

const HEIGHT: f32 = 116.0;
const BUTTONS: f32 = 190.0;
/// The most places that the timeline can be clicked at.
const STOPS: usize = 200;

pub(super) fn timeline(ui: &mut Ui, view: &View) {
    let current = &view.current;
    let battle_review = view.review.battle_review.as_ref();
    let length = current.history.commands.len().max(1);
    let at = current.destination();
    let width = (view.canvas.width() - BUTTONS - 42.0 - if view.canvas.is_wide() { LOG_WIDTH } else { 0.0 }).round();
    let across = |commands: usize| width * commands as f32 / length as f32;
    ui.spawn(Node { width: px(width), ..column(5.0) }).with_children(|ui| {
        let turning = battle_review.and_then(|battle_review| battle_review.turning_point);
        ui.spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) }).with_children(|ui| {
            match &current.record {
                Some(record) => ui.spawn(bold(drift(record.commands_in_common), 13.0, BAD)),
                None => ui.spawn(text("The chance to win, turn by turn. Drag, or use the arrows.", 13.0, MUTED)),
            };
            turning.map(|(_, round)| ui.spawn(fact("spark", format!("Turning point: round {round}"), 13.0, GOLD)).id());
        });
        ui.spawn((sized(width, HEIGHT), BackgroundColor(INK))).with_children(|ui| {
            match battle_review.filter(|battle_review| battle_review.chances.len() > 1) {
                Some(battle_review) => {
                    ui.spawn((cover(), Picture::drawing(graph(battle_review, width, across).into(), width)))
                }
                None => ui.spawn((centred(cover()), children![text("Working out the odds…", 13.0, FAINT)])),
            };
            let stops = length.min(STOPS);
            for stop in 0..=stops {
                let commands = stop * length / stops;
                let reach = width / stops as f32;
                let left = (across(commands) - reach / 2.0).max(0.0);
                let right = (across(commands) + reach / 2.0).min(width);
                ui.spawn(pressable(
                    Action::Seek(commands),
                    Look::Bare,
                    placed(Vec2::X * left, Vec2::new(right - left + 1.0, HEIGHT)),
                ));
            }
            ui.spawn((
                placed(Vec2::X * (across(at) - 1.5), Vec2::new(3.0, HEIGHT)),
                BackgroundColor(PAPER),
                Pickable::IGNORE,
            ));
            ui.spawn((placed(Vec2::new(across(at) - 8.0, -7.0), Vec2::splat(16.0)), Picture::icon("pointer", 16.0)));
        });
    });
    ui.spawn(Node { width: px(BUTTONS), justify_content: JustifyContent::Center, ..column(7.0) }).with_children(|ui| {
        ui.spawn(centred(row(6.0))).with_children(|ui| {
            ui.spawn(icon_button("undo", Action::Seek(at.saturating_sub(1)), Look::on_if(at > 0), 32.0));
            ui.spawn((
                Node { width: px(108), ..centred(default()) },
                children![text(format!("{} of {}", brief(at as i64), brief(length as i64)), 14.0, PAPER)],
            ));
            ui.spawn(icon_button("step", Action::Seek(at + 1), Look::on_if(at < length), 32.0));
        });
        ui.spawn(button("Play on from here", Action::PlayOn, Look::on_if(current.can_play_on())));
        ui.spawn(button("Leave", Action::Leave, Look::Plain));
    });
}

fn drift(commands_in_common: usize) -> String {
    let from = if commands_in_common == 0 { "the start".into() } else { format!("turn {commands_in_common}") };
    format!("Shown as recorded. Today's rules would differ from {from}.")
}

/// The first team's chance as the area under a line, in SVG.
fn graph(battle_review: &BattleReview, width: f32, across: impl Fn(usize) -> f32) -> String {
    let point =
        |&(commands, chance): &(usize, f64)| Vec2::new(across(commands), 3.0 + (HEIGHT - 6.0) * (1.0 - chance as f32));
    let line: String =
        battle_review.chances.iter().map(point).map(|point| format!("{:.1},{:.1} ", point.x, point.y)).collect();
    let [first, second, gold] =
        [team_colour(Side::First), team_colour(Side::Second), GOLD].map(|colour| colour.to_srgba().to_hex());
    let turning =
        battle_review.turning_point.and_then(|(place, _)| battle_review.chances.get(place..place + 2)).map(|pair| {
            let from = point(&pair[0]);
            let to = point(&pair[1]);
            let middle = from.midpoint(to);
            format!(
                "<rect x='{}' width='{}' height='{HEIGHT}' fill='#fff' opacity='.14'/>\
             <path d='M{} {}m0-10l8 10-8 10-8-10z' fill='{gold}' stroke='#14111f' stroke-width='2'/>",
                from.x,
                to.x - from.x,
                middle.x,
                middle.y
            )
        });
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{HEIGHT}'><rect width='{width}' height='{HEIGHT}' fill='#14111f'/>\
         <polygon points='0,{HEIGHT} {line} {width},{HEIGHT}' fill='{first}' opacity='.6'/>\
         <polygon points='0,0 {line} {width},0' fill='{second}' opacity='.6'/>\
         <path d='M0 {}h{width}' stroke='#fff' opacity='.35' stroke-dasharray='4 5'/>\
         <polyline points='{line}' fill='none' stroke='#f3ecdc' stroke-width='2' stroke-linejoin='round'/>{}</svg>",
        HEIGHT / 2.0,
        turning.unwrap_or_default()
    )
}

//! What stands over the field: a hint while playing, and at the end the result with each fighter's contribution.

use super::View;
use crate::{
    balance::FighterTotals,
    log::ending,
    rules::{Control, Outcome, Side},
    window::shared::{Action, Screen, theme::*},
};
use bevy::prelude::*;

/// The most fighters of a team that the result lists.
const ROWS: usize = 6;

pub(super) fn banner(ui: &mut Ui, view: &View) {
    let current = &view.current;
    if let Some(outcome) = current.seen.outcome().filter(|_| current.has_ended()) {
        ui.spawn((cover(), BackgroundColor(INK.with_alpha(0.35)), Pickable::IGNORE));
        ui.spawn(panel(16.0, Node { max_width: percent(96), ..centred(column(7.0)) }))
            .with_children(|ui| result(ui, view, outcome));
    } else if let Some(hint) = current.scenario.hints.get(current.turns_played()).filter(|_| current.awaits_player()) {
        let node = Node { position_type: PositionType::Absolute, top: px(6), max_width: percent(92), ..row(9.0) };
        ui.spawn((
            panel(8.0, node),
            Pickable::IGNORE,
            children![icon("spark", 18.0, GOLD), text(clip(hint, 240), 15.0, PAPER)],
        ))
        .insert(BorderColor::all(GOLD));
    }
}

fn result(ui: &mut Ui, view: &View, outcome: &Outcome) {
    let current = &view.current;
    let setup = &view.current.scenario.setup;
    let is_players =
        |side: Side| setup.team(side).control == Control::Player || current.control[side.index()] == Control::Player;
    let (title, is_lost) = match *outcome {
        Outcome::Win(side) if is_players(side) == is_players(side.other()) || current.home == Screen::Replays => {
            (format!("{} won", clip(&setup.team(side).name, 24)), false)
        }
        Outcome::Win(side) if is_players(side) => ("Victory".into(), false),
        Outcome::Win(_) => ("Defeat".into(), true),
        Outcome::Draw => ("A draw".into(), true),
        Outcome::Timeout => ("Time is up".into(), true),
        Outcome::Runaway(_) => ("The battle was stopped".into(), true),
    };
    ui.spawn(lettering(SERIF, title, 36.0, if is_lost { PAPER } else { GOLD }));
    ui.spawn(text(clip(&ending(&setup.teams, outcome, current.seen.round()), 300), 14.0, MUTED));
    ui.spawn(Node { column_gap: px(18), margin: UiRect::vertical(px(4)), ..default() })
        .with_children(|ui| Side::BOTH.into_iter().for_each(|side| contributions(ui, view, side)));
    ui.spawn(row(8.0)).with_children(|ui| {
        ui.spawn(button("Continue (Enter)", Action::Leave, Look::Primary));
        ui.spawn(button("Again (R)", Action::Restart, Look::Plain));
        ui.spawn(button("Save replay (S)", Action::SaveReplay, Look::Plain));
    });
}

fn contributions(ui: &mut Ui, view: &View, side: Side) {
    let totals = |id| {
        view.review
            .battle_review
            .as_ref()
            .and_then(|battle_review| battle_review.totals.get(&id).copied())
            .unwrap_or_default()
    };
    let fighters = view.current.seen.fighters();
    let most = fighters.iter().map(|fighter| totals(fighter.fighter.id).damage).max().unwrap_or(0).max(1);
    let mut rows: Vec<_> = fighters
        .iter()
        .filter(|fighter| fighter.fighter.side == side)
        .map(|fighter| (fighter, totals(fighter.fighter.id)))
        .collect();
    rows.sort_by_key(|(_, totals)| std::cmp::Reverse(totals.damage.saturating_add(totals.support)));
    let cell = |words: String, width: f32, colour| {
        (
            Node { width: px(width), justify_content: JustifyContent::End, ..default() },
            children![lettering(Handle::default(), words, 12.5, colour)],
        )
    };
    let (height, shown) = if rows.len() > ROWS { (19.0, 2 * ROWS) } else { (30.0, ROWS) };
    ui.spawn(Node { width: px(384), ..column(if rows.len() > ROWS { 0.0 } else { 2.0 }) }).with_children(|ui| {
        ui.spawn(row(4.0)).with_children(|ui| {
            ui.spawn(bold(clip(&view.current.scenario.setup.team(side).name, 18), 14.0, team_colour(side)));
            ui.spawn(spacer());
            [("Damage", 52.0), ("Aid", 40.0), ("Kills", 40.0), ("Lost", 36.0), ("Left", 36.0)].into_iter().for_each(
                |(head, width)| {
                    ui.spawn(cell(head.into(), width, MUTED));
                },
            );
        });
        for (fighter, FighterTotals { damage, support, kills }) in rows.iter().take(shown) {
            let name = fighter.name();
            let id = fighter.fighter.id;
            let namesakes = fighters.iter().filter(|other| other.name() == name).count();
            // The summoned were never the team's to lose.
            let at_first = view.current.scenario.setup.fighters.iter().find(|listed| listed.fighter.id == id);
            let lost = at_first.map_or(0, |listed| (listed.health.count() - fighter.health.count()).max(0));
            let ink = if fighter.health.is_alive() { PAPER } else { MUTED };
            ui.spawn(Node { height: px(height), ..row(4.0) }).with_children(|ui| {
                ui.spawn(portrait(fighter.profile.art(), &name, height));
                let label = (
                    text(numbered(&name, id, namesakes, 19), 12.5, ink),
                    meter(*damage as f32 / most as f32, team_colour(side), Node { height: px(3), ..default() }),
                );
                ui.spawn((grown(column(0.0)), children![label.0, label.1]));
                for (number, width) in
                    [(*damage, 52.0), (*support, 40.0), (*kills, 40.0), (lost, 36.0), (fighter.health.count(), 36.0)]
                {
                    ui.spawn(cell(if number == 0 { "–".into() } else { brief(number) }, width, ink));
                }
            });
        }
        (rows.len() > shown).then(|| ui.spawn(text(format!("…and {} more", rows.len() - shown), 12.0, MUTED)).id());
    });
}

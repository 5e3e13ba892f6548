//! The ribbon that shows who acts next, read from the scheduler.

use super::View;
use crate::{
    rules::{Side, Slot},
    window::shared::{Action, art::Picture, theme::*},
};
use bevy::prelude::*;

pub(super) fn ribbon(ui: &mut Ui, view: &View) {
    let battle = view.current.seen.view();
    let room = ((view.canvas.width() - if view.canvas.is_wide() { 650.0 } else { 570.0 }) / 45.0) as usize;
    let mut next_round = Vec::new();
    battle.order_of_turns(&mut next_round);
    let waiting = battle.scheduler.queue.upcoming().map(|place| place.slot).filter(|&slot| battle.is_alive(slot));
    let this_round: Vec<_> = battle.scheduler.chooser().into_iter().chain(waiting).take(room).collect();
    ui.spawn(grown(centred(row(3.0)))).with_children(|ui| {
        if battle.scheduler.outcome().is_some() {
            return;
        }
        for (place, &slot) in this_round.iter().enumerate() {
            face(ui, view, slot, place == 0);
        }
        if !this_round.is_empty() && this_round.len() < room {
            let label =
                children![text("Round", 10.0, MUTED), bold(brief(battle.scheduler.round() as i64 + 1), 14.0, MUTED)];
            ui.spawn((Node { margin: UiRect::horizontal(px(5)), ..centred(column(0.0)) }, label));
        }
        next_round.iter().take(room - this_round.len()).for_each(|place| face(ui, view, place.slot, false));
    });
}

fn face(ui: &mut Ui, view: &View, slot: Slot, is_acting: bool) {
    let battle = view.current.seen.view();
    let fighter = battle.fighter(slot);
    let size = if is_acting { 50.0 } else { 42.0 };
    let id = fighter.fighter.id;
    let side = fighter.fighter.side;
    let is_pointed = view.aim.pointed.or(view.aim.target) == Some(id);
    let edge = if is_acting {
        GOLD
    } else if is_pointed {
        PAPER
    } else {
        team_colour(side).with_alpha(0.7)
    };
    ui.spawn(pressable(Action::Point(id), Look::Bare, default())).with_children(|ui| {
        let frame = Node {
            border: UiRect { bottom: px(4), ..UiRect::all(px(1.5)) },
            ..rounded(7.0, centred(sized(size, size)))
        };
        let border = BorderColor { bottom: team_colour(side), ..BorderColor::all(edge) };
        ui.spawn((frame, border, BackgroundColor(LIT.mix(&team_colour(side), 0.16)))).with_children(|ui| {
            ui.spawn((
                sized(size - 7.0, size - 7.0),
                Picture::creature(fighter.profile.art(), &fighter.name(), 44.0).mirrored(side == Side::Second),
            ));
            if !is_acting && !battle.can_act(slot) {
                ui.spawn((
                    centred(cover()),
                    BackgroundColor(INK.with_alpha(0.75)),
                    children![icon("stars", 24.0, GOLD)],
                ));
            }
        });
    });
}

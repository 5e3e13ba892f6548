//! The ribbon that shows who acts next, read from the scheduler.

use super::View;
use crate::{
    rules::{Order, Question, Side, Slot, TurnStep},
    sim::Upcoming,
    window::shared::{Action, art::Picture, theme::*},
};
use bevy::prelude::*;

pub(super) fn ribbon(ui: &mut Ui, view: &View) {
    let battle = view.current.seen.view();
    let room = ((view.canvas.width() - if view.canvas.is_wide() { 650.0 } else { 570.0 }) / 45.0) as usize;
    let mut steps = view.current.upcoming(room);
    if battle.order() == Order::Declared {
        // Later rounds hang on what is declared then.
        steps.truncate(steps.iter().take_while(|step| matches!(step, Upcoming::Turn(_))).count());
    }
    let is_choosing = battle.scheduler.asks(Question::Declaration) && view.current.acting.is_none();
    let actor = match battle.scheduler.turn_step {
        _ if view.current.acting.is_some() => view.current.acting.and_then(|id| battle.slot_of(id)),
        TurnStep::Begun { actor, .. } if battle.scheduler.outcome().is_none() => Some(actor),
        _ => None,
    };
    let chooser = battle.scheduler.chooser().filter(|_| is_choosing);
    ui.spawn(grown(centred(row(3.0)))).with_children(|ui| {
        if is_choosing {
            let label = children![text("By speed, unless", 11.0, MUTED), text("a move has priority", 11.0, MUTED)];
            ui.spawn((Node { margin: UiRect::right(px(6)), align_items: AlignItems::End, ..column(0.0) }, label));
        }
        if let Some(actor) = actor {
            face(ui, view, actor, true);
        }
        let this_round = steps.iter().take_while(|step| matches!(step, Upcoming::Turn(_))).count();
        // A round's label with no turn after it would say nothing.
        let shown = &steps[..steps.len().min(room.saturating_sub(usize::from(actor.is_some())))];
        let last_turn = shown.iter().rposition(|step| matches!(step, Upcoming::Turn(_)));
        for (place, &step) in shown.iter().enumerate().take(last_turn.map_or(0, |last| last + 1)) {
            match step {
                Upcoming::Round(round) => round_label(ui, round),
                Upcoming::Turn(id) => {
                    if let Some(slot) = battle.slot_of(id) {
                        face(ui, view, slot, place < this_round && chooser == Some(slot));
                    }
                }
            }
        }
    });
}

fn round_label(ui: &mut Ui, round: u64) {
    let label = children![text("Round", 10.0, MUTED), bold(brief(round as i64), 14.0, MUTED)];
    ui.spawn((Node { margin: UiRect::horizontal(px(5)), ..centred(column(0.0)) }, label));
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

//! The acting fighter's abilities, and what the one in hand does.

use super::View;
use crate::{
    log::{describe, plural},
    rules::Illegal,
    window::shared::{Action, theme::*},
};
use bevy::prelude::*;

/// The most ability buttons at once.
const SHOWN: usize = 4;

pub(super) fn abilities(ui: &mut Ui, view: &View) {
    let aim = &view.aim;
    let battle = view.current.seen.view();
    ui.spawn(Node { overflow: Overflow::clip(), flex_grow: 1.45, ..grown(column(6.0)) }).with_children(|ui| {
        let Some(actor) = battle.scheduler.chooser().filter(|_| !aim.offers.is_empty()) else {
            return waiting_panel(ui, view);
        };
        let first = aim.chosen / SHOWN * SHOWN;
        ui.spawn(row(5.0)).with_children(|ui| {
            for (place, offer) in aim.offers.iter().enumerate().skip(first).take(SHOWN) {
                let ability = &battle.definitions()[offer.id];
                let look = if offer.usable.is_ok() { Look::selected_if(place == aim.chosen) } else { Look::Off };
                let state = match (&offer.usable, battle.fighter(actor).abilities.charges_left(offer.id, ability)) {
                    (Err(Illegal::CoolingDown(turns)), _) => format!("in {}", plural(turns, "turn")),
                    (Err(Illegal::NoCharges), _) => "spent".into(),
                    (Err(_), _) => "not now".into(),
                    (Ok(()), Some(charges)) => format!("{charges} left"),
                    (Ok(()), None) => "ready".into(),
                };
                let node = Node {
                    height: px(50),
                    max_width: px(170),
                    overflow: Overflow::clip(),
                    padding: UiRect::left(px(7)),
                    ..grown(row(6.0))
                };
                ui.spawn(pressable(Action::Choose(place), look, node)).with_children(|ui| {
                    ui.spawn(icon(ability_icon(battle.definitions(), ability), 22.0, look.ink()));
                    ui.spawn(column(0.0)).with_children(|ui| {
                        let size = if aim.offers.len() > 3 { 11.5 } else { 14.0 };
                        ui.spawn(bold(clip(&offer.name, 14), size, look.ink())).insert(TextLayout::no_wrap());
                        ui.spawn(text(format!("{} · {state}", place + 1), 12.0, MUTED)).insert(TextLayout::no_wrap());
                    });
                });
            }
            if aim.offers.len() > SHOWN {
                ui.spawn(icon_button("play", Action::NextAbility, Look::Plain, 26.0));
            }
        });
        if aim.offer().is_none() {
            ui.spawn((
                row(0.0),
                children![button("Nothing can be used: pass (Enter)", Action::Confirm, Look::Primary)],
            ));
        }
        if let Some(offer) = aim.offers.get(aim.studied.unwrap_or(aim.chosen)) {
            offer.usable.as_ref().err().map(|why| {
                ui.spawn(bold(
                    clip(&format!("Cannot be used: {}", describe::readable(&why.to_string())), 70),
                    13.0,
                    BAD,
                ))
                .id()
            });
            let lines = describe::ability_and_statuses(battle.definitions(), &battle.definitions()[offer.id]);
            let mut room =
                if offer.usable.is_ok() { 330 } else { 240 } * view.canvas.width().min(1280.0) as usize / 1280;
            for (line, colour) in lines.iter().zip([PAPER, MUTED, MUTED]) {
                if room > 40 {
                    ui.spawn(text(clip(line, room), 13.0, colour));
                }
                room = room.saturating_sub(line.chars().count() + 40);
            }
        }
    });
}

/// What stands here while no player's command is awaited.
fn waiting_panel(ui: &mut Ui, view: &View) {
    let current = &view.current;
    let battle = view.current.seen.view();
    ui.spawn(row(10.0)).with_children(|ui| {
        let actor = battle.scheduler.chooser().map(|actor| battle.fighter(actor));
        actor.map(|actor| ui.spawn(portrait(actor.profile.art(), &actor.name(), 50.0)).id());
        let doing = match actor {
            _ if current.is_resolving() => "Resolving…".into(),
            _ if current.is_paused() => "Paused".into(),
            Some(actor) => format!("{}'s turn", clip(&actor.name(), 28)),
            None => clip(&current.scenario.name, 36),
        };
        ui.spawn((heading(doing, 20.0), Node { margin: UiRect::vertical(px(13)), ..default() }));
    });
    ui.spawn(text(clip(&current.scenario.about, 270), 13.5, MUTED));
}

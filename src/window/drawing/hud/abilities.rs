//! The acting fighter's abilities, and what the one in hand does.

use super::View;
use crate::{
    log::{describe, phrases, plural},
    rules::{AbilityId, AnyStat, BattleRef, Illegal, Question, Slot},
    sim::Flat,
    window::{
        current_battle::Offer,
        shared::{Action, theme::*},
    },
};
use bevy::prelude::*;

/// The most buttons in a row, and at once.
const IN_A_ROW: usize = 4;
const SHOWN: usize = 8;

pub(super) fn abilities(ui: &mut Ui, view: &View) {
    let aim = &view.aim;
    let battle = view.current.seen.view();
    ui.spawn(Node { overflow: Overflow::clip(), flex_grow: 1.45, ..grown(column(5.0)) }).with_children(|ui| {
        let Some(actor) = battle.scheduler.chooser().filter(|_| !aim.offers.is_empty()) else {
            return waiting_panel(ui, view);
        };
        if battle.scheduler.asks(Question::Replacement) {
            return replacements(ui, view);
        }
        let places: Vec<_> = (0..aim.offers.len()).skip(aim.chosen / SHOWN * SHOWN).take(SHOWN).collect();
        let in_a_row = places.len().div_ceil(places.len().div_ceil(IN_A_ROW));
        for (number, places) in places.chunks(in_a_row).enumerate() {
            ui.spawn(Node { flex_shrink: 0.0, ..row(5.0) }).with_children(|ui| {
                places.iter().for_each(|&place| ability_button(ui, view, actor, place));
                if number == 0 && aim.offers.len() > SHOWN {
                    ui.spawn(icon_button("play", Action::NextAbility, Look::Plain, 26.0));
                }
            });
        }
        if aim.offer().is_none() {
            ui.spawn((
                row(0.0),
                children![button("Nothing can be used: pass (Enter)", Action::Confirm, Look::Primary)],
            ));
        }
        if let Some(offer @ Offer { ability: Some(id), .. }) = aim.offers.get(aim.studied.unwrap_or(aim.chosen)) {
            offer
                .usable
                .as_ref()
                .err()
                .map(|why| ui.spawn(bold(clip(&format!("Cannot be used: {}", in_words(why)), 90), 13.0, BAD)).id());
            let lines = describe::ability_and_statuses(battle.definitions(), &battle.definitions()[*id]);
            let mut room =
                if offer.usable.is_ok() { 330 } else { 240 } * view.canvas.width().min(1280.0) as usize / 1280;
            if aim.offers.len() > IN_A_ROW {
                room = room * 2 / 3;
            }
            for (line, colour) in lines.iter().zip([PAPER, MUTED, MUTED]) {
                if room > 40 {
                    ui.spawn(text(clip(line, room), 13.0, colour));
                }
                room = room.saturating_sub(line.chars().count() + 40);
            }
        }
    });
}

fn ability_button(ui: &mut Ui, view: &View, actor: Slot, place: usize) {
    let offers = &view.aim.offers;
    let definitions = &*view.current.scenario.setup.definitions;
    let Some(offer @ &Offer { ability: Some(id), .. }) = offers.get(place) else { return };
    let look = if offer.usable.is_ok() { Look::selected_if(place == view.aim.chosen) } else { Look::Off };
    let node = Node {
        height: px(if offers.len() > IN_A_ROW { 36 } else { 50 }),
        max_width: px(170),
        overflow: Overflow::clip(),
        padding: UiRect::left(px(7)),
        ..grown(row(6.0))
    };
    ui.spawn(pressable(Action::Choose(place), look, node)).with_children(|ui| {
        ui.spawn(icon(ability_icon(definitions, &definitions[id]), 22.0, look.ink()));
        ui.spawn(column(0.0)).with_children(|ui| {
            let size = if offers.len() > 3 { 11.5 } else { 14.0 };
            let state = state(view.current.seen.view(), actor, id, &offer.usable);
            ui.spawn(bold(clip(&offer.name, 14), size, look.ink())).insert(TextLayout::no_wrap());
            let state = clip(&state, if offers.len() > 3 { 12 } else { 16 });
            ui.spawn(text(format!("{} · {state}", place + 1), size.min(12.0), MUTED)).insert(TextLayout::no_wrap());
        });
    });
}

/// The one thing most worth knowing of whether an ability can be used, and for what.
fn state(battle: BattleRef<Flat>, actor: Slot, id: AbilityId, usable: &Result<(), Illegal>) -> String {
    let definitions = battle.definitions();
    let ability = &definitions[id];
    let cost = ability.costs.first().map(|&(stat, amount)| {
        let name = match stat {
            AnyStat::Fighter(stat) => definitions.stat_name(stat),
            AnyStat::Team(stat) => definitions[stat].clone(),
        };
        format!("{} {}", battle.cost(actor, amount), name.replace('_', " "))
    });
    let charges = battle.abilities(actor).known(id).charges_left(ability).map(|charges| format!("{charges} left"));
    match usable {
        Ok(()) => cost.or(charges).unwrap_or(if ability.is_free { "free" } else { "ready" }.into()),
        Err(Illegal::Costs(..)) => cost.unwrap_or_default(),
        Err(Illegal::CoolingDown(turns)) => format!("in {}", plural(turns, "turn")),
        Err(Illegal::NoCharges) => "spent".into(),
        Err(Illegal::UsedThisTurn) => "used".into(),
        Err(_) => "not now".into(),
    }
}

/// The bench, when one of it must fill a gap.
fn replacements(ui: &mut Ui, view: &View) {
    let battle = view.current.seen.view();
    let bench = view.aim.offer().map_or(&[][..], |offer| &offer.targets);
    let chosen = bench.iter().position(|&id| Some(id) == view.aim.target).unwrap_or(0);
    ui.spawn(heading("Who comes on?", 20.0));
    ui.spawn(row(5.0)).with_children(|ui| {
        for slot in bench.iter().skip(chosen / IN_A_ROW * IN_A_ROW).take(IN_A_ROW).filter_map(|&id| battle.slot_of(id))
        {
            let fighter = battle.fighter(slot);
            let look = Look::selected_if(view.aim.target == Some(fighter.fighter.id));
            let node = Node {
                height: px(60),
                max_width: px(190),
                overflow: Overflow::clip(),
                padding: UiRect::left(px(4)),
                ..grown(row(5.0))
            };
            ui.spawn(pressable(Action::Point(fighter.fighter.id), look, node)).with_children(|ui| {
                let hp = format!("{} of {} hp", brief(fighter.health.hp()), brief(fighter.health.max_hp()));
                ui.spawn(portrait(fighter.profile.art(), &fighter.name(), 50.0));
                ui.spawn(column(0.0)).with_children(|ui| {
                    ui.spawn(bold(clip(&fighter.name(), 14), 13.0, look.ink())).insert(TextLayout::no_wrap());
                    ui.spawn(text(hp, 12.0, MUTED)).insert(TextLayout::no_wrap());
                });
            });
        }
    });
    ui.spawn(text("Click one, or pick with the arrow keys and press Enter.", 13.0, MUTED));
}

/// What stands here while no player's command is awaited.
fn waiting_panel(ui: &mut Ui, view: &View) {
    let current = &view.current;
    let battle = view.current.seen.view();
    ui.spawn(row(10.0)).with_children(|ui| {
        let acting = current.acting.and_then(|id| battle.slot_of(id));
        let actor = acting.or(battle.scheduler.chooser()).map(|actor| battle.fighter(actor));
        actor.map(|actor| ui.spawn(portrait(actor.profile.art(), &actor.name(), 50.0)).id());
        let doing = match actor {
            _ if current.is_resolving() => "Resolving…".into(),
            _ if current.is_paused() => "Paused".into(),
            Some(actor) if acting.is_none() && !battle.scheduler.asks(Question::Turn) => {
                format!("{} is choosing", clip(&actor.name(), 28))
            }
            Some(actor) => format!("{}'s turn", clip(&actor.name(), 28)),
            None => clip(&current.scenario.name, 36),
        };
        ui.spawn((heading(doing, 20.0), Node { margin: UiRect::vertical(px(13)), ..default() }));
    });
    ui.spawn(text(clip(&current.scenario.about, 270), 13.5, MUTED));
}

fn in_words(why: &Illegal) -> String {
    match why {
        Illegal::Requires(formula) => Illegal::Requires(phrases::condition(formula).into()).to_string(),
        other => other.to_string(),
    }
}

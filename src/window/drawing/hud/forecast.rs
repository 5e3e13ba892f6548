//! What the command in hand would do, or who is being pointed at.

use super::{View, sheet};
use crate::{
    log::describe,
    rules::{Breakdown, Choice, FighterBundle, FighterId, Fixed, Place, Slot},
    sim::{Forecast, SideEffect, Span},
    window::{
        drawing::chance_text,
        shared::{Action, theme::*},
    },
};
use bevy::prelude::*;

pub(super) fn forecast(ui: &mut Ui, view: &View) {
    let aim = &view.aim;
    let battle = view.current.seen.view();
    let node = Node {
        overflow: Overflow::clip(),
        padding: UiRect::horizontal(px(12)),
        border: UiRect::left(px(1)),
        ..grown(column(3.0))
    };
    ui.spawn((node, BorderColor::all(EDGE))).with_children(|ui| {
        if let Some(Action::Explain(_, name)) = &view.focus.0
            && let Some(status) = battle.definitions().status_named(name).map(|status| &battle.definitions()[status])
        {
            ui.spawn(bold(clip(&status.name, 36), 15.0, status_colour(status)));
            ui.spawn(text(clip(&describe::status(battle.definitions(), status), 300), 13.0, PAPER));
            return;
        }
        let stranger = aim.pointed.filter(|&fighter| !aim.takes(fighter)).and_then(|fighter| battle.slot_of(fighter));
        match (stranger, battle.scheduler.chooser().zip(aim.offer())) {
            (Some(slot), _) => glance(ui, view, slot),
            (None, Some((actor, offer))) => {
                let target = aim.target.and_then(|target| battle.slot_of(target));
                let title = target.map_or_else(
                    || offer.name.to_string(),
                    |target| format!("{} → {}", clip(&offer.name, 16), name(view, battle.id(target))),
                );
                let is_declared = offer.ability.is_some_and(|id| battle.would_be_declared(Choice::Use(id, target)));
                let title = if is_declared { format!("Declare {title}") } else { title };
                ui.spawn(bold(clip(&title, 38), 15.0, GOLD)).insert(TextLayout::no_wrap());
                match target.filter(|&target| battle.place(target) == Place::Bench) {
                    Some(benched) => sheet::stats(ui, battle, benched, 13.0),
                    None => outcomes(ui, view, actor, target),
                }
                if target.is_none() {
                    ui.spawn(text("Enter, or click it again, to use it.", 12.5, MUTED));
                }
            }
            _ => {
                ui.spawn(text(
                    "Point at a fighter to see its stats, or right-click it for more. H lists the keys.",
                    13.0,
                    FAINT,
                ));
            }
        }
    });
}

fn glance(ui: &mut Ui, view: &View, slot: Slot) {
    let battle = view.current.seen.view();
    let id = battle.id(slot);
    ui.spawn(bold(name(view, id), 15.0, team_colour(slot.side())));
    sheet::stats(ui, battle, slot, 13.0);
    intent(ui, view, id);
    match view.aim.refusal(&view.current.seen, id) {
        Some(why) => ui.spawn(bold(format!("Out of reach: {why}"), 13.0, BAD)),
        None => ui.spawn(text("Right-click, or I, for its abilities and statuses.", 12.5, FAINT)),
    };
}

fn name(view: &View, id: FighterId) -> String {
    let fighters = view.current.seen.fighters();
    let Some(name) = fighters.iter().find(|each| each.fighter.id == id).map(FighterBundle::name) else {
        return String::new();
    };
    numbered(&name, id, fighters.iter().filter(|other| other.name() == name).count(), 19)
}

fn intent(ui: &mut Ui, view: &View, foe: FighterId) {
    if let Some(intent) = view.predictions.intents.iter().find(|intent| intent.foe == foe) {
        let whom = match intent.victims[..] {
            [] => String::new(),
            [victim] => format!(" on {}", name(view, victim)),
            ref many => format!(" on {} of yours", many.len()),
        };
        let battle = view.current.seen.view();
        let is_told = |slot: Slot| battle.telegraphs(slot.side()) && battle.scheduler.declarations.of(slot).is_some();
        let verb = if battle.slot_of(foe).is_some_and(is_told) { "Has declared" } else { "A guess:" };
        ui.spawn(fact("target", format!("{verb} {}{whom}", clip(&intent.ability, 16)), 13.0, BAD));
    }
}

fn outcomes(ui: &mut Ui, view: &View, actor: Slot, target: Option<Slot>) {
    const ROWS: usize = 5;
    let (battle, Some(preview)) = (view.current.seen.view(), &view.aim.preview) else { return };
    let actor = battle.id(actor);
    let target = target.map(|slot| battle.id(slot));
    let mut rows = 0;
    if let Some(forecast) = target.and_then(|target| preview.get(&target)) {
        ui.spawn(text(summary(forecast, mean(forecast)), 14.0, PAPER));
        forecast.breakdown.map(|ends| ui.spawn(text(breakdown(ends, forecast.damage), 12.0, MUTED)).id());
        rows = 3;
    }
    let mut others: Vec<_> = preview.iter().filter(|(id, _)| Some(**id) != target).collect();
    others.sort_by_key(|(id, _)| **id != actor);
    for (&id, forecast) in others.iter().take(ROWS - rows - usize::from(others.len() > ROWS - rows)).copied() {
        let is_answer = id == actor && forecast.damage.most > 0;
        let (who, colour) = if is_answer {
            (if forecast.to_hit.is_some() { "Counter" } else { "In return" }.into(), BAD)
        } else {
            (name(view, id), PAPER)
        };
        ui.spawn(text(clip(&format!("{who}: {}", summary(forecast, None)), 54), 13.0, colour))
            .insert(TextLayout::no_wrap());
        rows += 1;
    }
    if others.len() + 3 * usize::from(target.is_some()) > ROWS {
        ui.spawn(text("…and more, as marked on the field", 12.5, MUTED));
    } else if let Some(target) = target.filter(|_| rows < ROWS) {
        intent(ui, view, target);
    }
}

fn summary(forecast: &Forecast, mean: Option<String>) -> String {
    let amount = |span: Span, words: &str| (span.most > 0).then(|| format!("{span} {words}"));
    let chance = |chance: Fixed, words: &str| format!("{} {words}", chance_text(chance, forecast.is_exact));
    let is_one_death = forecast.kills.most == 1 && forecast.to_kill > Fixed::ZERO;
    let to_kill = match forecast.to_kill {
        Fixed::ZERO => None,
        Fixed::ONE => Some("kills".into()),
        to_kill => Some(chance(to_kill, "to kill")),
    };
    let hedged = |words: String, is_sure: bool| if is_sure { words } else { format!("maybe {words}") };
    let statuses = forecast.statuses.iter().map(|(name, is_sure)| hedged(clip(name, 16), *is_sure));
    let side_effects = forecast.side_effects.iter().map(|(each, is_sure)| hedged(side_effect(each), *is_sure));
    let parts = [
        amount(forecast.damage, &mean.map_or("damage".into(), |mean| format!("damage ({mean})"))),
        amount(forecast.kills, "slain").filter(|_| !is_one_death),
        forecast.to_hit.filter(|&to_hit| to_hit < Fixed::ONE).map(|to_hit| chance(to_hit, "to hit")),
        to_kill,
        forecast.is_immune.then(|| "immune".into()),
        forecast.is_blocked.then(|| "blocked".into()),
        amount(forecast.healing, "healed"),
        amount(forecast.shield, "shield"),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().chain(statuses).chain(side_effects).collect();
    if parts.is_empty() { "No effect".into() } else { parts.join(", ") }
}

/// The mean damage, unless the damage is certain.
fn mean(forecast: &Forecast) -> Option<String> {
    let Forecast { damage, mean_damage, .. } = *forecast;
    let is_certain = damage.least == damage.most && forecast.to_hit.is_none_or(|to_hit| to_hit == Fixed::ONE);
    let places = usize::from(mean_damage < 100.0);
    let sign = if forecast.is_exact { "" } else { "~" };
    (!is_certain).then(|| format!("mean {sign}{mean_damage:.places$}"))
}

fn side_effect(side_effect: &SideEffect) -> String {
    let words = |stat: &str| clip(&stat.replace('_', " "), 16);
    match side_effect {
        SideEffect::Moves(rank) => format!("to rank {rank}"),
        SideEffect::Swaps => "trades places".into(),
        SideEffect::StepsIn => "steps in".into(),
        SideEffect::IsDelayed => "acts later".into(),
        SideEffect::IsHastened => "acts sooner".into(),
        SideEffect::ActsAgain => "acts again".into(),
        SideEffect::ClingsOn => "clings on".into(),
        SideEffect::Gains(stat) => format!("gains {}", words(stat)),
        SideEffect::Loses(stat) => format!("loses {}", words(stat)),
    }
}

/// `60 base + 0–12 roll − 15 defense`, and then whatever else makes up the `damage`.
fn breakdown([weakest, strongest]: [Breakdown; 2], damage: Span) -> String {
    let total = |strike: Breakdown| strike.all().iter().map(|(_, part)| part).sum::<i64>();
    let most = damage.most - total(strongest);
    let least = (damage.least - total(weakest)).min(most).max(0);
    let afterwards = (most > 0).then(|| format!("+ {} afterwards", Span { least, most }));
    let terms = weakest.all().into_iter().zip(strongest.all()).filter(|(a, b)| a.1 != 0 || b.1 != 0).map(
        |((name, a), (_, b))| {
            let least = a.min(b);
            let most = a.max(b);
            let name = match name {
                "tags" if most <= 0 => "resisted",
                "tags" => "bonus",
                other => other,
            };
            match (name, most <= 0) {
                ("base", _) => format!("{} {name}", Span { least, most }),
                (_, true) => format!("− {} {name}", Span { least: -most, most: -least }),
                (_, false) => format!("+ {} {name}", Span { least, most }),
            }
        },
    );
    terms.chain(afterwards).collect::<Vec<_>>().join(" ")
}

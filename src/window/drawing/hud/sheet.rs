//! Everything about one fighter or creature.

use crate::{
    log::{describe, plural},
    rules::{BattleRef, Definitions, FighterBundle, Fixed, Place, Setup, Slot, Stat},
    sim::{Flat, Snapshot},
    window::shared::theme::*,
};
use bevy::prelude::*;
use std::sync::Arc;

/// The most abilities and statuses that a sheet lists.
const ENTRIES: usize = 9;

/// A fighter's effective stats, each marked if a status has raised or lowered it.
pub(crate) fn stats(ui: &mut Ui, battle: BattleRef<Flat>, slot: Slot, size: f32) {
    let fighter = battle.fighter(slot);
    let value = |stat| battle.stat(slot, stat);
    let health = fighter.health;
    let (least, most) = battle.roll_range(&battle.stats(slot));
    let lean = |stat| [BAD, MUTED, GOOD][(value(stat).cmp(&fighter.base_stat(stat)) as i8 + 1) as usize];
    let percent = |stat| value(stat).times(Fixed::whole(100));
    let hp = if health.max_hp() == health.unit() {
        format!("{}/{} hp", health.hp(), health.unit())
    } else {
        format!("{} × {} hp", health.count(), health.unit())
    };
    let usual = [
        Some((
            "heart",
            if health.missing() == 0 && health.count() == 1 { format!("{} hp", health.hp()) } else { hp },
            MUTED,
        )),
        Some(("sword", format!("{} attack", value(Stat::Attack)), lean(Stat::Attack))),
        (most > 0).then(|| ("dice", format!("{least}–{most} roll"), MUTED)),
        Some(("shield", format!("{} defense", value(Stat::Defense)), lean(Stat::Defense))),
        Some(("boot", format!("{} speed", value(Stat::Speed)), lean(Stat::Speed))),
        (value(Stat::Multiplier) != Fixed::ONE)
            .then(|| ("burst", format!("×{} damage", value(Stat::Multiplier)), lean(Stat::Multiplier))),
        (value(Stat::Evasion) > Fixed::ZERO)
            .then(|| ("eye", format!("{}% evasion", percent(Stat::Evasion)), lean(Stat::Evasion))),
        (value(Stat::CritChance) > Fixed::ZERO)
            .then(|| ("target", format!("{}% crit", percent(Stat::CritChance)), lean(Stat::CritChance))),
    ];
    let custom = battle
        .definitions()
        .stats
        .iter()
        .zip(0..)
        .map(|(name, index)| (name, Stat::Custom(index)))
        .filter(|(_, stat)| value(*stat) != Fixed::ZERO);
    let custom = custom
        .take(8)
        .map(|(name, stat)| ("spark", format!("{} {}", value(stat), clip(&name.replace('_', " "), 16)), lean(stat)));
    ui.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(2), ..row(12.0) }).with_children(|ui| {
        usual.into_iter().flatten().chain(custom).for_each(|(name, words, colour)| {
            ui.spawn(fact(name, words, size, colour));
        });
    });
}

/// The sheet of a fighter or a creature outside a battle.
pub(crate) fn alone(ui: &mut Ui, definitions: &Arc<Definitions>, bundle: &FighterBundle) {
    let setup = Setup { definitions: definitions.clone(), fighters: vec![bundle.clone()], ..default() };
    fighter(ui, Snapshot::new(setup.into(), 0).view(), default());
}

pub(crate) fn fighter(ui: &mut Ui, battle: BattleRef<Flat>, slot: Slot) {
    let fighter = battle.fighter(slot);
    let definitions = battle.definitions();
    ui.spawn(Node { flex_shrink: 0.0, ..row(14.0) }).with_children(|ui| {
        ui.spawn(portrait(fighter.profile.art(), &fighter.name(), 96.0));
        ui.spawn(grown(column(4.0))).with_children(|ui| {
            ui.spawn(heading(clip(&fighter.name(), 60), 22.0));
            let about = definitions.creature_named(&fighter.name()).and_then(|creature| creature.about.as_ref());
            about.map(|about| ui.spawn(text(clip(about, 140), 13.5, MUTED)).id());
            stats(ui, battle, slot, 14.0);
            let notes = [
                match fighter.place {
                    Place::Bench => Some("On the bench.".into()),
                    Place::Waiting => Some(format!("Arrives in wave {}.", fighter.profile.0.wave)),
                    Place::Field | Place::Aside | Place::Dead | Place::Gone => None,
                },
                (fighter.health.count() > 1 && fighter.health.wounds() > 0)
                    .then(|| format!("The top unit has lost {}.", fighter.health.wounds())),
                (fighter.statuses.shield() > 0)
                    .then(|| format!("A shield absorbs the next {}.", fighter.statuses.shield())),
                (!fighter.profile.0.tags.is_empty()).then(|| {
                    fighter.profile.0.tags.iter().map(|&tag| &*definitions[tag]).collect::<Vec<_>>().join(", ")
                }),
            ];
            let notes: Vec<_> = notes.into_iter().flatten().collect();
            (!notes.is_empty()).then(|| ui.spawn(text(clip(&notes.join(" "), 140), 13.0, MUTED)).id());
        });
    });
    let statuses = fighter.statuses.active.iter().map(|active| {
        let status = &definitions[active.status];
        let lasting = if active.is_trait { "trait" } else { "lasting" };
        let state = active.turns.map_or(lasting.into(), |turns| {
            if turns == 0 { "ends this turn".into() } else { format!("{} left", plural(turns, "turn")) }
        });
        (
            status_icon(definitions, status),
            &status.name,
            state,
            describe::status(definitions, status),
            status_colour(status),
        )
    });
    let abilities = fighter.abilities.all().filter(|&id| id != crate::rules::AbilityId::ATTACK).map(|id| {
        let state = match (
            fighter.abilities.known(id).charges_left(&definitions[id]),
            fighter.abilities.wait(&fighter.abilities.known(id)),
        ) {
            (Some(0), _) => "spent".into(),
            (_, turns @ 1..) => format!("ready in {}", plural(turns, "turn")),
            (Some(charges), _) => format!("{charges} left"),
            _ => if id == fighter.abilities.basic.id { "basic attack" } else { "" }.into(),
        };
        (
            ability_icon(definitions, &definitions[id]),
            &definitions[id].name,
            state,
            describe::ability_and_statuses(definitions, &definitions[id]).join("\n"),
            GOLD,
        )
    });
    let mut entries = abilities.chain(statuses);
    for (name, title, state, words, colour) in entries.by_ref().take(ENTRIES) {
        let head = (row(8.0), children![bold(clip(title, 40), 14.5, colour), text(state, 12.5, MUTED)]);
        let body = (grown(column(0.0)), children![head, text(clip(&words, 320), 13.0, PAPER)]);
        ui.spawn((Node { flex_shrink: 0.0, ..row(10.0) }, children![icon(name, 22.0, colour), body]));
    }
    let more = entries.count();
    (more > 0).then(|| ui.spawn(text(format!("…and {more} more"), 13.0, MUTED)).id());
}

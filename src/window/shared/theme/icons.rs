//! The icon that an ability's or a status's data calls for.

use super::{BAD, GOOD, WARD};
use crate::rules::{Ability, Definitions, Effect, EffectKind, Flag, Status, Target, TriggerEvent};
use bevy::color::Color;
use std::cmp::Ordering;

/// The icon of what an ability mainly does.
pub fn ability_icon(definitions: &Definitions, ability: &Ability) -> &'static str {
    if let Some(look) = ability.look {
        return look.icon;
    }
    let is_area = matches!(ability.target, Target::Group(group) if group.count != Some(1));
    // What it uses stands for it, and what only keeps count says little.
    let used = |effect| match effect {
        Effect::Use(other) => definitions.ability_leaves(&definitions[other]),
        other => vec![other],
    };
    let mut effects: Vec<_> = definitions.ability_leaves(ability).into_iter().flat_map(used).collect();
    effects.retain(|effect| !matches!(effect.kind(), EffectKind::Steering | EffectKind::TeamChange));
    let kinds: Vec<_> = effects.iter().map(Effect::kind).collect();
    match effects.first() {
        Some(Effect::Move(_) | Effect::Swap) => return "swap",
        Some(Effect::Wait | Effect::Delay(_)) => return "hourglass",
        Some(Effect::ExtraTurn) => return "fast",
        _ => {}
    }
    let of_its_status = kinds.iter().find_map(|kind| match *kind {
        EffectKind::Status(status) => Some(status_icon(definitions, &definitions[status])),
        _ => None,
    });
    match kinds.first() {
        Some(EffectKind::Strike { .. } | EffectKind::Damage(_)) if is_area => "burst",
        Some(EffectKind::Strike { .. }) => {
            of_its_status.unwrap_or(if ability.is_ranged(definitions) { "arrow" } else { "sword" })
        }
        Some(EffectKind::Mending) => "cross",
        Some(EffectKind::Protection) => "shield",
        Some(EffectKind::Summoning(_) | EffectKind::Revival) => "summon",
        _ => of_its_status.unwrap_or("spark"),
    }
}

/// The icon of what a status mainly does.
pub fn status_icon(definitions: &Definitions, status: &Status) -> &'static str {
    if let Some(look) = status.look {
        return look.icon;
    }
    let by_flag = status.flags.iter().find_map(|flag| {
        Some(match flag {
            Flag::SkipTurn => "stars",
            Flag::Taunt => "banner",
            Flag::Untargetable => "eye",
            Flag::Bystander => "crown",
            Flag::Immune(_) if status.worth < 0 => return None,
            Flag::Immune(_) => "shield",
        })
    });
    let by_trigger =
        status.triggers.first().map(|trigger| match (trigger.on, definitions.leaves(trigger.effects).first()) {
            (TriggerEvent::WhenStruck, _) if status.worth < 0 => "target",
            (TriggerEvent::WhenStruck, _) => "swap",
            (TriggerEvent::Targeted | TriggerEvent::BeforeDamage, _) => "shield",
            (TriggerEvent::Dying, _) => "heart",
            (TriggerEvent::Death, _) => "skull",
            (_, Some(Effect::Heal(_) | Effect::Restore(_))) => "cross",
            _ if status.worth < 0 => "drop",
            _ => "spark",
        });
    by_flag.or(by_trigger).unwrap_or(match status.worth.cmp(&0) {
        Ordering::Less => "down",
        Ordering::Equal => "spark",
        Ordering::Greater => "up",
    })
}

/// The colour of a status that seems to harm its bearer or to help it, or of one whose data does not tell.
pub fn status_colour(status: &Status) -> Color {
    match status.worth.cmp(&0) {
        Ordering::Less => BAD,
        Ordering::Equal => WARD,
        Ordering::Greater => GOOD,
    }
}

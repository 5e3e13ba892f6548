//! The icon that an ability's or a status's data calls for.

use crate::rules::{Ability, Definitions, Effect, Flag, Status, Target, TriggerEvent};

pub fn ability_icon(definitions: &Definitions, ability: &Ability) -> &'static str {
    let is_area = matches!(ability.target, Target::Group(group) if group.count != Some(1));

    let effects = definitions.leaves(ability.effects);
    let status = effects.iter().find_map(|effect| match *effect {
        Effect::Apply { status, .. } => Some(status_icon(definitions, &definitions[status])),
        _ => None,
    });
    match effects.first() {
        Some(Effect::Strike { .. } | Effect::Hurt(_)) if is_area => "burst",
        Some(Effect::Strike { .. }) => status.unwrap_or(if ability.is_ranged(definitions) { "arrow" } else { "sword" }),
        Some(Effect::Heal(_) | Effect::Restore(_) | Effect::Cleanse(_)) => "cross",
        Some(Effect::Shield(_)) => "shield",
        Some(Effect::Summon { .. }) => "summon",
        _ => status.unwrap_or("spark"),
    }
}

pub fn status_icon(definitions: &Definitions, status: &Status) -> &'static str {
    let by_flag = status.flags.first().map(|flag| match flag {
        Flag::SkipTurn => "stars",
        Flag::Taunt => "banner",
        Flag::Untargetable => "eye",
        Flag::Immune(_) => "shield",
    });
    let by_trigger =
        status.triggers.first().map(|trigger| match (trigger.on, definitions.leaves(trigger.effects).first()) {
            (TriggerEvent::WhenStruck, _) if status.worth < 0 => "target",
            (TriggerEvent::WhenStruck, _) => "swap",
            (TriggerEvent::Death, _) => "skull",
            (_, Some(Effect::Heal(_) | Effect::Restore(_))) => "cross",
            _ if status.worth < 0 => "drop",
            _ => "spark",
        });
    by_flag.or(by_trigger).unwrap_or(if status.worth < 0 { "down" } else { "up" })
}

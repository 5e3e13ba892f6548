//! The icon that an ability's or a status's data calls for.

use crate::rules::{Ability, Definitions, Effect, EffectKind, Flag, Status, Target, TriggerEvent};

/// The icon of what an ability mainly does.
pub fn ability_icon(definitions: &Definitions, ability: &Ability) -> &'static str {
    let is_area = matches!(ability.target, Target::Group(group) if group.count != Some(1));
    let kinds: Vec<_> = definitions.ability_leaves(ability).iter().map(Effect::kind).collect();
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
    let by_flag = status.flags.first().map(|flag| match flag {
        Flag::SkipTurn => "stars",
        Flag::Taunt => "banner",
        Flag::Untargetable => "eye",
        Flag::Bystander => "crown",
        Flag::Immune(_) => "shield",
    });
    let by_trigger = status.triggers.first().map(|trigger| {
        match (trigger.on, definitions.leaves(trigger.effects).first().map(Effect::kind)) {
            (TriggerEvent::WhenStruck, _) if status.worth < 0 => "target",
            (TriggerEvent::WhenStruck, _) => "swap",
            (TriggerEvent::Death, _) => "skull",
            (_, Some(EffectKind::Mending)) => "cross",
            _ if status.worth < 0 => "drop",
            _ => "spark",
        }
    });
    by_flag.or(by_trigger).unwrap_or(if status.worth < 0 { "down" } else { "up" })
}

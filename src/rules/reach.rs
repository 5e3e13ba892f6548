//! What can come into a battle, through its fighters' abilities and traits and all that those bring.

use super::{AbilityId, CreatureId, Definitions, Effect, EffectKind, FighterBundle, Order, Setup, StatusId};
use std::collections::BTreeSet;

/// The abilities and statuses that can come into a battle, the creatures that can be summoned, and what they all do.
#[derive(Default)]
pub(crate) struct Reach {
    pub abilities: BTreeSet<AbilityId>,
    pub statuses: BTreeSet<StatusId>,
    pub creatures: BTreeSet<CreatureId>,
    /// All but those that only hold others.
    pub effects: Vec<Effect>,
}

impl Definitions {
    /// Follows some fighters' abilities and traits, and every status and creature that those lead to.
    pub fn reach<'a>(&'a self, fighters: impl IntoIterator<Item = &'a FighterBundle>) -> Reach {
        let mut reach = Reach::default();
        let mut fighters: Vec<_> = fighters.into_iter().collect();
        let mut unread = Vec::new();
        loop {
            for fighter in fighters.drain(..) {
                unread.extend(fighter.abilities.all().map(EffectKind::Using));
                unread.extend(fighter.statuses.active.iter().map(|active| EffectKind::Status(active.status)));
            }
            let known = reach.effects.len();
            match unread.pop() {
                None => return reach,
                Some(EffectKind::Using(ability)) if reach.abilities.insert(ability) => {
                    reach.effects.extend(self.ability_leaves(&self[ability]));
                }
                Some(EffectKind::Status(status)) if reach.statuses.insert(status) => {
                    reach.effects.extend(self[status].triggers.iter().flat_map(|trigger| self.leaves(trigger.effects)));
                }
                Some(EffectKind::Summoning(creature)) if reach.creatures.insert(creature) => {
                    fighters.push(&self[creature].bundle);
                }
                Some(_) => {}
            }
            unread.extend(reach.effects[known..].iter().map(Effect::kind));
        }
    }
}

impl Setup {
    /// Whether effects could pass a limit here. That takes a timeline, triggers that answer effects, or effects that multiply.
    pub(crate) fn can_run_away(&self) -> bool {
        let statuses = self.definitions.reach(&self.fighters).statuses;
        let mut triggers = statuses.iter().flat_map(|&status| &self.definitions[status].triggers);
        let multiplies = |effect: &Effect| match effect {
            Effect::On { target, .. } => target.is_group(),
            _ => matches!(effect, Effect::Revive(_) | Effect::Use(_) | Effect::ExtraTurn | Effect::Delay(_)),
        };
        matches!(self.rules.order, Order::Timeline { .. })
            || triggers.any(|trigger| trigger.on.is_reaction())
            || self.definitions.effects.iter().any(multiplies)
    }
}

//! What a fighter's modifiers make of its stats and of strikes.

use super::{AbilityId, Amount, BattleRef, Fixed, Modifier, ReadStats, Slot, Stat, StatusBits, limits};

impl<R: ReadStats> BattleRef<'_, R> {
    /// `base` with the sums, then the products, then the clamp.
    pub(super) fn modified(&self, slot: Slot, stat: Stat, base: Fixed) -> Fixed {
        let modifiers = || self.statuses(slot).modifiers(self.definitions());
        let sum = modifiers().fold(base, |value, modifier| match *modifier {
            Modifier::Plus(named, amount) if named == stat => value.plus(self.modifier_amount(amount, slot)),
            _ => value,
        });
        stat.clamp(modifiers().fold(sum, |value, modifier| match *modifier {
            Modifier::Times(named, factor) if named == stat => value.times(self.factor(factor, slot)),
            _ => value,
        }))
    }

    #[inline(always)]
    fn factor(&self, amount: Amount, bearer: Slot) -> Fixed {
        self.modifier_amount(amount, bearer).clamp(Fixed::ZERO, Fixed::whole(limits::MULTIPLIER))
    }

    /// The factor of each of an attacker's `Dealt` modifiers that matches an ability's tags.
    pub(super) fn dealt_factors(&self, attacker: Slot, ability: AbilityId) -> impl Iterator<Item = Fixed> {
        let tags = &self.definitions()[ability].tags;
        self.statuses(attacker).modifiers(self.definitions()).filter_map(move |modifier| match *modifier {
            Modifier::Dealt(tag, factor) if tags.contains(&tag) => Some(self.factor(factor, attacker)),
            _ => None,
        })
    }

    /// The same of a target's `Taken` modifiers.
    pub(super) fn taken_factors(&self, target: Slot, ability: AbilityId) -> impl Iterator<Item = Fixed> {
        let tags = &self.definitions()[ability].tags;
        self.statuses(target).modifiers(self.definitions()).filter_map(move |modifier| match *modifier {
            Modifier::Taken(tag, factor) if tags.contains(&tag) => Some(self.factor(factor, target)),
            _ => None,
        })
    }

    /// Whether a fighter has `Taken(tag, 0)` for one of an ability's tags.
    #[inline(always)]
    pub fn is_immune(&self, target: Slot, ability: Option<AbilityId>) -> bool {
        let Some(ability) = ability.filter(|_| self.has(target, StatusBits::TAKEN)) else { return false };
        self.taken_factors(target, ability).any(|factor| factor == Fixed::ZERO)
    }
}

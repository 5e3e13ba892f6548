//! What a fighter's modifiers make of its stats and of strikes.

use super::{AbilityId, Amount, BattleRef, Fixed, Modifier, ReadStats, Slot, Stat, StatusBits, limits};

impl<R: ReadStats> BattleRef<'_, R> {
    /// Visits the modifiers of those of a fighter's statuses that have one of some bits.
    #[inline(always)]
    fn for_each_modifier(&self, slot: Slot, bits: StatusBits, mut visit: impl FnMut(&Modifier)) {
        for active in &self.statuses(slot).active {
            if active.bits.has(bits) {
                self.definitions()[active.status].modifiers.iter().for_each(&mut visit);
            }
        }
    }

    /// `base` with the sums, then the products, then the clamp.
    #[inline(never)]
    pub(super) fn modified(self, slot: Slot, stat: Stat, base: Fixed) -> Fixed {
        let mut value = base;
        let mut has_factors = false;
        self.for_each_modifier(slot, StatusBits::stat(stat), |modifier| match *modifier {
            Modifier::Plus(named, amount) if named == stat => value = value.plus(self.modifier_amount(amount, slot)),
            Modifier::Times(..) => has_factors = true,
            _ => {}
        });
        if has_factors {
            self.for_each_modifier(slot, StatusBits::stat(stat), |modifier| match *modifier {
                Modifier::Times(named, factor) if named == stat => value = value.times(self.factor(factor, slot)),
                _ => {}
            });
        }
        stat.clamp(value)
    }

    #[inline(always)]
    fn factor(&self, amount: Amount, bearer: Slot) -> Fixed {
        self.modifier_amount(amount, bearer).clamp(Fixed::ZERO, Fixed::whole(limits::MULTIPLIER))
    }

    /// Visits the factor of each of an attacker's `Dealt` modifiers that matches an ability's tags.
    #[inline(always)]
    pub(super) fn for_each_dealt_factor(&self, attacker: Slot, ability: AbilityId, mut visit: impl FnMut(Fixed)) {
        let ability = &self.definitions()[ability];
        self.for_each_modifier(attacker, StatusBits::DEALT, |modifier| match *modifier {
            Modifier::Dealt(tag, factor) if ability.tags.has(tag) => visit(self.factor(factor, attacker)),
            _ => {}
        });
    }

    /// The same of a target's `Taken` modifiers.
    #[inline(always)]
    pub(super) fn for_each_taken_factor(&self, target: Slot, ability: AbilityId, mut visit: impl FnMut(Fixed)) {
        let ability = &self.definitions()[ability];
        self.for_each_modifier(target, StatusBits::TAKEN, |modifier| match *modifier {
            Modifier::Taken(tag, factor) if ability.tags.has(tag) => visit(self.factor(factor, target)),
            _ => {}
        });
    }

    /// Whether a fighter has `Taken(tag, 0)` for one of an ability's tags.
    #[inline(always)]
    pub fn is_immune(&self, target: Slot, ability: Option<AbilityId>) -> bool {
        self.has(target, StatusBits::MAY_TAKE_NOTHING)
            && ability.is_some_and(|ability| self.takes_nothing(target, ability))
    }

    #[inline(never)]
    fn takes_nothing(self, target: Slot, ability: AbilityId) -> bool {
        let mut takes_nothing = false;
        self.for_each_taken_factor(target, ability, |factor| takes_nothing |= factor == Fixed::ZERO);
        takes_nothing
    }
}

//! What is worked out once about a status: its bits, and whether it helps its bearer.

use super::{Amount, Definitions, Effect, EventOwner, Fixed, Flag, Modifier, Status, StatusBits, Target, Trigger};

impl Status {
    /// Fills in `bits` and `worth`.
    pub fn summarise(&mut self, definitions: &Definitions) {
        let lean = |value: Fixed, neutral: Fixed| value.cmp(&neutral) as i32;
        let flags = self.flags.iter().map(|flag| match flag {
            Flag::SkipTurn => (StatusBits::SKIPS, -8),
            Flag::Taunt => (StatusBits::TAUNTS, 1),
            Flag::Untargetable => (StatusBits::HIDES, 2),
            Flag::Immune(_) => (StatusBits::IMMUNE, 1),
        });
        let modifiers = self.modifiers.iter().map(|modifier| match *modifier {
            Modifier::Plus(stat, amount) => (StatusBits::stat(stat), lean(amount, Fixed::ZERO)),
            Modifier::Times(stat, factor) => (StatusBits::stat(stat), lean(factor, Fixed::ONE)),
            Modifier::Dealt(_, factor) => (StatusBits::DEALT, lean(factor, Fixed::ONE)),
            Modifier::Taken(_, factor) => (StatusBits::TAKEN, -lean(factor, Fixed::ONE)),
        });
        let triggers = self.triggers.iter().map(|trigger| {
            (
                if trigger.of == EventOwner::Me {
                    StatusBits::own_event(trigger.on)
                } else {
                    StatusBits::others_event(trigger.on)
                },
                worth(definitions, trigger),
            )
        });
        (self.bits, self.worth) = flags
            .chain(modifiers)
            .chain(triggers)
            .fold((StatusBits::NONE, 0), |all, one| (all.0 | one.0, all.1 + one.1));
    }
}

/// A trigger helps its bearer unless it turns on it.
fn worth(definitions: &Definitions, trigger: &Trigger) -> i32 {
    let harms = |effect: &Effect| match *effect {
        Effect::Hurt(_) | Effect::Strike { .. } => true,
        Effect::Change { by: Amount::Number(by), .. } => by < Fixed::ZERO,
        _ => false,
    };
    if trigger.target == Target::Me && definitions.leaves(trigger.effects).iter().any(harms) { -2 } else { 2 }
}

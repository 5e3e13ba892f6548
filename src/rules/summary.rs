//! What is worked out once about a status: its marks, and whether it helps its bearer.

use super::{Amount, Book, Effect, Fixed, Flag, Marks, Modifier, Status, Target, Trigger, Whose};

impl Status {
    /// Fills in `marks` and `worth`.
    pub fn summarise(&mut self, book: &Book) {
        let lean = |value: Fixed, neutral: Fixed| value.cmp(&neutral) as i32;
        let flags = self.flags.iter().map(|flag| match flag {
            Flag::SkipTurn => (Marks::SKIPS, -8),
            Flag::Taunt => (Marks::TAUNTS, 1),
            Flag::Untargetable => (Marks::HIDES, 2),
            Flag::Immune(_) => (Marks::IMMUNE, 1),
        });
        let modifiers = self.modifiers.iter().map(|modifier| match *modifier {
            Modifier::Plus(stat, amount) => (Marks::stat(stat), lean(amount, Fixed::ZERO)),
            Modifier::Times(stat, factor) => (Marks::stat(stat), lean(factor, Fixed::ONE)),
            Modifier::Dealt(_, factor) => (Marks::DEALT, lean(factor, Fixed::ONE)),
            Modifier::Taken(_, factor) => (Marks::TAKEN, -lean(factor, Fixed::ONE)),
        });
        let triggers = self.triggers.iter().map(|trigger| {
            (
                if trigger.of == Whose::Me { Marks::hook(trigger.on) } else { Marks::watch(trigger.on) },
                worth(book, trigger),
            )
        });
        (self.marks, self.worth) =
            flags.chain(modifiers).chain(triggers).fold((Marks::NONE, 0), |all, one| (all.0 | one.0, all.1 + one.1));
    }
}

/// A trigger helps its bearer unless it turns on it.
fn worth(book: &Book, trigger: &Trigger) -> i32 {
    let harms = |effect: &Effect| match *effect {
        Effect::Hurt(_) | Effect::Strike { .. } => true,
        Effect::Change { by: Amount::Number(by), .. } => by < Fixed::ZERO,
        _ => false,
    };
    if trigger.target == Target::Me && book.leaves(trigger.effects).iter().any(harms) { -2 } else { 2 }
}

//! What is worked out once about a status: its bits, and whether it helps its bearer.

use super::{
    Amount, Definitions, Effect, EffectKind, EventOwner, Fixed, Flag, Modifier, Stat, Status, StatusBits, Target,
    Trigger,
};

impl Status {
    /// Fills in `bits` and `worth`.
    pub fn summarise(&mut self, definitions: &Definitions) {
        let flags = self.flags.iter().map(of_flag);
        let modifiers = self.modifiers.iter().map(of_modifier);
        let triggers = self.triggers.iter().map(|trigger| of_trigger(trigger, definitions));
        for (bits, worth) in flags.chain(modifiers).chain(triggers) {
            self.bits = self.bits | bits;
            self.worth += worth;
        }
    }
}

fn of_flag(flag: &Flag) -> (StatusBits, i32) {
    match flag {
        Flag::SkipTurn => (StatusBits::SKIPS, -8),
        Flag::Taunt => (StatusBits::TAUNTS, 1),
        Flag::Untargetable => (StatusBits::HIDES, 2),
        Flag::Bystander => (StatusBits::BYSTANDER, 0),
        Flag::Immune(_) => (StatusBits::IMMUNE, 1),
    }
}

fn of_modifier(modifier: &Modifier) -> (StatusBits, i32) {
    let sign = |amount, neutral: Fixed| match amount {
        Amount::Number(number) => number.cmp(&neutral) as i32,
        Amount::Formula(_) => 0,
    };
    let of_stat = |stat, amount| match (stat, amount) {
        (Stat::Speed, Amount::Formula(_)) => StatusBits::stat(stat) | StatusBits::SPEED_FORMULA,
        (Stat::Health, Amount::Formula(_)) => StatusBits::stat(stat) | StatusBits::HEALTH_FORMULA,
        _ => StatusBits::stat(stat),
    };
    match *modifier {
        Modifier::Plus(stat, amount) => (of_stat(stat, amount), sign(amount, Fixed::ZERO)),
        Modifier::Times(stat, factor) => (of_stat(stat, factor), sign(factor, Fixed::ONE)),
        Modifier::Dealt(_, factor) => (StatusBits::DEALT, sign(factor, Fixed::ONE)),
        Modifier::Taken(_, factor) => (StatusBits::TAKEN, -sign(factor, Fixed::ONE)),
    }
}

/// A trigger helps its bearer unless it turns on it.
fn of_trigger(trigger: &Trigger, definitions: &Definitions) -> (StatusBits, i32) {
    let bits = match trigger.of {
        EventOwner::Me => StatusBits::own_event(trigger.on),
        EventOwner::Allies | EventOwner::Foes => StatusBits::others_event(trigger.on),
    };
    let harms =
        |effect: &Effect| effect.deals_damage() || effect.kind() == EffectKind::Change { is_for_the_worse: true };
    let turns_on_its_bearer = trigger.target == Target::Me && definitions.leaves(trigger.effects).iter().any(harms);
    (bits, if turns_on_its_bearer { -2 } else { 2 })
}

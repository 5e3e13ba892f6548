//! What is worked out once about statuses and abilities, so that no battle has to.

use super::{
    Ability, Among, Amount, Block, Definitions, Effect, EffectKind, EventOwner, Fixed, Flag, Modifier, Stat, Status,
    StatusBits, Target, Trigger, TriggerEvent,
};

impl Status {
    /// Fills in `bits`, `is_passive` and `worth`.
    pub fn summarise(&mut self, definitions: &Definitions) {
        let flags = self.flags.iter().map(of_flag);
        let modifiers = self.modifiers.iter().map(of_modifier);
        let triggers = self.triggers.iter().map(|trigger| of_trigger(trigger, definitions));
        for (bits, worth) in flags.chain(modifiers).chain(triggers) {
            self.bits = self.bits | bits;
            self.worth += worth;
        }
        let is_fixed = |modifier: &Modifier| {
            !matches!(modifier, Modifier::Plus(_, Amount::Formula(_)) | Modifier::Times(_, Amount::Formula(_)))
        };
        self.is_passive = self.triggers.is_empty()
            && self.flags.iter().all(|flag| matches!(flag, Flag::Immune(_)))
            && self.modifiers.iter().all(is_fixed);
    }
}

impl Ability {
    /// Fills in `opens_with_a_strike`, `has_no_conditions`, `takes_any_foe` and `only_mends`.
    pub fn summarise(&mut self, definitions: &Definitions) {
        let is_at_foes = matches!(self.target, Target::Group(group) if group.among == Among::Foes);
        self.opens_with_a_strike = is_at_foes && definitions[self.effects].first().is_some_and(Effect::is_strike);
        self.has_no_conditions =
            self.charges.is_none() && self.requires.is_none() && self.costs.is_empty() && !self.is_free;
        self.takes_any_foe = self.target == Target::ONE_FOE;
        self.only_mends = self.first.is_empty()
            && definitions[self.effects].iter().all(|effect| effect.kind() == EffectKind::Mending);
    }
}

impl Definitions {
    /// Notes what can be known of triggers only once all abilities are: such as which strike through a `Use`.
    pub fn summarise_triggers(&mut self) {
        let mut users = vec![Vec::new(); self.abilities.len()];
        let mut found = Vec::new();
        for (place, ability) in self.abilities.iter().enumerate() {
            for effect in self.ability_leaves(ability) {
                match effect {
                    Effect::Use(used) => users[used.0 as usize].push(place),
                    _ if effect.is_strike() => found.push(place),
                    _ => {}
                }
            }
        }
        let mut strikes = vec![false; self.abilities.len()];
        while let Some(place) = found.pop() {
            strikes[place] = true;
            found.append(&mut users[place]);
        }
        let uses_a_strike = |effect: &Effect| matches!(effect, Effect::Use(used) if strikes[used.0 as usize]);
        let mut statuses = std::mem::take(&mut self.statuses);
        for trigger in statuses.iter_mut().flat_map(|status| &mut status.triggers) {
            self.has_guards |= trigger.on == TriggerEvent::Targeted;
            trigger.holds_strike |= self.leaves(trigger.effects).iter().any(uses_a_strike);
        }
        self.statuses = statuses;
    }

    /// Whether some effects do nothing unless a strike is made.
    pub fn has_only_strikes(&self, effects: Block) -> bool {
        self[effects].iter().all(|effect| match effect.kind() {
            EffectKind::Container(blocks) => blocks.into_iter().all(|inner| self.has_only_strikes(inner)),
            _ => effect.is_strike() || matches!(effect, Effect::Let { .. }),
        })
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
        Modifier::Taken(_, factor) => {
            let takes_some = sign(factor, Fixed::ZERO) > 0;
            let bits = if takes_some { StatusBits::TAKEN } else { StatusBits::TAKEN | StatusBits::MAY_TAKE_NOTHING };
            (bits, -sign(factor, Fixed::ONE))
        }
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
    (bits, if turns_on_its_bearer || trigger.cancels_turn && trigger.of == EventOwner::Me { -2 } else { 2 })
}

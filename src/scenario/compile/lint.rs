//! Warnings of effects that can never happen, and of values that nothing reads.

use super::compiler::Compiler;
use crate::{
    format,
    rules::{
        Ability, Among, Amount, Block, Effect, EffectKind, EventOwner, Fixed, Flag, FormulaId, Order, Target, Trigger,
        TriggerEvent, Wide,
    },
};
use std::collections::HashSet;

/// What is known of the fighters around some effects, before any battle.
#[derive(Clone, Copy, Default)]
struct Known {
    is_user_dead: bool,
    is_user_stunned: bool,
    is_subject_dead: bool,
    is_other_dead: bool,
    is_target_dead: bool,
}

impl Known {
    fn aimed_at(self, target: Target) -> Self {
        let is_target_dead = match target {
            Target::Me => self.is_user_dead,
            Target::Subject => self.is_subject_dead,
            Target::Other => self.is_other_dead,
            Target::Adjacent => false,
            Target::Group(group) => group.among == Among::Fallen,
        };
        Self { is_target_dead, ..self }
    }
}

fn is_revival(effect: &Effect) -> bool {
    effect.kind() == EffectKind::Revival
}

impl Compiler<'_> {
    /// A table's column such as `Armor` is taken for a custom stat, where a field may have been meant.
    pub fn lint_columns(&self) {
        let creatures = (0..self.creatures.len()).map(|place| self.creatures.get(place));
        let in_tables = creatures.filter(|creature| self.report.is_checking() && creature.document.origin.is_a_table());
        let mut seen = HashSet::new();
        for stat in in_tables.flat_map(|creature| creature.written.stats.keys()) {
            if seen.insert(stat) && !self.names.is_stat_used(stat) {
                let message = "this column does nothing: it is no field, and no rule reads a custom stat of its name";
                self.report.warn(stat, message);
            }
        }
    }

    pub fn lint_ability(&self, written: &format::Ability, ability: &Ability) {
        if ability.charges == Some(0) {
            self.report.warn(written, "this ability can never be used: it has no charges");
        } else if self.never_holds(ability.requires) {
            self.report.warn(written, "this ability can never be used: its `requires` never holds");
        } else if self.takes_nobody(ability.target) {
            self.report.warn(written, "this ability can never be used: its `where` never holds");
        }
        if written.priority.is_some() && self.rules.order != Order::Declared && self.is_in_main_scenario() {
            self.report.warn(&written.priority, "this does nothing: only the order `Declared` heeds a priority");
        }
        self.lint_block(ability.first, Known::default());
        self.lint_block(ability.effects, Known::default().aimed_at(ability.target));
    }

    /// `flags` are those of the trigger's status.
    pub fn lint_trigger(&self, written: &format::Trigger, trigger: &Trigger, flags: &[Flag]) {
        if trigger.per_round == Some(0) || trigger.per_battle == Some(0) {
            self.report.warn(written, "this trigger can never fire: it has no uses");
        } else if self.never_holds(trigger.when) {
            self.report.warn(written, "this trigger can never fire: its `when` never holds");
        } else if self.takes_nobody(trigger.target) {
            self.report.warn(written, "this trigger's effects can never happen: its `where` never holds");
        }
        let known = Known {
            is_user_dead: trigger.on == TriggerEvent::Death && trigger.of == EventOwner::Me,
            is_user_stunned: flags.contains(&Flag::SkipTurn),
            is_subject_dead: trigger.on == TriggerEvent::Death,
            is_other_dead: trigger.on == TriggerEvent::Kill,
            is_target_dead: false,
        };
        self.lint_block(trigger.effects, known.aimed_at(trigger.target));
    }

    /// Warns of each `Cleanse` in the main file that no status would answer to. A library's users may yet add one.
    pub fn lint_cleansing(&self) {
        if self.document.is_library() || self.written_effects.is_empty() {
            return;
        }
        let tags: HashSet<_> = self.definitions.statuses.iter().flat_map(|status| &*status.tags).collect();
        for (place, effect) in (0..).zip(&self.definitions.effects) {
            if let Effect::Cleanse(Some(tag)) = effect
                && !tags.contains(tag)
                && let Some(&(written, document)) = self.written_effects.get(&place)
                && std::ptr::eq(document, self.document)
            {
                self.report.warn(written, "this can never happen: no status has that name or tag");
            }
        }
    }

    /// A library's definitions may be meant for other rules than these.
    pub fn is_in_main_scenario(&self) -> bool {
        !self.document.is_library() && self.report.is_main(self.document)
    }

    fn lint_block(&self, block: Block, mut known: Known) {
        for (place, &effect) in (block.start..).zip(&self.definitions[block]) {
            if let Some(why) = self.why_never(effect, known)
                && let Some(&(written, _)) = self.written_effects.get(&place)
            {
                self.report.warn(written, why);
            }
            match effect {
                Effect::Chance { then, otherwise, .. } | Effect::If { then, otherwise, .. } => {
                    self.lint_block(then, known);
                    self.lint_block(otherwise, known);
                }
                Effect::Strike { then, .. } | Effect::Together(then) => self.lint_block(then, known),
                Effect::On { target, effects } => self.lint_block(effects, known.aimed_at(target)),
                _ => {}
            }
            if self.definitions.leaves(Block { start: place, end: place + 1 }).iter().any(is_revival) {
                known = Known::default();
            }
            // Any effect may end the stun, if only through the triggers that it sets off.
            known.is_user_stunned &= effect.is_strike();
        }
    }

    fn why_never(&self, effect: Effect, known: Known) -> Option<&'static str> {
        let has_effects = |block: Block| !self.definitions[block].is_empty();
        let never_taken = |is_taken: Option<bool>, then, otherwise| match is_taken? {
            false => has_effects(then).then_some("the `then` of this can never happen"),
            true => has_effects(otherwise).then_some("the `else` of this can never happen"),
        };
        match effect {
            Effect::Strike { .. } if known.is_user_dead => {
                Some("this can never happen: the dead do not strike, though they can `Hurt`")
            }
            Effect::Strike { .. } if known.is_user_stunned => {
                Some("this can never happen: whoever bears a `SkipTurn` status does not strike")
            }
            _ if effect.needs_a_living_target() && known.is_target_dead => {
                Some("this can never happen: its target is dead, and only `Revive` works on the dead")
            }
            Effect::Chance { odds, then, otherwise } => {
                let is_certain = |&odds: &Wide| odds <= Wide::ZERO || odds >= Fixed::ONE.into();
                never_taken(self.constant(odds).filter(is_certain).map(|odds| odds > Wide::ZERO), then, otherwise)
            }
            Effect::If { when, then, otherwise } => {
                never_taken(self.definitions[when].constant().map(|value| value != Wide::ZERO), then, otherwise)
            }
            Effect::Delay(_) if self.rules.order == Order::Alternate && self.is_in_main_scenario() => {
                Some("this does nothing: under `Alternate`, the line settles who is next")
            }
            Effect::Wait if !self.rules.order.has_fixed_rounds() && self.is_in_main_scenario() => {
                Some("this does nothing: under this order, a round has no end to wait for")
            }
            Effect::On { target, .. } => {
                self.takes_nobody(target).then_some("this can never happen: its `where` never holds")
            }
            _ => None,
        }
    }

    fn constant(&self, amount: Amount) -> Option<Wide> {
        match amount {
            Amount::Number(number) => Some(number.into()),
            Amount::Formula(formula) => self.definitions[formula].constant(),
        }
    }

    fn never_holds(&self, condition: Option<FormulaId>) -> bool {
        condition.is_some_and(|formula| self.definitions[formula].constant() == Some(Wide::ZERO))
    }

    fn takes_nobody(&self, target: Target) -> bool {
        matches!(target, Target::Group(group) if self.never_holds(group.filter))
    }
}

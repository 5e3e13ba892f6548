//! Statuses and abilities.

use super::{compiler::Compiler, formulas::Context, names::Defined};
use crate::{
    format,
    rules::{
        Ability, Amount, AnyStat, Effect, EventOwner, Fixed, Flag, Modifier, Name, Stacking, Stat, Status, StatusBits,
        Tags, Target, Trigger, TriggerEvent,
    },
};

impl<'a> Compiler<'a> {
    pub fn define_statuses(&mut self) {
        for place in 0..self.statuses.len() {
            let Defined { name, written, document } = self.statuses.get(place);
            self.document = document;
            let status = self.status(name, written);
            self.definitions.statuses.push(status);
        }
    }

    fn status(&mut self, name: Name, written: &'a format::Status) -> Status {
        let format::Status { tags, look, stacking, flags, modifiers, triggers } = written;
        let flags: Vec<_> = flags.iter().filter_map(|flag| self.flag(flag)).collect();
        let mut status = Status {
            tags: [self.names.given_tag(&name)].into_iter().chain(self.given_tags(tags)).collect(),
            name,
            look: look.as_ref().and_then(|look| self.look(look)),
            stacking: match stacking {
                None | Some(format::Stacking::Refresh) => Stacking::Refresh,
                Some(format::Stacking::UpTo(most)) => Stacking::UpTo(*most),
            },
            modifiers: modifiers.iter().filter_map(|modifier| self.modifier(modifier)).collect(),
            triggers: triggers.iter().map(|trigger| self.trigger(trigger, &flags)).collect(),
            flags,
            bits: StatusBits::NONE,
            is_passive: false,
            worth: 0,
        };
        status.summarise(&self.definitions);
        status
    }

    fn flag(&mut self, written: &format::Flag) -> Option<Flag> {
        Some(match written {
            format::Flag::SkipTurn => Flag::SkipTurn,
            format::Flag::Taunt => Flag::Taunt,
            format::Flag::Untargetable => Flag::Untargetable,
            format::Flag::Bystander => Flag::Bystander,
            format::Flag::Immune(tag) => Flag::Immune(self.asked_tag(tag)?),
        })
    }

    fn modifier(&mut self, written: &format::Modifier) -> Option<Modifier> {
        Some(match written {
            format::Modifier::Plus(stat, amount) => {
                let (stat, amount) = self.stat_and_amount(stat, amount)?;
                Modifier::Plus(stat, amount)
            }
            format::Modifier::Times(stat, factor) => {
                let (stat, factor) = self.stat_and_amount(stat, factor)?;
                Modifier::Times(stat, factor)
            }
            format::Modifier::Dealt(tag, factor) => {
                let factor = self.amount(factor, Context::QUESTION);
                Modifier::Dealt(self.asked_tag(tag)?, factor?)
            }
            format::Modifier::Taken(tag, factor) => {
                let factor = self.amount(factor, Context::QUESTION);
                Modifier::Taken(self.asked_tag(tag)?, factor?)
            }
        })
    }

    fn stat_and_amount(&mut self, stat: &String, amount: &format::Amount) -> Option<(Stat, Amount)> {
        let stat = self.stat(stat);
        stat.zip(self.amount(amount, Context { has_hp: stat != Some(Stat::Health), ..Context::QUESTION }))
    }

    /// `flags` are those of the trigger's status.
    fn trigger(&mut self, written: &'a format::Trigger, flags: &[Flag]) -> Trigger {
        let format::Trigger { on, of, when, target, per_round, per_battle, effects } = written;
        // In place of a wrong event comes one that allows everything, so that no false error follows.
        let is_event_wrong = self.report.has_a_mistake(on);
        let on = if is_event_wrong { &TriggerEvent::WhenStruck } else { on };
        let owner = of.unwrap_or(EventOwner::Me);
        if owner != EventOwner::Me && !TriggerEvent::OF_ONE_FIGHTER.contains(on) {
            self.report
                .error(of, "the start of a battle, or the start or end of a round, is nobody's own event: remove `of`");
        }
        let mut context = Context {
            has_other: on.has_other() || owner != EventOwner::Me,
            has_damage: on.has_damage(),
            has_strike: on.has_strike(),
            trigger: Some(*on),
            is_event_wrong,
            ..Context::ABILITY
        };
        let when = self.condition(when.as_ref(), context);
        let target = target.as_ref().and_then(|target| self.target(target, context)).unwrap_or(Target::Me);
        let effects = self.block(effects, &mut context);

        let leaves = self.definitions.leaves(effects);
        let outermost = &self.definitions[effects];
        let is_on_other = |effect: &Effect| matches!(effect, Effect::On { target: Target::Other, .. });
        let trigger = Trigger {
            on: *on,
            of: owner,
            when,
            target,
            per_round: *per_round,
            per_battle: *per_battle,
            effects,
            named_values: self.value_names.finish(),
            holds_strike: leaves.iter().any(Effect::is_strike),
            only_strikes: self.definitions.has_only_strikes(effects),
            cancels_turn: leaves.contains(&Effect::CancelTurn),
            only_answers: target == Target::Other || !outermost.is_empty() && outermost.iter().all(is_on_other),
        };
        self.lint_trigger(written, &trigger, flags);
        trigger
    }

    pub fn define_abilities(&mut self) {
        // Commands go by name, so the plain attack gives way to a namesake.
        let plain = &mut self.definitions.abilities[0];
        while self.abilities.has(&plain.name) {
            plain.name = format!("Plain {}", plain.name.to_lowercase()).into();
        }
        for place in 0..self.abilities.len() {
            let Defined { name, written, document } = self.abilities.get(place);
            self.document = document;
            let ability = self.ability(name, written);
            self.lint_ability(written, &ability);
            self.definitions.abilities.push(ability);
        }
    }

    fn ability(&mut self, name: Name, written: &'a format::Ability) -> Ability {
        let format::Ability {
            target,
            requires,
            cooldown,
            charges,
            costs,
            free,
            last_resort,
            priority,
            accuracy,
            tags,
            look,
            first,
            effects,
        } = written;
        let mut context = Context::ABILITY;
        let aiming = Context { has_strike: false, ..context };
        let mut ability = Ability {
            name,
            look: look.as_ref().and_then(|look| self.look(look)),
            target: target.as_ref().and_then(|target| self.target(target, aiming)).unwrap_or(Target::ONE_FOE),
            requires: self.condition(requires.as_ref(), Context::QUESTION),
            cooldown: cooldown.unwrap_or(0),
            charges: *charges,
            costs: self.costs(costs),
            is_last_resort: last_resort.unwrap_or(false),
            is_free: free.unwrap_or(false),
            priority: priority
                .as_ref()
                .and_then(|priority| self.count(priority, Context::OF_USER))
                .unwrap_or(Amount::Number(Fixed::ZERO)),
            tags: Tags::from_iter(self.given_tags(tags)),
            // Its names hold for what follows it here, but not its `damage`.
            first: self.open_block(first, &mut context.clone()),
            accuracy: accuracy.as_ref().and_then(|accuracy| self.amount(accuracy, context)),
            effects: self.block(effects, &mut context),
            named_values: self.value_names.finish(),
            opens_with_a_strike: false,
            has_no_conditions: false,
            takes_any_foe: false,
            only_mends: false,
        };
        ability.summarise(&self.definitions);
        ability
    }

    fn costs(&mut self, written: &format::IndexMap<String, format::Amount>) -> Vec<(AnyStat, Amount)> {
        let mut costs: Vec<(AnyStat, Amount)> = Vec::new();
        for (name, amount) in written {
            match self.cost(name, amount) {
                Some(cost) if costs.iter().any(|other| other.0 == cost.0) => {
                    self.report.error(name, format!("`{name}` is given twice, under another spelling"));
                }
                cost => costs.extend(cost),
            }
        }
        costs
    }

    fn cost(&mut self, stat: &String, amount: &format::Amount) -> Option<(AnyStat, Amount)> {
        let amount = self.amount(amount, Context::QUESTION);
        if stat.trim().eq_ignore_ascii_case("hp") {
            let advice = "`hp` is no stat: to pay with it, write `requires: \"user.hp > 5\", first: [Hurt(amount: 5)]`";
            return self.report.fail(stat, advice);
        }
        self.any_stat(stat).zip(amount)
    }
}

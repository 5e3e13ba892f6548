//! Effects and their targets.

use super::{compiler::Compiler, formulas::Context, names::name};
use crate::{
    format,
    rules::{
        Among, Amount, AnyStat, Block, CreatureId, Effect, Fixed, Group, Stat, StatusId, SummonPlace, TagId, Target,
        TriggerEvent,
    },
};
use bevy::reflect::Reflect;

impl<'a> Compiler<'a> {
    /// A list of effects. In an ability, `damage` gains a meaning once one has dealt some.
    pub fn block(&mut self, written: &'a Vec<format::Effect>, context: &mut Context) -> Block {
        let outer_names = self.value_names.len();
        let block = self.open_block(written, context);
        self.value_names.keep(outer_names);
        block
    }

    /// The same, but the names that its `Let`s give go on holding.
    pub fn open_block(&mut self, written: &'a Vec<format::Effect>, context: &mut Context) -> Block {
        // The effect that would have dealt it may have been left out as a mistake.
        context.has_damage |= context.trigger.is_none() && self.report.has_a_mistake(written);
        let mut compiled = Vec::new();
        for each in written {
            let effect = self.effect(each, context);
            context.has_damage |= context.trigger.is_none() && effect.as_ref().is_none_or(Effect::deals_damage);
            compiled.extend(effect.map(|effect| (effect, each)));
        }
        let start = self.definitions.effects.len() as u32;
        for (place, (effect, each)) in (start..).zip(compiled) {
            self.definitions.effects.push(effect);
            if self.report.is_checking() {
                self.written_effects.insert(place, (each, self.document));
            }
        }
        Block { start, end: self.definitions.effects.len() as u32 }
    }

    fn effect(&mut self, written: &'a format::Effect, context: &mut Context) -> Option<Effect> {
        let before = *context;
        Some(match written {
            format::Effect::Strike { power, damage, then } => {
                let power = power.as_ref().and_then(|power| self.amount(power, before));
                let damage = damage.as_ref().and_then(|rule| self.damage_rule(rule, before));
                context.has_damage |= context.trigger.is_none();
                let then = self.block(then, context);
                Effect::Strike { power: power.unwrap_or(Amount::Number(Fixed::ONE)), damage, then }
            }
            format::Effect::Hurt { amount } => Effect::Hurt(self.amount(amount, before)?),
            format::Effect::Heal { amount } => Effect::Heal(self.amount(amount, before)?),
            format::Effect::Restore { amount } => Effect::Restore(self.amount(amount, before)?),
            format::Effect::Shield { amount } => Effect::Shield(self.amount(amount, before)?),
            format::Effect::Apply { status, turns } => {
                let turns = turns.as_ref().and_then(|turns| self.count(turns, before));
                Effect::Apply { status: StatusId(self.statuses.look_up(status, self.report)?), turns }
            }
            format::Effect::Cleanse { tag } => Effect::Cleanse(tag.as_ref().and_then(|tag| self.asked_tag(tag))),
            format::Effect::Change { stat, by } => {
                let by = self.amount(by, before);
                Effect::Change { stat: self.any_stat(stat)?, by: by? }
            }
            format::Effect::Set { stat, to } => {
                let to = self.amount(to, before);
                Effect::Set { stat: self.any_stat(stat)?, to: to? }
            }
            format::Effect::Summon { creature, count, place } => {
                self.summon(creature, count.as_ref(), place.unwrap_or_default(), before)?
            }
            format::Effect::Move { by } => Effect::Move(self.count(by, before)?),
            format::Effect::Use { ability } => Effect::Use(self.ability_named(ability)?),
            format::Effect::ExtraTurn => Effect::ExtraTurn,
            format::Effect::Delay { by } => Effect::Delay(self.amount(by, before)?),
            format::Effect::Together(effects) => Effect::Together(self.block(effects, context)),
            format::Effect::Redirect => match context.trigger {
                Some(TriggerEvent::Targeted) => Effect::Redirect,
                _ => return self.misplaced(written, "`Redirect` belongs in a trigger on `Targeted`", before),
            },
            format::Effect::Cancel => match context.trigger {
                Some(TriggerEvent::Targeted | TriggerEvent::BeforeDamage) => Effect::Cancel,
                Some(TriggerEvent::TurnStart) => Effect::CancelTurn,
                _ => {
                    return self.misplaced(
                        written,
                        "`Cancel` belongs in a trigger on `Targeted`, `BeforeDamage` or `TurnStart`",
                        before,
                    );
                }
            },
            format::Effect::SetDamage { to } => match context.trigger {
                Some(TriggerEvent::BeforeDamage) => Effect::SetDamage(self.amount(to, before)?),
                _ => return self.misplaced(written, "`SetDamage` belongs in a trigger on `BeforeDamage`", before),
            },
            format::Effect::Wait => Effect::Wait,
            format::Effect::Miss => Effect::Miss,
            format::Effect::Swap => Effect::Swap,
            format::Effect::Revive { amount } => Effect::Revive(self.amount(amount, before)?),
            format::Effect::Chance { odds, then, else_ } => {
                let [then, otherwise] = self.branches(written, [then, else_], context);
                Effect::Chance { odds: self.amount(odds, before)?, then, otherwise }
            }
            format::Effect::If { when, then, else_ } => {
                let [then, otherwise] = self.branches(written, [then, else_], context);
                Effect::If { when: self.formula(when, before)?, then, otherwise }
            }
            format::Effect::On { target, effects } => {
                let is_adjacent = *target == format::Target::Adjacent;
                let target = if is_adjacent { Some(Target::Adjacent) } else { self.target(target, before) };
                let effects = self.block(effects, context);
                if target.is_some_and(|target| target.is_group()) {
                    // What each of a group took is only known inside.
                    *context = before;
                }
                Effect::On { target: target?, effects }
            }
            format::Effect::Let { name, be } => self.name_value(name, be, before)?,
        })
    }

    fn misplaced(&self, written: &format::Effect, message: &str, context: Context) -> Option<Effect> {
        if context.is_event_wrong { None } else { self.report.fail(written, message) }
    }

    fn summon(
        &mut self,
        name: &'a String,
        count: Option<&format::Count>,
        place: SummonPlace,
        context: Context,
    ) -> Option<Effect> {
        let count = count.and_then(|count| self.count(count, context));
        let creature = CreatureId(self.creatures.look_up(name, self.report)?);
        self.summons.push((creature, name));
        let usual = self.inherited(creature.0 as usize, |written| written.count).unwrap_or(1);
        Some(Effect::Summon { creature, count: count.unwrap_or(Amount::Number(Fixed::whole(usual.into()))), place })
    }

    /// A `then` and an `else`, of which one must be written.
    fn branches(
        &mut self,
        owner: &format::Effect,
        lists: [&'a Vec<format::Effect>; 2],
        context: &mut Context,
    ) -> [Block; 2] {
        if lists.iter().all(|list| list.is_empty()) {
            let node = self.report.place(owner).node;
            if node.get("then").or(node.get("else")).is_none() {
                self.report.lacks(owner, "missing field `then`");
            }
        }
        lists.map(|list| self.block(list, context))
    }

    pub fn target(&mut self, written: &format::Target, context: Context) -> Option<Target> {
        let (among, count, prefer, filter) = match written {
            format::Target::Me => return Some(Target::Me),
            format::Target::Other if context.has_other => return Some(Target::Other),
            format::Target::Other => {
                return self
                    .report
                    .fail(written, "`Other` belongs in a trigger whose event has someone at its other end");
            }
            format::Target::Subject if context.trigger.is_some() => return Some(Target::Subject),
            format::Target::Subject => return self.report.fail(written, "`Subject` belongs in a trigger"),
            format::Target::Foes { count, prefer, where_ } => (Among::Foes, *count, prefer.as_ref(), where_),
            format::Target::Allies { count, prefer, where_ } => (Among::Allies, *count, prefer.as_ref(), where_),
            format::Target::Adjacent => return self.report.fail(written, "`Adjacent` belongs in an `On`"),
            format::Target::Bench { count, prefer, where_ } => (Among::Bench, *count, prefer.as_ref(), where_),
            format::Target::Fallen { count, prefer, where_ } => (Among::Fallen, *count, prefer.as_ref(), where_),
            format::Target::Everyone { where_ } => (Among::Everyone, None, None, where_),
        };
        if let Some(prefer) = prefer.filter(|_| count.is_none() && !context.picks_one) {
            self.report.warn(prefer, "without a `count` all of them are targets, so `prefer` does nothing");
        }
        if among == Among::Bench && self.rules.field.is_none() && self.is_in_main_scenario() {
            self.report.warn(written, "nobody is ever on the bench: give the rules a `field`");
        }
        Some(Target::Group(Group {
            among,
            count,
            prefer: prefer.copied(),
            filter: self.condition(filter.as_ref(), Context { has_dice: false, ..context }),
        }))
    }

    pub fn stat(&mut self, written: &(impl Reflect + AsRef<str>)) -> Option<Stat> {
        let stat = self.names.stat(&name(written.as_ref()), self.document, &[]);
        stat.map_err(|message| self.report.error(written, message)).ok()
    }

    pub fn any_stat(&mut self, written: &String) -> Option<AnyStat> {
        let stat = self.names.any_stat(&name(written), self.document);
        stat.map_err(|message| self.report.error(written, message)).ok()
    }

    pub fn asked_tag(&mut self, written: &(impl Reflect + AsRef<str>)) -> Option<TagId> {
        let tag = self.names.asked_tag(&name(written.as_ref()), self.document);
        tag.map_err(|message| self.report.error(written, message)).ok()
    }

    pub fn given_tags(&mut self, written: &[String]) -> Vec<TagId> {
        written.iter().map(|tag| self.names.given_tag(tag)).collect()
    }
}

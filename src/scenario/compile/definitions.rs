//! Statuses and abilities.

use super::{Compiler, effects::tally, names::Context};
use crate::{
    rules::{
        Ability, Effect, EventOwner, Fixed, Flag, Modifier, Name, Stacking, Status, StatusBits, TagId, Target, Trigger,
        TriggerEvent, limits,
    },
    scenario::value::{Fields, Value},
};

impl<'a> Compiler<'a> {
    pub(super) fn tags(&mut self, fields: &Fields) -> Vec<TagId> {
        fields.list("tags").filter_map(Value::label).map(|tag| self.names.give(&tag)).collect()
    }

    pub(super) fn define_statuses(&mut self) {
        for (name, value) in self.statuses.definitions.clone() {
            let tags = vec![self.names.give(&name)];
            let (flags, modifiers, triggers) = Default::default();
            let mut status = Status {
                name,
                tags,
                stacking: Stacking::Refresh,
                flags,
                modifiers,
                triggers,
                bits: StatusBits::NONE,
                worth: 0,
            };
            if let Some(fields) = value.record("Status", &["tags", "stacking", "flags", "modifiers", "triggers"]) {
                status.tags.extend(self.tags(&fields));
                status.stacking = fields.get("stacking").and_then(stacking).unwrap_or(Stacking::Refresh);
                status.flags = fields.list("flags").filter_map(|flag| self.flag(flag)).collect();
                status.modifiers = fields.list("modifiers").filter_map(|modifier| self.modifier(modifier)).collect();
                for value in fields.list("triggers") {
                    if let Some(trigger) = self.trigger(value) {
                        self.lint_trigger(value, &trigger, &status.flags);
                        status.triggers.push(trigger);
                    }
                }
            }
            status.summarise(&self.definitions);
            self.definitions.statuses.push(status);
        }
    }

    fn flag(&mut self, value: Value) -> Option<Flag> {
        let (name, value) = value.variant("flag", &["SkipTurn", "Taunt", "Untargetable", "Immune"])?;
        let flag = match name {
            "SkipTurn" => Flag::SkipTurn,
            "Taunt" => Flag::Taunt,
            "Untargetable" => Flag::Untargetable,
            _ => return self.asked_label(value.tuple::<1>("Immune(\"tag\")")?[0]).map(Flag::Immune),
        };
        value.tuple::<0>(name).map(|_| flag)
    }

    fn modifier(&mut self, value: Value) -> Option<Modifier> {
        let (name, value) = value.variant("modifier", &["Plus", "Times", "Dealt", "Taken"])?;
        let [subject, number] = value.tuple(&format!("{name}(\"name\", 2)"))?;
        let number: Option<Fixed> =
            number.decimal(if name == "Plus" { -limits::STAT..=limits::STAT } else { 0..=limits::MULTIPLIER });
        Some(match name {
            "Plus" => Modifier::Plus(self.stat(subject)?, number?),
            "Times" => Modifier::Times(self.stat(subject)?, number?),
            "Dealt" => Modifier::Dealt(self.asked_label(subject)?, number?),
            _ => Modifier::Taken(self.asked_label(subject)?, number?),
        })
    }

    fn trigger(&mut self, value: Value<'a>) -> Option<Trigger> {
        let fields = value.record("Trigger", &["on", "of", "when", "target", "per_round", "per_battle", "effects"])?;
        let on = fields.need("on").and_then(|on| on.choice("event", &TriggerEvent::ALL));
        let of = fields.get("of").and_then(|value| {
            match value.choice(
                "owner",
                &[("Me", EventOwner::Me), ("Allies", EventOwner::Allies), ("Foes", EventOwner::Foes)],
            )? {
                of if of == EventOwner::Me
                    || !matches!(on, Some(TriggerEvent::BattleStart | TriggerEvent::RoundStart)) =>
                {
                    Some(of)
                }
                _ => value.fail("the start of a battle or round is nobody's own event: remove `of`"),
            }
        });
        let (of, follows_damage) = (of.unwrap_or(EventOwner::Me), on.is_none_or(TriggerEvent::follows_damage));
        let mut context = Context {
            has_other: follows_damage || of != EventOwner::Me,
            has_damage: follows_damage,
            has_strike: follows_damage,
            is_trigger: true,
            ..Context::ABILITY
        };
        let when = fields.get("when").and_then(|when| self.formula(when, context));
        let target = fields.get("target").and_then(|target| self.target(target, context)).unwrap_or(Target::Me);
        let (per_round, per_battle) = (tally(&fields, "per_round", 0), tally(&fields, "per_battle", 0));
        let effects = self.block(fields.need("effects"), &mut context);
        let leaves = self.definitions.leaves(effects);
        let (holds_strike, only_strikes) = (leaves.iter().any(Effect::is_strike), leaves.iter().all(Effect::is_strike));
        let is_on_other = |effect: &Effect| matches!(effect, Effect::On { target: Target::Other, .. });
        let only_answers = target == Target::Other
            || !self.definitions[effects].is_empty() && self.definitions[effects].iter().all(is_on_other);
        Some(Trigger {
            on: on?,
            of,
            when,
            target,
            per_round,
            per_battle,
            effects,
            holds_strike,
            only_strikes,
            only_answers,
        })
    }

    pub(super) fn define_abilities(&mut self) {
        // Commands go by name, so the plain attack gives way to a namesake.
        while self.abilities.has(&self.definitions.abilities[0].name) {
            self.definitions.abilities[0].name =
                format!("Plain {}", self.definitions.abilities[0].name.to_lowercase()).into();
        }
        for (name, value) in self.abilities.definitions.clone() {
            let ability = self
                .ability(name.clone(), value)
                .unwrap_or_else(|| Ability { name, ..self.definitions.abilities[0].clone() });
            self.lint_ability(value, &ability);
            self.definitions.abilities.push(ability);
        }
    }

    fn ability(&mut self, name: Name, value: Value<'a>) -> Option<Ability> {
        let fields = value.record("Ability", &["target", "requires", "cooldown", "charges", "tags", "effects"])?;
        let aiming = Context { has_strike: false, ..Context::ABILITY };
        Some(Ability {
            name,
            target: fields.get("target").and_then(|target| self.target(target, aiming)).unwrap_or(Target::ONE_FOE),
            requires: fields
                .get("requires")
                .and_then(|requires| self.formula(requires, Context { has_target: false, ..aiming })),
            cooldown: tally(&fields, "cooldown", 0).unwrap_or(0),
            charges: tally(&fields, "charges", 0),
            tags: self.tags(&fields),
            effects: self.block(fields.need("effects"), &mut { Context::ABILITY }),
        })
    }
}

fn stacking(value: Value) -> Option<Stacking> {
    match value.variant("stacking rule", &["Refresh", "UpTo"])? {
        ("Refresh", value) => value.tuple::<0>("Refresh").map(|_| Stacking::Refresh),
        (_, value) => value.tuple::<1>("UpTo(3)")?[0].whole(1..=limits::COPIES).map(|most| Stacking::UpTo(most as u32)),
    }
}

//! Effects, targets and the formulas in them.

use super::{
    Compiler,
    names::{Context, Words},
};
use crate::{
    rules::{
        Among, Amount, Block, CreatureId, DamageRule, Effect, Fixed, FormulaId, Group, Preference, Stat, StatusId,
        TagId, Target, formula::Formula, limits,
    },
    scenario::{
        printable,
        tree::Shape,
        value::{Fields, Value},
    },
};
use std::ops::{Range, RangeInclusive};

/// Each effect with its fields.
pub(in crate::scenario) const EFFECTS: [(&str, &[&str]); 12] = [
    ("Strike", &["power", "damage"]),
    ("Hurt", &["amount"]),
    ("Heal", &["amount"]),
    ("Restore", &["amount"]),
    ("Shield", &["amount"]),
    ("Apply", &["status", "turns"]),
    ("Cleanse", &["tag"]),
    ("Change", &["stat", "by"]),
    ("Summon", &["creature", "count"]),
    ("Chance", &["odds", "then", "else"]),
    ("If", &["when", "then", "else"]),
    ("On", &["target", "effects"]),
];

pub(super) fn preference(value: Value) -> Option<Preference> {
    use Preference::{First, HighestHp, LowestHp, MostWounded, Random};
    value.choice(
        "preference",
        &[
            ("LowestHp", LowestHp),
            ("HighestHp", HighestHp),
            ("First", First),
            ("Random", Random),
            ("MostWounded", MostWounded),
        ],
    )
}

/// Where part of a string's text stands in its file, unless the string is written with escapes.
fn place_in_source(string: Value, text: &str, part: &Range<usize>) -> Option<Range<usize>> {
    let quote = string.source().find('"')? + 1;
    let written = &string.source()[quote..];
    let line_end = if written.contains("\r\n") { "\r\n" } else { "\n" };
    let as_written = |text: &str| text.replace('\n', line_end);
    let place = |at: usize| Some(string.node.span.start + quote + as_written(text.get(..at)?).len());
    if written.starts_with(&as_written(text)) { Some(place(part.start)?..place(part.end)?) } else { None }
}

/// A count of turns or uses.
pub(super) fn tally(fields: &Fields, name: &str, least: i64) -> Option<u32> {
    fields.whole(name, least..=limits::ROUNDS).map(|count| count as u32)
}

impl<'a> Compiler<'a> {
    pub(super) fn formula(&mut self, value: Value, context: Context) -> Option<FormulaId> {
        let text = value.text().filter(|_| !value.problems.is_full())?;
        let purpose = value.problems.purpose;
        match Formula::compile(
            text,
            &mut Words { names: &mut self.names, file: &value.document.root, context, purpose },
        ) {
            Ok(mut formula) => {
                formula.text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into();
                self.definitions.formulas.push(formula);
                Some(FormulaId(self.definitions.formulas.len() as u32 - 1))
            }
            Err(mistake) => {
                // Escapes shift the text from its source, and then the whole string is blamed.
                let span = place_in_source(value, text, &mistake.span).unwrap_or(value.node.span.clone());
                value.fail_at(span, mistake.message)
            }
        }
    }

    fn amount(&mut self, value: Value, range: RangeInclusive<i64>, context: Context) -> Option<Amount> {
        match value.node.shape {
            Shape::Text => self.formula(value, context).map(Amount::Formula),
            _ => value.decimal(range).map(Amount::Number),
        }
    }

    pub(super) fn stat(&mut self, value: Value) -> Option<Stat> {
        self.names.stat(&value.label()?, &value.document.root, &[]).map_or_else(|message| value.fail(message), Some)
    }

    pub(super) fn asked_label(&mut self, value: Value) -> Option<TagId> {
        self.names.ask(&value.label()?, value.problems.purpose).map_or_else(|message| value.fail(message), Some)
    }

    pub(super) fn damage_rule(&mut self, value: Value, context: Context) -> Option<DamageRule> {
        match value.variant("damage rule", &["Subtract", "Heroes3", "Formula"])? {
            ("Subtract", value) => value.tuple::<0>("Subtract").map(|_| DamageRule::Subtract),
            ("Heroes3", value) => value.tuple::<0>("Heroes3").map(|_| DamageRule::Heroes3),
            (_, value) => {
                let [formula] = value.tuple("Formula(\"user.attack - target.defense\")")?;
                self.formula(formula, Context { has_roll: true, has_strike: true, ..context }).map(DamageRule::Formula)
            }
        }
    }

    pub(super) fn target(&mut self, value: Value, context: Context) -> Option<Target> {
        let (name, value) = value.variant("target", &["Foes", "Allies", "Everyone", "Me", "Other", "Subject"])?;
        let (among, known): (_, &[_]) = match name {
            "Me" => return value.tuple::<0>("Me").map(|_| Target::Me),
            "Other" if context.has_other => return value.tuple::<0>("Other").map(|_| Target::Other),
            "Other" => return value.fail("`Other` belongs in a trigger whose event has someone at its other end"),
            "Subject" if context.is_trigger => return value.tuple::<0>("Subject").map(|_| Target::Subject),
            "Subject" => return value.fail("`Subject` belongs in a trigger"),
            "Everyone" => (Among::Everyone, &["where"]),
            "Foes" => (Among::Foes, &["count", "prefer", "where"]),
            _ => (Among::Allies, &["count", "prefer", "where"]),
        };
        let fields = value.fields(known)?;
        if let Some(prefer) = fields.get("prefer").filter(|_| fields.get("count").is_none()) {
            prefer.warn("without a `count` all of them are targets, so `prefer` does nothing");
        }
        Some(Target::Group(Group {
            among,
            count: fields.whole("count", 1..=limits::STAT).map(|count| count as u32),
            prefer: fields.get("prefer").and_then(preference),
            filter: fields.get("where").and_then(|filter| self.formula(filter, context)),
        }))
    }

    /// A list of effects. In an ability, `damage` gains a meaning once one has dealt some.
    pub(super) fn block(&mut self, list: Option<Value<'a>>, context: &mut Context) -> Block {
        let values = list.into_iter().flat_map(Value::list);
        let (effects, values): (Vec<_>, Vec<_>) =
            values.filter_map(|value| Some((self.effect(value, context)?, value))).unzip();
        let start = self.definitions.effects.len() as u32;
        self.definitions.effects.extend(effects);
        self.written_effects.extend((start..).zip(values));
        Block { start, end: self.definitions.effects.len() as u32 }
    }

    fn effect(&mut self, value: Value<'a>, context: &mut Context) -> Option<Effect> {
        let (name, value) = value.variant("effect", &EFFECTS.map(|effect| effect.0))?;
        let (fields, here) = (value.fields(EFFECTS.iter().find(|effect| effect.0 == name)?.1)?, *context);
        context.has_damage |= !context.is_trigger && matches!(name, "Strike" | "Hurt");
        let mut amount = || self.amount(fields.need("amount")?, 0..=limits::AMOUNT, here);
        Some(match name {
            "Hurt" => Effect::Hurt(amount()?),
            "Heal" => Effect::Heal(amount()?),
            "Restore" => Effect::Restore(amount()?),
            "Shield" => Effect::Shield(amount()?),
            "Strike" => {
                let power = fields.get("power").and_then(|power| self.amount(power, 0..=limits::FACTOR, here));
                let damage = fields.get("damage").and_then(|rule| self.damage_rule(rule, here));
                Effect::Strike { power: power.unwrap_or(Amount::Number(Fixed::ONE)), damage }
            }
            "Apply" => {
                let turns = tally(&fields, "turns", 1);
                Effect::Apply { status: StatusId(self.statuses.refer("status", fields.need("status")?)?), turns }
            }
            "Cleanse" => Effect::Cleanse(fields.get("tag").and_then(|tag| self.asked_label(tag))),
            "Change" => {
                let by = fields.need("by").and_then(|by| self.amount(by, -limits::AMOUNT..=limits::AMOUNT, here));
                Effect::Change { stat: self.stat(fields.need("stat")?)?, by: by? }
            }
            "Summon" => {
                let count = fields.get("count").and_then(|count| match count.node.shape {
                    Shape::Text => self.formula(count, here).map(Amount::Formula),
                    _ => count.whole(1..=limits::STAT).map(|count| Amount::Number(Fixed::whole(count))),
                });
                let named = fields.need("creature")?;
                let creature = CreatureId(self.creatures.refer("creature", named)?);
                self.summons.push((creature, named));
                let usual = self.creatures.definitions[creature.0 as usize]
                    .1
                    .node
                    .get("count")
                    .and_then(|count| count.number());
                Effect::Summon {
                    creature,
                    count: count.unwrap_or(Amount::Number(usual.map_or(Fixed::ONE, Fixed::from))),
                }
            }
            "On" => {
                let target = fields.need("target").and_then(|target| self.target(target, here));
                let effects = self.block(fields.need("effects"), context);
                if matches!(target, Some(Target::Group(_))) {
                    // What each of a group took is only known inside.
                    *context = here;
                }
                Effect::On { target: target?, effects }
            }
            _ => {
                let then = self.block(
                    fields.get("then").or_else(|| fields.get("else").map_or_else(|| fields.need("then"), |_| None)),
                    context,
                );
                let otherwise = self.block(fields.get("else"), context);
                if name == "If" {
                    Effect::If { when: self.formula(fields.need("when")?, here)?, then, otherwise }
                } else {
                    Effect::Chance { odds: self.amount(fields.need("odds")?, 0..=1, here)?, then, otherwise }
                }
            }
        })
    }
}

//! Formulas, and which of their words mean something where.

use super::{
    compiler::Compiler,
    names::{Names, derived, prose},
    values::ValueNames,
};
use crate::{
    format,
    rules::{
        Amount, DamageRule, Fixed, FormulaId, TagId, TeamStatId, TriggerEvent,
        formula::{Formula, NamedValue, Reading, Vocabulary},
    },
    scenario::{document::Document, places::Place, unknown},
};
use std::ops::Range;

/// Which of a formula's words mean something where it stands.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub has_user: bool,
    pub has_target: bool,
    pub has_other: bool,
    pub has_damage: bool,
    pub has_strike: bool,
    pub has_roll: bool,
    /// False where a formula is only asked, so that asking changes nothing.
    pub has_dice: bool,
    /// False in a modifier of health, which would feed on its own result.
    pub has_hp: bool,
    /// Whether a target there stands for one fighter whatever its `count`, as in a plan.
    pub picks_one: bool,
    /// The event, in a trigger.
    pub trigger: Option<TriggerEvent>,
    /// Whether that stands in for one that is written wrongly.
    pub is_event_wrong: bool,
}

impl Context {
    pub const ABILITY: Self = Self {
        has_user: true,
        has_target: true,
        has_other: false,
        has_damage: false,
        has_strike: true,
        has_roll: false,
        has_dice: true,
        has_hp: true,
        picks_one: false,
        trigger: None,
        is_event_wrong: false,
    };

    /// About the user alone.
    pub const OF_USER: Self = Self { has_target: false, has_strike: false, ..Self::ABILITY };

    /// The same, and it may be asked at any time.
    pub const QUESTION: Self = Self { has_dice: false, ..Self::OF_USER };

    /// About a whole team.
    pub const MEASURE: Self = Self { has_user: false, ..Self::QUESTION };
}

impl Compiler<'_> {
    pub fn formula(&mut self, written: &format::Formula, context: Context) -> Option<FormulaId> {
        if self.report.is_full() {
            return None;
        }
        let text = &written.0;
        let values = &self.value_names;
        match Formula::compile(text, &mut Words { names: &mut self.names, values, file: self.document, context }) {
            Ok(mut formula) => {
                formula.text = prose(text);
                self.definitions.formulas.push(formula);
                Some(FormulaId(self.definitions.formulas.len() as u32 - 1))
            }
            Err(mistake) => {
                let string = self.report.place(written);
                let span = span_in_file(string, text, &mistake.span).unwrap_or(string.node.span.clone());
                self.report.add(|| string.document.error_at(&span, mistake.message));
                None
            }
        }
    }

    /// A condition that may be left out.
    pub fn condition(&mut self, written: Option<&format::Formula>, context: Context) -> Option<FormulaId> {
        self.formula(written?, context)
    }

    pub fn amount(&mut self, written: &format::Amount, context: Context) -> Option<Amount> {
        match written {
            format::Amount::Number(number) => Some(Amount::Number((*number).into())),
            format::Amount::Formula(formula) => self.formula(formula, context).map(Amount::Formula),
        }
    }

    pub fn count(&mut self, written: &format::Count, context: Context) -> Option<Amount> {
        match written {
            format::Count::Number(number) => Some(Amount::Number(Fixed::whole((*number).into()))),
            format::Count::Formula(formula) => self.formula(formula, context).map(Amount::Formula),
        }
    }

    pub fn damage_rule(&mut self, written: &format::DamageRule, context: Context) -> Option<DamageRule> {
        match written {
            format::DamageRule::Subtract => Some(DamageRule::Subtract),
            format::DamageRule::Heroes3 => Some(DamageRule::Heroes3),
            format::DamageRule::Formula(formula) => {
                self.formula(formula, Context { has_roll: true, has_strike: true, ..context }).map(DamageRule::Formula)
            }
        }
    }
}

/// Where part of a string's text stands in its file, unless the string is written with escapes.
fn span_in_file(string: Place, text: &str, part: &Range<usize>) -> Option<Range<usize>> {
    let source = string.document.text(&string.node.span);
    let quote = source.find('"')? + 1;
    let written = &source[quote..];
    let line_end = if written.contains("\r\n") { "\r\n" } else { "\n" };
    let as_written = |text: &str| text.replace('\n', line_end);
    let offset = |at: usize| Some(string.node.span.start + quote + as_written(text.get(..at)?).len());
    if written.starts_with(&as_written(text)) { Some(offset(part.start)?..offset(part.end)?) } else { None }
}

/// The words of one formula.
struct Words<'a> {
    names: &'a mut Names,
    values: &'a ValueNames,
    file: &'a Document,
    context: Context,
}

impl Vocabulary for Words<'_> {
    fn reading(&mut self, name: &str) -> Result<Reading, String> {
        let more = [&Reading::DERIVED.map(|reading| reading.0)[..], &["rank"]].concat();
        match derived(name) {
            Some(Reading::Hp | Reading::MaxHp) if !self.context.has_hp => Err(format!(
                "a modifier of health cannot read `{name}`, which it changes: read `health`, the base value"
            )),
            Some(reading) => Ok(reading),
            // A custom stat may have this name.
            None if name.eq_ignore_ascii_case("rank") && !self.names.has_stat(name) => Ok(Reading::Rank),
            None => self.names.stat(name, self.file, &more).map(Reading::Stat),
        }
    }

    fn team_stat(&mut self, name: &str) -> Result<TeamStatId, String> {
        self.names.team_stat(name, self.file)
    }

    fn tag(&mut self, name: &str) -> Result<TagId, String> {
        self.names.asked_tag(name, self.file)
    }

    fn named_value(&self, name: &str) -> Option<NamedValue> {
        self.values.find(name)
    }

    fn allow(&self, word: &str) -> Result<(), String> {
        let Context { has_target, has_other, has_damage, has_strike, has_roll, has_dice, trigger, .. } = self.context;
        let place = match word {
            "user" if !self.context.has_user => {
                return Err("a measure is about a whole team: write `sum(allies, each.hp)` or the like".into());
            }
            "dice" if !has_dice => {
                return Err("dice cannot be thrown in a formula that is only asked, such as `requires`, `where`, \
                    a cost, a plan's `when`, a modifier or a measure: throw them in an effect, such as `Let`"
                    .into());
            }
            "target" if !has_target => "`where` and effects, since this formula has no target yet",
            "other" if !has_other => "a trigger whose event has someone at its other end",
            "subject" if trigger.is_none() => "a trigger",
            "damage" if !has_damage => {
                "a trigger on damage, or after a Strike or Hurt in an ability (inside the `On`, if that is on a group)"
            }
            "strike" if !has_strike => "an ability's effects, a damage rule, or a trigger on damage or on an ability",
            "roll" | "multiplier" | "power" | "critical" | "dealt" | "taken" if !has_roll => "a damage rule",
            _ => return Ok(()),
        };
        Err(format!("`{word}` means nothing here: it belongs in {place}"))
    }

    fn unknown(&self, word: &str, known: &[&str]) -> String {
        unknown("name", word, known.iter().copied().chain(self.values.names()))
    }
}

//! The names that `Let` gives to values, and where each holds.

use super::{compiler::Compiler, formulas::Context, names::name};
use crate::{
    format,
    rules::{
        Amount, Effect, Fixed, Name, ValueNameId,
        formula::{NamedValue, why_no_name},
        limits,
    },
};

/// The names that hold at some point of an ability or a trigger.
#[derive(Default)]
pub(super) struct ValueNames {
    /// The innermost is last.
    in_force: Vec<(Name, NamedValue)>,
    most: usize,
}

impl ValueNames {
    pub fn find(&self, name: &str) -> Option<NamedValue> {
        self.in_force.iter().rfind(|(known, _)| **known == *name).map(|(_, value)| *value)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.in_force.iter().map(|(name, _)| &**name)
    }

    pub fn len(&self) -> usize {
        self.in_force.len()
    }

    /// Ends all but the first so many.
    pub fn keep(&mut self, count: usize) {
        self.in_force.truncate(count);
    }

    /// Ends an ability or a trigger, and returns the most names that held in it at once.
    pub fn finish(&mut self) -> u32 {
        std::mem::take(self).most as u32
    }
}

impl Compiler<'_> {
    /// A `Let`.
    pub fn name_value(&mut self, written: &String, be: &format::Amount, context: Context) -> Option<Effect> {
        // Whatever is wrong with the value, the name holds, or every use of it would be an error too.
        let be = self.amount(be, context).unwrap_or(Amount::Number(Fixed::ZERO));
        let name = name(written);
        if let Some(why) = why_no_name(&name) {
            return self.report.fail(written, format!("`{name}` cannot name a value: {why}"));
        }
        if self.value_names.len() == limits::NAMED_VALUES {
            let message = format!("too many names from `Let` hold here: the limit is {}", limits::NAMED_VALUES);
            return self.report.fail(written, message);
        }
        let place = self.value_names.len() as u32;
        self.value_names.in_force.push((name.clone(), NamedValue { place, is_random: self.definitions.is_random(be) }));
        self.value_names.most = self.value_names.most.max(self.value_names.len());
        self.definitions.value_names.push(name);
        Some(Effect::Let { name: ValueNameId(self.definitions.value_names.len() as u32 - 1), place, be })
    }
}

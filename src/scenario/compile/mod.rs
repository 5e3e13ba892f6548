//! From the typed values of some files to what the rules need: names are looked up, and formulas are compiled.

mod art;
mod campaign;
mod compiler;
mod content;
mod creatures;
mod definitions;
mod effects;
mod expectations;
mod fighters;
mod formulas;
mod lint;
mod measures;
mod names;
mod plans;
mod report;
mod spelling;
mod teams;
mod unused;
mod values;
mod without;

pub(super) use content::compile;
pub(super) use report::{Purpose, Report};
pub(super) use teams::assign_ids;

//! Measures.

use super::{
    compiler::{Compiler, File},
    formulas::Context,
    names::{Defined, Registry},
};
use crate::rules::{Measure, MeasureId, limits};

impl<'a> Compiler<'a> {
    pub fn define_measures(&mut self, files: &[File<'a>]) {
        let measures = Registry::gather(files, "measure", |shared| shared.measures);
        for place in 0..measures.len() {
            let Defined { name, written, document } = measures.get(place);
            self.document = document;
            if place == limits::MEASURES {
                return self.report.error(written, format!("too many measures: the limit is {}", limits::MEASURES));
            }
            if MeasureId::BUILT_IN.contains(&&*name.to_lowercase()) {
                self.report.error(written, format!("the measure `{name}` is built in: give this one another name"));
            } else if let Some(formula) = self.formula(written, Context::MEASURE) {
                self.definitions.measures.push(Measure { name, formula });
            }
        }
    }
}

//! The report of `fray tune`.

use super::{Chart, Findings, Grid, Report};
use crate::balance::{Tuning, Unit};

impl Findings for Tuning {
    fn report(&self) -> Report<'_> {
        let mut report = Report::new(self.verdict(&self.team));
        let (values, means) = self.survey.iter().cloned().unzip();
        let name = self.measure.as_deref().unwrap_or(&self.team);
        report.chart(Chart::Curves {
            path: &self.path,
            values,
            series: vec![(format!("{name}, in a rough look at the whole range"), means)],
            unit: Unit::of(self.measure.as_ref()),
            goal: Some(self.goal),
        });
        report
    }

    fn rows(&self) -> Grid {
        let mut columns = vec![
            ("path", self.path.clone()),
            ("value", self.value()),
            ("win_rate", self.best.win_rate.to_string()),
            ("reached", self.reached.to_string()),
            ("draw_rate", self.best.draw_rate.to_string()),
            ("timeout_rate", self.best.timeout_rate.to_string()),
            ("has_effect", self.has_effect.to_string()),
        ];
        if let Some((measure, mean)) = self.measure.clone().zip(self.best.mean) {
            columns.extend([("measure", measure), ("mean", mean.mean.to_string())]);
        }
        let (heads, cells) = columns.into_iter().map(|(head, cell)| (head.to_string(), cell)).unzip();
        vec![heads, cells]
    }
}

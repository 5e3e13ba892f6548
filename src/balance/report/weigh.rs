//! The report of `fray weigh`.

use super::{Chart, Findings, Grid, Lane, Report, battles, grid, listed, or_blank, without_blank_columns};
use crate::{
    balance::{Breakpoint, Mean, Unit, Weighed, Weight, Weights},
    log::plural,
};

/// The most raised numbers that a terminal and a chart are shown.
const MOST_NUMBERS: usize = 20;

impl Weight {
    fn is_removal(&self) -> bool {
        self.change == Weighed::Removed
    }

    /// `removed`, `20 → 22` or `× 1.1`.
    fn change_in_words(&self) -> String {
        match self.values {
            _ if self.is_removal() => "removed".into(),
            Some([from, to]) => format!("{from} → {to}"),
            None => "× 1.1".into(),
        }
    }

    /// `removing Mend from Dawnwatch`, or `raising Imp attack from 20 to 22`.
    fn in_words(&self) -> String {
        match (&self.team, self.values) {
            (Some(team), _) if self.is_removal() => format!("removing {} from {team}", self.name),
            (None, _) if self.is_removal() => format!("removing {}", self.name),
            (_, Some([from, to])) => format!("raising {} from {from} to {to}", self.name),
            (_, None) => format!("raising {} by a tenth", self.name),
        }
    }
}

impl Findings for Weights {
    fn report(&self) -> Report<'_> {
        let mut report = Report::new(self.answer());
        report.notes(self.disagreements());
        let (removals, numbers): (Vec<_>, Vec<_>) = self.rows.iter().partition(|row| row.is_removal());
        self.add_section(&mut report, "With an ability or a trait removed", &removals);

        let matter = numbers.iter().copied().filter(|row| !row.is_noise).take(MOST_NUMBERS);
        let mut shown: Vec<_> = matter.collect();
        shown.extend(numbers.iter().filter(|row| row.breakpoint.is_some() && !shown.contains(row)).collect::<Vec<_>>());
        self.add_section(&mut report, "With a number raised by a tenth, or by 1", &shown);
        let others: Vec<_> = numbers.into_iter().filter(|row| !shown.contains(row)).collect();
        if !others.is_empty() {
            report.text(format!(
                "That leaves {} with less effect, or none that is clear. --format csv gives every path.",
                plural(others.len(), "number")
            ));
            report.appendix(self.grid(&others));
        }
        report.text(self.conditions());
        report.notes(
            (!self.left_out.is_empty())
                .then(|| format!("These cannot be played, and were left out: {}.", listed(&self.left_out))),
        );
        report
    }

    fn rows(&self) -> Grid {
        let row = |row: &Weight| {
            let [shift, low, high] = [row.shift, row.low, row.high].map(|number| number.to_string());
            let change = if row.is_removal() { "removed" } else { "raised" };
            let [name, team] = [row.name.to_string(), or_blank(row.team.as_ref())];
            [name, row.path.clone(), change.into(), shift, low, high, team, row.set.clone(), self.remarks(row)]
        };
        grid(["name", "path", "change", "shift", "low", "high", "team", "set", "note"], self.rows.iter().map(row))
    }
}

impl Weights {
    fn unit(&self) -> Unit {
        Unit::of(self.measure.as_ref())
    }

    /// `the win rate of Dawnwatch`, or `` `rounds` ``.
    fn subject(&self) -> String {
        self.measure
            .as_ref()
            .map_or_else(|| format!("the win rate of {}", self.teams[0]), |measure| format!("`{measure}`"))
    }

    /// `+6.1 ± 0.9`, in points or in the measure's own unit.
    fn signed(&self, shift: Mean) -> String {
        let places = if self.measure.is_some() { self.base.places().max(shift.places().min(2)) } else { 1 };
        let [mean, margin] = [shift.mean, shift.margin()].map(|number| self.unit().scale() * number);
        let least = 0.1_f64.powi(places as i32);
        let shown = if mean.abs() < least / 2.0 { format!("{:.places$}", 0.0) } else { format!("{mean:+.places$}") };
        match (mean, margin) {
            (0.0, 0.0) => "0".into(),
            (_, 0.0) => shown,
            _ => format!("{shown} ± {:.places$}", margin.max(least)),
        }
    }

    fn answer(&self) -> String {
        let base = self.unit().show(self.base);
        let subject = self.subject();
        let is_settled = self.measure.is_none() && (self.base.high < 0.01 || self.base.low > 0.99);
        let advice =
            if is_settled { " The outcome is hardly in doubt, so --measure hp_lost may say more." } else { "" };
        let points = if self.measure.is_some() { "" } else { " points" };
        let Some(most) = self.rows.iter().find(|row| !row.is_noise) else {
            return format!("No change shifts {subject}, which is {base}, by more than noise.{advice}");
        };
        format!(
            "What matters most is {}: it shifts {subject}, which is {base}, by {}{points}.{advice}",
            most.in_words(),
            self.signed(most.mean())
        )
    }

    fn disagreements(&self) -> Vec<String> {
        let warning = |row: &Weight| {
            let second = row.second_opinion.filter(|opinion| opinion.disagrees)?;
            let [first, second] = [row.mean(), second.shift].map(|shift| self.signed(shift));
            Some(format!(
                "The AIs disagree: {} gives {first} as played, but {second} under {}.",
                row.in_words(),
                self.second_ai?
            ))
        };
        self.rows.iter().filter_map(warning).collect()
    }

    fn conditions(&self) -> String {
        let [first, second] = self.ais;
        let ais = if first == second { first.to_string() } else { format!("{first} against {second}") };
        let asked = self.rows.iter().filter(|row| row.second_opinion.is_some()).count();
        let check = match self.second_ai {
            Some(ai) => format!("{ai} weighed {asked} of them again, more roughly."),
            None => "No second AI weighed any again.".into(),
        };
        format!("Each change played up to {} on the same seeds, under {ais}. {check}", battles(self.runs))
    }

    fn remarks(&self, row: &Weight) -> String {
        let worth = match row {
            Weight { is_never_used: true, .. } => Some("never used".into()),
            _ if row.mean() == Mean::default() => Some("no effect".into()),
            _ => row.is_noise.then(|| "noise".into()),
        };
        let breakpoint = row.breakpoint.map(|Breakpoint { from, to, .. }| format!("breakpoint {from} → {to}"));
        let disagrees = row.second_opinion.filter(|opinion| opinion.disagrees).and(self.second_ai);
        let remarks = [worth, breakpoint, disagrees.map(|ai| format!("{ai} disagrees"))];
        remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    fn grid(&self, rows: &[&Weight]) -> Grid {
        let row = |row: &&Weight| {
            let change = if row.is_removal() { String::new() } else { row.change_in_words() };
            [row.name.to_string(), or_blank(row.team.as_ref()), change, self.signed(row.mean()), self.remarks(row)]
        };
        without_blank_columns(grid(["What", "Team", "Change", "Shift", ""], rows.iter().map(row)))
    }

    fn add_section(&self, report: &mut Report, heading: &str, rows: &[&Weight]) {
        if rows.is_empty() {
            return;
        }
        let lane = |row: &&Weight| {
            let is_twin = rows.iter().filter(|other| other.name == row.name).count() > 1;
            let team = row.team.as_ref().filter(|_| is_twin).map(|team| format!(" ({team})"));
            Lane { label: format!("{}{}", row.name, or_blank(team)), mean: row.mean(), stands_out: !row.is_noise }
        };
        let caption = format!("shift of {}", self.subject());
        report.heading(heading);
        report.chart(Chart::Lanes { lanes: rows.iter().map(lane).collect(), middle: 0.0, unit: self.unit(), caption });
        report.table(self.grid(rows));
    }
}

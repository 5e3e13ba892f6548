//! The report of `fray sweep`.

use super::{Chart, Findings, Grid, Report, battles, listed, outcome_rows, sim::is_worth_showing, unwon_note};
use crate::{
    balance::{Axis, Mean, Point, Summary, Sweep, Unit, percent, setting, whole_points},
    rules::Name,
};

impl Findings for Sweep {
    fn report(&self) -> Report<'_> {
        let mut report = Report::new(self.answer());
        match &self.axes[..] {
            [axis] => self.add_curves(axis, &mut report),
            [rows, columns] => self.add_heat_map(rows, columns, &mut report),
            _ => {}
        }
        report
    }

    fn rows(&self) -> Grid {
        let summaries: Vec<_> = self.points.iter().map(|point| (values(point), &point.summary)).collect();
        outcome_rows(&self.paths(), &summaries)
    }
}

fn values(point: &Point) -> Vec<String> {
    point.values.values().map(|value| value.as_str().map_or_else(|| value.to_string(), String::from)).collect()
}

fn labels(axis: &Axis) -> Vec<String> {
    (0..axis.count()).map(|index| axis.value(index)).collect()
}

fn win_rate(point: &Point) -> f64 {
    point.summary.win_rates[0].rate
}

impl Sweep {
    fn paths(&self) -> Vec<String> {
        self.axes.iter().map(|axis| axis.path.clone()).collect()
    }

    /// There is always one, and all have the same teams and measures.
    fn first(&self) -> &Summary {
        &self.points[0].summary
    }

    fn answer(&self) -> String {
        let least = |merit: fn(&Point) -> f64| {
            self.points.iter().min_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(&self.points[0])
        };
        let at = |point: &Point| {
            let settings = self.axes.iter().zip(values(point)).map(|(axis, value)| setting(&axis.path, &value));
            format!("{} at {}", percent(win_rate(point)), listed(settings))
        };
        let [lowest, highest] = [least(win_rate), least(|point| -win_rate(point))];
        let team = &self.first().teams[0];
        if lowest.summary.win_rates[0].high >= highest.summary.win_rates[0].low {
            return format!("{team} wins about {} throughout.", self.first().win_rates[0]);
        }
        let fairest = least(|point| (win_rate(point) - point.summary.win_rates[1].rate).abs());
        format!("{team} wins from {} to {}. The fairest is {}.", at(lowest), at(highest), at(fairest))
    }

    fn measures(&self) -> impl Iterator<Item = &Name> {
        let has_something =
            |name: &&Name| self.points.iter().any(|point| is_worth_showing(name, &point.summary.measures[*name]));
        self.first().measures.keys().filter(has_something)
    }

    /// A row for each point: its values, and then some cells.
    fn grid(&self, heads: Vec<String>, cells: impl Fn(&Summary) -> Vec<String>) -> Grid {
        let rows = self.points.iter().map(|point| [values(point), cells(&point.summary)].concat());
        [[self.paths(), heads].concat()].into_iter().chain(rows).collect()
    }

    fn outcome_grid(&self) -> Grid {
        let [first, second] = &self.first().teams;
        self.grid([first, second, "Draws", "Timeouts"].map(String::from).into(), |summary| {
            let [first, second] = summary.win_rates.map(|rate| rate.to_string());
            vec![first, second, percent(summary.draw_rate.rate), percent(summary.timeout_rate.rate)]
        })
    }

    fn measure_grid(&self) -> Grid {
        let names: Vec<_> = self.measures().collect();
        self.grid(names.iter().map(ToString::to_string).collect(), |summary| {
            names.iter().map(|&name| summary.measures[name].to_string()).collect()
        })
    }

    fn add_curves<'a>(&'a self, axis: &'a Axis, report: &mut Report<'a>) {
        let series = |name: &str, mean: &dyn Fn(&Summary) -> Mean| {
            (name.to_string(), self.points.iter().map(|point| mean(&point.summary)).collect())
        };
        let curves = |series, unit, goal| Chart::Curves { path: &axis.path, values: labels(axis), series, unit, goal };
        let wins = [0, 1].map(|side| series(&self.first().teams[side], &|summary| summary.win_rates[side].into()));
        report.chart(curves(wins.into(), Unit::Percent, Some(0.5)));
        report.table_with_bars(self.outcome_grid(), self.points.iter().map(win_rate));
        report.heading(format!("What a mean battle costs {}", self.first().teams[0]));
        report.table(self.measure_grid());
        for name in self.measures() {
            report.chart(curves(vec![series(name, &|summary| summary.measures[name])], Unit::Number, None));
        }
        report.text(format!("{} a point, on the same seeds.", battles(self.first().runs)));
    }

    fn add_heat_map(&self, rows: &Axis, columns: &Axis, report: &mut Report) {
        let team = &self.first().teams[0];
        report.heading(format!("Win rate of {team} in percent. Down: {}. Across: {}", rows.path, columns.path));
        let rates = self.points.iter().map(|point| Some(win_rate(point))).collect();
        report.chart(Chart::HeatMap { rows: labels(rows), columns: labels(columns), rates });

        let shade = |rate: f64| ["··", "░░", "▒▒", "▓▓", "██"][(rate * 4.0).round() as usize];
        let cell = |point| format!("{} {}", whole_points(win_rate(point)), shade(win_rate(point)));
        let mut grid = vec![[vec![String::new()], labels(columns)].concat()];
        for (label, points) in labels(rows).into_iter().zip(self.points.chunks(columns.count())) {
            grid.push([label].into_iter().chain(points.iter().map(cell)).collect());
        }
        report.sketch(grid, []);
        let mean = |rate: fn(&Summary) -> f64| {
            self.points.iter().map(|point| rate(&point.summary)).sum::<f64>() / self.points.len() as f64
        };
        report.notes(unwon_note(mean(|summary| summary.draw_rate.rate), mean(|summary| summary.timeout_rate.rate)));
        report.appendix(self.outcome_grid());
        report.appendix(self.measure_grid());
    }
}

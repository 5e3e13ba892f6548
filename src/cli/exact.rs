//! `fray sim --exact`.

use super::{
    Done, Out,
    args::{Format, Lab},
    lab::json,
    tables,
    work::Work,
};
use crate::{
    balance::{
        self, ExactOdds, Rate,
        report::{Report, grid},
    },
    log::plural,
    rules::Name,
    scenario::{Error, Scenario},
};
use serde::Serialize;
use std::io::Write;

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    name: &'a Name,
    #[serde(flatten)]
    odds: ExactOdds,
}

pub(super) fn sim(scenarios: &[Scenario], lab: &Lab, out: &mut Out) -> Done {
    let work = Work::new(&lab.threads)?;
    let mut lines = Vec::new();
    for scenario in scenarios {
        let file = scenario.sources.origin().to_string();
        let odds =
            work.run_without_bar(|watch| balance::exact(&scenario.setup, watch)).map_err(|error| match error {
                balance::Error::Input(error) => Error::new(format!("{file}: {}", error.into_message())).into(),
                balance::Error::Stopped => error,
            })?;
        lines.push(Line { file, name: &scenario.name, odds });
    }
    match lab.format {
        Format::Json => lines.iter().try_for_each(|line| json(line, out)),
        Format::Csv => tables::csv(&rows(&lines), out),
        Format::Table => Ok(writeln!(out, "{}", lines.iter().map(table).collect::<Vec<_>>().join("\n\n"))?),
    }
}

fn rates(odds: &ExactOdds) -> [f64; 4] {
    [odds.win_rates[0], odds.win_rates[1], odds.draw_rate, odds.timeout_rate].map(|Rate { rate, .. }| rate)
}

fn rows(lines: &[Line]) -> Vec<Vec<String>> {
    let head = [
        "file",
        "team_1",
        "team_2",
        "win_rate_1",
        "win_rate_2",
        "draw_rate",
        "timeout_rate",
        "mean_rounds",
        "positions",
    ];
    let row = |Line { file, odds, .. }: &Line| {
        let numbers = rates(odds).into_iter().chain([odds.mean_rounds]).map(|number| number.to_string());
        [file.clone(), odds.teams[0].to_string(), odds.teams[1].to_string()]
            .into_iter()
            .chain(numbers)
            .chain([odds.positions.to_string()])
            .collect()
    };
    [head.map(String::from).into()].into_iter().chain(lines.iter().map(row)).collect()
}

fn table(Line { name, odds, .. }: &Line) -> String {
    let [first, second] = [0, 1].map(|side| format!("{} ({})", odds.teams[side], odds.ais[side]));
    let outcomes = [first, second, "Draws".into(), "Timeouts".into()].into_iter().zip(rates(odds));
    let rows = outcomes.map(|(outcome, rate)| [outcome, chance(rate)]);
    let mut report = Report::new(format!(
        "{name}: {} wins {}, by exact odds over {}, in {:.2} rounds on average.",
        odds.teams[0],
        chance(odds.win_rates[0].rate),
        plural(indicatif::HumanCount(odds.positions as u64), "position"),
        odds.mean_rounds,
    ));
    report.table_with_bars(grid(["Outcome", "Chance"], rows), rates(odds));
    tables::report(&report)
}

/// Only what is sure is 100%, and only what cannot happen is 0%.
fn chance(rate: f64) -> String {
    const LEAST: f64 = 0.000_001;
    if rate > 0.0 && rate < LEAST {
        "<0.0001%".into()
    } else if rate < 1.0 && rate > 1.0 - LEAST {
        ">99.9999%".into()
    } else {
        format!("{:.4}%", 100.0 * rate)
    }
}

//! The report of `fray sim`.

use super::{Chart, Grid, Report, battles, grid, or_blank};
use crate::balance::{Mean, Rate, Summary, percent};
use indexmap::IndexSet;

/// A scenario's results.
pub fn sim<'a>(name: &str, summary: &'a Summary) -> Report<'a> {
    let Summary { teams, win_rates, .. } = summary;
    let mut report = Report::new(format!(
        "{name}: {} wins {} and {} wins {}, in {} of {:.1} rounds on average.",
        teams[0],
        win_rates[0],
        teams[1],
        win_rates[1],
        battles(summary.runs),
        summary.mean_rounds
    ));
    let rates = summary.outcomes().map(|(_, _, rate)| rate.rate);
    report.chart(Chart::Split(rates));
    report.table_with_bars(outcomes(summary), rates);

    report.heading("Length of battles");
    report.chart(Chart::Histogram { bars: &summary.rounds, teams });
    let tallest = summary.rounds.iter().map(|bar| bar.battles).max().unwrap_or(1) as f64;
    let lengths = summary.rounds.iter().map(|bar| [bar.label(), bar.battles.to_string()]);
    report.sketch(grid(["Rounds", "Battles"], lengths), summary.rounds.iter().map(|bar| bar.battles as f64 / tallest));

    report.heading(format!("What a mean battle costs {}", teams[0]));
    let measures = summary.measures.iter().filter(|(name, mean)| is_worth_showing(name, mean));
    report.table(grid(["Measure", "Mean"], measures.map(|(name, mean)| [name.to_string(), mean.to_string()])));

    report.heading("Who does what in a mean battle");
    report.table(fighters(summary));
    report.table(causes(summary));
    let upset = summary.upset_seed.map(|seed| format!(" An upset: --seed {seed}."));
    report.text(format!("A typical battle: --seed {}.{}", summary.typical_seed, or_blank(upset)));
    report.notes(summary.notes());
    report
}

/// Most scenarios have no costs.
pub(super) fn is_worth_showing(measure: &str, mean: &Mean) -> bool {
    measure != "cost_lost" || *mean != Mean::default()
}

fn outcomes(summary: &Summary) -> Grid {
    let row = |(name, count, rate): (String, u64, Rate)| {
        [name, count.to_string(), percent(rate.rate), format!("{} – {}", percent(rate.low), percent(rate.high))]
    };
    grid(["Outcome", "Battles", "Rate", "95% interval"], summary.outcomes().map(row))
}

fn fighters(summary: &Summary) -> Grid {
    let rows = summary.fighters.iter().map(|fighter| {
        [
            fighter.name.to_string(),
            or_blank(fighter.id),
            summary.teams[fighter.side.index()].to_string(),
            format!("{:.1}", fighter.damage),
            format!("{:.2}", fighter.kills),
            or_blank(fighter.survival.map(percent)),
        ]
    });
    grid(["Fighter", "Id", "Team", "Damage", "Kills", "Survives"], rows)
}

fn causes(summary: &Summary) -> Grid {
    let rows = summary.abilities.iter().chain(&summary.statuses).map(|cause| {
        [cause.name.to_string(), or_blank(cause.uses.map(|uses| format!("{uses:.2}"))), format!("{:.1}", cause.damage)]
    });
    grid(["Ability or status", "Uses", "Damage"], rows)
}

/// A row of numbers for each summary, after the cells that say which it is.
pub fn outcome_rows(heads: &[String], summaries: &[(Vec<String>, &Summary)]) -> Grid {
    let columns =
        "team_1 team_2 runs wins_1 wins_2 draws timeouts win_rate_1 low_1 high_1 win_rate_2 low_2 high_2 mean_rounds";
    // The rounds have a column already.
    let measures: IndexSet<_> = summaries.iter().flat_map(|(_, summary)| summary.measures.keys().skip(1)).collect();
    let mut heads = heads.to_vec();
    heads.extend(columns.split(' ').map(String::from));
    heads.extend(measures.iter().flat_map(|name| ["mean", "low", "high"].map(|part| format!("{part}_{name}"))));
    let mut grid = vec![heads];
    for (cells, summary) in summaries {
        let counts = [summary.runs, summary.wins[0], summary.wins[1], summary.draws, summary.timeouts];
        let rates = summary.win_rates.iter().flat_map(|rate| [rate.rate, rate.low, rate.high]);
        let mut row = cells.clone();
        row.extend(summary.teams.iter().map(ToString::to_string));
        row.extend(counts.map(|count| count.to_string()));
        row.extend(rates.chain([summary.mean_rounds]).map(|number| number.to_string()));
        for &name in &measures {
            let numbers = summary.measures.get(name).map(|mean| [mean.mean, mean.low, mean.high]);
            row.extend(numbers.map(|numbers| numbers.map(|number| number.to_string())).unwrap_or_default());
        }
        grid.push(row);
    }
    grid
}

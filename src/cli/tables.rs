//! Results as tables and charts for a terminal, and as CSV.

use super::{Done, Out};
use crate::{
    balance::{Matrix, Movement, Shift, Summary, Sweep, Tuning, percent, report::Grid, whole_points},
    log::plural,
    play::CampaignOdds,
    rules::Ai,
};
use comfy_table::{CellAlignment, Table, presets};

/// The most fighters that a terminal is shown.
const FIGHTER_ROWS: usize = 40;

pub(super) fn table(grid: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(grid);
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

/// A share from 0 to 1 as a bar of one width.
fn bar(share: f64) -> String {
    const WIDTH: usize = 30;
    let full = (share * WIDTH as f64).round() as usize;
    format!("{}{}", "█".repeat(full), "·".repeat(WIDTH.saturating_sub(full)))
}

pub(super) fn with_bars(mut grid: Grid, shares: impl IntoIterator<Item = f64>) -> String {
    grid.iter_mut().skip(1).zip(shares).for_each(|(row, share)| row.push(bar(share)));
    table(&grid)
}

/// A note after a blank line, or nothing.
fn paragraph(note: Option<String>) -> String {
    note.map(|note| format!("\n\n{note}")).unwrap_or_default()
}

pub(super) fn summary(name: &str, summary: &Summary) -> String {
    let tallest = summary.rounds.iter().map(|bar| bar.battles).max().unwrap_or(1) as f64;
    let rounds = summary.rounds.iter().map(|bar| vec![bar.label(), bar.battles.to_string()]);
    let rounds = [vec!["Rounds".into(), "Battles".into()]].into_iter().chain(rounds).collect();
    let fighters = summary.fighter_grid();
    let hidden = summary.fighters.len().saturating_sub(FIGHTER_ROWS);
    let more = if hidden > 0 { format!("\n … and {hidden} more, which --format json lists") } else { String::new() };
    let parts = [
        format!(
            "{name}: {} of {:.1} rounds on average",
            plural(indicatif::HumanCount(summary.runs), "battle"),
            summary.mean_rounds
        ),
        with_bars(summary.outcome_grid(), summary.outcomes().map(|outcome| outcome.2.rate)),
        with_bars(rounds, summary.rounds.iter().map(|bar| bar.battles as f64 / tallest)),
        format!("In a mean battle:\n{}{more}", table(&fighters[..fighters.len() - hidden])),
        table(&summary.cause_grid()),
        summary.seeds(),
    ];
    parts.into_iter().chain(summary.notes()).collect::<Vec<_>>().join("\n\n")
}

/// A line for each of several scenarios.
pub(super) fn overview<'a>(summaries: impl Iterator<Item = (String, &'a Summary)>) -> String {
    let mut grid = vec![
        ["Scenario", "First team", "Wins", "Second team", "Wins", "Draws", "Timeouts", "Rounds", ""]
            .map(String::from)
            .into(),
    ];
    grid.extend(summaries.map(|(file, summary)| {
        let [first, second, draws, timeouts] = summary.outcomes();
        let notes =
            [summary.deterministic.then_some("no randomness"), summary.with_ids_reversed.map(|_| "ids decide it")];
        let rounds = format!("{:.1}", summary.mean_rounds);
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        vec![
            file,
            first.0,
            first.2.to_string(),
            second.0,
            second.2.to_string(),
            percent(draws.2.rate),
            percent(timeouts.2.rate),
            rounds,
            notes,
        ]
    }));
    table(&grid)
}

pub(super) fn movements(movements: &[Movement]) -> String {
    let line = |Movement { file, shift }: &Movement| match shift {
        Shift::Same => None,
        Shift::Moved { outcome, before, after } => {
            Some(format!("moved    {file}: {outcome} {} → {}\n", percent(*before), percent(*after)))
        }
        Shift::MeasureMoved { measure, before, after } => {
            let [before, after] = [before, after].map(|&mean| crate::rules::Fixed::from(mean));
            Some(format!("moved    {file}: {} {before} → {after}\n", crate::scenario::printable(measure)))
        }
        Shift::New => Some(format!("new      {file}\n")),
        Shift::Missing => Some(format!("missing  {file}\n")),
    };
    let (lines, same): (String, _) = (
        movements.iter().filter_map(line).collect(),
        movements.iter().filter(|each| each.shift == Shift::Same).count(),
    );
    format!("{lines}{} within noise of the baseline", plural(same, "scenario"))
}

pub(super) fn sweep(sweep: &Sweep) -> String {
    let rates = sweep.points.iter().map(|point| point.summary.win_rates[0].rate);
    let ([rows, columns], Some(first)) = (&sweep.axes[..], sweep.points.first()) else {
        return with_bars(sweep.grid(), rates);
    };
    let cell =
        |rate: f64| format!("{} {}", whole_points(rate), ["··", "░░", "▒▒", "▓▓", "██"][(rate * 4.0).round() as usize]);
    let cells: Vec<_> = rates.map(cell).collect();
    let heads = [String::new()].into_iter().chain((0..columns.count()).map(|index| columns.value(index))).collect();
    let body = cells.chunks(columns.count()).enumerate().map(|(index, cells)| [&[rows.value(index)], cells].concat());
    let grid: Grid = [heads].into_iter().chain(body).collect();
    format!(
        "Win rate of {} in percent. Down: {}. Across: {}.\n{}{}",
        first.summary.teams[0],
        rows.path,
        columns.path,
        table(&grid),
        paragraph(sweep.note())
    )
}

pub(super) fn matrix(matrix: &Matrix) -> String {
    let ranking = with_bars(matrix.ranking_grid(), matrix.ranking.iter().map(|standing| standing.win_rate));
    let cell = |rate: &Option<f64>| rate.map_or("  -".into(), |rate| format!("{:>3}", whole_points(rate)));
    let heads =
        vec![String::new(), (1..=matrix.ranking.len()).map(|rank| format!("{rank:3}")).collect::<Vec<_>>().join(" ")];
    let rows = matrix.ranking.iter().zip(&matrix.win_rates).zip(1..);
    let rows = rows.map(|((standing, rates), rank)| {
        vec![format!("{rank:2} {}", standing.name), rates.iter().map(cell).collect::<Vec<_>>().join(" ")]
    });
    let pairs = table(&[heads].into_iter().chain(rows).collect::<Grid>());
    let factions =
        if matrix.factions.is_empty() { String::new() } else { format!("\n\n{}", table(&matrix.faction_grid())) };
    format!(
        "How often each row beats each column, in percent of {} battles:\n{pairs}{}\n\n{ranking}{factions}",
        matrix.runs,
        paragraph(matrix.note())
    )
}

pub(super) fn matrix_rows(matrix: &Matrix) -> Grid {
    let names = matrix.ranking.iter().map(|standing| standing.name.to_string());
    let heads = ["creature".into(), "win_rate".into()]
        .into_iter()
        .chain(names)
        .chain(["draw_rate".into(), "timeout_rate".into()])
        .collect();
    let rows = matrix.ranking.iter().zip(&matrix.win_rates).map(|(standing, rates)| {
        let rates = rates.iter().map(|rate| rate.map(|rate| rate.to_string()).unwrap_or_default());
        let [wins, draws, timeouts] = standing.rates().map(|rate| rate.to_string());
        [standing.name.to_string(), wins].into_iter().chain(rates).chain([draws, timeouts]).collect()
    });
    [heads].into_iter().chain(rows).collect()
}

pub(super) fn campaign_odds(odds: &CampaignOdds) -> String {
    let total = |counts: &[(Ai, Vec<u64>)]| counts.iter().flat_map(|(_, by_battle)| by_battle).sum::<u64>();
    let [draws, timeouts] = [total(&odds.draws), total(&odds.timeouts)];
    let note = (draws + timeouts > 0)
        .then(|| format!("Not all were defeats: {draws} tries ended in a draw and {timeouts} in a timeout."));
    let shares = table(&odds.grid(percent));
    format!("Of {} tries, the share that win each battle and all before it:\n{shares}{}", odds.runs, paragraph(note))
}

pub(super) fn tuning_rows(tuning: &Tuning) -> Grid {
    let columns = [
        ("path", tuning.path.clone()),
        ("value", tuning.value()),
        ("win_rate", tuning.best.win_rate.to_string()),
        ("reached", tuning.reached.to_string()),
        ("draw_rate", tuning.best.draw_rate.to_string()),
        ("timeout_rate", tuning.best.timeout_rate.to_string()),
        ("has_effect", tuning.has_effect.to_string()),
    ];
    let (heads, cells) = columns.into_iter().map(|(head, cell)| (head.to_string(), cell)).unzip();
    vec![heads, cells]
}

/// A row of numbers for each summary, after the cells that say which it is.
pub(super) fn outcome_rows<'a>(heads: &[String], summaries: impl Iterator<Item = (Vec<String>, &'a Summary)>) -> Grid {
    let columns =
        "team_1 team_2 runs wins_1 wins_2 draws timeouts win_rate_1 low_1 high_1 win_rate_2 low_2 high_2 mean_rounds";
    let rows = summaries.map(|(cells, summary)| {
        let counts = [summary.runs, summary.wins[0], summary.wins[1], summary.draws, summary.timeouts]
            .map(|count| count.to_string());
        let rates =
            summary.win_rates.iter().flat_map(|rate| [rate.rate, rate.low, rate.high]).chain([summary.mean_rounds]);
        cells
            .into_iter()
            .chain(summary.teams.iter().map(ToString::to_string))
            .chain(counts)
            .chain(rates.map(|rate| rate.to_string()))
            .collect()
    });
    [heads.iter().cloned().chain(columns.split(' ').map(String::from)).collect()].into_iter().chain(rows).collect()
}

pub(super) fn csv(grid: &Grid, out: &mut Out) -> Done {
    // A spreadsheet would run text that starts like a formula.
    let inert = |cell: &String| {
        if cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err() {
            format!("'{cell}")
        } else {
            cell.clone()
        }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    grid.iter().try_for_each(|row| writer.write_record(row.iter().map(inert))).map_err(std::io::Error::from)?;
    Ok(std::io::Write::write_all(out, &writer.into_inner().map_err(|failed| failed.into_error())?)?)
}

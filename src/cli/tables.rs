//! Reports as text for a terminal, and rows as CSV.

use super::{Done, Out};
use crate::{
    balance::report::{Block, Grid, Report, Table, holds_words},
    scenario::inert,
};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets};

/// The columns that a table is fitted into, by wrapping its words.
const WIDTH: u16 = 100;
/// The most rows that a terminal is shown of one table.
const MOST_ROWS: usize = 300;

/// A table that is as wide as it needs to be.
pub(super) fn table(grid: &Grid) -> comfy_table::Table {
    let mut table = comfy_table::Table::new();
    table.load_preset(presets::NOTHING).add_rows(grid);
    for (place, column) in table.column_iter_mut().enumerate() {
        if !holds_words(grid, place) {
            column.set_cell_alignment(CellAlignment::Right);
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    table
}

/// A share from 0 to 1 as a bar of one width.
fn bar(share: f64) -> String {
    const WIDTH: usize = 20;
    let full = (share * WIDTH as f64).round() as usize;
    format!("{}{}", "█".repeat(full), "·".repeat(WIDTH.saturating_sub(full)))
}

fn fitted(Table { grid, bars }: &Table) -> String {
    let mut shown = grid[..grid.len().min(1 + MOST_ROWS)].to_vec();
    let mut with_bars = shown.clone();
    with_bars.iter_mut().skip(1).zip(bars).for_each(|(row, &share)| row.push(bar(share)));
    let width: u16 = table(&with_bars)
        .column_max_content_widths()
        .iter()
        .fold(0, |sum: u16, width| sum.saturating_add(width.saturating_add(2)));
    if width <= WIDTH {
        shown = with_bars;
    }
    let mut table = table(&shown);
    // Wrapping cannot make room for very many numbers.
    if shown[0].len() <= 8 {
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH);
    }
    match grid.len() - shown.len() {
        0 => table.trim_fmt(),
        hidden => format!("{}\n … and {hidden} more, which --format json lists", table.trim_fmt()),
    }
}

pub(super) fn report(report: &Report) -> String {
    let mut text = report.answer.clone();
    let mut gap = "\n\n";
    for block in &report.blocks {
        let words = match block {
            Block::Heading(words) => format!("{words}:"),
            Block::Text(words) | Block::Note(words) => words.clone(),
            Block::Table(table) | Block::Sketch(table) => fitted(table),
            Block::ChartHeading(_) | Block::Chart(_) | Block::Appendix(_) => continue,
        };
        text += gap;
        text += &words;
        gap = if matches!(block, Block::Heading(_)) { "\n" } else { "\n\n" };
    }
    text
}

pub(super) fn csv(grid: &Grid, out: &mut Out) -> Done {
    let mut writer = csv::Writer::from_writer(Vec::new());
    grid.iter()
        .try_for_each(|row| writer.write_record(row.iter().map(|cell| inert(cell))))
        .map_err(std::io::Error::from)?;
    Ok(std::io::Write::write_all(out, &writer.into_inner().map_err(|failed| failed.into_error())?)?)
}

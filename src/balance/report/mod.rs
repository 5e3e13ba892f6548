//! What a command has found, laid out once for both a terminal and a page.

mod charts;
mod draft;
mod matrix;
mod page;
mod price;
mod sim;
mod sweep;
mod tune;
mod weigh;

pub use page::page;
pub use sim::{outcome_rows, sim};

pub(crate) use charts::{Chart, Lane};
pub(crate) use page::PAGE_START;

use super::percent;

/// A heading row and the rows under it.
pub type Grid = Vec<Vec<String>>;

/// The results of a command.
pub trait Findings: serde::Serialize {
    /// For people.
    fn report(&self) -> Report<'_>;
    /// For a spreadsheet.
    fn rows(&self) -> Grid;
}

/// An answer, and then the grounds for it.
pub struct Report<'a> {
    pub answer: String,
    pub blocks: Vec<Block<'a>>,
}

/// One part of a report.
pub enum Block<'a> {
    Heading(String),
    Text(String),
    /// Something to know before trusting the rest.
    Note(String),
    Table(Table),
    /// Only a page has this and the chart under it.
    ChartHeading(&'a str),
    Chart(Chart<'a>),
    /// What a terminal has in place of a chart.
    Sketch(Table),
    /// A table that only a page has room for.
    Appendix(Grid),
}

pub struct Table {
    pub grid: Grid,
    /// For a terminal: a share from 0 to 1 for each row, or none.
    pub bars: Vec<f64>,
}

impl<'a> Report<'a> {
    pub fn new(answer: String) -> Self {
        Self { answer, blocks: Vec::new() }
    }

    pub fn heading(&mut self, words: impl Into<String>) {
        self.blocks.push(Block::Heading(words.into()));
    }

    pub fn text(&mut self, words: impl Into<String>) {
        self.blocks.push(Block::Text(words.into()));
    }

    pub fn notes(&mut self, notes: impl IntoIterator<Item = String>) {
        self.blocks.extend(notes.into_iter().map(Block::Note));
    }

    pub fn table(&mut self, grid: Grid) {
        self.table_with_bars(grid, []);
    }

    pub fn table_with_bars(&mut self, grid: Grid, bars: impl IntoIterator<Item = f64>) {
        self.blocks.push(Block::Table(Table { grid, bars: bars.into_iter().collect() }));
    }

    pub fn chart(&mut self, chart: Chart<'a>) {
        self.blocks.push(Block::Chart(chart));
    }

    pub fn appendix(&mut self, grid: Grid) {
        self.blocks.push(Block::Appendix(grid));
    }

    pub fn sketch(&mut self, grid: Grid, bars: impl IntoIterator<Item = f64>) {
        self.blocks.push(Block::Sketch(Table { grid, bars: bars.into_iter().collect() }));
    }
}

pub fn grid<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Grid {
    [heads.map(String::from)].into_iter().chain(rows).map(Vec::from).collect()
}

/// Drops each column that has nothing under its head.
fn without_blank_columns(mut grid: Grid) -> Grid {
    for column in (0..grid[0].len()).rev() {
        if grid[1..].iter().all(|row| row[column].is_empty()) {
            grid.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    grid
}

/// Whether a column holds words, which are set to the left, and not numbers.
pub fn holds_words(grid: &Grid, column: usize) -> bool {
    let begins_with_a_letter = |cell: &String| cell.starts_with(char::is_alphabetic);
    column == 0 || grid.iter().skip(1).filter_map(|row| row.get(column)).any(begins_with_a_letter)
}

fn or_blank<T: ToString>(value: Option<T>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// `A, B and C`, or the first few of many.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 5;
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let more = items.drain(MOST - 1..).count();
        items.push(format!("{more} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `20,000 battles`.
fn battles(count: u64) -> String {
    crate::log::plural(indicatif::HumanCount(count), "battle")
}

/// A warning for a view of one team's wins, if some battles had no winner.
fn unwon_note(draws: f64, timeouts: f64) -> Option<String> {
    (draws + timeouts > 0.0).then(|| {
        format!(
            "Not every battle that is not won is lost: {} of all were draws and {} timeouts.",
            percent(draws),
            percent(timeouts)
        )
    })
}

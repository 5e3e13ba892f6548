//! Reports as one HTML page that needs no other file.

use super::{Block, Grid, Report, holds_words};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// How every page begins, by which a later one knows that it may replace it.
pub(crate) const PAGE_START: &str =
    r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport""#;

/// A page with a section for each report.
pub fn page(title: &str, reports: &[Report]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                @for report in reports {
                    section {
                        p.answer { (report.answer) }
                        @for each in &report.blocks { (block(each)) }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Heading(words) => html! { h2 { (words) } },
        Block::ChartHeading(words) => html! { h2 { (words) } },
        Block::Text(words) => html! { p { (words) } },
        Block::Note(words) => html! { .note { (words) } },
        Block::Table(shown) => table(&shown.grid),
        Block::Appendix(grid) => table(grid),
        Block::Chart(chart) => chart.draw(),
        Block::Sketch(_) => html! {},
    }
}

fn table(grid: &Grid) -> Markup {
    let are_words: Vec<_> = (0..grid.first().map_or(0, Vec::len)).map(|column| holds_words(grid, column)).collect();
    html! {
        .table {
            table {
                @for (index, row) in grid.iter().enumerate() {
                    tr {
                        @for (cell, &is_words) in row.iter().zip(&are_words) {
                            @let class = is_words.then_some("words");
                            @if index == 0 { th class=[class] { (cell) } } @else { td class=[class] { (cell) } }
                        }
                    }
                }
            }
        }
    }
}

//! Charts as SVG.

use crate::{
    balance::{Bar, Mean, Unit, percent, whole_points},
    rules::Name,
};
use maud::{Markup, PreEscaped, html};
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

/// Blue and orange, which colour-blind readers can tell apart.
const TEAMS: [RGBColor; 2] = [RGBColor(0x2b, 0x7b, 0xc4), RGBColor(0xe0, 0x7b, 0x1f)];
const NEITHER: RGBColor = RGBColor(0xa5, 0xa0, 0xb0);
const INK: RGBColor = RGBColor(0x2a, 0x24, 0x38);
const GRID: RGBColor = RGBColor(0xe8, 0xe5, 0xee);
const FONT: (&str, u32) = ("sans-serif", 16);

/// A picture of some results. It is only drawn if a page is wanted.
pub enum Chart<'a> {
    /// The shares of a batch's four outcomes, side by side.
    Split([f64; 4]),
    /// Battles by length, stacked by which of the teams won.
    Histogram { bars: &'a [Bar], teams: &'a [Name; 2] },
    /// One or two named series over the values of a path, with a line at the `goal`.
    Curves { path: &'a str, values: Vec<String>, series: Vec<(String, Vec<Mean>)>, unit: Unit, goal: Option<f64> },
    /// Rates on a grid, row after row.
    HeatMap { rows: Vec<String>, columns: Vec<String>, rates: Vec<Option<f64>> },
    /// A lane for each of some results, which reaches out from the `middle`.
    Lanes { lanes: Vec<Lane>, middle: f64, unit: Unit, caption: String },
}

/// One result with its interval.
pub struct Lane {
    pub label: String,
    pub mean: Mean,
    /// Whether it is drawn in colour.
    pub stands_out: bool,
}

impl Chart<'_> {
    pub(super) fn draw(&self) -> Markup {
        let with_legend = |names: &[&str], svg: String| {
            html! { p { @for (index, name) in names.iter().enumerate() { span.key.{ "c" (index) } { (name) } } } (PreEscaped(svg)) }
        };
        match self {
            Self::Split(rates) => html! {
                .split { @for index in [0, 2, 3, 1] { div.{ "c" (index) } style={ "width: " (percent(rates[index])) } {} } }
            },
            Self::Histogram { bars, teams } => with_legend(&[&teams[0], &teams[1]], histogram(bars)),
            Self::Curves { path, values, series, unit, goal } => {
                let names: Vec<_> = series.iter().map(|(name, _)| name.as_str()).collect();
                with_legend(&names, curves(path, values, series, *unit, *goal))
            }
            Self::HeatMap { rows, columns, rates } => {
                PreEscaped(heat_map(rows, columns, |row, column| rates[row * columns.len() + column]))
            }
            Self::Lanes { lanes: all, middle, unit, caption } => PreEscaped(lanes(all, *middle, *unit, caption)),
        }
    }
}

type Drawn = Result<(), Box<dyn std::error::Error>>;

fn svg(size: (u32, u32), draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> String {
    let mut text = String::new();
    let drawn = draw(&SVGBackend::with_string(&mut text, size).into_drawing_area());
    // Drawing into a string cannot run out of room, and a page is still of use without one chart.
    if drawn.is_ok() { text } else { String::new() }
}

/// The label of whichever category a tick falls on.
fn category(labels: &[String], at: f64) -> String {
    labels.get(at.round() as usize).filter(|_| (at - at.round()).abs() < 1e-6 && at > -0.1).cloned().unwrap_or_default()
}

/// A label that is cut to so many letters.
fn short(label: &str, most: usize) -> String {
    if label.chars().count() > most { label.chars().take(most - 1).chain(['…']).collect() } else { label.into() }
}

/// A range that holds some numbers, with room around them.
fn range_around(numbers: impl Iterator<Item = f64> + Clone) -> std::ops::Range<f64> {
    let least = numbers.clone().fold(f64::INFINITY, f64::min);
    let most = numbers.fold(f64::NEG_INFINITY, f64::max);
    let room = if most > least { (most - least) / 20.0 } else { least.abs().max(10.0) / 10.0 };
    least - room..most + room
}

fn tick(number: f64, unit: Unit) -> String {
    // Adding 0 drops the sign of −0.
    let number = (number * 1e4).round() / 1e4 + 0.0;
    format!("{number}{}", if unit == Unit::Percent { "%" } else { "" })
}

fn histogram(bars: &[Bar]) -> String {
    let labels = bars.iter().map(Bar::label).collect::<Vec<_>>();
    let tallest = bars.iter().map(|bar| bar.battles).max().unwrap_or(1);
    let margin = (8.0 - bars.len() as f64).max(1.0) / 2.0;
    svg((860, 280), |area| {
        let mut chart = ChartBuilder::on(area);
        chart.margin(10).x_label_area_size(44).y_label_area_size(80);
        let mut chart =
            chart.build_cartesian_2d(-margin..bars.len() as f64 - 1.0 + margin, 0.0..1.05 * tallest as f64)?;
        let ticks = if labels.iter().any(|label| label.len() > 4) { 8 } else { 26 };
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GRID).label_style(FONT).x_labels(ticks).y_labels(6);
        mesh.x_label_formatter(&|at| category(&labels, *at))
            .y_label_formatter(&|battles| format!("{battles:.0}"))
            .x_desc("rounds")
            .y_desc("battles")
            .draw()?;
        for (index, bar) in bars.iter().enumerate() {
            let tops = [0, bar.wins[0], bar.wins[0] + bar.wins[1], bar.battles];
            let part = |(ends, colour): (&[u64], RGBColor)| {
                Rectangle::new(
                    [(index as f64 - 0.42, ends[0] as f64), (index as f64 + 0.42, ends[1] as f64)],
                    colour.filled(),
                )
            };
            chart.draw_series(tops.windows(2).zip([TEAMS[0], TEAMS[1], NEITHER]).map(part))?;
        }
        Ok(())
    })
}

fn curves(path: &str, values: &[String], series: &[(String, Vec<Mean>)], unit: Unit, goal: Option<f64>) -> String {
    // Numbers are set out to scale, and anything else evenly.
    let numbers: Option<Vec<f64>> =
        values.iter().map(|value| value.parse().ok().filter(|x: &f64| x.is_finite())).collect();
    let numbers = numbers.filter(|numbers| numbers.len() > 1 && numbers.is_sorted_by(|a, b| a < b));
    let places = numbers.clone().unwrap_or_else(|| (0..values.len()).map(|index| index as f64).collect());
    let across = places[0]..if places.len() > 1 { places[places.len() - 1] } else { 1.0 };
    let ends = series.iter().flat_map(|(_, means)| means).flat_map(|mean| [mean.low, mean.high]).chain(goal);
    let up = if unit == Unit::Percent { 0.0..100.0 } else { range_around(ends) };
    svg((860, 340), |area| {
        let mut chart = ChartBuilder::on(area);
        chart.margin(14).margin_right(30).x_label_area_size(44).y_label_area_size(76);
        let mut chart = chart.build_cartesian_2d(across.clone(), up)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GRID).label_style(FONT);
        mesh.x_labels(values.len().clamp(2, 12)).y_labels(11).x_desc(path);
        mesh.x_label_formatter(&|&at| if numbers.is_some() { tick(at, Unit::Number) } else { category(values, at) })
            .y_label_formatter(&|&at| tick(at, unit))
            .draw()?;
        if let Some(goal) = goal {
            let line = [across.start, across.end].map(|x| (x, unit.scale() * goal));
            chart.draw_series(DashedLineSeries::new(line, 6, 6, NEITHER.into()))?;
        }
        for ((_, means), colour) in series.iter().zip(TEAMS) {
            let along = |height: fn(&Mean) -> f64| {
                places.iter().copied().zip(means.iter().map(move |mean| unit.scale() * height(mean)))
            };
            let band: Vec<_> = along(|mean| mean.high).chain(along(|mean| mean.low).rev()).collect();
            let dots = along(|mean| mean.mean).filter(|_| values.len() <= 60);
            chart.draw_series([Polygon::new(band, colour.mix(0.25))])?;
            chart.draw_series(LineSeries::new(along(|mean| mean.mean), colour.stroke_width(2)))?;
            chart.draw_series(dots.map(|point| Circle::new(point, 3, colour.filled())))?;
        }
        Ok(())
    })
}

fn lanes(lanes: &[Lane], middle: f64, unit: Unit, caption: &str) -> String {
    const HEIGHT: u32 = 24;
    let labels: Vec<_> = lanes.iter().map(|lane| short(&lane.label, 44)).collect();
    let room = 16 + 7 * labels.iter().map(|label| label.chars().count()).max().unwrap_or(0) as u32;
    let middle = unit.scale() * middle;
    let ends = lanes.iter().flat_map(|lane| [lane.mean.low, lane.mean.high]).map(|end| unit.scale() * end);
    let across = range_around(ends.chain([middle]));
    let count = lanes.len().max(1) as f64;
    svg((860, 70 + HEIGHT * lanes.len() as u32), |area| {
        let mut chart = ChartBuilder::on(area);
        chart.margin(10).margin_left(room).margin_right(30).x_label_area_size(46);
        let mut chart = chart.build_cartesian_2d(across.clone(), 0.0..count)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh().max_light_lines(0).bold_line_style(GRID).label_style(FONT).x_labels(9);
        mesh.x_label_formatter(&|&at| tick(at, unit)).x_desc(caption).draw()?;
        for (index, (lane, label)) in lanes.iter().zip(&labels).enumerate() {
            let y = count - index as f64 - 0.5;
            let [mean, low, high] = [lane.mean.mean, lane.mean.low, lane.mean.high].map(|x| unit.scale() * x);
            let colour = if lane.stands_out { TEAMS[usize::from(mean < middle)] } else { NEITHER };
            chart.draw_series([Rectangle::new([(middle, y - 0.34), (mean, y + 0.34)], colour.mix(0.75).filled())])?;
            chart.draw_series([PathElement::new([(low, y), (high, y)], INK.stroke_width(2))])?;
            let (left, level) = chart.backend_coord(&(across.start, y));
            area.draw_text(label, &label_style(HPos::Right), (left - 8, level))?;
        }
        chart.draw_series([PathElement::new([(middle, 0.0), (middle, count)], INK)])?;
        Ok(())
    })
}

fn label_style(across: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", 15)).color(&INK).pos(Pos::new(across, VPos::Center))
}

/// Rates on a grid: blue where the row wins, orange where it loses.
fn heat_map(rows: &[String], columns: &[String], rate: impl Fn(usize, usize) -> Option<f64>) -> String {
    let short = |label: &String| short(label, 22);
    let room =
        |labels: &[String]| 16 + 8 * labels.iter().map(|label| short(label).chars().count()).max().unwrap_or(0) as i32;
    let left = room(rows);
    let top = room(columns);
    let cell = (720 / rows.len().max(columns.len()) as i32).clamp(3, 48);
    let size = (left + cell * columns.len() as i32 + 4, top + cell * rows.len() as i32 + 4);
    svg((size.0 as u32, size.1 as u32), |area| {
        let every = 16_usize.div_ceil(cell as usize);
        for (index, label) in rows.iter().enumerate().step_by(every) {
            area.draw_text(&short(label), &label_style(HPos::Right), (left - 6, top + cell * index as i32 + cell / 2))?;
        }
        for (index, label) in columns.iter().enumerate().step_by(every) {
            let upright = label_style(HPos::Left).transform(FontTransform::Rotate270);
            area.draw_text(&short(label), &upright, (left + cell * index as i32 + cell / 2, top - 6))?;
        }
        for (row, column) in (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |column| (row, column))) {
            let Some(rate) = rate(row, column) else { continue };
            let x = left + cell * column as i32;
            let y = top + cell * row as i32;
            let colour = TEAMS[usize::from(rate < 0.5)].mix(0.05 + 1.5 * (rate - 0.5).abs());
            area.draw(&Rectangle::new([(x, y), (x + cell - 1, y + cell - 1)], colour.filled()))?;
            if cell >= 26 {
                area.draw_text(&whole_points(rate), &label_style(HPos::Center), (x + cell / 2, y + cell / 2))?;
            }
        }
        Ok(())
    })
}

//! Histograms, curves and heat maps as SVG.

use super::{Bar, Point, whole_points};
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

/// Battles by length, stacked by who won.
pub(super) fn histogram(bars: &[Bar]) -> String {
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

/// Both teams' win rates along an axis, each with its interval.
pub(super) fn curves(path: &str, labels: &[String], points: &[Point]) -> String {
    svg((860, 360), |area| {
        let mut chart = ChartBuilder::on(area);
        chart.margin(14).x_label_area_size(44).y_label_area_size(76);
        let mut chart = chart.build_cartesian_2d(0.0..(points.len() as f64 - 1.0).max(1.0), 0.0..100.0)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_labels(points.len().min(16))
            .y_labels(11);
        mesh.x_label_formatter(&|at| category(labels, *at))
            .y_label_formatter(&|rate| format!("{rate:.0}%"))
            .x_desc(path)
            .y_desc("win rate")
            .draw()?;
        chart.draw_series(DashedLineSeries::new(
            [(0.0, 50.0), (points.len() as f64 - 1.0, 50.0)],
            6,
            6,
            NEITHER.into(),
        ))?;
        for (side, colour) in TEAMS.into_iter().enumerate() {
            let rates = points.iter().enumerate().map(|(index, point)| (index as f64, point.summary.win_rates[side]));
            let band = rates
                .clone()
                .map(|(x, rate)| (x, 100.0 * rate.high))
                .chain(rates.clone().rev().map(|(x, rate)| (x, 100.0 * rate.low)));
            let line = rates.map(|(x, rate)| (x, 100.0 * rate.rate));
            chart.draw_series([Polygon::new(band.collect::<Vec<_>>(), colour.mix(0.25))])?;
            chart.draw_series(LineSeries::new(line.clone(), colour.stroke_width(2)))?;
            chart
                .draw_series(line.filter(|_| points.len() <= 60).map(|point| Circle::new(point, 3, colour.filled())))?;
        }
        Ok(())
    })
}

/// Rates on a grid: blue where the row wins, orange where it loses.
pub(super) fn heat_map(rows: &[String], columns: &[String], rate: impl Fn(usize, usize) -> Option<f64>) -> String {
    let short = |label: &String| {
        if label.chars().count() > 22 { label.chars().take(21).chain(['…']).collect() } else { label.clone() }
    };
    let room =
        |labels: &[String]| 16 + 8 * labels.iter().map(|label| short(label).chars().count()).max().unwrap_or(0) as i32;
    let left = room(rows);
    let top = room(columns);
    let cell = (720 / rows.len().max(columns.len()) as i32).clamp(3, 48);
    let size = (left + cell * columns.len() as i32 + 4, top + cell * rows.len() as i32 + 4);
    svg((size.0 as u32, size.1 as u32), |area| {
        let style = |across| TextStyle::from(("sans-serif", 15)).color(&INK).pos(Pos::new(across, VPos::Center));
        let every = 16_usize.div_ceil(cell as usize);
        for (index, label) in rows.iter().enumerate().step_by(every) {
            area.draw_text(&short(label), &style(HPos::Right), (left - 6, top + cell * index as i32 + cell / 2))?;
        }
        for (index, label) in columns.iter().enumerate().step_by(every) {
            let upright = style(HPos::Left).transform(FontTransform::Rotate270);
            area.draw_text(&short(label), &upright, (left + cell * index as i32 + cell / 2, top - 6))?;
        }
        for (row, column) in (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |column| (row, column))) {
            let Some(rate) = rate(row, column) else { continue };
            let x = left + cell * column as i32;
            let y = top + cell * row as i32;
            let colour = TEAMS[usize::from(rate < 0.5)].mix(0.05 + 1.5 * (rate - 0.5).abs());
            area.draw(&Rectangle::new([(x, y), (x + cell - 1, y + cell - 1)], colour.filled()))?;
            if cell >= 26 {
                area.draw_text(&whole_points(rate), &style(HPos::Center), (x + cell / 2, y + cell / 2))?;
            }
        }
        Ok(())
    })
}

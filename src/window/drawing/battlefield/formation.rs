//! Where each fighter stands, from one a side to a thousand.

use crate::{rules::Side, window::shared::Canvas};
use bevy::prelude::*;

/// The room under a figure for its name and hp.
const PLATE: f32 = 38.0;
/// Smaller figures than this have only an hp bar.
const NAMED: f32 = 62.0;

/// A grid of places, the same for both teams but mirrored.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Formation {
    /// The height of a figure.
    pub size: f32,
    pub cell: Vec2,
    pub is_compact: bool,
    rows: usize,
    /// The top of the grid, at the line between the teams.
    origin: Vec2,
    /// From that line to the first column.
    gap: f32,
}

impl Formation {
    /// The grid that shows `places` a side at the largest size, under a line of hints if there are any.
    pub fn new(places: usize, canvas: &Canvas, has_hints: bool) -> Self {
        let top = Canvas::TOP_BAR + if has_hints { 44.0 } else { 12.0 };
        let margin = canvas.width() * 0.02;
        let room = Vec2::new(canvas.width() * 0.47 - margin, canvas.size.y - top - Canvas::BOTTOM_BAR - 6.0);
        let grid = |rows: usize, is_compact: bool| {
            // Rows are staggered, which takes a little width.
            let cell = room
                / Vec2::new(
                    places.div_ceil(rows) as f32 + if rows > 1 && !is_compact { 0.25 } else { 0.0 },
                    rows as f32,
                );
            let size = (cell.x * 0.92).min(if is_compact { cell.y * 0.8 } else { cell.y - PLATE }).min(250.0);
            let cell = cell.min(Vec2::new(size * 1.45, size + PLATE + 8.0));
            let spare = room - cell * Vec2::new(places.div_ceil(rows) as f32 + 0.25, rows as f32);
            let origin = Vec2::new(canvas.width() / 2.0, top + spare.y * 0.8);
            Self { size, cell, is_compact, rows, origin, gap: canvas.width() * 0.03 + spare.x.max(0.0) * 0.4 }
        };
        let best = |is_compact| {
            (1..=places.clamp(1, 64))
                .map(|rows| grid(rows, is_compact))
                .max_by(|a, b| a.size.total_cmp(&b.size))
                .unwrap_or_default()
        };
        Some(best(false)).filter(|named| named.size >= NAMED).unwrap_or_else(|| best(true))
    }

    /// Where the feet are of the fighter in a place, of `places` in its team. The first places are at the front.
    pub fn feet(&self, side: Side, place: usize, places: usize) -> Vec2 {
        let rows = self.rows.max(1);
        let column = place / rows;
        let row = place % rows;
        // A column that is not full stands in the middle.
        let row = row as f32 + (rows - places.saturating_sub(column * rows).clamp(1, rows)) as f32 / 2.0;
        let stagger = if self.is_compact || rows == 1 { 0.0 } else { 0.25 * row / (rows - 1) as f32 };
        // Its half rows are then nearer the column in front by half a stagger, which this makes up for.
        let stagger = stagger + if row.fract() > 0.0 { 0.125 / (rows - 1).max(1) as f32 } else { 0.0 };
        let across = self.gap + (column as f32 + 0.5 + stagger) * self.cell.x;
        self.origin + Vec2::new(if side == Side::First { -across } else { across }, row * self.cell.y + self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fighter_has_a_place_of_its_own_on_the_field() {
        for (window, places) in [Vec2::new(1024.0, 600.0), Vec2::new(3840.0, 2160.0)]
            .into_iter()
            .flat_map(|size| [1, 2, 5, 12, 13, 50, 1000].map(|n| (size, n)))
        {
            let canvas = Canvas::fit(window, 1.0);
            let formation = Formation::new(places, &canvas, true);
            let feet: Vec<_> = (0..places).map(|place| formation.feet(Side::Second, place, places)).collect();
            assert!(places > 12 || !formation.is_compact);
            for (index, a) in feet.iter().enumerate() {
                assert!(
                    a.x + formation.size / 2.0 <= canvas.size.x
                        && a.y - formation.size >= Canvas::TOP_BAR
                        && a.y <= canvas.size.y - Canvas::BOTTOM_BAR
                );
                assert!(feet[..index].iter().all(|b| (*a - *b).abs().max_element() >= formation.size), "{places}");
            }
        }
    }
}

//! Where each fighter stands, from one a side to a thousand.

use crate::{rules::Side, window::shared::Canvas};
use bevy::prelude::*;

/// The room under a figure for its name and hp.
const PLATE: f32 = 38.0;
/// Smaller figures than this have only an hp bar.
const NAMED: f32 = 62.0;

/// A line is in single file while its figures can be this large.
const SINGLE_FILE: f32 = 120.0;
/// The height of the shelf, with the gap under it.
const SHELF: f32 = 54.0;

/// The places of a line, the same for both teams but mirrored.
///
/// Each place is further back than the last. In a long line they step down through some rows in turn, and in a crowd
/// they fill a grid column by column.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Formation {
    /// The height of a figure.
    pub size: f32,
    pub cell: Vec2,
    pub is_compact: bool,
    /// Where the shelf's top is, and how wide the field.
    pub shelf: Vec2,
    /// Where the room for the lines begins.
    pub top: f32,
    rows: usize,
    /// The top of the grid, at the line between the teams.
    origin: Vec2,
    /// From that line to the first column.
    gap: f32,
}

/// What takes room above the lines.
#[derive(Clone, Copy)]
pub(super) struct Above {
    pub has_hints: bool,
    pub has_shelf: bool,
}

impl Formation {
    /// The one that shows `places` a side at the largest size.
    pub fn new(places: usize, canvas: &Canvas, above: Above) -> Self {
        let places = places.max(1);
        let shelf = Vec2::new(canvas.width(), Canvas::TOP_BAR + if above.has_hints { 46.0 } else { 8.0 });
        let top = shelf.y + if above.has_shelf { SHELF } else { 0.0 };
        let margin = canvas.width() * 0.02;
        let room = Vec2::new(canvas.width() * 0.47 - margin, canvas.size.y - top - Canvas::BOTTOM_BAR - 6.0);
        let grid = |rows: usize, is_compact: bool| {
            let columns =
                if is_compact { places.div_ceil(rows) as f32 } else { (places - 1) as f32 / rows as f32 + 1.0 };
            let cell = room / Vec2::new(columns, rows as f32);
            let size = (cell.x * 0.92).min(if is_compact { cell.y * 0.8 } else { cell.y - PLATE }).min(250.0);
            let cell = cell.min(Vec2::new(size * 1.45, size + PLATE + 8.0));
            let spare = room - cell * Vec2::new(columns, rows as f32);
            let origin = Vec2::new(canvas.width() / 2.0, top + spare.y * 0.8);
            Self {
                size,
                cell,
                is_compact,
                shelf,
                top,
                rows,
                origin,
                gap: canvas.width() * 0.03 + spare.x.max(0.0) * 0.4,
            }
        };
        let best = |is_compact| {
            let grids = (1..=places.min(64)).map(|rows| grid(rows, is_compact));
            grids.max_by(|a, b| a.size.total_cmp(&b.size)).unwrap_or_default()
        };
        let single_file =
            Some(grid(1, false)).filter(|single| single.size >= SINGLE_FILE * canvas.width() / canvas.size.x);
        single_file.or(Some(best(false)).filter(|named| named.size >= NAMED)).unwrap_or_else(|| best(true))
    }

    /// Where the feet are of the fighter in a place, counted from 0 at the front.
    pub fn feet(&self, side: Side, place: usize) -> Vec2 {
        let rows = self.rows.max(1);
        let column = if self.is_compact { (place / rows) as f32 } else { place as f32 / rows as f32 };
        let across = self.gap + (column + 0.5) * self.cell.x;
        let down = (place % rows) as f32 * self.cell.y + self.size;
        self.origin + Vec2::new(if side == Side::First { -across } else { across }, down)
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
            let formation = Formation::new(places, &canvas, Above { has_hints: true, has_shelf: false });
            let feet: Vec<_> = (0..places).map(|place| formation.feet(Side::Second, place)).collect();
            assert!(places > 12 || !formation.is_compact);
            assert!(formation.is_compact || feet.is_sorted_by(|a, b| a.x < b.x));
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

//! The size of the screen.

use bevy::prelude::*;

/// The screen in the units that layouts use: at least 1280 by 720, whatever the window's size.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Canvas {
    pub size: Vec2,
    /// The window's logical pixels to a unit.
    pub scale: f32,
    /// Its physical pixels to a unit.
    pub density: f32,
    /// The width that the workbench takes from the right.
    pub panel: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::fit(Self::LEAST, 1.0)
    }
}

impl Canvas {
    /// The height of the bar above the battlefield.
    pub const TOP_BAR: f32 = 100.0;
    /// The height of the bar below it.
    pub const BOTTOM_BAR: f32 = 156.0;
    const LEAST: Vec2 = Vec2::new(1280.0, 720.0);

    pub fn fit(window: Vec2, scale_factor: f32) -> Self {
        let window = window.max(Vec2::splat(64.0));
        let scale = (window / Self::LEAST).min_element();
        Self { size: window / scale, scale, density: scale * scale_factor, panel: 0.0 }
    }

    /// The width that is left for a battle.
    pub fn width(&self) -> f32 {
        self.size.x - self.panel
    }
}

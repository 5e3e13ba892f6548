//! Colours, fonts and the size of the screen.

mod icons;
mod widgets;

pub(super) use icons::{ability_icon, status_icon};
pub use widgets::Button;
pub(super) use widgets::*;

use crate::rules::Side;
use bevy::{asset::uuid_handle, prelude::*};

pub(super) const INK: Color = Color::srgb_u8(0x14, 0x11, 0x1f);
pub(super) const PANEL: Color = Color::srgb_u8(0x1b, 0x17, 0x2a);
pub(super) const RAISED: Color = Color::srgb_u8(0x2c, 0x26, 0x42);
pub(super) const LIT: Color = Color::srgb_u8(0x43, 0x3a, 0x62);
pub(super) const EDGE: Color = Color::srgb_u8(0x4a, 0x41, 0x68);
pub(super) const PAPER: Color = Color::srgb_u8(0xf3, 0xec, 0xdc);
pub(super) const MUTED: Color = Color::srgb_u8(0xad, 0xa5, 0xc4);
pub(super) const FAINT: Color = Color::srgb_u8(0x76, 0x6e, 0x90);
pub(super) const GOLD: Color = Color::srgb_u8(0xe8, 0xc1, 0x70);
pub(super) const GOOD: Color = Color::srgb_u8(0x8f, 0xe3, 0xa0);
pub(super) const BAD: Color = Color::srgb_u8(0xff, 0x7b, 0x7b);
pub(super) const WARD: Color = Color::srgb_u8(0xcf, 0xe6, 0xf7);

/// Blue against orange, which every common kind of colour blindness can tell apart.
pub(super) fn team_colour(side: Side) -> Color {
    [Color::srgb_u8(0x56, 0xb4, 0xf2), Color::srgb_u8(0xf5, 0x97, 0x3a)][side.index()]
}

pub(super) const BOLD: Handle<Font> = uuid_handle!("6f1d3c52-0b7e-4c1a-9d55-3a8e7b2f4c01");
pub(super) const SERIF: Handle<Font> = uuid_handle!("6f1d3c52-0b7e-4c1a-9d55-3a8e7b2f4c02");
pub(super) const MONO: Handle<Font> = uuid_handle!("6f1d3c52-0b7e-4c1a-9d55-3a8e7b2f4c03");

/// The screen in the units that layouts use: at least 1280 by 720, whatever the window's size.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) struct Canvas {
    pub size: Vec2,
    /// The window's logical pixels to a unit.
    pub scale: f32,
    /// Its physical pixels to a unit.
    pub density: f32,
    /// The width that the workbench takes from the right.
    pub panel: f32,
}

impl Canvas {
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

pub(super) fn plugin(app: &mut App) {
    let faces = [
        (Handle::default(), dejavu::sans_condensed::regular()),
        (BOLD, dejavu::sans_condensed::bold()),
        (SERIF, dejavu::serif_condensed::bold()),
        (MONO, dejavu::sans_mono::regular()),
    ];
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, bytes) in faces {
        // Only a handle with an index can be stale, and these have none.
        fonts.insert(&handle, Font::from_bytes(bytes.to_vec())).ok();
    }
    app.insert_resource(Canvas::fit(Canvas::LEAST, 1.0)).add_plugins(widgets::plugin);
}

//! Colours and fonts.

mod icons;
mod widgets;

pub(crate) use icons::{ability_icon, status_colour, status_icon};
pub use widgets::Button;
pub(crate) use widgets::*;

use crate::rules::Side;
use bevy::{asset::uuid_handle, prelude::*};

pub(crate) const INK: Color = Color::srgb_u8(0x14, 0x11, 0x1f);
pub(crate) const PANEL: Color = Color::srgb_u8(0x1b, 0x17, 0x2a);
pub(crate) const RAISED: Color = Color::srgb_u8(0x2c, 0x26, 0x42);
pub(crate) const LIT: Color = Color::srgb_u8(0x43, 0x3a, 0x62);
pub(crate) const EDGE: Color = Color::srgb_u8(0x4a, 0x41, 0x68);
pub(crate) const PAPER: Color = Color::srgb_u8(0xf3, 0xec, 0xdc);
pub(crate) const MUTED: Color = Color::srgb_u8(0xad, 0xa5, 0xc4);
pub(crate) const FAINT: Color = Color::srgb_u8(0x76, 0x6e, 0x90);
pub(crate) const GOLD: Color = Color::srgb_u8(0xe8, 0xc1, 0x70);
pub(crate) const GOOD: Color = Color::srgb_u8(0x8f, 0xe3, 0xa0);
pub(crate) const BAD: Color = Color::srgb_u8(0xff, 0x7b, 0x7b);
pub(crate) const WARD: Color = Color::srgb_u8(0xcf, 0xe6, 0xf7);

/// Blue against orange, which every common kind of colour blindness can tell apart.
pub(crate) fn team_colour(side: Side) -> Color {
    [Color::srgb_u8(0x56, 0xb4, 0xf2), Color::srgb_u8(0xf5, 0x97, 0x3a)][side.index()]
}

pub(crate) const BOLD: Handle<Font> = uuid_handle!("6f1d3c52-0b7e-4c1a-9d55-3a8e7b2f4c01");
pub(crate) const SERIF: Handle<Font> = uuid_handle!("6f1d3c52-0b7e-4c1a-9d55-3a8e7b2f4c02");
pub(crate) const MONO: Handle<Font> = uuid_handle!("6f1d3c52-0b7e-4c1a-9d55-3a8e7b2f4c03");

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
    app.add_plugins(widgets::plugin);
}

//! The pieces that screens are built from.

use super::{BOLD, EDGE, FAINT, GOLD, INK, LIT, PANEL, PAPER, RAISED, SERIF};
use crate::{
    rules::{Appearance, FighterId},
    window::shared::{Action, Focus, FrameSystems, art::Picture},
};
use bevy::prelude::*;

/// What children are spawned with.
pub type Ui<'a> = ChildSpawnerCommands<'a>;

/// Something that can be clicked.
#[derive(Component, Clone, Debug)]
pub struct Button {
    /// What it asks for.
    pub action: Action,
    pub(crate) look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Plain,
    /// The thing to do next, which has the focus at first.
    Primary,
    Selected,
    /// Dimmed. It may still be pointed at, to learn why.
    Off,
    /// Draws nothing, and the arrow keys pass it by.
    Bare,
}

impl Look {
    pub fn on_if(is_on: bool) -> Self {
        if is_on { Self::Plain } else { Self::Off }
    }

    pub fn selected_if(is_selected: bool) -> Self {
        if is_selected { Self::Selected } else { Self::Plain }
    }

    /// The colour of what is written on it.
    pub fn ink(self) -> Color {
        match self {
            Self::Primary => INK,
            Self::Selected => GOLD,
            Self::Off => FAINT,
            Self::Plain | Self::Bare => PAPER,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_buttons.in_set(FrameSystems::Animate));
}

fn paint_buttons(focus: Res<Focus>, mut buttons: Query<(&Button, &mut BackgroundColor, &mut BorderColor)>) {
    for (button, mut fill, mut border) in buttons.iter_mut().filter(|(button, ..)| button.look != Look::Bare) {
        let (inside, edge) = match (button.look, focus.0.as_ref() == Some(&button.action)) {
            (Look::Primary, true) => (GOLD.lighter(0.12), PAPER),
            (Look::Primary, false) => (GOLD, GOLD),
            (Look::Off, is_lit) => (RAISED.darker(0.008), if is_lit { FAINT } else { RAISED }),
            (Look::Selected, is_lit) => (LIT, if is_lit { PAPER } else { GOLD }),
            (_, true) => (LIT, PAPER),
            (_, false) => (RAISED, EDGE),
        };
        fill.set_if_neq(BackgroundColor(inside));
        border.set_if_neq(BorderColor::all(edge));
    }
}

/// Text cut to about the width of `most` Latin letters. Greek and Cyrillic ones are wider.
pub fn clip(text: &str, most: usize) -> String {
    let ends = text.char_indices().scan(0, |fifths, (at, letter)| {
        *fifths += if letter.is_alphabetic() && !letter.is_ascii() { 6 } else { 5 };
        Some((at, *fifths))
    });
    match ends.clone().find(|&(_, fifths)| fifths > 5 * most.saturating_sub(1)) {
        Some((at, _)) if ends.clone().any(|(_, fifths)| fifths > 5 * most) => format!("{}…", text[..at].trim_end()),
        _ => text.into(),
    }
}

/// A fighter's name cut to fit, with its id as in the journal if another has that name too.
pub fn numbered(name: &str, id: FighterId, namesakes: usize, most: usize) -> String {
    let number = if namesakes > 1 { format!(" #{id}") } else { String::new() };
    clip(name, most.saturating_sub(number.len())) + &number
}

/// A number in at most five characters.
pub fn brief(number: i64) -> String {
    let units = [(1_000_000_000_000, 'T'), (1_000_000_000, 'G'), (1_000_000, 'M'), (1_000, 'k')];
    units
        .into_iter()
        .find(|unit| number >= unit.0 * if unit.1 == 'k' { 100 } else { 10 })
        .map_or_else(|| number.to_string(), |(size, letter)| format!("{}{letter}", number / size))
}

pub fn lettering<T: Into<String>>(font: Handle<Font>, words: T, size: f32, colour: Color) -> impl Bundle + use<T> {
    (Text::new(words), TextFont::from_font_size(size).with_font(font), TextColor(colour), Pickable::IGNORE)
}

pub fn text(words: impl AsRef<str>, size: f32, colour: Color) -> impl Bundle {
    lettering(Handle::default(), words.as_ref().to_string(), size, colour)
}

pub fn bold(words: impl AsRef<str>, size: f32, colour: Color) -> impl Bundle {
    lettering(BOLD, words.as_ref().to_string(), size, colour)
}

pub fn heading(words: impl AsRef<str>, size: f32) -> impl Bundle {
    lettering(SERIF, words.as_ref().to_string(), size, GOLD)
}

/// Keeps text legible over a picture.
pub fn shadow(offset: f32) -> TextShadow {
    TextShadow { offset: Vec2::splat(offset), color: INK }
}

pub fn sized(width: f32, height: f32) -> Node {
    Node { width: px(width), height: px(height), flex_shrink: 0.0, ..default() }
}

/// A box whose top left corner is at a place in its parent.
pub fn placed(corner: Vec2, size: Vec2) -> Node {
    Node { position_type: PositionType::Absolute, left: px(corner.x), top: px(corner.y), ..sized(size.x, size.y) }
}

/// A box over the whole of its parent.
pub fn cover() -> Node {
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() }
}

pub fn row(gap: f32) -> Node {
    Node { column_gap: px(gap), align_items: AlignItems::Center, ..default() }
}

pub fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

pub fn centred(node: Node) -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..node }
}

/// Pushes what comes after it to the far end.
pub fn spacer() -> impl Bundle {
    (grown(default()), Pickable::IGNORE)
}

/// Takes up whatever room is left.
pub fn grown(node: Node) -> Node {
    Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), min_height: px(0), ..node }
}

pub fn rounded(radius: f32, node: Node) -> Node {
    Node { border_radius: BorderRadius::all(px(radius)), ..node }
}

pub fn icon(name: &'static str, size: f32, colour: Color) -> impl Bundle {
    (sized(size, size), Picture::icon(name, size).tinted(colour))
}

pub fn portrait(art: &Appearance, name: &str, size: f32) -> impl Bundle + use<> {
    (sized(size, size), Picture::creature(art, name, size))
}

/// An icon and a few words.
pub fn fact(name: &'static str, words: String, size: f32, colour: Color) -> impl Bundle {
    (row(size / 3.5), Pickable::IGNORE, children![icon(name, size + 1.0, colour), text(words, size, PAPER)])
}

pub fn panel(padding: f32, node: Node) -> impl Bundle {
    let node = Node { padding: UiRect::all(px(padding)), border: UiRect::all(px(1)), ..rounded(10.0, node) };
    (node, BackgroundColor(PANEL), BorderColor::all(EDGE))
}

/// A button of any shape, for the caller to fill.
pub fn pressable(action: Action, look: Look, node: Node) -> impl Bundle {
    (
        Button { action, look },
        Node { border: UiRect::all(px(if look == Look::Bare { 0.0 } else { 1.5 })), ..rounded(7.0, node) },
    )
}

pub fn button(label: &str, action: Action, look: Look) -> impl Bundle + use<> {
    let node = Node { height: px(38), padding: UiRect::horizontal(px(16)), flex_shrink: 0.0, ..centred(default()) };
    (pressable(action, look, node), children![lettering(BOLD, label.to_string(), 15.0, look.ink())])
}

pub fn icon_button(name: &'static str, action: Action, look: Look, size: f32) -> impl Bundle {
    (pressable(action, look, centred(sized(size, size))), children![icon(name, size * 0.55, look.ink())])
}

/// A bar that is filled to a share of its width.
pub fn meter(share: f32, colour: Color, node: Node) -> impl Bundle {
    let fill =
        (rounded(3.0, Node { width: percent(100.0 * share.clamp(0.0, 1.0)), ..default() }), BackgroundColor(colour));
    (rounded(3.0, node), BackgroundColor(INK), children![fill])
}

/// Replaces an entity's children.
pub fn refill(commands: &mut Commands, entity: Entity, fill: impl FnOnce(&mut Ui)) {
    commands.entity(entity).despawn_related::<Children>().with_children(fill);
}

#[cfg(test)]
mod tests {
    use super::clip;

    #[test]
    fn long_text_ends_in_an_ellipsis_and_wide_letters_sooner() {
        assert_eq!([clip("Dire wolf", 9), clip("Dire wolf", 6), clip("Волкодав", 8)], ["Dire wolf", "Dire…", "Волко…"]);
    }
}

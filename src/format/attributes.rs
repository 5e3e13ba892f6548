//! What the format's fields say of themselves, beyond their types.

use bevy::reflect::Reflect;

/// The least and the most that a number may be.
#[derive(Reflect)]
pub(super) struct Between(pub i64, pub i64);

/// The most items in a list, where that is fewer than usual.
#[derive(Reflect)]
pub(super) struct AtMost(pub usize);

/// A list that must be written, if only as `[]`.
#[derive(Reflect)]
pub(super) struct Required;

/// The default of a field as RON, so that a path can lead into it.
#[derive(Reflect)]
pub(super) struct Usually(pub &'static str);

/// What a number is if it is left out, so that a relative change has somewhere to start.
#[derive(Reflect)]
pub(super) struct ByDefault(pub i64);

/// An enum that is written without its variants' names: as a number, or as text.
#[derive(Reflect)]
pub(super) struct Untagged;

/// What a text is for.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TextUse {
    /// It is short and not blank.
    #[default]
    Name,
    /// A description or a hint.
    Prose,
    /// A file, relative to the one that names it, or `builtin:NAME`.
    Path,
    /// A formula, which has limits of its own.
    Formula,
}

/// Whether a field can be left out of the file.
pub(super) fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

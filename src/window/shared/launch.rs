//! The command line's part in the window.

use crate::scenario::Origin;
use bevy::prelude::*;

/// What the command line asked the window for.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    /// The file to open, in place of the menu.
    pub origin: Option<Origin>,
    /// The seed of its battle.
    pub seed: Option<u64>,
    /// Values to change in it, by path.
    pub set: Vec<(String, String)>,
}

impl Launch {
    /// `--seed` and `--set`, which are only for the file that was named with them.
    pub(crate) fn options_for(&self, origin: &Origin) -> Self {
        if self.origin.as_ref() == Some(origin) { self.clone() } else { Self::default() }
    }
}

//! Short messages for the player.

use bevy::prelude::*;

#[derive(Message, Clone)]
pub(crate) struct Notice {
    pub words: String,
    pub is_bad: bool,
}

impl Notice {
    pub fn good(words: String) -> Self {
        Self { words, is_bad: false }
    }

    pub fn bad(words: String) -> Self {
        Self { words, is_bad: true }
    }
}

impl From<crate::scenario::Error> for Notice {
    fn from(error: crate::scenario::Error) -> Self {
        Self::bad(error.into_message())
    }
}

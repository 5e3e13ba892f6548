//! Small versioned files, for progress and settings. A damaged one is set aside, never overwritten.

use crate::scenario::{Error, Origin, write_atomically};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::path::PathBuf;

const VERSION: u32 = 1;

/// The place of one saved value.
#[derive(Clone, Debug)]
pub struct Store {
    path: PathBuf,
    /// Set if a file there could be neither read nor moved.
    is_blocked: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save")]
struct Stored<T> {
    version: u32,
    data: T,
}

impl Store {
    /// A store in this file.
    pub fn new(path: PathBuf) -> Self {
        Self { path, is_blocked: false }
    }

    /// The saved value, if there is one. One that cannot be read, or that `is_sound` rejects, is moved to a free
    /// name beside it, and the error says where.
    pub fn load<T: DeserializeOwned>(&mut self, is_sound: impl FnOnce(&T) -> bool) -> Result<Option<T>, Error> {
        if self.path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let text = Origin::File(self.path.clone()).read().map(|text| text.text).unwrap_or_default();
        let version = ron::from_str::<Stored<serde::de::IgnoredAny>>(&text).map_or(VERSION, |stored| stored.version);
        let why = match ron::from_str::<Stored<T>>(&text) {
            _ if version != VERSION => "comes from a newer Fray",
            Ok(stored) if is_sound(&stored.data) => return Ok(Some(stored.data)),
            Ok(_) => "no longer fits its campaign",
            Err(_) => "is damaged",
        };
        let mut names = (1..).map(|number| self.path.with_extension(format!("damaged-{number}.ron")));
        let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        let moved = std::fs::rename(&self.path, &aside);
        self.is_blocked = moved.is_err();
        Err(Error::new(match moved {
            Ok(()) => format!("A saved file {why}. It has been set aside as {}", aside.display()),
            Err(error) => format!("{} {why}, and could not be set aside: {error}", self.path.display()),
        }))
    }

    /// Replaces the saved value in one step.
    pub fn save(&self, data: &impl Serialize) -> Result<(), Error> {
        if self.is_blocked {
            return Err(Error::new(format!(
                "not saved, since that would overwrite the unreadable {}",
                self.path.display()
            )));
        }
        let text = ron::ser::to_string_pretty(&Stored { version: VERSION, data }, ron::ser::PrettyConfig::new())
            .map_err(Error::new)?;
        // If the folder cannot be made, the write says so.
        self.path.parent().map(std::fs::create_dir_all);
        write_atomically(&self.path, text.as_bytes())
    }
}

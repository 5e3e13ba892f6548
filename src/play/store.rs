//! Small versioned files, for progress and settings. One that cannot be used is never overwritten.

use crate::scenario::{Error, Origin, write_atomically};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

/// The place of one saved value.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save")]
struct Stored<T> {
    version: u32,
    data: T,
}

/// All that every version has in common.
#[derive(Deserialize)]
#[serde(rename = "Save")]
struct Versioned {
    version: u32,
}

/// What is at a store's path.
pub(super) enum Contents<T> {
    Nothing,
    Value(T),
    Damaged,
}

impl Store {
    /// A store in this file.
    pub fn new(path: PathBuf) -> Self {
        Self { path }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The saved value, if there is one. A damaged file is moved to a free name beside it, and the error says where.
    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>, Error> {
        match self.read()? {
            Contents::Nothing => Ok(None),
            Contents::Value(value) => Ok(Some(value)),
            Contents::Damaged => {
                let aside = self.set_aside("damaged")?;
                Err(Error::new(format!("A saved file is damaged. It has been set aside as {}", aside.display())))
            }
        }
    }

    /// Replaces the saved value in one step, unless what is there may be of use to another Fray.
    pub fn save<T: Serialize + DeserializeOwned>(&self, data: &T) -> Result<(), Error> {
        if let Contents::Damaged = self.read::<T>()? {
            self.set_aside("damaged")?;
        }
        let stored = Stored { version: VERSION, data };
        let text = ron::ser::to_string_pretty(&stored, ron::ser::PrettyConfig::new()).map_err(Error::new)?;
        // If the folder cannot be made, the write says so.
        self.path.parent().map(std::fs::create_dir_all);
        write_atomically(&self.path, text.as_bytes())
    }

    /// Looks at the file and changes nothing. The error is why it must be left alone.
    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<Contents<T>, Error> {
        let leave = |why: String| {
            Error::new(format!("{} {why}. It is left as it is, and nothing is saved to it.", self.path.display()))
        };
        if self.path.symlink_metadata().is_err() {
            return Ok(Contents::Nothing);
        }
        std::fs::File::open(&self.path).map_err(|error| leave(format!("cannot be read: {error}")))?;
        let text = Origin::File(self.path.clone()).read().map(|text| text.text).unwrap_or_default();
        if let Ok(Versioned { version }) = ron::from_str(&text)
            && version > VERSION
        {
            return Err(leave(format!("comes from a newer Fray (format {version}; this one reads {VERSION})")));
        }
        Ok(match ron::from_str(&text) {
            Ok(Stored { version: VERSION, data }) => Contents::Value(data),
            _ => Contents::Damaged,
        })
    }

    /// Moves the file to `NAME.LABEL-N.ron`.
    pub(super) fn set_aside(&self, label: &str) -> Result<PathBuf, Error> {
        let mut names = (1..).map(|number| self.path.with_extension(format!("{label}-{number}.ron")));
        let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        match std::fs::rename(&self.path, &aside) {
            Ok(()) => Ok(aside),
            Err(error) => {
                Err(Error::new(format!("{} is {label}, and cannot be set aside: {error}", self.path.display())))
            }
        }
    }
}

/// A title as part of a file's name.
pub(crate) fn slug(title: &str) -> String {
    let words: Vec<_> = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "battle".into() } else { words.join("-").to_lowercase().chars().take(40).collect() }
}

//! Writing files so that a crash or a full disk loses nothing.

use super::{Error, Origin, Sources};
use atomic_write_file::AtomicWriteFile;
use std::{fs, io, io::Write, path::Path};

fn failure(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {error}", path.display()))
}

/// Replaces a file in one step, keeping its permissions and any link to it.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || match fs::metadata(path) {
        // A pipe or a device, such as /dev/stdout, has nothing to lose and must not be replaced.
        Ok(found) if !found.is_file() => fs::write(path, bytes),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        _ => {
            let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
            file.write_all(bytes)?;
            file.commit()
        }
    };
    write().map_err(|error| failure(path, error))
}

/// Writes a whole new file in one step, and never over another.
pub(crate) fn create_new(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| folder.iter().next().is_some()).unwrap_or(Path::new("."));
    let write = || {
        let mut file = tempfile::Builder::new().make_in(folder, |temporary| fs::File::create_new(temporary))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| {
        if error.kind() == io::ErrorKind::AlreadyExists {
            failure(path, "it already exists")
        } else {
            failure(path, error)
        }
    })
}

impl Sources {
    /// Whether any file's text differs from that in `saved`.
    pub fn differ_from(&self, saved: &Self) -> bool {
        !self.documents().map(|document| &document.source).eq(saved.documents().map(|document| &document.source))
    }

    /// Writes the files that have been edited since `saved` was read, if they still load and nobody else has
    /// changed them. Returns what is then on disk.
    pub fn save(&self, saved: &Self) -> Result<Self, Error> {
        self.compile()?;
        let saved = saved.as_read.as_deref().unwrap_or(saved);
        let mut writes = Vec::new();
        for (edited, old) in self.documents().zip(saved.documents()).filter(|(edited, old)| edited.source != old.source)
        {
            let Origin::File(path) = &old.origin else {
                return Err(Error::new(format!("{} is not a file of yours: save a copy instead", old.origin)));
            };
            if old.origin.read()? != old.source {
                return Err(failure(path, "it has changed on disk since it was loaded"));
            }
            writes.push((path, edited.source.to_bytes()));
        }
        writes.into_iter().try_for_each(|(path, bytes)| write_atomically(path, &bytes))?;
        Ok(Self { as_read: None, ..self.clone() })
    }
}

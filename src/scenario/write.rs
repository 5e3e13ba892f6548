//! Writing files so that a crash or a full disk loses nothing.

use super::{Error, Origin, Sources};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use std::{fs, io, io::Write, path::Path};

fn failure(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {error}", path.display()))
}

/// Refuses a path that no write could succeed at.
pub(crate) fn check_writable(path: &Path) -> Result<(), Error> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(failure(path, "it is a folder")),
        Ok(found) if found.is_file() && found.permissions().readonly() => Err(failure(path, "the file is read-only")),
        Err(_) if !folder_of(path).is_dir() => Err(failure(path, "there is no such folder")),
        _ => Ok(()),
    }
}

/// The folder that a file is in, or would be.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| folder.iter().next().is_some()).unwrap_or(Path::new("."))
}

/// What is at a path that is to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// A file of its own, or nothing yet.
    File,
    /// The file that standard output has been sent to.
    Stdout,
    /// The file that standard error has been sent to.
    Stderr,
    /// A pipe, a device, or a file that the shell has opened, such as `/dev/fd/3`.
    Stream,
}

impl Destination {
    pub fn of(path: &Path) -> Self {
        let Ok(found) = fs::metadata(path) else { return Self::File };
        if !found.is_file() {
            return Self::Stream;
        }
        let file = Handle::from_path(path).ok();
        let is = |stream: io::Result<Handle>| file.is_some() && stream.ok() == file;
        if is(Handle::stdout()) {
            Self::Stdout
        } else if is(Handle::stderr()) {
            Self::Stderr
        } else if same_file::is_same_file(folder_of(path), "/dev/fd").unwrap_or(false) {
            Self::Stream
        } else {
            Self::File
        }
    }
}

/// Replaces a file in one step, keeping its permissions and any link to it. A stream is added to instead.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    check_writable(path)?;
    let written = match Destination::of(path) {
        Destination::File => replace(path, bytes),
        Destination::Stdout => append(io::stdout(), bytes),
        Destination::Stderr => append(io::stderr(), bytes),
        Destination::Stream => fs::File::options().append(true).open(path).and_then(|stream| append(stream, bytes)),
    };
    written.map_err(|error| failure(path, error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}

fn append(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        // Its reader has had all that it wanted.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a whole new file in one step, and never over another.
pub(crate) fn create_new(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut file =
            tempfile::Builder::new().make_in(folder_of(path), |temporary| fs::File::create_new(temporary))?;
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
        !self.documents().map(|document| document.stored()).eq(saved.documents().map(|document| document.stored()))
    }

    /// The files whose text has been edited since `saved` was read.
    pub(crate) fn changed_since<'a>(&'a self, saved: &'a Self) -> impl Iterator<Item = &'a Origin> {
        let pairs = self.documents().zip(saved.documents());
        pairs.filter(|(edited, old)| edited.stored() != old.stored()).map(|(edited, _)| &edited.origin)
    }

    /// Writes the files that have been edited since `saved` was read, if they still load and nobody else has
    /// changed them. Returns what is then on disk.
    pub fn save(&self, saved: &Self) -> Result<Self, Error> {
        self.compile()?;
        let saved = saved.as_read.as_deref().unwrap_or(saved);
        let mut writes = Vec::new();
        for (edited, old) in
            self.documents().zip(saved.documents()).filter(|(edited, old)| edited.stored() != old.stored())
        {
            let Origin::File(path) = &old.origin else {
                return Err(Error::new(format!("{} is not a file of yours: save a copy instead", old.origin)));
            };
            if old.origin.read()? != *old.stored() {
                return Err(failure(path, "it has changed on disk since it was loaded"));
            }
            check_writable(path)?;
            writes.push((path, edited.stored().to_bytes()));
        }
        writes.into_iter().try_for_each(|(path, bytes)| write_atomically(path, &bytes))?;
        Ok(Self { as_read: None, ..self.clone() })
    }
}

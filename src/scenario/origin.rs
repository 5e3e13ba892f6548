//! Where text comes from, and how its bytes become text.

use super::{Error, assets, unknown};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

const MIB: usize = 1 << 20;
/// The largest scenario, library, campaign or duel.
const FILE_BYTES: usize = 16 * MIB;
/// The largest replay.
pub(crate) const REPLAY_BYTES: usize = 128 * MIB;

/// The source of a file's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A file on disk.
    File(PathBuf),
    /// A file built into the binary, by its path under `assets/`.
    BuiltIn(PathBuf),
    /// Standard input.
    Stdin,
    /// Text that a program made: its name, and what its relative paths start from.
    Made(String, Option<Box<Origin>>),
}

impl Origin {
    /// A path as typed: `-`, `builtin:NAME` or a file.
    pub fn parse(path: &Path) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self::Stdin);
        }
        let Some(name) = path.to_str().and_then(|path| path.strip_prefix("builtin:")) else {
            return Ok(Self::File(path.into()));
        };
        let documents = assets::documents();
        let found = documents.iter().find(|document| document.0.eq_ignore_ascii_case(name));
        let names = documents.iter().map(|document| document.0);
        found
            .map(|document| Self::BuiltIn(document.1.into()))
            .ok_or_else(|| Error::new(unknown("built-in file", name, names)))
    }

    pub(crate) fn made(name: &str) -> Self {
        Self::Made(super::printable(name), None)
    }

    /// What a path in this file refers to.
    pub(crate) fn sibling(&self, path: &str) -> Result<Self, Error> {
        // A file written on Windows works everywhere.
        let beside = |file: &Path| file.parent().unwrap_or(Path::new("")).join(path.replace('\\', "/"));
        match self {
            _ if path.starts_with("builtin:") => Self::parse(Path::new(path)),
            Self::File(file) => Ok(Self::File(beside(file))),
            Self::BuiltIn(file) => Ok(Self::BuiltIn(beside(file))),
            Self::Made(_, Some(origin)) => origin.sibling(path),
            Self::Stdin | Self::Made(_, None) => Ok(Self::File(beside(Path::new("")))),
        }
    }

    /// The same for every path that leads to one file.
    pub(crate) fn identity(&self) -> Self {
        match self {
            Self::File(path) => Self::File(path.canonicalize().unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        }
    }

    /// The file on disk whose change would change this text.
    pub fn on_disk(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path.clone()),
            Self::BuiltIn(path) => assets::on_disk(path),
            Self::Stdin | Self::Made(..) => None,
        }
    }

    /// The file's name without its folder or extension.
    pub(crate) fn stem(&self) -> String {
        match self {
            Self::File(path) | Self::BuiltIn(path) => {
                super::printable(&path.file_stem().unwrap_or_default().to_string_lossy())
            }
            other => other.to_string(),
        }
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Stdin => Box::new(io::stdin()),
            Self::BuiltIn(path) => return assets::read(path).map(Into::into),
            Self::Made(..) => return Err(io::ErrorKind::NotFound.into()),
        };
        let mut bytes = Vec::new();
        source.take(REPLAY_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn read(&self) -> Result<Text, Error> {
        let bytes = self.bytes().map_err(|error| Error::new(format!("cannot read {self}: {error}")))?;
        let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
        let text = Text { text: text.into(), marked: Encoding::for_bom(&bytes).map(|_| encoding) };
        let limit = if text.is_replay() { REPLAY_BYTES } else { FILE_BYTES };
        if bytes.len() > limit {
            return Err(Error::new(format!("{self} is too large: the limit is {} MiB", limit / MIB)));
        }
        match text.text.find(|letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER) {
            Some(at) => Err(Error::at(self, &text.text, at..at, "this file is not UTF-8 text: save it as UTF-8")),
            None => Ok(text),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&super::printable(&path.to_string_lossy())),
            Self::BuiltIn(_) => write!(f, "builtin:{}", self.stem()),
            Self::Stdin => f.write_str("<stdin>"),
            Self::Made(name, _) => f.write_str(name),
        }
    }
}

/// A file's text, and how to write it back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Text {
    pub text: String,
    /// The encoding that its byte-order mark named.
    pub marked: Option<&'static Encoding>,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { text: text.into(), marked: None }
    }
}

impl Text {
    pub fn is_replay(&self) -> bool {
        let mut lines = self.text.lines().map(str::trim);
        lines.find(|line| !line.is_empty() && !line.starts_with("//")).is_some_and(|line| line.starts_with("Replay"))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text = format!("{}{}", if self.marked.is_some() { "\u{feff}" } else { "" }, self.text);
        match self.marked {
            Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

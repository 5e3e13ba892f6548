//! The files of `assets/`, built into the binary.

use include_dir::{Dir, include_dir};
use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::OnceLock,
};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A checkout's `assets/`, which is read in place of the built-in copies so that edits reload.
pub(crate) static CHECKOUT: OnceLock<PathBuf> = OnceLock::new();

/// Where an asset is on disk, if assets are read from a checkout.
pub(crate) fn on_disk(path: &Path) -> Option<PathBuf> {
    CHECKOUT.get().map(|checkout| checkout.join(path))
}

/// The bytes of an asset.
pub(crate) fn read(path: &Path) -> std::io::Result<Cow<'static, [u8]>> {
    match on_disk(path) {
        Some(path) => std::fs::read(path).map(Cow::Owned),
        None => ASSETS.get_file(path).map(|file| file.contents().into()).ok_or(std::io::ErrorKind::NotFound.into()),
    }
}

/// The name and path of each file in a folder with an extension, by name.
pub(crate) fn list(folder: &str, extension: &str) -> Vec<(&'static str, &'static Path)> {
    let folder = if folder.is_empty() { Some(&ASSETS) } else { ASSETS.get_dir(folder) };
    let paths = folder.into_iter().flat_map(Dir::files).map(include_dir::File::path);
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .filter_map(|path| Some((path.file_stem()?.to_str()?, path)))
        .collect();
    files.sort();
    files
}

/// Every `builtin:NAME`: the puzzles, the other scenarios, the kits, then the library, campaign and starter.
pub(crate) fn documents() -> Vec<(&'static str, &'static Path)> {
    ["puzzles", "scenarios", "kits", ""].into_iter().flat_map(|folder| list(folder, "ron")).collect()
}

/// The names of the backdrops.
pub(crate) fn backdrops() -> Vec<&'static str> {
    list("backdrops", "svg").into_iter().filter_map(|(name, _)| name.strip_suffix("-sky")).collect()
}

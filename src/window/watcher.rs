//! Hearing that a file has been saved, wherever it is and however the editor does it.

use super::shared::job::wake;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _, event::AccessKind, event::AccessMode};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

/// How long a file must be left alone before it is read, since some editors save in several steps.
const QUIET: Duration = Duration::from_millis(40);

/// What has been touched, and when last.
type Touched = Option<(BTreeSet<PathBuf>, Instant)>;

/// Watches the folders of some files, and only those, so a rename over a file is heard and a home folder is cheap.
#[derive(Default)]
pub(super) struct Watcher {
    system: Option<Mutex<RecommendedWatcher>>,
    touched: Arc<Mutex<Touched>>,
}

/// A path as the system will report it: its nearest folder that exists, resolved, and then the whole of it.
fn anchor(file: &Path) -> Option<(PathBuf, PathBuf)> {
    let file = std::path::absolute(file).ok()?;
    let folder = file.ancestors().skip(1).find(|folder| folder.is_dir())?;
    let resolved = folder.canonicalize().ok()?;
    Some((resolved.clone(), resolved.join(file.strip_prefix(folder).ok()?)))
}

impl Watcher {
    /// Watches these files in place of any others. A link is watched at both its ends.
    pub fn watch(&mut self, files: &[PathBuf]) -> Result<(), notify::Error> {
        let ends = files.iter().flat_map(|file| [Some(file.clone()), file.canonicalize().ok()]).flatten();
        let (folders, files): (BTreeSet<_>, BTreeSet<_>) = ends.filter_map(|file| anchor(&file)).unzip();
        let touched = self.touched.clone();
        let mut system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_write = |kind: &EventKind| {
                !kind.is_access() || *kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
            };
            let paths = event.into_iter().filter(|event| is_write(&event.kind)).flat_map(|event| event.paths);
            for path in paths.filter(|path| files.iter().any(|file| file.starts_with(path))) {
                if let Ok(mut touched) = touched.lock() {
                    let (paths, when) = touched.get_or_insert((BTreeSet::new(), Instant::now()));
                    paths.insert(path);
                    *when = Instant::now();
                }
                wake();
            }
        })?;
        let watched = folders.iter().try_for_each(|folder| system.watch(folder, RecursiveMode::NonRecursive));
        self.system = Some(Mutex::new(system));
        watched
    }

    /// Whether a save seems to be under way.
    pub fn has_pending_change(&self) -> bool {
        self.touched.lock().is_ok_and(|touched| touched.is_some())
    }

    /// The files that have been saved, once they are quiet.
    pub fn saved(&self) -> Option<BTreeSet<PathBuf>> {
        self.touched.lock().ok()?.take_if(|(_, when)| when.elapsed() >= QUIET).map(|(paths, _)| paths)
    }
}

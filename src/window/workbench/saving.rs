//! Writing the workbench's edits to disk.

use super::Workbench;
use crate::{
    play::slug,
    scenario::{Error, Origin},
};
use std::path::{Path, PathBuf};

impl Workbench {
    /// Whether the scenario is a file of the user's, which can be saved in place.
    pub(super) fn has_file(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| matches!(saved.origin(), Origin::File(_)))
    }

    /// Writes the changed values into the scenario's files, unless those have changed meanwhile.
    pub fn save(&mut self) -> Result<(), Error> {
        let Some((scenario, saved)) = self.scenario.as_ref().zip(self.saved.as_mut()) else { return Ok(()) };
        *saved = scenario.sources.save(saved)?;
        self.has_written = true;
        Ok(())
    }

    /// A free name for a copy: beside the file, or else in `folder`.
    pub(super) fn copy_path(&self, folder: &Path) -> PathBuf {
        let Some(scenario) = &self.scenario else { return folder.into() };
        let (folder, stem) = match scenario.sources.origin() {
            origin @ Origin::File(path) => (path.parent().unwrap_or(folder), origin.stem()),
            _ => (folder, slug(&scenario.name)),
        };
        let mut paths = (1..).map(|number| {
            folder.join(if number == 1 { format!("{stem}.ron") } else { format!("{stem}-{number}.ron") })
        });
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    /// Writes the scenario as a new file, which stands alone if it used any file of the user's.
    pub(super) fn save_copy(&mut self, path: &Path) -> Result<(), Error> {
        let Some(scenario) = &self.scenario else { return Ok(()) };
        // If the folder cannot be made, the write says so.
        path.parent().map(std::fs::create_dir_all);
        scenario.save_copy(path)?;
        // The copy is about to be loaded in this one's place.
        self.saved = None;
        self.scenario = None;
        Ok(())
    }
}

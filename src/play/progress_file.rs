//! Where a campaign's progress is saved, and finding it again after the campaign has moved.

use super::{
    CampaignProgress,
    store::{Contents, Store, slug},
};
use crate::{
    rules::Name,
    scenario::{Campaign, Error, Origin},
};
use serde::{Deserialize, Serialize};
use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

/// Which campaign file some progress is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Owner {
    path: String,
    name: Name,
    battles: Vec<Name>,
}

impl Owner {
    /// `None` for a campaign that is no file, and so cannot move.
    fn of(campaign: &Campaign) -> Option<Self> {
        let Origin::File(path) = campaign.sources.origin().identity() else { return None };
        let battles = campaign.battles.iter().map(|battle| battle.name.clone()).collect();
        Some(Self { path: path.to_string_lossy().into(), name: campaign.name.clone(), battles })
    }

    /// Whether this file has gone, and another looks like it. A copy beside its original has its own progress.
    fn has_moved_to(&self, other: &Self) -> bool {
        !Path::new(&self.path).exists() && (self.name == other.name || self.battles == other.battles)
    }
}

/// The saved progress of one campaign.
#[derive(Clone, Debug)]
pub struct ProgressFile {
    store: Store,
    owner: Option<Owner>,
    /// Whether the file holds progress that does not fit the campaign as it is now.
    is_unfit: bool,
}

impl ProgressFile {
    /// The file in `folder` for a campaign.
    pub fn new(folder: &Path, campaign: &Campaign) -> Self {
        let stem = slug(&campaign.sources.origin().stem());
        let name = match campaign.sources.origin().identity() {
            Origin::File(path) => format!("{stem}-{:08x}.ron", hash(&path)),
            Origin::BuiltIn(_) | Origin::Stdin | Origin::Made(..) => format!("{stem}.ron"),
        };
        Self { store: Store::new(folder.join(name)), owner: Owner::of(campaign), is_unfit: false }
    }

    /// The saved progress, if there is any. The error says why it cannot be used, and what has become of it.
    pub fn load(&mut self, campaign: &Campaign) -> Result<Option<CampaignProgress>, Error> {
        let Some(mut progress) = self.store.load::<CampaignProgress>()?.or_else(|| self.take_over(campaign)) else {
            return Ok(None);
        };
        if let Err(why) = progress.check_fit(campaign) {
            self.is_unfit = true;
            return Err(Error::new(format!(
                "Your progress does not fit this campaign as it is now ({}). It is kept for when the campaign is \
                 mended, and set aside only if you play on from the start.",
                why.into_message()
            )));
        }
        if progress.owner.take() != self.owner {
            // This only lets it be found after a move. If the folder cannot be written, the next save says so.
            self.save(&progress).ok();
        }
        Ok(Some(progress))
    }

    /// Saves progress. If that of another state of the campaign had to make way, it returns where that now is.
    pub fn save(&mut self, progress: &CampaignProgress) -> Result<Option<PathBuf>, Error> {
        let must_make_way = self.is_unfit && self.store.path().exists();
        let aside = if must_make_way { Some(self.store.set_aside("outdated")?) } else { None };
        self.is_unfit = false;
        let mut owned = progress.clone();
        owned.owner.clone_from(&self.owner);
        self.store.save(&owned).map(|()| aside)
    }

    /// The latest progress that was saved for this campaign under another path.
    fn take_over(&self, campaign: &Campaign) -> Option<CampaignProgress> {
        let owner = self.owner.as_ref()?;
        for path in saves_by_age(self.store.path().parent()?) {
            let Ok(Contents::Value(progress)) = Store::new(path.clone()).read::<CampaignProgress>() else { continue };
            match &progress.owner {
                Some(old) if old.has_moved_to(owner) && progress.check_fit(campaign).is_ok() => {
                    // If it cannot be moved, it is copied when it is next saved.
                    std::fs::rename(&path, self.store.path()).ok();
                    return Some(progress);
                }
                // It does not say whose it is, so it is copied, and its owner loses nothing.
                None if file_stem_in(&path) == file_stem_in(self.store.path())
                    && progress.check_fit(campaign).is_ok() =>
                {
                    return Some(progress);
                }
                _ => {}
            }
        }
        None
    }
}

/// Stored files are named by this, so it must never change.
fn hash(path: &Path) -> u32 {
    let bytes = path.as_os_str().as_encoded_bytes();
    bytes.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

/// The name of the campaign file that a save is for, if it is a save for a file and has not been set aside.
fn file_stem_in(save: &Path) -> Option<&str> {
    let (stem, hash) = save.file_name()?.to_str()?.strip_suffix(".ron")?.rsplit_once('-')?;
    (hash.len() == 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(stem)
}

/// The saves of campaign files, the newest first.
fn saves_by_age(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut saves: Vec<_> = paths.filter(|path| file_stem_in(path).is_some()).collect();
    saves.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|found| found.modified()).ok()));
    saves
}

//! What a file turns out to hold.

use super::{Campaign, Check, Error, Expectation, Origin, Sources};
use crate::format;
use crate::rules::{Ai, Appearance, Definitions, Name, Rules, Setup};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A battle as a designer wrote it.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its title, or else its file's name.
    pub name: Name,
    /// A sentence or two about it.
    pub about: Name,
    /// What the rules need.
    pub setup: Arc<Setup>,
    /// What `fray test` checks.
    pub expect: Vec<Expectation>,
    /// The text that it came from.
    pub sources: Sources,
    /// The built-in place that the window draws behind it.
    pub backdrop: Option<Name>,
    /// Advice for the player, one piece a turn.
    pub hints: Vec<Name>,
}

impl Scenario {
    /// Loads a file, or `builtin:NAME`, or standard input for `-`.
    ///
    /// ```
    /// let scenario = fray::Scenario::open("builtin:team-battle")?;
    /// let last = fray::battle::Headless::new(scenario.setup, 0).last();
    /// assert!(matches!(last, Some(fray::rules::Event::End { rounds: 2, .. })));
    /// # Ok::<(), fray::scenario::Error>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Sources::open(Origin::parse(path.as_ref())?)?.scenario()
    }

    /// The files that its `Log` expectations compare with.
    pub fn golden_logs(&self) -> Vec<Origin> {
        self.expect
            .iter()
            .filter_map(|each| if let Check::Log(_, file) = &each.check { Some(file.clone()) } else { None })
            .collect()
    }

    /// Every file that playing or testing it reads.
    pub(crate) fn inputs(&self) -> Vec<Origin> {
        self.sources.origins().cloned().chain(self.golden_logs()).collect()
    }

    /// Loads RON text. Its `uses` paths are relative to the working folder.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Sources::new(Origin::made("scenario"), text.into())?.scenario()
    }

    /// Loads a scenario that has been built as a value. Its errors point into [`format::Scenario::to_ron`].
    pub fn from_value(value: &format::Scenario) -> Result<Self, Error> {
        let origin = Origin::made(value.name.as_deref().unwrap_or("scenario"));
        Sources::new(origin, value.to_ron().as_str().into())?.scenario()
    }
}

/// Definitions and rules without teams.
#[derive(Clone, Debug)]
pub struct Library {
    /// A sentence or two about it.
    pub about: Name,
    pub(crate) definitions: Arc<Definitions>,
    pub(crate) rules: Rules,
    /// It plays both teams of a battle that is made from this.
    pub(crate) ai: Ai,
}

impl Library {
    /// Loads the definitions and rules of any file, or of `builtin:NAME`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Sources::open(Origin::parse(path.as_ref())?)?.library()
    }

    /// A battle with these definitions and rules and no fighters, for a game that spawns its own.
    pub fn setup(&self) -> Setup {
        Setup { rules: self.rules, definitions: self.definitions.clone(), ..Setup::default() }.played_by(self.ai)
    }
}

/// What a RON file turns out to hold.
#[derive(Clone, Debug)]
pub enum Content {
    /// It has `teams`.
    Scenario(Scenario),
    /// It has `battles`.
    Campaign(Campaign),
    /// It has neither.
    Library(Library),
}

impl Content {
    /// A sentence or two about it.
    pub fn about(&self) -> Name {
        self.library().about
    }

    /// Its definitions and rules.
    pub fn library(&self) -> Library {
        match self {
            Self::Scenario(Scenario { about, setup, sources, .. }) => Library {
                about: about.clone(),
                definitions: setup.definitions.clone(),
                rules: setup.rules,
                ai: sources.ai.unwrap_or_default(),
            },
            Self::Campaign(Campaign { library, .. }) | Self::Library(library) => library.clone(),
        }
    }

    /// The picture files that its creatures and fighters name.
    pub fn art_files(&self) -> BTreeSet<PathBuf> {
        let definitions = self.library().definitions;
        let fighters: &[_] = match self {
            Self::Scenario(scenario) => &scenario.setup.fighters,
            Self::Campaign(campaign) => &campaign.foes,
            Self::Library(_) => &[],
        };
        let bundles = definitions.creatures.iter().map(|creature| &creature.bundle).chain(fighters);
        bundles
            .filter_map(
                |bundle| if let Appearance::File(path) = bundle.profile.art() { Some(path.clone()) } else { None },
            )
            .collect()
    }
}

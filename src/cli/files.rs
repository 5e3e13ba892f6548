//! Finding and opening the files that commands name, and the commands that only deal in files.

use super::{Done, Out, args::Set};
use crate::{
    log::describe,
    play::File,
    scenario::{Error, Origin, OverrideCheck, Sources, Usage, assets, create_new, kits, printable, unknown},
};
use clap::CommandFactory;
use std::{
    collections::HashSet,
    io::Write,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// A file that was named, or that was found in a named folder.
pub(super) struct Found {
    pub origin: Origin,
    pub is_named: bool,
}

impl Found {
    /// Whether `--set` is for this file.
    pub fn takes_values(&self, sources: &Sources) -> bool {
        self.is_named || sources.has_teams()
    }
}

/// Refuses a `--set` that can make no difference. A mistake in the file is told of first.
pub(super) fn check_overrides(sources: &Sources, usage: Usage) -> Result<(), Error> {
    let mut check = OverrideCheck::new(usage);
    check.add(sources);
    check.verdict().or_else(|ignored| sources.compile().and(Err(ignored)))
}

/// Refuses `--write` on what cannot be written.
pub(super) fn require_own_file(sources: &Sources) -> Result<(), Error> {
    match sources.origin() {
        Origin::File(_) => Ok(()),
        other => Err(Error::new(format!("--write needs a file of your own, not {other}"))),
    }
}

/// The files, and the `.ron` files under the folders, by name.
pub(super) fn expand(paths: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            let files = ron_files_under(path)?;
            found.extend(files.into_iter().map(|file| Found { origin: Origin::File(file), is_named: false }));
        } else {
            found.push(Found { origin: Origin::parse(path)?, is_named: true });
        }
    }
    Ok(found)
}

/// Links are followed, and each folder is entered once. Hidden files and folders are passed over.
fn ron_files_under(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_ron = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    let is_hidden =
        |path: &Path| path != folder && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let mut entered = HashSet::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        !is_hidden(entry.path()) && (!entry.file_type().is_dir() || entered.insert(entry.path().canonicalize().ok()))
    });
    let mut files = Vec::new();
    for entry in walk {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_ron(entry.path()) => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() || error.path().is_some_and(is_hidden) => {}
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) if link.extension().is_some() && !is_ron(link) => {}
                Some(link) => return Err(Error::new(format!("the link {} leads nowhere", link.display()))),
                None => return Err(Error::new(error)),
            },
        }
    }
    if files.is_empty() {
        return Err(Error::new(format!("there are no .ron files in {}", folder.display())));
    }
    Ok(files)
}

impl Set {
    /// Opens a file with the values set. Of the files found in a folder, they are for the scenarios alone.
    pub(super) fn open(&self, found @ Found { origin, is_named }: &Found) -> Result<File, Error> {
        let blame = |error: Error| Error::new(format!("{origin}: {}", error.into_message()));
        match File::open(origin.clone())? {
            File::Ron(sources) if found.takes_values(&sources) => {
                sources.with(&self.pairs).map(File::Ron).map_err(blame)
            }
            other if *is_named => other.check_options(None, &self.pairs).map(|()| other).map_err(blame),
            other => Ok(other),
        }
    }

    /// Opens one file with the values set, each of which must be able to make a difference.
    pub(super) fn sources(&self, path: &Path, usage: Usage) -> Result<Sources, Error> {
        let sources = Sources::open(Origin::parse(path)?)?.with(&self.pairs)?;
        check_overrides(&sources, usage)?;
        Ok(sources)
    }

    /// Refuses values if none of the files was one that they are for.
    pub(super) fn require_a_scenario(&self, has_scenario: bool) -> Result<(), Error> {
        if self.pairs.is_empty() || has_scenario {
            return Ok(());
        }
        Err(Error::new("--set cannot apply: in a folder it is for scenarios, and there are none"))
    }
}

/// The file to open in the window. A bare word that is no file is probably a misspelt command.
pub(super) fn for_window(path: &Path) -> Result<Origin, Error> {
    match Origin::parse(path)? {
        Origin::File(file) if !file.exists() && file.extension().is_none() && file.iter().count() == 1 => {
            let command = super::Arguments::command();
            let names: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
            Err(Error::new(unknown("command or file", &file.to_string_lossy(), names)))
        }
        Origin::File(file) if !file.exists() => {
            Err(Error::new(format!("cannot read {}: there is no such file", file.display())))
        }
        origin => Ok(origin),
    }
}

pub(super) fn new(path: Option<&Path>, kit: Option<&str>, out: &mut Out) -> Done {
    let starter = match kit {
        Some(kit) => kits::starter(kit)?,
        None => Origin::parse(Path::new("builtin:starter"))?.read()?.text.to_string(),
    };
    let usual = format!("{}.ron", kit.unwrap_or("starter").to_lowercase());
    let path = path.unwrap_or(Path::new(&usual));
    match Origin::parse(path)? {
        Origin::Stdin => return Ok(out.write_all(starter.as_bytes())?),
        Origin::File(path) => create_new(&path, starter.as_bytes())?,
        other => return Err(Error::new(format!("cannot write {other}: it is built in")).into()),
    }
    let path = printable(&path.to_string_lossy());
    Ok(writeln!(out, "Wrote {path}. Play it with `fray {path}`, or get its odds with `fray sim {path}`.")?)
}

pub(super) fn list(out: &mut Out) -> Done {
    for (name, path) in assets::documents() {
        let about = Sources::open(Origin::BuiltIn(path.into()))?.compile()?.about();
        writeln!(out, "builtin:{name:<16} {}", about.split_inclusive(". ").next().unwrap_or_default().trim_end())?;
    }
    let art: Vec<_> = assets::list("art", "svg").into_iter().map(|art| art.0).collect();
    Ok(writeln!(
        out,
        "\nArt, as `art: \"builtin:NAME\"`: {}\nBackdrops: {}",
        art.join(", "),
        assets::backdrops().join(", ")
    )?)
}

pub(super) fn describe(path: &Path, set: &Set, out: &mut Out) -> Done {
    let definitions = set.sources(path, Usage::Describe)?.library()?.definitions;
    writeln!(out, "Abilities")?;
    for ability in &definitions.abilities {
        writeln!(out, "  {}: {}", ability.name, describe::ability(&definitions, ability))?;
    }
    writeln!(out, "Statuses")?;
    for status in &definitions.statuses {
        writeln!(out, "  {}: {}", status.name, describe::status(&definitions, status))?;
    }
    Ok(())
}

pub(super) fn export(path: &Path, set: &Set, out: &mut Out) -> Done {
    super::tables::csv(&set.sources(path, Usage::Export)?.creature_table()?, out)
}

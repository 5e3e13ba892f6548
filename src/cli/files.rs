//! Finding and opening the files that commands name, and the commands that only deal in files.

use super::{Done, Out, args::Set};
use crate::{
    log::describe,
    play::File,
    scenario::{Error, Origin, Sources, Text, assets, create_new, printable, unknown},
};
use clap::CommandFactory;
use std::{
    io::Write,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// A file that was named, or that was found in a named folder.
pub(super) struct Found {
    pub origin: Origin,
    pub is_named: bool,
}

/// The files, and the `.ron` files under the folders, by name. Hidden files and folders are passed over.
pub(super) fn expand(paths: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(Found { origin: Origin::parse(path)?, is_named: true });
            continue;
        }
        let (before, walk) = (found.len(), WalkDir::new(path).sort_by_file_name().into_iter());
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let path = entry.map_err(Error::new)?.into_path();
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) && path.is_file() {
                found.push(Found { origin: Origin::File(path), is_named: false });
            }
        }
        if found.len() == before {
            return Err(Error::new(format!("there are no .ron files in {}", path.display())));
        }
    }
    Ok(found)
}

impl Set {
    /// Opens a file with the values set. Of the files found in a folder, they are for the scenarios alone.
    pub(super) fn open(&self, Found { origin, is_named }: &Found) -> Result<File, Error> {
        let blame = |error: Error| Error::new(format!("{origin}: {}", error.into_message()));
        match File::open(origin.clone())? {
            File::Ron(sources) if *is_named || sources.has_teams() => {
                sources.with(&self.pairs).map(File::Ron).map_err(blame)
            }
            File::Replay(_) if *is_named && !self.pairs.is_empty() => {
                Err(blame(Error::new("--set cannot change a replay")))
            }
            other => Ok(other),
        }
    }

    pub(super) fn sources(&self, path: &Path) -> Result<Sources, Error> {
        Sources::open(Origin::parse(path)?)?.with(&self.pairs)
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

/// Refuses, before any work is done, a report that cannot be written or that would replace something of worth.
pub(super) fn guard_output<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a Origin>,
) -> Result<(), Error> {
    output.map_or(Ok(()), |output| guard(output, inputs, false))
}

/// The same for a replay, which may replace an earlier one.
pub(super) fn guard_record<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a Origin>,
) -> Result<(), Error> {
    output.map_or(Ok(()), |output| guard(output, inputs, true))
}

fn guard<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Origin>, is_replay: bool) -> Result<(), Error> {
    let (identity, name) = (Origin::File(output.into()).identity(), output.to_string_lossy().to_lowercase());
    let is_precious = |text: Text| match text.is_replay() {
        true => !is_replay,
        false if name.ends_with(".ron") && !name.ends_with(".replay.ron") => !text.text.trim().is_empty(),
        false => Sources::new(identity.clone(), text).is_ok_and(|sources| sources.compile().is_ok()),
    };
    let why = if output == Path::new("-") {
        "name a file, since standard output has the results"
    } else if inputs.into_iter().any(|input| input.identity() == identity) {
        "it is one of the input files"
    } else if output.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
        "there is no such folder"
    } else if output.is_file() && identity.read().map_or(name.ends_with(".ron"), is_precious) {
        "it holds a scenario, library, campaign or replay, which would be lost"
    } else {
        return Ok(());
    };
    Err(Error::new(format!("cannot write {}: {why}", output.display())))
}

pub(super) fn new(path: &Path, out: &mut Out) -> Done {
    let starter = Origin::parse(Path::new("builtin:starter"))?.read()?.text;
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
    let book = set.sources(path)?.library()?.book;
    writeln!(out, "Abilities")?;
    for ability in &book.abilities {
        writeln!(out, "  {}: {}", ability.name, describe::ability(&book, ability))?;
    }
    writeln!(out, "Statuses")?;
    for status in &book.statuses {
        writeln!(out, "  {}: {}", status.name, describe::status(&book, status))?;
    }
    Ok(())
}

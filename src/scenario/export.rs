//! A scenario's text as it should stand in another file.

use super::{
    Error, Origin, Scenario, Sources, create_new,
    document::Document,
    folder_of,
    read::NAME_LENGTH,
    tree::{Node, quote},
};
use crate::{
    format::{
        TextUse,
        schema::{Field, Form, Schema},
    },
    rules::Name,
};
use std::{ops::Range, path::Path};

/// What a scenario's text is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Export {
    Copy,
    /// A replay has no use for hints, expectations or measures, and is let off the search for misspelt tags.
    Replay,
}

impl Scenario {
    /// Writes it as a new file, which stands alone if it used any file of the user's.
    pub fn save_copy(&self, file: &Path) -> Result<(), Error> {
        let Sources { main, libraries, .. } = &self.sources;
        let uses_only_built_ins = libraries.iter().all(|library| matches!(library.origin, Origin::BuiltIn(_)));
        let text = if uses_only_built_ins && !main.is_recorded {
            moved(main, &(0..main.source.text.len()), paths_under(&main.root, main.schema()), file)
        } else {
            self.as_one_file(Export::Copy, file)
        };
        let loaded = Sources::new(Origin::File(file.into()), text.as_str().into()).and_then(|copy| copy.scenario());
        loaded.map_err(|error| Error::new(format!("as one file this would not load: {}", error.into_message())))?;
        create_new(file, text.as_bytes())
    }

    /// The text that a replay in `file` holds.
    pub(crate) fn text_for_replay(&self, file: &Path) -> Result<String, Error> {
        let text = self.as_one_file(Export::Replay, file);
        let refusal = |error: Error| Error::new(format!("this battle cannot be recorded: {}", error.into_message()));
        Self::recorded_in(Origin::File(file.into()), &text).map_err(refusal)?;
        Ok(text)
    }

    /// Reads the text that a replay holds.
    pub(crate) fn recorded_in(replay: Origin, text: &str) -> Result<Self, Error> {
        let origin = Origin::Made(format!("the scenario in {replay}"), Some(replay.into()));
        Sources::of(Document::parse(origin, text.into())?.recorded(), &mut Vec::new())?.scenario()
    }

    /// Its text with that of its libraries written in, comments and all, to stand in `file`.
    fn as_one_file(&self, export: Export, file: &Path) -> String {
        let fields =
            self.sources.main.schema().fields().into_iter().filter_map(|field| self.field_text(field, export, file));
        let body: String = fields.map(|field| format!("    {field},\n")).collect();
        format!("Scenario(\n{body})\n").replace("\r\n", "\n")
    }

    /// One field of that text, unless it is left out.
    fn field_text(&self, field: Field, export: Export, file: &Path) -> Option<String> {
        let definitions = &self.setup.definitions;
        match (field.name, field.schema.form()) {
            ("uses", _) => None,
            ("hints" | "expect" | "tags" | "measures", _) if export == Export::Replay => None,
            ("name", _) => {
                let name: String = self.name.chars().take(NAME_LENGTH).collect();
                (!name.trim().is_empty()).then(|| format!("name: {}", quote(&name)))
            }
            ("stats", _) => list_field(field.name, &definitions.stats),
            ("team_stats", _) => list_field(field.name, &definitions.team_stats),
            ("tags", _) => list_field(field.name, &definitions.tags_of_nothing(&self.setup.fighters)),
            (_, Form::Map(definition)) => self.merged(field.name, ['{', '}'], |_| Some(definition), file),
            (_, Form::Group(_)) => self.merged(field.name, ['(', ')'], |name| field.schema.field(name), file),
            _ => {
                let main = &self.sources.main;
                let entry = main.root.entry(field.name)?;
                Some(moved(main, &entry.span, paths_under(&entry.value, field.schema), file))
            }
        }
    }

    /// A field as all the files together give it, unless it is empty.
    fn merged(
        &self,
        name: &str,
        [open, close]: [char; 2],
        schema_of: impl Fn(&str) -> Option<Schema>,
        file: &Path,
    ) -> Option<String> {
        let mut body = String::new();
        for (document, entry) in self.sources.winners(name) {
            let paths = paths_under(&entry.value, schema_of(entry.name())?);
            body += &format!("        {},\n", moved(document, &entry.span, paths, file));
        }
        (!body.is_empty()).then(|| format!("{name}: {open}\n{body}    {close}"))
    }
}

/// A field that lists names, unless there are none.
fn list_field(field: &str, names: &[Name]) -> Option<String> {
    let quoted: Vec<_> = names.iter().map(|name| quote(name)).collect();
    (!names.is_empty()).then(|| format!("{field}: [{}]", quoted.join(", ")))
}

/// The texts at or under a node that name other files, in order.
fn paths_under(node: &Node, schema: Schema) -> Vec<&Node> {
    if let Form::Text(TextUse::Path) = schema.form() {
        return if node.word.is_empty() { Vec::new() } else { vec![node] };
    }
    node.children(schema).into_iter().flat_map(|(entry, schema)| paths_under(&entry.value, schema)).collect()
}

/// Part of a document, with some paths in it made relative to `file`.
fn moved(document: &Document, span: &Range<usize>, paths: Vec<&Node>, file: &Path) -> String {
    let mut text = document.text(span).to_string();
    for path in paths.into_iter().rev() {
        if let Some(way) = path_from(document, path, file) {
            text.replace_range(path.span.start - span.start..path.span.end - span.start, &quote(&way));
        }
    }
    text
}

/// A path in a document as another file would have to write it, unless it is to something built in.
pub(super) fn path_from(document: &Document, path: &Node, file: &Path) -> Option<String> {
    let Ok(Origin::File(target)) = document.origin.sibling(&path.word) else { return None };
    way_to(&target, file)
}

/// The path from one file's folder to another file, which need not be there yet.
fn way_to(target: &Path, from: &Path) -> Option<String> {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let target = resolved(folder_of(target))?.join(target.file_name()?);
    let folder = resolved(folder_of(from))?;
    let (ups, shared) = folder.ancestors().enumerate().find(|(_, ancestor)| target.starts_with(ancestor))?;
    Some(format!("{}{}", "../".repeat(ups), target.strip_prefix(shared).ok()?.to_str()?))
}

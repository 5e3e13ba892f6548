//! A scenario's text as it should stand in another file.

use super::{
    Error, Origin, Scenario, Sources, create_new, folder_of, quote,
    sources::SHELVES,
    tree::{Document, Node},
};
use crate::rules::Name;
use std::{ops::Range, path::Path};

impl Scenario {
    /// Writes it as a new file, which stands alone if it used any file of the user's.
    pub fn save_copy(&self, file: &Path) -> Result<(), Error> {
        let Sources { main, libraries, is_recorded, .. } = &self.sources;
        let uses_only_built_ins = libraries.iter().all(|library| matches!(library.origin, Origin::BuiltIn(_)));
        let text = if uses_only_built_ins && !is_recorded {
            moved(main, &main.root, &(0..main.source.text.len()), file)
        } else {
            let tags = list_field("tags", &self.setup.definitions.tags_of_nothing(&self.setup.fighters));
            self.resolved_for(file, tags, &["about", "backdrop", "hints", "teams", "expect"])
        };
        let loaded = Sources::new(Origin::File(file.into()), text.as_str().into()).and_then(|copy| copy.scenario());
        loaded.map_err(|error| Error::new(format!("as one file this would not load: {}", error.into_message())))?;
        create_new(file, text.as_bytes())
    }

    /// The text that a replay in `file` holds.
    pub(crate) fn text_for_replay(&self, file: &Path) -> Result<String, Error> {
        let text = self.resolved_for(file, None, &["about", "backdrop", "teams"]);
        let refusal = |error: Error| Error::new(format!("this battle cannot be recorded: {}", error.into_message()));
        Self::recorded_in(Origin::File(file.into()), &text).map_err(refusal)?;
        Ok(text)
    }

    /// Reads the text that a replay holds.
    pub(crate) fn recorded_in(replay: Origin, text: &str) -> Result<Self, Error> {
        let origin = Origin::Made(format!("the scenario in {replay}"), Some(replay.into()));
        Sources { is_recorded: true, ..Sources::new(origin, text.into())? }.scenario()
    }

    /// One file that uses no library, with the definitions and these of the main file's own fields.
    fn resolved_for(&self, file: &Path, tags: Option<String>, own_fields: &[&str]) -> String {
        let main = &self.sources.main;
        let name: String = self.name.chars().take(200).collect();
        let mut fields = Vec::new();
        fields.extend((!name.trim().is_empty()).then(|| format!("name: {}", quote(&name))));
        fields.extend(list_field("stats", &self.setup.definitions.stats));
        fields.extend(tags);
        fields.extend(self.merged_section("rules", ['(', ')'], file));
        fields.extend(SHELVES.into_iter().filter_map(|section| self.merged_section(section, ['{', '}'], file)));
        let own = own_fields.iter().filter_map(|key| main.root.entry(key));
        fields.extend(own.map(|entry| moved(main, &entry.value, &entry.span, file)));
        let body: String = fields.iter().map(|field| format!("    {field},\n")).collect();
        format!("Scenario(\n{body})\n").replace("\r\n", "\n")
    }

    /// A section as all the files together give it, unless it is empty.
    fn merged_section(&self, name: &str, [open, close]: [char; 2], file: &Path) -> Option<String> {
        let winners = self.sources.winners(name);
        let entries = winners.iter().map(|(document, entry)| moved(document, &entry.value, &entry.span, file));
        let body: String = entries.map(|entry| format!("        {entry},\n")).collect();
        (!body.is_empty()).then(|| format!("{name}: {open}\n{body}    {close}"))
    }
}

/// A field that lists names, unless there are none.
pub(super) fn list_field(field: &str, names: &[Name]) -> Option<String> {
    let quoted: Vec<_> = names.iter().map(|name| quote(name)).collect();
    (!names.is_empty()).then(|| format!("{field}: [{}]", quoted.join(", ")))
}

/// Part of a document, with the paths of the pictures and golden logs under `node` made relative to `file`.
fn moved(document: &Document, node: &Node, span: &Range<usize>, file: &Path) -> String {
    fn paths<'a>(node: &'a Node, found: &mut Vec<&'a Node>) {
        for entry in &node.entries {
            if matches!(entry.name(), "art" | "file") && entry.value.shape == super::tree::Shape::Text {
                found.push(&entry.value)
            } else {
                paths(&entry.value, found)
            }
        }
    }
    let (mut text, mut found) = (document.text(span).to_string(), Vec::new());
    paths(node, &mut found);
    for path in found.into_iter().rev() {
        if let Ok(Origin::File(target)) = document.origin.sibling(&path.word)
            && let Some(way) = way_to(&target, file)
        {
            text.replace_range(path.span.start - span.start..path.span.end - span.start, &quote(&way));
        }
    }
    text
}

/// The path from one file's folder to another file, which need not be there yet.
fn way_to(target: &Path, from: &Path) -> Option<String> {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let target = resolved(folder_of(target))?.join(target.file_name()?);
    let folder = resolved(folder_of(from))?;
    let (ups, shared) = folder.ancestors().enumerate().find(|(_, ancestor)| target.starts_with(ancestor))?;
    Some(format!("{}{}", "../".repeat(ups), target.strip_prefix(shared).ok()?.to_str()?))
}

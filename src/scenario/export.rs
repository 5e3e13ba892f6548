//! A scenario's text as it should stand in another file.

use super::{
    Origin, Scenario, Sources, quote,
    sources::SHELVES,
    tree::{Document, Node},
};
use std::{ops::Range, path::Path};

impl Sources {
    /// The main file's text, to be written to `file`.
    pub fn text_for(&self, file: &Path) -> String {
        moved(&self.main, &self.main.root, &(0..self.text().len()), file)
    }
}

impl Scenario {
    /// The scenario as one file that uses no library, without its expectations, to be written to `file`.
    pub fn resolved_for(&self, file: &Path) -> String {
        let Sources { main, .. } = &self.sources;
        let own = ["about", "backdrop", "teams"]
            .into_iter()
            .filter_map(|key| main.root.entry(key))
            .map(|entry| moved(main, &entry.value, &entry.span, file));
        let section = |name: &str, open, close| {
            let entries: String = self
                .sources
                .winners(name)
                .iter()
                .map(|(document, entry)| format!("        {},\n", moved(document, &entry.value, &entry.span, file)))
                .collect();
            (!entries.is_empty()).then(|| format!("{name}: {open}\n{entries}    {close}"))
        };
        let stats: Vec<_> = self.setup.book.stats.iter().map(|stat| quote(stat)).collect();
        let head = [
            Some(format!("name: {}", quote(&self.name.chars().take(200).collect::<String>()))),
            Some(format!("stats: [{}]", stats.join(", "))),
            section("rules", '(', ')'),
        ];
        let fields = head.into_iter().chain(SHELVES.map(|name| section(name, '{', '}'))).flatten().chain(own);
        format!("Scenario(\n{})\n", fields.map(|field| format!("    {field},\n")).collect::<String>())
            .replace("\r\n", "\n")
    }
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

/// The path from one file's folder to another file, if both are there.
fn way_to(target: &Path, from: &Path) -> Option<String> {
    let (target, folder) =
        (target.canonicalize().ok()?, std::path::absolute(from).ok()?.parent()?.canonicalize().ok()?);
    let (ups, shared) = folder.ancestors().enumerate().find(|(_, ancestor)| target.starts_with(ancestor))?;
    Some(format!("{}{}", "../".repeat(ups), target.strip_prefix(shared).ok()?.to_str()?))
}

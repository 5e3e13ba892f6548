//! The built-in kits, each with the example that uses it.

use super::{Error, Origin, Sources, assets, document::Document, unknown};

/// The name of each kit.
pub(crate) fn names() -> Vec<&'static str> {
    assets::list("kits", "ron").into_iter().map(|(name, _)| name).collect()
}

/// A file for a designer to start from: a kit's example, with the kit written into it, comments and all.
pub(crate) fn starter(name: &str) -> Result<String, Error> {
    let is_wanted = |kit: &str| kit.eq_ignore_ascii_case(name);
    let kit = assets::list("kits", "ron").into_iter().find(|(kit, _)| is_wanted(kit));
    let (_, kit) = kit.ok_or_else(|| Error::new(unknown("kit", name, names())))?;
    for (_, path) in assets::list("scenarios", "ron") {
        let Sources { main, libraries, .. } = Sources::open(Origin::BuiltIn(path.into()))?;
        let used = libraries.iter().find(|library| library.origin == Origin::BuiltIn(kit.into()));
        if let Some(text) = used.and_then(|kit| written_into(&main, kit)) {
            return Ok(text);
        }
    }
    Err(Error::new(format!("the kit `{name}` has no example")))
}

/// An example with all of a kit that follows its `about` in place of its `uses`. The two share no other field.
fn written_into(example: &Document, kit: &Document) -> Option<String> {
    let uses = example.root.entry("uses")?;
    let heading = kit.text(&(0..kit.root.span.start));
    let body = kit.text(&(kit.root.entry("about")?.comma?..kit.root.span.end - 1));
    let before = example.text(&(0..uses.span.start));
    let after = example.text(&(uses.comma?..example.source.text.len()));
    Some(format!("{heading}//\n{}\n\n    {}{after}", before.trim_end(), body.trim()))
}

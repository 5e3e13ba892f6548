//! Reading a designer's picture file, and telling what in it cannot be drawn.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use std::{fs::File, io::Read, path::Path};

/// The largest picture file.
const FILE_BYTES: u64 = 16 << 20;
/// The deepest nesting of an SVG's elements.
const SVG_DEPTH: usize = 256;

const HAS_TEXT: &str = "it has text, which Fray does not draw: convert the text to paths";
const HAS_PICTURE: &str = "it has a picture inside, which Fray does not draw: export the whole as a PNG";

/// What a picture file holds.
pub(crate) enum PictureFile {
    Png(Vec<u8>),
    Svg {
        text: String,
        /// What will be missing when it is drawn, and what to do about it.
        undrawn: Option<&'static str>,
    },
}

impl PictureFile {
    /// The error is why it cannot be read.
    pub fn open(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| error.to_string())? as u64 > FILE_BYTES {
            return Err(format!("it is past the limit of {} MiB", FILE_BYTES >> 20));
        }
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Ok(Self::Png(bytes));
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        Ok(Self::Svg { undrawn: find_undrawn(&text)?, text })
    }

    /// Whether it so much as starts as its kind of file does.
    pub fn looks_whole(&self) -> bool {
        match self {
            Self::Png(bytes) => bytes.starts_with(b"\x89PNG"),
            Self::Svg { text, .. } => text.contains("svg"),
        }
    }
}

/// Looks for the parts of an SVG that the renderer passes over in silence.
fn find_undrawn(svg: &str) -> Result<Option<&'static str>, String> {
    let mut reader = Reader::from_str(svg);
    // For each open element, whether the characters in it are to be shown.
    let mut shows_text = Vec::new();
    let mut undrawn = None;
    loop {
        let is_in_text = shows_text.last() == Some(&true);
        let event = reader.read_event();
        if matches!(&event, Ok(Event::Start(element) | Event::Empty(element)) if is_picture(element)) {
            undrawn = Some(HAS_PICTURE);
        }
        match event {
            Ok(Event::Start(_)) if shows_text.len() == SVG_DEPTH => {
                return Err(format!("it is nested past the limit of {SVG_DEPTH} elements"));
            }
            Ok(Event::Start(element)) => {
                let is_text = matches!(element.local_name().as_ref(), b"text" | b"flowRoot" | b"foreignObject");
                shows_text.push(is_in_text || is_text);
            }
            Ok(Event::End(_)) => shows_text.truncate(shows_text.len().saturating_sub(1)),
            Ok(Event::Text(text)) if is_in_text && !text.trim_ascii().is_empty() => undrawn = Some(HAS_TEXT),
            Ok(Event::CData(_) | Event::GeneralRef(_)) if is_in_text => undrawn = Some(HAS_TEXT),
            Ok(Event::Eof) if shows_text.is_empty() => return Ok(undrawn),
            Ok(Event::Eof) => return Err("it is not well-formed XML: an element is not closed".into()),
            Err(error) => return Err(format!("it is not well-formed XML: {error}")),
            Ok(_) => {}
        }
    }
}

/// Whether an element shows a bitmap or another file.
fn is_picture(element: &BytesStart) -> bool {
    let mut attributes = element.attributes().flatten();
    let link = attributes.find(|attribute| attribute.key.local_name().as_ref() == b"href");
    matches!(element.local_name().as_ref(), b"image" | b"feImage" | b"use")
        && link.is_some_and(|link| !link.value.starts_with(b"#") && !link.value.starts_with(b"data:image/svg"))
}

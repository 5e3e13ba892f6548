//! Following `uses` from a file to all its libraries.

use super::{
    Error, Origin,
    document::Document,
    error::MOST_PROBLEMS,
    tree::{Node, Shape},
};
use std::{collections::HashSet, sync::Arc};

/// The most files that one file may use, directly or not.
const FILES: usize = 1_000;
/// The most text in all of them together.
const BYTES: usize = 64 << 20;

/// A file whose `uses` are being followed.
struct Open {
    document: Arc<Document>,
    identity: Origin,
    /// How many of them are done.
    done: usize,
}

struct Loader<'a> {
    /// From the main file to the one being read.
    open: Vec<Open>,
    seen: HashSet<Origin>,
    bytes: usize,
    tried: &'a mut Vec<Origin>,
}

/// Each library once, after those that it uses. `tried` notes each that it sets out to read, however that goes.
pub(super) fn load(main: &Arc<Document>, tried: &mut Vec<Origin>) -> Result<Vec<Arc<Document>>, Error> {
    let identity = main.origin.identity();
    let seen = HashSet::from([identity.clone()]);
    let mut loader = Loader { open: vec![Open { document: main.clone(), identity, done: 0 }], seen, bytes: 0, tried };
    let mut finished = Vec::new();
    let mut problems = Vec::new();
    while let Some(Open { document, done, .. }) = loader.open.last_mut() {
        let document = document.clone();
        let next = document.root.entries_of("uses").get(*done).filter(|_| problems.len() < MOST_PROBLEMS);
        *done += 1;
        let Some(entry) = next else {
            loader.open.pop();
            finished.push(document);
            continue;
        };
        if let Err(error) = loader.follow(&document, &entry.value) {
            problems.extend(error.0);
            if loader.is_past_a_limit() {
                break;
            }
        }
    }
    // The main file is the last to finish.
    finished.pop();
    if problems.is_empty() { Ok(finished) } else { Err(Error(problems)) }
}

impl Loader<'_> {
    fn is_past_a_limit(&self) -> bool {
        self.seen.len() > FILES + 1 || self.bytes > BYTES
    }

    /// Opens the file that one item of `uses` names, unless it has been read.
    fn follow(&mut self, user: &Document, path: &Node) -> Result<(), Error> {
        let blame = |message: String| user.error_at(&path.span, message);
        if path.shape != Shape::Text {
            return Err(blame("`uses` must be text in double quotes".into()));
        }
        let origin = user.origin.sibling(&path.word).map_err(|error| blame(error.into_message()))?;
        let identity = origin.identity();
        if let Some(start) = self.open.iter().position(|file| file.identity == identity) {
            let files: Vec<_> = self.open[start..].iter().map(|file| file.document.origin.to_string()).collect();
            return Err(blame(format!("`uses` makes a cycle: {} uses {origin}", files.join(" uses "))));
        }
        if !self.seen.insert(identity.clone()) {
            return Ok(());
        }
        if self.is_past_a_limit() {
            return Err(blame(format!(
                "too many libraries: the limit is {FILES} files and {} MiB in all",
                BYTES >> 20
            )));
        }
        self.tried.push(origin.clone());
        let text = origin.read().map_err(|error| blame(error.into_message()))?;
        self.bytes += text.text.len();
        self.open.push(Open { document: Document::parse(origin, text)?.into(), identity, done: 0 });
        Ok(())
    }
}

//! Messages that point into a file.

use super::Origin;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::{fmt, ops::Range};

/// The most problems that are reported in one run.
pub(super) const MOST_PROBLEMS: usize = 100;
/// Longer lines are quoted in part.
const LONG_LINE: usize = 1_000;

/// One or more problems with some input. It displays with file, line, column and the source line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(super) Vec<Problem>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Problem {
    place: Option<SourcePosition>,
    message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SourcePosition {
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
    /// The bytes of the excerpt that are at fault; `None` if it is cut from a long line.
    marked: Option<(usize, usize)>,
}

impl Error {
    /// A problem with no place in a file.
    pub fn new(message: impl fmt::Display) -> Self {
        let lines: Vec<_> = message.to_string().lines().map(printable).collect();
        Self(vec![Problem { place: None, message: lines.join("\n") }])
    }

    pub(crate) fn at(origin: &Origin, text: &str, span: Range<usize>, message: impl fmt::Display) -> Self {
        let at = text.floor_char_boundary(span.start);
        let start = text[..at].rfind(['\r', '\n']).map_or(0, |newline| newline + 1);
        let end = text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length);
        let (excerpt, marked) = if end - start > LONG_LINE {
            (printable(&text[at..text.floor_char_boundary(end.min(at + 60))]), None)
        } else {
            // The renderer shows most control characters as symbols, but not these.
            let shown = |part: &str| part.replace(|letter| ('\u{80}'..='\u{9f}').contains(&letter), "??");
            (shown(&text[start..end]), Some((at - start, text.floor_char_boundary(span.end.clamp(at, end)) - start)))
        };
        let line = 1 + text[..start].matches(['\r', '\n']).count() - text[..start].matches("\r\n").count();
        let column = 1 + text[start..at].chars().count();
        let place = Some(SourcePosition { file: origin.to_string(), line, column, excerpt, marked });
        Self(vec![Problem { place, message: printable(&message.to_string()) }])
    }

    /// The words alone, for quoting in a message that has a place of its own.
    pub(crate) fn into_message(self) -> String {
        let words = |Problem { place, message }| match place {
            Some(SourcePosition { file, line, .. }) => format!("{file}:{line}: {message}"),
            None => message,
        };
        self.0.into_iter().map(words).collect::<Vec<_>>().join("; ")
    }

    /// The first problem alone, for text that the user has never seen.
    pub(crate) fn first_without_place(self) -> Self {
        Self(self.0.into_iter().take(1).map(|problem| Problem { place: None, ..problem }).collect())
    }

    /// The message with a terminal's colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let problems = self.0.iter().map(|problem| problem.render(Level::ERROR, renderer));
        let more = (self.0.len() >= MOST_PROBLEMS).then(|| format!("stopped after {MOST_PROBLEMS} errors"));
        problems.chain(more).collect::<Vec<_>>().join("\n\n")
    }
}

impl Problem {
    fn render(&self, level: Level, renderer: &Renderer) -> String {
        let title = level.primary_title(&self.message);
        let group = match &self.place {
            None => annotate_snippets::Group::with_title(title),
            Some(SourcePosition { file, line, excerpt, marked: Some((start, end)), .. }) => {
                let annotation = AnnotationKind::Primary.span(*start..*end);
                let source = if excerpt.is_empty() { " " } else { excerpt };
                title.element(Snippet::source(source).line_start(*line).path(file).annotation(annotation))
            }
            Some(SourcePosition { file, line, column, excerpt, marked: None }) => title
                .element(annotate_snippets::Origin::path(file).line(*line).char_column(*column))
                .element(Level::NOTE.message(format!("at `{excerpt}…`"))),
        };
        renderer.render(&[group])
    }
}

/// Something in a file that is allowed, but can hardly be meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Warning(pub(super) Problem);

impl Warning {
    /// The message with a terminal's colours.
    pub fn styled(&self) -> String {
        self.0.render(Level::WARNING, &Renderer::styled())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Error {}

impl From<crate::rules::Runaway> for Error {
    fn from(runaway: crate::rules::Runaway) -> Self {
        Self::new(runaway)
    }
}

/// Users' text with its control characters spelt out, so that no terminal or document obeys them.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
        {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// The known name that `name` is within `slips` typing slips of, if any.
pub(super) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, slips: usize) -> Option<&'a str> {
    let name = name.to_lowercase();
    let similar = known.into_iter().filter(|other| name.len() < 100 && other.len().abs_diff(name.len()) <= 2 * slips);
    let distances = similar.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    distances.min().filter(|best| best.0 <= slips).map(|best| best.1)
}

/// The message for a name that is none of `known`, with the nearest right one and what would be valid.
pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    let shown: String = name.chars().take(80).collect();
    match nearest(name, known.clone(), name.chars().count().div_ceil(3).clamp(1, 4)) {
        Some(nearest) => format!("unknown {kind} `{shown}`: did you mean `{nearest}`?"),
        None => format!("unknown {kind} `{shown}`: {}", options(known)),
    }
}

/// `expected one of …`, cut short if there are very many.
pub(super) fn options<'a>(known: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 40;
    let mut names: Vec<_> = known.into_iter().take(SHOWN + 1).collect();
    if let Some(last) = names.get_mut(SHOWN) {
        *last = "…";
    }
    if names.is_empty() { "none is defined".into() } else { format!("expected one of {}", names.join(", ")) }
}

//! What is found wrong in one compilation, each at the place of the value that it is about.

use super::unused::UnusedParts;
use crate::scenario::{
    Error, Sources, Warning,
    document::Document,
    error::{MOST_PROBLEMS, Problem},
    places::{Place, Places},
    unknown,
};
use bevy::reflect::Reflect;
use std::{
    cell::{OnceCell, RefCell},
    fmt::Display,
};

/// Why files are being compiled, which settles how much is asked of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::scenario) enum Purpose {
    Play,
    /// The files that they name must be there too, and what is doubtful is warned of.
    Check,
}

pub(in crate::scenario) struct Report<'a> {
    sources: &'a Sources,
    purpose: Purpose,
    /// It is only worked out once there is something to say.
    places: OnceCell<Places<'a>>,
    errors: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
}

impl<'a> Report<'a> {
    /// Starts with the mistakes of form in every file, but for the parts of libraries that are not used.
    pub fn new(sources: &'a Sources, purpose: Purpose) -> Self {
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        let unused = OnceCell::new();
        for (file, document) in sources.documents().enumerate() {
            let reading = document.reading();
            let is_used = |start: usize| !unused.get_or_init(|| UnusedParts::of(sources)).contains(file, start);
            if reading.mistakes.iter().copied().any(is_used) {
                errors.extend(reading.errors.iter().flat_map(|error| error.0.clone()));
            }
            let used_warnings = reading.warnings.iter().filter(|(start, _)| is_used(*start));
            warnings.extend(used_warnings.flat_map(|(_, warning)| warning.0.clone()));
        }
        errors.truncate(MOST_PROBLEMS);
        warnings.truncate(MOST_PROBLEMS);
        Self { sources, purpose, places: OnceCell::new(), errors: errors.into(), warnings: warnings.into() }
    }

    pub fn is_checking(&self) -> bool {
        self.purpose == Purpose::Check
    }

    pub fn is_main(&self, document: &Document) -> bool {
        std::ptr::eq(document, &*self.sources.main)
    }

    pub fn is_full(&self) -> bool {
        self.errors.borrow().len() >= MOST_PROBLEMS
    }

    /// Where a value is written.
    pub fn place(&self, value: &impl Reflect) -> Place<'a> {
        let places = self.places.get_or_init(|| Places::new(self.sources.documents().map(|document| &**document)));
        let main = &*self.sources.main;
        places.of(value).unwrap_or(Place { document: main, node: &main.root })
    }

    /// Whether a value may lack something only because that has been reported as a mistake.
    pub fn has_a_mistake(&self, value: &impl Reflect) -> bool {
        !self.errors.borrow().is_empty() && self.place(value).has_a_mistake()
    }

    /// An error about a value, which is not reported.
    pub fn located(&self, value: &impl Reflect, message: impl Display) -> Error {
        let Place { document, node } = self.place(value);
        document.error_at(&node.span, message)
    }

    pub fn add(&self, error: impl FnOnce() -> Error) {
        if !self.is_full() {
            let problems = error().0;
            self.errors.borrow_mut().extend(problems);
        }
    }

    pub fn error(&self, value: &impl Reflect, message: impl Display) {
        self.add(|| self.located(value, message));
    }

    pub fn fail<T>(&self, value: &impl Reflect, message: impl Display) -> Option<T> {
        self.error(value, message);
        None
    }

    /// Says that a value lacks something, unless that may have been left out as a mistake.
    pub fn lacks(&self, value: &impl Reflect, message: impl Display) {
        if !self.has_a_mistake(value) {
            self.error(value, message);
        }
    }

    pub fn fail_unknown<'k, T>(
        &self,
        name: &(impl Reflect + AsRef<str>),
        kind: &str,
        known: impl IntoIterator<Item = &'k str> + Clone,
    ) -> Option<T> {
        self.add(|| self.located(name, unknown(kind, name.as_ref(), known)));
        None
    }

    /// Points out something that is allowed, but can hardly be meant.
    pub fn warn(&self, value: &impl Reflect, message: impl Display) {
        if self.is_checking() && self.warnings.borrow().len() < MOST_PROBLEMS {
            self.warnings.borrow_mut().extend(self.located(value, message).0);
        }
    }

    /// `value`, if nothing has gone wrong.
    pub fn verdict<T>(&self, value: Option<T>) -> Result<T, Error> {
        let errors = in_order(self.errors.take());
        value.filter(|_| errors.is_empty()).ok_or(Error(errors))
    }

    pub fn warnings(&self) -> Vec<Warning> {
        in_order(self.warnings.take()).into_iter().map(Warning).collect()
    }
}

fn in_order(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort();
    problems.dedup();
    problems
}

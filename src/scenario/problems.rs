//! What is found wrong in one reading of some files.

use super::{
    Error,
    error::{MOST_PROBLEMS, Problem, Warning},
};
use std::cell::RefCell;

/// Why files are being read, which settles how much is asked of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To be played.
    #[default]
    Play,
    /// To be checked: the files that they name must be there too, and what is doubtful is warned of.
    Check,
    /// To show a replay. Its scenario was valid when it was recorded, but merging its libraries may have made a list
    /// longer than a file's may be, or a tag look misspelt.
    Replay,
}

/// The problems found so far.
#[derive(Default)]
pub(super) struct Problems {
    pub purpose: Purpose,
    errors: RefCell<Vec<Problem>>,
    warnings: RefCell<Vec<Problem>>,
}

impl Problems {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.errors.borrow().len() >= MOST_PROBLEMS
    }

    pub fn add(&self, error: impl FnOnce() -> Error) {
        if !self.is_full() {
            self.errors.borrow_mut().extend(error().0);
        }
    }

    pub fn warn(&self, warning: impl FnOnce() -> Error) {
        if self.purpose == Purpose::Check && self.warnings.borrow().len() < MOST_PROBLEMS {
            self.warnings.borrow_mut().extend(warning().0);
        }
    }

    /// `value`, if nothing has gone wrong.
    pub fn verdict<T>(&self, value: Option<T>) -> Result<T, Error> {
        let errors = in_order(self.errors.take());
        value.filter(|_| errors.is_empty()).ok_or(Error(errors))
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        in_order(self.warnings.take()).into_iter().map(Warning).collect()
    }
}

fn in_order(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort();
    problems.dedup();
    problems
}

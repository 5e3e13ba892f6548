//! Following long work from another thread.

use super::Error;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Lets another thread follow some work, and stop it.
#[derive(Debug, Default)]
pub struct Watch {
    stopped: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Watch {
    /// Asks the work to stop, even in mid-battle.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether it has been asked to.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// The battles played, and the battles planned so far.
    pub fn progress(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub(crate) fn tick(&self, battles: u64) {
        self.done.fetch_add(battles, Relaxed);
    }

    pub(crate) fn plan(&self, battles: u64) {
        self.total.fetch_add(battles, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }
}

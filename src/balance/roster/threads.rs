//! Sharing a roster's battles among threads.

use super::{Roster, arena::Arena};
use crate::balance::{Batch, Error, Watch};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most battles that a thread takes at a time.
const CHUNK: u64 = 256;

impl Roster {
    /// Has `play` add each of a batch's battles to some totals, which must come out the same in any order.
    pub(super) fn play<T: Send>(
        &self,
        batch: &Batch,
        watch: &Watch,
        no_totals: impl Fn() -> T + Sync + Send,
        play: impl Fn(&mut Arena, u64, &mut T) -> Result<(), Error> + Sync,
        merge: impl Fn(T, T) -> T,
    ) -> Result<T, Error> {
        let start = self.with_everyone();
        let size = (batch.runs / (16 * rayon::current_num_threads() as u64)).clamp(1, CHUNK);
        let next_run = AtomicU64::new(0);
        let take_turns = |_| {
            let mut arena = Arena::new(self, &start, *batch, watch);
            let mut totals = no_totals();
            loop {
                let first = next_run.fetch_add(size, Relaxed);
                if first >= batch.runs {
                    return Ok(totals);
                }
                let runs = first..batch.runs.min(first + size);
                watch.tick(runs.end - first);
                for run in runs {
                    arena.begin(run);
                    if let Err(error) = play(&mut arena, run, &mut totals) {
                        next_run.store(batch.runs, Relaxed);
                        return Err((run, error));
                    }
                }
            }
        };
        let threads = rayon::current_num_threads().min(batch.runs.div_ceil(size) as usize);
        let mut results: Vec<_> = (0..threads).into_par_iter().map(take_turns).collect();
        // The earliest error is the same on any number of threads.
        results.sort_by_key(|result| result.as_ref().err().map_or(u64::MAX, |(run, _)| *run));
        results.into_iter().try_fold(no_totals(), |all, totals| Ok(merge(all, totals.map_err(|(_, error)| error)?)))
    }
}

/// Adds up two lists, item by item.
pub(super) fn added<T: Copy + std::ops::Add<Output = T>>(mut totals: Vec<T>, more: Vec<T>) -> Vec<T> {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total = *total + more);
    totals
}

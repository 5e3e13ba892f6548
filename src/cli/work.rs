//! Long work: its threads, its progress bar and Ctrl-C.

use super::args::Threads;
use crate::{balance::Watch, scenario::Error};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::IsTerminal,
    sync::{Arc, mpsc},
    time::Duration,
};

pub(super) struct Work(Arc<Watch>);

impl Work {
    /// Sets up the process's thread pool and its answer to Ctrl-C.
    pub fn new(threads: &Threads) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.count.map_or(0, usize::from));
        pool.use_current_thread()
            .build_global()
            .map_err(|error| Error::new(format!("cannot start the threads ({error}): ask for fewer with --threads")))?;
        let watch = Arc::new(Watch::default());
        let handle = watch.clone();
        // A second Ctrl-C does not wait, for instance for a file that will never end.
        ctrlc::set_handler(move || if handle.is_stopped() { std::process::exit(130) } else { handle.stop() })
            .map_err(Error::new)?;
        Ok(Self(watch))
    }

    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }

    /// Does some work that is not counted in battles.
    pub fn run_without_bar<T>(&self, work: impl FnOnce(&Watch) -> T) -> T {
        work(&self.0)
    }

    /// Does some work, with a progress bar on a terminal if it takes more than a moment.
    pub fn run<T>(&self, work: impl FnOnce(&Watch) -> T) -> T {
        let (running, finished) = mpsc::channel::<()>();
        let watch = &*self.0;
        let (before, _) = self.0.progress();
        let draw = move || {
            let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} battles, {eta} left");
            let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            while finished.recv_timeout(Duration::from_millis(150)) == Err(mpsc::RecvTimeoutError::Timeout) {
                let (done, total) = watch.progress();
                bar.set_length(total.max(done) - before);
                bar.set_position(done - before);
            }
            bar.finish_and_clear();
        };
        std::thread::scope(|scope| {
            let _running = running;
            if std::io::stderr().is_terminal() {
                scope.spawn(draw);
            }
            work(watch)
        })
    }
}

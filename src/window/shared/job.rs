//! Work on another thread, so that no frame waits for it.

use crate::balance::Watch;
use std::sync::{Arc, Mutex, OnceLock, mpsc};

/// Wakes a sleeping window. Unset in a headless app.
pub(crate) static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

pub(crate) fn wake() {
    if let Some(wake) = WAKER.get() {
        wake();
    }
}

/// Work that sends results as it has them. Dropping it cancels the work.
pub(crate) struct Job<T> {
    results: Mutex<mpsc::Receiver<T>>,
    watch: Arc<Watch>,
}

impl<T: Send + 'static> Job<T> {
    /// Work with one result.
    pub fn once(work: impl FnOnce(&Watch) -> T + Send + 'static) -> Self {
        Self::spawn(|watch, send| send(work(watch)))
    }

    /// Work that plays batches. It has a pool of its own, so it never queues behind stale work, and it leaves a core
    /// for the window.
    pub fn batches(work: impl FnOnce(&Watch, &(dyn Fn(T) + Sync)) + Send + 'static) -> Self {
        Self::spawn(|watch, send| {
            let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
            if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
                pool.install(|| work(watch, send));
            }
        })
    }

    fn spawn(work: impl FnOnce(&Watch, &(dyn Fn(T) + Sync)) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let watch = Arc::new(Watch::default());
        let job = Self { results: Mutex::new(results), watch: watch.clone() };
        std::thread::spawn(move || work(&watch, &|result| sender.send(result).map_or((), |()| wake())));
        job
    }

    /// The next result, if one has come.
    pub fn poll(&self) -> Option<T> {
        self.results.lock().ok()?.try_recv().ok()
    }
}

/// Takes a job's one result, and with it the job.
pub(crate) fn finish<T: Send + 'static>(job: &mut Option<Job<T>>) -> Option<T> {
    let result = job.as_ref()?.poll()?;
    *job = None;
    Some(result)
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.watch.stop();
    }
}

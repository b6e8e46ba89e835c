//! Parallel work with results in order, and a bound on how many wait in memory.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError, mpsc},
};

use crate::error::{Error, ErrorKind, Result};

const MOST_THREADS: usize = 1024;
/// The jobs that may be in flight beyond one for each thread, so that a slow job does not idle the others.
const SPARE_JOBS: usize = 6;

/// The number of threads to use when a caller asks for `threads`, where 0 means one for each core.
pub(crate) fn thread_count(threads: usize) -> usize {
    match threads {
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        _ => threads.min(MOST_THREADS),
    }
}

/// Runs `work` on every job that `produce` submits, and hands the results to `deliver` in that order.
/// `produce` and `deliver` run on the calling thread, and with one thread so does `work`.
pub(crate) fn in_order<Job: Send, Done: Send>(
    threads: usize,
    produce: impl FnOnce(&mut dyn FnMut(Job) -> Result<()>) -> Result<()>,
    work: impl Fn(Job) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    if threads == 1 {
        return produce(&mut |job| deliver(work(job)));
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|error| Error::new(ErrorKind::Io, format!("cannot start {threads} threads: {error}")))?;
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        let mut in_flight = VecDeque::new();
        produce(&mut |job| {
            let (sender, receiver) = mpsc::sync_channel(1);
            // Sending fails only if the caller has given up, and then nobody wants the result.
            scope.spawn_fifo(move |_| drop(sender.send(work(job))));
            in_flight.push_back(receiver);
            if in_flight.len() > threads + SPARE_JOBS
                && let Some(oldest) = in_flight.pop_front()
            {
                deliver(wait_for(oldest)?)?;
            }
            Ok(())
        })?;
        in_flight.into_iter().try_for_each(|job| deliver(wait_for(job)?))
    })
}

/// A worker that panics never sends. The scope then passes its panic on, so this error is never seen.
fn wait_for<Done>(job: mpsc::Receiver<Done>) -> Result<Done> {
    job.recv().map_err(|_| Error::new(ErrorKind::Stopped, "a worker failed"))
}

/// Things that are dear to make, such as buffers and solvers, for any thread to use again.
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    pub fn take_or(&self, make: impl FnOnce() -> T) -> T {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.unwrap_or_else(make)
    }

    pub fn put_back(&self, thing: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(thing);
    }
}

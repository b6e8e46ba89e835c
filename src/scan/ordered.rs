//! Parallel work with results in order, and a bound on how many wait in memory.

use std::{collections::VecDeque, sync::mpsc};

use crate::error::{Error, Result};

pub(super) const MOST_THREADS: usize = 1024;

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
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::invalid(format!("cannot start {threads} threads: {error}")))?;
    let (work, window) = (&work, threads + 6);
    pool.in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::<mpsc::Receiver<Done>>::new();
        // A worker that panics hangs up, and the scope then passes its panic on.
        let mut deliver_from = |worker: mpsc::Receiver<Done>| {
            deliver(worker.recv().map_err(|_| Error::invalid("a worker failed"))?)
        };
        produce(&mut |job| {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| drop(sender.send(work(job))));
            waiting.push_back(receiver);
            let over = waiting.len().saturating_sub(window);
            waiting.drain(..over).try_for_each(&mut deliver_from)
        })?;
        waiting.into_iter().try_for_each(deliver_from)
    })
}

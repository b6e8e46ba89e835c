//! Unfinished files and folders. They are removed when dropped, and also when a signal ends the process.

use std::{
    any::Any,
    collections::BTreeMap,
    io,
    marker::PhantomData,
    path::Path,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use tempfile::TempDir;

type All = BTreeMap<u64, Box<dyn Any + Send>>;

static ALL: Mutex<All> = Mutex::new(BTreeMap::new());
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// The start of a temporary folder's name.
pub(crate) const FOLDER_PREFIX: &str = ".fivescan-";

/// From now on nothing is put in place. This may be called in a signal handler, and has to be: Ctrl-C also
/// ends the program that feeds a pipe, and what it had written would pass for the whole input.
pub(crate) fn begin_ending() {
    IS_ENDING.store(true, SeqCst);
}

/// Never returns once [`begin_ending`] has been called.
pub(crate) fn wait_if_ending() {
    while IS_ENDING.load(SeqCst) {
        std::thread::park();
    }
}

/// Removes every temporary file and folder, for a process that is about to exit without unwinding.
pub(crate) fn discard_all() {
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    all.clear();
    std::mem::forget(all);
}

fn all() -> MutexGuard<'static, All> {
    wait_if_ending();
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A `T` that removes something from the disk when dropped, kept where [`discard_all`] can reach it.
pub(crate) struct Temporary<T>(u64, PhantomData<T>);

impl<T: Any + Send> Temporary<T> {
    pub fn new(make: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        let mut all = all();
        let key = all.last_key_value().map_or(0, |(last, _)| last + 1);
        all.insert(key, Box::new(Some(make()?)));
        Ok(Self(key, PhantomData))
    }

    fn with_slot<R>(&self, job: impl FnOnce(&mut Option<T>) -> Option<io::Result<R>>) -> io::Result<R> {
        let done = all().get_mut(&self.0).and_then(|slot| slot.downcast_mut()).and_then(job);
        done.unwrap_or_else(|| Err(io::ErrorKind::Interrupted.into()))
    }

    /// Runs `job`, while nothing can be removed.
    pub fn with<R>(&self, job: impl FnOnce(&T) -> io::Result<R>) -> io::Result<R> {
        self.with_slot(|slot| slot.as_ref().map(job))
    }

    /// As [`Self::with`], for the step that puts it in place.
    pub fn finish(self, job: impl FnOnce(T) -> io::Result<()>) -> io::Result<()> {
        self.with_slot(|slot| slot.take().map(job))
    }
}

impl Temporary<TempDir> {
    pub fn folder_in(parent: &Path) -> io::Result<Self> {
        Self::new(|| tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(parent))
    }
}

impl<T> Drop for Temporary<T> {
    fn drop(&mut self) {
        let mut all = all();
        drop(all.remove(&self.0));
    }
}

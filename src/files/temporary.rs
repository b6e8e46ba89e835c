//! Unfinished files and folders. They are removed when dropped, and also when a signal ends the process.

use std::{
    any::Any,
    collections::BTreeMap,
    io,
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use tempfile::TempDir;

use crate::error::{Error, Result};

/// Every unfinished file and folder of the process, each as an `Option<T>` under the key of its [`Temporary`].
type Unfinished = BTreeMap<u64, Box<dyn Any + Send>>;

static UNFINISHED: Mutex<Unfinished> = Mutex::new(BTreeMap::new());
static IS_SHUTTING_DOWN: AtomicBool = AtomicBool::new(false);

/// The start of a temporary folder's name.
pub(crate) const FOLDER_PREFIX: &str = ".fivescan-";

/// From now on no file is put in place. This may be called in a signal handler.
///
/// It has to be called that early, as Ctrl-C also ends the program that feeds a pipe. What that program had
/// written so far would otherwise pass for the whole input.
pub fn begin_shutdown() {
    IS_SHUTTING_DOWN.store(true, SeqCst);
}

/// Never returns once [`begin_shutdown`] has been called. A program calls it before it exits in the usual way,
/// so that it does not report success for work that was cut short.
pub fn wait_if_shutting_down() {
    while IS_SHUTTING_DOWN.load(SeqCst) {
        std::thread::park();
    }
}

/// Removes every unfinished file and folder. The process must exit next: from now on, any thread that writes
/// a file waits for ever.
pub fn remove_unfinished() {
    let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    unfinished.clear();
    // The lock stays held, so that no other thread starts a new file.
    std::mem::forget(unfinished);
}

fn unfinished() -> MutexGuard<'static, Unfinished> {
    wait_if_shutting_down();
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A `T` that removes something from the disk when dropped, kept where [`remove_unfinished`] can reach it.
pub(super) struct Temporary<T> {
    key: u64,
    holds: PhantomData<T>,
}

impl<T: Any + Send> Temporary<T> {
    pub fn new(make: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        let mut unfinished = unfinished();
        let key = unfinished.last_key_value().map_or(0, |(last, _)| last + 1);
        unfinished.insert(key, Box::new(Some(make()?)));
        Ok(Self { key, holds: PhantomData })
    }

    fn with_slot<R>(&self, job: impl FnOnce(&mut Option<T>) -> Option<io::Result<R>>) -> io::Result<R> {
        let done = unfinished().get_mut(&self.key).and_then(|slot| slot.downcast_mut()).and_then(job);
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
        let mut unfinished = unfinished();
        // It is removed from the disk under the lock, so that the process cannot exit halfway through.
        drop(unfinished.remove(&self.key));
    }
}

/// A hidden folder for scratch files. It is removed when dropped, and by [`remove_unfinished`].
pub struct TemporaryFolder {
    path: PathBuf,
    _folder: Temporary<TempDir>,
}

impl TemporaryFolder {
    /// Makes one within `parent`.
    ///
    /// # Errors
    /// If `parent` is no folder that can be written to.
    pub fn new_in(parent: impl AsRef<Path>) -> Result<Self> {
        let parent = parent.as_ref();
        let folder =
            Temporary::folder_in(parent).map_err(|error| Error::from(error).in_file(parent.display()))?;
        let path = folder.with(|folder| Ok(folder.path().to_owned()))?;
        Ok(Self { path, _folder: folder })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl std::fmt::Debug for TemporaryFolder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("TemporaryFolder").field(&self.path).finish()
    }
}

//! A file that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};

type Temporary = Mutex<Option<AtomicWriteFile>>;

/// The temporary files of this process, for [`Output::discard_all`].
static UNFINISHED: Mutex<Vec<Weak<Temporary>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes go to a temporary file, which [`Self::commit`] flushes to disk and renames. Dropping it leaves
/// the old file as it was. On Linux the temporary file has no name, so not even `kill -9` leaves it behind.
pub(crate) struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which cannot be replaced and is written to directly.
    temporary: Option<Arc<Temporary>>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|error| Error::from(error).within("cannot write").in_file(path.display()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (file, temporary) = if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            (File::options().write(true).open(path)?, None)
        } else {
            // Replace what a symbolic link points to, not the link.
            let atomic = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
            let file = atomic.as_file().try_clone()?;
            let temporary = Arc::new(Mutex::new(Some(atomic)));
            let mut unfinished = lock(&UNFINISHED);
            unfinished.retain(|other| other.strong_count() > 0);
            unfinished.push(Arc::downgrade(&temporary));
            (file, Some(temporary))
        };
        // Large writes let the page cache use large pages, which are far cheaper to map.
        Ok(Self { path: path.into(), file: BufWriter::with_capacity(4 << 20, file), temporary })
    }

    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        let atomic = self.temporary.as_ref().and_then(|temporary| lock(temporary).take());
        Ok(atomic.map_or(Ok(()), AtomicWriteFile::commit).map_err(|error| self.named(error))?)
    }

    /// Removes every temporary file, for a process that is about to exit without unwinding.
    pub fn discard_all() {
        lock(&UNFINISHED)
            .iter()
            .filter_map(Weak::upgrade)
            .for_each(|temporary| drop(lock(&temporary).take()));
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), Error::from(error).within("cannot write").in_file(self.path.display()))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.named(error))
    }
}

impl Seek for Output {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to).map_err(|error| self.named(error))
    }
}

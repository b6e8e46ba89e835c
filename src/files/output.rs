//! A file, or a folder of files, that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use tempfile::TempDir;

use super::temporary::Temporary;
use crate::error::{Error, Result};

fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::from(error).within("cannot write").in_file(path.display())
}

/// Where symbolic links lead, whether or not anything is there: that is what is replaced, not the link.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?.components().collect::<PathBuf>();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(io::Error::other("its symbolic links go round in a loop"))
}

/// A file that appears whole or not at all.
///
/// Writes go to a temporary file, which [`Self::commit`] flushes to disk and renames. Dropping it leaves
/// the old file as it was. On Linux the temporary file has no name, so not even `kill -9` leaves it behind.
pub struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which cannot be replaced and is written to directly.
    temporary: Option<Temporary<AtomicWriteFile>>,
}

impl Output {
    /// Starts the file that will be at `path`. A device or a pipe is written to directly.
    ///
    /// # Errors
    /// If nothing can be written there.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::open(path).map_err(|error| cannot_write(path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("this names a folder, and a file is needed"));
        }
        let (file, temporary) = match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => (File::options().write(true).open(path)?, None),
            // A rename would replace the file in spite of its permissions.
            Ok(existing) if existing.permissions().readonly() => {
                return Err(io::Error::other("this file is read-only"));
            }
            _ => {
                let temporary = Temporary::new(|| AtomicWriteFile::open(resolved(path)?))?;
                (temporary.with(|atomic| atomic.as_file().try_clone())?, Some(temporary))
            }
        };
        // Large writes let the page cache use large pages, which are far cheaper to map.
        Ok(Self { path: path.into(), file: BufWriter::with_capacity(4 << 20, file), temporary })
    }

    /// Where the file will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is a regular file, and no device or pipe.
    pub(crate) fn is_regular_file(&self) -> bool {
        self.temporary.is_some()
    }

    /// Waits for, and takes, a lock that ends when it is dropped. It is on the folder, as the file itself is replaced.
    /// Only on Unix can a folder be opened.
    pub(crate) fn lock_folder(&self) -> Result<Option<File>> {
        let lock = || {
            let folder = File::open(resolved(&self.path)?.with_file_name(""))?;
            folder.lock().map(|()| folder)
        };
        cfg!(unix).then(lock).transpose().map_err(|error| cannot_write(&self.path, error))
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If it cannot be written. An older file then stays as it was.
    pub fn commit(self) -> Result<()> {
        Self::commit_together(vec![self])
    }

    /// Puts several files in place, once all of them are on the disk.
    ///
    /// # Errors
    /// If any cannot be written. All older files then stay as they were.
    pub fn commit_together(mut outputs: Vec<Self>) -> Result<()> {
        // The slow step comes first, while Ctrl-C can still spare the old files.
        for output in &mut outputs {
            output.flush()?;
            if output.is_regular_file() {
                output.file.get_ref().sync_all().map_err(|error| cannot_write(&output.path, error))?;
            }
        }
        for Self { path, temporary, .. } in outputs {
            let renamed = temporary.map_or(Ok(()), |temporary| temporary.finish(AtomicWriteFile::commit));
            renamed.map_err(|error| cannot_write(&path, error))?;
        }
        Ok(())
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), cannot_write(&self.path, error))
    }
}

impl std::fmt::Debug for Output {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Output").field(&self.path).finish()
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

/// Files gather in a hidden folder, which [`Self::commit`] renames to one that is new or empty.
pub(crate) struct OutputFolder {
    path: PathBuf,
    temporary: Temporary<TempDir>,
}

impl OutputFolder {
    pub fn create(path: &Path) -> Result<Self> {
        let temporary = resolved(path).and_then(|real| Temporary::folder_in(real.parent().unwrap_or(&real)));
        Ok(Self { path: path.into(), temporary: temporary.map_err(|error| cannot_write(path, error))? })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let written = self.temporary.with(|folder| fs::write(folder.path().join(name), bytes));
        written.map_err(|error| cannot_write(&self.path, error))
    }

    pub fn commit(self) -> Result<()> {
        let renamed = self.temporary.finish(|folder| fs::rename(folder.path(), resolved(&self.path)?));
        renamed.map_err(|error| cannot_write(&self.path, error))
    }
}

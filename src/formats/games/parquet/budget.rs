//! The memory that reading a row group may take. A few bytes of Parquet can stand for gigabytes, and the `parquet`
//! crate allocates whatever a file asks for.

use std::{
    io,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use parquet::errors::Result;

use crate::error::{Error, ErrorKind};

/// The rows that are decoded at once: few enough for their moves to stay in the cache.
pub(super) const ROWS_AT_ONCE: usize = 128;

const MOST_BYTES: usize = 256 << 20;

/// In the form in which an error of ours passes through the crate.
pub(super) fn exceeded() -> io::Error {
    let cause = "a field, a list or a page of this table unpacks to more than the limit of 256 MiB";
    io::Error::other(Error::new(ErrorKind::Limit, cause))
}

/// All the columns share it. They are read on one thread, but the crate wants readers that could be sent to another.
#[derive(Default)]
pub(super) struct Budget {
    /// For the dictionary and the current page of each column.
    current: AtomicUsize,
    /// For earlier pages, which the rows that are being decoded may still point into.
    earlier: AtomicUsize,
}

impl Budget {
    pub fn room(&self) -> usize {
        MOST_BYTES - self.current.load(Relaxed) - self.earlier.load(Relaxed)
    }

    /// Takes `bytes` for a page that follows one of `replaced` bytes.
    pub fn take(&self, bytes: usize, replaced: usize) -> Result<()> {
        if bytes > self.room() {
            return Err(exceeded().into());
        }
        self.current.fetch_add(bytes, Relaxed);
        self.current.fetch_sub(replaced, Relaxed);
        self.earlier.fetch_add(replaced, Relaxed);
        Ok(())
    }

    /// A row group is done with.
    pub fn release_all(&self) {
        self.current.store(0, Relaxed);
        self.release_rows();
    }

    /// The rows that were decoded last are done with.
    pub fn release_rows(&self) {
        self.earlier.store(0, Relaxed);
    }
}

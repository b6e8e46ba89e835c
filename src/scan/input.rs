//! What a scan reads.

use std::{
    cell::{Cell, RefCell},
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    error::{Error, Result},
    store::RecordFile,
};

pub(super) enum Input<'a> {
    /// A file or a folder.
    Path(PathBuf),
    Stdin,
    /// One of the files of a database.
    Open(Arc<RecordFile>),
    Bytes {
        name: String,
        bytes: &'a [u8],
    },
    Reader {
        name: String,
        reader: OneTimeReader<'a>,
    },
}

impl Input<'_> {
    pub fn at(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::Path(path.into()) }
    }

    /// Whether it can be read only once.
    pub fn is_stream(&self) -> bool {
        match self {
            Self::Path(path) => fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir()),
            Self::Stdin | Self::Reader { .. } => true,
            Self::Open(_) | Self::Bytes { .. } => false,
        }
    }

    /// Its length in bytes, if that can be known without reading it.
    pub fn length(&self) -> Option<u64> {
        match self {
            Self::Path(path) => fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len()),
            Self::Bytes { bytes, .. } => Some(bytes.len() as u64),
            Self::Open(file) => Some(file.length()),
            Self::Stdin | Self::Reader { .. } => None,
        }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.fmt(f),
            Self::Stdin => "-".fmt(f),
            Self::Open(file) => file.fmt(f),
            Self::Bytes { name, .. } | Self::Reader { name, .. } => name.fmt(f),
        }
    }
}

type ReadFunction<'a> = dyn Fn(&mut [u8]) -> io::Result<usize> + 'a;

/// A caller's reader, which a scan must use through a shared reference.
pub(super) struct OneTimeReader<'a> {
    /// A `RefCell<Box<dyn Read + 'a>>` here would make `Scan<'a>` invariant in `'a`, and callers rely on its being
    /// covariant. So the cell is hidden in a closure.
    read: Box<ReadFunction<'a>>,
    is_used: Cell<bool>,
}

impl<'a> OneTimeReader<'a> {
    pub fn new(reader: impl Read + 'a) -> Self {
        let reader = RefCell::new(reader);
        Self { read: Box::new(move |buffer| reader.borrow_mut().read(buffer)), is_used: Cell::new(false) }
    }

    /// Fails the second time, when the reader would seem to be empty.
    pub fn claim(&self) -> Result<impl Read> {
        if self.is_used.replace(true) {
            return Err(Error::invalid("this reader has been scanned already, and cannot be read again"));
        }
        Ok(self)
    }
}

impl Read for &OneTimeReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.read)(buffer)
    }
}

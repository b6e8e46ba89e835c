//! An input that can be read in any order.

use std::{fs::File, io};

/// All of an input. Zip, Parquet and record files need this, as their index is at the end.
#[derive(Clone, Copy)]
pub(crate) enum Whole<'a> {
    /// A regular file.
    File(&'a File),
    Bytes(&'a [u8]),
}

impl Whole<'_> {
    /// The length in bytes.
    pub fn length(self) -> io::Result<u64> {
        match self {
            Self::File(file) => Ok(file.metadata()?.len()),
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
        }
    }
}

//! What the readers of binary streams share.

use std::io::{self, BufReader, Read};

use crate::error::{Error, ErrorKind, Result};

pub(super) fn buffered(stream: &mut dyn Read) -> BufReader<&mut dyn Read> {
    BufReader::with_capacity(64 << 10, stream)
}

/// Fills `buffer`. If the stream ends first, the error names `part` as where the file is cut short.
pub(super) fn read_exactly(stream: &mut impl Read, buffer: &mut [u8], part: &str) -> Result<()> {
    stream.read_exact(buffer).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            Error::new(ErrorKind::Damaged, format!("the file is cut short, in {part}"))
        }
        _ => error.into(),
    })
}

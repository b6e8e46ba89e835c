//! How much text is held in memory at once.

use crate::error::{Error, ErrorKind};

/// The most bytes in a line, or in what is kept of one record.
pub(crate) const LONGEST: usize = 1 << 20;

/// The error for a `what` that is past [`LONGEST`].
pub(crate) fn too_long(what: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("this {what} is longer than the limit of 1 MiB"))
}

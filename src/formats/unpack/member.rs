//! What archives hold.

use std::io::Read;

use crate::error::Error;

/// An entry of an archive, other than a folder.
pub(crate) enum Member<'a> {
    File {
        name: &'a str,
        content: &'a mut dyn Read,
    },
    /// An entry that cannot be opened, though the others may be.
    Unreadable {
        name: &'a str,
        error: Error,
    },
    /// A link, a device or the like.
    Special,
}

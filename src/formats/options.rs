//! What the user has said about the inputs.

use encoding_rs::Encoding;

use super::format::Format;
use crate::board::Size;

/// Settings that take the place of a guess.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct ReadOptions {
    pub format: Option<Format>,
    /// The size of records that state none.
    pub size: Option<Size>,
    /// The encoding of text that is not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// The inputs are expected to be the cờ caro exercise, which settles what would be ambiguous.
    pub caro_exercise: bool,
}

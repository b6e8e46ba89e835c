//! Bytes to text, text to lines, and users' text back into JSON and CSV.

mod blocks;
mod encoding;
pub(crate) mod escape;
mod limit;
mod limited;
mod lines;

pub(super) use blocks::count_lines;
pub(super) use encoding::Pieces;
pub(crate) use encoding::encoding_named;
pub(super) use limit::{LONGEST, too_long};
pub(super) use limited::LimitedText;
pub(crate) use lines::decoded;
pub(super) use lines::{Head, Text};

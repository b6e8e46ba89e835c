//! The solver's answers about a record: as a row, and as comments and variations in the record itself.

mod analysis;
mod commentary;
mod journal;
mod reviewed;

pub use analysis::{Analysis, Questions};
pub(crate) use journal::Journal;

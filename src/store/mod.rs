//! The `.five` record file, as `docs/record-file.md` specifies it.

mod chunk;
mod contents;
mod index;
mod layout;
mod reader;
#[cfg(test)]
mod tests;
mod verify;
mod writer;

pub use contents::Contents;
pub(crate) use layout::MAGIC;
pub use reader::RecordFile;
pub(crate) use writer::RecordFileWriter;

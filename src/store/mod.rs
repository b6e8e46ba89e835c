//! The `.five` record file, as `docs/record-file.md` specifies it, and safe output files.

mod layout;
mod output;
mod reader;
#[cfg(test)]
mod tests;
mod verify;
mod writer;

pub(crate) use layout::{MAGIC, VERSION};
pub(crate) use output::Output;
pub(crate) use reader::RecordFile;
pub(crate) use writer::Writer;

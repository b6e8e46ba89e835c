//! The `.five` record file, as `docs/record-file.md` specifies it, and safe output files.

mod layout;
mod mapping;
mod output;
mod reader;
#[cfg(any(test, fuzzing))]
pub(crate) mod reseal;
pub(crate) mod temporary;
#[cfg(test)]
mod tests;
mod verify;
mod writer;

pub(crate) use layout::VERSION;
#[cfg(unix)]
pub(crate) use mapping::mapped_at;
pub(crate) use output::{Output, OutputFolder};
pub(crate) use reader::RecordFile;
pub(crate) use writer::Writer;

//! Files that appear whole or not at all, and what a program needs to end cleanly on a signal.
//!
//! A signal ends a process without running destructors, so unfinished files would stay behind. A program that
//! handles signals calls [`begin_shutdown`] in its handler, and then [`remove_unfinished`] on an ordinary
//! thread before it exits. The library itself installs no handler.

mod mapping;
mod output;
mod temporary;

pub(crate) use mapping::Mapping;
pub use mapping::mapped_file_at;
pub use output::Output;
pub(crate) use output::OutputFolder;
pub(crate) use temporary::FOLDER_PREFIX;
pub use temporary::{TemporaryFolder, begin_shutdown, remove_unfinished, wait_if_shutting_down};

/// The last part of a record's [source](crate::Record::source) or of an error's file. What is meant for publishing
/// names a file so, since the folders above it tell of its owner.
///
/// ```
/// assert_eq!(fivescan::files::without_folders("/home/ann/cup.zip/3.psq"), "3.psq");
/// ```
pub fn without_folders(source: &str) -> &str {
    // A record file may have been packed on another system.
    source.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default()
}

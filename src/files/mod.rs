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

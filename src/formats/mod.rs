//! The files that users have. A stream passes through three folders, in this order:
//!
//! - [`unpack`] takes off compression and opens archives;
//! - [`text`] turns bytes into lines of UTF-8;
//! - [`games`] has a file for each format, which reads and writes it.
//!
//! [`read()`] leads a stream through them, and [`encode`] goes the other way for one record.
//!
//! A reader does only the part that must be serial: it finds where each record starts and ends, and hands
//! the raw bytes to a [`Feed`] with a [`Parser`]. Parsing happens later, on any thread.

mod detect;
mod feed;
mod format;
mod games;
mod list;
mod loss;
mod options;
mod parser;
mod read;
mod text;
mod unpack;
mod whole;
mod write;

pub(crate) use feed::Feed;
pub use format::Format;
pub(crate) use games::npy_header::array_of_bytes_header;
pub(crate) use games::{
    Excerpt, Library, MergedTree, encode_excerpt, npz, parquet, round_brackets, send_lines_of, sgf_label,
    turned_entries, write_sgf_node,
};
pub use games::{Exercise, MoveTree, Notes, Shape, TreeNode, add_lines_to_sgf};
pub use loss::Loss;
pub(crate) use loss::Losses;
pub use options::Pairs;
pub(crate) use options::ReadOptions;
pub(crate) use parser::Parser;
pub(crate) use read::{Origin, read};
pub use text::escape::printable;
pub(crate) use text::{decoded, encoding_named, escape};
pub(crate) use unpack::{Compression, Compressor};
pub(crate) use whole::Whole;
pub(crate) use write::{encode, header, losses};

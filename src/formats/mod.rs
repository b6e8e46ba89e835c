//! The files that users have: one module per format, plus containers, text decoding and detection.
//!
//! A reader does only the part that must be serial: it finds where each record starts and ends, and hands
//! the raw bytes to a [`Feed`] with a [`Parser`]. Parsing happens later, on any thread.

mod container;
mod csv;
mod detect;
mod encoding;
pub(crate) mod escape;
mod fields;
mod grid;
mod json;
mod lz4;
mod moves;
mod npy;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
pub(crate) mod parquet;
mod playok;
mod psq;
mod rif;
mod selfplay;
mod sgf;
mod text;
mod write;

use std::{fs::File, sync::Arc};

pub(crate) use container::{Origin, read};
pub(crate) use detect::RECORD_FILE_MAGIC;
pub(crate) use fields::{date_of, read_moves, result as result_of};
pub(crate) use text::decoded;
pub(crate) use write::{Losses, Target};

use crate::{
    board::Size,
    error::{Error, Result},
    names::named,
    record::Draft,
};

named! {
    /// A file format that fivescan reads.
    #[non_exhaustive]
    pub enum Format ("format") {
        /// The record file.
        Five = "five",
        /// Boards as rows of cells, as in the two programming exercises.
        Grid = "grid",
        /// JSON Lines, or one JSON array or object.
        Jsonl = "jsonl",
        /// A game a line, as `h8i9j10`.
        Moves = "moves",
        /// A table with a `moves` column.
        Csv = "csv",
        /// Piskvork and Gomocup.
        Psq = "psq",
        /// Gomotur.
        Rec = "rec",
        /// Smart Game Format.
        Sgf = "sgf",
        /// PlayOK's game lists.
        Playok = "playok",
        /// The RenjuNet database.
        Rif = "rif",
        /// A NumPy array of boards.
        Npy = "npy",
        /// Self-play positions of c-gomoku-cli and Rapfi.
        Bin = "bin",
        /// Self-play games of c-gomoku-cli and Rapfi.
        Binpack = "binpack",
        /// A Parquet table with the columns that `convert` writes.
        Parquet = "parquet",
    }
}

/// What the user has said about the inputs.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Hints {
    pub format: Option<Format>,
    /// The size of records that state none.
    pub size: Option<Size>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// The inputs are expected to be the cờ caro exercise, which settles what would be ambiguous.
    pub caro_exercise: bool,
}

/// Fills a draft from one raw record. An error's line counts from the record's first, which is 0.
pub(crate) type Parser = Arc<dyn Fn(&[u8], &mut Draft) -> Result<()> + Send + Sync>;

/// Where readers put what they find. An `Err` from here means that the scan has stopped.
pub(crate) trait Feed {
    /// The records that follow are from `source`, and count from 0.
    fn begin(&mut self, source: &str);
    /// The records that follow are for `parser`.
    fn parse_with(&mut self, parser: Parser);
    /// A record, and the line it starts on if the format has lines.
    fn record(&mut self, line: Option<u64>, raw: &[u8]) -> Result<()>;
    /// A record that cannot be read. It takes up an index all the same.
    fn bad_record(&mut self, error: Error) -> Result<()>;
    /// A file that cannot be read, or not to its end.
    fn bad_file(&mut self, error: Error) -> Result<()>;
    /// Something that was passed over or guessed `times` times, in `source`.
    fn remark(&mut self, what: &str, times: u64, source: &str);
    fn record_file(&mut self, file: &File, name: &str) -> Result<()>;
}

//! The names of the formats.

use std::path::Path;

use crate::names::named;

named! {
    /// A file format. All can be read, and those in [`Format::WRITABLE`] can be written.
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

impl Format {
    /// The formats that records can be written in.
    pub const WRITABLE: &[Self] = &[
        Self::Five,
        Self::Jsonl,
        Self::Csv,
        Self::Moves,
        Self::Grid,
        Self::Sgf,
        Self::Psq,
        Self::Npy,
        Self::Parquet,
    ];

    /// The format whose name is the extension of `path`, in any letter case.
    pub fn from_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }
}

//! The names of the formats.

use std::path::Path;

use super::unpack::Compression;
use crate::{
    error::{Error, ErrorKind, Result},
    names::named,
};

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
        /// Rapfi's training arrays.
        Npz = "npz",
        /// The samples that c-gomoku-cli writes as CSV.
        Samples = "samples",
        /// An opening book of Piskvork or c-gomoku-cli, as offsets from the centre.
        Offset = "offset",
        /// An opening book of c-gomoku-cli, as points with row 1 at the top.
        Pos = "pos",
        /// The record of China's computer games contest.
        C5 = "c5",
        /// A RenLib library.
        Lib = "lib",
        /// The input of Baekjoon 2615, which is a grid.
        Baekjoon = "baekjoon",
        /// The input of the cờ caro exercise, which is a grid.
        Xo = "xo",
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
        Self::Bin,
        Self::Binpack,
        Self::Npz,
        Self::Samples,
        Self::Offset,
        Self::Pos,
        Self::Baekjoon,
        Self::Xo,
    ];

    /// The format whose name is the extension of `path`, in any letter case. A last `.gz`, `.zst` or `.lz4` does not
    /// count.
    pub fn from_extension(path: &Path) -> Option<Self> {
        match extension_of(path)?.as_str() {
            "ndjson" => Some(Self::Jsonl),
            extension => extension.parse().ok(),
        }
    }

    /// The format to write records in at `path`; `None` if its extension names none.
    ///
    /// # Errors
    /// If it names one that cannot be written, such as `rif` or `pgn`.
    pub fn for_output(path: &Path) -> Result<Option<Self>> {
        let format = Self::from_extension(path).filter(|format| Self::WRITABLE.contains(format));
        if format.is_some() || !Self::is_any_named_by(path) {
            return Ok(format);
        }
        let extension = extension_of(path).unwrap_or_default();
        let cause = format!(
            "records cannot be written as .{extension}; use .five, .sgf, .jsonl or .csv, for example"
        );
        Err(Error::new(ErrorKind::Unsupported, cause).in_file(path.display()))
    }

    /// Whether the extension of `path` names one of these formats or another well-known one, so that a file of any
    /// other under that name would mislead.
    pub fn is_any_named_by(path: &Path) -> bool {
        const OTHERS: &str = "7z arrow bz2 db feather gif h5 hdf5 htm html jpeg jpg json ods pdf pgn pkl png rar sqlite svg \
                              tar tgz tsv xls xlsx xml xz yaml yml zip";
        let is_other = |extension: String| OTHERS.split(' ').any(|other| other == extension);
        Self::from_extension(path).is_some() || extension_of(path).is_some_and(is_other)
    }

    /// Whether it is no text.
    pub fn is_binary(self) -> bool {
        matches!(
            self,
            Self::Five | Self::Npy | Self::Parquet | Self::Bin | Self::Binpack | Self::Npz | Self::Lib
        )
    }

    /// Whether its records are for training, and must each have a rule and a result.
    pub(crate) fn is_for_training(self) -> bool {
        matches!(self, Self::Bin | Self::Binpack | Self::Npz | Self::Samples)
    }

    /// Whether all the boards of one file must have one size.
    pub(crate) fn has_one_size(self) -> bool {
        matches!(self, Self::Npy | Self::Moves | Self::Npz | Self::Samples | Self::Offset | Self::Pos)
    }
}

/// In lower case.
fn extension_of(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    Some(Path::new(Compression::strip_extension(&name)).extension()?.to_string_lossy().into())
}

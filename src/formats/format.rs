//! The formats by name: which are written, and under which extension.

use std::path::Path;

use super::{list::with_formats, unpack::Compression};
use crate::{
    error::{Error, ErrorKind, Result},
    names::named,
};

macro_rules! declare {
    ($($(#[$doc:meta])* $variant:ident = $name:literal => $codec:path,)+) => {
        named! {
            /// A file format. All can be read, and those in [`Format::WRITABLE`] can be written.
            #[non_exhaustive]
            pub enum Format ("format") {
                $($(#[$doc])* $variant = $name,)+
            }
        }
    };
}
with_formats!(declare);

impl Format {
    /// The formats that records can be written in.
    pub const WRITABLE: &[Self] = &[
        Self::Five,
        Self::Jsonl,
        Self::Json,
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
        Self::Lib,
    ];

    /// The format whose name is the extension of `path`, in any letter case. A last `.gz`, `.zst` or `.lz4` does not
    /// count.
    pub fn from_extension(path: &Path) -> Option<Self> {
        match extension_of(path)?.as_str() {
            "ndjson" => Some(Self::Jsonl),
            extension => extension.parse().ok(),
        }
    }

    /// The format to write records in at `path`; `None` if it has no extension.
    ///
    /// # Errors
    /// If the extension names no format that can be written.
    pub fn for_output(path: &Path) -> Result<Option<Self>> {
        let Some(extension) = extension_of(path) else { return Ok(None) };
        if let Some(format) = Self::from_extension(path).filter(|format| Self::WRITABLE.contains(format)) {
            return Ok(Some(format));
        }
        let cause = format!(
            "records cannot be written as .{extension}; use .five, .sgf, .jsonl or .csv, for example"
        );
        Err(Error::new(ErrorKind::Unsupported, cause).in_file(path.display()))
    }

    /// The format to write an opening book in at `path`: `offset`, which engines read from a `.txt` file, unless the
    /// extension says otherwise.
    ///
    /// # Errors
    /// As [`Self::for_output`].
    pub fn for_book(path: &Path) -> Result<Self> {
        if extension_of(path).is_some_and(|extension| extension == "txt") {
            return Ok(Self::Offset);
        }
        Ok(Self::for_output(path)?.unwrap_or(Self::Offset))
    }

    /// Whether it is no text.
    pub fn is_binary(self) -> bool {
        matches!(
            self,
            Self::Five
                | Self::Npy
                | Self::Parquet
                | Self::Bin
                | Self::Binpack
                | Self::Npz
                | Self::Lib
                | Self::BinaryPos
        )
    }

    /// Whether it cannot say that a record has no rule.
    pub(crate) fn needs_rule(self) -> bool {
        matches!(self, Self::Bin | Self::Binpack)
    }

    /// Whether it makes a sample of each move of a game.
    pub(crate) fn holds_samples(self) -> bool {
        matches!(self, Self::Bin | Self::Npz | Self::Samples)
    }

    /// Whether its records are for training, and must each have a result.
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

//! Compressed streams.

use std::io::{self, Read};

use super::lz4::Lz4Frames;

#[derive(Clone, Copy)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
    Lz4,
}

impl Compression {
    pub(super) const EXTENSIONS: [&str; 3] = [".gz", ".zst", ".lz4"];

    /// The name of what a compressed file holds: `a.sgf` for `a.sgf.gz`.
    pub fn strip_extension(name: &str) -> &str {
        Self::EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name)
    }

    pub fn decoder<'a>(self, stream: &'a mut dyn Read) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::read::MultiGzDecoder::new(stream)),
            Self::Zstd => Box::new(zstd::Decoder::new(stream)?),
            Self::Lz4 => Box::new(Lz4Frames::new(stream)),
        })
    }
}

//! Compressed streams.

use std::{
    io::{self, BufRead, Read, Write},
    path::Path,
};

use super::{lz4::Lz4Frames, skippable::skip_frames};
use crate::error::{Error, ErrorKind, bail};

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

    /// The one that the extension of `path` names.
    pub fn named_by(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            "lz4" => Some(Self::Lz4),
            _ => None,
        }
    }

    pub fn encoder<W: Write>(self, out: W) -> io::Result<Compressor<W>> {
        Ok(match self {
            Self::Gzip => {
                Compressor::Gzip(flate2::write::GzEncoder::new(out, flate2::Compression::default()))
            }
            Self::Zstd => Compressor::Zstd(zstd::Encoder::new(out, 0)?),
            Self::Lz4 => Compressor::Lz4(lz4_flex::frame::FrameEncoder::new(out)),
        })
    }

    pub fn decoder<'a>(self, stream: &'a mut dyn Read) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::read::MultiGzDecoder::new(stream)),
            Self::Zstd => Box::new(NamingTheLimit(zstd::Decoder::new(stream)?)),
            Self::Lz4 => Box::new(Lz4Frames::new(stream)),
        })
    }
}

/// Passes over a file's first frames, up to the one that shows its compression.
pub(crate) fn skip_to_compression(stream: &mut impl BufRead) -> Result<Compression, Error> {
    skip_frames(stream)?;
    match stream.fill_buf()? {
        [0x28, ..] => Ok(Compression::Zstd),
        [0x04, ..] | [] => Ok(Compression::Lz4),
        _ => bail!(Damaged, "neither zstd nor LZ4 follows the skippable frames at the start"),
    }
}

/// The library's own words for its limit do not say what that is.
struct NamingTheLimit<R>(R);

impl<R: Read> Read for NamingTheLimit<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|error| {
            if !error.to_string().contains("requires too much memory") {
                return error;
            }
            let cause = "the window of this zstd stream is larger than the limit of 128 MiB; unpack it first";
            io::Error::other(Error::new(ErrorKind::Limit, cause))
        })
    }
}

pub(crate) enum Compressor<W: Write> {
    Gzip(flate2::write::GzEncoder<W>),
    Zstd(zstd::Encoder<'static, W>),
    Lz4(lz4_flex::frame::FrameEncoder<W>),
}

impl<W: Write> Compressor<W> {
    pub fn as_writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
            Self::Lz4(encoder) => encoder,
        }
    }

    pub fn finish(self) -> io::Result<W> {
        match self {
            Self::Gzip(encoder) => encoder.finish(),
            Self::Zstd(encoder) => encoder.finish(),
            Self::Lz4(encoder) => Ok(encoder.finish()?),
        }
    }
}

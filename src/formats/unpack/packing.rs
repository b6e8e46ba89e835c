//! Telling how a file is packed.

use super::{compression::Compression, skippable::is_skippable, tar::is_tar};

/// A wrapper around other files.
pub(crate) enum Packing {
    Compressed(Compression),
    /// zstd or LZ4, which only a later frame tells apart.
    SkippableFrame,
    Zip,
    Tar,
    /// One that is known only so that a message can name it.
    Unsupported(&'static str),
}

impl Packing {
    /// The packing of a file that begins with `start`.
    pub fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            [0x1f, 0x8b, 8, ..] => Self::Compressed(Compression::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Compressed(Compression::Zstd),
            _ if is_skippable(start) => Self::SkippableFrame,
            [0x04, 0x22, 0x4d, 0x18, ..] => Self::Compressed(Compression::Lz4),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ if is_tar(start) => Self::Tar,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Unsupported("7z"),
            [b'R', b'a', b'r', b'!', ..] => Self::Unsupported("rar"),
            [0xfd, b'7', b'z', b'X', ..] => Self::Unsupported("xz"),
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => Self::Unsupported("bzip2"),
            _ => return None,
        })
    }

    /// Whether a lower-case file name has the extension of a packing that can be opened.
    pub fn is_promised_by(name: &str) -> bool {
        let mut extensions = [".zip", ".tar", ".tgz"].into_iter().chain(Compression::EXTENSIONS);
        extensions.any(|extension| name.ends_with(extension))
    }
}

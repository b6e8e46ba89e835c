//! The frames that zstd and LZ4 both pass over: a signature, a length, and that many bytes of anything.

use std::io::{self, BufRead, Read};

use crate::error::{Result, bail};

/// Whether a file that begins with `start` begins with such a frame.
pub(super) fn is_skippable(start: &[u8]) -> bool {
    matches!(start, [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// Passes over the frames that come next. The first byte tells them from any frame with content.
pub(super) fn skip_frames(stream: &mut impl BufRead) -> Result<()> {
    while let [0x50..=0x5f, ..] = stream.fill_buf()? {
        let mut header = Vec::new();
        stream.take(8).read_to_end(&mut header)?;
        let Some(&length) = header.last_chunk().filter(|_| header.len() == 8 && is_skippable(&header)) else {
            bail!(Damaged, "the compressed stream is cut short or damaged, between two frames");
        };
        let length = u32::from_le_bytes(length).into();
        if io::copy(&mut stream.take(length), &mut io::sink())? < length {
            bail!(Damaged, "the compressed stream is cut short, in a skippable frame");
        }
    }
    Ok(())
}

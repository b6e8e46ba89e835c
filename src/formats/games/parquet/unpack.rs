//! Unpacking the pages that the `parquet` crate would unpack without a bound, whatever size they state.

use std::io::{self, Read};

use bytes::Bytes;
use parquet::{basic::Compression, column::page::Page, errors::Result};

use super::failure::damaged;

#[derive(Clone, Copy)]
pub(super) enum Unpacker {
    Gzip,
    /// The outdated codec of that name, as opposed to `LZ4_RAW`. Writers have meant three things by it.
    Lz4,
}

impl Unpacker {
    /// `None` where the crate keeps to the stated size.
    pub fn of(compression: Compression) -> Option<Self> {
        match compression {
            Compression::GZIP(_) => Some(Self::Gzip),
            Compression::LZ4 => Some(Self::Lz4),
            _ => None,
        }
    }

    /// Unpacks a page whose header says that it then has `size` bytes.
    pub fn unpack(self, page: &mut Page, size: usize) -> Result<()> {
        let (bytes, plain) = match page {
            Page::DataPageV2 { is_compressed: false, .. } => return Ok(()),
            // Its levels are never packed.
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                (buf, (*def_levels_byte_len as usize).saturating_add(*rep_levels_byte_len as usize))
            }
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
        };
        *bytes = self.unpacked(bytes, plain, size).ok_or_else(|| io::Error::other(damaged()))?;
        Ok(())
    }

    fn unpacked(self, bytes: &[u8], plain: usize, size: usize) -> Option<Bytes> {
        let (levels, packed) = bytes.split_at_checked(plain)?;
        let mut page = vec![0; size];
        let (start, out) = page.split_at_mut_checked(plain)?;
        start.copy_from_slice(levels);
        let is_filled = out.is_empty()
            || match self {
                Self::Gzip => fills(flate2::read::MultiGzDecoder::new(packed), out),
                Self::Lz4 => {
                    fill_from_hadoop_blocks(packed, out).is_some()
                        || fills(lz4_flex::frame::FrameDecoder::new(packed), out)
                        || block_fills(packed, out)
                }
            };
        is_filled.then(|| page.into())
    }
}

/// Whether `stream` has just the bytes to fill `out`.
fn fills(mut stream: impl Read, out: &mut [u8]) -> bool {
    stream.read_exact(out).is_ok() && stream.read(&mut [0]).is_ok_and(|more| more == 0)
}

fn block_fills(block: &[u8], out: &mut [u8]) -> bool {
    lz4_flex::block::decompress_into(block, out).is_ok_and(|length| length == out.len())
}

/// Each block follows its unpacked and its packed length, big-endian.
fn fill_from_hadoop_blocks(mut blocks: &[u8], mut out: &mut [u8]) -> Option<()> {
    while !blocks.is_empty() {
        let mut length = || Some(u32::from_be_bytes(*blocks.split_off(..4)?.first_chunk()?) as usize);
        let (unpacked, packed) = (length()?, length()?);
        block_fills(blocks.split_off(..packed)?, out.split_off_mut(..unpacked)?).then_some(())?;
    }
    out.is_empty().then_some(())
}

//! The fixed structures of the file. All are little-endian and free of padding.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};

use crate::kernel::checksum;

#[cfg(target_endian = "big")]
compile_error!("fivescan maps little-endian files directly, and needs a little-endian CPU");

pub(super) const VERSION: u32 = 1;
/// As in PNG, the high bit and the line ends show a file that was passed around as text.
pub(crate) const MAGIC: [u8; 8] = *b"\x89FIVE\r\n\x1a";
pub(super) const CHUNK_MAGIC: [u8; 4] = *b"CHNK";
pub(super) const END_MAGIC: [u8; 8] = *b"FIVE.END";

/// Chunks and columns start at multiples of this, the width of the widest vector.
pub(super) const ALIGN: usize = 64;
/// The most records that a reader accepts in a chunk. Their texts, five each, can all be numbered in 16 bits.
pub(super) const MOST_RECORDS: u32 = 1 << 13;
/// The most columns that a reader accepts in a chunk.
pub(super) const MOST_COLUMNS: u32 = 256;
/// The flag of a column without which the others would be misread.
pub(super) const ESSENTIAL: u16 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub magic: [u8; 8],
    pub version: u32,
    pub reserved: [u8; 48],
    pub checksum: u32,
}

impl Header {
    pub fn expected_checksum(&self) -> u32 {
        checksum(&bytes_of(self)[..offset_of!(Self, checksum)])
    }
}

/// The start of a chunk. Its [`ColumnEntry`]s follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ChunkHeader {
    pub magic: [u8; 4],
    /// Of the rest of this header and the column entries.
    pub checksum: u32,
    pub records: u32,
    pub columns: u32,
    /// The number of records in the chunks before.
    pub first: u64,
    /// The bytes in the chunk, header and padding included.
    pub length: u64,
}

impl ChunkHeader {
    /// Where the bytes that the checksum covers begin.
    pub const CHECKED_FROM: usize = 8;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ColumnEntry {
    pub id: u16,
    pub flags: u16,
    pub checksum: u32,
    /// From the start of the chunk.
    pub offset: u32,
    pub length: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct IndexEntry {
    /// Where the chunk starts in the file.
    pub offset: u64,
    /// The number of records in the chunks before.
    pub first: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Footer {
    pub index_offset: u64,
    pub records: u64,
    pub index_checksum: u32,
    pub checksum: u32,
    pub magic: [u8; 8],
}

impl Footer {
    pub fn new(index_offset: u64, records: u64, index: &[IndexEntry]) -> Self {
        let index_checksum = checksum(cast_slice(index));
        let footer = Self { index_offset, records, index_checksum, checksum: 0, magic: END_MAGIC };
        Self { checksum: checksum(&bytes_of(&footer)[..offset_of!(Self, checksum)]), ..footer }
    }
}

/// The structure at `offset`, if the bytes reach that far.
pub(super) fn read<T: Pod>(bytes: &[u8], offset: usize) -> Option<T> {
    Some(bytemuck::pod_read_unaligned(bytes.get(offset..)?.get(..size_of::<T>())?))
}

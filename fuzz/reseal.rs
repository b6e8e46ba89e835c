//! Making the checksums of a changed record file match again, so that tests reach what lies behind them.
//!
//! It is written from `docs/record-file.md` alone, so it also checks that page against the library.

use std::ops::Range;

const HEADER_BYTES: usize = 64;
const CHUNK_HEADER_BYTES: usize = 32;
const COLUMN_ENTRY_BYTES: usize = 16;
const FOOTER_BYTES: usize = 32;
const MOVE_ENDS: usize = 4;
const MOVE_CHECKSUMS: usize = 5;
const MOVES: usize = 6;

fn checksum(bytes: &[u8]) -> u32 {
    const ROW: usize = 64;
    const REMAINDER: usize = 22 * ROW;
    if bytes.len() <= REMAINDER {
        return crc32fast::hash(bytes);
    }
    let mut rows = bytes.to_vec();
    rows.resize(bytes.len().next_multiple_of(ROW), 0);
    for at in ROW..rows.len() {
        rows[at] ^= rows[at - ROW] ^ at.checked_sub(REMAINDER).map_or(0, |before| rows[before]);
    }
    crc32fast::hash(&rows[rows.len() - REMAINDER..])
}

/// The little-endian number of `width` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, width: usize) -> Option<usize> {
    Some(bytes.get(offset..)?.get(..width)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Stores at `offset` the checksum of the bytes in `covered`.
fn seal(bytes: &mut [u8], offset: usize, covered: Range<usize>) -> Option<()> {
    let sum = checksum(bytes.get(covered)?);
    bytes.get_mut(offset..offset + 4)?.copy_from_slice(&sum.to_le_bytes());
    Some(())
}

/// `None` if the file is too broken to be sealed to its end.
pub fn reseal(file: &mut [u8]) -> Option<()> {
    seal(file, 60, 0..60)?;
    // From the end, as a damaged chunk may take in a later one.
    for offset in (HEADER_BYTES..file.len()).step_by(64).rev() {
        if file[offset..].starts_with(b"CHNK") {
            reseal_chunk(&mut file[offset..]);
        }
    }
    let footer = file.len() - FOOTER_BYTES;
    let index = number(file, footer, 8)?;
    seal(file, footer + 16, index..footer)?;
    seal(file, footer + 20, footer..footer + 20)
}

struct Column {
    id: usize,
    entry_offset: usize,
    bytes: Range<usize>,
}

fn reseal_chunk(chunk: &mut [u8]) -> Option<()> {
    let entries_end = CHUNK_HEADER_BYTES + number(chunk, 12, 4)?.min(256) * COLUMN_ENTRY_BYTES;
    let mut columns = Vec::new();
    for entry_offset in (CHUNK_HEADER_BYTES..entries_end).step_by(COLUMN_ENTRY_BYTES) {
        let start = number(chunk, entry_offset + 8, 4)?;
        let length = number(chunk, entry_offset + 12, 4)?;
        columns.push(Column {
            id: number(chunk, entry_offset, 2)?,
            entry_offset,
            bytes: start..start + length,
        });
    }
    reseal_moves(chunk, &columns);
    for column in columns {
        seal(chunk, column.entry_offset + 4, column.bytes);
    }
    seal(chunk, 4, 8..entries_end)
}

/// The checksum of the moves of each eight records.
fn reseal_moves(chunk: &mut [u8], columns: &[Column]) -> Option<()> {
    let bytes_of = |id| columns.iter().find(|column| column.id == id).map(|column| column.bytes.clone());
    let ends = bytes_of(MOVE_ENDS)?;
    let moves = bytes_of(MOVES)?.start;
    let mut start = moves;
    for (block, offset) in bytes_of(MOVE_CHECKSUMS)?.step_by(4).enumerate() {
        let last_record = (8 * block + 7).min((ends.len() / 4).checked_sub(1)?);
        let end = moves + 2 * number(chunk, ends.start + 4 * last_record, 4)?;
        seal(chunk, offset, start..end)?;
        start = end;
    }
    Some(())
}

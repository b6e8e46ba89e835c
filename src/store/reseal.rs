//! Making the checksums of a changed record file match again, so that tests reach what lies behind them.

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use super::layout::*;
use crate::{board::LANES, kernel::checksum, record::Column};

fn write<T: Pod>(bytes: &mut [u8], offset: usize, value: T) {
    bytes[offset..][..size_of::<T>()].copy_from_slice(bytes_of(&value));
}

fn read_all<T: Pod>(bytes: &[u8]) -> Vec<T> {
    bytes.chunks_exact(size_of::<T>()).map(pod_read_unaligned).collect()
}

pub(crate) fn reseal(file: &mut [u8]) -> Option<()> {
    let header: Header = read(file, 0)?;
    write(file, 0, Header { checksum: header.expected_checksum(), ..header });
    // From the end, as a damaged chunk may take in a later one.
    for offset in (ALIGN..file.len()).step_by(ALIGN).rev() {
        reseal_chunk(&mut file[offset..]);
    }
    let end = file.len() - size_of::<Footer>();
    let footer: Footer = read(file, end)?;
    let index = read_all(file.get(usize::try_from(footer.index_offset).ok()?..end)?);
    write(
        file,
        end,
        Footer { magic: footer.magic, ..Footer::new(footer.index_offset, footer.records, &index) },
    );
    Some(())
}

fn reseal_chunk(chunk: &mut [u8]) -> Option<()> {
    let header = read::<ChunkHeader>(chunk, 0).filter(|header| header.magic == CHUNK_MAGIC)?;
    let place = |number: usize| size_of::<ChunkHeader>() + number * size_of::<ColumnEntry>();
    let head = size_of::<ChunkHeader>()..place(header.columns.min(MOST_COLUMNS) as usize);
    let entries: Vec<ColumnEntry> = read_all(chunk.get(head.clone())?);
    reseal_moves(chunk, &entries);
    for (number, entry) in entries.into_iter().enumerate() {
        let checksum = column(chunk, &entry).map_or(0, checksum);
        write(chunk, place(number), ColumnEntry { checksum, ..entry });
    }
    let checksum = checksum(&chunk[ChunkHeader::CHECKED_FROM..head.end]);
    write(chunk, 0, ChunkHeader { checksum, ..header });
    Some(())
}

fn column<'a>(chunk: &'a [u8], entry: &ColumnEntry) -> Option<&'a [u8]> {
    chunk.get(entry.offset as usize..)?.get(..entry.length as usize)
}

fn reseal_moves(chunk: &mut [u8], entries: &[ColumnEntry]) -> Option<()> {
    let entry = |wanted: Column| entries.iter().find(|entry| entry.id == wanted as u16);
    let ends: Vec<u32> = read_all(column(chunk, entry(Column::MoveEnds)?)?);
    let (sums, mut start) = (entry(Column::MoveSums)?, 0);
    for (block, ends) in (0..column(chunk, sums)?.len() / 4).zip(ends.chunks(LANES)) {
        let end = 2 * *ends.last()? as usize;
        let sum = checksum(column(chunk, entry(Column::Moves)?)?.get(start..end)?);
        write(chunk, sums.offset as usize + 4 * block, sum);
        start = end;
    }
    Some(())
}

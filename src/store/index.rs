//! Finding the chunks of a file. An index lists where each starts, and then where the last one ends.

use bytemuck::bytes_of;

use super::{
    chunk::Chunk,
    layout::{ALIGN, END_MAGIC, Footer, Header, IndexEntry, read},
};

/// The index at the end of a file that is at least as long as a header, or what is wrong with it.
pub(super) fn read_index(file: &[u8]) -> Result<Vec<IndexEntry>, &'static str> {
    const DAMAGED: &str = "the index of this record file is damaged";
    let footer_start = file.len() - size_of::<Footer>();
    let footer = read::<Footer>(file, footer_start)
        .filter(|footer| footer.magic == END_MAGIC)
        .ok_or("this record file is cut short, or its end is damaged")?;
    let index_start = usize::try_from(footer.index_offset).map_err(|_| DAMAGED)?;
    let bytes = file.get(index_start..footer_start).ok_or(DAMAGED)?;
    let mut index: Vec<IndexEntry> = bytemuck::try_cast_slice(bytes).map_err(|_| DAMAGED)?.to_vec();
    let is_sound = bytes_of(&Footer::new(footer.index_offset, footer.records, &index)) == bytes_of(&footer);

    index.push(IndexEntry { offset: footer.index_offset, first: footer.records });
    let starts_after_header = index[0].offset == size_of::<Header>() as u64 && index[0].first == 0;
    let ascends = index.is_sorted_by(|a, b| a.offset < b.offset && a.first <= b.first);
    if is_sound && starts_after_header && ascends { Ok(index) } else { Err(DAMAGED) }
}

/// Rebuilds a lost index from the chunks' own headers, passing over bytes that are no chunk.
pub(super) fn rebuild_index(file: &[u8]) -> Vec<IndexEntry> {
    let mut index = Vec::new();
    let mut offset = size_of::<Header>() as u64;
    let mut records = 0;
    while offset < file.len() as u64 {
        match Chunk::at(file, offset).filter(|chunk| chunk.header.first >= records) {
            Some(Chunk { header, .. }) => {
                index.push(IndexEntry { offset, first: header.first });
                offset += header.length.next_multiple_of(ALIGN as u64);
                records = header.first.saturating_add(header.records.into());
            }
            None => offset += ALIGN as u64,
        }
    }
    index.push(IndexEntry { offset: file.len() as u64, first: records });
    index
}

//! One chunk of a record file: a header, a table of columns, and the columns.

use std::{cell::Cell, ops::Range};

use super::layout::{
    ALIGN, CHUNK_MAGIC, ChunkHeader, ColumnEntry, ESSENTIAL, MOST_COLUMNS, MOST_RECORDS, read,
};
use crate::{
    error::{Result, bail},
    kernel::checksum,
    record::{Batch, Column, Detail},
};

/// A chunk whose header is sound.
pub(super) struct Chunk<'a> {
    pub header: ChunkHeader,
    pub entries: &'a [ColumnEntry],
    pub bytes: &'a [u8],
}

impl<'a> Chunk<'a> {
    /// The chunk that starts at `offset`, if one does.
    pub fn at(file: &'a [u8], offset: u64) -> Option<Self> {
        let offset = usize::try_from(offset).ok().filter(|offset| offset.is_multiple_of(ALIGN))?;
        let header: ChunkHeader = read(file, offset)?;
        if header.magic != CHUNK_MAGIC || header.records > MOST_RECORDS || header.columns > MOST_COLUMNS {
            return None;
        }
        let bytes = file[offset..].get(..usize::try_from(header.length).ok()?)?;
        let head =
            bytes.get(..size_of::<ChunkHeader>() + header.columns as usize * size_of::<ColumnEntry>())?;
        if checksum(&head[ChunkHeader::CHECKED_FROM..]) != header.checksum {
            return None;
        }
        let entries = bytemuck::try_cast_slice(&head[size_of::<ChunkHeader>()..]).ok()?;
        Some(Self { header, entries, bytes })
    }

    /// Where a column lies in [`Self::bytes`].
    pub fn range(&self, entry: &ColumnEntry) -> Result<Range<usize>> {
        let start = entry.offset as usize;
        let end = start.saturating_add(entry.length as usize);
        if end > self.bytes.len() || !start.is_multiple_of(ALIGN) {
            bail!(Damaged, "one of its columns lies outside it");
        }
        Ok(start..end)
    }

    /// The chunk as a batch, of which no column has been verified yet.
    pub fn batch(&self, file_name: &'a str) -> Result<Batch<'a>> {
        let mut batch = Batch {
            len: self.header.records as usize,
            columns: Default::default(),
            unverified: Default::default(),
            fallbacks: Default::default(),
            new_names: &[],
            date_order: None,
            first_in_file: self.header.first,
        };
        batch.fallbacks[Detail::Source as usize] = file_name;
        for entry in self.entries {
            let id = usize::from(entry.id);
            if id < Column::COUNT {
                batch.columns[id] = &self.bytes[self.range(entry)?];
                batch.unverified[id] = Cell::new(Some(entry.checksum));
            } else if entry.flags & ESSENTIAL != 0 {
                bail!(Unsupported, "it has a column that only a newer fivescan can read");
            }
        }
        Ok(batch)
    }
}

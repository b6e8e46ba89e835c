//! Writing a record file as a stream.

use std::io::Write;

use bytemuck::{bytes_of, cast_slice};

use super::RecordFile;
use super::layout::{
    ALIGN, CHUNK_MAGIC, ChunkHeader, ColumnEntry, Footer, Header, IndexEntry, MAGIC, VERSION,
};
use crate::{
    error::Result,
    kernel::checksum,
    record::{Batch, Builder, Column, OwnedBatch, RawRecord},
};

/// A batch of this many bytes gets a chunk of its own, however few its records.
const LARGE_BATCH: usize = 256 << 10;

pub(crate) struct RecordFileWriter<W> {
    out: W,
    /// The bytes written so far.
    offset: u64,
    /// The records in the chunks written so far.
    records: u64,
    index: Vec<IndexEntry>,
    /// Single records and small batches gather here, so that they do not each take a chunk.
    pending: Builder,
}

impl<W: Write> RecordFileWriter<W> {
    pub fn new(out: W) -> Result<Self> {
        let mut header = Header { magic: MAGIC, version: VERSION, reserved: [0; 48], checksum: 0 };
        header.checksum = header.expected_checksum();
        let mut writer = Self { out, offset: 0, records: 0, index: Vec::new(), pending: Builder::default() };
        writer.write(bytes_of(&header))?;
        Ok(writer)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.offset += bytes.len() as u64;
        Ok(self.out.write_all(bytes)?)
    }

    pub fn push_batch(&mut self, batch: &OwnedBatch) -> Result<()> {
        if batch.len >= Batch::MOST / 2 || batch.bytes().len() >= LARGE_BATCH {
            self.flush_pending()?;
            return self.write_chunk(batch);
        }
        batch.lend().records()?.iter().try_for_each(|record| self.push(record))
    }

    /// Copies the chunks of `file` as they are, with any columns that this release does not know. It must come
    /// before all other records.
    pub fn copy(&mut self, file: &RecordFile) -> Result<()> {
        file.damage().map_or(Ok(()), |damage| Err(damage.clone()))?;
        for number in 0..file.chunks() {
            let chunk = file.chunk(number).map_err(|error| file.blame_chunk(number, error))?;
            self.index.push(IndexEntry { offset: self.offset, first: self.records });
            self.records += u64::from(chunk.header.records);
            self.write(chunk.bytes)?;
        }
        Ok(())
    }

    pub fn push(&mut self, mut record: RawRecord) -> Result<()> {
        // This file becomes the source of a record that has none.
        if !record.has_source() {
            record.index = self.records + self.pending.len() as u64;
        }
        self.pending.push(&record);
        if self.pending.is_full() { self.flush_pending() } else { Ok(()) }
    }

    fn flush_pending(&mut self) -> Result<()> {
        self.pending.finish().map_or(Ok(()), |batch| self.write_chunk(&batch))
    }

    fn write_chunk(&mut self, batch: &OwnedBatch) -> Result<()> {
        let head = chunk_head(batch, self.records);
        self.index.push(IndexEntry { offset: self.offset, first: self.records });
        self.records += batch.len as u64;
        self.write(&head)?;
        self.write(batch.bytes())
    }

    /// Writes the index, and returns the output.
    pub fn finish(mut self) -> Result<W> {
        self.flush_pending()?;
        let index = std::mem::take(&mut self.index);
        let footer = Footer::new(self.offset, self.records, &index);
        self.write(cast_slice(&index))?;
        self.write(bytes_of(&footer))?;
        Ok(self.out)
    }
}

/// All of a chunk that comes before the batch's bytes: the header, the table of columns, and padding.
fn chunk_head(batch: &OwnedBatch, records_before: u64) -> Vec<u8> {
    let columns: Vec<_> =
        Column::ALL.iter().zip(&batch.ranges).filter(|(_, range)| !range.is_empty()).collect();
    let head_length =
        (size_of::<ChunkHeader>() + columns.len() * size_of::<ColumnEntry>()).next_multiple_of(ALIGN);
    let mut header = ChunkHeader {
        magic: CHUNK_MAGIC,
        checksum: 0,
        records: batch.len as u32,
        columns: columns.len() as u32,
        first: records_before,
        length: (head_length + batch.bytes().len()) as u64,
    };
    let mut head = bytes_of(&header).to_vec();
    for (&column, range) in columns {
        head.extend(bytes_of(&ColumnEntry {
            id: column as u16,
            flags: 0,
            checksum: checksum(&batch.bytes()[range.clone()]),
            offset: (head_length + range.start) as u32,
            length: range.len() as u32,
        }));
    }
    header.checksum = checksum(&head[ChunkHeader::CHECKED_FROM..]);
    head[..size_of::<ChunkHeader>()].copy_from_slice(bytes_of(&header));
    head.resize(head_length, 0);
    head
}

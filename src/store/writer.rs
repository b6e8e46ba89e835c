//! Writing a record file as a stream.

use std::io::Write;

use bytemuck::{bytes_of, cast_slice};

use super::layout::*;
use crate::{
    error::Result,
    kernel::checksum,
    record::{Batch, Builder, Column, OwnedBatch},
};

pub(crate) struct Writer<W> {
    out: W,
    offset: u64,
    records: u64,
    index: Vec<IndexEntry>,
    /// Small batches gather here, so that they do not each take a chunk.
    pending: Builder,
}

impl<W: Write> Writer<W> {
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

    pub fn push(&mut self, batch: &OwnedBatch) -> Result<()> {
        const LARGE: usize = 256 << 10;
        if batch.len >= Batch::MOST / 2 || batch.bytes().len() >= LARGE {
            self.flush_pending()?;
            return self.write_chunk(batch);
        }
        // A record without an origin takes its place in this file as one.
        let lent = Batch { origin: ("", self.records + self.pending.len() as u64), ..batch.lend() };
        let records = lent.records()?;
        for record in 0..records.len {
            self.pending.push(&records.get(record));
            if self.pending.is_full() {
                self.flush_pending()?;
            }
        }
        Ok(())
    }

    fn flush_pending(&mut self) -> Result<()> {
        self.pending.finish().map_or(Ok(()), |batch| self.write_chunk(&batch))
    }

    fn write_chunk(&mut self, batch: &OwnedBatch) -> Result<()> {
        let present = || Column::ALL.iter().zip(&batch.ranges).filter(|(_, range)| !range.is_empty());
        let columns = present().count();
        let used = size_of::<ChunkHeader>() + columns * size_of::<ColumnEntry>();
        let body = used.next_multiple_of(ALIGN);
        let header = ChunkHeader {
            magic: CHUNK_MAGIC,
            checksum: 0,
            records: batch.len as u32,
            columns: columns as u32,
            first: self.records,
            length: (body + batch.bytes().len()) as u64,
        };
        let mut head = bytes_of(&header).to_vec();
        for (&column, range) in present() {
            head.extend(bytes_of(&ColumnEntry {
                id: column as u16,
                flags: 0,
                checksum: checksum(&batch.bytes()[range.clone()]),
                offset: (body + range.start) as u32,
                length: range.len() as u32,
            }));
        }
        let sum = checksum(&head[ChunkHeader::CHECKED_FROM..]);
        head[..size_of::<ChunkHeader>()].copy_from_slice(bytes_of(&ChunkHeader { checksum: sum, ..header }));
        head.resize(body, 0);
        self.index.push(IndexEntry { offset: self.offset, first: self.records });
        self.records += batch.len as u64;
        self.write(&head)?;
        self.write(batch.bytes())
    }

    /// Writes the index, and returns the output with the number of records.
    pub fn finish(mut self) -> Result<(W, u64)> {
        self.flush_pending()?;
        let index = std::mem::take(&mut self.index);
        let footer = Footer::new(self.offset, self.records, &index);
        self.write(cast_slice(&index))?;
        self.write(bytes_of(&footer))?;
        Ok((self.out, self.records))
    }
}

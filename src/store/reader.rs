//! Opening a record file, and finding its chunks.

use std::{cell::Cell, fs::File, ops::Range};

use super::{layout::*, mapping::Mapping};
use crate::{
    error::{Error, Result, bail},
    kernel::checksum,
    record::{Batch, Column},
};

/// A mapped record file.
pub(crate) struct RecordFile {
    pub name: String,
    map: Mapping,
    /// Where each chunk starts, in bytes and in records, and after the last one where they end.
    pub(super) index: Vec<IndexEntry>,
    /// What is wrong with the file as a whole. Its sound chunks can still be read.
    pub damage: Option<Error>,
}

/// A chunk whose header is sound.
pub(super) struct Chunk<'a> {
    pub header: ChunkHeader,
    pub entries: &'a [ColumnEntry],
    pub bytes: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn at(file: &'a [u8], offset: u64) -> Option<Self> {
        let rest = file.get(usize::try_from(offset).ok().filter(|offset| offset.is_multiple_of(ALIGN))?..)?;
        let header = read::<ChunkHeader>(rest, 0).filter(|header| {
            header.magic == CHUNK_MAGIC && header.records <= MOST_RECORDS && header.columns <= MOST_COLUMNS
        })?;
        let bytes = rest.get(..usize::try_from(header.length).ok()?)?;
        let head =
            bytes.get(..size_of::<ChunkHeader>() + header.columns as usize * size_of::<ColumnEntry>())?;
        let entries = bytemuck::try_cast_slice(&head[size_of::<ChunkHeader>()..]).ok()?;
        (checksum(&head[ChunkHeader::CHECKED_FROM..]) == header.checksum).then_some(Self {
            header,
            entries,
            bytes,
        })
    }

    pub fn range(&self, entry: &ColumnEntry) -> Result<Range<usize>> {
        let range = entry.offset as usize..(entry.offset as usize).saturating_add(entry.length as usize);
        if range.end > self.bytes.len() || !range.start.is_multiple_of(ALIGN) {
            bail!("one of its columns lies outside it");
        }
        Ok(range)
    }
}

impl RecordFile {
    pub fn open(file: &File, name: &str) -> Result<Self> {
        Self::new(Mapping::of(file, name)?, name).map_err(|error| error.in_file(name))
    }

    pub fn at(path: &std::path::Path) -> Result<Self> {
        let name = path.to_string_lossy();
        if path.exists() && !path.is_file() {
            return Err(Error::invalid("this is not a record file").in_file(name));
        }
        File::open(path)
            .map_err(Error::from)
            .and_then(|file| Self::open(&file, &name))
            .map_err(|error| error.in_file(name))
    }

    fn new(map: Mapping, name: &str) -> Result<Self> {
        let Some(header) = read::<Header>(&map, 0) else {
            if !MAGIC.iter().zip(&*map).all(|(magic, byte)| magic == byte) {
                bail!("this is not a record file");
            }
            bail!("this record file is cut short: it has only {} bytes", map.len());
        };
        let is_sound = header.checksum == header.expected_checksum();
        if header.version != VERSION && header.magic == MAGIC {
            let or_damaged = if is_sound { "" } else { ", or its header is damaged" };
            bail!(
                "this record file has format version {}{or_damaged}; this fivescan reads version {VERSION}, \
                 so use a newer one",
                header.version
            );
        }
        let (index, damage) = match read_index(&map) {
            Ok(index) if is_sound && header.magic == MAGIC => (index, None),
            Ok(index) => (index, Some("the header of this record file is damaged")),
            Err(_) if header.magic != MAGIC => bail!("this is not a record file, or its start is damaged"),
            Err(damage) => (find_chunks(&map), Some(damage)),
        };
        let advice = "`fivescan pack --skip-bad` saves the records that are sound";
        let damage = damage.map(|damage| Error::invalid(format!("{damage}; {advice}")).in_file(name));
        Ok(Self { name: name.into(), map, index, damage })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    pub fn chunks(&self) -> usize {
        self.index.len() - 1
    }

    /// The bytes that some chunks take.
    pub fn span(&self, chunks: Range<usize>) -> Range<usize> {
        self.index[chunks.start].offset as usize..self.index[chunks.end].offset as usize
    }

    pub(super) fn chunk(&self, number: usize) -> Result<Chunk<'_>> {
        let (this, next) = (self.index[number], self.index[number + 1]);
        let is_in_place = |Chunk { header, .. }: &Chunk| {
            let ends_at_next = || {
                header.length == next.offset - this.offset
                    && u64::from(header.records) == next.first - this.first
            };
            header.first == this.first && (self.damage.is_some() || ends_at_next())
        };
        Chunk::at(&self.map, this.offset)
            .filter(is_in_place)
            .ok_or_else(|| Error::invalid("its header is unreadable"))
    }

    /// Lends a chunk to `job`. A failure is reported as damage to that chunk.
    pub fn with_batch<T>(&self, number: usize, job: impl FnOnce(&Batch) -> Result<T>) -> Result<T> {
        self.batch(number).and_then(|batch| job(&batch)).map_err(|error| {
            let (first, last) = (self.index[number].first, self.index[number + 1].first.saturating_sub(1));
            error
                .within(format_args!("chunk {number} (records {first} to {last}) is damaged"))
                .in_file(&self.name)
        })
    }

    fn batch(&self, number: usize) -> Result<Batch<'_>> {
        let chunk = self.chunk(number)?;
        let mut batch = Batch {
            len: chunk.header.records as usize,
            columns: Default::default(),
            unverified: Default::default(),
            origin: (&self.name, chunk.header.first),
        };
        for entry in chunk.entries {
            let id = usize::from(entry.id);
            if id < Column::COUNT {
                batch.columns[id] = &chunk.bytes[chunk.range(entry)?];
                batch.unverified[id] = Cell::new(Some(entry.checksum));
            } else if entry.flags & ESSENTIAL != 0 {
                bail!("it has a column that only a newer fivescan can read");
            }
        }
        Ok(batch)
    }
}

fn read_index(file: &[u8]) -> Result<Vec<IndexEntry>, &'static str> {
    const DAMAGED: &str = "the index of this record file is damaged";
    let end = file.len() - size_of::<Footer>();
    let footer = read::<Footer>(file, end).filter(|footer| footer.magic == END_MAGIC);
    let footer = footer.ok_or("this record file is cut short, or its end is damaged")?;
    let bytes = usize::try_from(footer.index_offset).ok().and_then(|start| file.get(start..end));
    let mut index = bytes.and_then(|bytes| bytemuck::try_cast_slice(bytes).ok()).ok_or(DAMAGED)?.to_vec();
    let expected = Footer::new(footer.index_offset, footer.records, &index);
    index.push(IndexEntry { offset: footer.index_offset, first: footer.records });
    let starts_well = index[0].offset == size_of::<Header>() as u64 && index[0].first == 0;
    let ascends = index.is_sorted_by(|a, b| a.offset < b.offset && a.first <= b.first);
    let is_sound = bytemuck::bytes_of(&expected) == bytemuck::bytes_of(&footer);
    if is_sound && starts_well && ascends { Ok(index) } else { Err(DAMAGED) }
}

/// Rebuilds the index from the chunks' own headers, passing over whatever is none.
fn find_chunks(file: &[u8]) -> Vec<IndexEntry> {
    let (mut index, mut offset, mut records) = (Vec::new(), size_of::<Header>() as u64, 0);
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

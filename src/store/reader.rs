//! Opening a record file, and lending its chunks.

use std::{fs::File, path::Path};

use super::{
    chunk::Chunk,
    index::{read_index, rebuild_index},
    layout::{Header, IndexEntry, MAGIC, VERSION, read},
};
use crate::{
    board::{LANES, LaneWords},
    error::{Error, ErrorKind, Hint, Result, bail},
    files::Mapping,
    record::{Batch, KnownOutcomes},
};

/// An open `.five` file, to look into or to verify. To read its records, use a [`Scan`](crate::Scan).
///
/// The file is mapped into memory, so no program may change or shorten it while it is open. Replacing it by a
/// rename, as fivescan does, is safe.
pub struct RecordFile {
    name: String,
    storage: Storage,
    pub(super) index: Vec<IndexEntry>,
    damage: Option<Error>,
    /// The place of its first record, if it is in a database.
    pub(crate) first_place: Option<u64>,
    /// Those of each chunk, if it is in a database.
    pub(crate) outcomes: Vec<KnownOutcomes>,
}

enum Storage {
    Mapped(Mapping),
    /// A copy of bytes in memory, as those need not be aligned for the columns' types.
    Copied {
        words: Vec<LaneWords>,
        length: usize,
    },
}

impl Storage {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped(mapping) => mapping,
            Self::Copied { words, length } => &bytemuck::cast_slice(words)[..*length],
        }
    }
}

impl RecordFile {
    /// Opens the file, and reads its header and its index.
    ///
    /// # Errors
    /// If it is no record file, or is of a newer version. A damaged one opens, as its sound chunks can be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        if path.exists() && !path.is_file() {
            return Err(Error::new(ErrorKind::Unsupported, "this is not a record file").in_file(name));
        }
        let file = File::open(path).map_err(|error| Error::from(error).in_file(&name))?;
        Self::of_file(&file, &name)
    }

    pub(crate) fn of_file(file: &File, name: &str) -> Result<Self> {
        let mapping = Mapping::of(file, name).map_err(Error::from);
        mapping
            .and_then(|mapping| Self::new(Storage::Mapped(mapping), name))
            .map_err(|error| error.in_file(name))
    }

    pub(crate) fn of_bytes(bytes: &[u8], name: &str) -> Result<Self> {
        let length = bytes.len();
        let mut words = vec![[0; LANES]; length.div_ceil(size_of::<LaneWords>())];
        bytemuck::cast_slice_mut(&mut words)[..length].copy_from_slice(bytes);
        Self::new(Storage::Copied { words, length }, name).map_err(|error| error.in_file(name))
    }

    fn new(storage: Storage, name: &str) -> Result<Self> {
        let bytes = storage.bytes();
        let header = read_header(bytes)?;
        let has_magic = header.magic == MAGIC;
        let (index, damage) = match read_index(bytes) {
            Ok(index) if has_magic && header.checksum == header.expected_checksum() => (index, None),
            Ok(index) => (index, Some("the header of this record file is damaged")),
            Err(_) if !has_magic => bail!(Unsupported, "this is not a record file, or its start is damaged"),
            Err(damage) => (rebuild_index(bytes), Some(damage)),
        };
        let damage =
            damage.map(|cause| Error::new(ErrorKind::Damaged, cause).with_hint(Hint::Salvage).in_file(name));
        Ok(Self { name: name.into(), storage, index, damage, first_place: None, outcomes: Vec::new() })
    }

    /// What is wrong with its header or its index, if anything. Damage within a chunk shows only when that chunk
    /// is read.
    pub fn damage(&self) -> Option<&Error> {
        self.damage.as_ref()
    }

    /// The number of its chunks. A chunk is a few thousand records, which are lost together if it is damaged.
    pub fn chunks(&self) -> usize {
        self.index.len() - 1
    }

    pub(crate) fn length(&self) -> u64 {
        self.storage.bytes().len() as u64
    }

    /// Where a chunk starts in the file; for [`Self::chunks`], where the last one ends.
    pub(crate) fn offset_of(&self, chunk: usize) -> u64 {
        self.index[chunk].offset
    }

    /// The number of records in the chunks before this one, lost ones included.
    pub(crate) fn records_before(&self, chunk: usize) -> u64 {
        self.index[chunk].first
    }

    /// Likewise, in all.
    pub(crate) fn places(&self) -> u64 {
        self.records_before(self.chunks())
    }

    /// The chunk that has the record at `place`, if any does.
    pub(crate) fn chunk_with(&self, place: u64) -> Option<usize> {
        let next = self.index.partition_point(|entry| entry.first <= place);
        next.checked_sub(1).filter(|&chunk| chunk < self.chunks())
    }

    /// Gives back the pages of a chunk, and some before it that the system may have mapped again along with it.
    pub(crate) fn free_pages_up_to(&self, chunk: usize) {
        const BEFORE: u64 = 4 << 20;
        if let Storage::Mapped(mapping) = &self.storage {
            mapping.free_pages(
                self.offset_of(chunk).saturating_sub(BEFORE) as usize..self.offset_of(chunk + 1) as usize,
            );
        }
    }

    /// The number of records in a sound chunk.
    pub(crate) fn records_in(&self, chunk: usize) -> u64 {
        // Only a rebuilt index has gaps, and only then must the chunk itself be asked.
        match self.damage {
            None => self.index[chunk + 1].first - self.index[chunk].first,
            Some(_) => self.chunk(chunk).map_or(0, |chunk| chunk.header.records.into()),
        }
    }

    pub(super) fn chunk(&self, number: usize) -> Result<Chunk<'_>> {
        let this = self.index[number];
        let next = self.index[number + 1];
        let agrees_with_index = |Chunk { header, .. }: &Chunk| {
            let ends_at_next = || {
                header.length == next.offset - this.offset
                    && u64::from(header.records) == next.first - this.first
            };
            // A rebuilt index has gaps where chunks were lost.
            header.first == this.first && (self.damage.is_some() || ends_at_next())
        };
        Chunk::at(self.storage.bytes(), this.offset)
            .filter(agrees_with_index)
            .ok_or_else(|| Error::new(ErrorKind::Damaged, "its header is unreadable"))
    }

    /// Lends a chunk to `job`. A failure is reported as damage to that chunk.
    pub(crate) fn with_batch<T>(&self, number: usize, job: impl FnOnce(&Batch) -> Result<T>) -> Result<T> {
        self.batch(number).and_then(|batch| job(&batch)).map_err(|error| self.blame_chunk(number, error))
    }

    pub(crate) fn batch(&self, number: usize) -> Result<Batch<'_>> {
        self.chunk(number)?.batch(&self.name)
    }

    /// Reports `error` as damage to a chunk.
    pub(crate) fn blame_chunk(&self, number: usize, error: Error) -> Error {
        let first = self.index[number].first;
        let last = self.index[number + 1].first.saturating_sub(1);
        let (kind, state) = match error.kind() {
            ErrorKind::Unsupported => (ErrorKind::Unsupported, "cannot be read"),
            _ => (ErrorKind::Damaged, "is damaged"),
        };
        let place = format!("chunk {number} (records {first} to {last}) {state}");
        error.with_kind(kind).within(place).in_file(&self.name)
    }
}

/// The header, unless the file is too short for one or is of another version. It may be damaged.
fn read_header(bytes: &[u8]) -> Result<Header> {
    let Some(header) = read::<Header>(bytes, 0) else {
        if !MAGIC.iter().zip(bytes).all(|(magic, byte)| magic == byte) {
            bail!(Unsupported, "this is not a record file");
        }
        bail!(Damaged, "this record file is cut short: it has only {} bytes", bytes.len());
    };
    if header.magic == MAGIC && header.version != VERSION {
        let version = header.version;
        let or_damaged =
            if header.checksum == header.expected_checksum() { "" } else { ", or its header is damaged" };
        bail!(
            Unsupported,
            "this record file has format version {version}{or_damaged}; this fivescan reads version {VERSION}, \
             so use a newer one"
        );
    }
    Ok(header)
}

impl std::fmt::Debug for RecordFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RecordFile").field("name", &self.name).finish_non_exhaustive()
    }
}

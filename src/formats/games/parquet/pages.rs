//! The pages of a column, each held to the [`Budget`] before it is unpacked, and again before it is decoded.

use std::{
    io::{self, Cursor, Read},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use bytes::Bytes;
use parquet::{
    basic::{Compression, Encoding, Type},
    column::page::{Page, PageMetadata, PageReader},
    data_type::ByteArray,
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        reader::{ChunkReader, Length},
        serialized_reader::SerializedPageReader,
    },
};

use super::{
    budget::{Budget, ROWS_AT_ONCE, exceeded},
    failure::damaged,
    unpack::Unpacker,
};

/// A file from which only one column's pages are read. The crate shows nobody a page's size before it has unpacked the page, but it
/// asks here for each page's header.
struct PageFile<File> {
    file: Arc<File>,
    budget: Arc<Budget>,
    /// The unpacked size in the header that was read last.
    stated_size: Arc<AtomicUsize>,
}

impl<File: ChunkReader> Length for PageFile<File> {
    fn len(&self) -> u64 {
        self.file.len()
    }
}

impl<File: ChunkReader> ChunkReader for PageFile<File> {
    type T = Header<File::T>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(Header {
            start: None,
            rest: self.file.get_read(start)?,
            room: self.budget.room(),
            stated_size: self.stated_size.clone(),
        })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        self.file.get_bytes(start, length)
    }
}

/// A page's header, which cannot be read if the page is larger than `room`. The check waits for the first read: if the
/// crate has a header already, it still asks for a reader, at the page's body, and leaves that unused.
struct Header<Rest> {
    start: Option<Cursor<Vec<u8>>>,
    rest: Rest,
    room: usize,
    stated_size: Arc<AtomicUsize>,
}

impl<Rest: Read> Header<Rest> {
    fn checked_start(&mut self) -> io::Result<Cursor<Vec<u8>>> {
        let mut start = Vec::new();
        self.rest.by_ref().take(32).read_to_end(&mut start)?;
        match sizes_in_header(&start) {
            Some([unpacked, packed]) if unpacked.max(packed) <= self.room => {
                self.stated_size.store(unpacked, Relaxed);
                Ok(Cursor::new(start))
            }
            Some(_) => Err(exceeded()),
            None => Err(io::Error::other(damaged())),
        }
    }
}

impl<Rest: Read> Read for Header<Rest> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let start = self.start.take().map_or_else(|| self.checked_start(), Ok)?;
        self.start.insert(start).chain(&mut self.rest).read(out)
    }
}

/// A header starts with the page's type, its unpacked size and its packed size. This returns the two sizes.
fn sizes_in_header(mut header: &[u8]) -> Option<[usize; 2]> {
    /// In Thrift's compact protocol: the next field, and an `i32`. Its lowest bit is the sign.
    const NEXT_NUMBER: u8 = 0x15;
    let mut field = || {
        header.split_off_first().filter(|&&kind| kind == NEXT_NUMBER)?;
        Some(take_number(&mut header)? / 2)
    };
    let [_type, unpacked, packed] = [field()?, field()?, field()?];
    Some([unpacked, packed])
}

/// Seven bits a byte from the lowest, with the high bit set on all but the last.
fn take_number(rest: &mut &[u8]) -> Option<usize> {
    let bytes = rest.split_off(..=rest.iter().position(|&byte| byte < 0x80)?)?;
    bytes.iter().rev().try_fold(0_usize, |high, byte| Some(high.checked_mul(128)? | usize::from(byte & 0x7f)))
}

pub(super) struct Pages<File: ChunkReader> {
    pages: SerializedPageReader<PageFile<File>>,
    file: Arc<PageFile<File>>,
    /// If there is one, the crate is told that the pages are not packed.
    unpacker: Option<Unpacker>,
    /// What one value takes once it is decoded, with its two levels.
    value_bytes: usize,
    /// The bits in a repetition level; 0 unless the cells are lists.
    level_bits: usize,
    /// What the current page has taken from the budget.
    taken: usize,
}

impl<File: ChunkReader> Pages<File> {
    pub fn new(
        file: &Arc<File>,
        budget: &Arc<Budget>,
        column: &ColumnChunkMetaData,
        rows: usize,
    ) -> Result<Self> {
        let is_text = matches!(column.column_type(), Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY);
        let file =
            Arc::new(PageFile { file: file.clone(), budget: budget.clone(), stated_size: Arc::default() });
        let unpacker = Unpacker::of(column.compression());
        let compression = if unpacker.is_some() { Compression::UNCOMPRESSED } else { column.compression() };
        let column = &column.clone().into_builder().set_compression(compression).build()?;
        Ok(Self {
            pages: SerializedPageReader::new(file.clone(), column, rows, None)?,
            file,
            unpacker,
            value_bytes: 4 + if is_text { size_of::<ByteArray>() } else { 12 },
            level_bits: (i16::BITS - column.column_descr().max_rep_level().leading_zeros()) as usize,
            taken: 0,
        })
    }

    /// The most values of `page` that are decoded at once.
    fn values_at_once(&self, page: &Page) -> usize {
        let all = page.num_values() as usize;
        let levels = match page {
            Page::DictionaryPage { .. } => return all,
            _ if self.level_bits == 0 => return all.min(ROWS_AT_ONCE),
            // The levels follow their length, which takes four bytes.
            Page::DataPage { buf, rep_level_encoding: Encoding::RLE, .. } => buf.get(4..),
            Page::DataPageV2 { buf, .. } => Some(&buf[..]),
            Page::DataPage { .. } => None,
        };
        let longest = levels.and_then(|levels| longest_list(levels, self.level_bits, all));
        longest.map_or(all, |longest| all.min(longest.saturating_mul(ROWS_AT_ONCE)))
    }
}

/// The most items in one list, by the first `count` repetition levels, of which a 0 starts a list. The levels come in
/// runs of one value, and in runs of groups of eight, with `bits` bits for each.
fn longest_list(mut levels: &[u8], bits: usize, count: usize) -> Option<usize> {
    let (mut seen, mut current, mut longest) = (0_usize, 0_usize, 1);
    let mut see = |is_new_list: bool, times: usize| {
        current = if is_new_list { 1 } else { current.saturating_add(times) };
        longest = longest.max(current);
    };
    while seen < count {
        let header = take_number(&mut levels)?;
        let length = Some(header / 2).filter(|&length| length > 0)?;
        if header % 2 == 0 {
            see(levels.split_off(..bits.div_ceil(8))?.iter().all(|&byte| byte == 0), length);
            seen = seen.saturating_add(length);
            continue;
        }
        for group in levels.split_off(..length.checked_mul(bits)?)?.chunks(bits) {
            let group = group.iter().rev().fold(0_u128, |high, &byte| high << 8 | u128::from(byte));
            (0..8).for_each(|place| see((group >> (place * bits)).is_multiple_of(1 << bits), 1));
            seen += 8;
        }
    }
    Some(longest)
}

impl<File: ChunkReader> PageReader for Pages<File> {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.pages.get_next_page()? else { return Ok(None) };
        if let Some(unpacker) = self.unpacker {
            unpacker.unpack(&mut page, self.file.stated_size.load(Relaxed))?;
        }
        let decoded = self.values_at_once(&page).saturating_mul(self.value_bytes);
        let bytes = decoded.saturating_add(page.buffer().len());
        let replaced = if page.is_dictionary_page() { 0 } else { std::mem::replace(&mut self.taken, bytes) };
        self.file.budget.take(bytes, replaced)?;
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        self.pages.at_record_boundary()
    }
}

impl<File: ChunkReader> Iterator for Pages<File> {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_goes_on_from_one_run_of_levels_into_the_next() {
        // The group 0 1 1 0 1 1 1 1, then 200 times 1, then three times 0.
        let levels = [0x03, 0b1111_0110, 0x90, 0x03, 1, 0x06, 0];
        assert_eq!([8, 211, 212].map(|count| longest_list(&levels, 1, count)), [Some(5), Some(205), None]);
    }
}

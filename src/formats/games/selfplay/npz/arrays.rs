//! From the rows of the arrays to a zip.
//!
//! Deflating takes most of the time, so the workers do it. A deflate stream can be joined from pieces that each end on a
//! byte. The pieces of each array wait in a temporary file, as its header must come first and holds the number of rows.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    mem,
};

use crc32fast::Hasher;
use flate2::{Compress, Compression, FlushCompress};
use zip::{ZipWriter, read::read_zipfile_from_stream};

use super::{ARRAYS, sparse};
use crate::{
    board::Size,
    error::{Error, Result},
};

/// Rows are deflated once the longest array has so many bytes, which still fit the cache.
const PIECE_BYTES: usize = 1 << 19;
/// An empty last block, which ends a deflate stream.
const END_OF_STREAM: [u8; 2] = [3, 0];

/// Pieces of a deflate stream, with the checksum and the length of what they hold.
#[derive(Default)]
struct Deflated<Bytes> {
    bytes: Bytes,
    checksum: Hasher,
    plain_length: u64,
}

/// Appends a piece of a deflate stream.
type Deflate = fn(&[u8], &mut Vec<u8>);

/// That of each of the [`ARRAYS`].
const DEFLATES: [Deflate; ARRAYS.len()] = [deflate, deflate, deflate, sparse::deflate];

fn deflate(plain: &[u8], out: &mut Vec<u8>) {
    thread_local!(static STATE: RefCell<Compress> = RefCell::new(Compress::new(Compression::fast(), false)));
    // At worst a byte takes nine bits.
    out.reserve(plain.len() + plain.len() / 4 + 64);
    STATE.with_borrow_mut(|state| {
        state.reset();
        state.compress_vec(plain, out, FlushCompress::Sync).expect("any bytes can be deflated");
    });
    assert!(out.len() < out.capacity(), "the piece had room");
}

impl Deflated<Vec<u8>> {
    fn add(&mut self, plain: &[u8], deflate: Deflate) {
        self.checksum.update(plain);
        self.plain_length += plain.len() as u64;
        deflate(plain, &mut self.bytes);
    }
}

impl<Bytes: Write> Deflated<Bytes> {
    fn append(&mut self, other: &Deflated<Vec<u8>>) -> io::Result<()> {
        self.checksum.combine(&other.checksum);
        self.plain_length += other.plain_length;
        self.bytes.write_all(&other.bytes)
    }
}

/// The rows of some samples, array by array. The latest have not been deflated yet.
#[derive(Default)]
pub(crate) struct Rows {
    deflated: [Deflated<Vec<u8>>; ARRAYS.len()],
    plain: [Vec<u8>; ARRAYS.len()],
    /// Those of the size that was last pushed.
    row_bytes: Option<(Size, [usize; ARRAYS.len()])>,
    samples: usize,
}

impl Rows {
    /// Adds samples as they are encoded.
    pub fn push(&mut self, samples: &[u8], size: Size) {
        let known = self.row_bytes.filter(|&(of, _)| of == size);
        let (_, lengths) = *self.row_bytes.insert(
            known.unwrap_or_else(|| (size, ARRAYS.each_ref().map(|array| array.row_bytes(size.area())))),
        );
        for mut sample in samples.chunks(lengths.iter().sum()) {
            for (plain, length) in self.plain.iter_mut().zip(lengths) {
                plain.extend_from_slice(sample.split_off(..length).unwrap_or_default());
            }
            self.samples += 1;
        }
        self.deflate_if(self.is_full());
    }

    /// Deflates the rest, unless these are so few rows that they had better join others first.
    pub fn close(&mut self) {
        self.deflate_if(self.has_deflated());
    }

    fn is_full(&self) -> bool {
        self.plain.iter().any(|plain| plain.len() >= PIECE_BYTES)
    }

    fn has_deflated(&self) -> bool {
        self.deflated[0].plain_length > 0
    }

    fn deflate_if(&mut self, is_due: bool) {
        for ((deflated, plain), deflate) in self.deflated.iter_mut().zip(&mut self.plain).zip(DEFLATES) {
            if is_due && !plain.is_empty() {
                deflated.add(plain, deflate);
                plain.clear();
            }
        }
    }
}

/// The arrays of a file being written.
pub(crate) struct Arrays {
    files: Vec<Deflated<BufWriter<File>>>,
    /// Those that come after the files'.
    waiting: Rows,
    samples: usize,
}

impl Arrays {
    pub fn new() -> Result<Self> {
        let start = |file| Deflated { bytes: BufWriter::new(file), checksum: Hasher::new(), plain_length: 0 };
        let files = ARRAYS.iter().map(|_| tempfile::tempfile().map(start)).collect::<io::Result<_>>();
        let files = files.map_err(|error| Error::from(error).within("cannot make a temporary file"))?;
        Ok(Self { files, waiting: Rows::default(), samples: 0 })
    }

    pub fn push(&mut self, rows: &Rows) -> Result<()> {
        if rows.has_deflated() || self.waiting.is_full() {
            self.store_waiting()?;
            self.store(rows)?;
        }
        self.waiting.plain.iter_mut().zip(&rows.plain).for_each(|(waiting, plain)| waiting.extend(plain));
        self.samples += rows.samples;
        Ok(())
    }

    fn store_waiting(&mut self) -> io::Result<()> {
        let mut waiting = mem::take(&mut self.waiting);
        waiting.deflate_if(true);
        self.store(&waiting)
    }

    fn store(&mut self, rows: &Rows) -> io::Result<()> {
        self.files.iter_mut().zip(&rows.deflated).try_for_each(|(file, deflated)| file.append(deflated))
    }

    pub fn finish(mut self, size: Size, out: &mut dyn Write) -> Result<()> {
        self.store_waiting()?;
        let mut zip = ZipWriter::new_stream(out);
        for (array, rows) in ARRAYS.iter().zip(self.files) {
            let mut header = Deflated::default();
            header.add(&array.header(self.samples, size.area()).to_bytes(), deflate);
            header.checksum.combine(&rows.checksum);
            let mut file = rows.bytes.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.write_all(&END_OF_STREAM)?;
            let lengths = [
                header.plain_length + rows.plain_length,
                header.bytes.len() as u64 + file.stream_position()?,
            ];
            file.rewind()?;
            let start = member_start(&format!("{}.npy", array.name), header.checksum.finalize(), lengths);
            let mut member = start.chain(&header.bytes[..]).chain(file);
            let member = read_zipfile_from_stream(&mut member).map_err(io::Error::from)?;
            zip.raw_copy_file(member.expect("it starts as a member does")).map_err(io::Error::from)?;
        }
        zip.finish().map_err(io::Error::from)?;
        Ok(())
    }
}

/// The zip crate takes deflated bytes only as a member of another zip. This is the local header of such a member, with
/// its plain and its deflated length in the fields of Zip64.
fn member_start(name: &str, checksum: u32, lengths: [u64; 2]) -> impl Read + use<> {
    const SIGNATURE: &[u8] = b"PK\x03\x04";
    /// The version that reads it, no flags, deflate, and midnight on the first day of 1980.
    const PROPERTIES: [u16; 5] = [45, 0, 8, 0, 0x21];
    const ZIP64_FIELD: [u16; 2] = [1, 16];
    let checksum_and_short_lengths = [checksum, u32::MAX, u32::MAX];
    let lengths_of_name_and_field = [name.len() as u16, 20];
    let fields: [&[u8]; 7] = [
        SIGNATURE,
        bytemuck::cast_slice(&PROPERTIES),
        bytemuck::cast_slice(&checksum_and_short_lengths),
        bytemuck::cast_slice(&lengths_of_name_and_field),
        name.as_bytes(),
        bytemuck::cast_slice(&ZIP64_FIELD),
        bytemuck::cast_slice(&lengths),
    ];
    io::Cursor::new(fields.concat())
}

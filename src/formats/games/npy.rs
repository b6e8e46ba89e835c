//! `npy`: a NumPy array of boards, as (N, rows, cols) cells or (N, 2, rows, cols) planes.

use std::{
    io::{BufRead, Read},
    sync::Arc,
};

use super::{
    binary::{buffered, read_exactly},
    codec::{Codec, Encoder, Reader},
};
use crate::{
    board::{Colour, Size},
    error::{Result, bail, quoted},
    formats::{feed::Feed, loss::Losses},
    record::{Draft, RawRecord},
    rules::Move,
};

const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) const CODEC: Codec = Codec {
    magic: Some(MAGIC),
    reader: Reader::Stream(read),
    encoder: Some(Encoder { header, write, losses: Losses::of_all_but_stones }),
};

fn read(stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
    let stream = &mut buffered(stream);
    let array = Array::described_by(&read_header(stream)?)?;
    feed.parse_with(Arc::new(move |raw, draft| array.parse_board(raw, draft)));
    let mut board = vec![0; array.planes * array.bytes_in_plane()];
    for _ in 0..array.boards {
        read_exactly(stream, &mut board, "its boards")?;
        feed.record(None, &board)?;
    }
    if !stream.fill_buf()?.is_empty() {
        bail!("more bytes follow the {} boards that the header promises", array.boards);
    }
    Ok(())
}

/// Reads up to the first board, and returns the Python dictionary that describes the array.
fn read_header(stream: &mut impl Read) -> Result<String> {
    /// Far more than any array of boards needs. The length that a file states is not to be trusted.
    const LONGEST_HEADER: u32 = 1 << 16;
    let mut magic_and_version = [0; 8];
    read_exactly(stream, &mut magic_and_version, "its header")?;
    if !magic_and_version.starts_with(MAGIC) {
        bail!("this is not a NumPy array file");
    }
    let major_version = magic_and_version[MAGIC.len()];
    let bytes_in_length = if major_version == 1 { 2 } else { 4 };
    let mut length = [0; 4];
    read_exactly(stream, &mut length[..bytes_in_length], "its header")?;
    let mut header = vec![0; u32::from_le_bytes(length).min(LONGEST_HEADER) as usize];
    read_exactly(stream, &mut header, "its header")?;
    Ok(String::from_utf8_lossy(&header).into_owned())
}

/// The text of the header from the value of `key` on.
fn value_of<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    match header.split_once(key).and_then(|(_, rest)| rest.split_once(':')) {
        Some((_, value)) => Ok(value.trim_start()),
        None => bail!("the array's header has no `{key}`"),
    }
}

#[derive(Clone, Copy)]
struct Array {
    boards: usize,
    /// 1 if a cell's value is its colour; 2 if Black's stones are followed by White's.
    planes: usize,
    size: Size,
    cell: CellType,
}

impl Array {
    fn described_by(header: &str) -> Result<Self> {
        let cell = CellType::named(value_of(header, "descr")?.split(['\'', '"']).nth(1).unwrap_or(""))?;
        if value_of(header, "fortran_order")?.starts_with("True") {
            bail!(Unsupported, "the array is in Fortran order; save numpy.ascontiguousarray(array) instead");
        }
        let shape = value_of(header, "shape")?.trim_start_matches('(').split(')').next().unwrap_or("");
        let [boards, planes, rows, cols] = match dimensions(shape).as_deref() {
            Some(&[rows, cols]) => [1, 1, rows, cols],
            Some(&[boards, rows, cols]) => [boards, 1, rows, cols],
            Some(&[boards, 2, rows, cols]) => [boards, 2, rows, cols],
            _ => bail!(
                Unsupported,
                "the array's shape is {}; boards are (N, rows, cols) or (N, 2, rows, cols)",
                quoted(shape)
            ),
        };
        if cell.number == Number::Boolean && planes == 1 {
            bail!("booleans cannot tell the colours apart; save planes of shape (N, 2, rows, cols)");
        }
        Ok(Self { boards, planes, size: Size::new(rows, cols)?, cell })
    }

    fn bytes_in_plane(self) -> usize {
        self.size.area() * self.cell.bytes
    }

    fn parse_board(self, raw: &[u8], draft: &mut Draft) -> Result<()> {
        draft.set_size(self.size);
        draft.flags.set_game(false);
        // White is 2 or -1, but not both on one board.
        let mut white = None;
        for (cells, &owner) in raw.chunks(self.bytes_in_plane()).zip(Colour::ALL) {
            for (point, cell) in self.size.points().zip(cells.chunks(self.cell.bytes)) {
                if cell.iter().all(|&byte| byte == 0) {
                    continue;
                }
                let value = self.cell.value(cell);
                let colour = match value {
                    0.0 => continue,
                    1.0 => owner,
                    _ if self.planes == 2 => bail!("{point} holds {value}; planes must hold 0 and 1"),
                    2.0 | -1.0 if *white.get_or_insert(value) == value => Colour::White,
                    _ => bail!("{point} holds {value}; cells must be 0, 1 and 2, or 0, 1 and -1"),
                };
                draft.moves.push(Move::set_up(colour, point));
            }
        }
        Ok(())
    }
}

/// The numbers of a shape such as `3, 15, 15`. Python 2 wrote an `L` after each.
fn dimensions(shape: &str) -> Option<Vec<usize>> {
    let numbers = shape.split(',').map(|number| number.trim().trim_end_matches('L'));
    numbers.filter(|number| !number.is_empty()).map(|number| number.parse().ok()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Number {
    Signed,
    Unsigned,
    Boolean,
    Float,
}

/// What NumPy calls a dtype.
#[derive(Clone, Copy)]
struct CellType {
    number: Number,
    bytes: usize,
    is_big_endian: bool,
}

impl CellType {
    fn named(name: &str) -> Result<Self> {
        let Some(cell) = Self::read(name.as_bytes()) else {
            bail!(
                Unsupported,
                "the array's type is {}; boards must be integers, booleans, or 32- or 64-bit floats",
                quoted(name)
            );
        };
        Ok(cell)
    }

    /// A name such as `<i4` gives the byte order, the kind of number, and its bytes.
    fn read(name: &[u8]) -> Option<Self> {
        let &[order, kind, digit @ (b'1' | b'2' | b'4' | b'8')] = name else { return None };
        let bytes = usize::from(digit - b'0');
        let number = match kind {
            b'i' => Number::Signed,
            b'u' => Number::Unsigned,
            b'b' => Number::Boolean,
            b'f' if bytes >= 4 => Number::Float,
            _ => return None,
        };
        Some(Self { number, bytes, is_big_endian: order == b'>' })
    }

    fn value(self, cell: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits =
            if self.is_big_endian { cell.iter().fold(0, append) } else { cell.iter().rev().fold(0, append) };
        match self.number {
            Number::Float if self.bytes == 4 => f32::from_bits(bits as u32).into(),
            Number::Float => f64::from_bits(bits),
            Number::Signed => {
                // Shifting up and back down extends the sign.
                let unused = 64 - 8 * self.bytes;
                ((bits << unused) as i64 >> unused) as f64
            }
            Number::Unsigned | Number::Boolean => bits as f64,
        }
    }
}

/// A header of 128 bytes whatever the count, so that it can be written again once the count is known.
fn header(count: u64, size: Size) -> Vec<u8> {
    const VERSION: &[u8] = &[1, 0];
    const LENGTH: u16 = 118;
    let shape = format!("({count}, {}, {})", size.rows(), size.cols());
    let dictionary = format!("{{'descr': '|i1', 'fortran_order': False, 'shape': {shape}, }}");
    let padded = format!("{dictionary:width$}\n", width = usize::from(LENGTH) - 1);
    [MAGIC, VERSION, &LENGTH.to_le_bytes(), padded.as_bytes()].concat()
}

fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    let start = out.len();
    out.resize(start + size.area(), 0);
    for (colour, value) in [(Colour::Black, 1), (Colour::White, 2)] {
        for point in record.stones.points(colour) {
            out[start + size.cell(point)] = value;
        }
    }
    Ok(())
}

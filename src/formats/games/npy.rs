//! `npy`: a NumPy array of boards, as (N, rows, cols) cells or (N, 2, rows, cols) planes.

use std::{
    io::{BufRead, Read},
    sync::Arc,
};

use super::{
    binary::{buffered, read_exactly},
    codec::{Codec, Encoder, FileInfo, Reader},
    npy_header::{ArrayHeader, MAGIC},
};
use crate::{
    board::{Colour, Size},
    error::{Error, Result, bail, quoted},
    formats::{feed::Feed, loss::Losses},
    record::{Draft, RawRecord},
    rules::Move,
};

pub(super) const CODEC: Codec = Codec {
    magic: Some(MAGIC),
    reader: Reader::Stream(read),
    encoder: Some(Encoder { header, write, losses: Losses::of_all_but_stones }),
};

/// A data set has its labels beside its boards. Such an array holds no games, and is known by its shape, its type or
/// its fractions.
fn read(stream: &mut dyn Read, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let stream = &mut buffered(stream);
    let header = ArrayHeader::read(stream)?;
    let array = match Array::described_by(&header, input.is_named) {
        Ok(array) => array,
        Err(error) => return input.holds_no_games(error, feed),
    };
    header.check_order()?;
    feed.parse_with(Arc::new(move |raw, draft| array.parse_board(raw, draft)));
    let mut board = vec![0; array.planes * array.bytes_in_plane()];
    for number in 0..array.boards {
        read_exactly(stream, &mut board, "its boards")?;
        if number == 0
            && let Some(value) = array.cell.first_fraction(&board)
        {
            return input
                .holds_no_games(Error::invalid(format!("the array holds {value}, which is no stone")), feed);
        }
        feed.record(None, &board)?;
    }
    if !stream.fill_buf()?.is_empty() {
        bail!("more bytes follow the {} boards that the header promises", array.boards);
    }
    Ok(())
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
    fn described_by(header: &ArrayHeader, is_named: bool) -> Result<Self> {
        let cell = CellType::named(&header.cell_type)?;
        let [boards, planes, rows, cols] = match header.shape[..] {
            // Unless the user says otherwise, this is a few labels for each board, such as (N, 1) or (N, 3).
            [rows, cols] if is_named || rows.min(cols) >= 5 => [1, 1, rows, cols],
            [boards, rows, cols] => [boards, 1, rows, cols],
            [boards, 2, rows, cols] => [boards, 2, rows, cols],
            _ => bail!(
                Unsupported,
                "the array's shape is {}; boards are (N, rows, cols) or (N, 2, rows, cols)",
                quoted(header.shape_text())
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

    fn first_fraction(self, cells: &[u8]) -> Option<f32> {
        cells.chunks(self.bytes).map(|cell| self.value(cell) as f32).find(|value| value.fract().abs() > 0.0)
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

fn header(count: u64, size: Size) -> Vec<u8> {
    ArrayHeader::new("|i1", vec![count as usize, size.rows(), size.cols()]).to_bytes()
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

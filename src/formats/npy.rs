//! `npy`: a NumPy array of boards, as (N, rows, cols) cells or (N, 2, rows, cols) planes.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::Arc,
};

use super::Feed;
use crate::{
    board::{Colour, Size},
    error::{Error, Result, bail, quoted},
    record::{Draft, RawRecord},
    rules::Move,
};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

#[derive(Clone, Copy)]
struct Layout {
    size: Size,
    planes: usize,
    /// `i`, `u`, `b` or `f`.
    kind: u8,
    width: usize,
    is_big_endian: bool,
}

/// The number of boards and their layout, from the Python dictionary that heads the file.
fn parse_header(header: &str) -> Result<(u64, Layout)> {
    let value = |key: &str| {
        let after = header.split_once(key).and_then(|(_, rest)| rest.split_once(':'));
        after
            .map(|(_, value)| value.trim_start())
            .ok_or_else(|| Error::invalid(format!("the array's header has no `{key}`")))
    };
    let dtype = value("descr")?.split(['\'', '"']).nth(1).unwrap_or("");
    let (order, kind, width) = match *dtype.as_bytes() {
        [order, kind @ (b'i' | b'u' | b'b'), width @ (b'1' | b'2' | b'4' | b'8')]
        | [order, kind @ b'f', width @ (b'4' | b'8')] => (order, kind, width),
        _ => bail!(
            "the array's type is {}; boards must be integers, booleans, or 32- or 64-bit floats",
            quoted(dtype)
        ),
    };
    if value("fortran_order")?.starts_with("True") {
        bail!("the array is in Fortran order; save numpy.ascontiguousarray(array) instead");
    }
    let shape = value("shape")?.trim_start_matches('(').split(')').next().unwrap_or("");
    let numbers = shape
        .split(',')
        .map(|number| number.trim().trim_end_matches('L'))
        .filter(|number| !number.is_empty());
    let (count, planes, rows, cols) =
        match numbers.map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
            Ok(&[rows, cols]) => (1, 1, rows, cols),
            Ok(&[count, rows, cols]) => (count, 1, rows, cols),
            Ok(&[count, 2, rows, cols]) => (count, 2, rows, cols),
            _ => bail!(
                "the array's shape is {}; boards are (N, rows, cols) or (N, 2, rows, cols)",
                quoted(shape)
            ),
        };
    if kind == b'b' && planes == 1 {
        bail!("booleans cannot tell the colours apart; save planes of shape (N, 2, rows, cols)");
    }
    let size = Size::new(rows, cols)?;
    Ok((
        count as u64,
        Layout { size, planes, kind, width: usize::from(width - b'0'), is_big_endian: order == b'>' },
    ))
}

/// Fills `buffer`; `what` is said to be cut short if the stream ends first.
pub(super) fn read_whole(stream: &mut dyn Read, buffer: &mut [u8], what: &str) -> Result<()> {
    stream.read_exact(buffer).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::invalid(format!("the file is cut short, in {what}")),
        _ => error.into(),
    })
}

pub(super) fn read(stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
    let stream = &mut BufReader::with_capacity(1 << 16, stream);
    let (mut start, mut length) = ([0; 8], [0; 4]);
    read_whole(stream, &mut start, "its header")?;
    if !start.starts_with(MAGIC) {
        bail!("this is not a NumPy array file");
    }
    read_whole(stream, &mut length[..if start[6] == 1 { 2 } else { 4 }], "its header")?;
    let mut header = vec![0; u32::from_le_bytes(length).min(1 << 16) as usize];
    read_whole(stream, &mut header, "its header")?;
    let (count, layout) = parse_header(&String::from_utf8_lossy(&header))?;
    feed.parse_with(Arc::new(move |raw, draft| parse(layout, raw, draft)));
    let mut board = vec![0; layout.planes * layout.size.area() * layout.width];
    for _ in 0..count {
        read_whole(stream, &mut board, "its boards")?;
        feed.record(None, &board)?;
    }
    if !stream.fill_buf()?.is_empty() {
        bail!("more bytes follow the {count} boards that the header promises");
    }
    Ok(())
}

impl Layout {
    fn value(self, cell: &[u8]) -> f64 {
        let join = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits =
            if self.is_big_endian { cell.iter().fold(0, join) } else { cell.iter().rev().fold(0, join) };
        let spare = 64 - 8 * self.width;
        match (self.kind, self.width) {
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << spare) as i64 >> spare) as f64,
            _ => bits as f64,
        }
    }
}

fn parse(layout: Layout, raw: &[u8], draft: &mut Draft) -> Result<()> {
    let size = layout.size;
    draft.set_size(size);
    draft.flags.set_game(false);
    let mut white = None;
    for (plane, cells) in raw.chunks(size.area() * layout.width).enumerate() {
        let used = size
            .points()
            .zip(cells.chunks(layout.width))
            .filter(|(_, cell)| cell.iter().any(|&byte| byte != 0));
        for (point, cell) in used {
            let colour = match layout.value(cell) {
                0.0 => continue,
                1.0 => Colour::after(plane),
                value @ (2.0 | -1.0) if layout.planes == 1 && *white.get_or_insert(value) == value => {
                    Colour::White
                }
                value if layout.planes == 1 => {
                    bail!("{point} holds {value}; cells must be 0, 1 and 2, or 0, 1 and -1")
                }
                value => bail!("{point} holds {value}; planes must hold 0 and 1"),
            };
            draft.moves.push(Move::set_up(colour, point));
        }
    }
    Ok(())
}

/// A header of fixed length, so that it can be written again once the count is known.
pub(super) fn header(count: u64, size: Size) -> Vec<u8> {
    let (rows, cols) = (size.rows(), size.cols());
    let dictionary =
        format!("{{'descr': '|i1', 'fortran_order': False, 'shape': ({count}, {rows}, {cols}), }}");
    [MAGIC, &[1, 0, 118, 0], format!("{dictionary:117}\n").as_bytes()].concat()
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) {
    let (start, size) = (out.len(), record.size());
    out.resize(start + size.area(), 0);
    for &colour in Colour::ALL {
        record.stones.points(colour).for_each(|point| out[start + size.cell(point)] = colour as u8 + 1);
    }
}

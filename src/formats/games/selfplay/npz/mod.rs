//! `npz`: Rapfi's training arrays, in a zip. Each array has a row for each sample. KataGomo writes the same arrays with
//! wider rows, which are only read.
//!
//! A sample on its way here or from here is its four rows, one after another.

mod arrays;
mod katagomo;
mod layout;
mod read;
mod sparse;
mod write;

pub(crate) use self::arrays::{Arrays, Rows};
pub(super) use self::write::write;
use super::sample::Excerpt;
use crate::formats::{
    games::{
        codec::{Codec, Encoder, Reader, no_header},
        npy_header::ArrayHeader,
    },
    unpack::Zip,
};

pub(in crate::formats::games) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Whole(read::read),
    encoder: Some(Encoder {
        header: no_header,
        write: |record, out| write(record, &Excerpt::WHOLE, out),
        losses: write::losses,
    }),
};

/// The tag that keeps chances to win, lose and draw that are no plain result.
const SOFT_TARGETS: &str = "win_loss_draw";

/// One of the four arrays, as Rapfi has it.
struct Array {
    name: &'static str,
    /// As NumPy spells it.
    cell_type: &'static str,
    cell_bytes: usize,
    /// Given the points of the board.
    row_shape: fn(usize) -> Vec<usize>,
}

const ARRAYS: [Array; 4] = [
    // Three planes of bits, from the highest: the board, the mover's stones, the opponent's.
    Array {
        name: "binaryInputNCHWPacked",
        cell_type: "|u1",
        cell_bytes: 1,
        row_shape: |area| vec![3, area.div_ceil(8)],
    },
    // The mover: -1 for Black, 1 for White.
    Array { name: "globalInputNC", cell_type: "<f4", cell_bytes: 4, row_shape: |_| vec![1] },
    // The mover's chances to win, lose and draw.
    Array { name: "globalTargetsNC", cell_type: "<f4", cell_bytes: 4, row_shape: |_| vec![3] },
    // A weight for each point, and for a pass.
    Array {
        name: "policyTargetsNCMove",
        cell_type: "<u2",
        cell_bytes: 2,
        row_shape: |area| vec![1, area + 1],
    },
];

impl Array {
    fn row_bytes(&self, area: usize) -> usize {
        self.cell_bytes * (self.row_shape)(area).into_iter().product::<usize>()
    }

    fn header(&self, samples: usize, area: usize) -> ArrayHeader {
        ArrayHeader::new(self.cell_type, [vec![samples], (self.row_shape)(area)].concat())
    }
}

/// The place in [`ARRAYS`] of a member of the zip. Rapfi leaves the extension off.
fn place_of(member: &str) -> Option<usize> {
    ARRAYS.iter().position(|array| array.name == member.strip_suffix(".npy").unwrap_or(member))
}

/// Whether a zip holds samples, as opposed to any other arrays.
pub(crate) fn holds_samples(zip: &Zip) -> bool {
    zip.names().any(|name| place_of(name) == Some(0))
}

/// A number in a row of 32-bit floats; 0 past its end.
fn float_at(row: &[u8], column: usize) -> f32 {
    row.as_chunks().0.get(column).copied().map_or(0.0, f32::from_le_bytes)
}

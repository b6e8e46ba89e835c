//! Whose arrays a file holds, and how their rows are laid out.

use super::{ARRAYS, katagomo};
use crate::{
    board::Size,
    error::{Result, bail},
    formats::games::npy_header::ArrayHeader,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Program {
    Rapfi,
    KataGomo,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub program: Program,
    pub samples: usize,
    /// The file's largest board.
    pub largest: Size,
    /// For each of the four arrays.
    pub row_bytes: [usize; 4],
}

impl Layout {
    /// `headers` are in the order of [`ARRAYS`].
    pub fn of(headers: &[ArrayHeader]) -> Result<Self> {
        let (samples, rows_of_weights, area) = match headers[3].shape[..] {
            [samples, rows, moves @ (2..)] if (moves - 1).isqrt().pow(2) == moves - 1 => {
                (samples, rows, moves - 1)
            }
            _ => bail!(Unsupported, "`{}` is {}, which fits no square board", ARRAYS[3].name, headers[3]),
        };
        let largest = Size::new(area.isqrt(), area.isqrt())?;
        let (program, name, expected) = if rows_of_weights == 1 {
            (Program::Rapfi, "Rapfi", ARRAYS.map(|array| array.header(samples, area)))
        } else {
            (Program::KataGomo, "KataGomo", katagomo::headers(samples, area, &headers[1]))
        };
        let mut row_bytes = [0; 4];
        for (place, (header, expected)) in headers.iter().zip(&expected).enumerate() {
            let array = &ARRAYS[place];
            // A byte has no order, and programs spell that in several ways.
            let is_type = header.cell_type == expected.cell_type
                || (array.cell_bytes == 1 && header.cell_type.ends_with("u1"));
            if !is_type || header.shape != expected.shape {
                bail!(Unsupported, "`{}` is {header}, but {name}'s would be {expected}", array.name);
            }
            header.check_order()?;
            row_bytes[place] = array.cell_bytes * header.shape[1..].iter().product::<usize>();
        }
        Ok(Self { program, samples, largest, row_bytes })
    }

    /// The four rows of a sample.
    pub fn split(self, mut raw: &[u8]) -> [&[u8]; 4] {
        self.row_bytes.map(|bytes| raw.split_off(..bytes).unwrap_or_default())
    }
}

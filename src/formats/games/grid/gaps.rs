//! Spaces within rows that may be empty points. Skipping such a one would join the stones on its two sides.

use super::cells::{is_empty_mark, is_separator};
use crate::error::{Error, Result};

/// A row's cells by their places in its line.
struct Spacing {
    cells: usize,
    /// How many more there are if each space that is as wide as a cell is one.
    blanks: usize,
    /// Whether the cells stand without spaces, but for one between two stones.
    parts_stones: bool,
}

impl Spacing {
    /// `None` if anything but spaces separates its cells.
    fn of(row: &str) -> Option<Self> {
        let row = row.trim_matches(is_separator);
        if row.contains(|c| c != ' ' && is_separator(c)) {
            return None;
        }
        let cells: Vec<(usize, char)> = row.chars().enumerate().filter(|&(_, c)| c != ' ').collect();
        let steps = || cells.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let pitch = steps().min()?;
        let is_parted = |pair: &[(usize, char)]| {
            pair[1].0 > pair[0].0 + 1 && pair.iter().all(|&(_, c)| !is_empty_mark(c))
        };
        Some(Self {
            cells: cells.len(),
            blanks: steps().map(|step| if step % pitch == 0 { step / pitch - 1 } else { 0 }).sum(),
            parts_stones: pitch == 1 && cells.windows(2).any(is_parted),
        })
    }
}

/// The place of a row that has such a space, with the error. A stray space in a row or two is none, as the other
/// rows show the width.
pub(super) fn check(rows: &[&str]) -> Result<(), (usize, Error)> {
    let spacings: Vec<Option<Spacing>> = rows.iter().map(|row| Spacing::of(row)).collect();
    let width_with_blanks =
        |row: &Option<Spacing>| row.as_ref().filter(|row| row.blanks > 0).map(|row| row.cells + row.blanks);
    let first = spacings.first().and_then(width_with_blanks);
    let fits_every_row = first.is_some() && spacings.iter().all(|row| width_with_blanks(row) == first);
    match spacings.iter().position(|row| fits_every_row || row.as_ref().is_some_and(|row| row.parts_stones)) {
        None => Ok(()),
        Some(index) => {
            let cause =
                "a space in this row may be an empty point or nothing; write a dot for it, or take it out";
            Err((index, Error::invalid(cause)))
        }
    }
}

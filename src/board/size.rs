use std::{fmt, str::FromStr};

use super::point::Point;
use crate::error::{Error, Result, bail, quoted};

/// The rows and columns of a board, each from 1 to 63.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    cols: u8,
    words: u8,
    /// `4096 / words`, rounded up: dividing a row by `words` is a multiplication and a shift.
    reciprocal: u16,
}

impl Size {
    /// The most rows or columns: a row and its guard bit fill one `u64`.
    pub(crate) const MAX: usize = 63;

    /// 15×15, the board of renju and of tournament gomoku.
    pub const STANDARD: Self = Self::of(15, 15);

    pub(crate) const LARGEST: Self = Self::of(Self::MAX as u8, Self::MAX as u8);

    /// [`Self::new`] for numbers known to be within the limits.
    pub(crate) const fn of(rows: u8, cols: u8) -> Self {
        let words = rows.div_ceil(64 / (cols + 1));
        Self { rows, cols, words, reciprocal: 4096_u16.div_ceil(words as u16) }
    }

    /// A size of `rows` × `cols`.
    ///
    /// # Errors
    /// If either is 0 or more than 63.
    #[inline]
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        // This spares most records two divisions.
        if (rows, cols) == (Self::STANDARD.rows(), Self::STANDARD.cols()) {
            return Ok(Self::STANDARD);
        }
        if !(1..=Self::MAX).contains(&rows) || !(1..=Self::MAX).contains(&cols) {
            bail!(Limit, "a board of {rows}x{cols} is outside the limits of 1x1 to 63x63");
        }
        Ok(Self::of(rows as u8, cols as u8))
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The point at these indices, from 0 at the top left, if it is on the board.
    #[inline]
    pub fn point(self, row: usize, col: usize) -> Option<Point> {
        (row < self.rows() && col < self.cols()).then(|| self.at(row, col))
    }

    /// The row and column of `point`, from 0 at the top left, if it is on the board.
    #[inline]
    pub fn row_col(self, point: Point) -> Option<(usize, usize)> {
        self.contains(point).then(|| (self.row(point), point.col.into()))
    }

    /// Whether `point` is on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        (point.col < self.cols) & (point.rank.wrapping_sub(1) < self.rows)
    }

    /// [`Self::point`] for indices known to be on the board.
    #[inline]
    pub(crate) const fn at(self, row: usize, col: usize) -> Point {
        Point { col: col as u8, rank: self.rows - row as u8 }
    }

    /// The point of a move given by indices from the top left, which may be off the board.
    pub(crate) fn move_at(self, row: i64, col: i64) -> Point {
        Point::clamped(col, i64::from(self.rows).saturating_sub(row))
    }

    /// The row of a point of the board, from 0 at the top.
    #[inline]
    pub(crate) const fn row(self, point: Point) -> usize {
        (self.rows - point.rank) as usize
    }

    /// The place of a point of the board in reading order.
    #[inline]
    pub(crate) const fn cell(self, point: Point) -> usize {
        self.row(point) * self.cols() + point.col as usize
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Every point, in reading order: top row first, left to right.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| self.at(row, col)))
    }

    /// The words in one colour's bitboard.
    pub(crate) const fn words(self) -> usize {
        self.words as usize
    }

    /// The bits that a row takes, with its guard.
    pub(crate) const fn slot(self) -> usize {
        self.cols() + 1
    }

    /// The word and the first bit of a row.
    #[inline]
    pub(crate) const fn row_place(self, row: usize) -> (usize, usize) {
        let slot = (row * self.reciprocal as usize) >> 12;
        (row - slot * self.words(), slot * self.slot())
    }

    /// The word and the bit of a point of the board.
    #[inline]
    pub(crate) const fn place(self, point: Point) -> (usize, u64) {
        let (word, shift) = self.row_place(self.row(point));
        (word, 1 << (shift + point.col as usize))
    }

    /// The point that a bit of a word stands for, if any.
    pub(crate) fn point_of_bit(self, word: usize, bit: u32) -> Option<Point> {
        let slot = self.slot() as u32;
        self.point((bit / slot) as usize * self.words() + word, (bit % slot) as usize)
    }

    /// The bits of a word that are points.
    pub(crate) fn mask(self, word: usize) -> u64 {
        let full_row = u64::MAX >> (64 - self.cols());
        let mut mask = 0;
        for row in (word..self.rows()).step_by(self.words()) {
            let (_, shift) = self.row_place(row);
            mask |= full_row << shift;
        }
        mask
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `15` or `ROWSxCOLS`.
    fn from_str(text: &str) -> Result<Self> {
        let (rows, cols) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => bail!("{} is not a size such as 15 or 15x20", quoted(text)),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.rows, self.cols))
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<'de> serde::Deserialize<'de> for Size {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl serde::Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
impl Size {
    pub(crate) fn every() -> impl Iterator<Item = Self> {
        (1..=63).flat_map(|rows| (1..=63).map(move |cols| Self::of(rows, cols)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_point_of_every_size_has_a_bit_of_its_own() {
        for size in super::Size::every() {
            let mut seen = vec![0; size.words()];
            for point in size.points() {
                let (word, bit) = size.place(point);
                assert_eq!(word, size.row(point) % size.words());
                assert_eq!(size.point_of_bit(word, bit.trailing_zeros()), Some(point));
                seen[word] |= bit;
            }
            assert_eq!(seen, (0..size.words()).map(|word| size.mask(word)).collect::<Vec<_>>());
        }
    }
}

//! One bitboard per colour.
//!
//! Row `r` lives in word `r mod W`, in slot `r div W`. A slot is `cols + 1` bits wide, and its last bit
//! is a guard that stays zero, so that no run wraps into another row. W is the fewest words that hold
//! all rows. On 15×15, with low bits on the left:
//!
//! ```text
//!           slot 0     slot 1     slot 2     slot 3
//! word 0  | row 0  0 | row 4  0 | row  8 0 | row 12 0 |
//! word 1  | row 1  0 | row 5  0 | row  9 0 | row 13 0 |
//! word 2  | row 2  0 | row 6  0 | row 10 0 | row 14 0 |
//! word 3  | row 3  0 | row 7  0 | row 11 0 |          |
//! ```
//!
//! The point below is the same bit of the next word; below the last word comes word 0, one slot on. The
//! point to the right is the next bit. No step in any direction carries between words.

use std::fmt;

use super::{bits::ones, colour::Colour, point::Point, size::Size};
use crate::error::{Result, bail};

/// The boards in a block.
pub(crate) const LANES: usize = 8;

/// The same word of eight boards. A block is Black's W of these and then White's, so that a vector load
/// gets one word of several boards and no kernel needs a shuffle.
pub(crate) type LaneWords = [u64; LANES];

/// Black and white stones on a board, in no order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    words: Vec<u64>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; 2 * size.words()] }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on `point`; `None` if the point is empty or off the board.
    pub fn get(&self, point: Point) -> Option<Colour> {
        self.stones().get(point)
    }

    /// Puts a stone on `point`.
    ///
    /// # Errors
    /// If the point is off the board or taken.
    pub fn place(&mut self, point: Point, colour: Colour) -> Result<()> {
        if !self.size.contains(point) {
            bail!(IllegalMove, "{point} is off the {} board", self.size);
        }
        if self.get(point).is_some() {
            bail!(IllegalMove, "{point} has a stone already");
        }
        let (word, bit) = self.size.place(point);
        self.words[colour as usize * self.size.words() + word] |= bit;
        Ok(())
    }

    pub(crate) fn stones(&self) -> Stones<'_> {
        Stones { size: self.size, words: &self.words, stride: 1 }
    }
}

/// Rows of `x`, `o` and `.`, from the top.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for point in self.size.points() {
            let cell = match self.get(point) {
                Some(Colour::Black) => 'x',
                Some(Colour::White) => 'o',
                None => '.',
            };
            let ends_row = usize::from(point.col) + 1 == self.size.cols();
            write!(f, "{cell}{}", if ends_row { '\n' } else { ' ' })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// A borrowed board: a [`Board`], or one lane of a block.
#[derive(Clone, Copy)]
pub(crate) struct Stones<'a> {
    pub size: Size,
    words: &'a [u64],
    /// How far apart the board's words lie in `words`.
    stride: usize,
}

impl<'a> Stones<'a> {
    /// The `index`th board of `blocks`.
    #[inline]
    pub fn in_blocks(size: Size, blocks: &'a [LaneWords], index: usize) -> Self {
        let block = &blocks[index / LANES * 2 * size.words()..][..2 * size.words()];
        Self { size, words: &block.as_flattened()[index % LANES..], stride: LANES }
    }

    #[inline]
    pub fn word(self, colour: Colour, word: usize) -> u64 {
        self.words[(colour as usize * self.size.words() + word) * self.stride]
    }

    #[inline]
    pub fn has(self, point: Point, colour: Colour) -> bool {
        if !self.size.contains(point) {
            return false;
        }
        let (word, bit) = self.size.place(point);
        self.word(colour, word) & bit != 0
    }

    pub fn get(self, point: Point) -> Option<Colour> {
        Colour::ALL.iter().copied().find(|&colour| self.has(point, colour))
    }

    pub fn count(self, colour: Colour) -> usize {
        (0..self.size.words()).map(|word| self.word(colour, word).count_ones() as usize).sum()
    }

    /// One colour's stones in a row, a bit per column.
    #[inline]
    pub fn row(self, colour: Colour, row: usize) -> u64 {
        let (word, shift) = self.size.row_place(row);
        self.word(colour, word) >> shift & u64::MAX >> (64 - self.size.cols())
    }

    /// One colour's stones, in reading order.
    pub fn points(self, colour: Colour) -> impl Iterator<Item = Point> + 'a {
        let in_row = move |row| ones(self.row(colour, row)).map(move |col| self.size.at(row, col as usize));
        (0..self.size.rows()).flat_map(in_row)
    }

    /// Whether every stone of `other`, a board of the same size, is here too.
    pub fn holds(self, other: Stones) -> bool {
        let has_all = |&colour: &Colour| {
            (0..self.size.words()).all(|word| other.word(colour, word) & !self.word(colour, word) == 0)
        };
        Colour::ALL.iter().all(has_all)
    }

    /// Stores the board in one lane of a block.
    #[inline]
    pub fn copy_into(self, block: &mut [LaneWords], lane: usize) {
        for (lanes, &word) in block.iter_mut().zip(self.words.iter().step_by(self.stride)) {
            lanes[lane] = word;
        }
    }

    pub fn to_board(self) -> Board {
        let words = self.words.iter().step_by(self.stride).take(2 * self.size.words());
        Board { size: self.size, words: words.copied().collect() }
    }
}

//! A quick proof that a renju game has no foul, which spares it the replay.

use super::{
    Move,
    renju::{Made, TABLE},
};
use crate::board::{Colour, Point, Size};

/// The room for one direction's lines.
const SPAN: usize = 64;
/// The unused bits before a line's first point, so that a window around any point is a plain shift.
const MARGIN: u32 = 5;

/// Each line as one word: Black's stones in the low half, and the empty points in the high half.
pub(crate) struct Screen {
    size: Size,
    empty_board: [u64; 4 * SPAN],
}

impl Screen {
    /// The widest board whose lines fit half a word.
    const WIDEST: usize = 32 - MARGIN as usize;

    pub fn new(size: Size) -> Self {
        let mut empty_board = [0; 4 * SPAN];
        if size.rows().max(size.cols()) <= Self::WIDEST {
            size.points()
                .flat_map(places)
                .for_each(|(line, bit)| empty_board[line] |= 1 << (32 + MARGIN + bit));
        }
        Self { size, empty_board }
    }

    /// Whether it is certain that no black move is forbidden. The moves must be on different points of the
    /// board. Two threes are left to the replay, which can tell whether they are real.
    #[inline]
    pub fn has_no_foul(&self, moves: &[Move]) -> bool {
        if self.size.rows().max(self.size.cols()) > Self::WIDEST {
            return false;
        }
        let (table, mut lines, mut is_clear) = (&*TABLE, self.empty_board, true);
        for stone in moves {
            let places = places(stone.target());
            if stone.colour() == Colour::White {
                places.into_iter().for_each(|(line, bit)| lines[line] ^= 1 << (32 + MARGIN) << bit);
                continue;
            }
            let mut made = Made::NOTHING;
            for (line, bit) in places {
                let window = lines[line] >> bit;
                made = made + table.made(window, window >> 32);
                lines[line] ^= (1 << (32 + MARGIN) | 1 << MARGIN) << bit;
            }
            is_clear &= made.is_quiet() | made.has_five();
        }
        is_clear
    }
}

#[inline(always)]
fn places(point: Point) -> [(usize, u32); 4] {
    let (col, rank) = (usize::from(point.col & 31), usize::from(point.rank & 31));
    let bit = col as u32;
    [
        (rank, bit),
        (SPAN + col + rank, bit),
        (2 * SPAN + 32 + col - rank, bit),
        (3 * SPAN + col, rank.wrapping_sub(1) as u32 & 31),
    ]
}

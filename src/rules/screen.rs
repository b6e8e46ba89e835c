//! A quick proof that a renju game has no foul, which spares it the replay.

use super::{
    moves::Move,
    renju::{Effect, TABLE},
};
use crate::board::{Colour, Point, Size};

/// The room for one direction's lines.
const SPAN: usize = 64;
/// The unused bits before a line's first point, so that a window around any point is a plain shift.
const MARGIN: u32 = 5;

/// The bit of a line's first point, if Black has it and if it is empty.
const BLACK: u64 = 1 << MARGIN;
const EMPTY: u64 = 1 << (32 + MARGIN);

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
            for (line, bit) in size.points().flat_map(places) {
                empty_board[line] |= EMPTY << bit;
            }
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
        let table = &*TABLE;
        let mut lines = self.empty_board;
        let mut is_clear = true;
        for stone in moves {
            let places = places(stone.target());
            if stone.colour() == Colour::White {
                for (line, bit) in places {
                    lines[line] ^= EMPTY << bit;
                }
                continue;
            }
            let mut effect = Effect::NOTHING;
            for (line, bit) in places {
                let window = lines[line] >> bit;
                effect = effect + table.effect(window, window >> 32);
                lines[line] ^= (EMPTY | BLACK) << bit;
            }
            is_clear &= effect.is_quiet() | effect.has_five();
        }
        is_clear
    }
}

/// The line and the bit of a point in each direction. The masks change no point of the board, and spare the
/// bounds checks.
#[inline(always)]
fn places(point: Point) -> [(usize, u32); 4] {
    let col = usize::from(point.col & 31);
    let rank = usize::from(point.rank & 31);
    let bit = col as u32;
    [
        (rank, bit),
        (SPAN + col + rank, bit),
        (2 * SPAN + 32 + col - rank, bit),
        // No line is reported from here, so a column may run upwards, unlike in `LineBoard`.
        (3 * SPAN + col, rank.wrapping_sub(1) as u32 & 31),
    ]
}

use std::fmt;

use crate::board::{Colour, Point, Size, Symmetry};

/// A move, a pass, or a stone that is set up before play. The bits are those of the record file:
/// column (7), White (1), rank (7), set up (1), from the lowest.
#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    bytemuck::Pod,
    bytemuck::Zeroable,
    serde::Serialize,
    serde::Deserialize,
)]
#[repr(transparent)]
pub(crate) struct Move(u16);

impl Move {
    const POINT: u16 = 0x7f7f;
    const WHITE: u16 = 0x0080;
    const SETUP: u16 = 0x8000;

    /// The most moves and set-up stones in a record: well over twice the points of the largest board.
    pub const MOST: usize = 10_000;

    #[inline]
    pub const fn play(colour: Colour, point: Point) -> Self {
        Self((point.rank as u16) << 8 | (colour as u16) << 7 | point.col as u16)
    }

    pub const fn pass(colour: Colour) -> Self {
        Self(Self::POINT | (colour as u16) << 7)
    }

    pub const fn set_up(colour: Colour, point: Point) -> Self {
        Self(Self::play(colour, point).0 | Self::SETUP)
    }

    #[inline]
    pub const fn colour(self) -> Colour {
        if self.0 & Self::WHITE == 0 { Colour::Black } else { Colour::White }
    }

    /// Where the stone goes, which may be off the board; `None` for a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        if self.0 & Self::POINT == Self::POINT { None } else { Some(self.target()) }
    }

    /// As [`Self::point`], with a pass as a point that is off every board.
    #[inline]
    pub const fn target(self) -> Point {
        Point { col: self.0 as u8 & 0x7f, rank: (self.0 >> 8) as u8 & 0x7f }
    }

    #[inline]
    pub const fn is_setup(self) -> bool {
        self.0 & Self::SETUP != 0
    }

    /// The same move on a board that is turned or mirrored.
    #[inline]
    pub fn turned(self, size: Size, symmetry: Symmetry) -> Self {
        Self(self.0 & !Self::POINT | Self::play(Colour::Black, symmetry.apply(size, self.target())).0)
    }

    /// Appends the point's name, or `--` for a pass.
    pub fn write(self, out: &mut Vec<u8>) {
        match self.point() {
            Some(point) => point.write(out),
            None => out.extend(b"--"),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point() {
            Some(point) => point.fmt(f),
            None => f.pad("--"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}:{self}", if self.is_setup() { "+" } else { "" }, self.colour())
    }
}

/// A record's set-up stones, which come first, and its moves.
#[inline]
pub(crate) fn split_setup(moves: &[Move]) -> (&[Move], &[Move]) {
    moves.split_at(moves.iter().take_while(|stone| stone.is_setup()).count())
}

/// Whose turn the count of set-up stones suggests.
pub(crate) fn due_after(setup: &[Move]) -> Colour {
    let black = setup.iter().filter(|stone| stone.colour() == Colour::Black).count();
    Colour::after(usize::from(2 * black > setup.len()))
}

//! Moves, and whose turn it is.

use std::{fmt, sync::LazyLock};

use crate::board::{Colour, Point, Size, Stones, Symmetry};

/// A stone of one colour on a point, or a pass. It prints as `h8`, or `--` for a pass.
// The bits are those of the record file, from the lowest: column (7), White (1), rank (7), set up (1).
// Within the crate a move may also be a stone that was set up before play; the public API never shows one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Move(u16);

impl Move {
    const POINT: u16 = 0x7f7f;
    const WHITE: u16 = 0x0080;
    const SETUP: u16 = 0x8000;

    /// The most moves and set-up stones in a record: well over twice the points of the largest board.
    pub(crate) const MOST: usize = 10_000;

    /// A stone of `colour` on `point`.
    #[inline]
    pub const fn play(colour: Colour, point: Point) -> Self {
        Self((point.rank as u16) << 8 | (colour as u16) << 7 | point.col as u16)
    }

    /// A pass by `colour`.
    pub const fn pass(colour: Colour) -> Self {
        Self(Self::POINT | (colour as u16) << 7)
    }

    pub(crate) const fn set_up(colour: Colour, point: Point) -> Self {
        Self(Self::play(colour, point).0 | Self::SETUP)
    }

    /// Who made the move.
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
    pub(crate) const fn target(self) -> Point {
        Point { col: self.0 as u8 & 0x7f, rank: (self.0 >> 8) as u8 & 0x7f }
    }

    #[inline]
    pub(crate) const fn is_setup(self) -> bool {
        self.0 & Self::SETUP != 0
    }

    /// The same move on a board that is turned or mirrored.
    #[inline]
    pub(crate) fn turned(self, size: Size, symmetry: Symmetry) -> Self {
        Self(self.0 & !Self::POINT | Self::play(Colour::Black, symmetry.apply(size, self.target())).0)
    }

    /// The point's name, or `--` for a pass.
    #[inline]
    pub(crate) fn name(self) -> &'static str {
        static NAMES: LazyLock<Vec<Box<str>>> = LazyLock::new(|| {
            (0..1 << 14).map(|code| Move(code >> 7 << 8 | code & 0x7f).to_string().into()).collect()
        });
        let Point { col, rank } = self.target();
        &NAMES[usize::from(rank) << 7 | usize::from(col)]
    }

    /// Appends the point's name, or `--` for a pass.
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        match self.point() {
            Some(point) => point.write(out),
            None => out.extend(b"--"),
        }
    }
}

/// Its point, or `--` for a pass.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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

/// Whose turn it is after `moves`, which may be or begin with set-up stones.
///
/// It is the side that did not move last. Before any move it is the `stated` side, or else White if Black has
/// more stones, and Black if not.
#[inline]
pub(crate) fn side_to_move(moves: &[Move], stated: Option<Colour>) -> Colour {
    match moves.last() {
        Some(last) if !last.is_setup() => last.colour().other(),
        _ => stated.unwrap_or_else(|| {
            let black = moves.iter().filter(|stone| stone.colour() == Colour::Black).count();
            side_by_count(black, moves.len() - black)
        }),
    }
}

/// Whose turn it is in a position that says nothing else about it.
#[inline]
pub(crate) fn side_by_count(black_stones: usize, white_stones: usize) -> Colour {
    if black_stones > white_stones { Colour::White } else { Colour::Black }
}

/// The stones of a board as set-up stones: Black's, then White's, each in reading order.
pub(crate) fn as_setup(stones: Stones<'_>) -> impl Iterator<Item = Move> {
    Colour::ALL
        .iter()
        .flat_map(move |&colour| stones.points(colour).map(move |point| Move::set_up(colour, point)))
}

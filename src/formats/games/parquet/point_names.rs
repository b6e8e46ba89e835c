//! The names of points and moves, as values for a column.
//!
//! Moves are most of a table. The crate takes each value as a handle of 32 bytes, which is cheap to make only
//! for static text. So a table holds two bytes for a move, and the text of every possible one is made once.

use std::sync::LazyLock;

use bytes::Bytes;
use parquet::data_type::ByteArray;

use crate::{
    board::{Colour, Point},
    rules::Move,
    rules::notation::write_move,
};

/// A move and whether it is out of turn. From the lowest bit: column (7), rank (7), White (1), out of turn (1).
#[derive(Clone, Copy)]
pub(super) struct PointName(u16);

impl PointName {
    const WHITE: u16 = 1 << 14;
    const OUT_OF_TURN: u16 = 1 << 15;

    #[inline]
    pub fn of_point(point: Point) -> Self {
        Self(u16::from(point.rank) << 7 | u16::from(point.col))
    }

    #[inline]
    pub fn of_move(stone: Move, due: Colour) -> Self {
        let Self(point) = Self::of_point(stone.target());
        match stone.colour() {
            colour if colour == due => Self(point),
            Colour::Black => Self(point | Self::OUT_OF_TURN),
            Colour::White => Self(point | Self::OUT_OF_TURN | Self::WHITE),
        }
    }

    #[inline]
    pub fn to_value(self) -> ByteArray {
        let spelling = &SPELLINGS[usize::from(self.0)];
        Bytes::from_static(&spelling.text[..usize::from(spelling.length)]).into()
    }

    fn write(self, out: &mut Vec<u8>) {
        let point = Point { col: self.0 as u8 & 0x7f, rank: (self.0 >> 7) as u8 & 0x7f };
        let colour = if self.0 & Self::WHITE == 0 { Colour::Black } else { Colour::White };
        let due = if self.0 & Self::OUT_OF_TURN == 0 { colour } else { colour.other() };
        write_move(Move::play(colour, point), due, out);
    }
}

struct Spelling {
    /// Room for the longest, such as `w:dw126`.
    text: [u8; 7],
    length: u8,
}

/// The text of every [`PointName`].
static SPELLINGS: LazyLock<Vec<Spelling>> = LazyLock::new(|| {
    let mut spellings = Vec::with_capacity(1 << u16::BITS);
    let mut name = Vec::new();
    for code in 0..=u16::MAX {
        name.clear();
        PointName(code).write(&mut name);
        let mut text = [0; 7];
        text[..name.len()].copy_from_slice(&name);
        spellings.push(Spelling { text, length: name.len() as u8 });
    }
    spellings
});

//! A game's first moves, up to symmetry.

use std::{str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::Move;
use crate::{
    board::{Colour, Point, Size, Symmetry},
    error::{Error, Result, quoted},
};

/// The first few moves, turned to the orientation that all their images share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct FirstMoves {
    pub size: Size,
    /// The bits of each [`Move`], padded with passes.
    moves: [u16; Self::LONGEST],
}

impl FirstMoves {
    pub const LONGEST: usize = 16;

    /// `None` unless the game has that many moves, all on the board and in turn, and no set-up stones.
    #[inline]
    pub fn of(size: Size, moves: &[Move], plies: usize) -> Option<Self> {
        let start = moves.get(..plies).filter(|_| plies <= Self::LONGEST)?;
        let is_ordinary = |(ply, stone): (usize, &Move)| {
            *stone == Move::play(Colour::after(ply), stone.target()) && size.contains(stone.target())
        };
        if !start.iter().enumerate().all(is_ordinary) {
            return None;
        }
        let symmetry = Symmetry::canonical(size, start.iter().map(|stone| stone.target()));
        let mut turned = [Move::pass(Colour::Black); Self::LONGEST];
        for (image, stone) in turned.iter_mut().zip(start) {
            *image = stone.turned(size, symmetry);
        }
        Some(Self { size, moves: bytemuck::cast(turned) })
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.iter().map_while(|&bits| bytemuck::cast::<u16, Move>(bits).point()).collect()
    }
}

/// One of the 26 named openings of renju: 13 direct, then 13 indirect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RenjuOpening(usize);

const OF_EACH_KIND: usize = 13;

/// Each opening's third move and its name: first those after `h8 h9`, then those after `h8 i9`.
#[rustfmt::skip]
const NAMED: [(&str, &str); RenjuOpening::COUNT] = [
    ("h10", "Kansei"), ("i10", "Keigetsu"), ("j10", "Sosei"), ("i9", "Kagetsu"), ("j9", "Zangetsu"),
    ("i8", "Ugetsu"), ("j8", "Kinsei"), ("h7", "Shogetsu"), ("i7", "Kyugetsu"), ("j7", "Shingetsu"),
    ("h6", "Zuisei"), ("i6", "Sangetsu"), ("j6", "Yusei"),

    ("j10", "Chosei"), ("j9", "Kyogetsu"), ("j8", "Kosei"), ("j7", "Suigetsu"), ("j6", "Ryusei"),
    ("i8", "Ungetsu"), ("i7", "Hogetsu"), ("i6", "Rangetsu"), ("h7", "Gingetsu"), ("h6", "Myojo"),
    ("g7", "Shagetsu"), ("g6", "Meigetsu"), ("f6", "Suisei"),
];

impl RenjuOpening {
    pub const COUNT: usize = 2 * OF_EACH_KIND;
    /// The moves that make one.
    pub const PLIES: usize = 3;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The opening of a game on a board of `size`. Only 15×15 has any.
    #[inline]
    pub fn of(size: Size, moves: &[Move]) -> Option<Self> {
        static FIRST_MOVES: LazyLock<Vec<Option<FirstMoves>>> =
            LazyLock::new(|| RenjuOpening::all().map(RenjuOpening::first_moves).collect());
        let played = FirstMoves::of(size, moves, Self::PLIES).filter(|_| size == Size::STANDARD)?;
        let is_same = |named: &FirstMoves| named.moves[..Self::PLIES] == played.moves[..Self::PLIES];
        FIRST_MOVES.iter().position(|named| named.as_ref().is_some_and(is_same)).map(Self)
    }

    fn first_moves(self) -> Option<FirstMoves> {
        let in_turn = |(ply, point)| Move::play(Colour::after(ply), point);
        let moves: Vec<Move> = self.points().into_iter().enumerate().map(in_turn).collect();
        FirstMoves::of(Size::STANDARD, &moves, Self::PLIES)
    }

    pub fn index(self) -> usize {
        self.0
    }

    fn is_direct(self) -> bool {
        self.0 < OF_EACH_KIND
    }

    /// `D1` to `D13` and `I1` to `I13`.
    pub fn code(self) -> String {
        format!("{}{}", if self.is_direct() { "D" } else { "I" }, self.0 % OF_EACH_KIND + 1)
    }

    pub fn name(self) -> &'static str {
        NAMED[self.0].1
    }

    pub fn points(self) -> Vec<Point> {
        let second = if self.is_direct() { "h9" } else { "i9" };
        ["h8", second, NAMED[self.0].0].into_iter().flat_map(str::parse).collect()
    }
}

impl FromStr for RenjuOpening {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wanted = text.trim();
        Self::all()
            .find(|opening| {
                opening.code().eq_ignore_ascii_case(wanted) || opening.name().eq_ignore_ascii_case(wanted)
            })
            .ok_or_else(|| {
                Error::invalid(format!("{} is no renju opening, such as Kagetsu or D4", quoted(text)))
            })
    }
}

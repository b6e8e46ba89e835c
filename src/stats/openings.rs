//! A game's first moves, up to symmetry.

use std::{str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{
    board::{Colour, Point, Size, Symmetry},
    error::{Error, Result, quoted},
    record::RawRecord,
    rules::Move,
};

/// The first few moves, turned to the orientation that all their images share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub size: Size,
    /// Padded with passes.
    moves: [Move; Self::LONGEST],
}

impl Opening {
    pub const LONGEST: usize = 16;

    /// `None` unless the game has that many moves, all on the board and in turn, and no set-up stones.
    #[inline]
    pub fn of(size: Size, moves: &[Move], plies: usize) -> Option<Self> {
        let start = moves.get(..plies).filter(|_| plies <= Self::LONGEST)?;
        let is_plain = |(ply, stone): (usize, &Move)| {
            *stone == Move::play(Colour::after(ply), stone.target()) && size.contains(stone.target())
        };
        start.iter().enumerate().all(is_plain).then(|| {
            let (turn, mut moves) = (
                Symmetry::canonical(size, start.iter().map(|stone| stone.target())),
                [Move::pass(Colour::Black); Self::LONGEST],
            );
            moves.iter_mut().zip(start).for_each(|(image, stone)| *image = stone.turned(size, turn));
            Self { size, moves }
        })
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.iter().map_while(|stone| stone.point()).collect()
    }
}

/// One of the 26 named openings of renju: 13 direct, then 13 indirect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RenjuOpening(usize);

/// Black's second point and the name, after `h8 h9` and then after `h8 i9`.
const NAMED: &str = "h10 Kansei i10 Keigetsu j10 Sosei i9 Kagetsu j9 Zangetsu i8 Ugetsu j8 Kinsei h7 Shogetsu \
    i7 Kyugetsu j7 Shingetsu h6 Zuisei i6 Sangetsu j6 Yusei \
    j10 Chosei j9 Kyogetsu j8 Kosei j7 Suigetsu j6 Ryusei i8 Ungetsu i7 Hogetsu i6 Rangetsu \
    h7 Gingetsu h6 Myojo g7 Shagetsu g6 Meigetsu f6 Suisei";

impl RenjuOpening {
    pub const COUNT: usize = 26;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    #[inline]
    pub fn of(record: &RawRecord) -> Option<Self> {
        static OPENINGS: LazyLock<Vec<Option<Opening>>> = LazyLock::new(|| {
            let moves = |opening: RenjuOpening| {
                (0..)
                    .zip(opening.points())
                    .map(|(ply, point)| Move::play(Colour::after(ply), point))
                    .collect::<Vec<_>>()
            };
            RenjuOpening::all().map(|opening| Opening::of(Size::STANDARD, &moves(opening), 3)).collect()
        });
        let opening =
            Opening::of(record.size(), record.moves, 3).filter(|opening| opening.size == Size::STANDARD)?;
        OPENINGS
            .iter()
            .position(|named| named.as_ref().is_some_and(|named| named.moves[..3] == opening.moves[..3]))
            .map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    /// `D1` to `D13` and `I1` to `I13`.
    pub fn code(self) -> String {
        format!("{}{}", ["D", "I"][self.0 / 13], self.0 % 13 + 1)
    }

    pub fn name(self) -> &'static str {
        NAMED.split(' ').nth(2 * self.0 + 1).unwrap_or_default()
    }

    pub fn points(self) -> Vec<Point> {
        let third = NAMED.split(' ').nth(2 * self.0).unwrap_or_default();
        ["h8", ["h9", "i9"][self.0 / 13], third].into_iter().flat_map(str::parse).collect()
    }
}

impl FromStr for RenjuOpening {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |opening: &Self| {
            [&opening.code(), opening.name()].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        Self::all().find(is_named).ok_or_else(|| {
            Error::invalid(format!("{} is no renju opening, such as Kagetsu or D4", quoted(text)))
        })
    }
}

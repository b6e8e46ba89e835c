//! A game's first moves, up to symmetry.

use std::{
    hash::{Hash, Hasher},
    str::FromStr,
    sync::LazyLock,
};

use serde::{Deserialize, Serialize};

use super::Move;
use crate::{
    board::{Colour, Point, Size, Symmetry},
    error::{Error, Result, quoted},
};

/// The first few moves, turned to the orientation that all their images share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct FirstMoves {
    pub size: Size,
    moves: Padded,
}

/// The bits of each [`Move`], padded with passes. They are aligned so as to be copied and hashed as whole words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(align(8))]
struct Padded([u16; FirstMoves::LONGEST]);

impl FirstMoves {
    pub const LONGEST: usize = 16;

    /// `None` unless the game has that many moves, all on the board and in turn, and no set-up stones.
    #[inline(always)]
    pub fn of(size: Size, moves: &[Move], plies: usize) -> Option<Self> {
        match moves.get(..plies)? {
            &[first, second, third] => Self::of_three(size, [first, second, third]),
            start => Self::of_any(size, start),
        }
    }

    fn of_any(size: Size, start: &[Move]) -> Option<Self> {
        if start.len() > Self::LONGEST || !are_ordinary(size, start) {
            return None;
        }
        let symmetry = Symmetry::canonical(size, start.iter().map(|stone| stone.target()));
        let mut turned = [Move::pass(Colour::Black); Self::LONGEST];
        for (image, stone) in turned.iter_mut().zip(start) {
            *image = stone.turned(size, symmetry);
        }
        Some(Self { size, moves: Padded(bytemuck::cast(turned)) })
    }

    /// The usual case, without a branch. Each image of the moves is one number, with the first move's rank and column at
    /// the top, so that of [`Symmetry::canonical`] is the largest.
    #[inline(always)]
    fn of_three(size: Size, start: [Move; 3]) -> Option<Self> {
        const EACH: u64 = 0x0001_0001_0001;
        if !are_ordinary(size, &start) {
            return None;
        }
        let [first, second, third] = bytemuck::cast::<_, [u16; 3]>(start).map(u64::from);
        let all = first << 32 | second << 16 | third;
        let (cols, ranks) = (all & (0x7f * EACH), (all >> 8 & (0x7f * EACH)) - EACH);
        let cols = [cols, EACH * (size.cols() as u64 - 1) - cols];
        let ranks = [ranks, EACH * (size.rows() as u64 - 1) - ranks];
        let best_of = |[up, down]: [u64; 2], [right, left]: [u64; 2]| {
            (up << 8 | right).max(up << 8 | left).max((down << 8 | right).max(down << 8 | left))
        };
        let transposed = if size.rows() == size.cols() { best_of(cols, ranks) } else { 0 };
        // Ranks count from 1 again, and the second move is White's.
        let best = best_of(ranks, cols).max(transposed) + (EACH << 8) + (0x80 << 16);
        let passes: u64 = bytemuck::cast([Move::pass(Colour::Black); 4]);
        let turned = best >> 32 | best & 0xffff_0000 | (best & 0xffff) << 32 | passes << 48;
        Some(Self { size, moves: Padded(bytemuck::cast([turned, passes, passes, passes])) })
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.0.iter().map_while(|&bits| bytemuck::cast::<u16, Move>(bits).point()).collect()
    }
}

/// Written out, as the derived code takes the fields one by one, and this is hashed for every game.
impl Hash for FirstMoves {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [early, late]: [u128; 2] = bytemuck::cast(self.moves.0);
        state.write_u128(early);
        state.write_u128(late ^ (self.size.area() as u128));
    }
}

/// Whether they are all on the board and in turn, and none is a set-up stone.
#[inline(always)]
fn are_ordinary(size: Size, moves: &[Move]) -> bool {
    moves.iter().enumerate().fold(true, |all, (ply, stone)| {
        all & (*stone == Move::play(Colour::after(ply), stone.target())) & size.contains(stone.target())
    })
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
        Self::all().nth(Self::index_of(size, moves))
    }

    /// Its place among [all](Self::all), or [`Self::COUNT`] if it is none of them.
    #[inline(always)]
    pub fn index_of(size: Size, moves: &[Move]) -> usize {
        /// By the second and the third move, each as its place in the central 5×5, or one past those.
        static INDICES: LazyLock<[[u8; 26]; 26]> = LazyLock::new(|| {
            let mut indices = [[RenjuOpening::COUNT as u8; 26]; 26];
            for opening in RenjuOpening::all() {
                for symmetry in Symmetry::all(Size::STANDARD) {
                    let [second, third] =
                        [1, 2].map(|ply| near_centre(symmetry.apply(Size::STANDARD, opening.points()[ply])));
                    indices[second][third] = opening.0 as u8;
                }
            }
            indices
        });
        let Some(&[first, second, third]) = moves.first_chunk() else { return Self::COUNT };
        let is_ordinary = (size == Size::STANDARD)
            & (first == Move::play(Colour::Black, Size::STANDARD.at(7, 7)))
            & (second == Move::play(Colour::White, second.target()))
            & (third == Move::play(Colour::Black, third.target()));
        let index = INDICES[near_centre(second.target())][near_centre(third.target())];
        std::hint::select_unpredictable(is_ordinary, index.into(), Self::COUNT)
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

/// The place of a point in the central 5×5 of the 15×15 board, or 25 if it is outside.
#[inline]
fn near_centre(point: Point) -> usize {
    let [col, rank] = [point.col.wrapping_sub(5), point.rank.wrapping_sub(6)].map(usize::from);
    std::hint::select_unpredictable((col < 5) & (rank < 5), 5 * rank + col, 25)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_moves_get_the_form_of_their_canonical_symmetry() {
        for size in [Size::of(4, 4), Size::of(5, 5), Size::of(3, 6), Size::of(1, 9)] {
            let pairs = || size.points().flat_map(|a| size.points().map(move |b| (a, b)));
            for points in pairs().flat_map(|(a, b)| size.points().map(move |c| [a, b, c])) {
                let moves: [Move; 3] = std::array::from_fn(|ply| Move::play(Colour::after(ply), points[ply]));
                assert_eq!(
                    FirstMoves::of_three(size, moves),
                    Some(FirstMoves::of_any(size, &moves).unwrap())
                );
            }
        }
    }
}

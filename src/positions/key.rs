//! A number for a position that is the same under every symmetry: the least of its Zobrist hashes.

use std::{fmt, sync::LazyLock};

use super::random::mix;
use crate::{
    board::{Colour, Size, Symmetry},
    rules::Move,
};

/// 128 bits that stand for the size of a board, its stones and the side to move, up to symmetry. It prints as 32
/// hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u128);

impl Key {
    /// 64 of its bits.
    pub(super) fn short(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub(super) fn digits(self) -> [u8; 32] {
        std::array::from_fn(|place| b"0123456789abcdef"[(self.0 >> (124 - 4 * place)) as usize & 15])
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

fn random_for(number: usize) -> u128 {
    u128::from(mix(2 * number as u64)) << 64 | u128::from(mix(2 * number as u64 + 1))
}

/// Each colour on each rank and column.
const STONES: usize = 2 * 64 * 64;

static OF_STONES: LazyLock<Vec<u128>> = LazyLock::new(|| (0..STONES).map(random_for).collect());

/// The hash of a board under each symmetry.
pub(super) struct Hashes {
    size: Size,
    hashes: [u128; 8],
}

impl Hashes {
    /// Of the board with these stones, each on a point of its own.
    pub fn of(size: Size, stones: &[Move]) -> Self {
        let mut hashes = Self { size, hashes: [0; 8] };
        stones.iter().for_each(|&stone| hashes.add(stone));
        hashes
    }

    /// A pass, and a move off the board, add nothing.
    #[inline]
    pub fn add(&mut self, stone: Move) {
        if !self.size.contains(stone.target()) {
            return;
        }
        let numbers = &OF_STONES[stone.colour() as usize * STONES / 2..];
        for (hash, turn) in self.hashes.iter_mut().zip(Symmetry::all(self.size)) {
            let point = turn.apply(self.size, stone.target());
            *hash ^= numbers[usize::from(point.rank) * 64 + usize::from(point.col)];
        }
    }

    #[inline]
    pub fn key(&self, to_move: Colour) -> Key {
        let least = self.hashes[..Symmetry::all(self.size).count()].iter().fold(u128::MAX, |a, &b| a.min(b));
        let of_the_rest =
            random_for(STONES + (to_move as usize * 64 + self.size.rows()) * 64 + self.size.cols());
        // The least of several begins with zeros more often than not, so its even half goes first.
        Key(least.rotate_left(64) ^ of_the_rest)
    }
}

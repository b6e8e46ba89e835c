//! Counting stones.

use super::{dispatch::Kernel, lanes::Lanes, shape::Shape, task::ShapedTask};
use crate::board::{LANES, LaneWords, Size};

impl Kernel {
    /// For each block, the boards on which Black has neither as many stones as White nor one more.
    pub(crate) fn unbalanced(self, size: Size, blocks: &[LaneWords]) -> Vec<u8> {
        self.run_shaped(size, Unbalanced(blocks))
    }
}

/// The stones of one colour, in the lanes that start at `first`.
#[inline(always)]
fn count_bitboard<V: Lanes>(bitboard: &[LaneWords], first: usize) -> V {
    let mut sum = V::zero();
    // A byte can hold the bits of 31 words.
    for part in bitboard.chunks(31) {
        let mut bytes = V::zero();
        for words in part {
            bytes = bytes.add(V::load(words, first).count_ones_by_byte());
        }
        sum = sum.add(bytes.sum_bytes());
    }
    sum
}

/// The stones of both colours of a block, likewise.
#[inline(always)]
pub(super) fn count_all_stones<V: Lanes>(block: &[LaneWords], first: usize) -> V {
    let (black, white) = block.split_at(block.len() / 2);
    let mut sum = V::zero();
    for (black, white) in black.iter().zip(white) {
        sum = sum.add(V::load(black, first).or(V::load(white, first)).count_ones_by_byte().sum_bytes());
    }
    sum
}

struct Unbalanced<'a>(&'a [LaneWords]);

impl ShapedTask for Unbalanced<'_> {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Vec<u8> {
        let mut marks = vec![0; self.0.len() / shape.block()];
        for (block, marks) in self.0.chunks_exact(shape.block()).zip(&mut marks) {
            let (black, white) = block.split_at(shape.words());
            for first in (0..LANES).step_by(V::WIDTH) {
                let minus_white = count_bitboard::<V>(white, first).xor(V::splat(u64::MAX)).add(V::splat(1));
                let black_lead = count_bitboard::<V>(black, first).add(minus_white);
                // Only 0 and 1 have no bit above the lowest.
                *marks |= black_lead.shr(1).nonzero() << first;
            }
        }
        marks
    }
}

//! Plain `u64`: one board at a time, on any CPU.

use super::{lanes::Lanes, task::Task};
use crate::board::LaneWords;

#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<u64>()
}

impl Lanes for u64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load_bytes(row: &[u8; 64], first: usize) -> Self {
        Self::from_le_bytes(row.as_chunks().0[first])
    }

    #[inline(always)]
    fn store(self, words: &mut LaneWords, first: usize) {
        words[first] = self;
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.unbounded_shl(bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.unbounded_shr(bits)
    }

    #[inline(always)]
    fn nonzero(self) -> u8 {
        (self != 0).into()
    }

    #[inline(always)]
    fn bytes_equal(bytes: &[u8; 64], value: u8) -> u64 {
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        bytes.as_chunks::<8>().0.iter().rev().fold(0, |bits, &eight| {
            let differ = u64::from_le_bytes(eight) ^ u64::from_le_bytes([value; 8]);
            let top_if_zero = !(((differ & LOW) + LOW) | differ | LOW);
            // The multiplication gathers the eight top bits in the last byte.
            bits << 8 | top_if_zero.wrapping_mul(0x0002_0408_1020_4081) >> 56
        })
    }
}

//! The few operations that every kernel is written in.

use super::byte_lanes::ByteLanes;
use crate::board::LaneWords;

#[cfg(target_arch = "x86_64")]
pub(super) const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// A vector of `u64`, one lane to a board. An instruction set is one implementation of this trait.
///
/// The methods are safe because each vector type is private to its module, which hands it to a task only
/// once the CPU is known to have the instructions.
pub(super) trait Lanes: ByteLanes {
    /// The number of lanes, which divides eight.
    const WIDTH: usize;

    fn splat(word: u64) -> Self;
    /// Words `first..first + WIDTH` of `row`, which need not be aligned.
    fn load_bytes(row: &[u8; 64], first: usize) -> Self;
    /// Writes words `first..first + WIDTH`.
    fn store(self, words: &mut LaneWords, first: usize);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    /// Zero when `bits` is 64 or more.
    fn shl(self, bits: u32) -> Self;
    /// Zero when `bits` is 64 or more.
    fn shr(self, bits: u32) -> Self;
    /// A bit for each lane that is not zero.
    fn nonzero(self) -> u8;

    /// A bit for each byte that equals `value`.
    #[inline(always)]
    fn bytes_equal(bytes: &[u8; 64], value: u8) -> u64 {
        let mut bits = 0;
        for first in (0..64).step_by(Self::BYTES) {
            bits |= Self::read(&bytes[first..]).equal_bytes(Self::repeat([value; 4])).top_bits() << first;
        }
        bits
    }

    #[inline(always)]
    fn load(words: &LaneWords, first: usize) -> Self {
        Self::load_bytes(bytemuck::cast_ref(words), first)
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// `self | a & b`. This and the next are one instruction in AVX-512, which compilers often miss.
    #[inline(always)]
    fn or_both(self, a: Self, b: Self) -> Self {
        self.or(a.and(b))
    }

    /// `self & a & !b`.
    #[inline(always)]
    fn and_without(self, a: Self, b: Self) -> Self {
        self.and(a).without(b)
    }

    /// The number of set bits in each byte.
    #[inline(always)]
    fn count_ones_by_byte(self) -> Self {
        // Neighbouring counts are added up: those of single bits, then of pairs, then of nibbles.
        let low_bits = Self::splat(0x5555_5555_5555_5555);
        let low_pairs = Self::splat(0x3333_3333_3333_3333);
        let pairs = self.and(low_bits).add(self.shr(1).and(low_bits));
        let nibbles = pairs.and(low_pairs).add(pairs.shr(2).and(low_pairs));
        nibbles.add(nibbles.shr(4)).and(Self::splat(0x0f0f_0f0f_0f0f_0f0f))
    }

    /// The sum of each lane's bytes.
    #[inline(always)]
    fn sum_bytes(self) -> Self {
        let even_bytes = Self::splat(0x00ff_00ff_00ff_00ff);
        let quarters = self.and(even_bytes).add(self.shr(8).and(even_bytes));
        let halves = quarters.add(quarters.shr(16));
        halves.add(halves.shr(32)).and(Self::splat(0xffff))
    }
}

/// Asks for the memory a little past `block`. A block's loads all come at its start, further ahead than the
/// CPU looks by itself.
#[inline(always)]
pub(super) fn prefetch_after(block: &[LaneWords]) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    for words in block {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const AHEAD: usize = 2048;
        // SAFETY: a prefetch is a hint that cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(words.as_ptr().cast::<i8>().wrapping_add(AHEAD)) };
    }
    let _ = block;
}

//! Plain `u64`: one board at a time, on any CPU.

use super::{byte_lanes::ByteLanes, lanes::Lanes, task::Task};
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
}

/// The top bit of each byte.
const TOP: u64 = 0x8080_8080_8080_8080;

/// 255 in each byte whose top bit is set. The other bits must be clear.
#[inline(always)]
fn filled(tops: u64) -> u64 {
    (tops >> 7) * 0xff
}

impl ByteLanes for u64 {
    const BYTES: usize = 8;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        bytemuck::pod_read_unaligned(&bytes[..Self::BYTES])
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(&self.to_le_bytes());
    }

    #[inline(always)]
    fn repeat(four: [u8; 4]) -> Self {
        bytemuck::cast([four; 2])
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        ((self & !TOP) + (other & !TOP)) ^ (self ^ other) & TOP
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        ((self | TOP) - (other & !TOP)) ^ (self ^ !other) & TOP
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        let sum = self.add_bytes(other);
        sum | filled((self & other | (self | other) & !sum) & TOP)
    }

    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        let differ = self ^ other;
        filled(!(((differ & !TOP) + !TOP) | differ) & TOP)
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self::from_le_bytes(self.to_le_bytes().map(|byte| table[usize::from(byte % 16)]))
            & !filled(self & TOP)
    }

    #[inline(always)]
    fn pick(self, places: [u8; 4]) -> Self {
        let fours: [[u8; 4]; 2] = bytemuck::cast(self);
        bytemuck::cast(
            fours.map(|four| places.map(|place| four.get(usize::from(place)).copied().unwrap_or(0))),
        )
    }

    #[inline(always)]
    fn top_bits(self) -> u64 {
        // The multiplication gathers them in the last byte.
        (self & TOP).wrapping_mul(0x0002_0408_1020_4081) >> 56
    }
}

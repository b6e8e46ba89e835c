//! NEON: two boards to a vector.

use std::arch::aarch64::*;

use super::{
    byte_lanes::{ByteLanes, shuffle_of},
    lanes::Lanes,
    task::Task,
};
use crate::board::LaneWords;

pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Vector>()
}

/// Every 64-bit Arm CPU has the instructions that these methods use.
#[derive(Clone, Copy)]
struct Vector(uint64x2_t);

impl Lanes for Vector {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn load_bytes(row: &[u8; 64], first: usize) -> Self {
        // SAFETY: the slice holds the 16 bytes that are read.
        Self(unsafe { vreinterpretq_u64_u8(vld1q_u8(row[8 * first..8 * (first + 2)].as_ptr())) })
    }

    #[inline(always)]
    fn store(self, words: &mut LaneWords, first: usize) {
        // SAFETY: the slice holds the two words that are written.
        unsafe { vst1q_u64(words[first..first + 2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vandq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vorrq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { veorq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vaddq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.min(64).into())) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits.min(64)))) })
    }

    #[inline(always)]
    fn nonzero(self) -> u8 {
        // SAFETY: see the type.
        let [low, high] = unsafe { [vgetq_lane_u64::<0>(self.0), vgetq_lane_u64::<1>(self.0)] };
        u8::from(low != 0) | u8::from(high != 0) << 1
    }
}

impl Vector {
    #[inline(always)]
    fn of(bytes: uint8x16_t) -> Self {
        Self(bytemuck::cast(bytes))
    }

    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        bytemuck::cast(self.0)
    }
}

impl ByteLanes for Vector {
    const BYTES: usize = 16;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytemuck::bytes_of(&self.0));
    }

    #[inline(always)]
    fn repeat(four: [u8; 4]) -> Self {
        Self(bytemuck::cast([u32::from_le_bytes(four); 4]))
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self::of(unsafe { vaddq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self::of(unsafe { vsubq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self::of(unsafe { vqaddq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self::of(unsafe { vceqq_u8(self.bytes(), other.bytes()) })
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        // SAFETY: see the type.
        Self::of(unsafe { vqtbl1q_u8(bytemuck::cast(table), self.and(Self::repeat([0x8f; 4])).bytes()) })
    }

    #[inline(always)]
    fn pick(self, places: [u8; 4]) -> Self {
        // SAFETY: see the type.
        Self::of(unsafe { vqtbl1q_u8(self.bytes(), bytemuck::cast(shuffle_of(places))) })
    }

    #[inline(always)]
    fn top_bits(self) -> u64 {
        let [low, high]: [u64; 2] = bytemuck::cast(self.0);
        high.top_bits() << 8 | low.top_bits()
    }
}

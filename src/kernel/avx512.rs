//! AVX-512: eight boards to a vector.

use std::arch::x86_64::*;

use super::{
    byte_lanes::{ByteLanes, shuffle_of},
    lanes::{Lanes, ONES_IN_NIBBLE},
    task::Task,
};
use crate::board::LaneWords;

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx512f,avx512bw,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Vector>()
}

/// Only [`run`] names this type, so its methods run only where the CPU has their instructions.
#[derive(Clone, Copy)]
struct Vector(__m512i);

impl Lanes for Vector {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn load_bytes(row: &[u8; 64], first: usize) -> Self {
        Self(bytemuck::pod_read_unaligned(&row[8 * first..8 * (first + Self::WIDTH)]))
    }

    #[inline(always)]
    fn store(self, words: &mut LaneWords, first: usize) {
        words[first..first + Self::WIDTH].copy_from_slice(&bytemuck::cast::<_, [u64; Self::WIDTH]>(self.0));
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn or_both(self, a: Self, b: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_ternarylogic_epi64::<0xf8>(self.0, a.0, b.0) })
    }

    #[inline(always)]
    fn and_without(self, a: Self, b: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_ternarylogic_epi64::<0x40>(self.0, a.0, b.0) })
    }

    #[inline(always)]
    fn count_ones_by_byte(self) -> Self {
        let nibble = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        self.and(nibble).look_up(ONES_IN_NIBBLE).add_bytes(self.shr(4).and(nibble).look_up(ONES_IN_NIBBLE))
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_sad_epu8(self.0, Self::zero().0) })
    }

    #[inline(always)]
    fn nonzero(self) -> u8 {
        // SAFETY: see the type.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }
    }
}

impl ByteLanes for Vector {
    const BYTES: usize = 64;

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
        // SAFETY: see the type.
        Self(unsafe { _mm512_set1_epi32(i32::from_le_bytes(four)) })
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_add_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn sub_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_sub_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_adds_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_shuffle_epi8(bytemuck::cast([table; 4]), self.0) })
    }

    #[inline(always)]
    fn pick(self, places: [u8; 4]) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_shuffle_epi8(self.0, bytemuck::cast([shuffle_of(places); 4])) })
    }

    #[inline(always)]
    fn top_bits(self) -> u64 {
        // SAFETY: see the type.
        unsafe { _mm512_movepi8_mask(self.0) }
    }
}

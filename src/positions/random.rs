//! Random numbers that depend only on what they are drawn for, so that threads and shards make no difference.

use crate::record::RawRecord;

/// The finalizer of SplitMix64, after its step.
#[inline]
pub(super) const fn mix(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// A random number as a share from 0 up to, but not including, 1.
#[inline]
pub(super) fn as_share(number: u64) -> f64 {
    (number >> 11) as f64 / (1_u64 << 53) as f64
}

/// A number for a record. The name of its file is no part of it, as machines may know the file by different paths.
pub(super) fn number_of(record: &RawRecord) -> u64 {
    let add =
        |sum: u64, &stone| sum.wrapping_mul(0x1_0001).wrapping_add(bytemuck::cast::<_, u16>(stone).into());
    mix(record.moves.iter().fold(mix(record.index), add))
}

//! Which positions may be common, in memory that does not grow with the games.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{TreeSettings, keys::Keys};
use crate::record::RawRecords;

/// A counter for each remainder of a key. Positions share counters, so a rare one may pass for common, but a common
/// one never for rare. Any thread may add to it.
pub(crate) struct PositionCounters {
    counters: Vec<AtomicU8>,
    /// Where a counter stops. With 0, every position passes.
    enough: u8,
}

impl PositionCounters {
    const MOST_COUNTERS: u64 = 1 << 26;

    /// For inputs of so many `bytes`, if that is known.
    pub fn new(min_games: u64, bytes: Option<u64>) -> Self {
        let enough = if min_games > 1 { min_games.min(u8::MAX.into()) as u8 } else { 0 };
        let counters = bytes.unwrap_or(u64::MAX).clamp(1 << 16, Self::MOST_COUNTERS).next_power_of_two();
        Self {
            counters: (0..if enough == 0 { 1 } else { counters }).map(|_| AtomicU8::new(0)).collect(),
            enough,
        }
    }

    /// Whether the games have to be added at all.
    pub fn is_selective(&self) -> bool {
        self.enough > 0
    }

    #[inline]
    fn counter(&self, key: u64) -> &AtomicU8 {
        &self.counters[key as usize & (self.counters.len() - 1)]
    }

    pub fn add(&self, settings: &TreeSettings, records: &RawRecords, numbers: impl Iterator<Item = usize>) {
        const AT_ONCE: usize = 256;
        let (keys, stones) = (Keys::of_batch(records), settings.stones());
        let mut met = Vec::new();
        for number in numbers {
            keys[records.boards.place(number).0].walk(records, number, &stones, |step| met.push(step.key));
        }
        for keys in met.chunks(AT_ONCE) {
            // An update waits for its cache miss. Plain loads first let the misses overlap.
            std::hint::black_box(keys.iter().fold(0, |all, &key| all ^ self.counter(key).load(Relaxed)));
            for &key in keys {
                let one_more = |count: u8| (count < self.enough).then(|| count + 1);
                self.counter(key).fetch_update(Relaxed, Relaxed, one_more).ok();
            }
        }
    }

    pub fn finish(self) -> CommonPositions {
        /// So few bits are set that hardly any rare position passes for common.
        const BITS_FOR_EACH: usize = 256;
        if !self.is_selective() {
            return CommonPositions { bits: vec![u64::MAX] };
        }
        let full =
            || (0..self.counters.len()).filter(|&place| self.counters[place].load(Relaxed) == self.enough);
        let length = (full().count() * BITS_FOR_EACH).next_power_of_two().clamp(64, self.counters.len());
        let mut bits = vec![0; length / 64];
        full().for_each(|place| bits[place % length / 64] |= 1 << (place % 64));
        CommonPositions { bits }
    }
}

/// A bit for each remainder of a key. Unlike the counters, it mostly fits in the processor's cache.
pub(crate) struct CommonPositions {
    /// Their number is a power of two.
    bits: Vec<u64>,
}

impl CommonPositions {
    #[inline]
    pub(super) fn may_have(&self, key: u64) -> bool {
        self.bits[(key / 64) as usize & (self.bits.len() - 1)] >> (key % 64) & 1 == 1
    }
}

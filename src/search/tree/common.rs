//! Which positions may be common, in memory that does not grow with the games.

use super::{
    TreeSettings,
    keys::{Keys, SPREAD, Step, USUAL_STEPS},
    parts::{PARTS, Part, Parts},
};
use crate::record::RawRecords;

/// A counter for each remainder of a key. Positions share counters, so a rare one may pass for common, but a common
/// one never for rare. Any thread may add to it.
pub(crate) struct PositionCounters {
    /// A remainder's own remainder by their number says which part has it.
    parts: Parts<Counters>,
    /// How many there are in all, which is a power of two.
    length: usize,
    enough: u8,
}

struct Counters(Vec<u8>);

impl Part for Counters {
    type Item = u32;

    #[inline]
    fn add(&mut self, place: u32) {
        let counter = &mut self.0[place as usize];
        *counter = counter.saturating_add(1);
    }
}

impl PositionCounters {
    const MOST_COUNTERS: u64 = 1 << 26;

    /// For inputs of so many `bytes`, if that is known.
    pub fn new(min_games: u64, bytes: Option<u64>) -> Self {
        let length =
            bytes.unwrap_or(u64::MAX).clamp(1 << 16, Self::MOST_COUNTERS).next_power_of_two() as usize;
        let enough = min_games.min(u8::MAX.into()) as u8;
        Self { parts: Parts::new(|| Counters(vec![0; length / PARTS])), length, enough }
    }

    /// Whether the games have to be added at all.
    pub fn is_selective(&self) -> bool {
        self.enough > 1
    }

    pub fn add(&self, settings: &TreeSettings, records: &RawRecords, numbers: impl Iterator<Item = usize>) {
        let (keys, stones) = (Keys::of_batch(records), settings.stones());
        let mut remainders = Vec::with_capacity(records.len * USUAL_STEPS);
        for number in numbers {
            let visit = |step: Step| remainders.push(step.key as u32 & (self.length as u32 - 1));
            keys[records.boards.place(number).0].walk(records, number, &stones, visit);
        }
        self.parts.add(remainders, |remainder| (remainder as usize % PARTS, remainder / PARTS as u32));
    }

    pub fn finish(self) -> CommonPositions {
        if !self.is_selective() {
            return CommonPositions { words: vec![u64::MAX], counters: self.length };
        }
        let mut full = Vec::new();
        for (part, Counters(counters)) in (0..).zip(self.parts.finish()) {
            let places = (0_u32..).zip(counters).filter(|&(_, count)| count >= self.enough);
            full.extend(places.map(|(place, _)| place * PARTS as u32 + part));
        }
        let words = vec![0; full.len().next_power_of_two().min(self.length / 8)];
        let mut common = CommonPositions { words, counters: self.length };
        for remainder in full {
            let (word, bits) = common.place_of(remainder.into());
            common.words[word] |= bits;
        }
        common
    }
}

/// The counters that have reached enough, as a Bloom filter with two bits in one word for each. Unlike them, it mostly
/// fits in the processor's cache.
pub(crate) struct CommonPositions {
    /// Their number is a power of two.
    words: Vec<u64>,
    counters: usize,
}

impl CommonPositions {
    #[inline]
    fn place_of(&self, key: u64) -> (usize, u64) {
        let remainder = key & (self.counters as u64 - 1);
        let mixed = remainder.wrapping_mul(SPREAD);
        (remainder as usize & (self.words.len() - 1), 1 << (mixed >> 58) | 1 << (mixed >> 52 & 63))
    }

    #[inline]
    pub(super) fn may_have(&self, key: u64) -> bool {
        let (word, bits) = self.place_of(key);
        self.words[word] & bits == bits
    }
}

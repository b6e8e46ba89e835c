//! What the search has ruled out. Fours can mostly be played in any order, so positions recur.

use crate::board::{Colour, Point};

/// A depth beyond any search: no win at all.
pub(super) const NEVER: u32 = 0xff;

/// The key of a stone; a position's key is the XOR of those played since the search began.
#[inline(always)]
pub(super) fn key_of(point: Point, colour: Colour) -> u64 {
    mix(u64::from(point.rank) << 9 | u64::from(point.col) << 1 | colour as u64)
}

#[inline(always)]
pub(super) fn mix(number: u64) -> u64 {
    let product = u128::from(number ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// Each slot holds 56 bits of a key, and the depth within which that position has no win. It starts small
/// enough for the first-level cache, as most searches are tiny, and grows with the search.
pub(super) struct Table {
    slots: Vec<u64>,
    stored: usize,
    searches: u64,
}

impl Table {
    const SMALLEST: usize = 1 << 10;
    const LARGEST: usize = 1 << 20;

    pub fn new() -> Self {
        Self { slots: vec![0; Self::SMALLEST], stored: 0, searches: 0 }
    }

    /// Starts a search, and returns the key of its root. Old entries need no clearing: none will match.
    pub fn start(&mut self) -> u64 {
        self.slots.truncate(Self::SMALLEST);
        self.stored = 0;
        self.searches += 1;
        // The bits that choose a slot stay zero, and the number is moved clear of those of any stone.
        mix(self.searches << 20) << (u8::BITS + Self::LARGEST.ilog2())
    }

    /// The slot does not depend on the root's key, so a search goes the same way whatever came before it.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        (key >> 8) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn depth_without_win(&self, key: u64) -> u32 {
        let entry = self.slots[self.slot(key)];
        if (entry ^ key) >> 8 == 0 { entry as u32 & 0xff } else { 0 }
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, depth: u32) {
        self.stored += 1;
        if self.stored > self.slots.len() && self.slots.len() < Self::LARGEST {
            // Each entry then stands in both slots that it could now belong to.
            self.slots.extend_from_within(..);
        }
        let slot = self.slot(key);
        self.slots[slot] = key & !0xff | u64::from(depth);
    }
}

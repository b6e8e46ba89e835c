//! The verdicts of a batch of positions, from the kernels, without looking at a board by itself.

use super::Group;
use crate::{
    board::LANES,
    kernel::{Kernel, Wins},
};

/// All that tells the verdicts and findings of two positions of one size apart, as a number below [`Self::count`].
/// A board that has won with anything but a single five has `u32::MAX`.
pub(crate) struct VerdictKeys(pub Vec<u32>);

impl VerdictKeys {
    pub fn count(group: Group) -> usize {
        (64 * group.size.words()) << Self::BITS_BELOW_PLACE
    }

    /// From the lowest: an impossible count (1), the outcome (2), and the direction (2) and the place of the five.
    const BITS_BELOW_PLACE: u32 = 5;

    pub fn of(kernel: Kernel, group: Group, wins: &Wins) -> Self {
        let size = group.size;
        let fives = kernel.fives(size, group.blocks);
        let unbalanced = kernel.unbalanced(size, group.blocks);
        let mut keys = Vec::with_capacity(group.len + LANES);
        for (block, places) in fives.places.iter().enumerate() {
            let [black, white, full] = [&wins.black, &wins.white, &wins.full].map(|bits| bits[block]);
            let [a, b, c, d] = fives.directions[block];
            let has_winner = black | white;
            let is_unusual = has_winner & (fives.several[block] | a & b | c & d | (a | b) & (c | d));
            let key_bits = [
                unbalanced[block],
                black | full & !has_winner,
                white | full & !has_winner,
                (b | d) & has_winner,
                (c | d) & has_winner,
            ];
            let low_bits = (0..)
                .zip(key_bits)
                .fold(0, |bytes, (place, boards)| bytes | spread(boards) << place)
                .to_le_bytes();
            keys.extend((0..LANES).map(|lane| {
                let mask_of = |boards: u8| u32::from(boards >> lane & 1).wrapping_neg();
                (places[lane] as u32) << Self::BITS_BELOW_PLACE & mask_of(has_winner)
                    | u32::from(low_bits[lane])
                    | mask_of(is_unusual)
            }));
        }
        keys.truncate(group.len);
        Self(keys)
    }
}

/// A byte of 0 or 1 for each bit.
#[inline]
pub(crate) fn spread(bits: u8) -> u64 {
    static BYTES: [u64; 256] = {
        let mut bytes = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            bytes[bits] = bytes[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        bytes
    };
    BYTES[usize::from(bits)]
}

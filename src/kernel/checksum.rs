//! The record file's checksum: a fold of 64-byte rows, and the CRC-32 of what the fold leaves.
//!
//! Each row is XORed with the folded rows 1 and 22 before it. That divides each of the 512 columns of bits
//! by the primitive polynomial x²² + x + 1, as a CRC would, but at two vector instructions a row, so a
//! kernel can check a block while it judges it. The last 22 rows hold the remainders.

use super::{dispatch::Kernel, lanes::Lanes, task::Task};
use crate::board::{LANES, LaneWords};

/// How far back the second row lies that each row is XORed with.
const LAG: usize = 22;
/// The most rows to add at once: the largest block, and little enough to stay in the first-level cache.
const ROOM: usize = 128;
/// Up to this length there is nothing to fold away.
const SHORT: usize = LAG * size_of::<LaneWords>();

/// A fold in progress.
#[repr(C, align(64))]
pub(super) struct Checksum {
    /// The folded rows so far end at `end`, and at least [`LAG`] of them are kept.
    rows: [LaneWords; LAG + ROOM],
    end: usize,
}

pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    if bytes.len() <= SHORT { crc32fast::hash(bytes) } else { Kernel::best().run(Fold(bytes)) }
}

struct Fold<'a>(&'a [u8]);

impl Task for Fold<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u32 {
        let mut checksum = Checksum::new();
        let (rows, rest) = self.0.as_chunks();
        for rows in rows.chunks(ROOM) {
            checksum.add::<V>(rows);
        }
        if !rest.is_empty() {
            let mut last = [0; size_of::<LaneWords>()];
            last[..rest.len()].copy_from_slice(rest);
            checksum.add::<V>(&[last]);
        }
        checksum.finish(self.0)
    }
}

impl Checksum {
    #[inline(always)]
    pub fn new() -> Self {
        Self { rows: [[0; LANES]; LAG + ROOM], end: LAG }
    }

    /// Folds in at most [`ROOM`] rows.
    #[inline(always)]
    pub fn add<V: Lanes>(&mut self, rows: &[[u8; 64]]) {
        if self.end + rows.len() > self.rows.len() {
            self.rows.copy_within(self.end - LAG..self.end, 0);
            self.end = LAG;
        }
        let folded = &mut self.rows[self.end - LAG..][..LAG + rows.len()];
        for first in (0..LANES).step_by(V::WIDTH) {
            let mut last = V::load(&folded[LAG - 1], first);
            for (n, row) in rows.iter().enumerate() {
                last = last.xor(V::load_bytes(row, first).xor(V::load(&folded[n], first)));
                last.store(&mut folded[LAG + n], first);
            }
        }
        self.end += rows.len();
    }

    /// The checksum of `bytes`, all of which have been added.
    pub fn finish(&self, bytes: &[u8]) -> u32 {
        let remainders = bytemuck::cast_slice(&self.rows[self.end - LAG..self.end]);
        crc32fast::hash(if bytes.len() <= SHORT { bytes } else { remainders })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The specification, byte by byte.
    fn plain(mut bytes: Vec<u8>) -> u32 {
        if bytes.len() > 1408 {
            bytes.resize(bytes.len().next_multiple_of(64), 0);
            for at in 64..bytes.len() {
                bytes[at] ^= bytes[at - 64] ^ at.checked_sub(1408).map_or(0, |before| bytes[before]);
            }
            bytes.drain(..bytes.len() - 1408);
        }
        crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes)
    }

    #[test]
    fn every_kernel_gives_the_checksum_that_the_format_specifies() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..70).chain(1400..1480).chain([8191, 8192, 8193, 9600, 9601, 100_001]) {
            let bytes: Vec<u8> = (0..=length).map(|_| random.u8(..)).collect();
            let unaligned = &bytes[1..];
            let expected = plain(unaligned.to_vec());
            assert_eq!(checksum(unaligned), expected, "{length} bytes");
            for kernel in Kernel::available() {
                assert_eq!(kernel.run(Fold(unaligned)), expected, "{kernel}");
            }
        }
    }

    /// Were the period shorter, two flips that far apart would cancel.
    #[test]
    fn a_flipped_bit_leaves_another_remainder_for_each_of_four_million_rows() {
        let step = |last: u32| (last << 1 | (last ^ last >> (LAG - 1)) & 1) % (1 << LAG);
        let period =
            std::iter::successors(Some(step(1)), |&last| Some(step(last))).position(|last| last == 1);
        assert_eq!(period.map(|steps| steps + 1), Some((1 << LAG) - 1));
    }

    #[test]
    fn flips_swaps_and_wiped_sectors_change_the_checksum() {
        let mut random = fastrand::Rng::with_seed(2);
        // As on real boards, few bits are set.
        let whole: Vec<u8> = (0..1 << 16).map(|_| random.u8(..) & random.u8(..) & random.u8(..)).collect();
        let whole = &whole[..];
        for trial in 0..3000 {
            let mut bytes = whole.to_vec();
            let bit = random.usize(..512);
            let sector = random.usize(..whole.len() / 512) * 512;
            let other_sector = random.usize(..whole.len() / 512) * 512;
            match trial % 3 {
                0 => {
                    for row in [sector, other_sector + 64] {
                        bytes[row + bit / 8] ^= 1 << (bit % 8);
                    }
                }
                1 => {
                    for offset in 0..512 {
                        bytes.swap(sector + offset, other_sector + offset);
                    }
                }
                _ => bytes[sector..sector + 512].fill(0),
            }
            assert!(bytes == whole || checksum(&bytes) != checksum(whole), "trial {trial}");
        }
    }
}

//! The record file's checksum: four interleaved CRC-32Cs.
//!
//! A single CRC is a chain in which each step waits three cycles for the one before. Four chains, each
//! over every fourth word, keep the CRC unit busy. That unit is not a vector unit, so a kernel can check
//! a block while it judges it, in one pass over memory.

/// A checksum in progress.
#[derive(Clone, Copy)]
pub(super) struct Checksum([u32; 4]);

/// One word for each chain.
type Stripe = [[u8; 8]; 4];

/// The checksum of `bytes`, padded with zeros to a multiple of 32.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    let (whole, rest) = bytes.as_chunks::<32>();
    let mut sum = Checksum::new();
    sum.update(bytemuck::cast_slice(whole));
    if !rest.is_empty() {
        let mut last = [0; 32];
        last[..rest.len()].copy_from_slice(rest);
        sum.update(&[bytemuck::cast(last)]);
    }
    sum.finish()
}

impl Checksum {
    pub fn new() -> Self {
        Self([u32::MAX; 4])
    }

    /// The CRC-32C of the four CRCs.
    pub fn finish(self) -> u32 {
        !by_table(u32::MAX, self.0.map(|crc| (!crc).to_le_bytes()).as_flattened())
    }

    pub fn update(&mut self, stripes: &[Stripe]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("sse4.2") {
            // SAFETY: the feature was just detected.
            return unsafe { self.update_sse42(stripes) };
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("crc") {
            // SAFETY: the feature was just detected.
            return unsafe { self.update_arm(stripes) };
        }
        self.update_with(stripes, |crc, word| by_table(crc, &word.to_le_bytes()));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "sse4.2")]
    #[inline]
    pub fn update_sse42(&mut self, stripes: &[Stripe]) {
        self.update_with(stripes, |crc, word| std::arch::x86_64::_mm_crc32_u64(crc.into(), word) as u32);
    }

    #[cfg(target_arch = "aarch64")]
    #[target_feature(enable = "crc")]
    fn update_arm(&mut self, stripes: &[Stripe]) {
        self.update_with(stripes, |crc, word| std::arch::aarch64::__crc32cd(crc, word));
    }

    #[inline(always)]
    fn update_with(&mut self, stripes: &[Stripe], step: impl Fn(u32, u64) -> u32) {
        let mut crcs = self.0;
        for stripe in stripes {
            for (crc, word) in crcs.iter_mut().zip(stripe) {
                *crc = step(*crc, u64::from_le_bytes(*word));
            }
        }
        self.0 = crcs;
    }
}

fn by_table(crc: u32, bytes: &[u8]) -> u32 {
    const CASTAGNOLI: u32 = 0x82f6_3b78;
    static TABLE: [u32; 256] = {
        let mut table = [0; 256];
        let mut step = 0;
        while step < 256 * 8 {
            let crc = if step % 8 == 0 { step as u32 / 8 } else { table[step / 8] };
            table[step / 8] = (crc >> 1) ^ ((crc & 1) * CASTAGNOLI);
            step += 1;
        }
        table
    };
    bytes.iter().fold(crc, |crc, &byte| (crc >> 8) ^ TABLE[usize::from(crc as u8 ^ byte)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_what_the_format_specifies() {
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISCSI);
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..200).chain([4096, 10_001]) {
            let mut bytes: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
            let found = checksum(&bytes);
            bytes.resize(bytes.len().next_multiple_of(32), 0);
            let chain = |n| bytes.chunks(8).skip(n).step_by(4).flatten().copied().collect::<Vec<_>>();
            let four: Vec<u8> = (0..4).flat_map(|n| crc.checksum(&chain(n)).to_le_bytes()).collect();
            assert_eq!(found, crc.checksum(&four), "{length} bytes");
            assert_eq!(!by_table(u32::MAX, &bytes), crc.checksum(&bytes));
        }
    }
}

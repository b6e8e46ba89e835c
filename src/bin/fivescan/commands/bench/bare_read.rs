//! The limit that a scan is measured against: mapping a file and loading every byte of it, and nothing else.
#![allow(unsafe_code)]

use std::{fs::File, io, path::Path};

use memmap2::Mmap;

/// A cache line.
type Line = [u64; 8];

/// The XOR of the file's words, which keeps the loads from being optimised away.
pub fn bare_read(path: &Path, threads: usize) -> io::Result<u64> {
    // SAFETY: the benchmark made this file in a folder of its own, and nothing changes it while it is mapped.
    let map = unsafe { Mmap::map(&File::open(path)?) }?;
    let lines: &[Line] = bytemuck::cast_slice(&map[..map.len() / size_of::<Line>() * size_of::<Line>()]);
    let mut shares = lines.chunks(lines.len().div_ceil(threads).max(1));
    let own_share = shares.next().unwrap_or_default();
    Ok(std::thread::scope(|scope| {
        let others: Vec<_> = shares.map(|share| scope.spawn(|| xor_on_widest_vectors(share))).collect();
        let own = xor_on_widest_vectors(own_share);
        others.into_iter().flat_map(|thread| thread.join()).fold(own, |all, word| all ^ word)
    }))
}

fn xor_on_widest_vectors(lines: &[Line]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f")]
        fn on_avx512(lines: &[Line]) -> u64 {
            xor(lines)
        }
        #[target_feature(enable = "avx2")]
        fn on_avx2(lines: &[Line]) -> u64 {
            xor(lines)
        }
        if is_x86_feature_detected!("avx512f") {
            // SAFETY: the CPU has the feature that the function enables.
            return unsafe { on_avx512(lines) };
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: as above.
            return unsafe { on_avx2(lines) };
        }
    }
    xor(lines)
}

#[inline(always)]
fn xor(lines: &[Line]) -> u64 {
    lines.as_flattened().iter().fold(0, |all, word| all ^ word)
}

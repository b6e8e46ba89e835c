//! Finding bytes in a text, 64 at a time. Where they stand close together, as the commas of a list do, a mask of them
//! all is quicker than a search for each.

use super::{dispatch::Kernel, lanes::Lanes, task::Task};

impl Kernel {
    /// Calls `visit` with the start of each 64 bytes of `text`, and with a bit for each of those that is one of `values`.
    #[inline]
    pub(crate) fn find_bytes<const N: usize>(
        self,
        text: &[u8],
        values: [u8; N],
        visit: impl FnMut(usize, [u64; N]),
    ) {
        self.run(FindBytes { text, values, visit });
    }
}

struct FindBytes<'a, const N: usize, Visit> {
    text: &'a [u8],
    values: [u8; N],
    visit: Visit,
}

impl<const N: usize, Visit: FnMut(usize, [u64; N])> Task for FindBytes<'_, N, Visit> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let mut padded = [0; 64];
        for start in (0..self.text.len()).step_by(64) {
            let rest = &self.text[start..];
            // The end of a text is loaded with the bytes before it, whose bits are then shifted out.
            let (bytes, before) = match (rest.first_chunk(), self.text.last_chunk()) {
                (Some(whole), _) => (whole, 0),
                (None, Some(last)) => (last, 64 - rest.len()),
                (None, None) => {
                    padded[64 - rest.len()..].copy_from_slice(rest);
                    (&padded, 64 - rest.len())
                }
            };
            let mut masks = [0; N];
            for (mask, value) in masks.iter_mut().zip(self.values) {
                *mask = V::bytes_equal(bytes, value) >> before;
            }
            (self.visit)(start, masks);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::ones;

    #[test]
    fn every_kernel_finds_the_bytes_that_a_plain_search_does() {
        let mut random = fastrand::Rng::with_seed(3);
        for length in 0..300 {
            let text: Vec<u8> = (0..length).map(|_| [0, b',', b'a', 0xac][random.usize(..4)]).collect();
            let expected =
                [0, b','].map(|value| (0..length).filter(|&at| text[at] == value).collect::<Vec<_>>());
            for kernel in Kernel::available() {
                let mut found = [Vec::new(), Vec::new()];
                kernel.find_bytes(&text, [0, b','], |start, masks| {
                    for (places, mask) in found.iter_mut().zip(masks) {
                        places.extend(ones(mask).map(|bit| start + bit as usize));
                    }
                });
                assert_eq!(found, expected, "{kernel}");
            }
        }
    }
}

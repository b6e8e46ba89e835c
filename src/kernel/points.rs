//! Reading a list of points, such as `h8, i9, j10`, 64 bytes at a time.
//!
//! Where one point ends says where the next begins, so reading them in turn has each wait for the one before. Here masks
//! of the letters and the digits check the whole list, and every byte is decoded as if a point began there.

use super::{byte_lanes::ONLY_FIRST_16, dispatch::Kernel, lanes::Lanes, task::Task};
use crate::board::{Colour, ones};

impl Kernel {
    /// If `text` is only points, each a small letter and one or two digits, with `gap` between them: writes them to
    /// `moves`, in turn from `first`, and returns their number. The `gap` has one to four bytes, and no letter or digit.
    /// `moves` must have room for a third of the bytes and [`SPARE_POINTS`].
    #[inline]
    pub(crate) fn read_points(
        self,
        text: &[u8],
        gap: &[u8],
        first: Colour,
        moves: &mut [[u8; 2]],
    ) -> Option<usize> {
        self.run(ReadPoints { text, gap, first, moves })
    }
}

pub(crate) const SPARE_POINTS: usize = 32;

/// 64 bytes, and the digits of a point that would start at the last of them.
type Window = [u8; 66];

struct ReadPoints<'a> {
    text: &'a [u8],
    gap: &'a [u8],
    first: Colour,
    moves: &'a mut [[u8; 2]],
}

impl Task for ReadPoints<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Option<usize> {
        // The end of the text gets a gap and a letter, so that its last point is like the others.
        let mut ending = [0; 2 * size_of::<Window>() + 8];
        let ending_start = self.text.len().saturating_sub(size_of::<Window>());
        let ending_length = self.text.len() - ending_start;
        match self.text.last_chunk::<{ size_of::<Window>() }>() {
            Some(last) => ending[..last.len()].copy_from_slice(last),
            None => ending[..ending_length].copy_from_slice(self.text),
        }
        for (slot, &byte) in ending[ending_length..].iter_mut().zip(self.gap) {
            *slot = byte;
        }
        ending[ending_length + self.gap.len()] = b'a';

        let (mut at, mut count) = (0, 0);
        // Added to a letter, this gives its column, with the top bit set for White.
        let mut to_column = ((self.first as u8) << 7).wrapping_sub(b'a');
        while at <= self.text.len() {
            let rest = if at < ending_start { &self.text[at..] } else { &ending[at - ending_start..] };
            let window: &Window = rest.first_chunk()?;
            let Decoded { letters, digits, ranks } = decode::<V>(window);
            // The last letter starts the next window.
            let length = letters.checked_ilog2().filter(|&length| length > 0)?;
            let gaps = digits << 1 & !digits;
            let mut faults =
                letters ^ (1 | gaps << self.gap.len()) | digits ^ (letters << 1 | letters << 2 & digits);
            for (place, &byte) in self.gap.iter().enumerate() {
                faults |= gaps << place & !V::bytes_equal(window.first_chunk()?, byte);
            }
            if faults.trailing_zeros() <= length {
                return None;
            }
            let slots: &mut [_; SPARE_POINTS] = self.moves[count..].first_chunk_mut()?;
            let starts = letters ^ 1 << length;
            for (slot, start) in ones(starts).enumerate() {
                slots[slot % SPARE_POINTS] =
                    [window[start as usize].wrapping_add(to_column), ranks[start as usize]];
                to_column ^= 0x80;
            }
            count += starts.count_ones() as usize;
            at += length as usize;
        }
        Some(count)
    }
}

struct Decoded {
    /// A bit for each byte that is one.
    letters: u64,
    digits: u64,
    /// For each byte, the number that follows it.
    ranks: [u8; 64],
}

#[inline(always)]
fn decode<V: Lanes>(window: &Window) -> Decoded {
    const IF_DIGIT: [u8; 16] = [255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0];
    const NINE_TIMES: [u8; 16] = [0, 9, 18, 27, 36, 45, 54, 63, 72, 81, 0, 0, 0, 0, 0, 0];
    let mut decoded = Decoded { letters: 0, digits: 0, ranks: [0; 64] };
    for first in (0..64).step_by(V::BYTES) {
        let bytes = V::read(&window[first..]);
        decoded.letters |= among::<V>(bytes, b'a', 26) << first;
        decoded.digits |= among::<V>(bytes, b'0', 10) << first;
        let next = V::read(&window[first + 1..]).sub_bytes(V::repeat([b'0'; 4]));
        let after_next = V::read(&window[first + 2..]).sub_bytes(V::repeat([b'0'; 4]));
        let has_two_digits = after_next.saturating_add_bytes(V::repeat([ONLY_FIRST_16; 4])).look_up(IF_DIGIT);
        let more_with_two = next.look_up(NINE_TIMES).add_bytes(after_next);
        next.add_bytes(more_with_two.and(has_two_digits)).write(&mut decoded.ranks[first..]);
    }
    decoded
}

/// A bit for each byte that has one of `count` values from `lowest` up.
#[inline(always)]
fn among<V: Lanes>(bytes: V, lowest: u8, count: u8) -> u64 {
    let others = bytes.sub_bytes(V::repeat([lowest; 4])).saturating_add_bytes(V::repeat([128 - count; 4]));
    others.top_bits() ^ u64::MAX >> (64 - V::BYTES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_plainly(text: &str, gap: &str) -> Option<Vec<[u8; 2]>> {
        let point = |(ply, name): (usize, &str)| match *name.as_bytes() {
            [col @ b'a'..=b'z', b'0'..=b'9'] | [col @ b'a'..=b'z', b'0'..=b'9', b'0'..=b'9'] => {
                Some([col - b'a' + [128, 0][ply % 2], name[1..].parse().unwrap()])
            }
            _ => None,
        };
        text.split(gap).enumerate().map(point).collect()
    }

    #[test]
    fn every_kernel_reads_and_refuses_the_lists_that_a_plain_split_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..6000 {
            let gap = [" ", ", ", "\",\"", "\", \""][round % 4];
            let names = (0..random.usize(..60)).map(|_| format!("{}{}", random.lowercase(), random.u8(..30)));
            let mut text = names.collect::<Vec<_>>().join(gap);
            if random.bool() {
                let start = random.usize(..=text.len());
                let end = text.len().min(start + random.usize(..2));
                text.replace_range(
                    start..end,
                    ["", "a", "7", " ", ",", "`", "{", ":", "/", "é"][random.usize(..10)],
                );
            }
            for kernel in Kernel::available() {
                let mut points = vec![[0; 2]; text.len() / 3 + SPARE_POINTS];
                let count = kernel.read_points(text.as_bytes(), gap.as_bytes(), Colour::White, &mut points);
                assert_eq!(
                    count.map(|count| points[..count].to_vec()),
                    read_plainly(&text, gap),
                    "{kernel}: {text}"
                );
            }
        }
    }
}

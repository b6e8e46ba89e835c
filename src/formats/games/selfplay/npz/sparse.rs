//! Deflating the weights of the moves.
//!
//! They are four fifths of a file, and all but one or a few of a row are 0. A general deflate spends most of the time of
//! writing on those zeros. This one only knows how to repeat a zero, with the fixed codes of RFC 1951.

/// The shortest and the longest repeat that has a code with extra bits.
const REPEATS: std::ops::RangeInclusive<usize> = 3..=257;
const END_OF_BLOCK: u32 = 256;

/// Appends a block that is not the last, and an empty one that ends it on a byte.
pub(super) fn deflate(mut plain: &[u8], out: &mut Vec<u8>) {
    let mut bits = Bits { out, waiting: 0, count: 0 };
    bits.put(0b010, 3);
    while let Some(&byte) = plain.split_off_first() {
        bits.put_symbol(byte.into());
        let mut zeros = if byte == 0 { leading_zeros(plain) } else { 0 };
        while zeros >= *REPEATS.start() {
            let length = zeros.min(*REPEATS.end());
            bits.put_repeat(length as u32);
            plain = &plain[length..];
            zeros -= length;
        }
    }
    bits.put_symbol(END_OF_BLOCK);
    bits.put(0b000, 3);
    bits.put(0, (8 - bits.count) % 8);
    out.extend([0, 0, 0xff, 0xff]);
}

fn leading_zeros(bytes: &[u8]) -> usize {
    let in_words = 16 * bytes.as_chunks::<16>().0.iter().take_while(|&&word| word == [0; 16]).count();
    in_words + bytes[in_words..].iter().take_while(|&&byte| byte == 0).count()
}

/// Bits go into bytes from the lowest.
struct Bits<'a> {
    out: &'a mut Vec<u8>,
    waiting: u32,
    count: u32,
}

impl Bits<'_> {
    #[inline]
    fn put(&mut self, bits: u32, count: u32) {
        self.waiting |= bits << self.count;
        self.count += count;
        while self.count >= 8 {
            self.out.push(self.waiting as u8);
            self.waiting >>= 8;
            self.count -= 8;
        }
    }

    /// A code goes in from its highest bit.
    #[inline]
    fn put_symbol(&mut self, symbol: u32) {
        let (code, count) = match symbol {
            0..144 => (0x30 + symbol, 8),
            144..256 => (0x190 + symbol - 144, 9),
            256..280 => (symbol - 256, 7),
            _ => (0xc0 + symbol - 280, 8),
        };
        self.put(code.reverse_bits() >> (32 - count), count);
    }

    /// Repeats the last byte. Each four symbols past the first eight have one more extra bit, and a distance of 1 is five
    /// bits of 0.
    #[inline]
    fn put_repeat(&mut self, length: u32) {
        let above_least = length - *REPEATS.start() as u32;
        let extra_bits = (above_least | 4).ilog2() - 2;
        self.put_symbol(257 + 4 * extra_bits + (above_least >> extra_bits));
        self.put(above_least & ((1 << extra_bits) - 1), extra_bits + 5);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    #[test]
    fn every_byte_and_every_run_of_zeros_inflates_as_it_was() {
        let (mut plain, mut deflated) = (Vec::new(), Vec::new());
        for zeros in 0..800 {
            let piece = [vec![0; zeros], vec![zeros as u8; zeros % 3], vec![0; zeros % 7]].concat();
            super::deflate(&piece, &mut deflated);
            plain.extend(piece);
        }
        deflated.extend([3, 0]);
        let mut inflated = Vec::new();
        flate2::read::DeflateDecoder::new(&deflated[..]).read_to_end(&mut inflated).unwrap();
        assert!(inflated == plain);
    }
}

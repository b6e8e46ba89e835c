//! Appending the many short pieces of a row.
//!
//! Each push onto a `Vec` tests its capacity and stores its length. A pen gathers the pieces in a buffer of its own, with
//! stores of a fixed width and its length in a register.

use crate::{board::Point, short::ends_of};

/// A pen starts each piece within the first 256 bytes, and no piece is longer than the rest.
pub(super) type Buffer = [u8; 256 + 16];

/// All its methods are inlined, as passing a pen to a function would put it in memory.
pub(super) struct Pen<'a> {
    out: &'a mut Vec<u8>,
    buffer: &'a mut Buffer,
    used: usize,
}

impl<'a> Pen<'a> {
    #[inline(always)]
    pub fn new(out: &'a mut Vec<u8>, buffer: &'a mut Buffer) -> Self {
        Self { out, buffer, used: 0 }
    }

    /// The output, with all that has been written.
    #[inline(always)]
    pub fn flush(&mut self) -> &mut Vec<u8> {
        self.out.extend_from_slice(&self.buffer[..std::mem::take(&mut self.used)]);
        self.out
    }

    /// Makes room for 64 bytes. It is needed before each cell, and before each item of a list.
    #[inline(always)]
    pub fn make_room(&mut self) {
        if self.used > 256 - 64 {
            self.flush();
        }
    }

    /// Writes the first `length` of `bytes`.
    #[inline(always)]
    fn part<const N: usize>(&mut self, bytes: [u8; N], length: usize) {
        debug_assert!(self.used + length <= 256);
        self.buffer[self.used % 256..][..N].copy_from_slice(&bytes);
        self.used += length;
    }

    #[inline(always)]
    pub fn bytes<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.part(*bytes, N);
    }

    /// Takes at most 32 bytes of the room.
    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        let text = text.as_bytes();
        if let Some(ends) = ends_of::<4>(text) {
            self.overlap(ends, text.len());
        } else if let Some(ends) = ends_of::<8>(text) {
            self.overlap(ends, text.len());
        } else if let Some(ends) = ends_of::<16>(text) {
            self.overlap(ends, text.len());
        } else if text.len() < 4 {
            for &byte in text {
                self.bytes(&[byte]);
            }
        } else {
            self.flush().extend_from_slice(text);
        }
    }

    #[inline(always)]
    fn overlap<const N: usize>(&mut self, [first, last]: [[u8; N]; 2], length: usize) {
        self.part(first, length - N);
        self.part(last, N);
    }

    /// Whether a small number has one digit or two is as good as random, so nothing branches on that.
    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        static DIGITS: [[u8; 2]; 100] = {
            let mut digits = [[0; 2]; 100];
            let mut number = 0;
            while number < 100 {
                let [tens, ones] = [b'0' + number / 10, b'0' + number % 10];
                digits[number as usize] = if number < 10 { [ones, 0] } else { [tens, ones] };
                number += 1;
            }
            digits
        };
        if number < 100 {
            self.part(DIGITS[number as usize], 1 + usize::from(number >= 10));
        } else {
            self.text(itoa::Buffer::new().format(number));
        }
    }

    #[inline(always)]
    pub fn point(&mut self, point: Point) {
        if point.col < 26 && point.rank < 100 {
            self.bytes(&[b'a' + point.col]);
            self.number(point.rank.into());
        } else {
            point.write(self.flush());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pen_writes_what_format_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut out, mut buffer, mut expected) = (Vec::new(), [0; _], String::new());
        let mut pen = Pen::new(&mut out, &mut buffer);
        for _ in 0..5000 {
            let text: String = (0..random.usize(..36)).map(|_| random.alphanumeric()).collect();
            let number = random.u64(..) >> random.u32(50..64) >> random.u32(..4) << (50 * random.u32(..2));
            let point = Point { col: random.u8(..28), rank: random.u8(..102) };
            pen.make_room();
            pen.text(&text);
            pen.number(number);
            pen.point(point);
            expected += &format!("{text}{number}{point}");
        }
        assert_eq!(pen.flush(), expected.as_bytes());
    }
}

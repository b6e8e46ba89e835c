//! The quick way to read moves that all have the same bytes between them, as a program writes them.
//!
//! Where one move ends says where the next begins, so reading them in turn has each wait for the one before. With a mask
//! of the separators, the CPU can work on several at once.

use super::Move;
use crate::{
    board::{Colour, Point, ones},
    kernel::Kernel,
};

/// What may stand between two points, outside JSON and within it.
pub(crate) const PLAIN_GAPS: [&[u8]; 3] = [b" ", b", ", b","];
pub(crate) const JSON_GAPS: [&[u8]; 2] = [b"\",\"", b"\", \""];

/// Appends the moves, if `text` is only points such as `h8` with one of the `gaps` between them, and returns whose
/// move would be next. Otherwise it appends nothing.
#[inline]
pub(crate) fn read_even_list(
    text: &[u8],
    gaps: &[&[u8]],
    due: Colour,
    moves: &mut Vec<Move>,
) -> Option<Colour> {
    let first_length = if text.get(2).is_some_and(u8::is_ascii_digit) { 3 } else { 2 };
    let after_first = text.get(first_length..)?;
    let gap = *gaps.iter().find(|gap| after_first.is_empty() || after_first.starts_with(gap))?;
    let place_of_key = gap.iter().position(|&byte| byte == b',').unwrap_or(0);
    let before = moves.len();
    // A point and a gap take at least three bytes; the separators of a faulty text may be closer.
    moves.resize(before + text.len() / 3 + 1, Move::pass(due));
    let slots = &mut moves[before..];
    let lowest = u64::from_le_bytes(*b"a00\0\0\0\0\0") | word_at(gap, 0) << 24;
    let mut list = List { lowest, start: 0, count: 0, faults: 0, colour: due as u16 };
    Kernel::best().find_bytes(
        text,
        [gap[place_of_key]],
        #[inline(always)]
        |offset, [keys]| {
            // A copy stays in registers.
            let mut local = list;
            for bit in ones(keys) {
                let end = (offset + bit as usize).wrapping_sub(place_of_key);
                local.add(text, end, slots);
                local.start = end.wrapping_add(gap.len());
            }
            list = local;
        },
    );
    let faults_with_gaps = list.faults & ((1 << (8 * (3 + gap.len()))) - 1);
    list.faults = 0;
    list.add(text, text.len(), slots);
    let is_sound = (faults_with_gaps | list.faults & 0xff_ffff) & !0x7f_7f7f == 0;
    moves.truncate(if is_sound { before + list.count } else { before });
    is_sound.then_some(Colour::ALL[usize::from(list.colour)])
}

#[derive(Clone, Copy)]
struct List {
    /// The bytes of `a00` and a gap. Taken from those of a point, they leave its column, its two digits, and zeros.
    lowest: u64,
    /// Of the next point.
    start: usize,
    count: usize,
    /// The top bit of a byte of the point is set if that was out of range, and any bit of a byte of the gap.
    faults: u64,
    /// Of the next move.
    colour: u16,
}

impl List {
    /// Adds the point that stops at `end`. Whether it has one digit or two is as good as random, so nothing branches on that.
    #[inline(always)]
    fn add(&mut self, text: &[u8], end: usize, slots: &mut [Move]) {
        const TO_TOP_BIT: u64 = (128 - 10) << 16 | (128 - 10) << 8 | (128 - 26);
        let word = word_at(text, self.start);
        let digits = end.wrapping_sub(self.start + 1);
        let with_zero = (word & !0xff) << 8 | u64::from(b'0') << 8 | word & 0xff;
        let values = std::hint::select_unpredictable(digits == 1, with_zero, word).wrapping_sub(self.lowest);
        self.faults |= values | values.wrapping_add(TO_TOP_BIT) | u64::from(digits.wrapping_sub(1) > 1) << 7;
        let [col, tens, ones, ..] = values.to_le_bytes();
        let point = Point { col, rank: tens.wrapping_mul(10).wrapping_add(ones) };
        if let Some(slot) = slots.get_mut(self.count) {
            *slot = Move::play(if self.colour == 0 { Colour::Black } else { Colour::White }, point);
        }
        self.count += 1;
        self.colour ^= 1;
    }
}

/// Eight bytes, with zeros past the end of `text`.
#[inline(always)]
fn word_at(text: &[u8], start: usize) -> u64 {
    let rest = text.get(start..).unwrap_or_default();
    match (rest.first_chunk(), text.last_chunk()) {
        (Some(&bytes), _) => u64::from_le_bytes(bytes),
        (None, Some(&last)) => u64::from_le_bytes(last).unbounded_shr(8 * (8 - rest.len() as u32)),
        (None, None) => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

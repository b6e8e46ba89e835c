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
    let gap_word = word_at(gap, 0);
    let gap_mask = (1 << (8 * gap.len())) - 1;

    let before = moves.len();
    // A point and a gap take at least three bytes; the separators of a faulty text may be closer.
    moves.resize(before + text.len() / 3 + 1, Move::pass(due));
    let slots = &mut moves[before..];
    let mut list = List { start: 0, count: 0, is_faulty: false, due };
    Kernel::best().find_bytes(
        text,
        [gap[place_of_key]],
        #[inline(always)]
        |offset, [keys]| {
            let mut local = list;
            for bit in ones(keys) {
                let word = word_at(text, local.start);
                let length = (offset + bit as usize).wrapping_sub(place_of_key + local.start);
                local.is_faulty |= word.wrapping_shr((length as u32).wrapping_mul(8)) & gap_mask != gap_word;
                local.add(word, length, slots);
                local.start = offset + bit as usize + gap.len() - place_of_key;
            }
            list = local;
        },
    );
    list.add(word_at(text, list.start), text.len().wrapping_sub(list.start), slots);
    moves.truncate(if list.is_faulty { before } else { before + list.count });
    (!list.is_faulty).then_some(list.due)
}

#[derive(Clone, Copy)]
struct List {
    /// Of the next point.
    start: usize,
    count: usize,
    is_faulty: bool,
    due: Colour,
}

impl List {
    /// Adds the point in the first `length` bytes of `word`. Whether it has one digit or two is as good as random, so
    /// nothing branches on that.
    #[inline(always)]
    fn add(&mut self, word: u64, length: usize, slots: &mut [Move]) {
        let [letter, first, second, ..] = word.to_le_bytes();
        let col = letter.wrapping_sub(b'a');
        let first_digit = first.wrapping_sub(b'0');
        let last_digit = std::hint::select_unpredictable(length == 3, second, first).wrapping_sub(b'0');
        let tens = std::hint::select_unpredictable(length == 3, first_digit, 0);
        self.is_faulty |= (col >= 26) | (first_digit >= 10) | (last_digit >= 10) | (length & !1 != 2);
        if let Some(slot) = slots.get_mut(self.count) {
            *slot = Move::play(self.due, Point { col, rank: tens.wrapping_mul(10).wrapping_add(last_digit) });
        }
        self.count += 1;
        self.due = self.due.other();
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

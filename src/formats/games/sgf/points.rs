//! Points as two letters: the column and then the row, from `a` at the top left. Capitals go on from `z`, but
//! on a board too small to need them they are the same as small letters.

use crate::{
    board::{Colour, Point, Size},
    error::{Result, bail, quoted},
    rules::Move,
};

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The largest board that has letters for its points.
pub(super) const WIDEST: usize = LETTERS.len();

/// Old files write a pass as this point, on boards that it lies outside of.
const OLD_PASS: &[u8] = b"tt";

pub(super) fn longer_side(size: Size) -> usize {
    size.rows().max(size.cols())
}

fn needs_capitals(size: Size) -> bool {
    longer_side(size) > 26
}

fn alphabet(size: Size) -> &'static [u8] {
    if needs_capitals(size) { LETTERS } else { &LETTERS[..26] }
}

#[inline]
pub(super) fn read_point(value: &[u8], size: Size) -> Result<Point> {
    match *value.trim_ascii() {
        [col, row] if col.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            Ok(size.move_at(index_of(row, size), index_of(col, size)))
        }
        _ => bail!("{} is not a point such as hh", quoted(value)),
    }
}

/// The value of a `B` or a `W`.
#[inline]
pub(super) fn read_move(colour: Colour, value: &[u8], size: Size) -> Result<Move> {
    let is_pass = (value == OLD_PASS && longer_side(size) <= 19) || value.trim_ascii().is_empty();
    Ok(if is_pass { Move::pass(colour) } else { Move::play(colour, read_point(value, size)?) })
}

/// The move of a node such as `;B[hh]` at the start of `text`, if it is on the board and another node follows.
#[inline(always)]
pub(super) fn bare_move(text: &[u8], size: Size) -> Option<Move> {
    // Taken from such a node, this leaves zeros but for the colour, the column and the row.
    const LOWEST: u64 = u64::from_le_bytes(*b";B[aa];\0");
    const WHITE: u64 = ((b'W' - b'B') as u64) << 8;
    const MUST_BE_ZERO: u64 = u64::from_le_bytes([255, 255, 255, 128, 128, 255, 255, 0]);
    let values = u64::from_le_bytes(*text.first_chunk()?).wrapping_sub(LOWEST);
    let is_white = values >> 8 & 1;
    let values = values ^ (is_white * WHITE);
    // Added to them, this sets the top bit of a column or a row that is off the board.
    let past_edge = (128 - size.cols().min(26) as u64) << 24 | (128 - size.rows().min(26) as u64) << 32;
    let [_, _, _, col, row, ..] = values.to_le_bytes();
    let point = Point { col, rank: (size.rows() as u8).wrapping_sub(row) };
    let colour = if is_white == 0 { Colour::Black } else { Colour::White };
    ((values | values.wrapping_add(past_edge)) & MUST_BE_ZERO == 0).then(|| Move::play(colour, point))
}

fn index_of(letter: u8, size: Size) -> i64 {
    let index = i64::from(letter.to_ascii_lowercase() - b'a');
    if letter.is_ascii_uppercase() && needs_capitals(size) { index + 26 } else { index }
}

/// The letters that read back as `point`. Some points off the board have none.
pub(super) fn letters_of(point: Point, size: Size) -> Option<[u8; 2]> {
    let row = size.rows().checked_sub(point.rank.into())?;
    let alphabet = alphabet(size);
    let letters = [*alphabet.get(usize::from(point.col))?, *alphabet.get(row)?];
    let reads_as_pass = letters == OLD_PASS && !size.contains(point);
    (!reads_as_pass).then_some(letters)
}

/// Letters that are off the board, unless the board takes them all.
pub(super) fn letters_off_the_board(size: Size) -> Option<[u8; 2]> {
    let alphabet = alphabet(size);
    let last = *alphabet.last()?;
    (size.rows().min(size.cols()) < alphabet.len()).then_some([last, last])
}

//! The fast path for moves that all have the same bytes between them, as a program writes them.

use super::Move;
use crate::{
    board::Colour,
    kernel::{Kernel, SPARE_POINTS},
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
    // A comparison of so few bytes is quicker in place than as a call.
    let follows = |gap: &&&[u8]| gap.iter().zip(after_first).all(|(wanted, byte)| wanted == byte);
    let gap = gaps.iter().find(follows)?;
    let before = moves.len();
    moves.resize(before + text.len() / 3 + SPARE_POINTS, bytemuck::Zeroable::zeroed());
    let count =
        Kernel::for_parsers().read_points(text, gap, due, bytemuck::cast_slice_mut(&mut moves[before..]));
    moves.truncate(before + count.unwrap_or(0));
    Some(Colour::after(due as usize + count?))
}

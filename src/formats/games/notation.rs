//! Lists of moves within a record, in the notation of [`crate::rules::notation`].

use crate::{error::Result, record::Draft, rules::notation};

/// Adds the moves in `text` to a draft. After an error, the draft has the moves before the fault.
#[inline]
pub(super) fn read_moves(text: &[u8], draft: &mut Draft) -> Result<()> {
    notation::read_moves(text, draft.to_move(), &mut draft.moves).map(drop)
}

/// Whether a letter is followed by a digit anywhere in `text`.
pub(super) fn may_hold_a_point(text: &[u8]) -> bool {
    text.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}

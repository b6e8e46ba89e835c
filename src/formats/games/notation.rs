//! Lists of moves within a record, in the notation of [`crate::rules::notation`] or in numbers.

use super::{
    move_objects,
    numbered_moves::NumberedMoves,
    spellings::{result_of, termination_of_result},
};
use crate::{
    board::{Point, Size},
    error::{Error, Hint, Result, bail},
    formats::options::Pairs,
    record::Draft,
    rules::{Move, notation},
};

/// Adds the moves in `text` to a draft, and any result after them. After an error, the draft has the moves before
/// the fault.
#[inline]
pub(super) fn read_moves(text: &[u8], pairs: Option<Pairs>, draft: &mut Draft) -> Result<()> {
    let before = draft.moves.len();
    match notation::read_moves(text, draft.to_move(), &mut draft.moves) {
        Ok(_) => Ok(()),
        Err(error) => {
            read_unusual(&String::from_utf8_lossy(text), before, pairs, draft).unwrap_or(Err(error))
        }
    }
}

/// `None` if the text has none of the unusual forms. The draft had so many moves `before`.
#[cold]
fn read_unusual(text: &str, before: usize, pairs: Option<Pairs>, draft: &mut Draft) -> Option<Result<()>> {
    if let Some(numbered) = NumberedMoves::of(text) {
        draft.moves.truncate(before);
        return Some(numbered.play(pairs, draft));
    }
    if move_objects::are_in(text) {
        draft.moves.truncate(before);
        return Some(move_objects::play(text, pairs, draft));
    }
    let (moves, result) = split_result(text)?;
    draft.moves.truncate(before);
    Some(
        notation::read_moves(moves.as_bytes(), draft.to_move(), &mut draft.moves)
            .and_then(|_| add_result(result, draft)),
    )
}

/// The text before a result at its end, and that result.
fn split_result(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end();
    let word_starts = text.rmatch_indices([' ', '\t', ',', ';']).map(|(at, _)| at + 1);
    word_starts.take(3).find_map(|start| {
        let result = text[start..].trim_matches(['(', ')', '[', ']', '{', '}', '"']);
        // A lone letter is more likely a move that was cut short.
        let is_result = result == "*" || (result.len() > 1 && matches!(result_of(result), Ok(Some(_))));
        is_result.then_some((&text[..start], result))
    })
}

pub(super) fn add_result(text: &str, draft: &mut Draft) -> Result<()> {
    let Some(result) = result_of(text)? else { return Ok(()) };
    if draft.flags.recorded().is_some_and(|stated| stated != result) {
        bail!("the result after the moves is not the one that the record states");
    }
    draft.flags.set_recorded(Some(result));
    draft.facts.set_termination(termination_of_result(text));
    Ok(())
}

/// Whether a letter is followed by a digit anywhere in `text`.
pub(super) fn may_hold_a_point(text: &[u8]) -> bool {
    text.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}

/// c-gomoku-cli and Rapfi count row 1 at the top. This turns their name of a point into ours, and back.
pub(super) fn upside_down(point: Point, size: Size) -> Point {
    size.move_at(i64::from(point.rank) - 1, point.col.into())
}

/// The moves of a text that counts row 1 at the top.
pub(super) fn read_from_top(text: &str, draft: &Draft) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    notation::read_moves(text.as_bytes(), draft.to_move(), &mut moves)?;
    for stone in &mut moves {
        let Some(point) = stone.point() else { continue };
        if draft.size_is_assumed && !draft.size.contains(point) {
            let cause = format!("{point} is off the {} board that is assumed here", draft.size);
            return Err(Error::invalid(cause).with_hint(Hint::Size));
        }
        *stone = Move::play(stone.colour(), upside_down(point, draft.size));
    }
    Ok(moves)
}

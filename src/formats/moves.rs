//! `moves`: a game a line, as `h8i9j10`.

use std::sync::Arc;

use super::{Feed, fields, text::Text};
use crate::{
    board::Colour,
    error::Result,
    record::{Draft, RawRecord},
};

/// The line of a game without moves, as a blank line is no game at all.
const NO_MOVES: &[u8] = b"[]";

fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..])
}

fn count_moves(line: &[u8]) -> Option<usize> {
    let mut draft = Draft::new();
    fields::read_moves(line, &mut draft).ok()?;
    let is_plausible =
        |stone: &&crate::rules::Move| stone.point().is_some_and(|point| point.col < 64 && point.rank < 64);
    Some(draft.moves.iter().filter(is_plausible).count()).filter(|&moves| moves > 0 || line == NO_MOVES)
}

pub(super) fn looks_like(head: &str, is_named: bool) -> bool {
    let lines: Vec<&[u8]> =
        head.lines().map(str::as_bytes).filter(|line| !is_comment(line)).take(50).collect();
    // A number in front is the mark of chess notation, and a lone point may be anything.
    let is_game = |line: &&&[u8]| count_moves(line).is_some_and(|moves| is_named || moves >= 3);
    let games = lines.iter().filter(is_game).count();
    games > 0 && games * if is_named { 3 } else { 2 } >= lines.len()
}

pub(super) fn starts_with_moves(head: &str) -> bool {
    let mut draft = Draft::new();
    // The moves before a fault stay in the draft.
    fields::read_moves(head.trim_start().lines().next().unwrap_or("").as_bytes(), &mut draft).ok();
    draft.moves.iter().filter(|stone| stone.point().is_some()).count() >= 2
}

pub(super) fn read(text: &mut Text, source: &str, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(fields::read_moves));
    let mut is_first = true;
    while let Some((number, line)) = text.next_line(feed)? {
        if is_comment(line) {
            continue;
        }
        // Words above the games are a title, unless any of them could be a move.
        let has_move = || {
            line.split(|byte| !byte.is_ascii_alphanumeric()).any(|word| {
                word.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
            })
        };
        if is_first
            && line.contains(&b' ')
            && count_moves(line).is_none()
            && !has_move()
            && !line.starts_with(b"--")
        {
            feed.remark("passed over a title line", 1, source);
            continue;
        }
        is_first = false;
        feed.record(Some(number), line)?;
    }
    Ok(())
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) {
    if record.moves.is_empty() {
        out.extend(NO_MOVES);
    }
    fields::write_moves(record.moves, Colour::Black, b"", out);
    out.push(b'\n');
}

//! `moves`: a game a line, as `h8i9j10`.

use std::sync::Arc;

use super::{
    codec::{Codec, Encoder, FileInfo, Reader, no_header},
    notation::{may_hold_a_point, read_moves},
    numbered_moves::{NumberedMoves, number_pairs},
};
use crate::{
    board::Colour,
    error::{Result, bail},
    formats::{
        feed::Feed,
        loss::{Loss, Losses},
        text::Text,
    },
    record::{Draft, RawRecord},
    rules::notation::write_moves,
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header: no_header, write, losses }),
};

/// The line of a game without moves, as a blank line is no game at all.
const NO_MOVES: &[u8] = b"[]";

pub(super) fn is_blank_or_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..])
}

/// How many moves of a line could be on some board; `None` if the line is no game.
pub(super) fn count_moves(line: &[u8]) -> Option<usize> {
    let mut draft = Draft::new();
    read_moves(line, None, &mut draft).ok()?;
    let points = draft.moves.iter().filter_map(|stone| stone.point());
    let count = points.filter(|point| point.col < 64 && point.rank < 64).count();
    (count > 0 || line == NO_MOVES).then_some(count)
}

fn looks_like(head: &str, input: &FileInfo) -> bool {
    let lines: Vec<&[u8]> =
        head.lines().map(str::as_bytes).filter(|line| !is_blank_or_comment(line)).take(50).collect();
    if input.is_named && lines.first().is_some_and(|line| is_list_of_pairs(line, head, input)) {
        return true;
    }
    let lengths = lines.iter().filter_map(|line| count_moves(line));
    if input.is_named {
        let games = lengths.count();
        games > 0 && 3 * games >= lines.len()
    } else {
        // In a folder, a word or two such as `v2` may be anything.
        let games = lengths.filter(|&moves| moves >= 3).count();
        games > 0 && 2 * games >= lines.len()
    }
}

/// Unless the user says that they are moves, only a large number and the way they are set apart tell pairs from cells.
/// A book of offsets has commas between its pairs, or numbers below zero.
fn is_list_of_pairs(line: &[u8], head: &str, input: &FileInfo) -> bool {
    let line = String::from_utf8_lossy(line);
    if input.options.pairs.is_some() {
        return NumberedMoves::of(&line).is_some();
    }
    let Some(pairs) = number_pairs(&line) else { return false };
    let is_bracketed = line.matches(['[', '(']).count() >= pairs.len();
    let is_pair = |word: &str| word.split(',').count() == 2 && !word.ends_with(',');
    let is_spaced = pairs.len() > 1 && line.split_whitespace().all(is_pair) && !head.contains('-');
    (is_bracketed || is_spaced) && pairs.as_flattened().iter().any(|&number| number > 2)
}

/// Whether the first line starts with two moves, whatever follows them.
pub(crate) fn starts_with_moves(head: &str) -> bool {
    let first_line = head.trim_start().lines().next().unwrap_or("");
    let mut draft = Draft::new();
    // The moves before a fault stay in the draft.
    read_moves(first_line.as_bytes(), None, &mut draft).ok();
    draft.moves.iter().filter(|stone| stone.point().is_some()).count() >= 2
}

/// Whether a line is words of which none could be a move.
pub(super) fn is_title(line: &[u8]) -> bool {
    line.contains(&b' ')
        && count_moves(line).is_none()
        && !may_hold_a_point(line)
        && !line.starts_with(b"--")
        && NumberedMoves::of(&String::from_utf8_lossy(line)).is_none()
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let pairs = input.options.pairs;
    feed.parse_with(Arc::new(move |raw, draft| read_moves(raw, pairs, draft)));
    let mut is_above_games = true;
    while let Some(line) = text.next_line(feed)? {
        if is_blank_or_comment(line.bytes) {
            continue;
        }
        if is_above_games && is_title(line.bytes) {
            input.remark("passed over a title line", feed);
            continue;
        }
        is_above_games = false;
        feed.record(Some(line.number), line.bytes)?;
    }
    Ok(())
}

fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    if !record.flags.is_game() || record.played().len() < record.moves.len() {
        bail!(Refused, "moves cannot hold stones that were not played in order; use jsonl or sgf");
    }
    if record.moves.is_empty() {
        out.extend(NO_MOVES);
    }
    // The line cannot state the side to move, so its reader expects Black whatever the record says.
    write_moves(record.moves, Colour::Black, b"", out);
    out.push(b'\n');
    Ok(())
}

fn losses(record: &RawRecord) -> Losses {
    Losses::of(record).without(&[Loss::MoveOrder])
}

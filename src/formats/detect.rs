//! Which format a file has, by its content first and its name second.

use super::{
    Format,
    games::{self, FileInfo, Reader, binary_pos, books, grid, json, moves, playok, renlib},
    text::Head,
};
use crate::error::{Error, Hint, Result};

/// The binary format of a file that begins with `start`, if it has one.
pub(super) fn binary(start: &[u8], input: &FileInfo) -> Option<Format> {
    for &format in Format::ALL {
        if games::codec(format).magic.is_some_and(|magic| start.starts_with(magic)) {
            return Some(format);
        }
    }
    let format = by_name(input.name)?;
    if format == Format::Pos && binary_pos::looks_like(start, input) {
        return Some(Format::BinaryPos);
    }
    if matches!(games::codec(format).reader, Reader::Text { .. }) || is_text(start) {
        return None;
    }
    // These have no signature here, and many other files have the same extensions.
    let is_likely = match format {
        Format::Lib => renlib::looks_like_headerless(start),
        _ => true,
    };
    (is_likely || input.is_named).then_some(format)
}

/// The format of a text. A file that the user named gets the benefit of the doubt; one met in a folder must
/// look like games.
///
/// It fails if the text could be two formats.
pub(super) fn text(head: Head, input: &FileInfo) -> Result<Option<Format>> {
    let format = likeliest(head, input);
    if format == Some(Format::Grid) && books::could_be_offsets(head.whole_lines()) {
        let cause = "this could be a board (grid) or a book of openings (offset)";
        return Err(Error::invalid(cause).with_hint(Hint::Ambiguous));
    }
    Ok(format)
}

fn likeliest(head: Head, input: &FileInfo) -> Option<Format> {
    let by_name = by_name(input.name).filter(|&format| name_is_enough(format, head, input));
    if head.is_binary() {
        return by_name;
    }
    let lines = head.whole_lines();
    match by_content(lines, input) {
        // Nothing in it tells such a book from moves.
        Some(Format::Moves) if input.name.ends_with(".pos") => Some(Format::Pos),
        Some(Format::Grid) if by_name == Some(Format::Offset) => by_name,
        // A result such as `1-0` would pass for a row of cells.
        Some(Format::Grid | Format::Moves) | None if playok::looks_like_pgn(lines) => None,
        found => found.or(by_name).or_else(|| by_start(lines, input)),
    }
}

/// Why a text is in no known format.
pub(super) fn refusal(head: Head) -> &'static str {
    if playok::looks_like_pgn(head.text) {
        "this PGN has no game type of gomoku; a match manager's holds only results, and its SGF has the games"
    } else {
        "this is no game file that fivescan knows"
    }
}

fn is_text(start: &[u8]) -> bool {
    !start.is_empty() && start.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace())
}

/// The format that a lower-case file name suggests.
fn by_name(name: &str) -> Option<Format> {
    let (_, extension) = name.rsplit_once('.')?;
    match extension {
        "json" | "ndjson" => Some(Format::Jsonl),
        "tsv" => Some(Format::Csv),
        _ => extension.parse().ok(),
    }
}

/// Whether a file is taken for `format` on its extension alone. Some extensions are used for much besides
/// games.
fn name_is_enough(format: Format, head: Head, input: &FileInfo) -> bool {
    let is_only_for_games = !matches!(
        format,
        Format::Csv
            | Format::Offline
            | Format::Jsonl
            | Format::Bin
            | Format::Lib
            | Format::Pos
            | Format::Offset
            | Format::Samples
            | Format::Xo
            | Format::Sav
            | Format::Renju
    );
    is_only_for_games || (input.is_named && !head.text.trim().is_empty())
}

fn by_content(lines: &str, input: &FileInfo) -> Option<Format> {
    if input.options.caro_exercise && grid::starts_with_size(lines) {
        return Some(Format::Grid);
    }
    Format::ALL.iter().copied().find(|&format| match games::codec(format).reader {
        Reader::Text { looks_like, .. } => looks_like(lines, input),
        _ => false,
    })
}

/// A named file that only starts like a format goes to that reader, which can say what is wrong with it.
fn by_start(lines: &str, input: &FileInfo) -> Option<Format> {
    if !input.is_named {
        None
    } else if json::starts_with_object(lines) {
        Some(Format::Jsonl)
    } else if moves::starts_with_moves(lines) {
        Some(Format::Moves)
    } else {
        None
    }
}

//! Which format a file has, by its content first and its name second, and which reader that takes.

use super::{Feed, Format, Hints, csv, grid, json, moves, npy, playok, psq, rif, selfplay, sgf, text::Text};
use crate::error::{Result, bail};

/// As in PNG, the high bit and the line ends show a file that was passed around as text.
pub(crate) const RECORD_FILE_MAGIC: [u8; 8] = *b"\x89FIVE\r\n\x1a";

pub(super) const PASSED_OVER: &str = "passed over files that hold no games";

/// The format that a lower-case file name suggests.
pub(super) fn by_name(name: &str) -> Option<Format> {
    match name.rsplit_once('.')?.1 {
        "json" | "ndjson" => Some(Format::Jsonl),
        "tsv" => Some(Format::Csv),
        extension => extension.parse().ok(),
    }
}

pub(super) fn binary(start: &[u8], by_name: Option<Format>, is_named: bool) -> Option<Format> {
    let magics =
        [(&RECORD_FILE_MAGIC[..5], Format::Five), (npy::MAGIC, Format::Npy), (b"PAR1", Format::Parquet)];
    let by_content = magics.into_iter().find(|(magic, _)| start.starts_with(magic)).map(|(_, format)| format);
    // Self-play data has no signature, and `.bin` is a common name: text is never taken for it.
    let is_text = !start.is_empty() && start.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace());
    let by_name =
        by_name.filter(|&format| format != Format::Bin || is_named || selfplay::looks_like_positions(start));
    let is_binary = |format: &Format| {
        matches!(format, Format::Five | Format::Npy | Format::Parquet | Format::Bin | Format::Binpack)
    };
    by_content.or(by_name.filter(|format| is_binary(format) && !is_text))
}

/// A file that the user named gets the benefit of the doubt; one met in a folder must look like games.
pub(super) fn text(
    head: &str,
    is_whole: bool,
    by_name: Option<Format>,
    is_named: bool,
    hints: Hints,
) -> Option<Format> {
    let is_only_for_games = |format: &Format| !matches!(format, Format::Csv | Format::Jsonl | Format::Bin);
    let by_name = by_name.filter(|format| is_only_for_games(format) || is_named && !head.trim().is_empty());
    if head.bytes().take(1024).any(|byte| byte == 0) {
        return by_name;
    }
    // A line that the head cuts through would look malformed.
    let head = head.rsplit_once('\n').filter(|_| !is_whole).map_or(head, |(lines, _)| lines);
    type Test<'a> = &'a dyn Fn(&str) -> bool;
    let tests: [(Format, Test); 10] = [
        (Format::Psq, &psq::looks_like_psq),
        (Format::Grid, &|head| hints.caro_exercise && grid::starts_with_size(head)),
        (Format::Rif, &rif::looks_like),
        (Format::Jsonl, &json::looks_like),
        (Format::Playok, &playok::looks_like),
        (Format::Csv, &csv::looks_like),
        (Format::Sgf, &sgf::looks_like),
        (Format::Moves, &|head| moves::looks_like(head, is_named)),
        (Format::Rec, &psq::looks_like_rec),
        (Format::Grid, &|head| grid::looks_like(head, is_named)),
    ];
    let by_content = tests.into_iter().find(|(_, test)| test(head)).map(|(format, _)| format);
    // A named file that starts like a format gets that reader's message about what is wrong.
    let by_start = [
        (Format::Jsonl, head.trim_start().starts_with('{')),
        (Format::Moves, moves::starts_with_moves(head)),
    ];
    by_content
        .or(by_name)
        .or(by_start.into_iter().find(|&(_, fits)| is_named && fits).map(|(format, _)| format))
}

/// `name` is the file's name in lower case, without the extension of any compression.
pub(super) fn read_text(
    format: Format,
    text: &mut Text,
    name: &str,
    source: &str,
    hints: Hints,
    feed: &mut dyn Feed,
) -> Result<()> {
    match format {
        Format::Grid => grid::read(text, source, hints, feed),
        Format::Jsonl => json::read(text, feed),
        Format::Moves => moves::read(text, source, feed),
        Format::Csv => csv::read(text, source, feed),
        Format::Psq => psq::read_psq(text, name, feed),
        Format::Rec => psq::read_rec(text, feed),
        Format::Sgf => sgf::read(text, source, feed),
        Format::Playok => playok::read(text, source, feed),
        Format::Rif => rif::read(text, feed),
        binary => bail!("this is text, though its name says that it is a {binary} file"),
    }
}

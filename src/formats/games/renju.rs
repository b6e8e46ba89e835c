//! `renju`: a game on each line, as `black h8 j9`. The winner comes first, and the columns are `a` to `p` without `i`.

use std::sync::Arc;

use super::{
    codec::{Codec, FileInfo, Reader},
    moves::is_blank_or_comment,
    spellings::result_of,
};
use crate::{
    board::{Colour, Point, Size},
    error::{Result, bail},
    formats::{feed::Feed, text::Text},
    record::Draft,
    rules::{Move, Outcome, notation},
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

const I: u8 = b'i' - b'a';
const P: u8 = b'p' - b'a';

/// The result, and the moves with their letters as they are written.
fn read_line(line: &str) -> Result<(Option<Outcome>, Vec<Move>)> {
    let line = line.trim().trim_matches('"');
    let (winner, rest) = line.split_once([' ', '\t', ',', ';']).unwrap_or((line, ""));
    let result = result_of(winner)?;
    let mut moves = Vec::new();
    notation::read_moves(rest.as_bytes(), Colour::Black, &mut moves)?;
    Ok((result, moves))
}

/// Other lists have the winner first and do use `i`. So without the extension it takes a `p` and no `i`.
fn looks_like(head: &str, input: &FileInfo) -> bool {
    let lines: Vec<&str> =
        head.lines().filter(|line| !is_blank_or_comment(line.as_bytes())).take(200).collect();
    let games: Vec<_> =
        lines.iter().flat_map(|line| read_line(line)).filter(|(_, moves)| !moves.is_empty()).collect();
    let columns = || games.iter().flat_map(|(_, moves)| moves).filter_map(|stone| Some(stone.point()?.col));
    let shows_its_letters = columns().max() == Some(P) && columns().all(|col| col != I);
    2 * games.len() > lines.len() && (input.name.ends_with(".renju") || shows_its_letters)
}

fn read(text: &mut Text, _: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    while let Some(line) = text.next_line(feed)? {
        if !is_blank_or_comment(line.bytes) {
            feed.record(Some(line.number), line.bytes)?;
        }
    }
    Ok(())
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let (result, moves) = read_line(&String::from_utf8_lossy(raw))?;
    draft.set_size(Size::STANDARD);
    draft.flags.set_recorded(result);
    for stone in moves {
        draft.moves.push(match stone.point() {
            Some(Point { col: I | 16.., .. }) => {
                bail!("{stone} is no point here: the columns are a to p without i")
            }
            Some(Point { col, rank }) => {
                Move::play(stone.colour(), Point { col: col - u8::from(col > I), rank })
            }
            None => stone,
        });
    }
    Ok(())
}

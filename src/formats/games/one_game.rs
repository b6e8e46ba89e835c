//! `one-game`: a file for each game, with a move on each line, or a numbered pair of moves.

use std::{collections::HashSet, sync::Arc};

use super::{
    codec::{Codec, FileInfo, Reader},
    move_lines::read_one_game,
    moves::is_title,
    notation::{add_result, read_moves},
    spellings::result_of,
};
use crate::{
    error::{Remark, Result, bail},
    formats::{feed::Feed, options::Pairs, text::Text},
    record::Draft,
    rules::Move,
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

/// Each line that has more than a comment, with its number from 0.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let before_comment = |line| str::split(line, '#').next().and_then(|line| line.split("//").next());
    (0..).zip(text.lines().filter_map(before_comment).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The number before a line's moves, and what follows it.
fn split_number(line: &str) -> (Option<usize>, &str) {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let moves = rest.strip_prefix(['.', ')', ':']).or_else(|| {
        // Without a mark after it, a number may be half of a move.
        Some(rest).filter(|rest| rest.starts_with([' ', '\t']) && rest.contains(char::is_alphabetic))
    });
    line[..line.len() - rest.len()]
        .parse()
        .ok()
        .zip(moves)
        .map_or((None, line), |(number, moves)| (Some(number), moves))
}

/// As many games of one move would begin on the same few points, where one game has each point once.
fn looks_like(head: &str, input: &FileInfo) -> bool {
    const MOST_LINES: usize = 50;
    const FEWEST_MOVES: usize = 3;
    if [".moves", ".pos"].iter().any(|extension| input.name.ends_with(extension)) {
        return false;
    }
    let mut moves: Vec<Move> = Vec::new();
    let (mut with_moves, mut others) = (0, 0);
    for (_, line) in lines(head).take(MOST_LINES) {
        let (number, line) = split_number(line);
        let mut draft = Draft::new();
        if read_moves(line.as_bytes(), input.options.pairs, &mut draft).is_err() {
            others += usize::from(result_of(line).is_err());
            continue;
        }
        with_moves += 1;
        if !(1..=if number == Some(with_moves) { 2 } else { 1 }).contains(&draft.moves.len()) {
            return false;
        }
        moves.append(&mut draft.moves);
    }
    let points: Vec<_> = moves.iter().filter_map(|stone| stone.point()).collect();
    let repeats = points.len() - points.iter().collect::<HashSet<_>>().len();
    let is_near = points.iter().all(|point| point.col < 26 && point.rank <= 26);
    with_moves >= 2
        && points.len() >= FEWEST_MOVES
        && 2 * others <= with_moves
        && 4 * repeats <= points.len()
        && is_near
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let pairs = input.options.pairs;
    read_one_game(text, Arc::new(move |raw, draft| parse(&String::from_utf8_lossy(raw), pairs, draft)), feed)
}

fn parse(text: &str, pairs: Option<Pairs>, draft: &mut Draft) -> Result<()> {
    let mut lines = lines(text).peekable();
    while let Some((number, line)) = lines.next() {
        // A lone letter is more likely a move that was cut short.
        if lines.peek().is_none() && line.len() > 1 && matches!(result_of(line), Ok(Some(_))) {
            return add_result(line, draft);
        } else if draft.moves.is_empty() && is_title(line.as_bytes()) {
            draft.remarks.push(Remark::new("passed over a title line"));
        } else {
            read_moves(split_number(line).1.as_bytes(), pairs, draft)
                .map_err(|error| error.at_line(number))?;
        }
    }
    if draft.moves.is_empty() {
        bail!("this file has no moves");
    }
    Ok(())
}

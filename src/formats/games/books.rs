//! Opening books, with an opening on each line.
//!
//! - `offset`, of Piskvork, Gomocup and c-gomoku-cli: `0,0, 1,-1`, right and down from the centre.
//! - `pos`, of c-gomoku-cli: `h8i7`, with row 1 at the top. Only its name tells it from `moves`.

use std::{collections::HashSet, sync::Arc};

use super::{
    codec::{Codec, Encoder, FileInfo, Reader, no_header},
    moves::is_blank_or_comment,
    notation::{read_from_top, upside_down},
    numbered_moves::number_pairs,
    playing_order::points_in_order,
};
use crate::{
    board::{Point, Size},
    error::{Error, Hint, Result, bail, quoted},
    formats::{
        feed::Feed,
        loss::{Loss, Losses},
        text::{Text, escape},
    },
    record::{Draft, RawRecord},
};

pub(super) const OFFSET_CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text {
        looks_like: looks_like_offsets,
        read: |text, _, feed| read(text, parse_offsets, feed),
    },
    encoder: Some(Encoder { header: no_header, write: write_offsets, losses }),
};

pub(super) const POS_CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like: |_, _| false, read: |text, _, feed| read(text, parse_pos, feed) },
    encoder: Some(Encoder { header: no_header, write: write_pos, losses }),
};

/// A row of cells has the same thing between any two numbers. Here a space comes only between pairs, or
/// a number is below any cell's.
fn looks_like_offsets(head: &str, _: &FileInfo) -> bool {
    let count_pairs = |line: &str| {
        let is_pair =
            |word: &str| number_pairs(word).is_some_and(|pairs| pairs.len() == 1) && word.contains(',');
        line.split_whitespace().all(is_pair).then(|| line.split_whitespace().count())
    };
    let lines: Vec<&str> =
        head.lines().filter(|line| !is_blank_or_comment(line.as_bytes())).take(50).collect();
    let openings: Vec<usize> = lines.iter().copied().filter_map(count_pairs).collect();
    let is_spaced = 2 * openings.len() >= lines.len() && openings.iter().any(|&pairs| pairs > 1);
    is_spaced || pairs_by_line(head).is_some_and(|lines| is_no_board(&lines))
}

/// The pairs of the first lines, if those have nothing else, and commas between their numbers.
fn pairs_by_line(head: &str) -> Option<Vec<Vec<[i64; 2]>>> {
    let lines = head.lines().filter(|line| !is_blank_or_comment(line.as_bytes())).take(50);
    lines
        .map(|line| number_pairs(line).filter(|_| line.contains(',') && !line.contains(['[', '('])))
        .collect()
}

fn is_each_an_opening(lines: &[Vec<[i64; 2]>]) -> bool {
    let has_no_point_twice = |pairs: &Vec<_>| pairs.iter().collect::<HashSet<_>>().len() == pairs.len();
    lines.iter().any(|pairs| pairs.len() > 1) && lines.iter().all(has_no_point_twice)
}

/// A cell is 0, 1, and 2 or -1, and all rows of a board are as long.
fn is_no_board(lines: &[Vec<[i64; 2]>]) -> bool {
    let has = |is_wanted: fn(i64) -> bool| lines.iter().flatten().flatten().copied().any(is_wanted);
    let is_ragged = lines.iter().any(|pairs| pairs.len() != lines[0].len());
    let has_two_whites = has(|number| number == -1) && has(|number| number >= 2);
    has(|number| number < -1) || (is_each_an_opening(lines) && (has_two_whites || is_ragged))
}

/// Whether a text that passes for a board could as well be a book. Two empty points and two more in one row of a board
/// would be one point twice in an opening, so hardly any board could.
pub(crate) fn could_be_offsets(head: &str) -> bool {
    pairs_by_line(head).is_some_and(|lines| is_each_an_opening(&lines))
}

fn read(text: &mut Text, parse: fn(&str, &mut Draft) -> Result<()>, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(move |raw, draft| {
        parse(&String::from_utf8_lossy(raw), draft)?;
        draft.facts.book_plies = draft.moves.len().try_into().unwrap_or(u16::MAX);
        Ok(())
    }));
    while let Some(line) = text.next_line(feed)? {
        if !is_blank_or_comment(line.bytes) {
            feed.record(Some(line.number), line.bytes)?;
        }
    }
    Ok(())
}

/// The row and the column that offsets count from.
fn centre(size: Size) -> (i64, i64) {
    (size.rows() as i64 / 2, size.cols() as i64 / 2)
}

fn parse_offsets(line: &str, draft: &mut Draft) -> Result<()> {
    let Some(offsets) = number_pairs(line) else {
        bail!("{} is not a list of offsets such as 0,0, 1,-1", quoted(line))
    };
    let (row, col) = centre(draft.size);
    for [right, down] in offsets {
        let point = draft.size.move_at(row + down, col + right);
        if draft.size_is_assumed && !draft.size.contains(point) {
            let cause = format!("{right},{down} is off the {} board that is assumed here", draft.size);
            return Err(Error::invalid(cause).with_hint(Hint::Size));
        }
        draft.play(point);
    }
    Ok(())
}

fn parse_pos(line: &str, draft: &mut Draft) -> Result<()> {
    draft.moves = read_from_top(line, draft)?;
    Ok(())
}

fn opening_of(record: &RawRecord) -> Result<Vec<Point>> {
    match points_in_order(record, "an opening book")? {
        points if points.is_empty() => bail!(Refused, "an opening book cannot hold a game without moves"),
        points => Ok(points),
    }
}

fn write_offsets(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    let (row, col) = centre(size);
    escape::joined(out, opening_of(record)?, b", ", |point, out| {
        out.extend(format!("{},{}", i64::from(point.col) - col, size.row(point) as i64 - row).as_bytes());
    });
    out.push(b'\n');
    Ok(())
}

fn write_pos(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    opening_of(record)?.into_iter().for_each(|point| upside_down(point, record.size()).write(out));
    out.push(b'\n');
    Ok(())
}

fn losses(record: &RawRecord) -> Losses {
    let is_partly_book = (1..record.moves.len()).contains(&record.book_plies());
    Losses::of(record).without(&[Loss::MoveOrder, Loss::Book]).with(Loss::Book, is_partly_book)
}

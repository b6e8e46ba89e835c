//! `sav` of Yixin-Board: the rows, the columns and the number of moves on a line each, and then `row col` for each move,
//! from 0 at the top left.

use std::sync::Arc;

use super::{
    codec::{Codec, FileInfo, Reader},
    move_lines::{Line, TimedMove, lines, read_one_game},
};
use crate::{
    board::Size,
    error::{Error, Result, bail},
    record::Draft,
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read: |text, _, feed| read_one_game(text, Arc::new(parse), feed) },
    encoder: None,
};

fn row_and_column(line: Line) -> Option<[i64; 2]> {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    match TimedMove::read(&words.join(" "))? {
        TimedMove { x: row, y: col, milliseconds: None } => Some([row, col]),
        _ => None,
    }
}

/// Without its extension it takes a move to tell it from a grid.
fn looks_like(head: &str, input: &FileInfo) -> bool {
    let lines: Vec<Line> = lines(head).take(10).collect();
    let Some((header, moves)) = lines.split_at_checked(3) else { return false };
    let is_side = |line: &Line| line.text.parse().is_ok_and(|side| (5..=Size::MAX).contains(&side));
    header[..2].iter().all(is_side)
        && header[2].text.parse::<u16>().is_ok()
        && (input.name.ends_with(".sav")
            || (!moves.is_empty() && moves.iter().all(|&line| row_and_column(line).is_some())))
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    let mut lines = lines(&text);
    let mut number = |what: &str| match lines.next() {
        Some(line) => {
            line.text.parse::<usize>().map_err(|_| line.error(&format!("is not the number of {what}")))
        }
        None => Err(Error::invalid(format!("the file ends before the number of {what}"))),
    };
    draft.set_size(Size::new(number("rows")?, number("columns")?)?);
    let count = number("moves")?;
    for line in lines {
        let [row, col] = row_and_column(line).ok_or_else(|| line.error("is not a move such as 7 8"))?;
        draft.play(draft.size.move_at(row, col));
    }
    if draft.moves.len() != count {
        bail!("the third line counts {count} moves, but {} follow", draft.moves.len());
    }
    Ok(())
}

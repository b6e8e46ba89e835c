//! `rec` of Gomotur: two lines of names, and then a move a line, counted from 0 at the top left.

use std::sync::Arc;

use super::{
    codec::{Codec, FileInfo, Reader},
    move_lines::{SEPARATORS, TimedMove, lines, player_name, read_one_game},
};
use crate::{
    board::Size,
    error::{Result, bail},
    formats::{feed::Feed, text::Text},
    record::{Detail, Draft},
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

/// The rows and the columns of Gomotur's board, which its files do not state.
const SIDE: u8 = 20;

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let first_lines: Vec<&str> = lines(head).take(7).map(|line| line.text).collect();
    let Some((names, moves)) = first_lines.split_at_checked(2) else { return false };
    names.iter().copied().all(is_name) && !moves.is_empty() && moves.iter().copied().all(is_move)
}

fn is_name(line: &str) -> bool {
    !line.contains(SEPARATORS) && line.contains(char::is_alphabetic)
}

fn is_move(line: &str) -> bool {
    let Some(TimedMove { x, y, .. }) = TimedMove::read(line) else { return false };
    x.max(y) < SIDE.into() && line.split(SEPARATORS).count() == 3
}

fn read(text: &mut Text, _: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    read_one_game(text, Arc::new(parse), feed)
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    if draft.size_is_assumed {
        draft.set_size(Size::of(SIDE, SIDE));
    }
    let text = String::from_utf8_lossy(raw);
    let mut lines = lines(&text);
    for player in [Detail::BlackPlayer, Detail::WhitePlayer] {
        match lines.next() {
            Some(line) if TimedMove::read(line.text).is_none() => {
                draft.set_text(player, player_name(line.text))
            }
            _ => bail!("a rec file starts with two lines of names"),
        }
    }
    for line in lines {
        let TimedMove { x, y, .. } = TimedMove::read(line.text).ok_or_else(|| line.not_a_move())?;
        draft.play(draft.size.move_at(y, x));
    }
    Ok(())
}

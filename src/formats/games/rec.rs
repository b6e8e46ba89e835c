//! `rec` of Gomotur: two lines of names, and then a move a line, counted from 0 at the top left. Piskvork
//! writes it too, and adds an end code.

use std::sync::Arc;

use super::{
    codec::{Codec, FileInfo, Reader},
    move_lines::{
        END_CODES, SEPARATORS, TimedMove, add_end_code, add_times, lines, player_name, read_one_game,
    },
};
use crate::{
    board::Size,
    error::{Result, bail},
    formats::{feed::Feed, text::Text},
    record::{Detail, Draft, RuleChoice},
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

/// The rows and the columns of Gomotur's board, which its files do not state.
const SIDE: u8 = 20;

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let first_lines: Vec<&str> = lines(head).take(7).map(|line| line.text).collect();
    let Some((names, moves)) = first_lines.split_at_checked(2) else { return false };
    let moves =
        moves.split_last().filter(|(last, _)| end_code_in(last).is_some()).map_or(moves, |(_, moves)| moves);
    names.iter().copied().all(is_name) && !moves.is_empty() && moves.iter().copied().all(is_move)
}

fn is_name(line: &str) -> bool {
    !line.contains(SEPARATORS) && line.contains(char::is_alphabetic)
}

fn is_move(line: &str) -> bool {
    let Some(TimedMove { x, y, .. }) = TimedMove::read(line) else { return false };
    x.max(y) < SIDE.into() && line.split(SEPARATORS).count() == 3
}

fn end_code_in(line: &str) -> Option<i8> {
    line.parse().ok().filter(|code| END_CODES.contains(code))
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let mut players = [Detail::BlackPlayer, Detail::WhitePlayer];
    if has_second_player_begun(input.name) {
        players.reverse();
    }
    let rules = input.options.rules;
    read_one_game(text, Arc::new(move |raw, draft| parse(raw, players, rules, draft)), feed)
}

/// Gomotur names a game such as `0102AlBi02.rec`: the players' numbers, the starts of their names, and the number
/// of the game. They take turns to begin, but are listed in one order.
fn has_second_player_begun(path: &str) -> bool {
    let Some(stem) = path.rsplit(['/', '\\']).next().and_then(|name| name.strip_suffix(".rec")) else {
        return false;
    };
    let stem: Vec<char> = stem.chars().collect();
    let [a, b, c, d, initial, _, _, _, tens, units] = stem[..] else { return false };
    [a, b, c, d, tens, units].iter().all(char::is_ascii_digit)
        && initial.is_alphabetic()
        && "02468".contains(units)
}

fn parse(raw: &[u8], players: [Detail; 2], rules: RuleChoice, draft: &mut Draft) -> Result<()> {
    if draft.size_is_assumed {
        draft.set_size(Size::of(SIDE, SIDE));
    }
    let text = String::from_utf8_lossy(raw);
    let mut lines = lines(&text).peekable();
    for player in players {
        match lines.next() {
            Some(line) if TimedMove::read(line.text).is_none() => {
                draft.set_text(player, player_name(line.text))
            }
            _ => bail!("a rec file starts with two lines of names"),
        }
    }
    let mut times = Vec::new();
    while let Some(line) = lines.next() {
        if let Some(code) = end_code_in(line.text).filter(|_| lines.peek().is_none()) {
            add_end_code(code, rules, draft);
            break;
        }
        let TimedMove { x, y, milliseconds } = TimedMove::read(line.text).ok_or_else(|| line.not_a_move())?;
        draft.play(draft.size.move_at(y, x));
        times.push(milliseconds);
    }
    add_times(&times, draft);
    Ok(())
}

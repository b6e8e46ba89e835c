//! `c5`: the record of China's computer games contest.
//!
//! ```text
//! {[C5][black][white][result][date place][event];B(H,8);W(H,9)MARK[1];…}
//! ```

use std::{io::BufRead, sync::Arc};

use super::{
    codec::{Codec, FileInfo, Reader},
    spellings::result_of,
};
use crate::{
    board::{Colour, Size},
    error::{Error, Remark, Result, bail, quoted},
    formats::{
        feed::Feed,
        text::{LONGEST, Text, too_long},
    },
    record::{Detail, Draft, Entry},
    rules::Move,
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

fn looks_like(head: &str, _: &FileInfo) -> bool {
    head.lines().filter(|line| !line.trim().is_empty()).take(5).any(|line| {
        let start = line.chars().filter(|c| !c.is_whitespace()).take(5).map(|c| c.to_ascii_uppercase());
        start.eq("{[C5]".chars())
    })
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    // The game that is open, with its first line.
    let mut game: Option<(u64, Vec<u8>)> = None;
    let mut has_stray_text = false;
    let unclosed =
        |line| Error::invalid("this game has no closing brace; is the file cut short?").at_line(line);
    while let Some(&byte) = text.fill_buf()?.first() {
        match (byte, &mut game) {
            (b'{', _) => {
                if let Some((line, _)) = game.replace((text.line(), Vec::new())) {
                    feed.bad_record(unclosed(line))?;
                }
            }
            (b'}', Some((line, raw))) => {
                if raw.len() > LONGEST {
                    feed.bad_record(too_long("game").at_line(*line))?;
                } else {
                    feed.record(Some(*line), raw)?;
                }
                game = None;
            }
            (_, Some((_, raw))) => raw.extend((raw.len() <= LONGEST).then_some(byte)),
            (_, None) => has_stray_text |= !byte.is_ascii_whitespace(),
        }
        text.consume(1);
    }
    if has_stray_text {
        input.remark("passed over text outside any C5 game", feed);
    }
    match game {
        Some((line, raw)) if raw.len() > LONGEST => feed.bad_record(too_long("game").at_line(line)),
        Some((line, _)) => feed.bad_record(unclosed(line)),
        None => Ok(()),
    }
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    let mut rest = text.trim_start();
    let mut details = Vec::new();
    while let Some((detail, after)) = rest.strip_prefix('[').and_then(|inside| inside.split_once(']')) {
        details.push(detail.trim());
        rest = after.trim_start();
    }
    if !details.first().is_some_and(|game| game.eq_ignore_ascii_case("C5")) {
        bail!("a game of five in a row starts with {{[C5]");
    }
    read_details(&details, draft);
    if draft.size_is_assumed {
        draft.set_size(Size::STANDARD);
    }
    rest.split([';', '；'])
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .try_for_each(|word| read_move(word, draft))
}

fn read_details(details: &[&str], draft: &mut Draft) {
    let detail = |place: usize| details.get(place).copied().unwrap_or_default();
    draft.set_text(Detail::BlackPlayer, detail(1));
    draft.set_text(Detail::WhitePlayer, detail(2));
    match result_of(detail(3)) {
        Ok(result) => draft.flags.set_recorded(result),
        Err(_) => {
            draft.entries.push_tag("result", detail(3));
            draft.remarks.push(Remark::new("passed over a C5 result that names no winner in a known way"));
        }
    }
    let is_of_date = |c: char| c.is_ascii_digit() || " .-/:年月日".contains(c);
    let place = detail(4).trim_start_matches(is_of_date);
    draft.set_text(Detail::Date, &detail(4)[..detail(4).len() - place.len()]);
    if !place.is_empty() {
        draft.entries.push_tag("place", place);
    }
    draft.set_text(Detail::Event, detail(5));
    details.iter().skip(6).for_each(|extra| draft.entries.push_tag("extra", extra));
}

/// Reads `B(H,8)`, and a `MARK[1]` or any other remark after it.
fn read_move(word: &str, draft: &mut Draft) -> Result<()> {
    let Some((stone, remark)) = split_move(word) else {
        bail!("{} is not a move such as B(H,8)", quoted(word))
    };
    draft.moves.push(stone);
    let ply = draft.moves.len();
    match remark.strip_suffix(']').and_then(|mark| mark.split_once('[')) {
        Some((name, value)) => draft.entries.push(ply, Entry::Mark(name, value)),
        None if remark.is_empty() => {}
        None => bail!("{} follows a move, and is no mark such as MARK[1]", quoted(remark)),
    }
    Ok(())
}

fn split_move(word: &str) -> Option<(Move, &str)> {
    let (colour, rest) = word.split_once('(')?;
    let (point, remark) = rest.split_once(')')?;
    let colour = match colour.trim() {
        "B" | "b" => Colour::Black,
        "W" | "w" => Colour::White,
        _ => return None,
    };
    Some((Move::play(colour, point.replace([',', '，', ' '], "").parse().ok()?), remark.trim()))
}

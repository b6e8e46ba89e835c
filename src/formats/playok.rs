//! `playok`: tags and numbered moves, much as in PGN.

use std::sync::Arc;

use super::{
    Feed, fields,
    text::{LONGEST, Text, too_long},
};
use crate::{
    board::Colour,
    error::{Error, Result, bail, quoted},
    record::{self, Draft},
    rules::Rule,
};

/// The name, in lower case, and the value of a line such as `[Black "name"]`.
fn tag(line: &str) -> Option<(String, &str)> {
    let (name, value) =
        line.trim().strip_prefix('[')?.strip_suffix(']')?.trim().split_once(char::is_whitespace)?;
    Some((name.to_ascii_lowercase(), value.trim().trim_matches('"').trim()))
}

/// Chess games have the same tags, and moves such as `d4 d5`; only the game type tells them apart.
pub(super) fn looks_like(head: &str) -> bool {
    head.lines()
        .take(200)
        .filter_map(tag)
        .any(|(name, value)| name == "gametype" && value.split(',').next() == Some("61"))
}

pub(super) fn read(text: &mut Text, source: &str, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    let (mut game, mut first_line, mut has_moves) = (Vec::new(), 1, false);
    // The start of the game's first tag, as `[Event `. It comes again where a game without moves has ended.
    let mut first_tag = Vec::new();
    let finish = |game: &mut Vec<u8>, line: u64, feed: &mut dyn Feed| {
        let result = if game.len() > LONGEST {
            feed.bad_record(too_long("game").at_line(line))
        } else {
            feed.record(Some(line), game)
        };
        game.clear();
        result
    };
    while let Some((number, line)) = text.next_line(feed)? {
        let line = line.trim_ascii();
        if line.starts_with(b"[") && (has_moves || line.starts_with(&first_tag)) {
            if !first_tag.is_empty() {
                finish(&mut game, first_line, feed)?;
            } else if has_moves {
                feed.remark("passed over text above the first game", 1, source);
            }
            game.clear();
            first_tag = line.split_inclusive(u8::is_ascii_whitespace).next().unwrap_or_default().to_vec();
            (first_line, has_moves) = (number, false);
        }
        has_moves |= !line.is_empty() && !line.starts_with(b"[");
        if game.len() <= LONGEST {
            game.extend(line.iter().chain(b"\n"));
        }
    }
    if !first_tag.is_empty() || has_moves { finish(&mut game, first_line, feed) } else { Ok(()) }
}

/// The tags speak of seats: the `Black` tag's player has every other token from the first, and whoever
/// says a colour takes it.
#[derive(Default)]
struct Seats {
    tokens: usize,
    are_swapped: bool,
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let mut seats = Seats::default();
    draft.flags.set_rule(Some(Rule::Standard));
    for (number, line) in (0..).zip(String::from_utf8_lossy(raw).lines()) {
        match tag(line) {
            Some((name, value)) => read_tag(&name, value, draft),
            None if line.starts_with('[') => {
                Err(Error::invalid(format!("{} is not a tag such as [Black \"name\"]", quoted(line))))
            }
            None => line.split_whitespace().try_for_each(|word| read_word(word, &mut seats, draft)),
        }
        .map_err(|error| error.at_line(number))?;
    }
    if seats.are_swapped {
        draft.texts.swap(0, 1);
        draft.flags.set_recorded(draft.flags.recorded().map(|result| result.swapped()));
    }
    Ok(())
}

fn read_tag(name: &str, value: &str, draft: &mut Draft) -> Result<()> {
    let known = if value.trim_matches(['?', '.']).is_empty() { "" } else { value };
    match name {
        "black" => draft.set_text(record::Detail::BlackPlayer, known),
        "white" => draft.set_text(record::Detail::WhitePlayer, known),
        "event" => draft.set_text(record::Detail::Event, known),
        "date" => draft.set_text(record::Detail::Date, known),
        "result" => draft.flags.set_recorded(fields::result(value)?),
        "gametype" => match value.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            ["61"] => {}
            ["61", size, ..] => draft.set_size(size.parse()?),
            _ => bail!("the game type {} is not gomoku, which is 61", quoted(value)),
        },
        _ => {}
    }
    Ok(())
}

fn read_word(word: &str, seats: &mut Seats, draft: &mut Draft) -> Result<()> {
    let word = word
        .split_once('.')
        .filter(|(number, _)| number.parse::<u32>().is_ok())
        .map_or(word, |(_, rest)| rest);
    match word {
        "" | "*" => return Ok(()),
        "1-0" | "0-1" | "1/2-1/2" => {
            draft.flags.set_recorded(draft.flags.recorded().or(fields::result(word)?));
            return Ok(());
        }
        "--" => {}
        _ if word.contains(|c: char| c.is_ascii_digit()) => draft.play(word.parse()?),
        _ => {
            let chosen: Colour = word
                .parse()
                .map_err(|_| Error::invalid(format!("{} is neither a move nor a colour", quoted(word))))?;
            seats.are_swapped = chosen != Colour::after(seats.tokens);
        }
    }
    seats.tokens += 1;
    Ok(())
}

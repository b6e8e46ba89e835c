//! `playok`: tags and numbered moves, much as in PGN.

use std::sync::Arc;

use super::{
    codec::{Codec, FileInfo, Reader},
    spellings::result_of,
};
use crate::{
    board::Colour,
    error::{Result, bail, quoted},
    formats::{
        feed::Feed,
        text::{LONGEST, Text, too_long},
    },
    record::{Detail, Draft},
    rules::{Outcome, Rule},
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

/// PlayOK's number for gomoku, with which the `GameType` tag starts.
const GOMOKU: &str = "61";

/// A line such as `[Black "name"]`.
struct Tag<'a> {
    /// In lower case.
    name: String,
    value: &'a str,
}

impl<'a> Tag<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let inside = line.trim().strip_prefix('[')?.strip_suffix(']')?;
        let (name, value) = inside.trim().split_once(char::is_whitespace)?;
        Some(Self { name: name.to_ascii_lowercase(), value: value.trim().trim_matches('"').trim() })
    }
}

/// Chess games have the same tags, and moves such as `d4 d5`; only the game type tells them apart.
fn looks_like(head: &str, _: &FileInfo) -> bool {
    let mut tags = head.lines().take(200).filter_map(Tag::read);
    tags.any(|tag| tag.name == "gametype" && tag.value.split(',').next() == Some(GOMOKU))
}

/// The lines of the game being read.
#[derive(Default)]
struct GameText {
    lines: Vec<u8>,
    first_line: u64,
    /// The start of its first tag, as `[Event `. Empty for text above the first game.
    first_tag: Vec<u8>,
    has_moves: bool,
}

impl GameText {
    /// The next game starts with a tag after the moves. If this one has no moves, it starts where the first
    /// tag comes again.
    fn is_ended_by(&self, line: &[u8]) -> bool {
        line.starts_with(b"[") && (self.has_moves || line.starts_with(&self.first_tag))
    }

    fn restart(&mut self, number: u64, first_line: &[u8]) {
        self.lines.clear();
        self.first_line = number;
        self.first_tag =
            first_line.split_inclusive(u8::is_ascii_whitespace).next().unwrap_or_default().into();
        self.has_moves = false;
    }

    fn push(&mut self, line: &[u8]) {
        self.has_moves |= !line.is_empty() && !line.starts_with(b"[");
        if self.lines.len() <= LONGEST {
            self.lines.extend(line);
            self.lines.push(b'\n');
        }
    }

    fn send(&self, feed: &mut dyn Feed) -> Result<()> {
        if self.lines.len() > LONGEST {
            return feed.bad_record(too_long("game").at_line(self.first_line));
        }
        feed.record(Some(self.first_line), &self.lines)
    }
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    let mut game = GameText { first_line: 1, ..GameText::default() };
    while let Some(line) = text.next_line(feed)? {
        let trimmed = line.bytes.trim_ascii();
        if game.is_ended_by(trimmed) {
            if !game.first_tag.is_empty() {
                game.send(feed)?;
            } else if game.has_moves {
                input.remark("passed over text above the first game", feed);
            }
            game.restart(line.number, trimmed);
        }
        game.push(trimmed);
    }
    if !game.first_tag.is_empty() || game.has_moves {
        game.send(feed)?;
    }
    Ok(())
}

/// The tags name seats, not colours. The seats take turns to say a word: a move, `--`, or, in a Swap2
/// opening, the colour that they choose.
struct Seats {
    /// The seat that says the next word, by the tag that names it.
    speaker: Colour,
    /// Whether the player of the `Black` tag ended up with the white stones.
    are_swapped: bool,
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let mut seats = Seats { speaker: Colour::Black, are_swapped: false };
    draft.flags.set_rule(Some(Rule::Standard));
    for (number, line) in (0..).zip(String::from_utf8_lossy(raw).lines()) {
        read_line(line, &mut seats, draft).map_err(|error| error.at_line(number))?;
    }
    if seats.are_swapped {
        draft.texts.swap(Detail::BlackPlayer as usize, Detail::WhitePlayer as usize);
        draft.flags.set_recorded(draft.flags.recorded().map(Outcome::swapped));
    }
    Ok(())
}

fn read_line(line: &str, seats: &mut Seats, draft: &mut Draft) -> Result<()> {
    if let Some(tag) = Tag::read(line) {
        return read_tag(&tag, draft);
    }
    if line.starts_with('[') {
        bail!("{} is not a tag such as [Black \"name\"]", quoted(line));
    }
    for word in line.split_whitespace() {
        read_word(without_move_number(word), seats, draft)?;
    }
    Ok(())
}

fn read_tag(tag: &Tag, draft: &mut Draft) -> Result<()> {
    let is_unknown = tag.value.trim_matches(['?', '.']).is_empty();
    let text = if is_unknown { "" } else { tag.value };
    match tag.name.as_str() {
        "black" => draft.set_text(Detail::BlackPlayer, text),
        "white" => draft.set_text(Detail::WhitePlayer, text),
        "event" => draft.set_text(Detail::Event, text),
        "date" => draft.set_text(Detail::Date, text),
        "result" => draft.flags.set_recorded(result_of(tag.value)?),
        "gametype" => read_game_type(tag.value, draft)?,
        _ => {}
    }
    Ok(())
}

/// Reads a value such as `61,15`: the game, and the size of its board.
fn read_game_type(value: &str, draft: &mut Draft) -> Result<()> {
    let mut parts = value.split(',').map(str::trim);
    if parts.next() != Some(GOMOKU) {
        bail!("the game type {} is not gomoku, which is {GOMOKU}", quoted(value));
    }
    if let Some(size) = parts.next() {
        draft.set_size(size.parse()?);
    }
    Ok(())
}

fn without_move_number(word: &str) -> &str {
    match word.split_once('.') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
        _ => word,
    }
}

fn read_word(word: &str, seats: &mut Seats, draft: &mut Draft) -> Result<()> {
    match word {
        "" | "*" => return Ok(()),
        "1-0" | "0-1" | "1/2-1/2" => {
            draft.flags.set_recorded(draft.flags.recorded().or(result_of(word)?));
            return Ok(());
        }
        // A seat says this while the other one places the stones of the opening. It is no pass.
        "--" => {}
        _ if word.contains(|c: char| c.is_ascii_digit()) => draft.play(word.parse()?),
        _ => {
            let Ok(chosen) = word.parse::<Colour>() else {
                bail!("{} is neither a move nor a colour", quoted(word));
            };
            seats.are_swapped = chosen != seats.speaker;
        }
    }
    seats.speaker = seats.speaker.other();
    Ok(())
}

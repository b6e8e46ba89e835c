//! `playok`: tags and numbered moves, much as in PGN.

use std::sync::Arc;

use super::{
    codec::{Codec, FileInfo, Reader},
    spellings::{result_of, termination_in},
};
use crate::{
    board::Colour,
    error::{Result, bail, quoted},
    formats::{
        feed::Feed,
        text::{LONGEST, Text, too_long},
    },
    record::{Detail, Draft, Entry, Termination},
    rules::{Outcome, Rule},
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

/// PlayOK's numbers for gomoku, with which the `GameType` tag starts. The second is played with Swap2, and there an
/// overline wins nothing. Whether it does in the first is not known.
const GOMOKU: [&str; 2] = ["60", "61"];

/// A line such as `[Black "name"]`.
struct Tag<'a> {
    name: &'a str,
    value: &'a str,
}

impl<'a> Tag<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let inside = line.trim().strip_prefix('[')?.strip_suffix(']')?;
        let (name, value) = inside.trim().split_once(char::is_whitespace)?;
        Some(Self { name, value: value.trim().trim_matches('"').trim() })
    }
}

/// Chess games have the same tags, and moves such as `d4 d5`; only the game type tells them apart.
fn looks_like(head: &str, _: &FileInfo) -> bool {
    let mut tags = head.lines().take(200).filter_map(Tag::read);
    tags.any(|tag| {
        tag.name.eq_ignore_ascii_case("gametype")
            && GOMOKU.iter().any(|&number| tag.value.split(',').next() == Some(number))
    })
}

/// Whether a text starts with tags, as chess games do and the lists of results that match managers write.
pub(crate) fn looks_like_pgn(head: &str) -> bool {
    let lines = head.lines().filter(|line| !line.trim().is_empty()).take(30);
    lines.map_while(Tag::read).any(|tag| tag.name.eq_ignore_ascii_case("result"))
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
struct Seats<'a> {
    /// The seat that says the next word, by the tag that names it.
    speaker: Colour,
    /// Whether the player of the `Black` tag ended up with the white stones.
    are_swapped: bool,
    /// The tags that are kept as they are. Those of a seat, such as `BlackElo`, go with its player.
    tags: Vec<Tag<'a>>,
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    let mut seats = Seats { speaker: Colour::Black, are_swapped: false, tags: Vec::new() };
    draft.flags.set_rule(Some(Rule::Standard));
    for (number, line) in (0..).zip(text.lines()) {
        read_line(line, &mut seats, draft).map_err(|error| error.at_line(number))?;
    }
    if seats.are_swapped {
        draft.texts.swap(Detail::BlackPlayer as usize, Detail::WhitePlayer as usize);
        draft.flags.set_recorded(draft.flags.recorded().map(Outcome::swapped));
    }
    for Tag { name, value } in seats.tags {
        match name.split_at_checked("Black".len()).filter(|_| seats.are_swapped) {
            Some(("Black", rest)) => draft.entries.push_tag(&format!("White{rest}"), value),
            Some(("White", rest)) => draft.entries.push_tag(&format!("Black{rest}"), value),
            _ => draft.entries.push_tag(name, value),
        }
    }
    Ok(())
}

fn read_line<'a>(line: &'a str, seats: &mut Seats<'a>, draft: &mut Draft) -> Result<()> {
    if let Some(tag) = Tag::read(line) {
        return read_tag(tag, seats, draft);
    }
    if line.starts_with('[') {
        bail!("{} is not a tag such as [Black \"name\"]", quoted(line));
    }
    for word in line.split_whitespace() {
        read_word(without_move_number(word), seats, draft)?;
    }
    Ok(())
}

fn read_tag<'a>(tag: Tag<'a>, seats: &mut Seats<'a>, draft: &mut Draft) -> Result<()> {
    let is_unknown = tag.value.trim_matches(['?', '.']).is_empty();
    let text = if is_unknown { "" } else { tag.value };
    match tag.name.to_ascii_lowercase().as_str() {
        "black" => draft.set_text(Detail::BlackPlayer, text),
        "white" => draft.set_text(Detail::WhitePlayer, text),
        "event" => draft.set_text(Detail::Event, text),
        "date" => draft.set_text(Detail::Date, text),
        "result" => draft.flags.set_recorded(result_of(tag.value)?),
        _ if is_unknown => {}
        name => {
            if name == "gametype" {
                read_game_type(tag.value, draft)?;
            } else if name == "termination" {
                draft.facts.set_termination(termination_in(text).or(Some(Termination::Other)));
            }
            seats.tags.push(tag);
        }
    }
    Ok(())
}

/// Reads a value such as `61,15`: the game, and the size of its board.
fn read_game_type(value: &str, draft: &mut Draft) -> Result<()> {
    let mut parts = value.split(',').map(str::trim);
    let number = parts.next().unwrap_or_default();
    if !GOMOKU.contains(&number) {
        bail!("the game type {} is not gomoku, which is 60 or 61", quoted(value));
    }
    draft.flags.set_rule((number == GOMOKU[1]).then_some(Rule::Standard));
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
            draft.entries.push(draft.moves.len(), Entry::Mark("choice", chosen.name()));
        }
    }
    seats.speaker = seats.speaker.other();
    Ok(())
}

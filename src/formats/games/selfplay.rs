//! `bin` and `binpack`: the self-play data of c-gomoku-cli and Rapfi. Both are little-endian, with bit
//! fields from the lowest bit. Neither marks where a record starts, so reading ends at a bad header.
//!
//! A record is a header, then stones of two bytes each, and in `binpack` then entries of four bytes: the
//! candidates that the engine weighed for each further move.

use std::{
    io::{BufRead, Read},
    sync::Arc,
};

use super::{
    binary::{buffered, read_exactly},
    codec::{Codec, Reader},
};
use crate::{
    board::{Colour, Size},
    error::{Result, bail},
    formats::feed::Feed,
    record::Draft,
    rules::{Move, Outcome, Rule},
};

pub(super) const POSITIONS_CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Stream(|stream, feed| read(Layout::Positions, stream, feed)),
    encoder: None,
};

pub(super) const GAMES_CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Stream(|stream, feed| read(Layout::Games, stream, feed)),
    encoder: None,
};

/// How Rapfi writes a pass among the stones.
const PASS: u16 = u16::MAX;

/// The `width` bits of `word` from bit `first` on.
fn bits(word: u32, first: u32, width: u32) -> u32 {
    word >> first & ((1 << width) - 1)
}

/// The word at byte `at`; 0 if `raw` is too short.
fn word_at(raw: &[u8], at: usize) -> u32 {
    raw.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

#[derive(Clone, Copy)]
enum Layout {
    /// `bin`
    Positions,
    /// `binpack`
    Games,
}

impl Layout {
    fn header_bytes(self) -> usize {
        match self {
            Self::Positions => 4,
            Self::Games => 8,
        }
    }

    fn header(self, raw: &[u8]) -> Header {
        let word = word_at(raw, 0);
        match self {
            Self::Positions => Header {
                result: bits(word, 0, 2),
                stones: bits(word, 2, 9) as usize,
                size: bits(word, 11, 5),
                rule: bits(word, 16, 3),
                entries: 0,
            },
            Self::Games => Header {
                size: bits(word, 0, 5),
                rule: bits(word, 5, 3),
                result: bits(word, 8, 4),
                stones: bits(word, 22, 10) as usize,
                entries: bits(word_at(raw, 4), 14, 18) as usize,
            },
        }
    }
}

/// What the headers of both layouts say.
struct Header {
    size: u32,
    /// Gomocup's number for it.
    rule: u32,
    /// 0 for a loss, 1 for a draw and 2 for a win, of the side that moves after the stones.
    result: u32,
    stones: usize,
    entries: usize,
}

impl Header {
    fn is_plausible(&self) -> bool {
        self.size >= 5
            && matches!(self.rule, 0 | 1 | 4)
            && self.result <= 2
            && self.stones <= 2 * (self.size * self.size) as usize
    }

    fn outcome(&self, side_to_move: Colour) -> Outcome {
        match self.result {
            0 => side_to_move.other().into(),
            1 => Outcome::Draw,
            _ => side_to_move.into(),
        }
    }
}

/// One candidate for a move, in `binpack`.
#[derive(Clone, Copy)]
struct Entry(u32);

impl Entry {
    /// Of the candidates for a move, the one marked as first was played.
    fn was_played(self) -> bool {
        bits(self.0, 0, 1) == 1
    }

    /// The code of its point, or [`PASS`].
    fn code(self) -> u16 {
        let is_pass = bits(self.0, 3, 1) == 1;
        if is_pass { PASS } else { bits(self.0, 6, 10) as u16 }
    }
}

fn stone_codes(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

/// Whether a file starts as the positions of a `bin` file do.
pub(crate) fn looks_like_positions(start: &[u8]) -> bool {
    let header = Layout::Positions.header(start);
    let body = start.get(Layout::Positions.header_bytes()..).unwrap_or_default();
    header.is_plausible() && stone_codes(body).take(header.stones).all(|code| code < 1024 || code == PASS)
}

fn read(layout: Layout, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(move |raw, draft| parse(layout, raw, draft)));
    let stream = &mut buffered(stream);
    let header_bytes = layout.header_bytes();
    let mut raw = Vec::new();
    let mut offset = 0;
    while !stream.fill_buf()?.is_empty() {
        raw.resize(header_bytes, 0);
        read_exactly(stream, &mut raw, "its last record")?;
        let header = layout.header(&raw);
        if !header.is_plausible() {
            let Header { size, rule, result, .. } = header;
            bail!(
                "no self-play record starts at byte {offset}: it would have size {size}, rule {rule} and result {result}"
            );
        }
        raw.resize(header_bytes + 2 * header.stones + 4 * header.entries, 0);
        read_exactly(stream, &mut raw[header_bytes..], "its last record")?;
        feed.record(None, &raw)?;
        offset += raw.len();
    }
    Ok(())
}

fn parse(layout: Layout, raw: &[u8], draft: &mut Draft) -> Result<()> {
    let header = layout.header(raw);
    draft.set_size(Size::new(header.size as usize, header.size as usize)?);
    draft.flags.set_rule(Rule::from_gomocup(header.rule));
    let (stones, entries) = raw[layout.header_bytes()..].split_at(2 * header.stones);
    for code in stone_codes(stones) {
        play(code, draft);
    }
    draft.flags.set_recorded(Some(header.outcome(draft.to_move())));
    for &bytes in entries.as_chunks().0 {
        let entry = Entry(u32::from_le_bytes(bytes));
        if entry.was_played() {
            play(entry.code(), draft);
        }
    }
    Ok(())
}

/// A point's code has its row in the low five bits, and its column above them.
#[inline]
fn play(code: u16, draft: &mut Draft) {
    if code == PASS {
        draft.moves.push(Move::pass(draft.to_move()));
    } else {
        draft.play(draft.size.move_at((code & 31).into(), (code >> 5).into()));
    }
}

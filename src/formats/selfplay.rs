//! `bin` and `binpack`: the self-play data of c-gomoku-cli and Rapfi. Both are little-endian, with bit
//! fields from the lowest bit. Neither marks where a record starts, so reading ends at a bad header.

use std::{
    io::{BufRead, BufReader, Read},
    sync::Arc,
};

use super::{Feed, npy::read_whole};
use crate::{
    board::{Colour, Size},
    error::{Result, bail},
    record::Draft,
    rules::{Move, Outcome, Rule},
};

fn bits(word: u32, first: u32, width: u32) -> u32 {
    word >> first & ((1 << width) - 1)
}

fn word(raw: &[u8], at: usize) -> u32 {
    raw.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// What both headers say.
struct Header {
    size: u32,
    rule: u32,
    /// For the side to move after `stones`.
    result: u32,
    /// The stones that follow the header, two bytes each.
    stones: usize,
    /// The entries after those, four bytes each.
    entries: usize,
}

impl Header {
    fn of_position(raw: &[u8]) -> Self {
        let word = word(raw, 0);
        Self {
            result: bits(word, 0, 2),
            stones: bits(word, 2, 9) as usize,
            size: bits(word, 11, 5),
            rule: bits(word, 16, 3),
            entries: 0,
        }
    }

    fn of_game(raw: &[u8]) -> Self {
        let (first, entries) = (word(raw, 0), bits(word(raw, 4), 14, 18) as usize);
        Self {
            size: bits(first, 0, 5),
            rule: bits(first, 5, 3),
            result: bits(first, 8, 4),
            stones: bits(first, 22, 10) as usize,
            entries,
        }
    }

    fn is_plausible(&self) -> bool {
        self.size >= 5
            && matches!(self.rule, 0 | 1 | 4)
            && self.result <= 2
            && self.stones <= 2 * (self.size * self.size) as usize
    }
}

pub(super) fn read_positions(stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
    read(stream, 4, Header::of_position, feed)
}

pub(super) fn read_games(stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
    read(stream, 8, Header::of_game, feed)
}

fn read(
    stream: &mut dyn Read,
    header_bytes: usize,
    header_of: fn(&[u8]) -> Header,
    feed: &mut dyn Feed,
) -> Result<()> {
    feed.parse_with(Arc::new(move |raw, draft| parse(&header_of(raw), &raw[header_bytes..], draft)));
    let (stream, mut raw, mut offset) = (&mut BufReader::with_capacity(1 << 16, stream), Vec::new(), 0);
    while !stream.fill_buf()?.is_empty() {
        raw.resize(header_bytes, 0);
        read_whole(stream, &mut raw, "its last record")?;
        let header = header_of(&raw);
        if !header.is_plausible() {
            let Header { size, rule, result, .. } = header;
            bail!(
                "no self-play record starts at byte {offset}: it would have size {size}, rule {rule} and result {result}"
            );
        }
        raw.resize(header_bytes + 2 * header.stones + 4 * header.entries, 0);
        read_whole(stream, &mut raw[header_bytes..], "its last record")?;
        feed.record(None, &raw)?;
        offset += raw.len();
    }
    Ok(())
}

/// Whether a file that is named `.bin` starts as self-play data does; many other files have that name.
pub(super) fn looks_like_positions(start: &[u8]) -> bool {
    let header = Header::of_position(start);
    let stones = start.get(4..).unwrap_or_default().as_chunks().0.iter().take(header.stones);
    header.is_plausible()
        && stones.map(|&stone| u16::from_le_bytes(stone)).all(|stone| stone < 1024 || stone == PASS)
}

/// How Rapfi writes a pass among the stones.
const PASS: u16 = u16::MAX;

fn parse(header: &Header, body: &[u8], draft: &mut Draft) -> Result<()> {
    draft.set_size(Size::new(header.size as usize, header.size as usize)?);
    draft.flags.set_rule(Rule::from_gomocup(header.rule));
    let mover = Outcome::from(Colour::after(header.stones));
    draft.flags.set_recorded(Some([mover.swapped(), Outcome::Draw, mover][header.result as usize]));
    let (stones, entries) = body.split_at(2 * header.stones);
    let stones = stones
        .as_chunks()
        .0
        .iter()
        .map(|&stone| Some(u16::from_le_bytes(stone)).filter(|&stone| stone != PASS).map(u32::from));
    // Of the candidates for a move, the one marked first was played.
    let played = entries
        .as_chunks()
        .0
        .iter()
        .map(|&entry| u32::from_le_bytes(entry))
        .filter(|&entry| bits(entry, 0, 1) == 1);
    for point in stones.chain(played.map(|entry| (bits(entry, 3, 1) == 0).then(|| bits(entry, 6, 10)))) {
        match point {
            Some(point) => draft.play(draft.size.move_at((point & 31).into(), (point >> 5).into())),
            None => draft.moves.push(Move::pass(draft.to_move())),
        }
    }
    Ok(())
}

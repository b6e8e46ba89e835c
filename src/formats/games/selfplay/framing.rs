//! What `bin` and `binpack` share. Both are little-endian, with bit fields from the lowest bit. Neither marks
//! where a record starts, so reading ends at a bad header.
//!
//! A record is a header, then stones of two bytes each, and in `binpack` then entries of four bytes.

use std::io::{BufRead, Read};

use super::sample::{outcome_of_code, result_code};
use crate::{
    board::{Colour, Point, Size},
    error::{Error, ErrorKind, Hint, Result, bail},
    formats::{
        feed::Feed,
        games::{
            binary::{buffered, read_exactly},
            playing_order::{check_in_turn, check_on_board},
        },
    },
    record::{Draft, RawRecord},
    rules::{Move, Rule},
};

/// How Rapfi writes a pass among the stones.
pub(super) const PASS: u16 = u16::MAX;

/// The `width` bits of `word` from bit `first` on.
pub(super) fn bits(word: u32, first: u32, width: u32) -> u32 {
    word >> first & ((1 << width) - 1)
}

/// The word at byte `at`; 0 if `raw` is too short.
pub(super) fn word_at(raw: &[u8], at: usize) -> u32 {
    raw.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// What the headers of both formats say.
pub(super) struct Header {
    pub size: u32,
    /// Gomocup's number for it.
    pub rule: u32,
    /// 0 for a loss, 1 for a draw and 2 for a win, of the side that moves after the stones.
    pub result: u32,
    pub stones: usize,
    pub entries: usize,
}

impl Header {
    pub fn is_plausible(&self) -> bool {
        self.size >= 5
            && matches!(self.rule, 0 | 1 | 4)
            && self.result <= 2
            && self.stones <= 2 * (self.size * self.size) as usize
    }

    /// The header of `record` after so many `stones`, or why `format` cannot hold it.
    pub fn of(record: &RawRecord, stones: usize, format: &str) -> Result<Self> {
        check_in_turn(record, format)?;
        check_on_board(record, format)?;
        let size = record.size();
        if size.rows() != size.cols() || !(5..32).contains(&size.rows()) {
            bail!(Refused, "{format} cannot hold a {size} board, only square ones from 5x5 to 31x31");
        }
        if record.moves.len() > 2 * size.area() {
            bail!(Refused, "{format} cannot hold twice as many moves as the board has points");
        }
        let Some(rule) = record.flags.rule() else {
            let cause = format!("{format} cannot hold a record without a rule");
            return Err(Error::new(ErrorKind::Refused, cause).with_hint(Hint::Rule(None)));
        };
        let Some(rule) = [0, 1, 4].into_iter().find(|&number| Rule::from_gomocup(number) == Some(rule))
        else {
            bail!(Refused, "{format} cannot hold a game of caro");
        };
        let result = result_code(record, Colour::after(stones), format)?;
        Ok(Self { size: size.rows() as u32, rule, result, stones, entries: 0 })
    }

    /// Gives `draft` the board, the `stones` and the result.
    pub fn start(&self, stones: &[u8], draft: &mut Draft) -> Result<()> {
        draft.set_size(Size::new(self.size as usize, self.size as usize)?);
        draft.flags.set_rule(Rule::from_gomocup(self.rule));
        for code in stone_codes(stones) {
            play(code, draft);
        }
        draft.flags.set_recorded(Some(outcome_of_code(self.result, draft.to_move())));
        Ok(())
    }
}

pub(super) fn stone_codes(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

/// Gives `feed` each record, of which `header_of` reads the first `header_bytes`.
pub(super) fn split(
    stream: &mut dyn Read,
    header_bytes: usize,
    header_of: impl Fn(&[u8]) -> Header,
    feed: &mut dyn Feed,
) -> Result<()> {
    let stream = &mut buffered(stream);
    let mut raw = Vec::new();
    let mut offset = 0;
    while !stream.fill_buf()?.is_empty() {
        raw.resize(header_bytes, 0);
        read_exactly(stream, &mut raw, "its last record")?;
        let header = header_of(&raw);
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

/// A point's code has its row in the low five bits, and its column above them.
#[inline]
pub(super) fn point_of(code: u16, size: Size) -> Point {
    size.move_at((code & 31).into(), (code >> 5).into())
}

/// The code of a point of the board, or of a pass.
pub(super) fn code_of(point: Option<Point>, size: Size) -> u16 {
    point.map_or(PASS, |point| u16::from(point.col) << 5 | size.row(point) as u16)
}

#[inline]
pub(super) fn play(code: u16, draft: &mut Draft) {
    if code == PASS {
        draft.moves.push(Move::pass(draft.to_move()));
    } else {
        draft.play(point_of(code, draft.size));
    }
}

pub(super) fn write_stones(stones: &[Move], size: Size, out: &mut Vec<u8>) {
    out.extend(stones.iter().flat_map(|stone| code_of(stone.point(), size).to_le_bytes()));
}

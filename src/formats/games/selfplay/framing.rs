//! What `bin` and `binpack` share. Both are little-endian, with bit fields from the lowest bit.
//!
//! One record that Rapfi's reader does not take costs its user the whole data set, so no such record is written.
//!
//! A record is a header, then stones of two bytes each, and in `binpack` then entries of four bytes.

use super::sample::{outcome_of_code, result_code};
use crate::{
    board::{Colour, Point, Size, Symmetry},
    error::{Error, ErrorKind, Hint, Result, bail},
    formats::games::playing_order::{check_in_turn, check_on_board},
    record::{Candidate, Draft, RawRecord},
    rules::{Move, Rule},
};

/// The sides of the boards that Rapfi plays on, and so of those that are written.
const SIDES: std::ops::RangeInclusive<usize> = 5..=22;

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
    pub fn check(&self) -> Result<()> {
        let &Self { size, rule, result, stones, .. } = self;
        if size < 5 || !matches!(rule, 0 | 1 | 4) || result > 2 || stones > 2 * (size * size) as usize {
            bail!("it would have size {size}, rule {rule}, result {result} and {stones} stones");
        }
        Ok(())
    }

    pub fn is_on_board(&self, code: u16) -> bool {
        u32::from(code & 31) < self.size && u32::from(code >> 5) < self.size
    }

    /// Makes sure that each of the `stones` is a pass, or has a point of the board to itself.
    pub fn check_stones(&self, stones: &[u8]) -> Result<()> {
        let mut taken = Taken::default();
        for (number, code) in (1..).zip(stone_codes(stones)).filter(|&(_, code)| code != PASS) {
            if !self.is_on_board(code) {
                bail!("its stone {number} is off the board");
            }
            if !taken.take(code) {
                bail!("its stone {number} is on a taken point");
            }
        }
        Ok(())
    }

    /// The header of `record` after so many `stones`, or why `format` cannot hold it.
    pub fn of(record: &RawRecord, stones: usize, format: &str) -> Result<Self> {
        check_in_turn(record, format)?;
        check_on_board(record, format)?;
        let size = record.size();
        if size.rows() != size.cols() || !SIDES.contains(&size.rows()) {
            bail!(Refused, "{format} cannot hold a {size} board, only square ones from 5x5 to 22x22");
        }
        let mut taken = Taken::default();
        if !record
            .moves
            .iter()
            .filter_map(|stone| stone.point())
            .all(|point| taken.take(code_of(Some(point), size)))
        {
            bail!(Refused, "{format} cannot hold a move on a taken point; use jsonl");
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

/// A set of points, by their codes.
#[derive(Default)]
struct Taken([u32; 32]);

impl Taken {
    /// Adds a point of the board, and returns whether it was free.
    fn take(&mut self, code: u16) -> bool {
        let (column, bit) = (&mut self.0[usize::from(code >> 5)], 1 << (code & 31));
        let was_free = *column & bit == 0;
        *column |= bit;
        was_free
    }
}

fn stone_codes(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)
}

/// Refuses a sample unless it has a move, and that is a pass or on a free point.
pub(super) fn check_next_move(record: &RawRecord, next: Option<&Candidate>, format: &str) -> Result<()> {
    match next.map(|next| next.point) {
        None => bail!(Refused, "{format} cannot hold a sample without a move; use jsonl"),
        Some(Some(point)) if is_taken(point, record.moves) => {
            bail!(Refused, "{format} cannot hold a move on a taken point; use jsonl")
        }
        Some(_) => Ok(()),
    }
}

pub(super) fn is_taken(point: Point, moves: &[Move]) -> bool {
    moves.iter().any(|stone| stone.point() == Some(point))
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

pub(super) fn write_stones(stones: &[Move], size: Size, turn: Symmetry, out: &mut Vec<u8>) {
    out.extend(stones.iter().flat_map(|stone| code_of(stone.turned(size, turn).point(), size).to_le_bytes()));
}

//! The quick way through boards as programs write them: rows of one length, of `x`, `o` and `.` or of `0`, `1` and `2`,
//! with a space between any two cells or between none.

use memchr::memchr;

use crate::{
    board::{Colour, Size, ones},
    kernel::Kernel,
    record::Draft,
    rules::Move,
};

/// The first `rows` lines of a text, if they are such a board.
#[derive(Clone, Copy)]
pub(super) struct PlainBoard {
    pub size: Size,
    /// The bytes of a row, with its line end.
    line_length: usize,
    is_spaced: bool,
}

impl PlainBoard {
    /// Smaller ones could be taken for numbers.
    const LEAST_SIDE: usize = 4;

    /// The shape that `rows` lines would have, going by the first.
    #[inline]
    pub fn expected(text: &[u8], rows: impl FnOnce(usize) -> usize) -> Option<Self> {
        let length = memchr(b'\n', text)?;
        let is_spaced = text.get(1) == Some(&b' ');
        let cols = if is_spaced { length.div_ceil(2) } else { length };
        let rows = rows(length + 1);
        let fits = |side| (Self::LEAST_SIDE..=Size::MAX).contains(&side);
        (fits(rows) && fits(cols)).then(|| Self {
            size: Size::of(rows as u8, cols as u8),
            line_length: length + 1,
            is_spaced,
        })
    }

    /// Its bytes, without the last line end.
    pub fn length(self) -> usize {
        self.size.rows() * self.line_length - 1
    }

    /// Whether `text` has just this shape. Calls `stones` with the start of each 64 bytes, and a bit for each stone of
    /// either colour there.
    #[inline]
    fn read(self, text: &[u8], mut stones: impl FnMut(usize, [u64; 2])) -> bool {
        let symbols = if text.first().is_some_and(u8::is_ascii_digit) { *b"12120 " } else { *b"xoXO. " };
        let mut cells = 0;
        let mut spaces = 0;
        let mut has_neighbours = false;
        let mut last_cell = 0;
        Kernel::best().find_bytes(
            text,
            symbols,
            |start, [black, white, large_black, large_white, empty, space]| {
                let black = black | large_black;
                let white = white | large_white;
                let all = black | white | empty;
                cells += all.count_ones() as usize;
                spaces += space.count_ones() as usize;
                has_neighbours |= all & (all << 1 | last_cell) != 0;
                last_cell = all >> 63;
                stones(start, [black, white]);
            },
        );
        let rows_end = (1..self.size.rows()).all(|row| text.get(row * self.line_length - 1) == Some(&b'\n'));
        let has_only_those =
            cells + spaces + self.size.rows() - 1 == text.len() && text.len() == self.length();
        rows_end && has_only_those && cells == self.size.area() && !(self.is_spaced && has_neighbours)
    }

    #[inline]
    pub fn is_shape_of(self, text: &[u8]) -> bool {
        self.read(text, |_, _| {})
    }
}

/// Makes `draft` the position in `raw`, if that is a plain board of the right size. Otherwise it stays as it was.
#[inline]
pub(super) fn parse(raw: &[u8], draft: &mut Draft) -> bool {
    let board = PlainBoard::expected(raw, |line_length| (raw.len() + 1) / line_length);
    let is_expected = |board: &PlainBoard| draft.given_size().is_none_or(|size| size == board.size);
    let Some(board) = board.filter(is_expected) else { return false };
    let before = draft.moves.len();
    // A multiplication that stands in for a division, and is exact for the bytes of any board.
    let reciprocal = (1_usize << 24).div_ceil(board.line_length);
    let is_plain = board.read(raw, |start, [black, white]| {
        for bit in ones(black | white) {
            let at = start + bit as usize;
            let row = (at * reciprocal) >> 24;
            let col = at.wrapping_sub(row * board.line_length) >> u8::from(board.is_spaced);
            let colour = if white >> bit & 1 == 0 { Colour::Black } else { Colour::White };
            draft.moves.push(Move::set_up(colour, board.size.at(row.min(board.size.rows()), col)));
        }
    });
    if is_plain {
        draft.set_size(board.size)
    } else {
        draft.moves.truncate(before)
    }
    draft.is_setup_checked = is_plain;
    is_plain
}

//! Finding where each board starts and ends.

use std::{io::BufRead, iter};

use super::{
    blanks::Blanks,
    cells::{Whites, plain_digits},
    layout::{Layout, lone_number},
    line::{LineKind, is_frame, row_width},
    plain::PlainBoard,
    value::is_list_of_rows,
};
use crate::{
    board::Size,
    error::{Error, ErrorKind, Hint, Result, bail},
    formats::{
        feed::Feed,
        text::{LONGEST, Text},
    },
};

/// Gives `feed` the rows of each board as a record.
pub(super) fn split(text: &mut Text, layout: Layout, feed: &mut dyn Feed) -> Result<()> {
    let mut splitter = Splitter {
        layout,
        board: BoardText::default(),
        boards: 0,
        rows_above: 0,
        count_line: None,
        blank_lines: 0,
        has_titles: false,
        square_above: None,
        stated_side: None,
    };
    loop {
        splitter.take_plain_board(text, feed)?;
        let Some(line) = text.next_line(feed)? else { break };
        let content = String::from_utf8_lossy(line.bytes);
        if splitter.board.rows == 0 && is_list_of_rows(&content) {
            feed.record(Some(line.number), line.bytes)?;
            splitter.boards += 1;
        } else {
            splitter.read_line(line.number, &layout.blanks.fill(&content), feed)?;
        }
    }
    splitter.finish(feed)
}

/// The rows of the board being read.
#[derive(Default)]
struct BoardText {
    /// The rows, with other lines left in as blanks so that errors can count them.
    raw: Vec<u8>,
    first_line: u64,
    last_line: u64,
    rows: usize,
    /// The width of the first row.
    width: usize,
    whites: Whites,
}

impl BoardText {
    fn push(&mut self, number: u64, row: &str) {
        if self.rows == 0 {
            self.first_line = number;
            self.last_line = number;
            self.width = row_width(row).unwrap_or(0);
        }
        if self.rows <= Size::MAX && self.raw.len() < LONGEST {
            let line_ends = (number - self.last_line).min(1000) as usize;
            self.raw.extend(iter::repeat_n(b'\n', line_ends));
            self.raw.extend(row.as_bytes());
        }
        self.rows += 1;
        self.last_line = number;
    }

    fn check_height(&self, expected: Option<usize>) -> Result<()> {
        let rows = self.rows;
        if let Some(expected) = expected
            && rows != expected
        {
            bail!("this board has {rows} rows, but should have {expected}");
        }
        if rows > Size::MAX {
            let cause = format!("this board has {rows} rows, over the limit of {}", Size::MAX);
            return Err(Error::new(ErrorKind::Limit, cause).with_hint(Hint::SeveralBoards));
        }
        Ok(())
    }
}

struct Splitter {
    layout: Layout,
    board: BoardText,
    /// The boards that have ended.
    boards: u64,
    /// The rows of the last of those.
    rows_above: usize,
    /// The line that gives the number of boards, once it has been passed.
    count_line: Option<u64>,
    /// The blank lines since the last other one.
    blank_lines: usize,
    has_titles: bool,
    /// The side of the board before, if it was square and no title has come since.
    square_above: Option<usize>,
    /// What the size line of the current board says.
    stated_side: Option<usize>,
}

impl Splitter {
    /// Takes at once what would otherwise be as many rows as the board before had.
    #[inline]
    fn take_plain_board(&mut self, text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
        while self.board.rows == 0 && self.layout.blanks == Blanks::None {
            let line = text.line();
            let rest = text.fill_buf()?;
            let Some(plain) = PlainBoard::expected(rest, |_| self.rows_above) else { break };
            let length = plain.length();
            self.board.width = plain.size.cols();
            let may_be_whole = self.known_height().is_none_or(|rows| rows == self.rows_above);
            if !may_be_whole || rest.get(length) != Some(&b'\n') || !plain.is_shape_of(&rest[..length]) {
                break;
            }
            self.board.raw.extend_from_slice(&rest[..length]);
            self.board.rows = self.rows_above;
            self.board.first_line = line;
            self.board.last_line = line + self.rows_above as u64 - 1;
            self.blank_lines = 0;
            text.consume_lines(length + 1, self.rows_above as u64);
            if self.known_height().is_some() {
                self.end_board(None, feed)?;
            }
        }
        Ok(())
    }

    fn read_line(&mut self, number: u64, line: &str, feed: &mut dyn Feed) -> Result<()> {
        let kind =
            if self.layout.has_frames && is_frame(line) { LineKind::Ruler } else { LineKind::of(line) };
        self.blank_lines = if kind == LineKind::Blank { self.blank_lines + 1 } else { 0 };
        let is_count_due = self.layout.board_count.is_some() && self.count_line.is_none();
        let ends_board = match kind {
            LineKind::Blank => self.blank_lines >= self.layout.blank_lines_between_boards,
            _ if is_count_due => {
                self.count_line = Some(number);
                false
            }
            _ if self.is_size_line(line) => {
                self.end_board(self.known_height(), feed)?;
                self.stated_side = lone_number(line);
                false
            }
            LineKind::Ruler => !is_frame(line),
            LineKind::Title if self.allows_title(line) => {
                self.has_titles = true;
                true
            }
            LineKind::Title | LineKind::Row => {
                self.board.push(number, &plain_digits(line));
                self.board.whites.see(line);
                Some(self.board.rows) == self.known_height()
            }
        };
        if ends_board {
            self.end_board(self.known_height(), feed)?;
        }
        if matches!(kind, LineKind::Title | LineKind::Ruler) && self.board.rows == 0 {
            self.square_above = None;
        }
        Ok(())
    }

    fn is_size_line(&self, line: &str) -> bool {
        self.layout.has_size_lines && lone_number(line).is_some_and(|side| side < 100)
    }

    /// Words in the midst of a board are a broken row, unless the board is square or they are a comment.
    fn allows_title(&self, line: &str) -> bool {
        self.board.rows == 0 || self.board.rows == self.board.width || line.starts_with("# ")
    }

    /// The rows that a board must have. Boards below a count are square.
    fn known_height(&self) -> Option<usize> {
        match self.layout.size {
            Some(size) => Some(size.rows()),
            None => self.stated_side.or(self.layout.board_count.is_some().then_some(self.board.width)),
        }
    }

    fn end_board(&mut self, expected_height: Option<usize>, feed: &mut dyn Feed) -> Result<()> {
        let board = &mut self.board;
        if board.rows == 0 {
            return Ok(());
        }
        match board.check_height(expected_height).and(std::mem::take(&mut board.whites).check()) {
            Ok(()) => feed.record(Some(board.first_line), &board.raw)?,
            Err(error) => feed.bad_record(error.at_line(board.first_line))?,
        }
        self.boards += 1;
        self.rows_above = board.rows;
        self.square_above = (board.rows == board.width).then_some(board.rows);
        board.rows = 0;
        board.raw.clear();
        Ok(())
    }

    fn finish(mut self, feed: &mut dyn Feed) -> Result<()> {
        // A file that ends partway down a board like the one before has been cut.
        let height_if_cut =
            self.square_above.filter(|&side| side == self.board.width && self.board.rows < side);
        self.end_board(self.known_height().or(height_if_cut), feed)?;
        if let Some(count) = self.layout.board_count
            && count != self.boards
        {
            let cause = format!("this line promises {count} boards, but {} follow", self.boards);
            return Err(Error::invalid(cause).at_line(self.count_line.unwrap_or(1)));
        }
        if self.boards == 0 && self.has_titles {
            bail!("found no rows of 0, 1 and 2, or of x, o and dots");
        }
        Ok(())
    }
}

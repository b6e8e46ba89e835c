//! `grid`: boards as rows of cells. It covers diagrams, Baekjoon 2615, POJ 1970 and the cờ caro exercise.

mod caro;
mod line;

use std::sync::Arc;

pub(super) use self::caro::starts_with_size;
use self::line::{Kind, Row};
use super::{
    Feed, Hints,
    text::{LONGEST, Text},
};
use crate::{
    board::{Colour, Size},
    error::{Error, Result, bail, quoted},
    record::{Draft, RawRecord},
    rules::Move,
};

pub(super) fn looks_like(head: &str, is_named: bool) -> bool {
    let lines: Vec<&str> = head.lines().filter(|line| Kind::of(line) != Kind::Blank).take(100).collect();
    let widths =
        || lines.iter().filter(|line| Kind::of(line) == Kind::Row).filter_map(|line| Row::width(line));
    let rows = widths().count();
    if is_named {
        return rows > 0 && 3 * rows >= lines.len() || rows >= 5 || caro::is_exercise(head, false);
    }
    // In a folder, a column of digits or a rule of dashes is more likely part of a log.
    let alike = widths().filter(|&width| width >= 3 && Some(width) == widths().next()).count();
    alike >= 3 && 2 * rows > lines.len() || caro::is_exercise(head, false) && lines.len() > 2 && rows > 0
}

/// The rows of the board being read.
struct Framer<'a> {
    feed: &'a mut dyn Feed,
    /// The board's lines, with other lines left in as blanks so that errors can count them.
    raw: Vec<u8>,
    first_line: u64,
    last_line: u64,
    rows: usize,
    width: usize,
    boards: u64,
    /// The side of the board before, if it was square and no title has come since.
    square_above: Option<usize>,
}

impl Framer<'_> {
    fn push(&mut self, number: u64, line: &str) {
        if self.rows == 0 {
            (self.first_line, self.last_line, self.width) = (number, number, Row::width(line).unwrap_or(0));
        }
        if self.rows <= Size::MAX && self.raw.len() < LONGEST {
            self.raw.extend(std::iter::repeat_n(b'\n', (number - self.last_line).min(1000) as usize));
            self.raw.extend(line.as_bytes());
        }
        (self.rows, self.last_line) = (self.rows + 1, number);
    }

    fn finish(&mut self, expected_rows: Option<usize>) -> Result<()> {
        let rows = std::mem::take(&mut self.rows);
        let fault = match expected_rows {
            _ if rows == 0 => return Ok(()),
            Some(expected) if rows != expected => {
                Some(format!("this board has {rows} rows, but should have {expected}"))
            }
            _ => (rows > Size::MAX).then(|| {
                format!(
                    "this board has {rows} rows, over the limit of 63; if it is several boards, give --size"
                )
            }),
        };
        self.boards += 1;
        self.square_above = (rows == self.width).then_some(rows);
        let result = match fault {
            Some(fault) => self.feed.bad_record(Error::invalid(fault).at_line(self.first_line)),
            None => self.feed.record(Some(self.first_line), &self.raw),
        };
        self.raw.clear();
        result
    }
}

/// The number of boards, if the first line gives it as POJ 1970 does.
fn board_count(head: &str) -> Option<u64> {
    let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty());
    let (first, next) = (lines.next()?, lines.next()?);
    first.parse().ok().filter(|_| {
        first.len() < 10
            && !first.starts_with(['0', '+'])
            && Row::width(next).is_some_and(|width| width > first.len() + 1)
    })
}

/// How many blank lines it takes to end a board: more than one if they stand within boards too, as in
/// text copied from a web page.
fn blank_lines_between_boards(head: &str, is_whole: bool, size: Option<Size>) -> usize {
    let kinds: Vec<Kind> = head.lines().take(1000).map(Kind::of).collect();
    let blocks: Vec<usize> =
        kinds.split(|&kind| kind != Kind::Row).map(<[Kind]>::len).filter(|&rows| rows > 0).collect();
    let mut widths = head.lines().take(1000).filter(|line| Kind::of(line) == Kind::Row).map(Row::width);
    let Some(width) =
        widths.next().flatten().filter(|&width| width >= 5 && widths.all(|other| other == Some(width)))
    else {
        return 1;
    };
    let (height, rows) = (size.map_or(width, Size::rows), blocks.iter().sum::<usize>());
    if blocks.len() < 2
        || height == 1
        || kinds.iter().skip_while(|&&kind| kind != Kind::Row).any(|&kind| kind == Kind::Title)
    {
        1
    } else if is_whole
        && rows == height
        && (size.is_some() || blocks.iter().any(|&rows| rows != blocks[0] || rows == 1))
    {
        usize::MAX
    } else if blocks.iter().all(|&rows| rows == 1) && rows > height {
        2
    } else {
        1
    }
}

pub(super) fn read(text: &mut Text, source: &str, hints: Hints, feed: &mut dyn Feed) -> Result<()> {
    let (head, is_whole) = text.head();
    if caro::is_exercise(head, hints.caro_exercise) {
        return caro::read(text, feed);
    }
    let count = board_count(head);
    let rows_start = count.and_then(|_| head.trim_start().split_once('\n')).map_or(head, |(_, rows)| rows);
    let splitting_blanks = blank_lines_between_boards(rows_start, is_whole, hints.size);
    if splitting_blanks > 1 && hints.size.is_none() {
        feed.remark("blank lines between rows were taken as lying within one board", 1, source);
    }
    let has_frame = head.contains('|');
    feed.parse_with(Arc::new(parse));
    let mut board = Framer {
        feed,
        raw: Vec::new(),
        first_line: 0,
        last_line: 0,
        rows: 0,
        width: 0,
        boards: 0,
        square_above: None,
    };
    let (mut count_line, mut blanks, mut is_titled) = (None, 0, false);
    let height = |board: &Framer| hints.size.map(Size::rows).or(count.map(|_| board.width));
    while let Some((number, line)) = text.next_line(board.feed)? {
        let line = &*String::from_utf8_lossy(line);
        let kind = if has_frame && line::is_frame(line) { Kind::Ruler } else { Kind::of(line) };
        blanks = if kind == Kind::Blank { blanks + 1 } else { 0 };
        let ends_board = match kind {
            Kind::Blank => blanks >= splitting_blanks,
            _ if count.is_some() && count_line.is_none() => {
                count_line = Some(number);
                false
            }
            Kind::Ruler => !line::is_frame(line),
            // Words in the midst of a board are a broken row, unless the board is square or they are a comment.
            Kind::Title if board.rows == 0 || board.rows == board.width || line.starts_with("# ") => {
                is_titled = true;
                true
            }
            Kind::Title | Kind::Row => {
                board.push(number, &line::plain_digits(line));
                Some(board.rows) == height(&board)
            }
        };
        if ends_board {
            board.finish(height(&board))?;
        }
        if matches!(kind, Kind::Title | Kind::Ruler) && board.rows == 0 {
            board.square_above = None;
        }
    }
    // A file that ends partway down a board like the one before has been cut.
    let whole = board.square_above.filter(|&side| side == board.width && board.rows < side);
    board.finish(height(&board).or(whole))?;
    match (count, board.boards) {
        (Some(count), found) if count != found => {
            Err(Error::invalid(format!("this line promises {count} boards, but {found} follow"))
                .at_line(count_line.unwrap_or(1)))
        }
        (_, 0) if is_titled => bail!("found no rows of 0, 1 and 2, or of x, o and dots"),
        _ => Ok(()),
    }
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    let mut lines: Vec<(u64, &str)> = (0..).zip(text.lines()).filter(|(_, line)| !line.is_empty()).collect();
    line::strip_row_numbers(&mut lines);
    let stated = (!draft.size_is_assumed).then_some(draft.size);
    let (mut cols, mut alphabets) = (stated.map(Size::cols), 0);
    for (row, &(number, line)) in lines.iter().enumerate() {
        let fault = |cause: String| Error::invalid(cause).at_line(number);
        let cells = Row::read(line).map_err(|odd| {
            fault(format!("{} is not a cell; write 0, 1 and 2, or x, o and a dot", quoted(odd.to_string())))
        })?;
        let expected = *cols.get_or_insert(cells.len);
        if cells.len != expected {
            let others = if stated.is_some() { "--size asks for" } else { "the rows above have" };
            return Err(fault(format!("this row has {} cells, but {others} {expected}", cells.len)));
        }
        alphabets |= cells.alphabets;
        if alphabets & line::LETTERS != 0 && alphabets & line::DIGITS != 0 {
            return Err(fault("this board mixes x and o with 1 and 2".into()));
        }
        draft.set_size(Size::new(lines.len(), expected).map_err(|error| error.at_line(number))?);
        for &colour in Colour::ALL {
            let points =
                crate::board::ones(cells.stones[colour as usize]).map(|col| draft.size.at(row, col as usize));
            draft.moves.extend(points.map(|point| Move::set_up(colour, point)));
        }
    }
    let (rows, cols) = (draft.size.rows(), draft.size.cols());
    if stated.is_none() && cols >= Size::STANDARD.cols() && rows > cols && rows.is_multiple_of(cols) {
        draft
            .remarks
            .push("a grid as tall as several square boards was read as one; if it is several, give --size");
    }
    draft.flags.set_game(false);
    Ok(())
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) {
    out.extend(format!("# {}\n{}\n", record.size(), record.stones.to_board()).as_bytes());
}

//! The cờ caro exercise: `n m`, then n×m characters with white space anywhere or nowhere.

use std::sync::Arc;

use super::layout::lone_number;
use crate::{
    board::{Colour, Size},
    error::{Error, Remark, Result, bail, quoted},
    formats::{feed::Feed, text::Text},
    record::Draft,
    rules::Move,
};

/// A number of rows or columns at the start of `text`, and what follows it.
fn split_number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    if digits.len() > 4 || digits.starts_with('0') {
        return None;
    }
    Some((digits.parse().ok()?, rest))
}

fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// Text that starts with two numbers.
#[derive(Default)]
struct Exercise<'a> {
    rows: usize,
    cols: usize,
    rest: &'a str,
}

impl<'a> Exercise<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (rows, rest) = split_number(text)?;
        let (cols, rest) = split_number(rest)?;
        Some(Self { rows, cols, rest })
    }

    /// Whether the numbers end their line, or are followed by just as many cells as they promise.
    fn numbers_look_like_size(&self) -> bool {
        let rest_of_line = self.rest.lines().next().unwrap_or("");
        rest_of_line.trim().is_empty() || cells(self.rest).count() == self.rows * self.cols
    }
}

/// The count of cases and the text after it, if a line with one number comes before one with two.
fn split_count(head: &str) -> Option<(usize, &str)> {
    let (first, cases) = head.trim_start().split_once('\n')?;
    let size = Exercise::read(cases.trim_start().lines().next()?)?;
    size.rest.trim().is_empty().then_some((lone_number(first)?, cases))
}

pub(crate) fn starts_with_size(head: &str) -> bool {
    Exercise::read(head).is_some()
}

/// Whether the text is this exercise, and not a plain grid whose first cells happen to be two numbers.
pub(super) fn looks_like(head: &str) -> bool {
    let head = split_count(head).map_or(head, |(_, cases)| cases);
    let Some(exercise) = Exercise::read(head) else { return false };
    exercise.numbers_look_like_size() && !(has_only_digit_cells(head) && is_rectangle(head))
}

/// As [`looks_like`], with the benefit of the doubt, for when the user expects the exercise.
pub(super) fn could_be(head: &str) -> bool {
    let Some(exercise) = Exercise::read(head) else { return false };
    exercise.numbers_look_like_size() || !has_only_digit_cells(head)
}

fn has_only_digit_cells(text: &str) -> bool {
    cells(text).all(|c| matches!(c, '0'..='2'))
}

fn is_rectangle(text: &str) -> bool {
    let mut widths = text.lines().map(|line| cells(line).count()).filter(|&width| width > 0);
    let first = widths.next();
    widths.all(|width| Some(width) == first)
}

pub(super) fn read(text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    let mut board = BoardText::default();
    let mut boards = 1;
    let count = split_count(text.head().text).map(|(count, _)| count);
    let mut count_line = None;
    while let Some(line) = text.next_line(feed)? {
        let content = String::from_utf8_lossy(line.bytes);
        let content = content.trim();
        if count.is_some() && count_line.is_none() {
            count_line = (!content.is_empty()).then_some(line.number);
            continue;
        }
        if board.is_full() && starts_next_board(content) {
            board.send(feed)?;
            board = BoardText::default();
            boards += 1;
        }
        board.read_line(line.number, content)?;
    }
    board.send(feed)?;
    match count.zip(count_line) {
        Some((count, line)) if count != boards => {
            Err(Error::invalid(format!("this line promises {count} boards, but {boards} follow"))
                .at_line(line))
        }
        _ => Ok(()),
    }
}

/// Whether a line starts with two numbers, or is one number, whose partner may be on the next line.
fn starts_next_board(line: &str) -> bool {
    split_number(line).is_some_and(|(_, rest)| rest.is_empty() || split_number(rest).is_some())
}

/// What has been read of one board.
#[derive(Default)]
struct BoardText {
    first_line: u64,
    /// The rows and then the columns.
    numbers: Vec<usize>,
    cells: String,
    cell_count: usize,
}

impl BoardText {
    fn is_full(&self) -> bool {
        matches!(self.numbers[..], [rows, cols] if self.cell_count == rows * cols)
    }

    fn read_line(&mut self, number: u64, line: &str) -> Result<()> {
        if self.numbers.is_empty() && !line.is_empty() {
            self.first_line = number;
        }
        let rest = self.read_numbers(line).map_err(|error| error.at_line(number))?;
        self.cells.extend(cells(rest));
        self.cell_count += cells(rest).count();
        if let [rows, cols] = self.numbers[..] {
            let size = Size::new(rows, cols).map_err(|error| error.at_line(self.first_line))?;
            if self.cell_count > size.area() {
                let cause = format!("there are more cells than the {} of a {size} board", size.area());
                return Err(Error::invalid(cause).at_line(number));
            }
        }
        Ok(())
    }

    /// Reads the numbers that are still missing, and returns the rest of the line.
    fn read_numbers<'a>(&mut self, mut line: &'a str) -> Result<&'a str> {
        while self.numbers.len() < 2 && !line.is_empty() {
            let Some((number, rest)) = split_number(line) else {
                bail!("{} is not a number of rows or columns", quoted(line));
            };
            self.numbers.push(number);
            line = rest;
        }
        Ok(line)
    }

    fn send(&self, feed: &mut dyn Feed) -> Result<()> {
        match self.to_record() {
            Ok(record) => feed.record(Some(self.first_line), record.as_bytes()),
            Err(error) => feed.bad_record(error.at_line(self.first_line)),
        }
    }

    fn to_record(&self) -> Result<String> {
        let [rows, cols] = self.numbers[..] else { bail!("the number of columns is missing") };
        if !self.is_full() {
            bail!("this {rows}x{cols} board has only {} of its {} cells", self.cell_count, rows * cols);
        }
        Ok(format!("{rows} {cols} {}", self.cells))
    }
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    let Exercise { rows, cols, rest } = Exercise::read(&text).unwrap_or_default();
    draft.set_size(Size::new(rows, cols)?);
    draft.flags.set_game(false);
    for (point, cell) in draft.size.points().zip(cells(rest)) {
        match cell {
            'x' | 'X' => draft.moves.push(Move::set_up(Colour::Black, point)),
            'o' | 'O' => draft.moves.push(Move::set_up(Colour::White, point)),
            _ => {}
        }
    }
    if draft.moves.is_empty() && rest.contains(['1', '2']) {
        draft.remarks.push(Remark::new(
            "after a line `n m` only x and o are stones; if 1 and 2 are meant as stones, remove that line",
        ));
    }
    Ok(())
}

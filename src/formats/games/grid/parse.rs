//! The rows of one board as a position.

use super::{
    cells::{Alphabets, Row},
    gaps, plain,
    row_numbers::strip_row_numbers,
    value::{as_lines, is_list_of_rows},
};
use crate::{
    board::{Colour, Size, ones},
    error::{Error, Hint, Remark, Result, bail, quoted},
    record::Draft,
    rules::Move,
};

pub(super) fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let is_size_given = !draft.size_is_assumed;
    if !plain::parse(raw, draft) {
        read_rows(raw, draft)?;
    }
    if !is_size_given && is_as_tall_as_several(draft.size) {
        let remark = Remark::new("a grid as tall as several square boards was read as one");
        draft.remarks.push(remark.with_hint(Hint::SeveralBoards));
    }
    draft.flags.set_game(false);
    Ok(())
}

/// Reads a board that is the value of a field.
pub(crate) fn parse_value(text: &str, draft: &mut Draft) -> Result<()> {
    parse(as_lines(text, draft)?.as_bytes(), draft)
}

fn read_rows(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    if is_list_of_rows(&text) {
        return parse_value(&text, draft);
    }
    let mut rows: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    strip_row_numbers(&mut rows);
    let is_size_given = !draft.size_is_assumed;
    let mut board = BoardParser {
        height: rows.len(),
        width: is_size_given.then_some(draft.size.cols()),
        is_size_given,
        alphabets: Alphabets::default(),
    };
    for (index, row) in rows.iter().enumerate() {
        board.read_row(index, row, draft).map_err(|error| error.at_line(line_of_row(&text, index)))?;
    }
    // A size that was given shows whether the spaces are points.
    if is_size_given {
        return Ok(());
    }
    gaps::check(&rows).map_err(|(index, error)| error.at_line(line_of_row(&text, index)))
}

/// The line of a row, from 0. Blank lines may stand between rows.
fn line_of_row(text: &str, index: usize) -> u64 {
    let mut rows = (0..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
    rows.nth(index).map_or(0, |(number, _)| number)
}

fn is_as_tall_as_several(size: Size) -> bool {
    size.cols() >= Size::STANDARD.cols()
        && size.rows() > size.cols()
        && size.rows().is_multiple_of(size.cols())
}

struct BoardParser {
    height: usize,
    /// The width that was given, or else that of the first row.
    width: Option<usize>,
    is_size_given: bool,
    alphabets: Alphabets,
}

impl BoardParser {
    fn read_row(&mut self, index: usize, text: &str, draft: &mut Draft) -> Result<()> {
        let row = Row::read(text).map_err(not_a_cell)?;
        let width = *self.width.get_or_insert(row.width);
        if row.width != width {
            let others = if self.is_size_given { "the given size has" } else { "the rows above have" };
            bail!("this row has {} cells, but {others} {width}", row.width);
        }
        self.alphabets.add(row.alphabets);
        if self.alphabets.are_mixed() {
            bail!("this board mixes x and o with 1 and 2, or either with B and W");
        }
        let size = Size::new(self.height, width)?;
        draft.set_size(size);
        for &colour in Colour::ALL {
            for col in ones(row.stones[colour as usize]) {
                draft.moves.push(Move::set_up(colour, size.at(index, col as usize)));
            }
        }
        Ok(())
    }
}

fn not_a_cell(c: char) -> Error {
    Error::invalid(format!(
        "{} is not a cell; write 0, 1 and 2, or x, o and a dot, or B, W and a dot",
        quoted(c.to_string())
    ))
}

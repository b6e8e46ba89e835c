//! The cờ caro exercise: `n m`, then n×m characters with white space anywhere or nowhere.

use std::sync::Arc;

use crate::{
    board::{Colour, Size},
    error::{Error, Result, quoted},
    formats::{Feed, text::Text},
    record::Draft,
    rules::Move,
};

/// A number at the start of `text`, and what follows it.
fn number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    Some((digits.parse().ok()?, rest)).filter(|_| digits.len() <= 4 && !digits.starts_with('0'))
}

fn size_at_start(text: &str) -> Option<(usize, usize, &str)> {
    let (rows, rest) = number(text)?;
    let (cols, rest) = number(rest)?;
    Some((rows, cols, rest))
}

fn cells(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|c| !c.is_whitespace())
}

pub(in crate::formats) fn starts_with_size(head: &str) -> bool {
    size_at_start(head).is_some()
}

/// Whether the text is this exercise and not a plain grid whose first cells happen to be two numbers.
pub(super) fn is_exercise(head: &str, is_expected: bool) -> bool {
    let Some((rows, cols, rest)) = size_at_start(head) else { return false };
    let fits = cells(rest).count() == rows * cols;
    let stands_alone = rest.lines().next().is_none_or(|line| line.trim().is_empty());
    let is_plain = cells(head).all(|c| matches!(c, '0'..='2'));
    let widths = || head.lines().map(|line| cells(line).count()).filter(|&width| width > 0);
    let is_rectangle = widths().all(|width| Some(width) == widths().next());
    if is_expected {
        fits || stands_alone || !is_plain
    } else {
        (fits || stands_alone) && !(is_plain && is_rectangle)
    }
}

pub(super) fn read(text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    // The numbers read so far, and then the cells, of the board that starts on `first_line`.
    let (mut numbers, mut board, mut count, mut first_line) = (Vec::new(), String::new(), 0, 0);
    while let Some((line_number, line)) = text.next_line(feed)? {
        let line = String::from_utf8_lossy(line);
        let mut rest = line.trim();
        if let [rows, cols] = numbers[..]
            && count == rows * cols
            && size_at_start(&format!("{rest} 1")).is_some()
        {
            feed.record(Some(first_line), format!("{rows} {cols} {board}").as_bytes())?;
            (numbers, board, count) = (Vec::new(), String::new(), 0);
        }
        while numbers.len() < 2 && !rest.is_empty() {
            let fault = || {
                Error::invalid(format!("{} is not a number of rows or columns", quoted(rest)))
                    .at_line(line_number)
            };
            let (found, after) = number(rest).ok_or_else(fault)?;
            first_line = if numbers.is_empty() { line_number } else { first_line };
            numbers.push(found);
            rest = after;
        }
        board.extend(cells(rest));
        count += cells(rest).count();
        if let [rows, cols] = numbers[..] {
            Size::new(rows, cols).map_err(|error| error.at_line(first_line))?;
            if count > rows * cols {
                let cause = format!("there are more cells than the {} of a {rows}x{cols} board", rows * cols);
                return Err(Error::invalid(cause).at_line(line_number));
            }
        }
    }
    match numbers[..] {
        [rows, cols] if count == rows * cols => {
            feed.record(Some(first_line), format!("{rows} {cols} {board}").as_bytes())
        }
        [rows, cols] => {
            let cause = format!("this {rows}x{cols} board has only {count} of its {} cells", rows * cols);
            feed.bad_record(Error::invalid(cause).at_line(first_line))
        }
        _ => feed.bad_record(Error::invalid("the number of columns is missing").at_line(first_line)),
    }
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let text = String::from_utf8_lossy(raw);
    let (rows, cols, rest) = size_at_start(&text).unwrap_or_default();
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
        draft.remarks.push(
            "after a line `n m` only x and o are stones; if 1 and 2 are meant as stones, remove that line",
        );
    }
    Ok(())
}

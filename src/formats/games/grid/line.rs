//! What one line of a grid is.

use super::{
    cells::{Row, is_empty_mark, is_separator, plain_digits, words},
    row_numbers::leading_number,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Blank,
    /// Column letters or numbers.
    Ruler,
    Title,
    /// A row, or something more like a broken row than like words.
    Row,
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        if line.is_empty() {
            return Self::Blank;
        }
        if line.starts_with("# ") {
            return Self::Title;
        }
        let line = &*plain_digits(line);
        let mut cells = 0;
        let mut others = 0;
        let mut has_digit_above_two = false;
        for c in line.chars() {
            match c {
                '0'..='2' | '.' | 'x' | 'o' | 'X' | 'O' | '●' | '○' => cells += 1,
                _ if is_separator(c) => {}
                '3'..='9' => {
                    cells += 1;
                    has_digit_above_two = true;
                }
                _ if is_empty_mark(c) => cells += 1,
                _ => others += 1,
            }
        }
        if cells == 0 && others == 0 {
            Self::Blank
        } else if (others > 0 || has_digit_above_two) && is_ruler(line) {
            Self::Ruler
        } else if others > 0 && !is_row_of_initials(line) && is_title(line, cells, others) {
            Self::Title
        } else {
            Self::Row
        }
    }
}

/// `B` and `W` are cells only where nothing else is a letter, as words have them too.
fn is_row_of_initials(line: &str) -> bool {
    row_width(line).is_some_and(|width| width >= 3) && line.contains(['B', 'W', 'b', 'w'])
}

/// Whether a line is words, given how many of its characters could be cells and how many could not.
fn is_title(line: &str, cells: usize, others: usize) -> bool {
    let is_row_with_typos = cells > others && cells >= 3 && words(line).all(|word| word.len() <= 2);
    !is_row_with_typos && cells <= 3 * others
}

fn is_ruler(line: &str) -> bool {
    is_alphabet(line) || counts_from(0, line) || counts_from(1, line)
}

/// Only the letters up to `h` must be in order, as many diagrams leave out `i`.
fn is_alphabet(line: &str) -> bool {
    let mut letters = line.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_lowercase());
    let start: String = letters.by_ref().take(8).collect();
    start.len() >= 2 && "abcdefgh".starts_with(&start) && letters.all(|c| c.is_ascii_alphabetic())
}

/// Whether the line is three or more numbers that count up from `first`, or are their last digits.
fn counts_from(first: usize, line: &str) -> bool {
    let is_label =
        |word: &str, column: usize| word.parse().is_ok_and(|n: usize| n == column || n == column % 10);
    words(line).count() >= 3 && words(line).zip(first..).all(|(word, column)| is_label(word, column))
}

/// The top or bottom of a frame, as `+-----+`.
pub(super) fn is_frame(line: &str) -> bool {
    let line = line.trim();
    line.contains("--") && line.chars().all(|c| matches!(c, '+' | '-' | ' '))
}

/// The number of cells in a line, leaving out what can only be a row number.
pub(super) fn row_width(line: &str) -> Option<usize> {
    let line = &*plain_digits(line);
    between_row_numbers(line)
        .and_then(count_cells)
        .or_else(|| count_cells(line))
        .or_else(|| count_cells(leading_number(line)?.rest))
}

fn count_cells(text: &str) -> Option<usize> {
    let row = Row::read(text).ok()?;
    (row.width > 0 && !row.alphabets.are_mixed()).then_some(row.width)
}

/// The middle of a line that starts with a number and has digits only at its ends.
fn between_row_numbers(line: &str) -> Option<&str> {
    let is_numbered = leading_number(line)?.number > 0;
    let middle = line.trim_matches(|c: char| c.is_ascii_digit() || c == ':' || is_separator(c));
    (is_numbered && !middle.contains(|c: char| c.is_ascii_digit())).then_some(middle)
}

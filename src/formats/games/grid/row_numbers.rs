//! The numbers that a diagram has beside its rows.

use super::cells::is_separator;

/// A line, split into a number of one or two digits and the rest.
pub(super) struct Numbered<'a> {
    pub number: usize,
    pub rest: &'a str,
}

impl<'a> Numbered<'a> {
    fn new(digits: &str, rest: &'a str) -> Option<Self> {
        if digits.len() > 2 || rest.is_empty() {
            return None;
        }
        Some(Self { number: digits.parse().ok()?, rest: rest.trim_start_matches(':') })
    }
}

pub(super) fn leading_number(line: &str) -> Option<Numbered<'_>> {
    let line = line.trim_matches(is_separator);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &line[..line.len() - rest.len()];
    Numbered::new(digits, rest.strip_prefix(". ").unwrap_or(rest))
}

fn trailing_number(line: &str) -> Option<Numbered<'_>> {
    let line = line.trim_matches(is_separator);
    let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
    Numbered::new(&line[rest.len()..], rest)
}

/// Takes off the numbers at either end of the rows, if they count the rows up or down.
pub(super) fn strip_row_numbers(rows: &mut [&str]) {
    for split in [leading_number, trailing_number] {
        let Some(numbered) = rows.iter().map(|row| split(row)).collect::<Option<Vec<_>>>() else { continue };
        if count_the_rows(&numbered) && !could_be_stones(rows) {
            for (row, numbered) in rows.iter_mut().zip(numbered) {
                *row = numbered.rest;
            }
        }
    }
}

/// Whether the numbers count from 0 or from 1, starting at the top or at the bottom.
fn count_the_rows(rows: &[Numbered]) -> bool {
    let numbers = || rows.iter().map(|row| row.number);
    [0, 1].into_iter().any(|first| {
        let counted = first..first + rows.len();
        numbers().eq(counted.clone()) || numbers().eq(counted.rev())
    })
}

/// On a tiny board of digits, a column of 0, 1 and 2 is cells.
fn could_be_stones(rows: &[&str]) -> bool {
    rows.len() <= 3 && !rows.iter().any(|row| row.contains(['3', '.', 'x', 'X', 'o', 'O']))
}

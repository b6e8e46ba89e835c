//! What one line of a grid is, and the cells of a row.

use std::borrow::Cow;

pub(super) const LETTERS: u8 = 1;
pub(super) const DIGITS: u8 = 2;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')')
}

fn is_empty_mark(c: char) -> bool {
    matches!(c, '0' | '.' | '-' | '_' | '+' | '*' | '~' | '·' | '•' | '・' | '＋' | '□' | '┌'..='┼')
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// A row as NumPy prints it, of `1.`, `2.0e+00` or `-1`, in plain digits; any other line as it is. Read a
/// character at a time, its dots and minus signs would pass for empty cells.
pub(super) fn plain_digits(line: &str) -> Cow<'_, str> {
    let digit = |word: &str| {
        let whole = word.trim_start_matches('-').split('.').next()?;
        match word.parse::<f32>().ok().filter(|_| whole.len() == 1)? {
            0.0 => Some("0 "),
            1.0 => Some("1 "),
            2.0 | -1.0 => Some("2 "),
            _ => None,
        }
    };
    let is_numeric = || line.contains("-1") || words(line).all(|word| word.len() > 1 && word.contains('.'));
    if line.contains(['.', '-']) && is_numeric() && words(line).nth(1).is_some() {
        return words(line).map(digit).collect::<Option<String>>().map_or(line.into(), Cow::Owned);
    }
    line.into()
}

/// The top or bottom of a frame, as `+-----+`.
pub(super) fn is_frame(line: &str) -> bool {
    let line = line.trim();
    line.contains("--") && line.chars().all(|c| matches!(c, '+' | '-' | ' '))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// Column letters or numbers.
    Ruler,
    Title,
    /// A row, or something more like a broken row than like words.
    Row,
}

impl Kind {
    pub fn of(line: &str) -> Self {
        let line = &*plain_digits(line);
        let (mut cells, mut others, mut beyond_two) = (0, 0, false);
        for c in line.chars() {
            match c {
                '0'..='2' | '.' | 'x' | 'o' | 'X' | 'O' | '●' | '○' => cells += 1,
                _ if is_separator(c) => {}
                '3'..='9' => (cells, beyond_two) = (cells + 1, true),
                _ if is_empty_mark(c) => cells += 1,
                _ => others += 1,
            }
        }
        match (cells, others) {
            (0, 0) => Self::Blank,
            _ if (others > 0 || beyond_two) && is_ruler(line) => Self::Ruler,
            (_, 1..) if line.starts_with("# ") => Self::Title,
            (_, 1..) if cells > others && cells >= 3 && words(line).all(|word| word.len() <= 2) => Self::Row,
            (_, 1..) if cells <= 3 * others => Self::Title,
            _ => Self::Row,
        }
    }
}

fn is_ruler(line: &str) -> bool {
    let mut letters = line.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_lowercase());
    let start: String = letters.clone().take(8).collect();
    let numbers = || words(line).map(|word| word.parse::<usize>().ok());
    let counts_from =
        |first| numbers().zip(first..).all(|(number, n)| number == Some(n) || number == Some(n % 10));
    start.len() >= 2 && "abcdefgh".starts_with(&start) && letters.all(|c| c.is_ascii_alphabetic())
        || numbers().count() >= 3 && (counts_from(0) || counts_from(1))
}

pub(super) struct Row {
    pub len: usize,
    /// A bit per column, for Black and for White.
    pub stones: [u64; 2],
    /// Whether stones were written as [`LETTERS`], [`DIGITS`], or both.
    pub alphabets: u8,
}

impl Row {
    /// The cells, or the first character that is none.
    pub fn read(line: &str) -> Result<Self, char> {
        let mut row = Self { len: 0, stones: [0; 2], alphabets: 0 };
        // A spreadsheet saves an empty cell as nothing between two delimiters.
        let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter));
        if let Some(delimiter) = delimiter.filter(|&delimiter| {
            line.trim_end().split(delimiter).rev().skip(1).any(|cell| cell.trim().is_empty())
                && !line.contains(is_empty_mark)
        }) {
            return Err(delimiter);
        }
        for c in line.chars() {
            let (colour, alphabet) = match c {
                'x' | 'X' | '●' => (0, LETTERS),
                'o' | 'O' | '○' => (1, LETTERS),
                '1' => (0, DIGITS),
                '2' => (1, DIGITS),
                _ if is_empty_mark(c) => (0, 0),
                _ if is_separator(c) => continue,
                _ => return Err(c),
            };
            row.stones[colour] |= u64::from(alphabet != 0).unbounded_shl(row.len.min(64) as u32);
            row.alphabets |= alphabet;
            row.len += 1;
        }
        Ok(row)
    }

    /// The number of cells in a line, leaving out what can only be a row number.
    pub fn width(line: &str) -> Option<usize> {
        let line = &*plain_digits(line);
        let width = |line| {
            Self::read(line)
                .ok()
                .filter(|row| row.alphabets != LETTERS | DIGITS && row.len > 0)
                .map(|row| row.len)
        };
        let has_no_digits = |rest: &&str| !rest.contains(|c: char| c.is_ascii_digit());
        let inner = line.trim_matches(|c: char| c.is_ascii_digit() || c == ':' || is_separator(c));
        let is_numbered = number_at(line, false).is_some_and(|(number, _)| number > 0) && !inner.is_empty();
        let bare = Some(inner).filter(|inner| is_numbered && has_no_digits(inner));
        bare.and_then(width).or_else(|| width(line)).or_else(|| width(number_at(line, false)?.1))
    }
}

/// The number of one or two digits at the start or the end of a line, and the rest of the line.
fn number_at(line: &str, at_end: bool) -> Option<(usize, &str)> {
    let (line, is_digit) = (line.trim_matches(is_separator), |c: char| c.is_ascii_digit());
    let rest = if at_end { line.trim_end_matches(is_digit) } else { line.trim_start_matches(is_digit) };
    let digits = if at_end { &line[rest.len()..] } else { &line[..line.len() - rest.len()] };
    let rest = rest.strip_prefix(". ").filter(|_| !at_end).unwrap_or(rest);
    Some((digits.parse().ok()?, rest.trim_start_matches(':')))
        .filter(|_| digits.len() <= 2 && !rest.is_empty())
}

/// Takes off numbers at either end of the rows, if they count the rows up or down.
pub(super) fn strip_row_numbers(lines: &mut [(u64, &str)]) {
    let rows = lines.len();
    for at_end in [false, true] {
        let number = |row: usize| number_at(lines[row].1, at_end);
        let counts = |label: &dyn Fn(usize) -> usize| {
            (0..rows).all(|row| number(row).is_some_and(|(found, _)| found == label(row)))
        };
        // On a tiny board of digits, 1 and 2 are stones.
        let is_clear =
            || rows > 3 || lines.iter().any(|(_, line)| line.contains(['3', '.', 'x', 'X', 'o', 'O']));
        if (counts(&|row| rows - row)
            || counts(&|row| row + 1)
            || counts(&|row| row)
            || counts(&|row| rows - 1 - row))
            && is_clear()
        {
            for (_, line) in lines.iter_mut() {
                *line = number_at(line, at_end).map_or(*line, |(_, rest)| rest);
            }
        }
    }
}

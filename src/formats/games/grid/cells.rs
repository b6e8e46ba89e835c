//! The cells of one row.

use std::borrow::Cow;

use crate::{
    board::Colour,
    error::{Result, bail},
};

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')')
}

pub(super) fn is_empty_mark(c: char) -> bool {
    matches!(c, '0' | '.' | '-' | '_' | '+' | '*' | '~' | '·' | '•' | '・' | '＋' | '□' | '┌'..='┼')
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// A row as NumPy prints it, of `1.`, `2.0e+00` or `-1`, in plain digits; any other line as it is. Read a
/// character at a time, its dots and minus signs would pass for empty cells.
pub(super) fn plain_digits(line: &str) -> Cow<'_, str> {
    if may_be_from_numpy(line)
        && let Some(digits) = words(line).map(plain_digit).collect()
    {
        return Cow::Owned(digits);
    }
    line.into()
}

fn may_be_from_numpy(line: &str) -> bool {
    let is_decimal = |word: &str| word.len() > 1 && word.contains('.');
    line.contains(['.', '-'])
        && (line.contains("-1") || words(line).all(is_decimal))
        && words(line).nth(1).is_some()
}

/// The digit that a number stands for, with a space after it.
fn plain_digit(number: &str) -> Option<&'static str> {
    let whole_part = number.trim_start_matches('-').split('.').next()?;
    if whole_part.len() != 1 {
        return None;
    }
    match number.parse::<f32>().ok()? {
        0.0 => Some("0 "),
        1.0 => Some("1 "),
        2.0 | -1.0 => Some("2 "),
        _ => None,
    }
}

/// Whether a board's rows have had a 2 and a -1, either of which may be White.
#[derive(Default)]
pub(super) struct Whites {
    two: bool,
    minus_one: bool,
}

impl Whites {
    pub fn see(&mut self, line: &str) {
        // The first number of a row may be its label.
        self.two |= words(line).skip(1).any(|word| word.starts_with('2') && plain_digit(word).is_some());
        self.minus_one |= line.contains("-1") && matches!(plain_digits(line), Cow::Owned(_));
    }

    pub fn check(self) -> Result<()> {
        if self.two && self.minus_one {
            bail!("this board has both 2 and -1, but White can be only one of them");
        }
        Ok(())
    }
}

/// The ways in which stones have been written.
#[derive(Default, Clone, Copy)]
pub(super) struct Alphabets {
    /// `x` and `o`
    letters: bool,
    /// `1` and `2`
    digits: bool,
    /// `B` and `W`
    initials: bool,
}

impl Alphabets {
    pub fn add(&mut self, other: Self) {
        self.letters |= other.letters;
        self.digits |= other.digits;
        self.initials |= other.initials;
    }

    pub fn are_mixed(self) -> bool {
        u8::from(self.letters) + u8::from(self.digits) + u8::from(self.initials) > 1
    }
}

#[derive(Default)]
pub(super) struct Row {
    /// The number of cells.
    pub width: usize,
    /// For each colour, a bit per column.
    pub stones: [u64; 2],
    pub alphabets: Alphabets,
}

impl Row {
    /// The cells, or the first character that is none.
    pub fn read(line: &str) -> Result<Self, char> {
        if let Some(delimiter) = delimiter_around_blank_cell(line) {
            return Err(delimiter);
        }
        let mut row = Self::default();
        for c in line.chars() {
            match c {
                'x' | 'X' | '●' => row.push_letter(Colour::Black),
                'o' | 'O' | '○' => row.push_letter(Colour::White),
                'b' | 'B' => row.push_initial(Colour::Black),
                'w' | 'W' => row.push_initial(Colour::White),
                '1' => row.push_digit(Colour::Black),
                '2' => row.push_digit(Colour::White),
                _ if is_empty_mark(c) => row.width += 1,
                _ if is_separator(c) => {}
                _ => return Err(c),
            }
        }
        Ok(row)
    }

    fn push_letter(&mut self, colour: Colour) {
        self.alphabets.letters = true;
        self.push_stone(colour);
    }

    fn push_initial(&mut self, colour: Colour) {
        self.alphabets.initials = true;
        self.push_stone(colour);
    }

    fn push_digit(&mut self, colour: Colour) {
        self.alphabets.digits = true;
        self.push_stone(colour);
    }

    /// A row too wide for the bits is refused later, for its width.
    fn push_stone(&mut self, colour: Colour) {
        self.stones[colour as usize] |= 1_u64.unbounded_shl(self.width.min(64) as u32);
        self.width += 1;
    }
}

/// A spreadsheet saves an empty cell as nothing between two delimiters. Where that has not been seen to be
/// the way of the whole file, skipping them as separators would move the stones, so such a row is refused.
fn delimiter_around_blank_cell(line: &str) -> Option<char> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter))?;
    let mut cells_but_last = line.trim_end().split(delimiter).rev().skip(1);
    let has_blank_cell = cells_but_last.any(|cell| cell.trim().is_empty());
    (has_blank_cell && !line.contains(is_empty_mark)).then_some(delimiter)
}

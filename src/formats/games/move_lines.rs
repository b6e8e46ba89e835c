//! What `psq` and its forerunner `rec` share: a file holds one game, with a move such as `8,8,0` on each line.

use std::io::Read;

use crate::{
    error::{Error, Result, quoted},
    formats::{
        feed::Feed,
        parser::Parser,
        text::{LONGEST, Text, too_long},
    },
};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A line that is not blank, trimmed.
#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    /// From 0.
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error that quotes the line and goes on with `fault`.
    pub fn error(self, fault: &str) -> Error {
        Error::invalid(format!("{} {fault}", quoted(self.text))).at_line(self.number)
    }

    pub fn not_a_move(self) -> Error {
        self.error("is not a move such as 8,8,0")
    }
}

/// The lines that are not blank, without the empty cells that a spreadsheet adds at their ends.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (0..)
        .zip(text.lines())
        .map(|(number, line)| Line { number, text: line.trim().trim_end_matches([',', ';']) })
        .filter(|line| !line.text.is_empty())
}

pub(super) struct TimedMove {
    pub x: i64,
    pub y: i64,
    pub milliseconds: Option<i64>,
}

impl TimedMove {
    /// The move on a line of two or more numbers.
    pub fn read(line: &str) -> Option<Self> {
        let separators: &[char] = if line.contains(SEPARATORS) { &SEPARATORS } else { &[' '] };
        let mut numbers = line.split(separators).map(|part| part.trim().trim_matches('"').parse::<i64>());
        let x = numbers.next()?.ok()?;
        let y = numbers.next()?.ok()?;
        let milliseconds = match numbers.next() {
            Some(number) => Some(number.ok()?),
            None => None,
        };
        numbers.all(|number| number.is_ok()).then_some(Self { x, y, milliseconds })
    }
}

/// A player is named by the file of its program; this is that name without the extension.
pub(super) fn player_name(program: &str) -> &str {
    let Some((stem, extension)) = program.rsplit_once('.') else { return program };
    let is_program = extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("exe");
    if is_program { stem } else { program }
}

/// Gives `feed` all of the text as one record.
pub(super) fn read_one_game(text: &mut Text, parser: Parser, feed: &mut dyn Feed) -> Result<()> {
    let mut raw = Vec::new();
    text.take(LONGEST as u64 + 1).read_to_end(&mut raw)?;
    if raw.len() > LONGEST {
        return Err(too_long("game"));
    }
    feed.parse_with(parser);
    feed.record(Some(1), &raw)
}

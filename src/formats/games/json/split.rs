//! Finding where objects end without parsing them, and getting back in step after one that is broken.

use std::io::BufRead;

use memchr::memchr3;

use crate::{
    error::{Error, Result},
    formats::{
        feed::Feed,
        text::{LONGEST, Text, too_long},
    },
};

/// Gives `feed` each object of the text as a record.
pub(super) fn split(text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
    let mut splitter = Splitter::default();
    loop {
        let line = text.line();
        let rest = text.fill_buf()?;
        let Some(&next) = rest.first() else { break };
        if splitter.is_interrupted_by(next) {
            splitter.finish_record(feed)?;
        }
        if splitter.record.is_empty() {
            splitter.first_line = line;
            if splitter.skips_between_records(next, &rest[1..]) {
                text.consume(1);
                continue;
            }
            if let Some(length) = flat_line(rest) {
                feed.record(Some(line), &rest[..length])?;
                text.consume_lines(length + 1, 1);
                continue;
            }
        }
        let step = splitter.nesting.scan(rest);
        if splitter.record.len() <= LONGEST {
            splitter.record.extend(&rest[..step.length]);
        }
        text.consume(step.length);
        if step.ends_record {
            splitter.finish_record(feed)?;
        }
    }
    let is_cut_short = splitter.is_in_array && splitter.record.is_empty();
    splitter.finish_record(feed)?;
    if is_cut_short {
        let error = Error::invalid("the array has no closing bracket; is the file cut short?");
        return Err(error.at_line(text.line()));
    }
    Ok(())
}

/// The length of the first line, if it is an object with no other within it, as nearly all are.
#[inline]
fn flat_line(text: &[u8]) -> Option<usize> {
    let end = 1 + memchr3(b'{', b'}', b'\n', text.strip_prefix(b"{")?)?;
    text[end..].starts_with(b"}\n").then_some(end + 1).filter(|&length| length <= LONGEST)
}

#[derive(Default)]
struct Splitter {
    /// The text of the object so far.
    record: Vec<u8>,
    first_line: u64,
    nesting: Nesting,
    /// Whether the objects are the items of one array.
    is_in_array: bool,
}

impl Splitter {
    /// Whether `next` starts a new object on a new line, though the one before has not closed. Within an
    /// array, where a value is due, it is that value.
    fn is_interrupted_by(&self, next: u8) -> bool {
        if next != b'{' || !self.record.ends_with(b"\n") {
            return false;
        }
        let is_value_due = matches!(self.record.trim_ascii_end().last(), Some(b'[' | b',' | b':'));
        !(self.is_in_array && is_value_due)
    }

    /// Whether `next` is white space, a comma, or a bracket of the array around the objects.
    fn skips_between_records(&mut self, next: u8, after: &[u8]) -> bool {
        match next {
            b'[' if !self.is_in_array => {
                self.is_in_array = matches!(after.trim_ascii_start().first(), None | Some(b'{' | b']'));
                self.is_in_array
            }
            b']' if self.is_in_array => {
                self.is_in_array = false;
                true
            }
            _ => next == b',' || next.is_ascii_whitespace(),
        }
    }

    fn finish_record(&mut self, feed: &mut dyn Feed) -> Result<()> {
        match self.record.len() {
            0 => {}
            1..=LONGEST => feed.record(Some(self.first_line), self.record.trim_ascii_end())?,
            _ => feed.bad_record(too_long("record").at_line(self.first_line))?,
        }
        self.record.clear();
        self.nesting = Nesting::default();
        Ok(())
    }
}

/// What is open at some place within a record.
#[derive(Default)]
struct Nesting {
    braces: usize,
    is_in_string: bool,
    is_after_backslash: bool,
}

/// How far one scan went.
struct Step {
    length: usize,
    ends_record: bool,
}

impl Nesting {
    /// Goes to the end of the record, of the line, or of `text`, whichever comes first.
    fn scan(&mut self, text: &[u8]) -> Step {
        for (at, &byte) in text.iter().enumerate() {
            match byte {
                // A string cannot go on over a line end, so a record in which one does is broken.
                b'\n' => return Step { length: at + 1, ends_record: self.is_in_string || self.braces == 0 },
                _ if self.is_after_backslash => self.is_after_backslash = false,
                b'\\' if self.is_in_string => self.is_after_backslash = true,
                b'"' => self.is_in_string = !self.is_in_string,
                b'{' if !self.is_in_string => self.braces += 1,
                b'}' if !self.is_in_string && self.braces > 0 => {
                    self.braces -= 1;
                    if self.braces == 0 {
                        return Step { length: at + 1, ends_record: true };
                    }
                }
                _ => {}
            }
        }
        Step { length: text.len(), ends_record: false }
    }
}

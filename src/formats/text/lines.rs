//! Reading text by lines or by bytes, while counting the lines.

use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8};
use memchr::memchr;

use super::{
    blocks::{Blocks, count_lines},
    limit::{LONGEST, too_long},
};
use crate::{error::Result, formats::feed::Feed};

/// A stream as UTF-8, for text that holds no records. It must be Unicode.
pub(crate) fn decoded(source: &mut dyn Read) -> impl BufRead {
    Text::new(source, Some(UTF_8))
}

/// The start of a text, by which its format and its layout are told.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub text: &'a str,
    /// Whether this is all of the text.
    pub is_whole: bool,
}

impl<'a> Head<'a> {
    pub fn is_binary(self) -> bool {
        self.text.bytes().take(1024).any(|byte| byte == 0)
    }

    /// The text without a last line that is cut through, which would look malformed.
    pub fn whole_lines(self) -> &'a str {
        match self.text.rsplit_once('\n') {
            Some((lines, _)) if !self.is_whole => lines,
            _ => self.text,
        }
    }
}

/// A line without its end.
pub(crate) struct TextLine<'a> {
    /// From 1.
    pub number: u64,
    pub bytes: &'a [u8],
}

/// A stream as UTF-8 with `\n` line ends.
pub(crate) struct Text<'a> {
    blocks: Blocks<'a>,
    buffer: Vec<u8>,
    /// How much of `buffer` has been read.
    position: usize,
    /// The line that `position` is on, from 1.
    line: u64,
    /// The first block, if it cannot all be decoded. The format is told from this, as a file that holds no games needs
    /// no encoding.
    lossy_head: Option<Vec<u8>>,
}

impl<'a> Text<'a> {
    /// `encoding` is the one to use if the text is not Unicode.
    pub fn new(source: &'a mut dyn Read, encoding: Option<&'static Encoding>) -> Self {
        let blocks = Blocks::new(source, encoding);
        let mut text = Self { blocks, buffer: Vec::new(), position: 0, line: 1, lossy_head: None };
        text.refill();
        text.lossy_head = text.blocks.undecodable().map(|rest| [&text.buffer, rest].concat());
        text
    }

    /// For use before anything is read.
    pub fn head(&self) -> Head<'_> {
        Head {
            text: str::from_utf8(self.lossy_head.as_ref().unwrap_or(&self.buffer)).unwrap_or_default(),
            is_whole: self.blocks.is_at_end() && !self.blocks.has_failed(),
        }
    }

    /// The line of the next byte.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The error that reading would meet within the head, for bytes that are not valid.
    pub fn take_encoding_error(&mut self) -> Option<io::Error> {
        self.lossy_head.as_ref().and_then(|_| self.blocks.take_failure().err())
    }

    /// The next line. An overlong one is reported to `feed` and passed over.
    pub fn next_line(&mut self, feed: &mut dyn Feed) -> Result<Option<TextLine<'_>>> {
        while let Some(length) = self.find_line_end()? {
            let number = self.line;
            let start = self.position;
            if length <= LONGEST {
                self.pass_line(length);
                return Ok(Some(TextLine { number, bytes: &self.buffer[start..start + length] }));
            }
            self.skip_overlong_line()?;
            feed.bad_record(too_long("line").at_line(number))?;
        }
        Ok(None)
    }

    /// As [`BufRead::consume`], for `bytes` that are known to have so many line ends.
    #[inline]
    pub fn consume_lines(&mut self, bytes: usize, lines: u64) {
        self.position += bytes;
        self.line += lines;
    }

    /// Buffers the next line, or enough to show that it is overlong, and returns that length. `None` at the
    /// end of the text.
    #[inline]
    fn find_line_end(&mut self) -> io::Result<Option<usize>> {
        let mut searched = 0;
        loop {
            let rest = &self.buffer[self.position..];
            if let Some(end) = memchr(b'\n', &rest[searched..]) {
                return Ok(Some(searched + end));
            }
            searched = rest.len();
            if self.blocks.is_at_end() {
                // What comes before a failure may be half a line, which must not pass for a whole one.
                self.blocks.take_failure()?;
                return Ok((searched > 0).then_some(searched));
            }
            if searched > LONGEST {
                return Ok(Some(searched));
            }
            self.refill();
        }
    }

    /// Moves past `length` bytes and the line end after them, which the last line may lack.
    fn pass_line(&mut self, length: usize) {
        self.position = self.buffer.len().min(self.position + length + 1);
        self.line += 1;
    }

    #[cold]
    fn skip_overlong_line(&mut self) -> io::Result<()> {
        let number = self.line;
        self.skip_until(b'\n')?;
        self.line = number + 1;
        Ok(())
    }

    /// Drops what has been read, and adds a block.
    fn refill(&mut self) {
        self.buffer.drain(..self.position);
        self.position = 0;
        self.blocks.append_to(&mut self.buffer, self.line);
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.buffer.len() {
            if self.blocks.is_at_end() {
                self.blocks.take_failure()?;
                break;
            }
            self.refill();
        }
        Ok(&self.buffer[self.position..])
    }

    fn consume(&mut self, bytes: usize) {
        self.line += count_lines(&self.buffer[self.position..][..bytes]);
        self.position += bytes;
    }
}

impl Read for Text<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(out)?;
        self.consume(read);
        Ok(read)
    }
}

//! Any text stream as UTF-8 with `\n` line ends, so that no reader has to know of other forms.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding};
use memchr::{memchr, memchr_iter};

use super::{Feed, encoding};
use crate::error::{Error, Result};

/// The most bytes in a line, or in what is kept of one record.
pub(super) const LONGEST: usize = 1 << 20;
const BLOCK: usize = 128 << 10;

pub(super) fn too_long(what: &str) -> Error {
    Error::invalid(format!("this {what} is longer than the limit of 1 MiB"))
}

pub(super) fn count_lines(text: &[u8]) -> u64 {
    memchr_iter(b'\n', text).count() as u64
}

/// A stream as UTF-8, for text that holds no records.
pub(crate) fn decoded(source: &mut dyn Read) -> impl BufRead {
    io::BufReader::new(Text::new(source, None))
}

pub(super) struct Text<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    position: usize,
    /// The line that `position` is on, from 1.
    line: u64,
    at_end: bool,
    /// What stopped the source, held back until all that came before it has been read.
    failure: Option<io::Error>,
    after_return: bool,
    given: Option<&'static Encoding>,
    declared: Option<&'static Encoding>,
    /// `None` as long as the text is ASCII.
    decoder: Option<Decoder>,
    guessed: bool,
    malformed: bool,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a mut dyn Read, given: Option<&'static Encoding>) -> Self {
        let mut text = Self {
            source,
            buffer: Vec::new(),
            position: 0,
            line: 1,
            at_end: false,
            failure: None,
            after_return: false,
            given,
            declared: None,
            decoder: None,
            guessed: false,
            malformed: false,
        };
        text.read_block(true);
        text
    }

    /// The start of the text, and whether that is all of it. For use before anything is read.
    pub fn head(&self) -> (&str, bool) {
        (str::from_utf8(&self.buffer).unwrap_or_default(), self.at_end && self.failure.is_none())
    }

    /// The line of the next byte.
    pub fn line(&self) -> u64 {
        self.line
    }

    fn read_raw(&mut self) {
        self.buffer.reserve(BLOCK);
        match self.source.take(BLOCK as u64).read_to_end(&mut self.buffer) {
            Ok(read) => self.at_end = read < BLOCK,
            Err(error) => (self.at_end, self.failure) = (true, Some(error)),
        }
    }

    fn read_block(&mut self, is_first: bool) {
        self.buffer.drain(..std::mem::take(&mut self.position));
        let start = self.buffer.len();
        self.read_raw();
        if is_first {
            self.decoder = encoding::from_start(&self.buffer).map(Encoding::new_decoder_with_bom_removal);
        }
        if self.decoder.is_none() {
            if is_first && !(self.at_end && self.buffer.is_ascii()) {
                self.declared = encoding::declared(&self.buffer);
            }
            if !self.buffer[start..].is_ascii() {
                // The first such byte may be the block's last; judge by more than that.
                if !self.at_end {
                    self.read_raw();
                }
                let (chosen, guessed) = encoding::choose(&self.buffer[start..], self.given, self.declared);
                (self.decoder, self.guessed) = (Some(chosen.new_decoder_without_bom_handling()), guessed);
            }
        }
        if let Some(decoder) = &mut self.decoder {
            let mut text = String::with_capacity(3 * (self.buffer.len() - start) + 16);
            self.malformed |= decoder.decode_to_string(&self.buffer[start..], &mut text, self.at_end).2;
            // Files joined with `cat` have byte-order marks within, and web pages leave no-break spaces.
            for (odd, plain) in [("\u{feff}", ""), ("\u{200b}", ""), ("\u{a0}", " ")] {
                if text.contains(odd) {
                    text = text.replace(odd, plain);
                }
            }
            self.buffer.splice(start.., text.bytes());
        }
        if self.at_end && self.buffer.len() > start {
            // The end-of-file mark of DOS.
            self.buffer.pop_if(|last| *last == 0x1a);
        }
        self.mend_line_ends(start);
    }

    /// Turns `\r\n` and a lone `\r` into `\n`, and so too the `\r\r\n` of a file converted twice.
    fn mend_line_ends(&mut self, start: usize) {
        if !self.after_return && memchr(b'\r', &self.buffer[start..]).is_none() {
            return;
        }
        let mut kept = start;
        for at in start..self.buffer.len() {
            let byte = self.buffer[at];
            let is_repeat = self.after_return && (byte == b'\n' || self.buffer[at..].starts_with(b"\r\n"));
            self.after_return = byte == b'\r';
            self.buffer[kept] = if self.after_return { b'\n' } else { byte };
            kept += usize::from(!is_repeat);
        }
        self.buffer.truncate(kept);
    }

    /// The next line without its end, and its number. An overlong line is reported and passed over.
    pub fn next_line(&mut self, feed: &mut dyn Feed) -> Result<Option<(u64, &[u8])>> {
        let (mut searched, mut is_overlong) = (0, false);
        loop {
            let rest = &self.buffer[self.position..];
            let end = memchr(b'\n', &rest[searched..]).map(|end| searched + end);
            if end.is_none() && !self.at_end {
                searched = rest.len();
                if searched > LONGEST {
                    (self.position, searched, is_overlong) = (self.buffer.len(), 0, true);
                }
                self.read_block(false);
                continue;
            }
            if end.is_none() {
                // What comes before a failure may be half a line, which must not pass for a whole one.
                self.failure.take().map_or(Ok(()), Err)?;
                if rest.is_empty() && !is_overlong {
                    return Ok(None);
                }
            }
            let (start, length) = (self.position, end.unwrap_or(rest.len()));
            self.position = self.buffer.len().min(start + length + 1);
            self.line += 1;
            if !is_overlong && length <= LONGEST {
                return Ok(Some((self.line - 1, &self.buffer[start..start + length])));
            }
            feed.bad_record(too_long("line").at_line(self.line - 1))?;
            (searched, is_overlong) = (0, false);
        }
    }

    /// Says what was guessed or lost in decoding.
    pub fn report(&self, feed: &mut dyn Feed, source: &str) {
        let Some(name) = self.decoder.as_ref().map(|decoder| decoder.encoding().name()) else { return };
        if self.guessed {
            feed.remark(
                &format!("text that is not UTF-8 was read as {name}; if that is wrong, give --encoding"),
                1,
                source,
            );
        }
        if self.malformed {
            feed.remark(
                &format!("bytes that are not valid {name} were read as \u{fffd}; try --encoding"),
                1,
                source,
            );
        }
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.buffer.len() && !self.at_end {
            self.read_block(false);
        }
        match &self.buffer[self.position..] {
            [] => self.failure.take().map_or(Ok(&[]), Err),
            rest => Ok(rest),
        }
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

/// Holds a library's parser to [`LONGEST`] bytes between calls of [`Self::renew`], as such parsers keep a
/// whole field or element in memory however long it is.
pub(super) struct Rationed<'t, 'a> {
    pub text: &'t mut Text<'a>,
    used: usize,
    /// Whether the parser has asked for more and got nothing.
    pub is_exhausted: bool,
}

impl<'t, 'a> Rationed<'t, 'a> {
    pub fn new(text: &'t mut Text<'a>) -> Self {
        Self { text, used: 0, is_exhausted: false }
    }

    pub fn renew(&mut self) {
        self.used = 0;
    }
}

impl BufRead for Rationed<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.used > LONGEST {
            return Err(io::Error::other(too_long("field or element").at_line(self.text.line)));
        }
        self.text.fill_buf().inspect(|rest| self.is_exhausted = rest.is_empty())
    }

    fn consume(&mut self, bytes: usize) {
        self.used += bytes;
        self.text.consume(bytes);
    }
}

impl Read for Rationed<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(out)?;
        self.consume(read);
        Ok(read)
    }
}

//! Text for a library's parser.

use std::io::{self, BufRead, Read};

use super::{
    limit::{LONGEST, too_long},
    lines::Text,
};

/// Text that fails once more than [`LONGEST`] bytes are read between calls of [`Self::reset_limit`]. The
/// parsers of CSV and XML keep a whole field or element in memory, however long it is.
pub(crate) struct LimitedText<'t, 'a> {
    text: &'t mut Text<'a>,
    used: usize,
    has_reached_end: bool,
}

impl<'t, 'a> LimitedText<'t, 'a> {
    pub fn new(text: &'t mut Text<'a>) -> Self {
        Self { text, used: 0, has_reached_end: false }
    }

    pub fn unlimited(&mut self) -> &mut Text<'a> {
        self.text
    }

    pub fn reset_limit(&mut self) {
        self.used = 0;
    }

    /// The line of the next byte.
    pub fn line(&self) -> u64 {
        self.text.line()
    }

    /// Whether the parser has asked for more and got nothing.
    pub fn has_reached_end(&self) -> bool {
        self.has_reached_end
    }
}

impl BufRead for LimitedText<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.used > LONGEST {
            return Err(io::Error::other(too_long("field or element").at_line(self.line())));
        }
        let rest = self.text.fill_buf()?;
        self.has_reached_end = rest.is_empty();
        Ok(rest)
    }

    fn consume(&mut self, bytes: usize) {
        self.used += bytes;
        self.text.consume(bytes);
    }
}

impl Read for LimitedText<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(out)?;
        self.consume(read);
        Ok(read)
    }
}

//! Lines that workers format, joined into one output.

use super::{Console, sink::Sink};
use crate::error::Result;

/// A worker's lines.
#[derive(Default)]
pub(super) struct Lines {
    bytes: Vec<u8>,
}

impl Lines {
    /// Adds the line that `write` writes; `in_array` puts a comma before it.
    #[inline]
    pub fn push(&mut self, in_array: bool, write: impl FnOnce(&mut Vec<u8>)) {
        if in_array {
            self.bytes.extend(b",\n");
        }
        write(&mut self.bytes);
        if !in_array {
            self.bytes.push(b'\n');
        }
    }
}

/// The output: a header and lines, or a JSON array.
pub(super) struct Listing<'a> {
    pub sink: Sink,
    console: &'a Console,
    is_array: bool,
    is_empty: bool,
}

impl<'a> Listing<'a> {
    pub fn new(mut sink: Sink, console: &'a Console, header: Option<&str>, is_array: bool) -> Result<Self> {
        header.map(|header| sink.put(format!("{header}\n"), console)).transpose()?;
        Ok(Self { sink, console, is_array, is_empty: true })
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn put(&mut self, Lines { mut bytes }: Lines) -> Result<()> {
        if let Some(first) = bytes.first_mut()
            && std::mem::take(&mut self.is_empty)
            && self.is_array
        {
            *first = b'[';
        }
        self.sink.put(bytes, self.console)
    }

    /// Ends the output, with `rest` after the lines.
    pub fn finish(self, rest: &str) -> Result<()> {
        let close = if !self.is_array {
            ""
        } else if self.is_empty {
            "[]\n"
        } else {
            "\n]\n"
        };
        self.sink.finish([close, rest].concat(), self.console)
    }
}

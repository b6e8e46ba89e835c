//! Any stream as blocks of UTF-8 with `\n` line ends, so that no reader has to know of other forms.
//!
//! ASCII is the same in every encoding but UTF-16, and a file's first name with an accent may come after a
//! million games. So the stream is read as it is until another byte turns up. Only then is the encoding
//! chosen, and the rest of the stream wrapped in a decoder.

use std::{
    io::{self, BufReader, Cursor, Read},
    mem,
};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memmem};

use super::encoding::{self, Choice};
use crate::error::{Hint, Remark};

const BLOCK: usize = 128 << 10;
/// What a decoder puts in place of bytes that are not valid.
const REPLACEMENT: &str = "\u{fffd}";
/// The end-of-file mark of DOS.
const END_MARK: u8 = 0x1a;

pub(super) struct Blocks<'a> {
    source: Box<dyn Read + 'a>,
    is_at_start: bool,
    is_at_end: bool,
    /// What stopped the source, held back until all that came before it has been read.
    failure: Option<io::Error>,
    given: Option<&'static Encoding>,
    declared: Option<&'static Encoding>,
    /// `None` as long as the text is ASCII.
    chosen: Option<Choice>,
    /// Whether the file has [`REPLACEMENT`]s of its own, so that one in the text is no sign of a fault.
    has_own_replacements: bool,
    has_replacements: bool,
    /// Whether the last byte so far was `\r`.
    is_after_return: bool,
}

impl<'a> Blocks<'a> {
    pub fn new(source: &'a mut dyn Read, given: Option<&'static Encoding>) -> Self {
        Self {
            source: Box::new(source),
            is_at_start: true,
            is_at_end: false,
            failure: None,
            given,
            declared: None,
            chosen: None,
            has_own_replacements: false,
            has_replacements: false,
            is_after_return: false,
        }
    }

    /// Whether there is no more to read, be it for a failure.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Returns what stopped the source, once.
    pub fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Appends the next block, which ends between two characters.
    pub fn append_to(&mut self, buffer: &mut Vec<u8>) {
        let start = buffer.len();
        self.read(BLOCK, buffer);
        if self.chosen.is_none()
            && let Some(choice) = self.choose_encoding(buffer, start)
        {
            self.start_decoding(choice, buffer.split_off(start));
            self.read(BLOCK, buffer);
        }
        if self.chosen.is_some() {
            self.finish_character(buffer, start);
            self.tidy_characters(buffer, start);
        }
        if self.is_at_end && buffer[start..].ends_with(&[END_MARK]) {
            buffer.pop();
        }
        self.mend_line_ends(buffer, start);
    }

    /// What was guessed or lost in decoding.
    pub fn remarks(&self) -> Vec<Remark> {
        let Some(choice) = self.chosen else { return Vec::new() };
        let mut remarks = Vec::from_iter(choice.remark());
        if self.has_replacements && !self.has_own_replacements {
            let text =
                format!("bytes that are not valid {} were read as {REPLACEMENT}", choice.encoding.name());
            remarks.push(Remark::new(text).with_hint(Hint::Encoding));
        }
        remarks
    }

    fn read(&mut self, bytes: usize, buffer: &mut Vec<u8>) {
        if self.is_at_end {
            return;
        }
        buffer.reserve(bytes);
        match self.source.by_ref().take(bytes as u64).read_to_end(buffer) {
            Ok(read) => self.is_at_end = read < bytes,
            Err(error) => {
                self.is_at_end = true;
                self.failure = Some(error);
            }
        }
    }

    /// The encoding of the raw bytes from `start` on; `None` if they are ASCII.
    fn choose_encoding(&mut self, buffer: &mut Vec<u8>, start: usize) -> Option<Choice> {
        let block = &buffer[start..];
        let is_ascii = block.is_ascii();
        if mem::take(&mut self.is_at_start) {
            if let Some(choice) = encoding::from_start(block) {
                return Some(choice);
            }
            let needs_no_decoding = is_ascii && self.is_at_end;
            if !needs_no_decoding {
                self.declared = encoding::declared(block);
            }
        }
        if is_ascii {
            return None;
        }
        // The first byte beyond ASCII may be the block's last, which is too little to choose by.
        self.read(BLOCK, buffer);
        Some(encoding::choose(&buffer[start..], self.given, self.declared))
    }

    /// Replaces the source by a decoder of `sample`, which was read from it, and of all that follows.
    fn start_decoding(&mut self, choice: Choice, sample: Vec<u8>) {
        let mut rest = mem::replace(&mut self.source, Box::new(io::empty()));
        // A terminal that is read again after its end would wait for more.
        if mem::take(&mut self.is_at_end) {
            rest = Box::new(io::empty());
        }
        self.has_own_replacements = memmem::find(&sample, REPLACEMENT.as_bytes()).is_some();
        let raw = Cursor::new(sample).chain(BufReader::with_capacity(BLOCK, rest));
        self.source = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(choice.encoding)).build(raw));
        self.chosen = Some(choice);
    }

    /// Reads the rest of a character that the end of the block cuts through.
    fn finish_character(&mut self, buffer: &mut Vec<u8>, start: usize) {
        let is_continuation = |byte: &&u8| byte.leading_ones() == 1;
        let block = &buffer[start..];
        let present = 1 + block.iter().rev().take_while(is_continuation).count();
        let Some(first) = block.len().checked_sub(present) else { return };
        // The first byte of a longer character starts with as many ones as it has bytes.
        let length = block[first].leading_ones() as usize;
        if length > present {
            self.read(length - present, buffer);
        }
    }

    /// Files joined with `cat` have byte-order marks within, and web pages leave spaces of other kinds.
    fn tidy_characters(&mut self, buffer: &mut Vec<u8>, start: usize) {
        if buffer[start..].is_ascii() {
            return;
        }
        let has = |buffer: &[u8], text: &str| memmem::find(&buffer[start..], text.as_bytes()).is_some();
        self.has_replacements |= has(buffer, REPLACEMENT);
        for (odd, plain) in [("\u{feff}", ""), ("\u{200b}", ""), ("\u{a0}", " ")] {
            if has(buffer, odd) {
                let text = String::from_utf8_lossy(&buffer[start..]).replace(odd, plain);
                buffer.truncate(start);
                buffer.extend(text.as_bytes());
            }
        }
    }

    /// Turns `\r\n` and a lone `\r` into `\n`, and so too the `\r\r\n` of a file converted twice.
    fn mend_line_ends(&mut self, buffer: &mut Vec<u8>, start: usize) {
        let block = &mut buffer[start..];
        let mut is_after_return = self.is_after_return;
        if !is_after_return && memchr(b'\r', block).is_none() {
            return;
        }
        let mut kept = 0;
        for at in 0..block.len() {
            let byte = block[at];
            let is_same_line_end = is_after_return && (byte == b'\n' || block[at..].starts_with(b"\r\n"));
            is_after_return = byte == b'\r';
            block[kept] = if is_after_return { b'\n' } else { byte };
            kept += usize::from(!is_same_line_end);
        }
        self.is_after_return = is_after_return;
        buffer.truncate(start + kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(mut bytes: &[u8]) -> String {
        let mut blocks = Blocks::new(&mut bytes, None);
        let mut text = Vec::new();
        while !blocks.is_at_end() {
            blocks.append_to(&mut text);
            assert!(str::from_utf8(&text).is_ok());
        }
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn a_character_may_lie_across_the_end_of_a_block() {
        for before in BLOCK - 12..=BLOCK {
            let start = "a".repeat(before);
            let text = decode(format!("{start}連\u{a0}珠\u{feff}😀").as_bytes());
            assert_eq!(text.strip_prefix(&start), Some("連 珠😀"));
        }
    }

    #[test]
    fn the_first_name_beyond_ascii_may_come_late() {
        let text = "h8 i9\n".repeat(BLOCK) + "中国五子棋全国锦标赛冠军";
        assert!(decode(&encoding_rs::GBK.encode(&text).0) == text);
    }
}

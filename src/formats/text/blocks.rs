//! Any stream as blocks of UTF-8 with `\n` line ends, so that no reader has to know of other forms.
//!
//! ASCII is the same in every encoding but UTF-16, and a file's first name with an accent may come after a
//! million games. So the stream is read as it is until another byte turns up. Only then is the encoding
//! chosen, and the rest of the stream decoded. It ends with an error at the first byte that is not valid.

use std::{
    io::{self, Read},
    mem,
};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use memchr::{memchr, memmem};

use super::encoding;
use crate::error::Error;

const BLOCK: usize = 128 << 10;
/// The end-of-file mark of DOS.
const END_MARK: u8 = 0x1a;

pub(super) struct Blocks<'a> {
    source: &'a mut dyn Read,
    is_at_start: bool,
    is_at_end: bool,
    /// What stopped the source, held back until all that came before it has been read.
    failure: Option<io::Error>,
    given: Option<&'static Encoding>,
    declared: Option<&'static Encoding>,
    /// `None` as long as the text is ASCII.
    decoder: Option<Decoder>,
    /// If bytes that are not valid have stopped the text: the rest of their block, with U+FFFD in their place.
    undecodable: Option<Vec<u8>>,
    /// Whether the last byte so far was `\r`.
    is_after_return: bool,
}

impl<'a> Blocks<'a> {
    pub fn new(source: &'a mut dyn Read, given: Option<&'static Encoding>) -> Self {
        Self {
            source,
            is_at_start: true,
            is_at_end: false,
            failure: None,
            given,
            declared: None,
            decoder: None,
            undecodable: None,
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

    pub fn undecodable(&self) -> Option<&[u8]> {
        self.undecodable.as_deref()
    }

    /// Appends the next block, which ends between two characters. `buffer` starts on `line`.
    pub fn append_to(&mut self, buffer: &mut Vec<u8>, line: u64) {
        let start = buffer.len();
        self.read(buffer);
        if self.decoder.is_none() {
            self.decoder =
                self.choose_encoding(buffer, start).map(Encoding::new_decoder_without_bom_handling);
        }
        let fault = self.decode(buffer, start);
        if self.is_at_end && buffer[start..].ends_with(&[END_MARK]) {
            buffer.pop();
        }
        self.mend_line_ends(buffer, start);
        if let Some((encoding, mut rest)) = fault {
            self.mend_line_ends(&mut rest, 0);
            self.undecodable = Some(rest);
            self.is_at_end = true;
            self.failure =
                Some(io::Error::other(self.not_valid(encoding).at_line(line + count_lines(buffer))));
        }
    }

    fn not_valid(&self, encoding: &'static Encoding) -> Error {
        if self.given == Some(UTF_8) {
            return Error::invalid("this line is not valid Unicode; save the file as UTF-8");
        }
        encoding::not_valid("this line", encoding)
    }

    fn read(&mut self, buffer: &mut Vec<u8>) {
        if self.is_at_end {
            return;
        }
        buffer.reserve(BLOCK);
        match self.source.take(BLOCK as u64).read_to_end(buffer) {
            Ok(read) => self.is_at_end = read < BLOCK,
            Err(error) => {
                self.is_at_end = true;
                self.failure = Some(error);
            }
        }
    }

    /// The encoding of the raw bytes from `start` on; `None` if they are ASCII.
    fn choose_encoding(&mut self, buffer: &mut Vec<u8>, start: usize) -> Option<&'static Encoding> {
        let block = &buffer[start..];
        let is_ascii = block.is_ascii();
        if mem::take(&mut self.is_at_start) {
            if let Some(proved) = encoding::from_start(block) {
                return Some(proved);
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
        self.read(buffer);
        Some(encoding::choose(&buffer[start..], self.given, self.declared))
    }

    /// Replaces the raw bytes from `start` on by their text. If some are not valid, the text ends before them, and this
    /// returns the encoding and what it makes of the rest.
    fn decode(&mut self, buffer: &mut Vec<u8>, start: usize) -> Option<(&'static Encoding, Vec<u8>)> {
        let decoder = self.decoder.as_mut()?;
        let raw = &buffer[start..];
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(raw.len())?);
        // A character that a failure of the source cuts through is not the fault to report.
        let is_last = self.is_at_end && self.failure.is_none();
        let (result, read) = decoder.decode_to_string_without_replacement(raw, &mut text, is_last);
        let encoding = decoder.encoding();
        let fault = (result != DecoderResult::InputEmpty).then(|| {
            (encoding, format!("\u{fffd}{}", encoding.decode_without_bom_handling(&raw[read..]).0).into())
        });
        buffer.truncate(start);
        buffer.extend(tidied(text).as_bytes());
        fault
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

/// Files joined with `cat` have byte-order marks within, and web pages leave spaces of other kinds.
fn tidied(mut text: String) -> String {
    for (odd, plain) in [("\u{feff}", ""), ("\u{200b}", ""), ("\u{a0}", " ")] {
        if memmem::find(text.as_bytes(), odd.as_bytes()).is_some() {
            text = text.replace(odd, plain);
        }
    }
    text
}

pub(crate) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(mut bytes: &[u8]) -> String {
        let mut blocks = Blocks::new(&mut bytes, Some(encoding_rs::GBK));
        let mut text = Vec::new();
        while !blocks.is_at_end() {
            blocks.append_to(&mut text, 1);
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

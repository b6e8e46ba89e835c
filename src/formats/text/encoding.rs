//! Choosing the encoding of a text. None is guessed: a short name is valid in most code pages, and means something
//! else in each.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem;

use crate::error::{Error, Hint, Result, bail, quoted};

/// The encoding that the first bytes of a file prove, if they prove one.
pub(super) fn from_start(start: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(start))
}

/// A game file is mostly ASCII, so in UTF-16 every other byte is zero.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = start[..start.len().min(512)].as_chunks::<2>();
    let is_ascii = |unit: &u16| matches!(unit, 0x09 | 0x0a | 0x0c | 0x0d | 0x20..=0x7e);
    let is_mostly_ascii = |unit_of: fn([u8; 2]) -> u16| {
        2 * pairs.iter().copied().map(unit_of).filter(is_ascii).count() > pairs.len()
    };
    if is_mostly_ascii(u16::from_le_bytes) {
        Some(UTF_16LE)
    } else if is_mostly_ascii(u16::from_be_bytes) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// The encoding, other than Unicode, that an SGF file's `CA[…]` or an XML declaration names.
pub(super) fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let start = start[..start.len().min(2048)].to_ascii_lowercase();
    let keys: [&[u8]; 3] = [b"ca[", b"encoding=\"", b"encoding='"];
    let label_start = keys.into_iter().find_map(|key| Some(memmem::find(&start, key)? + key.len()))?;
    let label = start[label_start..].split(|byte| b"]\"'".contains(byte)).next()?;
    Encoding::for_label_no_replacement(label)
        .filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
}

/// The encoding of a sample that is not all ASCII. UTF-8 comes before what a file declares, as editors
/// convert a file and leave its declaration as it was.
pub(super) fn choose(
    sample: &[u8],
    given: Option<&'static Encoding>,
    declared: Option<&'static Encoding>,
) -> &'static Encoding {
    if is_utf8(sample) { UTF_8 } else { given.or(declared).unwrap_or(UTF_8) }
}

/// The error for `what`, which has bytes that `encoding` does not allow.
pub(super) fn not_valid(what: &str, encoding: &'static Encoding) -> Error {
    Error::invalid(format!("{what} is not valid {}", encoding.name())).with_hint(Hint::Encoding)
}

/// Whether `sample` is valid UTF-8, and has a whole character beyond ASCII to show it. The sample may end within a
/// character.
fn is_utf8(sample: &[u8]) -> bool {
    match str::from_utf8(sample) {
        Ok(_) => true,
        Err(error) => error.error_len().is_none() && !sample[..error.valid_up_to()].is_ascii(),
    }
}

/// The encoding with a label such as `gbk`. The names that Windows and Python use are labels too.
pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding> {
    let standard_label = match label.to_ascii_lowercase().replace('_', "-").as_str() {
        "cp932" => "shift-jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "latin-1" => "latin1",
        _ => label,
    };
    match Encoding::for_label_no_replacement(standard_label.as_bytes()) {
        Some(encoding) => Ok(encoding),
        None => bail!("{} is no encoding; try gbk, big5, shift_jis, euc-kr or windows-1252", quoted(label)),
    }
}

/// The decoder of the short texts within a binary file. One of them alone is too little to choose by.
pub(crate) struct Pieces(&'static Encoding);

impl Pieces {
    pub fn new<'a>(pieces: impl Iterator<Item = &'a [u8]>, given: Option<&'static Encoding>) -> Self {
        const ENOUGH: usize = 256 << 10;
        let lines = pieces.filter(|piece| !piece.is_ascii()).flat_map(|piece| piece.iter().chain(b"\n"));
        let sample: Vec<u8> = lines.copied().take(ENOUGH).collect();
        Self(choose(&sample, given, None))
    }

    pub fn decode<'a>(&self, piece: &'a [u8]) -> Result<Cow<'a, str>> {
        let text = self.0.decode_without_bom_handling_and_without_replacement(piece);
        text.ok_or_else(|| not_valid(&format!("the text {}", quoted(piece)), self.0))
    }
}

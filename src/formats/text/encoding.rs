//! Choosing the encoding of a text. `encoding_rs` knows the byte-order marks, and `chardetng` makes the guess.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem;

use crate::error::{Hint, Remark, Result, bail, quoted};

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub encoding: &'static Encoding,
    pub is_guess: bool,
}

impl Choice {
    fn certain(encoding: &'static Encoding) -> Self {
        Self { encoding, is_guess: false }
    }

    pub fn remark(self) -> Option<Remark> {
        let remark = || Remark::new(format!("text that is not UTF-8 was read as {}", self.encoding.name()));
        self.is_guess.then(|| remark().with_hint(Hint::Encoding))
    }
}

/// The encoding that the first bytes of a file prove, if they prove one.
pub(super) fn from_start(start: &[u8]) -> Option<Choice> {
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(start)).map(Choice::certain)
}

/// `chardetng` never guesses UTF-16. A game file is mostly ASCII, so in UTF-16 every other byte is zero.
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
) -> Choice {
    if fits(UTF_8, sample) {
        return Choice::certain(UTF_8);
    }
    if let Some(encoding) = given.or(declared.filter(|encoding| fits(encoding, sample))) {
        return Choice::certain(encoding);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    Choice { encoding: detector.guess(None, Utf8Detection::Deny), is_guess: true }
}

/// Whether `sample` is valid in `encoding`, and has a whole character beyond ASCII to show it. The sample
/// may end within a character.
fn fits(encoding: &'static Encoding, sample: &[u8]) -> bool {
    let mut text = String::with_capacity(3 * sample.len() + 16);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (_, _, has_errors) = decoder.decode_to_string(sample, &mut text, false);
    !has_errors && !text.is_ascii()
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
pub(crate) struct Pieces(Choice);

impl Pieces {
    pub fn new<'a>(pieces: impl Iterator<Item = &'a [u8]>, given: Option<&'static Encoding>) -> Self {
        const ENOUGH: usize = 256 << 10;
        let lines = pieces.filter(|piece| !piece.is_ascii()).flat_map(|piece| piece.iter().chain(b"\n"));
        let sample: Vec<u8> = lines.copied().take(ENOUGH).collect();
        Self(if sample.is_empty() { Choice::certain(UTF_8) } else { choose(&sample, given, None) })
    }

    pub fn decode<'a>(&self, piece: &'a [u8]) -> Cow<'a, str> {
        self.0.encoding.decode_without_bom_handling(piece).0
    }

    pub fn remark(&self) -> Option<Remark> {
        self.0.remark()
    }
}

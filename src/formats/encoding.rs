//! Working out how text is encoded.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem;

/// The encoding that the first bytes prove: by a byte-order mark, or by UTF-16's pattern of zeros.
pub(super) fn from_start(start: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(start) {
        return Some(encoding);
    }
    let pairs = start[..start.len().min(512)].as_chunks::<2>().0;
    let is_ascii = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let mostly_ascii = |low: usize| {
        2 * pairs.iter().filter(|pair| is_ascii(pair[low]) && pair[1 - low] == 0).count() > pairs.len()
    };
    [(0, UTF_16LE), (1, UTF_16BE)]
        .into_iter()
        .find(|&(low, _)| mostly_ascii(low))
        .map(|(_, encoding)| encoding)
}

/// What an SGF file's `CA[…]` or an XML declaration claims. It is only a hint: real files lie.
pub(super) fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let start = start[..start.len().min(2048)].to_ascii_lowercase();
    let label = [&b"ca["[..], b"encoding=\"", b"encoding='"].into_iter().find_map(|key| {
        start[memmem::find(&start, key)? + key.len()..].split(|byte| b"]\"'".contains(byte)).next()
    });
    Encoding::for_label_no_replacement(label?)
        .filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
}

/// The encoding of a sample that is not all ASCII, and whether that is a guess.
pub(super) fn choose(
    sample: &[u8],
    given: Option<&'static Encoding>,
    declared: Option<&'static Encoding>,
) -> (&'static Encoding, bool) {
    // The sample may end within a character, so it is never fed as the last of its stream.
    let decodes = |encoding: &&'static Encoding| {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut text = String::with_capacity(3 * sample.len() + 16);
        !decoder.decode_to_string(sample, &mut text, false).2
    };
    let named = given.or(declared.filter(decodes));
    let characters =
        || sample.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii());
    if characters().next().is_some() && decodes(&UTF_8) {
        // A few double-byte characters can be valid UTF-8 by chance, as a jumble of small alphabets.
        let is_jumble = characters().all(|c| c < '\u{800}') && characters().any(|c| c >= '\u{180}');
        return (
            named.filter(|named| is_jumble && !named.is_single_byte() && decodes(named)).unwrap_or(UTF_8),
            false,
        );
    }
    if let Some(named) = named {
        return (named, false);
    }
    if characters().count() > 4 * sample.utf8_chunks().count() {
        return (UTF_8, false);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    (detector.guess(None, Utf8Detection::Deny), true)
}

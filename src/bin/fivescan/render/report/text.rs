//! Users' text, cut to a length that a table can hold, and kept from being taken for markup.

use fivescan::printable;
use serde_json::Value;

/// JSON that cannot end the script element that holds it.
pub fn embedded(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// How many of the first `values` fit in `bytes` of the page.
pub fn fitting(values: impl Iterator<Item = Value>, bytes: usize) -> usize {
    let mut used = 0;
    let fits = |value: &Value| {
        used += embedded(value).len() + 1;
        used <= bytes
    };
    values.take_while(fits).count()
}

pub fn short(text: &str, most_chars: usize) -> String {
    let text = printable(text);
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

/// A long name keeps both its ends, as versions of one engine differ there. A checksum stands for its middle, so that
/// two names stay two.
pub fn short_name(name: &str) -> String {
    const END: usize = 30;
    let letters: Vec<char> = printable(name).chars().collect();
    if letters.len() <= 3 * END {
        return letters.into_iter().collect();
    }
    let (start, end) =
        (String::from_iter(&letters[..END]), String::from_iter(&letters[letters.len() - END..]));
    format!("{start}…{:08x}…{end}", crc32fast::hash(name.to_lowercase().as_bytes()))
}

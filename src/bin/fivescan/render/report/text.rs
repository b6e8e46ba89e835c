//! Users' text, cut to a length that a table can hold.

use fivescan::printable;

pub fn short(text: &str, most_chars: usize) -> String {
    let text = printable(text);
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

/// A long name loses its middle, as versions of one engine differ at their ends.
pub fn short_name(name: &str) -> String {
    const HALF: usize = 30;
    let letters: Vec<char> = printable(name).chars().collect();
    if letters.len() <= 2 * HALF {
        return letters.into_iter().collect();
    }
    letters[..HALF].iter().chain(&['…']).chain(&letters[letters.len() - HALF..]).collect()
}

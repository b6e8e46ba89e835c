//! The names under which files give a round and a rating.

use crate::board::Colour;

/// The tags that a table is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TableTag {
    Round,
    Rating(Colour),
}

impl TableTag {
    /// Only letters count, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let mut letters = [0; "blackrating".len()];
        let mut length = 0;
        for letter in name.bytes().filter(|byte| !matches!(byte, b' ' | b'_' | b'-')) {
            *letters.get_mut(length)? = letter.to_ascii_lowercase();
            length += 1;
        }
        Some(match &letters[..length] {
            b"ro" | b"round" => Self::Round,
            b"br" | b"belo" | b"brating" | b"blackelo" | b"blackrating" => Self::Rating(Colour::Black),
            b"wr" | b"welo" | b"wrating" | b"whiteelo" | b"whiterating" => Self::Rating(Colour::White),
            _ => return None,
        })
    }
}

//! Turning or mirroring the points in what a record says beside its moves.

use super::{
    points::{letters_of, read_point},
    properties::{Token, for_each_token},
};
use crate::{
    board::{Size, Symmetry},
    error::Result,
    record::{Candidate, Entries, Entry, OwnedEntries},
};

/// The entries for a record whose stones are turned. Comments stay as they are.
pub(crate) fn turned_entries(entries: Entries, size: Size, symmetry: Symmetry) -> Result<OwnedEntries> {
    let turn = Turn { size, symmetry };
    let text_of = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let mut turned = OwnedEntries::default();
    for (ply, entry) in entries.iter() {
        match entry {
            Entry::Mark(name, value) => {
                turned.push(ply, Entry::Mark(name, &text_of(turn.value(name, value.as_bytes()))))
            }
            Entry::Pinned(name, value) => {
                turned.push(ply, Entry::Pinned(name, &text_of(turn.value(name, value.as_bytes()))));
            }
            Entry::Variations(text) => {
                turned.push(ply, Entry::Variations(&text_of(turn.tree(text.as_bytes())?)))
            }
            Entry::Candidate(candidate) => {
                let point = candidate.point.map(|point| symmetry.apply(size, point));
                turned.push(ply, Entry::Candidate(Candidate { point, ..candidate }));
            }
            other => turned.push(ply, other),
        }
    }
    Ok(turned)
}

struct Turn {
    size: Size,
    symmetry: Symmetry,
}

impl Turn {
    fn tree(&self, text: &[u8]) -> Result<Vec<u8>> {
        let (mut out, mut last_word) = (Vec::new(), &b""[..]);
        for_each_token(text, |token| {
            match token {
                Token::Open => out.push(b'('),
                Token::Close => out.push(b')'),
                Token::Node => {
                    out.push(b';');
                    last_word = b"";
                }
                Token::Value(property) => {
                    if std::mem::replace(&mut last_word, property.word) != property.word {
                        out.extend(property.word);
                    }
                    out.extend([b"[", &self.value(&property.name(), property.value)[..], b"]"].concat());
                }
            }
            Ok(())
        })?;
        Ok(out)
    }

    /// A value that names no point of the board stays as it is.
    fn value(&self, name: &str, value: &[u8]) -> Vec<u8> {
        let (first, second) = match value.iter().position(|&byte| byte == b':') {
            Some(colon) => (&value[..colon], Some(&value[colon + 1..])),
            None => (value, None),
        };
        let joined = |first: [u8; 2], second: &[u8]| [&first[..], b":", second].concat();
        let turned = || match (name, second) {
            ("LB", Some(label)) => Some(joined(self.point(first)?, label)),
            ("AR" | "LN", Some(end)) => Some(joined(self.point(first)?, &self.point(end)?)),
            ("B" | "W" | "AB" | "AW" | "AE" | "MA" | "CR" | "SQ" | "TR" | "SL" | "DD" | "VW", _) => {
                let [col, row] = self.point(first)?;
                let Some(corner) = second else { return Some(vec![col, row]) };
                // A rectangle goes from its top left to its bottom right.
                let [other_col, other_row] = self.point(corner)?;
                Some(joined(
                    [col.min(other_col), row.min(other_row)],
                    &[col.max(other_col), row.max(other_row)],
                ))
            }
            _ => None,
        };
        turned().unwrap_or_else(|| value.into())
    }

    fn point(&self, letters: &[u8]) -> Option<[u8; 2]> {
        let point = read_point(letters, self.size).ok().filter(|&point| self.size.contains(point))?;
        letters_of(self.symmetry.apply(self.size, point), self.size)
    }
}

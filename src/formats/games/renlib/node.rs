//! One node of a library: its point, its flags, and then its comment and its label if it has them.

use crate::{
    error::{Result, bail},
    formats::text::Pieces,
};

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
pub(super) const HEADER_BYTES: usize = 20;

pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const IS_MARKED: u8 = 0x10;
pub(super) const HAS_COMMENT: u8 = 0x08;
pub(super) const IS_START: u8 = 0x04;
pub(super) const HAS_NO_MOVE: u8 = 0x02;
pub(super) const HAS_LABEL: u8 = 0x01;

/// What ends the title of a comment.
pub(super) const TITLE_END: char = '\x08';

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// The row from 0 at the top in the high four bits, and the column from 1 in the low ones. 0 is a pass.
    point: u8,
    flags: u8,
    comment: &'a [u8],
    pub label: &'a [u8],
}

impl<'a> Node<'a> {
    /// `None` if the bytes end within the node.
    pub fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let &[point, flags] = rest.split_off(..2)? else { return None };
        let mut node = Self { point, flags, comment: b"", label: b"" };
        if node.has(HAS_LABEL) {
            rest.split_off(..2)?;
        }
        if node.has(HAS_OLD_COMMENT) {
            node.comment = take_through(rest, |byte| !byte.is_ascii())?;
        } else if node.has(HAS_COMMENT) {
            node.comment = take_text(rest)?;
        }
        if node.has(HAS_LABEL) {
            node.label = take_text(rest)?;
        }
        Some(node)
    }

    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Whether it only puts something on an empty point of its parent's position, and so is no line of play.
    pub fn is_label(self) -> bool {
        self.has(HAS_NO_MOVE) && self.has(IS_LEAF) && self.point != 0
    }

    /// The column and the row, from 0 at the top left; `None` for a pass.
    pub fn place(self) -> Result<Option<[u8; 2]>> {
        match (self.point & 15, self.point >> 4) {
            (0, 0) => Ok(None),
            (col @ 1.., row @ ..15) => Ok(Some([col - 1, row])),
            _ => bail!(Damaged, "the byte {:#04x} is no point of the board", self.point),
        }
    }

    pub fn texts_in_code_page(self) -> [&'a [u8]; 2] {
        [if self.has(HAS_OLD_COMMENT) { b"" } else { self.comment }, self.label]
    }

    /// Its title is the first line.
    pub fn comment(self, pieces: &Pieces) -> Result<String> {
        let text = if self.has(HAS_OLD_COMMENT) {
            self.comment.iter().map(|&byte| old_character(byte)).filter(|&c| c != '\0').collect()
        } else {
            pieces.decode(self.comment)?
        };
        Ok(text.replace("\r\n", "\n").replace(['\r', TITLE_END], "\n").trim_matches('\n').into())
    }
}

/// An old comment is in Swedish seven-bit text. The eighth bit marks its last character.
fn old_character(byte: u8) -> char {
    match byte & 0x7f {
        b'}' => 'å',
        b'{' => 'ä',
        b'|' => 'ö',
        b']' => 'Å',
        b'[' => 'Ä',
        b'\\' => 'Ö',
        other => other.into(),
    }
}

/// A text that a zero ends.
fn take_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    take_through(rest, |byte| byte == 0)?.strip_suffix(&[0])
}

/// The bytes up to and with the first that `is_last`. They are padded to an even length.
fn take_through<'a>(rest: &mut &'a [u8], is_last: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
    let length = rest.iter().position(|&byte| is_last(byte))? + 1;
    Some(&rest.split_off(..length.next_multiple_of(2))?[..length])
}

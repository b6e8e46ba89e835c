//! `lib`: a RenLib library, which is one tree of 15×15 renju. It is turned into SGF, and read as that.
//!
//! After the header come the nodes in preorder, two bytes each: the point, and the flags.

use std::io::Read;

use super::{
    codec::{Codec, FileInfo, Reader},
    sgf::{LARGEST_TREE, TreeSender, write_value},
};
use crate::{
    error::{Result, bail},
    formats::{
        feed::Feed,
        text::{LONGEST, Pieces, too_long},
    },
};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
/// The oldest files have no header, and start with the centre.
const CENTRE: u8 = 0x78;

pub(super) const CODEC: Codec = Codec { magic: Some(MAGIC), reader: Reader::Stream(read), encoder: None };

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const HAS_NO_MOVE: u8 = 0x02;
const HAS_LABEL: u8 = 0x01;

/// What ends the title of a comment.
const TITLE_END: char = '\x08';

pub(crate) fn looks_like_headerless(start: &[u8]) -> bool {
    start.first() == Some(&CENTRE)
}

struct Node<'a> {
    /// The row from 0 at the top in the high four bits, and the column from 1 in the low ones. 0 is a pass.
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

fn read(stream: &mut dyn Read, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let mut bytes = Vec::new();
    stream.take(LARGEST_TREE as u64 + 1).read_to_end(&mut bytes)?;
    let body = match bytes.get(HEADER_BYTES..) {
        _ if bytes.len() > LARGEST_TREE => bail!(Limit, "this library is larger than the limit of 64 MiB"),
        Some(body) if bytes.starts_with(MAGIC) => body,
        _ if looks_like_headerless(&bytes) => &bytes,
        _ => bail!("this is no RenLib library, or is cut short in its header"),
    };
    let texts = nodes(body).map_while(Result::ok).flat_map(|node| [node.comment, node.label]);
    let pieces = Pieces::new(texts, input.options.encoding);

    let mut tree = Tree { text: b"SZ[15]RU[renju]".into(), ..Tree::default() };
    for (number, node) in nodes(body).enumerate() {
        tree.add(&node?, number == 0, &pieces)?;
    }
    if !body.is_empty() && !tree.has_ended {
        bail!(Damaged, "the library is cut short, within a line of play");
    }
    tree.text.push(b')');
    let mut sender = TreeSender::new(input, feed);
    sender.send(&tree.text, tree.leaves, None, feed)?;
    sender.finish(feed);
    Ok(())
}

fn nodes(mut rest: &[u8]) -> impl Iterator<Item = Result<Node<'_>>> {
    std::iter::from_fn(move || {
        (!rest.is_empty()).then(|| match take_node(&mut rest) {
            Some(node) => Ok(node),
            None => bail!(Damaged, "the library is cut short, within a node"),
        })
    })
}

fn take_node<'a>(rest: &mut &'a [u8]) -> Option<Node<'a>> {
    let &[point, flags] = rest.split_off(..2)? else { return None };
    if flags & HAS_LABEL != 0 {
        rest.split_off(..2)?;
    }
    let comment = if flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0 { take_text(rest)? } else { b"" };
    let label = if flags & HAS_LABEL != 0 { take_text(rest)? } else { b"" };
    Some(Node { point, flags, comment, label })
}

/// A text ends with a zero, and is padded to an even length.
fn take_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = memchr::memchr(0, rest)?;
    Some(&rest.split_off(..(length + 1).next_multiple_of(2))?[..length])
}

#[derive(Default)]
struct Tree {
    /// SGF, from after the `(;`.
    text: Vec<u8>,
    branches: Vec<Branch>,
    /// The moves from the root to the last node.
    plies: usize,
    leaves: u64,
    /// Whether the next node is the sibling of an earlier one.
    is_sibling_due: bool,
    has_ended: bool,
}

/// A bracket that is open.
struct Branch {
    plies_before: usize,
    has_sibling: bool,
}

impl Tree {
    fn add(&mut self, node: &Node, is_first: bool, pieces: &Pieces) -> Result<()> {
        if self.has_ended {
            bail!(Damaged, "more nodes follow the end of the library's tree");
        }
        let has_sibling = node.flags & HAS_SIBLING != 0;
        if std::mem::take(&mut self.is_sibling_due) || has_sibling {
            self.text.push(b'(');
            self.branches.push(Branch { plies_before: self.plies, has_sibling });
        }
        self.write_node(node, is_first, pieces)?;
        if self.text.len() > LARGEST_TREE {
            bail!(Limit, "as SGF, this library is larger than the limit of 64 MiB");
        }
        if self.leaves == 0 && self.text.len() > LONGEST {
            return Err(too_long("main line"));
        }
        if node.flags & IS_LEAF != 0 {
            self.end_line();
        }
        Ok(())
    }

    fn write_node(&mut self, node: &Node, is_first: bool, pieces: &Pieces) -> Result<()> {
        let letters = match (node.point & 15, node.point >> 4) {
            (0, 0) => String::new(),
            (col @ 1.., row @ ..15) => [b'a' + col - 1, b'a' + row].map(char::from).iter().collect(),
            _ => bail!(Damaged, "the byte {:#04x} is no point of the board", node.point),
        };
        self.text.push(b';');
        let mut write = |name: &str, value: &str| {
            self.text.extend(name.as_bytes());
            write_value(value, &mut self.text);
        };
        let is_old_root = is_first && letters.is_empty();
        if node.flags & HAS_NO_MOVE == 0 && !is_old_root {
            write(["B", "W"][self.plies % 2], &letters);
            self.plies += 1;
        }
        let comment = pieces.decode(node.comment)?.replace("\r\n", "\n").replace(['\r', TITLE_END], "\n");
        if !comment.trim().is_empty() {
            write("C", comment.trim_matches('\n'));
        }
        match pieces.decode(node.label)? {
            label if label.is_empty() => {}
            label if letters.is_empty() => write("N", &label),
            label => write("LB", &format!("{letters}:{label}")),
        }
        if node.flags & IS_MARKED != 0 {
            write("HO", "1");
        }
        if node.flags & IS_START != 0 {
            write("START", "");
        }
        Ok(())
    }

    /// Goes back to where the next line branches off.
    fn end_line(&mut self) {
        self.leaves += 1;
        while let Some(branch) = self.branches.pop() {
            self.text.push(b')');
            if branch.has_sibling {
                self.plies = branch.plies_before;
                self.is_sibling_due = true;
                return;
            }
        }
        self.has_ended = true;
    }
}

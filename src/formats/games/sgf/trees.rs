//! Finding where each tree ends, without parsing it.

use std::{io::BufRead, mem};

use memchr::{memchr2, memchr3};

use super::{
    lines::{LARGEST_TREE, TreeSender},
    properties::{MOVE_LENGTH, starts_with_move},
};
use crate::{
    error::{Error, ErrorKind, Result, bail},
    formats::{
        feed::Feed,
        games::codec::FileInfo,
        text::{LONGEST, Text, too_long},
    },
};

/// Gives `feed` the trees, each from after its first `(;`.
pub(super) fn split(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let mut sender = TreeSender::new(input, feed);
    let mut has_trees = false;
    let mut kept = Vec::new();
    while let Some(line) = find_tree(text, input, feed)? {
        has_trees = true;
        let rest = text.fill_buf()?;
        if let Some(length) = plain_tree(rest) {
            sender.send(&rest[..length], 1, Some(line), feed)?;
            text.consume(length + 1);
            continue;
        }
        kept.clear();
        let tree = read_tree(text, sender.wants_variations(), &mut kept)?;
        let is_too_large = kept.len() > LARGEST_TREE;
        if tree.main_line_length > LONGEST {
            feed.bad_record(too_long("main line").at_line(line))?;
        } else if !tree.is_closed() {
            let error = Error::invalid("this game has no closing `)`; is the file cut short?");
            feed.bad_record(error.at_line(line))?;
        } else if is_too_large && input.options.reads_variations {
            let error = Error::new(ErrorKind::Limit, "this tree is larger than the limit of 64 MiB");
            feed.bad_record(error.at_line(line))?;
        } else {
            if is_too_large {
                input.remark(
                    "left out the variations of a tree that is larger than the limit of 64 MiB",
                    feed,
                );
            }
            if is_too_large || tree.leaves == 1 {
                kept.truncate(tree.main_line_length);
            }
            sender.send(&kept, tree.leaves, Some(line), feed)?;
        }
    }
    sender.finish(feed);
    if !has_trees {
        bail!("found no SGF game, which would start with `(;`");
    }
    Ok(())
}

/// The length of the tree that `text` starts in, if it has no branch, no escape and no round bracket in a value.
#[inline]
fn plain_tree(text: &[u8]) -> Option<usize> {
    let end = memchr3(b'(', b')', b'\\', text)?;
    (text[end] == b')' && text[..end].trim_ascii_end().ends_with(b"]") && end <= LONGEST).then_some(end)
}

/// Moves past the next `(;`, and returns the line of the `;`.
fn find_tree(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<Option<u64>> {
    if text.fill_buf()?.starts_with(b"\n(;") {
        text.consume_lines(3, 1);
        return Ok(Some(text.line()));
    }
    let mut is_after_bracket = false;
    let mut has_stray_text = false;
    let line = loop {
        let Some(&byte) = text.fill_buf()?.first() else {
            has_stray_text |= is_after_bracket;
            break None;
        };
        text.consume(1);
        if byte == b';' && is_after_bracket {
            break Some(text.line());
        }
        if !byte.is_ascii_whitespace() {
            has_stray_text |= is_after_bracket || byte != b'(';
            is_after_bracket = byte == b'(';
        }
    };
    if has_stray_text {
        input.remark("passed over text outside any SGF game", feed);
    }
    Ok(line)
}

/// Reads until the tree closes, the file ends or the next game starts.
fn read_tree(text: &mut Text, keeps_variations: bool, kept: &mut Vec<u8>) -> Result<Tree> {
    let mut tree = Tree::opened();
    while !tree.is_closed() {
        let block = text.fill_buf()?;
        if block.is_empty() {
            break;
        }
        let step = tree.scan(block);
        if !step.meets_next_game {
            tree.main_line_length += step.main_line_length;
            if tree.main_line_length <= LONGEST && kept.len() <= LARGEST_TREE {
                kept.extend(&block[..if keeps_variations { step.length } else { step.main_line_length }]);
            }
        }
        text.consume(step.length);
        if step.meets_next_game {
            break;
        }
    }
    Ok(tree)
}

/// What is open at some place within a tree.
struct Tree {
    depth: u64,
    /// The lines of play that have ended. The first is the main line.
    leaves: u64,
    main_line_length: usize,
    /// Whether the last round bracket was an opening one, so that a closing one ends a line of play.
    is_in_leaf: bool,
    is_in_value: bool,
    is_after_backslash: bool,
}

/// How far one scan went.
struct Step {
    length: usize,
    /// How much of that is main line.
    main_line_length: usize,
    meets_next_game: bool,
}

impl Tree {
    fn opened() -> Self {
        Self {
            depth: 1,
            leaves: 0,
            main_line_length: 0,
            is_in_leaf: true,
            is_in_value: false,
            is_after_backslash: false,
        }
    }

    fn is_closed(&self) -> bool {
        self.depth == 0
    }

    /// Goes to the end of the tree or of `block`, or to where another game starts.
    #[inline]
    fn scan(&mut self, block: &[u8]) -> Step {
        let mut main_line_length = if self.leaves == 0 { block.len() } else { 0 };
        let mut at = 0;
        while !self.is_closed() && at < block.len() {
            if mem::take(&mut self.is_after_backslash) {
                at += 1;
                continue;
            }
            let rest = &block[at..];
            // Most values are a move, too short to be worth a search.
            if !self.is_in_value && starts_with_move(rest) {
                at += MOVE_LENGTH;
                continue;
            }
            let found =
                if self.is_in_value { memchr2(b']', b'\\', rest) } else { memchr3(b'[', b'(', b')', rest) };
            let Some(offset) = found else {
                at = block.len();
                break;
            };
            at += offset;
            match block[at] {
                b'\\' => self.is_after_backslash = true,
                b'[' | b']' => self.is_in_value = !self.is_in_value,
                b'(' if starts_game(&block[at + 1..]) => {
                    return Step { length: at, main_line_length, meets_next_game: true };
                }
                b'(' => {
                    self.depth += 1;
                    self.is_in_leaf = true;
                }
                _ => {
                    main_line_length = main_line_length.min(at);
                    self.leaves += u64::from(mem::take(&mut self.is_in_leaf));
                    self.depth -= 1;
                }
            }
            at += 1;
        }
        Step { length: at, main_line_length, meets_next_game: false }
    }
}

/// Whether the text after a `(` starts with a property that only a game's first node may have.
fn starts_game(text: &[u8]) -> bool {
    let node = text.trim_ascii_start().strip_prefix(b";").unwrap_or_default().trim_ascii_start();
    [b"FF[", b"GM[", b"CA[", b"SZ[", b"AP["].iter().any(|name| node.starts_with(*name))
}

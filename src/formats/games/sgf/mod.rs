//! `sgf`: a collection of trees. A tree is one game, its main line, unless each of its lines is asked for.
//!
//! The `sgf-parse` crate takes a whole file as one string and builds every variation. Here a file is
//! streamed, and variations stay text: a main line is all that comes before a tree's first `)`, so finding
//! it takes a counter and no recursion.

mod annotations;
mod game_info;
mod grafting;
mod lines;
mod merge;
mod move_tree;
mod moved;
mod names;
mod parse;
mod points;
mod properties;
mod trees;
mod turned;
mod write;

pub(super) use self::{
    annotations::reads_as_book_or_time,
    lines::{LARGEST_TREE, TreeSender},
    properties::write_value,
};
pub use self::{
    grafting::add_lines_to_sgf,
    move_tree::{MoveTree, Notes, Shape, TreeNode},
};
pub(crate) use self::{
    lines::send_lines_of,
    merge::MergedTree,
    properties::round_brackets,
    turned::turned_entries,
    write::{sgf_label, write_sgf_node},
};
use super::codec::{Codec, Encoder, FileInfo, Reader, no_header};
use crate::{
    error::Result,
    formats::{feed::Feed, text::Text},
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header: no_header, write: write::write, losses: write::losses }),
};

fn looks_like(head: &str, _: &FileInfo) -> bool {
    // A few lines of other text may come first, as in a mail.
    let is_near_start = |&at: &usize| at < 200 || head[..at].trim().is_empty();
    let mut brackets = head.match_indices('(').map(|(at, _)| at).take_while(is_near_start).take(5);
    brackets.any(|at| is_at_line_start(&head[..at]) && starts_with_node(&head[at + 1..]))
}

fn is_at_line_start(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

/// Whether `text` starts with a `;`, and then with a property or the end of the tree.
fn starts_with_node(text: &str) -> bool {
    let Some(node) = text.trim_start().strip_prefix(';') else { return false };
    let property = node.trim_start_matches([';', ' ', '\n', '\t']);
    let after_name = property.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    after_name.trim_start().starts_with(['[', ')'])
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    trees::split(text, input, feed)
}

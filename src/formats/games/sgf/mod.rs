//! `sgf`: a collection of trees, of which the main line of each is a game.
//!
//! The `sgf-parse` crate takes a whole file as one string and builds every variation. Here a file is
//! streamed, and only main lines are kept: a main line is all that comes before a tree's first `)`, so
//! finding it takes a counter and no recursion.

mod parse;
mod points;
mod properties;
mod trees;
mod write;

use std::sync::Arc;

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
    let after_name = property.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    after_name.trim_start().starts_with(['[', ')'])
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse::parse));
    trees::split(text, input, feed)
}

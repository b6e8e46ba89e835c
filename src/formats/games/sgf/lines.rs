//! The lines of play in a tree that is held as text, from after its `(;`.

use std::sync::Arc;

use super::{moved::restored, parse::parse, properties::round_brackets, write::write};
use crate::{
    error::{Error, Hint, Remark, Result},
    formats::{
        feed::Feed,
        games::codec::FileInfo,
        options::ReadOptions,
        parser::Parser,
        text::{LONGEST, count_lines, too_long},
    },
    record::RawRecord,
};

/// The most bytes in a tree whose variations are wanted.
pub(crate) const LARGEST_TREE: usize = 64 << 20;

/// Gives trees to a feed: each as one record, or as a record for each of its lines.
pub(crate) struct TreeSender<'a> {
    input: &'a FileInfo<'a>,
    /// The lines so far that were not read as games.
    variations: u64,
}

impl<'a> TreeSender<'a> {
    pub fn new(input: &'a FileInfo<'a>, feed: &mut dyn Feed) -> Self {
        let options = input.options;
        feed.parse_with(if options.reads_variations {
            line_parser(options)
        } else {
            Arc::new(move |raw, draft| parse(raw, options, draft))
        });
        Self { input, variations: 0 }
    }

    /// Whether more than the main line of a tree is needed.
    pub fn wants_variations(&self) -> bool {
        self.input.options.reads_variations || !self.input.options.skips_annotations
    }

    /// `tree` has so many `leaves`, and starts on `line` if its file has lines.
    pub fn send(&mut self, tree: &[u8], leaves: u64, line: Option<u64>, feed: &mut dyn Feed) -> Result<()> {
        if self.input.options.reads_variations && leaves > 1 {
            return send_each_line(tree, line, feed);
        }
        self.variations += leaves.saturating_sub(1);
        feed.record(line, tree)
    }

    pub fn finish(self, feed: &mut dyn Feed) {
        if self.variations > 0 {
            let remark = Remark::new("did not judge variations, as only main lines are games");
            feed.remark(remark.with_hint(Hint::Variations), self.variations, self.input.source);
        }
    }
}

/// Gives `feed` each line of the tree that `record` is the main line of.
pub(crate) fn send_lines_of(record: &RawRecord, options: ReadOptions, feed: &mut dyn Feed) -> Result<()> {
    let mut text = Vec::new();
    if let Err(error) = write(record, &mut text) {
        return feed.bad_record(record.blame(error));
    }
    feed.parse_with(line_parser(options));
    send_each_line(text.strip_prefix(b"(;").unwrap_or(&text), None, feed)
}

fn line_parser(options: ReadOptions) -> Parser {
    Arc::new(move |raw, draft| {
        restored(raw).and_then(|line| parse(&line, options, draft)).map_err(Error::without_line)
    })
}

/// Each line is known by the line of the file on which it ends.
fn send_each_line(tree: &[u8], mut line: Option<u64>, feed: &mut dyn Feed) -> Result<()> {
    // The nodes from the root to here, and how much of that comes before each bracket that is open.
    let mut path = Vec::new();
    let mut branches = Vec::new();
    let mut is_in_leaf = true;
    let mut start = 0;
    for at in round_brackets(tree) {
        let nodes = &tree[start..at];
        path.extend(nodes.trim_ascii());
        line = line.map(|line| line + count_lines(nodes));
        start = at + 1;
        if tree[at] == b'(' {
            branches.push(path.len());
            is_in_leaf = true;
            continue;
        }
        if is_in_leaf && path.len() > LONGEST {
            let error = too_long("line of play");
            feed.bad_record(line.into_iter().fold(error, Error::at_line))?;
        } else if is_in_leaf {
            feed.record(line, &path)?;
        }
        is_in_leaf = false;
        path.truncate(branches.pop().unwrap_or(0));
    }
    Ok(())
}

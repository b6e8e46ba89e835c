//! `lib`: a RenLib library, which is one tree of 15×15 renju. It is turned into SGF, and read as that.
//! It is written from the merged trees of all the records.

mod as_sgf;
mod node;
mod tree;
mod write;

use std::io::Read;

pub(crate) use self::write::Library;
use self::{
    node::{HEADER_BYTES, MAGIC},
    tree::Tree,
};
use super::{
    codec::{Codec, FileInfo, Reader},
    sgf::{LARGEST_TREE, TreeSender},
};
use crate::{
    error::{Result, bail},
    formats::{feed::Feed, text::Pieces},
};

/// The oldest files have no header, and start with the centre.
const CENTRE: u8 = 0x78;

pub(super) const CODEC: Codec = Codec { magic: Some(MAGIC), reader: Reader::Stream(read), encoder: None };

pub(crate) fn looks_like_headerless(start: &[u8]) -> bool {
    start.first() == Some(&CENTRE)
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
    let tree = Tree::read(body)?;
    if tree.is_extracted {
        if !bytes.starts_with(MAGIC) {
            // One byte is all that speaks for a library, so the tree must be whole.
            bail!(Damaged, "this is no RenLib library, or is cut short within a line of play");
        }
        input.remark("read libraries as extracted branches; one that is cut short can look the same", feed);
    }
    let texts = tree.nodes().flat_map(|node| node.texts_in_code_page());
    let (sgf, lines) = as_sgf::write(&tree, &Pieces::new(texts, input.options.encoding))?;
    let mut sender = TreeSender::new(input, feed);
    sender.send(&sgf, lines, None, feed)?;
    sender.finish(feed);
    Ok(())
}

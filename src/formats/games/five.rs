//! `five`: the record file. [`crate::store`] reads and writes it, so here it is only recognised.

use super::codec::{Codec, FileInfo, Reader};
use crate::{
    error::Result,
    formats::{feed::Feed, whole::Whole},
    store::MAGIC,
};

/// The magic without its line ends. A file in which those were converted is then reported as a damaged
/// record file, and not as an unknown one.
const MAGIC_START: &[u8] = MAGIC.split_at(5).0;

pub(super) const CODEC: Codec =
    Codec { magic: Some(MAGIC_START), reader: Reader::Whole(read), encoder: None };

fn read(whole: Whole, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.record_file(whole, input.source)
}

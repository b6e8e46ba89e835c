//! Writing a record in any format that holds one record after another.

use super::{Format, games, loss::Losses};
use crate::{
    board::Size,
    error::{ErrorKind, Result, bail},
    record::RawRecord,
};

/// Appends a record. If it would come back as another game, it is refused and nothing is appended.
pub(crate) fn encode(format: Format, record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    match &games::codec(format).encoder {
        Some(encoder) => (encoder.write)(record, out).map_err(|error| error.with_kind(ErrorKind::Refused)),
        None if Format::WRITABLE.contains(&format) => {
            bail!(Unsupported, "{format} is written in columns, not record by record")
        }
        None => bail!(Unsupported, "{format} can be read, but not written"),
    }
}

/// What comes before `count` records on boards of `size`. Its length depends on the format alone, so it can
/// be written again once those two are known.
pub(crate) fn header(format: Format, count: u64, size: Size) -> Vec<u8> {
    match &games::codec(format).encoder {
        Some(encoder) => (encoder.header)(count, size),
        None => Vec::new(),
    }
}

/// What `format` leaves out of `record`.
pub(crate) fn losses(format: Format, record: &RawRecord) -> Losses {
    match &games::codec(format).encoder {
        Some(encoder) => (encoder.losses)(record),
        None if format == Format::Parquet => Losses::of_tree(record),
        None => Losses::default(),
    }
}

//! Where readers put what they find.

use super::{parser::Parser, whole::Whole};
use crate::error::{Error, Remark, Result};

/// Takes unparsed records, faults and remarks, in the order of the input. An `Err` from here means that the
/// scan has stopped.
pub(crate) trait Feed {
    /// The records that follow are from `source`, and count from 0.
    fn begin(&mut self, source: &str);
    /// The records that follow are for `parser`.
    fn parse_with(&mut self, parser: Parser);
    /// A record, and the line it starts on if the format has lines.
    fn record(&mut self, line: Option<u64>, raw: &[u8]) -> Result<()>;
    /// A record that cannot be read. It takes up an index all the same.
    fn bad_record(&mut self, error: Error) -> Result<()>;
    /// A file that cannot be read, or not to its end.
    fn bad_file(&mut self, error: Error) -> Result<()>;
    /// Something that was passed over or guessed `times` times, in `source`.
    fn remark(&mut self, remark: Remark, times: u64, source: &str);
    /// A record file, whose records need no parsing.
    fn record_file(&mut self, whole: Whole, name: &str) -> Result<()>;
}

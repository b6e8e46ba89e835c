//! Finding the records of `bin` and `binpack`. Neither has a signature, nor marks where a record starts, so a file
//! must prove itself by its first records, and reading ends at a bad header.

use std::{io::Read, sync::Arc};

use super::framing::Header;
use crate::{
    error::{Error, ErrorKind, Result, bail},
    formats::{
        feed::Feed,
        games::{binary::buffered, codec::FileInfo},
    },
    record::Draft,
};

/// So many records must be sound, or all that the file has, before the first is believed.
const RECORDS_AS_PROOF: usize = 3;

/// The records of one of the two formats.
#[derive(Clone, Copy)]
pub(super) struct Records {
    pub header_bytes: usize,
    pub header_of: fn(&[u8]) -> Header,
    /// Makes sure that an engine could have written a record. It has its header, but may be cut short after that.
    pub check: fn(&[u8]) -> Result<()>,
    /// Reads a whole record that has passed the check.
    pub parse: fn(&[u8], &mut Draft) -> Result<()>,
}

impl Records {
    pub fn read(self, stream: &mut dyn Read, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
        let stream = &mut buffered(stream);
        let mut start = Vec::new();
        if let Some(fault) = self.fault_at_start(stream, &mut start)? {
            let error = fault.within("this is no self-play data of c-gomoku-cli or Rapfi");
            let error = error.with_kind(ErrorKind::Unsupported);
            // A user who names the format has said that every file is in it.
            return if input.options.format.is_some() {
                Err(error)
            } else {
                input.holds_no_games(error, feed)
            };
        }
        feed.parse_with(Arc::new(move |raw, draft| {
            (self.check)(raw).and_then(|()| (self.parse)(raw, draft))
        }));
        self.split(&mut start.as_slice().chain(stream), feed)
    }

    /// What speaks against the file in its first records, which are read into `start`.
    fn fault_at_start(self, stream: &mut impl Read, start: &mut Vec<u8>) -> Result<Option<Error>> {
        let mut has_points = false;
        for _ in 0..RECORDS_AS_PROOF {
            let offset = start.len();
            let is_whole = self.append_next(stream, start)?;
            let raw = &start[offset..];
            if raw.len() >= self.header_bytes
                && let Err(fault) = (self.header_of)(raw).check().and_then(|()| (self.check)(raw))
            {
                return Ok(Some(at_byte(fault, offset)));
            }
            has_points |= raw.len() > self.header_bytes + 1;
            if !is_whole {
                // Headers alone are too little to call a file one of ours that was cut.
                let is_foreign = !raw.is_empty() && !has_points;
                return Ok(is_foreign.then(|| at_byte(Error::invalid("it would be cut short"), offset)));
            }
        }
        Ok(None)
    }

    fn split(self, stream: &mut impl Read, feed: &mut dyn Feed) -> Result<()> {
        let mut raw = Vec::new();
        let mut offset = 0;
        while self.append_next(stream, &mut raw)? {
            feed.record(None, &raw)?;
            offset += raw.len();
            raw.clear();
        }
        if raw.len() >= self.header_bytes {
            (self.header_of)(&raw).check().map_err(|fault| at_byte(fault, offset))?;
        }
        if !raw.is_empty() {
            bail!(Damaged, "the file is cut short, in its last record");
        }
        Ok(())
    }

    /// Appends the next record, and returns whether it is whole. If not, the stream has ended or the header is bad.
    fn append_next(self, stream: &mut impl Read, out: &mut Vec<u8>) -> Result<bool> {
        let start = out.len();
        if !append(stream, self.header_bytes, out)? {
            return Ok(false);
        }
        let header = (self.header_of)(&out[start..]);
        Ok(header.check().is_ok() && append(stream, 2 * header.stones + 4 * header.entries, out)?)
    }
}

/// Returns whether the stream had that many bytes.
fn append(stream: &mut impl Read, bytes: usize, out: &mut Vec<u8>) -> Result<bool> {
    Ok(stream.take(bytes as u64).read_to_end(out)? == bytes)
}

fn at_byte(fault: Error, offset: usize) -> Error {
    fault.within(format_args!("no record starts at byte {offset}"))
}

//! What a format provides, and what its reader is told.

use std::io::Read;

use crate::{
    board::Size,
    error::{Error, Remark, Result},
    formats::{feed::Feed, loss::Losses, options::ReadOptions, text::Text, whole::Whole},
    record::RawRecord,
};

/// How a format is recognised, read and written.
pub(crate) struct Codec {
    /// The bytes that every file of a binary format starts with.
    pub magic: Option<&'static [u8]>,
    pub reader: Reader,
    /// `None` if the format is not written, or is written in columns.
    pub encoder: Option<Encoder>,
}

/// A function that puts a file's records into a feed, by what it needs to read from.
#[derive(Clone, Copy)]
pub(crate) enum Reader {
    Text {
        /// Whether the first lines of a file are in this format.
        looks_like: fn(&str, &FileInfo) -> bool,
        read: fn(&mut Text, &FileInfo, &mut dyn Feed) -> Result<()>,
    },
    /// Bytes, from first to last.
    Stream(fn(&mut dyn Read, &FileInfo, &mut dyn Feed) -> Result<()>),
    /// Bytes, in any order.
    Whole(fn(Whole, &FileInfo, &mut dyn Feed) -> Result<()>),
}

/// How a format is written, one record after another.
pub(crate) struct Encoder {
    /// What comes before the records, given their number and the size of their boards.
    pub header: fn(u64, Size) -> Vec<u8>,
    /// Appends a record, or refuses it before appending anything.
    pub write: fn(&RawRecord, &mut Vec<u8>) -> Result<()>,
    pub losses: fn(&RawRecord) -> Losses,
}

pub(super) fn no_header(_count: u64, _size: Size) -> Vec<u8> {
    Vec::new()
}

/// What is known of a file besides its content.
#[derive(Clone, Copy)]
pub(crate) struct FileInfo<'a> {
    /// The name in rows and messages.
    pub source: &'a str,
    /// The name to go by: in lower case, and without the extension of any compression.
    pub name: &'a str,
    /// Whether the user named it, as opposed to its being met in a folder or an archive.
    pub is_named: bool,
    pub options: ReadOptions,
}

impl FileInfo<'_> {
    /// Fails with `error` if the user named the file. Any other file is only counted in a note.
    pub fn holds_no_games(&self, error: Error, feed: &mut dyn Feed) -> Result<()> {
        if self.is_named {
            return Err(error);
        }
        self.remark("passed over files that hold no games", feed);
        Ok(())
    }

    /// Notes one thing that was passed over or guessed in this file.
    pub fn remark(&self, text: &'static str, feed: &mut dyn Feed) {
        feed.remark(Remark::new(text), 1, self.source);
    }
}

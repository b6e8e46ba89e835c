//! What a record file holds, from its small columns alone.

use std::collections::BTreeMap;

use super::{RecordFile, layout::VERSION};
use crate::{
    board::Size,
    error::{Error, Result},
    record::{Batch, Flags},
    rules::Rule,
};

/// What a record file holds. It serializes as the JSON of `fivescan info`.
#[derive(Debug, Default, Clone, serde::Serialize)]
#[non_exhaustive]
pub struct Contents {
    /// The version of the format.
    pub version: u32,
    /// The length of the file.
    pub bytes: u64,
    /// See [`RecordFile::chunks`].
    pub chunks: u64,
    /// The records in sound chunks.
    pub records: u64,
    /// Those with an order of moves.
    pub games: u64,
    /// Those without.
    pub positions: u64,
    /// The records of each size.
    pub sizes: BTreeMap<Size, u64>,
    /// The records by the name of their rule, or `none`.
    pub rules: BTreeMap<&'static str, u64>,
    /// The damage that showed without reading boards and moves.
    #[serde(skip)]
    pub errors: Vec<Error>,
}

impl RecordFile {
    /// Counts the records by kind, size and rule. It reads no board and no move, so it is quick on any file.
    pub fn contents(&self) -> Contents {
        let mut contents = Contents {
            version: VERSION,
            bytes: self.length(),
            chunks: self.chunks() as u64,
            errors: self.damage().into_iter().cloned().collect(),
            ..Contents::default()
        };
        for chunk in 0..self.chunks() {
            if let Err(error) = self.with_batch(chunk, |batch| contents.add_batch(batch)) {
                contents.errors.push(error);
            }
        }
        contents
    }
}

impl Contents {
    fn add_batch(&mut self, batch: &Batch) -> Result<()> {
        let sizes = batch.sizes()?;
        let flags = batch.flags()?;
        for (size, count) in sizes {
            *self.sizes.entry(size).or_default() += count as u64;
        }
        match flags.shared() {
            Some(shared) => self.add_records(shared, batch.len as u64),
            None => (0..batch.len).for_each(|record| self.add_records(flags.get(record), 1)),
        }
        Ok(())
    }

    fn add_records(&mut self, flags: Flags, count: u64) {
        self.records += count;
        *self.rules.entry(flags.rule().map_or("none", Rule::name)).or_default() += count;
        if flags.is_game() {
            self.games += count;
        } else {
            self.positions += count;
        }
    }
}

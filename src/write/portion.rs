//! Some records in the form in which they will be written.

use crate::{
    board::Size,
    error::{Error, ErrorKind},
    formats::{
        self, Format, Losses,
        parquet::{Columns, Table},
    },
    record::{Builder, OwnedBatch, RawRecord, Record},
};

/// Some encoded records. They must be few enough for one batch.
pub(crate) enum Portion {
    /// For a record file; `None` if there are no records.
    Batch(Option<OwnedBatch>),
    /// For Parquet.
    Table { table: Table, records: usize },
    /// For a format that holds one record after another.
    Sequence(Sequence),
}

#[derive(Default)]
pub(crate) struct Sequence {
    pub(super) bytes: Vec<u8>,
    /// Where each record ends in `bytes`.
    pub(super) ends: Vec<usize>,
    /// For each size of board, the error to give if the output holds boards of another. It names a record.
    pub(super) first_of_size: Vec<(Size, Error)>,
    pub(super) losses: Losses,
    /// Why the other records could not be encoded.
    refusals: Vec<Error>,
}

impl Portion {
    /// Whether `format` holds verdicts. For any other, the records need not have been judged.
    pub fn needs_verdicts(format: Format) -> bool {
        format == Format::Parquet
    }

    pub fn of<'a>(format: Format, records: impl Iterator<Item = Record<'a>>) -> Self {
        match format {
            Format::Five => {
                let mut builder = Builder::default();
                records.for_each(|record| builder.push(&record.raw));
                Self::Batch(builder.finish())
            }
            Format::Parquet => {
                let mut table = Table::new(Columns::WithGames);
                let records = records.map(|record| table.push(&record)).count();
                Self::Table { table, records }
            }
            _ => {
                let mut sequence = Sequence::default();
                records.for_each(|record| sequence.push(format, &record.raw));
                Self::Sequence(sequence)
            }
        }
    }

    /// The records that the format cannot hold, each as an error. They are not in the portion.
    pub fn refusals(&self) -> &[Error] {
        match self {
            Self::Sequence(sequence) => &sequence.refusals,
            _ => &[],
        }
    }
}

impl Sequence {
    fn push(&mut self, format: Format, record: &RawRecord) {
        match formats::encode(format, record, &mut self.bytes) {
            Ok(()) => {
                let size = record.size();
                if self.first_of_size.iter().all(|&(known, _)| known != size) {
                    let cause =
                        format!("{format} holds boards of one size, and this one is {size}; use jsonl");
                    self.first_of_size.push((size, record.blame(Error::new(ErrorKind::Unsupported, cause))));
                }
                self.ends.push(self.bytes.len());
                self.losses.add(formats::losses(format, record));
            }
            Err(error) => self.refusals.push(record.blame(error)),
        }
    }
}

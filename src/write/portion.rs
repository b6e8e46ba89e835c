//! Some records in the form in which they will be written.

use crate::{
    board::Size,
    error::{Error, ErrorKind},
    formats::{
        self, Exercise, Format, Losses,
        parquet::{Columns, Table},
    },
    record::{Builder, OwnedBatch, RawRecord, Record},
};

/// Some encoded records. They must be few enough for one batch.
pub(crate) enum Portion {
    /// For a record file; `None` if there are no records.
    Batch(Option<OwnedBatch>),
    /// For Parquet.
    Table { table: Table, records: usize, losses: Losses },
    /// For a format that holds one record after another.
    Sequence(Sequence),
}

#[derive(Default)]
pub(crate) struct Sequence {
    pub(super) bytes: Vec<u8>,
    /// Where each record ends in `bytes`.
    pub(super) ends: Vec<usize>,
    /// If the format is the input of an exercise, the answer to each record.
    pub(super) answers: Vec<Vec<u8>>,
    /// For each size of board, the error to give if the output holds boards of another. It names a record.
    pub(super) first_of_size: Vec<(Size, Error)>,
    pub(super) losses: Losses,
    /// Why the other records could not be encoded.
    refusals: Vec<Error>,
}

impl Portion {
    /// Whether what `format` holds depends on verdicts. For any other, the records need not have been judged.
    pub fn needs_verdicts(format: Format) -> bool {
        format == Format::Parquet || format.is_for_training()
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
                let mut losses = Losses::default();
                let mut count = 0;
                for record in records {
                    table.push(&record);
                    losses.add(formats::losses(format, &record.raw));
                    count += 1;
                }
                Self::Table { table, records: count, losses }
            }
            _ => {
                let mut sequence = Sequence::default();
                records.for_each(|record| sequence.push(format, record));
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
    fn push(&mut self, format: Format, mut judged: Record) {
        // Only the record file can say that a result is a guess, so any other gets it only where it stands.
        if judged.raw.flags.is_inferred() {
            judged.raw.flags.set_recorded(judged.recorded());
        }
        let record = &judged.raw;
        let encoded = if format.is_for_training() {
            formats::encode(format, &with_rule_and_result(judged), &mut self.bytes)
        } else {
            formats::encode(format, record, &mut self.bytes)
        };
        match encoded {
            Ok(()) => {
                let size = record.size();
                if self.first_of_size.iter().all(|&(known, _)| known != size) {
                    let cause =
                        format!("{format} holds boards of one size, and this one is {size}; use jsonl");
                    self.first_of_size.push((size, record.blame(Error::new(ErrorKind::Unsupported, cause))));
                }
                self.ends.push(self.bytes.len());
                self.answers.extend(Exercise::of(format).map(|exercise| exercise.answer_to_input(record)));
                self.losses.add(formats::losses(format, record));
            }
            Err(error) => self.refusals.push(record.blame(error)),
        }
    }
}

/// A trainer needs both, also where the file that the record came from stated neither.
fn with_rule_and_result(record: Record) -> RawRecord {
    let mut raw = record.raw.under(Some(record.rule()));
    raw.flags.set_recorded(record.result());
    raw
}

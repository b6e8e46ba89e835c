//! Some records in the form in which they will be written.

use crate::{
    board::Size,
    error::{Error, ErrorKind, Hint, Result},
    formats::{self, Excerpt, Exercise, Format, Library, Loss, Losses, MoveTree, npz, parquet::Table},
    record::{Builder, OwnedBatch, RawRecord, Record},
    rules::By,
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
    /// For `npz`, in place of those two.
    pub(super) arrays: Option<Box<npz::Rows>>,
    /// Likewise, for `lib`.
    pub(super) trees: Vec<MoveTree>,
    pub(super) records: u64,
    /// If the format is the input of an exercise, the answer to each record.
    pub(super) answers: Vec<Vec<u8>>,
    /// For each size of board, the error to give if the output holds boards of another. It names a record.
    pub(super) first_of_size: Vec<(Size, Error)>,
    pub(super) losses: Losses,
    /// How many samples they are, in a format that [holds those](Format::holds_samples).
    pub(super) samples: u64,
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
                let mut table = Table::default();
                let mut losses = Losses::default();
                let mut count = 0;
                for record in records {
                    table.push_game(&record);
                    losses.add(formats::losses(format, &record.raw));
                    count += 1;
                }
                Self::Table { table, records: count, losses }
            }
            Format::Lib => {
                let mut sequence = Sequence::default();
                records.for_each(|record| sequence.push_tree(&record.raw));
                Self::Sequence(sequence)
            }
            _ => Self::Sequence(Sequence::of(format, records.map(|record| (record, Excerpt::WHOLE)))),
        }
    }

    /// Parts of records, in a format for training. Each sample counts as a record.
    pub fn of_excerpts<'a>(format: Format, excerpts: impl Iterator<Item = (Record<'a>, Excerpt)>) -> Self {
        let sequence = Sequence::of(format, excerpts);
        Self::Sequence(Sequence { records: sequence.samples, ..sequence })
    }

    /// How many samples a format for training takes of `record`, from its first move on, or why it takes none.
    pub fn samples_in(format: Format, record: &Record) -> Result<usize> {
        let try_first = |(raw, _): (RawRecord, Losses)| {
            formats::encode_excerpt(
                format,
                &raw,
                &Excerpt { plies: 0..1, ..Excerpt::WHOLE },
                &mut Vec::new(),
            )?;
            Ok(Excerpt::WHOLE.plies_of(&raw).len())
        };
        for_training(record, format).and_then(try_first).map_err(|error| record.raw.blame(error))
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
    fn of<'a>(format: Format, excerpts: impl Iterator<Item = (Record<'a>, Excerpt)>) -> Self {
        let mut sequence = Self { arrays: (format == Format::Npz).then(Box::default), ..Self::default() };
        excerpts.for_each(|(record, excerpt)| sequence.push(format, record, &excerpt));
        sequence.arrays.iter_mut().for_each(|arrays| arrays.close());
        sequence
    }

    fn push_tree(&mut self, record: &RawRecord) {
        match Library::part_of(record) {
            Ok((tree, losses)) => {
                self.trees.push(tree);
                self.losses.add(losses);
                self.records += 1;
            }
            Err(error) => self.refusals.push(record.blame(error.with_kind(ErrorKind::Refused))),
        }
    }

    fn push(&mut self, format: Format, mut judged: Record, excerpt: &Excerpt) {
        // Only the record file can say that a result is a guess, so any other gets it only where it stands.
        if judged.raw.flags.is_inferred() {
            judged.raw.flags.set_recorded(judged.recorded());
        }
        let record = &judged.raw;
        let out = &mut self.bytes;
        let encoded = if format.is_for_training() {
            for_training(&judged, format)
                .and_then(|part| formats::encode_excerpt(format, &part.0, excerpt, out).map(|()| part))
        } else {
            formats::encode(format, record, out).map(|()| (*record, Losses::default()))
        };
        match encoded {
            Ok((written, cut_off)) => {
                self.samples += excerpt.plies_of(&written).len() as u64;
                let size = record.size();
                if self.first_of_size.iter().all(|&(known, _)| known != size) {
                    let cause =
                        format!("{format} holds boards of one size, and this one is {size}; use jsonl");
                    self.first_of_size.push((size, record.blame(Error::new(ErrorKind::Unsupported, cause))));
                }
                self.records += 1;
                if let Some(arrays) = &mut self.arrays {
                    arrays.push(&self.bytes, size);
                    self.bytes.clear();
                } else {
                    self.ends.push(self.bytes.len());
                }
                self.answers.extend(Exercise::of(format).map(|exercise| exercise.answer_to_input(record)));
                self.losses.add(formats::losses(format, record));
                if written.moves.len() < record.moves.len() {
                    self.losses.add(cut_off);
                    // The shorter game may lose more, such as a book that now reaches its end.
                    self.losses.add(formats::losses(format, &written));
                }
            }
            Err(error) => self.refusals.push(record.blame(error)),
        }
    }
}

/// What a trainer may learn from a record: its result, and its moves as far as they were sound and `format` can
/// hold them. With it comes what was cut off. A sample is taken as it is.
fn for_training<'a>(record: &Record<'a>, format: Format) -> Result<(RawRecord<'a>, Losses)> {
    let mut raw = record.raw;
    if record.is_sample() {
        return Ok((raw, Losses::default()));
    }
    if record.is_disputed() {
        let cause = "its moves refute its recorded result, so it has no label to train on";
        return Err(Error::new(ErrorKind::Refused, cause).with_hint(Hint::Trust));
    }
    raw.flags.set_recorded(record.result());
    let verdict = record.verdict();
    if let Some(by) = verdict.by {
        let end = verdict.ply.unwrap_or(0) as usize;
        let sound = if matches!(by, By::Five | By::Full) { end } else { end - 1 };
        raw.moves = &raw.moves[..raw.moves.len() - raw.played().len() + sound];
    }
    let mut cut_off = Losses::default().with(Loss::UnsoundMoves, raw.moves.len() < record.raw.moves.len());
    // A game that starts with a pass would leave nothing, so it stays whole and is refused.
    if format == Format::Bin
        && let Some(pass @ 1..) = raw.moves.iter().position(|stone| stone.point().is_none())
    {
        raw.moves = &raw.moves[..pass];
        cut_off = cut_off.with(Loss::Passes, true);
    }
    Ok((raw, cut_off))
}

//! A worker's share of a scan: some chunks of a record file, or some raw records to parse.

use std::{ops::Range, sync::Arc};

use crate::{
    board::Size,
    error::{Error, Result},
    formats::Parser,
    record::{Batch, Builder, Draft},
    store::RecordFile,
};

pub(super) enum Entry {
    /// The records that follow come from this file and are for this parser.
    Context(Arc<str>, Parser),
    Record {
        bytes: Range<usize>,
        line: Option<u64>,
        index: u64,
    },
    Error(Error),
    Chunks(Arc<RecordFile>, Range<usize>),
}

#[derive(Default)]
pub(super) struct Task {
    pub entries: Vec<Entry>,
    pub bytes: Vec<u8>,
    /// The bytes of input that have been read once this task is done.
    pub progress: u64,
}

/// What was passed over or guessed: each kind with how often, and where first.
#[derive(Default)]
pub(super) struct Remarks(Vec<(String, u64, String)>);

impl Remarks {
    pub fn add(&mut self, what: &str, times: u64, place: impl FnOnce() -> String) {
        match self.0.iter_mut().find(|(known, ..)| known == what) {
            Some((_, count, _)) => *count += times,
            None => self.0.push((what.into(), times, place())),
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(what, times, place)| self.add(&what, times, || place));
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(what, times, place)| match times {
            1 => format!("{what} (1: {place})"),
            _ => format!("{what} ({times}, the first: {place})"),
        })
    }
}

#[derive(Default)]
pub(super) struct Done {
    pub records: u64,
    pub errors: Vec<Error>,
    pub remarks: Remarks,
    pub progress: u64,
}

impl Task {
    /// Lends each batch to `add`, in order.
    pub fn run(self, size: Option<Size>, add: &mut dyn FnMut(&Batch) -> Result<()>) -> Done {
        let mut done = Done { progress: self.progress, ..Done::default() };
        let mut add = |batch: &Batch| add(batch).map(|()| batch.len as u64);
        let count = |result: Result<u64>, done: &mut Done| match result {
            Ok(records) => done.records += records,
            Err(error) => done.errors.push(error),
        };
        let (mut builder, mut draft, mut context) = (Builder::default(), Draft::new(), None);
        for entry in self.entries {
            match (entry, &context) {
                (Entry::Context(source, parser), _) => context = Some((source, parser)),
                (Entry::Error(error), _) => done.errors.push(error),
                (Entry::Chunks(file, chunks), _) => {
                    chunks.for_each(|chunk| count(file.with_batch(chunk, &mut add), &mut done));
                }
                (Entry::Record { .. }, None) => unreachable!("a context precedes every task's records"),
                (Entry::Record { bytes, line, index }, Some((source, parser))) => {
                    draft.start(size);
                    let place = |error: Error| match line {
                        Some(line) => error.at_line(line).in_file(source),
                        None => error.within(format_args!("record {index}")).in_file(source),
                    };
                    if let Err(error) = parser(&self.bytes[bytes], &mut draft).and_then(|()| draft.check()) {
                        done.errors.push(place(error));
                        continue;
                    }
                    for remark in &draft.remarks {
                        done.remarks.add(remark, 1, || format!("{source}:{}", line.unwrap_or(index)));
                    }
                    builder.push_draft(&draft, source, index);
                    if let Some(batch) = builder.is_full().then(|| builder.finish()).flatten() {
                        count(add(&batch.lend()), &mut done);
                    }
                }
            }
        }
        if let Some(batch) = builder.finish() {
            count(add(&batch.lend()), &mut done);
        }
        done
    }
}

//! A worker's share of a scan: some chunks of a record file, or some unparsed records to parse.

use std::{ops::Range, sync::Arc};

use super::{
    held::{Content, HeldBatch, View},
    notes::Notes,
};
use crate::{
    board::Size,
    error::{Error, Result, record_at},
    formats::Parser,
    record::{Builder, Draft, OwnedRecord},
    store::RecordFile,
};

#[derive(Default)]
pub(super) struct Task {
    pub entries: Vec<Entry>,
    /// The unparsed records, one after another.
    pub bytes: Vec<u8>,
    /// The bytes of input that have been read once this task is done.
    pub progress: u64,
}

pub(super) enum Entry {
    /// What the records that follow need to be parsed. One comes before the first record of every task.
    Context(Context),
    Record(RecordPlace),
    /// A record that needs no parsing.
    Copied(Box<OwnedRecord>),
    Chunks(Arc<RecordFile>, Range<usize>),
    /// A fault that the reader found. It passes through the task to keep its place among the others.
    Error(Error),
}

#[derive(Clone)]
pub(super) struct Context {
    pub source: Arc<str>,
    pub parser: Parser,
}

pub(super) struct RecordPlace {
    /// In [`Task::bytes`].
    pub bytes: Range<usize>,
    /// In its file, if that has lines.
    pub line: Option<u64>,
    /// Among the records of its file.
    pub index: u64,
}

/// What a task has to tell the calling thread, besides its part of the result.
#[derive(Default)]
pub(super) struct TaskReport {
    pub records: u64,
    pub errors: Vec<Error>,
    pub notes: Notes,
    pub progress: u64,
}

impl Task {
    /// Gives each batch to `add`, in order. `size` is that of records that state none.
    pub fn run(
        self,
        size: Option<Size>,
        view: &Arc<View>,
        add: &mut dyn FnMut(HeldBatch) -> Result<()>,
    ) -> TaskReport {
        let report = TaskReport { progress: self.progress, ..TaskReport::default() };
        let mut worker = Worker { size, view, add, report, draft: Draft::new(), builder: Builder::default() };
        worker.draft.entries.are_skipped = view.skips_annotations;
        worker.draft.entries.keeps_table_tags = view.keeps_table_tags;
        let mut context = None;
        for entry in self.entries {
            match entry {
                Entry::Context(next) => context = Some(next),
                Entry::Record(place) => {
                    let context = context.as_ref().expect("a context comes before the first record");
                    worker.parse(&self.bytes[place.bytes.clone()], &place, context);
                }
                Entry::Copied(record) => {
                    worker.builder.push(&record.record().raw);
                    worker.finish_batch_if_full();
                }
                Entry::Chunks(file, chunks) => {
                    // Records that were parsed before these must also be added before them.
                    worker.finish_batch();
                    chunks.for_each(|number| worker.add_chunk(&file, number));
                }
                Entry::Error(error) => worker.report.errors.push(error),
            }
        }
        worker.finish_batch();
        worker.report
    }
}

struct Worker<'a> {
    size: Option<Size>,
    view: &'a Arc<View>,
    add: &'a mut dyn FnMut(HeldBatch) -> Result<()>,
    report: TaskReport,
    draft: Draft,
    builder: Builder,
}

impl Worker<'_> {
    #[inline]
    fn parse(&mut self, raw: &[u8], place: &RecordPlace, Context { source, parser }: &Context) {
        let draft = &mut self.draft;
        draft.start(self.size);
        if let Err(error) = parser(raw, draft).and_then(|()| draft.check()) {
            let placed = match place.line {
                Some(line) => error.at_line(line),
                None => error.within(record_at(place.index)),
            };
            self.report.errors.push(placed.in_file(source));
            return;
        }
        for remark in &draft.remarks {
            self.report.notes.add(remark, 1, || format!("{source}:{}", place.line.unwrap_or(place.index)));
        }
        self.builder.push_draft(draft, source, place.index);
        self.finish_batch_if_full();
    }

    fn finish_batch_if_full(&mut self) {
        if self.builder.is_full() {
            self.finish_batch();
        }
    }

    fn add(&mut self, content: Content) -> Result<()> {
        (self.add)(HeldBatch::new(content, self.view.clone()))
    }

    fn finish_batch(&mut self) {
        let Some(batch) = self.builder.finish() else { return };
        let records = batch.len as u64;
        match self.add(Content::Parsed(Box::new(batch))) {
            Ok(()) => self.report.records += records,
            Err(error) => self.report.errors.push(error),
        }
    }

    fn add_chunk(&mut self, file: &Arc<RecordFile>, number: usize) {
        match self.add(Content::Chunk { file: file.clone(), number, unverified: None }) {
            Ok(()) => self.report.records += file.records_in(number),
            Err(error) => self.report.errors.push(file.blame_chunk(number, error)),
        }
    }
}

//! Walking the inputs, and cutting them into tasks.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use walkdir::{DirEntry, WalkDir};

use super::{
    Scan,
    input::Input,
    notes::Notes,
    passed_over::PassedOver,
    run::{Grain, Pass},
    settings::Shard,
    task::{Context, Entry, RecordPlace, Task},
};
use crate::{
    error::{Error, Remark, Result},
    files::FOLDER_PREFIX,
    formats::{self, Feed, Origin, Parser, ReadOptions, Whole},
    record::{Batch, Column, RuleChoice, Selection},
    store::{self, RecordFile},
};

/// A task is handed out once it has this many bytes to parse, or a batch's worth of records.
const TASK_BYTES: usize = 1 << 20;
const MOST_CHUNKS_IN_TASK: usize = 64;

impl Scan<'_> {
    pub(super) fn walk(
        &self,
        pass: Pass,
        options: ReadOptions,
        submit: &mut dyn FnMut(Task) -> Result<()>,
        notes: &mut Notes,
    ) -> Result<()> {
        let progress = &Cell::new(0);
        let mut walker = Walker {
            threads: self.threads,
            shard: pass.shard,
            grain: pass.grain,
            options,
            submit,
            notes,
            progress,
            task: Task::default(),
            entries_in_task: 0,
            source: "".into(),
            parser: None,
            task_has_context: false,
            next_index: 0,
            files: 0,
            shard_of_file: None,
            passed_over: PassedOver::default(),
            stopped: None,
        };
        for input in pass.inputs {
            walker.input(input)?;
            let passed_over = std::mem::take(&mut walker.passed_over);
            // One shard of several may well get no games.
            if let Input::Path(path) = input
                && pass.shard.is_none_or(|shard| shard.count == 1)
                && let Some(error) = passed_over.error_for(path)
            {
                walker.push(Entry::Error(error))?;
            }
        }
        walker.submit_task()
    }
}

/// Opens each file, and gathers what its reader finds into tasks.
struct Walker<'a> {
    threads: usize,
    shard: Option<Shard>,
    grain: Grain,
    options: ReadOptions,
    submit: &'a mut dyn FnMut(Task) -> Result<()>,
    notes: &'a mut Notes,
    /// The bytes of input read so far.
    progress: &'a Cell<u64>,
    /// The task being filled.
    task: Task,
    /// Its entries other than contexts.
    entries_in_task: usize,
    /// The file being read.
    source: Arc<str>,
    parser: Option<Parser>,
    /// Whether `task` has been told the current source and parser.
    task_has_context: bool,
    /// The place of the next record in its file.
    next_index: u64,
    /// The files met so far, by which they are dealt out to shards.
    files: usize,
    /// This scan's share of the current file, if every shard reads a part of it.
    shard_of_file: Option<Shard>,
    /// In the current input.
    passed_over: PassedOver,
    /// Why the scan has stopped. A reader takes that error for a fault of its file, and reports it back here.
    stopped: Option<Error>,
}

impl Walker<'_> {
    fn input(&mut self, input: &Input) -> Result<()> {
        match input {
            Input::Path(path) if path.is_dir() => self.folder(path),
            Input::Path(path) => self.file(path, true),
            Input::Open(file) => {
                self.submit_task()?;
                self.shard_of_file = self.shard;
                self.submit_chunks(file)?;
                self.shard_of_file = None;
                Ok(())
            }
            _ if !self.takes_next_file() => Ok(()),
            Input::Stdin => self.stream(&mut io::stdin().lock(), "<stdin>", true, None),
            Input::Bytes { name, bytes } => {
                self.stream(&mut &bytes[..], name, true, Some(Whole::Bytes(bytes)))
            }
            Input::Reader { name, reader } => self.stream(&mut reader.claim()?, name, true, None),
        }
    }

    fn folder(&mut self, folder: &Path) -> Result<()> {
        // An output that is being written, or whose writer was killed, is no input.
        let is_unfinished_output = |entry: &DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(FOLDER_PREFIX.as_bytes())
        };
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().filter_entry(|entry| !is_unfinished_output(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => self.file(entry.path(), false)?,
                Ok(entry) if entry.file_type().is_dir() => {}
                // Opening a pipe would wait for a writer that may never come.
                Ok(entry) => {
                    let remark = Remark::new("passed over pipes, sockets and devices");
                    self.remark(remark, 1, &entry.path().to_string_lossy());
                }
                Err(error) if self.takes_next_file() => self.bad_file(walk_error(error, folder))?,
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Counts a file, and says whether it is this shard's.
    fn takes_next_file(&mut self) -> bool {
        let number = self.files;
        self.files += 1;
        self.shard.is_none_or(|shard| number % shard.count == shard.index)
    }

    fn file(&mut self, path: &Path, is_named: bool) -> Result<()> {
        let is_own = self.takes_next_file();
        // Within a folder, only a name can tell a record file without every shard's opening every file.
        let may_be_split = is_named || path.extension().is_some_and(|extension| extension == "five");
        let shard_of_file = self.shard.filter(|_| may_be_split && is_record_file(path));
        if !is_own && shard_of_file.is_none() {
            return Ok(());
        }
        let source = path.to_string_lossy();
        let (metadata, file) = match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
            Ok(opened) => opened,
            Err(error) => return self.bad_file(Error::from(error).in_file(source)),
        };
        let progress_after = self.progress.get() + metadata.len();
        self.shard_of_file = shard_of_file;
        self.stream(&mut &file, &source, is_named, metadata.is_file().then_some(Whole::File(&file)))?;
        self.shard_of_file = None;
        self.progress.set(progress_after);
        Ok(())
    }

    fn stream(
        &mut self,
        stream: &mut dyn Read,
        source: &str,
        is_named: bool,
        whole: Option<Whole>,
    ) -> Result<()> {
        let origin = Origin { source, is_named, whole, progress: self.progress };
        formats::read(stream, origin, self.options, self)
    }

    fn push(&mut self, entry: Entry) -> Result<()> {
        self.passed_over.found_some();
        self.task.entries.push(entry);
        self.entries_in_task += 1;
        let is_full = self.entries_in_task >= Batch::MOST || self.task.bytes.len() >= TASK_BYTES;
        if is_full { self.submit_task() } else { Ok(()) }
    }

    fn submit_task(&mut self) -> Result<()> {
        if self.entries_in_task > 0 && self.stopped.is_none() {
            let next = Task { bytes: Vec::with_capacity(self.task.bytes.len()), ..Task::default() };
            let full = Task { progress: self.progress.get(), ..std::mem::replace(&mut self.task, next) };
            self.entries_in_task = 0;
            self.task_has_context = false;
            self.stopped = (self.submit)(full).err();
        }
        self.stopped.clone().map_or(Ok(()), Err)
    }

    /// Reads a record file as the files that it was packed from would be read, with a record for each line of a tree.
    /// That numbers the records anew, so one shard takes them all.
    fn split_trees(&mut self, file: &RecordFile) -> Result<()> {
        if self.shard_of_file.is_some_and(|shard| shard.index > 0) {
            return Ok(());
        }
        // The last record's index, and by how much the trees of its source have moved those after them.
        let (mut last_index, mut shift) = (0, 0);
        for chunk in 0..file.chunks() {
            let batch = file.batch(chunk);
            let records = match batch.as_ref().map_err(Error::clone).and_then(Batch::records) {
                Ok(records) => records,
                Err(error) => {
                    self.bad_file(file.blame_chunk(chunk, error))?;
                    continue;
                }
            };
            for record in Selection::unjudged(records.len, RuleChoice::default()).iter(&records) {
                if record.source() != &*self.source || record.index() <= last_index {
                    self.begin(record.source());
                    shift = 0;
                }
                last_index = record.index();
                let index = last_index.saturating_add(shift);
                if record.raw.entries.has_variations() {
                    self.next_index = index;
                    formats::send_lines_of(&record.raw, self.options, self)?;
                    shift += self.next_index.saturating_sub(index).saturating_sub(1);
                } else {
                    self.push(Entry::Copied(Box::new(record.with_source(record.source(), index).into())))?;
                }
            }
        }
        Ok(())
    }

    /// Hands out this shard's chunks of a record file.
    fn submit_chunks(&mut self, file: &Arc<RecordFile>) -> Result<()> {
        let Shard { index, count } = self.shard_of_file.unwrap_or(Shard { index: 0, count: 1 });
        let first_chunk_of = |shard: usize| (file.chunks() as u128 * shard as u128 / count as u128) as usize;
        let end = first_chunk_of(index + 1);
        let step = match self.grain {
            Grain::Fine => 1,
            // Even a small file gives each thread a few tasks.
            Grain::Coarse => (file.chunks() / (4 * self.threads)).clamp(1, MOST_CHUNKS_IN_TASK),
        };
        let progress_before = self.progress.get();
        for first in (first_chunk_of(index)..end).step_by(step) {
            let chunks = first..end.min(first + step);
            self.progress.set(progress_before + file.offset_of(chunks.end));
            self.push(Entry::Chunks(file.clone(), chunks))?;
            self.submit_task()?;
        }
        Ok(())
    }
}

fn has_trees(file: &RecordFile) -> bool {
    let has_tree = |batch: &Batch| {
        Ok(batch.has_column(Column::Entries)
            && batch.records()?.iter().any(|record| record.entries.has_variations()))
    };
    (0..file.chunks()).any(|chunk| file.with_batch(chunk, has_tree).unwrap_or(false))
}

fn is_record_file(path: &Path) -> bool {
    let mut magic = [0; store::MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == store::MAGIC
}

fn walk_error(error: walkdir::Error, folder: &Path) -> Error {
    let path = error.path().unwrap_or(folder).display().to_string();
    let cause = match error.into_io_error() {
        Some(error) => error.into(),
        None => Error::invalid("this link leads to a folder that holds it"),
    };
    cause.in_file(path)
}

impl Feed for Walker<'_> {
    fn begin(&mut self, source: &str) {
        self.source = source.into();
        self.task_has_context = false;
        self.next_index = 0;
        self.passed_over.add(source);
    }

    fn parse_with(&mut self, parser: Parser) {
        self.parser = Some(parser);
        self.task_has_context = false;
    }

    fn record(&mut self, line: Option<u64>, raw: &[u8]) -> Result<()> {
        if !self.task_has_context
            && let Some(parser) = self.parser.clone()
        {
            self.task.entries.push(Entry::Context(Context { source: self.source.clone(), parser }));
            self.task_has_context = true;
        }
        let start = self.task.bytes.len();
        self.task.bytes.extend_from_slice(raw);
        let place = RecordPlace { bytes: start..start + raw.len(), line, index: self.next_index };
        self.next_index = self.next_index.saturating_add(1);
        self.push(Entry::Record(place))
    }

    fn bad_record(&mut self, error: Error) -> Result<()> {
        self.next_index = self.next_index.saturating_add(1);
        self.bad_file(error.in_file(&self.source))
    }

    fn bad_file(&mut self, error: Error) -> Result<()> {
        if let Some(reason) = &self.stopped {
            return Err(reason.clone());
        }
        // Of the shards that share a file, only the first reports what is wrong with the whole.
        if self.shard_of_file.is_some_and(|shard| shard.index > 0) {
            return Ok(());
        }
        self.push(Entry::Error(error))
    }

    fn remark(&mut self, remark: Remark, times: u64, source: &str) {
        self.passed_over.add(source);
        self.notes.add(&remark, times, || source.into());
    }

    fn record_file(&mut self, whole: Whole, name: &str) -> Result<()> {
        let file = match whole {
            Whole::File(file) => RecordFile::of_file(file, name)?,
            Whole::Bytes(bytes) => RecordFile::of_bytes(bytes, name)?,
        };
        if let Some(damage) = file.damage() {
            self.bad_file(damage.clone())?;
        }
        self.passed_over.found_some();
        if self.options.reads_variations && has_trees(&file) {
            return self.split_trees(&file);
        }
        self.submit_task()?;
        self.submit_chunks(&Arc::new(file))
    }
}

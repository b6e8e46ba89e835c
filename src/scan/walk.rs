//! Walking the inputs, and cutting them into tasks.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use super::{
    Grain, Scan,
    task::{Entry, Remarks, Task},
};
use crate::{
    error::{Error, Result},
    formats::{self, Feed, Origin, Parser, RECORD_FILE_MAGIC},
    record::Batch,
    store::{RecordFile, temporary},
};

impl Scan<'_> {
    pub(super) fn walk(
        &self,
        grain: Grain,
        submit: &mut dyn FnMut(Task) -> Result<()>,
        remarks: &mut Remarks,
    ) -> Result<()> {
        let progress = &Cell::new(0);
        let mut cutter = Cutter {
            scan: self,
            grain,
            submit,
            remarks,
            progress,
            task: Task::default(),
            records: 0,
            source: "".into(),
            parser: None,
            needs_context: true,
            index: 0,
            files: 0,
            is_split: false,
            stopped: None,
        };
        self.inputs.iter().try_for_each(|input| cutter.input(input))?;
        cutter.flush()
    }
}

/// Gathers what the readers find into tasks.
struct Cutter<'a> {
    scan: &'a Scan<'a>,
    grain: Grain,
    submit: &'a mut dyn FnMut(Task) -> Result<()>,
    remarks: &'a mut Remarks,
    progress: &'a Cell<u64>,
    task: Task,
    /// The records and errors in `task`.
    records: usize,
    source: Arc<str>,
    parser: Option<Parser>,
    needs_context: bool,
    index: u64,
    /// The files met so far, by which they are dealt out to shards.
    files: usize,
    /// Whether every shard reads a part of the current file.
    is_split: bool,
    stopped: Option<Error>,
}

impl Cutter<'_> {
    fn input(&mut self, input: &Path) -> Result<()> {
        if input == Path::new("-") {
            return if self.takes_next() {
                self.stream(&mut io::stdin().lock(), "<stdin>", true, None)
            } else {
                Ok(())
            };
        }
        if !input.is_dir() {
            return self.file(input, true);
        }
        // An output that is being written, or whose writer was killed, is no input.
        let is_input = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !entry.file_name().as_encoded_bytes().starts_with(temporary::FOLDER_PREFIX.as_bytes())
        };
        let entries = walkdir::WalkDir::new(input).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().filter_entry(is_input) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => self.file(entry.path(), false)?,
                Ok(entry) if entry.file_type().is_dir() => {}
                // Opening a pipe would wait for a writer that may never come.
                Ok(entry) => {
                    self.remark("passed over pipes, sockets and devices", 1, &entry.path().to_string_lossy())
                }
                Err(error) if self.takes_next() => {
                    let path = error.path().unwrap_or(input).display().to_string();
                    let cause = error.into_io_error().map_or_else(
                        || Error::invalid("this link leads to a folder that holds it"),
                        Error::from,
                    );
                    self.bad_file(cause.in_file(path))?;
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Whether the next file is this shard's.
    fn takes_next(&mut self) -> bool {
        self.files += 1;
        self.scan.shard.is_none_or(|(index, count)| (self.files - 1) % count == index)
    }

    fn file(&mut self, path: &Path, is_named: bool) -> Result<()> {
        let is_record_file = || {
            let mut magic = [0; RECORD_FILE_MAGIC.len()];
            path.is_file()
                && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
                && magic == RECORD_FILE_MAGIC
        };
        self.is_split = self.scan.shard.is_some()
            && (is_named || path.extension().is_some_and(|end| end == "five"))
            && is_record_file();
        if !self.takes_next() && !self.is_split {
            return Ok(());
        }
        let source = path.to_string_lossy();
        match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
            Ok((metadata, file)) => {
                let after = self.progress.get() + metadata.len();
                self.stream(&mut &file, &source, is_named, metadata.is_file().then_some(&file))?;
                self.progress.set(after);
                self.is_split = false;
                Ok(())
            }
            Err(error) => self.bad_file(Error::from(error).in_file(source)),
        }
    }

    fn stream(
        &mut self,
        stream: &mut dyn Read,
        source: &str,
        is_named: bool,
        file: Option<&File>,
    ) -> Result<()> {
        formats::read(
            stream,
            Origin { source, is_named, file, progress: self.progress },
            self.scan.hints,
            self,
        )
    }

    fn push(&mut self, entry: Entry) -> Result<()> {
        const MOST_BYTES: usize = 1 << 20;
        self.task.entries.push(entry);
        self.records += 1;
        if self.records >= Batch::MOST || self.task.bytes.len() >= MOST_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        if self.records > 0 && self.stopped.is_none() {
            (self.records, self.needs_context, self.task.progress) = (0, true, self.progress.get());
            let next = Task { bytes: Vec::with_capacity(self.task.bytes.len()), ..Task::default() };
            self.stopped = (self.submit)(std::mem::replace(&mut self.task, next)).err();
        }
        self.stopped.clone().map_or(Ok(()), Err)
    }
}

impl Feed for Cutter<'_> {
    fn begin(&mut self, source: &str) {
        (self.source, self.index) = (source.into(), 0);
    }

    fn parse_with(&mut self, parser: Parser) {
        (self.parser, self.needs_context) = (Some(parser), true);
    }

    fn record(&mut self, line: Option<u64>, raw: &[u8]) -> Result<()> {
        if std::mem::take(&mut self.needs_context) {
            self.task
                .entries
                .extend(self.parser.clone().map(|parser| Entry::Context(self.source.clone(), parser)));
        }
        let start = self.task.bytes.len();
        self.task.bytes.extend_from_slice(raw);
        self.index += 1;
        self.push(Entry::Record { bytes: start..start + raw.len(), line, index: self.index - 1 })
    }

    fn bad_record(&mut self, error: Error) -> Result<()> {
        self.index += 1;
        self.bad_file(error.in_file(&self.source))
    }

    fn bad_file(&mut self, error: Error) -> Result<()> {
        match &self.stopped {
            Some(reason) => Err(reason.clone()),
            // Of the shards that share a file, the first reports what is wrong with the whole.
            None if self.is_split && self.scan.shard.is_some_and(|(index, _)| index > 0) => Ok(()),
            None => self.push(Entry::Error(error)),
        }
    }

    fn remark(&mut self, what: &str, times: u64, source: &str) {
        self.remarks.add(what, times, || source.into());
    }

    fn record_file(&mut self, file: &File, name: &str) -> Result<()> {
        let file = Arc::new(RecordFile::open(file, name)?);
        file.damage.clone().map_or(Ok(()), |damage| self.bad_file(damage))?;
        self.flush()?;
        let (index, count) = self.scan.shard.filter(|_| self.is_split).unwrap_or((0, 1));
        let bound = |index: usize| (file.chunks() as u128 * index as u128 / count as u128) as usize;
        let step = match self.grain {
            Grain::Fine => 1,
            Grain::Coarse => (file.chunks() / (4 * self.scan.threads)).clamp(1, 64),
        };
        let start = self.progress.get();
        for first in (bound(index)..bound(index + 1)).step_by(step) {
            let chunks = first..bound(index + 1).min(first + step);
            self.progress.set(start + file.span(chunks.clone()).end as u64);
            self.push(Entry::Chunks(file.clone(), chunks))?;
            self.flush()?;
        }
        Ok(())
    }
}

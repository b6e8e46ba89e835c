//! The records that are served, and what came of reading each file.

use std::{
    cell::RefCell,
    io::Read,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use fivescan::{Aliases, Database, Error, Event, Hint, Kernel, RecordFile, Rule, Scan, search::Position};
use serde::Serialize;

use crate::{
    console::Console,
    failure::{Failure, Result, hint_words},
    inputs::{FLAG, Inputs, Reading},
};

/// The most errors of one file that are kept.
const MOST_ERRORS: usize = 100;

/// How to read one file.
#[derive(clap::Args, Default)]
pub struct Upload {
    /// Only a label, whose extension helps to tell the format.
    #[arg(long)]
    pub name: String,
    #[command(flatten)]
    pub reading: Reading,
    /// Whether to keep the other records of a file that has some in an unknown encoding.
    #[arg(long)]
    pub skip_bad: bool,
}

impl Upload {
    /// An input of the command, which cannot be sent again, and so keeps whatever can be read.
    fn of_input(name: String) -> Self {
        Self { name, skip_bad: true, ..Self::default() }
    }
}

pub struct Shelf {
    inputs: Inputs,
    /// Those of files, and those of flags.
    aliases: (Aliases, Vec<String>),
    /// Whether the command was given a filter. Every file is then packed, through that filter and the aliases.
    is_filtered: bool,
    threads: usize,
    kernel: Kernel,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    database: Database,
    contents: Contents,
}

/// The answer of `/api/files`.
#[derive(Default, Clone, Serialize)]
pub struct Contents {
    records: u64,
    files: Vec<FileReport>,
    /// The one being read, if any.
    reading: Option<Progress>,
    /// Whether all the inputs of the command have been read.
    ready: bool,
    /// The chunks of record files that were passed over.
    damage: Vec<String>,
    /// The rule that was chosen on the page for the records that name none.
    rule: Option<Rule>,
}

#[derive(Clone, Serialize)]
struct Progress {
    name: String,
    records: u64,
    share: Option<f64>,
}

#[derive(Default, Clone, Serialize)]
pub struct FileReport {
    name: String,
    records: u64,
    error_count: u64,
    errors: Vec<String>,
    notes: Vec<String>,
    /// Whether none of it was kept, so that it can be sent again with its encoding and no record comes twice.
    needs_encoding: bool,
}

impl FileReport {
    fn add_error(&mut self, error: impl Into<Failure>) {
        self.error_count += 1;
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(error.into().to_string());
        }
    }
}

impl Shelf {
    pub fn new(mut inputs: Inputs, console: &Console) -> Result<Self> {
        inputs.filters = inputs.filters_with_files_read()?;
        let shelf = Self {
            aliases: (inputs.aliases()?, inputs.judging.take("alias")),
            is_filtered: !inputs
                .filters
                .apply(Database::default().scan(), FLAG)?
                .current_filter()
                .passes_all(),
            inputs,
            threads: console.threads(),
            kernel: console.kernel(),
            state: Mutex::default(),
        };
        // A wrong flag is refused now, and not at each question.
        shelf.configure(Database::default().scan(), true)?;
        shelf.state().contents.ready = shelf.inputs.paths.is_empty();
        Ok(shelf)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn contents(&self) -> Contents {
        self.state().contents.clone()
    }

    /// Gives `scan` the command's input options. Players are renamed only once: as they are packed, or as they are asked for.
    fn configure<'a>(&self, mut scan: Scan<'a>, renames: bool) -> Result<Scan<'a>> {
        if renames {
            let (of_files, of_flags) = &self.aliases;
            scan = of_flags
                .iter()
                .try_fold(scan.aliases(of_files.clone()), |scan, alias| scan.with("alias", alias))?;
        }
        let scan = self.inputs.judging.apply(self.inputs.reading.apply(scan, FLAG)?, FLAG)?;
        Ok(scan.hint_words(hint_words).threads(self.threads).kernel(self.kernel))
    }

    pub fn scan<'a>(&self) -> Result<Scan<'a>> {
        let State { database, contents } = &*self.state();
        let scan = self.configure(database.scan(), !self.is_filtered)?;
        Ok(contents.rule.iter().try_fold(scan, |scan, rule| scan.with("set", &format!("rule={rule}")))?)
    }

    pub fn choose_rule(&self, rule: Rule) {
        self.state().contents.rule = Some(rule);
    }

    pub fn read_paths(&self, paths: &[PathBuf], console: &Console) {
        for path in paths {
            let name = path.to_string_lossy();
            match self.as_it_is(path) {
                Some(file) => self.add(FileReport { name: name.into(), ..FileReport::default() }, Some(file)),
                None => self
                    .pack(&Upload::of_input(name.into()), Scan::new([path]), &|event| console.event(event)),
            };
        }
        self.state().contents.ready = true;
    }

    /// Has the database learn every outcome, so that the Explorer need not wait for them.
    pub fn judge_ahead(&self) -> Result<()> {
        // The questions themselves tell of any fault.
        self.scan()?.on_event(|_| ControlFlow::Continue(())).next_moves(&Position::default()).ok();
        Ok(())
    }

    fn as_it_is(&self, path: &Path) -> Option<RecordFile> {
        RecordFile::open(path).ok().filter(|file| {
            file.damage().is_none()
                && !self.is_filtered
                && self.inputs.reading.values("variations").is_empty()
        })
    }

    /// Keeps what a scan has found wrong with a record file, as that is not checked when it is opened.
    pub fn note_damage(&self, error: &Error) {
        let damage = &mut self.state().contents.damage;
        let message = Failure::from(error).to_string();
        if damage.len() < MOST_ERRORS && !damage.contains(&message) {
            damage.push(message);
        }
    }

    pub fn read_upload(&self, upload: &Upload, content: impl Read) -> FileReport {
        self.state().contents.files.retain(|file| !(file.needs_encoding && file.name == upload.name));
        self.pack(upload, Scan::from_reader(&upload.name, content), &|_| {})
    }

    fn pack(&self, upload: &Upload, scan: Scan, also_tell: &dyn Fn(&Event)) -> FileReport {
        let name = &upload.name;
        let report = RefCell::new(FileReport { name: name.into(), ..FileReport::default() });
        let show_progress = |records, share| {
            self.state().contents.reading = Some(Progress { name: name.into(), records, share });
        };
        show_progress(0, None);
        let listen = |event: Event| {
            also_tell(&event);
            match event {
                Event::Error(error) => {
                    let mut report = report.borrow_mut();
                    report.needs_encoding |= error.hint() == Some(Hint::Encoding) && !upload.skip_bad;
                    report.add_error(error);
                }
                Event::Note(note) => report.borrow_mut().notes.push(note.into()),
                Event::Progress { records, share, .. } => show_progress(records, share),
                _ => {}
            }
            ControlFlow::Continue(())
        };
        let packed = self.configure(scan, self.is_filtered).and_then(|scan| {
            let scan = upload.reading.apply(scan, "")?;
            Ok(self.inputs.filters.apply(scan, FLAG)?.on_event(listen).pack_temporarily()?)
        });
        let mut report = report.into_inner();
        // A writer that got only errors fails too, which says nothing new.
        let has_only_errors = report.error_count > 0
            && self.state().contents.reading.as_ref().is_some_and(|read| read.records == 0);
        let file = match packed {
            Ok(file) => Some(file).filter(|_| !report.needs_encoding),
            Err(_) if has_only_errors => None,
            Err(failure) => {
                report.add_error(failure);
                None
            }
        };
        self.add(report, file)
    }

    /// Returns the report with its count of records.
    fn add(&self, mut report: FileReport, file: Option<RecordFile>) -> FileReport {
        let State { database, contents } = &mut *self.state();
        file.into_iter().for_each(|file| database.add(file));
        report.records = database.records() - contents.records;
        contents.records = database.records();
        contents.reading = None;
        contents.files.push(report.clone());
        report
    }
}

//! The records that are served, and what came of reading each file.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::Read,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use fivescan::{Aliases, Database, Error, Event, Hint, Kernel, RecordFile, Rule, Scan, search::Position};
use serde::Serialize;

use super::{
    origin::{Fingerprint, Origin},
    reply::in_plain_words,
};
use crate::{
    console::Console,
    failure::Result,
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
    /// By the id of each file: where it came from, and the place of its first record if it has any.
    shelved: BTreeMap<u64, (Origin, Option<u64>)>,
    files_so_far: u64,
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
    id: u64,
    name: String,
    records: u64,
    error_count: u64,
    errors: Vec<String>,
    notes: Vec<String>,
    /// Whether none of it was kept, so that it can be sent again with its encoding and no record comes twice.
    needs_encoding: bool,
}

impl FileReport {
    fn add_error(&mut self, words: String) {
        self.error_count += 1;
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(words);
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
        Ok(scan.threads(self.threads).kernel(self.kernel))
    }

    pub fn scan<'a>(&self) -> Result<Scan<'a>> {
        let State { database, contents, .. } = &*self.state();
        let scan = self.configure(database.scan(), !self.is_filtered)?;
        Ok(contents.rule.iter().try_fold(scan, |scan, rule| scan.with("set", &format!("rule={rule}")))?)
    }

    pub fn choose_rule(&self, rule: Rule) {
        self.state().contents.rule = Some(rule);
    }

    pub fn read_paths(&self, paths: &[PathBuf], console: &Console) {
        for path in paths {
            let name = path.to_string_lossy();
            let (report, file) = match self.as_it_is(path) {
                Some(file) => (FileReport { name: name.into(), ..FileReport::default() }, Some(file)),
                None => self
                    .pack(&Upload::of_input(name.into()), Scan::new([path]), &|event| console.event(event)),
            };
            self.add(report, file, Origin::Path(path.clone()));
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
        let message = in_plain_words(error);
        if damage.len() < MOST_ERRORS && !damage.contains(&message) {
            damage.push(message);
        }
    }

    /// A file that is served already is read anew, and not twice.
    pub fn read_upload(&self, upload: &Upload, fingerprint: Fingerprint, content: impl Read) -> FileReport {
        let shelved = self.state().shelved.clone();
        let same = shelved.into_iter().find(|(_, (origin, _))| origin.is(&upload.name, fingerprint));
        let (mut report, file) = self.pack(upload, Scan::from_reader(&upload.name, content), &|_| {});
        if same.and_then(|(id, _)| self.remove(id)).is_some_and(|earlier| earlier.records > 0) {
            report.notes.push("this file had been added before; its games count once".into());
        }
        self.add(report, file, Origin::Upload(upload.name.clone(), fingerprint))
    }

    /// Stops serving a file, which itself stays as it is.
    pub fn remove(&self, id: u64) -> Option<FileReport> {
        let State { database, contents, shelved, .. } = &mut *self.state();
        let (_, first_place) = shelved.remove(&id)?;
        first_place.into_iter().for_each(|place| database.remove(place));
        contents.records = database.records();
        // Each scan notes again what is still damaged.
        contents.damage.clear();
        contents.files.extract_if(.., |file| file.id == id).next()
    }

    fn pack(
        &self,
        upload: &Upload,
        scan: Scan,
        also_tell: &dyn Fn(&Event),
    ) -> (FileReport, Option<RecordFile>) {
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
                    report.add_error(in_plain_words(error));
                }
                Event::Note(note) => report.borrow_mut().notes.push(note.into()),
                Event::Progress { records, share, .. } => show_progress(records, share),
                _ => {}
            }
            ControlFlow::Continue(())
        };
        let packed = self.configure(scan, self.is_filtered).and_then(|scan| {
            let scan = upload.reading.apply(scan, "")?;
            Ok(self.inputs.filters.apply(scan, FLAG)?.on_event(listen).pack_temporarily())
        });
        let mut report = report.into_inner();
        // A writer that got only errors fails too, which says nothing new.
        let has_only_errors = report.error_count > 0
            && self.state().contents.reading.as_ref().is_some_and(|read| read.records == 0);
        let packed = packed.map_err(|failure| failure.to_string());
        let file = match packed.and_then(|packed| packed.map_err(|error| in_plain_words(&error))) {
            Ok(file) => Some(file).filter(|_| !report.needs_encoding),
            Err(_) if has_only_errors => None,
            Err(words) => {
                report.add_error(words);
                None
            }
        };
        (report, file)
    }

    /// Returns the report with its id and its count of records.
    fn add(&self, mut report: FileReport, file: Option<RecordFile>, origin: Origin) -> FileReport {
        let State { database, contents, shelved, files_so_far } = &mut *self.state();
        let first_place = database.next_place();
        file.into_iter().for_each(|file| database.add(file));
        report.id = *files_so_far;
        report.records = database.records() - contents.records;
        shelved.insert(report.id, (origin, (report.records > 0).then_some(first_place)));
        *files_so_far += 1;
        contents.records = database.records();
        contents.reading = None;
        contents.files.push(report.clone());
        report
    }
}

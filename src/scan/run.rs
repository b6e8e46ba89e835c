//! Running a job on every batch, and handing back its results in order.

use std::sync::Arc;

use super::{
    Aliases, Event, Scan,
    ambiguous_dates::AmbiguousDates,
    held::{HeldBatch, View},
    input::Input,
    notes::Notes,
    settings::Shard,
    task::{Task, TaskReport},
    unknown_names::UnknownNames,
};
use crate::{
    error::{Error, ErrorKind, Hint, Result},
    formats::ReadOptions,
    parallel::in_order,
    record::Trust,
};

/// How much of a record file goes into one task.
#[derive(Clone, Copy)]
pub(super) enum Grain {
    /// A chunk: for work that is slow, or whose result grows with the records.
    Fine,
    /// Many chunks: for work so fast that handing out tasks would show.
    Coarse,
}

/// How much of each record a job looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// All but its tags and annotations.
    Bare,
    /// The same, with its round and its ratings.
    Table,
    Whole,
}

/// One reading of some inputs.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub inputs: &'a [Input<'a>],
    pub shard: Option<Shard>,
    pub grain: Grain,
    pub reach: Reach,
    /// Whether the job uses dates as dates, and not as text.
    pub reads_dates: bool,
    pub has_aliases: bool,
    /// Whether an earlier pass has told the errors and the notes.
    pub is_repeated: bool,
    pub tells_progress: bool,
    /// Whether the pages of a record file stop counting as the process's memory once they have been read.
    pub frees_pages: bool,
}

/// The stage on the workers: from a task to its part of the result.
struct Work<'a, Part> {
    options: ReadOptions,
    view: Arc<View>,
    unknown_names: UnknownNames,
    ambiguous_dates: Option<AmbiguousDates>,
    add: &'a Add<'a, Part>,
}

/// Adds a batch to a part. It must fail before it changes the part, so that a damaged chunk counts for nothing.
type Add<'a, Part> = dyn Fn(&mut Part, HeldBatch) -> Result<()> + Sync + 'a;

impl<Part: Default> Work<'_, Part> {
    fn on(&self, task: Task) -> (Part, TaskReport) {
        let mut part = Part::default();
        let report = task.run(self.options.size, &self.view, &mut |mut batch| {
            self.unknown_names.see(&batch)?;
            self.ambiguous_dates.iter().try_for_each(|dates| dates.see(&mut batch))?;
            (self.add)(&mut part, batch)
        });
        (part, report)
    }
}

/// The stage that takes the workers' reports, in order.
struct Collector<'a> {
    scan: &'a Scan<'a>,
    is_repeated: bool,
    tells_progress: bool,
    input_bytes: Option<u64>,
    notes: Notes,
    records: u64,
    errors: u64,
}

impl Collector<'_> {
    /// Tells the progress, calls `deliver`, and then tells the errors.
    fn collect(&mut self, report: TaskReport, deliver: impl FnOnce() -> Result<()>) -> Result<()> {
        self.notes.merge(report.notes);
        self.records += report.records;
        let share = self.input_bytes.map(|all| (report.progress as f64 / all as f64).min(1.0));
        if self.tells_progress {
            self.scan.tell(Event::Progress { records: self.records, share })?;
        }
        deliver()?;
        self.count(&report.errors)
    }

    fn count(&mut self, errors: &[Error]) -> Result<()> {
        self.errors += errors.len() as u64;
        if self.is_repeated { Ok(()) } else { self.scan.tell_errors(errors) }
    }
}

impl Scan<'_> {
    /// The usual pass: over this scan's share of its inputs.
    pub(super) fn pass(&self, grain: Grain, reach: Reach) -> Pass<'_> {
        Pass {
            inputs: &self.inputs,
            shard: self.shard,
            grain,
            reach,
            reads_dates: false,
            has_aliases: true,
            is_repeated: false,
            tells_progress: true,
            frees_pages: false,
        }
    }

    /// Adds each task's batches to a fresh part, and delivers the parts in order. Returns the number of errors.
    pub(super) fn run<Part: Default + Send>(
        &self,
        pass: Pass,
        add: &Add<Part>,
        deliver: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<u64> {
        let work = self.prepare(pass, add)?;
        let mut collector = Collector {
            scan: self,
            is_repeated: pass.is_repeated,
            tells_progress: pass.tells_progress,
            input_bytes: pass
                .inputs
                .iter()
                .map(Input::length)
                .sum::<Option<u64>>()
                .filter(|&bytes| bytes > 0),
            notes: Notes::default(),
            records: 0,
            errors: 0,
        };
        let mut notes = Notes::default();
        in_order(
            self.threads,
            |submit| self.walk(pass, work.options, submit, &mut notes),
            |task| work.on(task),
            |(part, report)| collector.collect(report, || deliver(part)),
        )?;
        if !pass.is_repeated {
            notes.merge(std::mem::take(&mut collector.notes));
            // A player need not be in every shard.
            let has_seen_all = pass.shard.is_none() && pass.has_aliases && collector.records > 0;
            notes
                .sentences(self.hint_words)
                .chain(work.unknown_names.complaints().filter(|_| has_seen_all))
                .chain(work.ambiguous_dates.and_then(|dates| dates.note(self.hint_words)))
                .try_for_each(|note| self.tell(Event::Note(&note)))?;
        }
        collector.count(self.judge.ruleless.take_error().as_slice())?;
        Ok(collector.errors)
    }

    fn prepare<'a, Part>(&self, pass: Pass, add: &'a Add<Part>) -> Result<Work<'a, Part>> {
        self.judge.kernel.check()?;
        self.filter.check()?;
        if self.judge.trust == Trust::Proof && self.prover.is_none() {
            return Err(
                Error::invalid("a proof can be trusted only by a job that proves").with_hint(Hint::Prove)
            );
        }
        if let (Some(position), Some(size)) = (self.filter.sought_position(), self.options.size) {
            position.check_fits(size)?;
        }
        // A pass that was stopped may have left some.
        self.judge.ruleless.take_error();
        let skips_annotations =
            (pass.reach != Reach::Whole || self.view.skips_annotations) && !self.filter.reads_tags();
        let keeps_table_tags = pass.reach == Reach::Table;
        let view = View {
            skips_annotations,
            keeps_table_tags,
            aliases: if pass.has_aliases { self.view.aliases.clone() } else { Aliases::default() },
            date_order: self.filter.order_of_dates(),
            frees_pages: pass.frees_pages,
            ..self.view.clone()
        };
        Ok(Work {
            options: ReadOptions {
                skips_annotations,
                keeps_table_tags,
                rules: self.judge.rules,
                ..self.options
            },
            unknown_names: UnknownNames::new(self.filter.names().into_iter(), &view.aliases.expected),
            ambiguous_dates: (pass.reads_dates || self.filter.reads_dates()).then(AmbiguousDates::default),
            view: Arc::new(view),
            add,
        })
    }

    /// The grain for a job whose result grows with the records that pass the filter.
    pub(super) fn grain_for_listing(&self) -> Grain {
        if self.filter.is_narrow() { Grain::Coarse } else { Grain::Fine }
    }

    /// For a job that reads its input more than once.
    pub(super) fn check_can_be_read_again(&self) -> Result<()> {
        if self.inputs.iter().any(Input::is_stream) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "this has to read its input twice, which a stream cannot be",
            ));
        }
        Ok(())
    }

    pub(super) fn tell_errors(&self, errors: &[Error]) -> Result<()> {
        errors.iter().try_for_each(|error| self.tell(Event::Error(error)))
    }

    /// Fails if the scan is to stop here.
    pub(super) fn tell(&self, event: Event) -> Result<()> {
        let failure = if let Event::Error(error) = event { Some(error) } else { None };
        let goes_on = match &self.listener {
            Some(listener) => listener(event).is_continue(),
            None => failure.is_none(),
        };
        if goes_on { Ok(()) } else { Err(failure.cloned().unwrap_or_else(stopped)) }
    }
}

pub(super) fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "the scan was stopped")
}

/// Carries a caller's own kind of error out of a scan, which knows only [`Error`].
pub(super) struct CallersError<E>(Option<E>);

impl<E: From<Error>> CallersError<E> {
    pub fn new() -> Self {
        Self(None)
    }

    /// Keeps the error of `result`, and has the scan stop.
    pub fn keep(&mut self, result: Result<(), E>) -> Result<()> {
        result.map_err(|error| {
            self.0 = Some(error);
            stopped()
        })
    }

    /// The kept error, or else the result of the scan.
    pub fn or<T>(self, scanned: Result<T>) -> Result<T, E> {
        self.0.map_or_else(|| Ok(scanned?), Err)
    }
}

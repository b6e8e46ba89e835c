//! Running a job on every batch, and handing back its results in order.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use super::{
    Aliases, Event, Scan,
    held::{HeldBatch, View},
    input::Input,
    notes::Notes,
    settings::Shard,
    task::Task,
    unknown_names::UnknownNames,
};
use crate::{
    error::{Error, ErrorKind, Hint, Result},
    formats::ReadOptions,
    parallel::in_order,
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
    Whole,
}

/// One reading of some inputs.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub inputs: &'a [Input<'a>],
    pub shard: Option<Shard>,
    pub grain: Grain,
    pub reach: Reach,
    pub has_aliases: bool,
    /// Whether an earlier pass has told the errors and the notes.
    pub is_repeated: bool,
    /// Whether the pages of a record file stop counting as the process's memory once they have been read.
    pub frees_pages: bool,
}

impl<'a> Pass<'a> {
    /// Over all of `inputs`.
    pub fn over(inputs: &'a [Input<'a>], grain: Grain, reach: Reach) -> Self {
        Self { inputs, shard: None, grain, reach, has_aliases: true, is_repeated: false, frees_pages: false }
    }
}

impl Scan<'_> {
    /// Adds each task's batches to a fresh part, and delivers the parts in order. Returns the number of errors.
    ///
    /// `add` must fail before it changes its part, so that a damaged chunk counts for nothing.
    pub(super) fn run<Part: Default + Send>(
        &self,
        grain: Grain,
        reach: Reach,
        add: &(dyn Fn(&mut Part, HeldBatch) -> Result<()> + Sync),
        deliver: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<u64> {
        self.run_pass(Pass { shard: self.shard, ..Pass::over(&self.inputs, grain, reach) }, add, deliver)
    }

    /// As [`Self::run`].
    pub(super) fn run_pass<Part: Default + Send>(
        &self,
        pass: Pass,
        add: &(dyn Fn(&mut Part, HeldBatch) -> Result<()> + Sync),
        deliver: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<u64> {
        self.judge.kernel.check()?;
        let skips_annotations =
            (pass.reach == Reach::Bare || self.view.skips_annotations) && !self.filter.reads_tags();
        let aliases = if pass.has_aliases { self.view.aliases.clone() } else { Aliases::default() };
        let view = Arc::new(View {
            skips_annotations,
            aliases,
            date_order: self.filter.order_of_dates(),
            frees_pages: pass.frees_pages,
            ..self.view.clone()
        });
        let options = ReadOptions { skips_annotations, rules: self.judge.rules, ..self.options };
        let input_bytes =
            pass.inputs.iter().map(Input::length).sum::<Option<u64>>().filter(|&bytes| bytes > 0);
        let unknown_names = UnknownNames::new(self.filter.names(), &view.aliases.expected);
        let mut readers_notes = Notes::default();
        let mut parsers_notes = Notes::default();
        let mut records = 0;
        let mut errors = 0;
        // A pass that was stopped may have left some.
        self.judge.ruleless.take_error();
        in_order(
            self.threads,
            |submit| self.walk(pass, options, submit, &mut readers_notes),
            |task: Task| {
                let mut part = Part::default();
                let report = task.run(options.size, &view, &mut |batch| {
                    unknown_names.see(&batch)?;
                    add(&mut part, batch)
                });
                (part, report)
            },
            |(part, report)| {
                parsers_notes.merge(report.notes);
                records += report.records;
                errors += report.errors.len() as u64;
                let share = input_bytes.map(|all| (report.progress as f64 / all as f64).min(1.0));
                self.tell(Event::Progress { records, share })?;
                deliver(part)?;
                if pass.is_repeated { Ok(()) } else { self.tell_errors(&report.errors) }
            },
        )?;
        let ruleless = self.judge.ruleless.take_error();
        errors += u64::from(ruleless.is_some());
        if pass.is_repeated {
            return Ok(errors);
        }
        readers_notes.merge(parsers_notes);
        readers_notes.sentences(self.hint_words).try_for_each(|note| self.tell(Event::Note(&note)))?;
        // A player need not be in every shard.
        if pass.shard.is_none() && pass.has_aliases && records > 0 {
            unknown_names.complaints().try_for_each(|note| self.tell(Event::Note(&note)))?;
        }
        if self.judge.has_met_ambiguous_date.load(Relaxed) {
            let hint = (self.hint_words)(Hint::DateOrder);
            self.tell(Event::Note(&format!(
                "in some dates the day and the month cannot be told apart: one such as 01.02.2024 was read day \
                 first, and of one such as 01/02/2024 only the year was used; {hint}"
            )))?;
        }
        self.tell_errors(ruleless.as_slice())?;
        Ok(errors)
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

//! Running a job on every batch, and merging what comes back.

use std::fs;

use super::{
    Event, Scan, in_order,
    task::{Done, Remarks, Task},
};
use crate::{
    error::{Error, Result},
    record::{Batch, Judge},
};

/// How much of a record file goes into one task.
#[derive(Clone, Copy)]
pub(crate) enum Grain {
    /// A chunk: for work that is slow, or whose result grows with the records.
    Fine,
    /// Many chunks: for work so fast that handing out tasks would show.
    Coarse,
}

impl Scan<'_> {
    /// Adds each task's batches to a fresh part, and delivers the parts in order. `add` must fail before
    /// it changes its part, so that a damaged chunk counts for nothing. Returns the number of errors.
    pub(crate) fn fold<Part: Default + Send>(
        &self,
        grain: Grain,
        add: &(dyn Fn(&mut Part, &Batch) -> Result<()> + Sync),
        deliver: &mut dyn FnMut(Part) -> Result<()>,
    ) -> Result<u64> {
        self.judge.kernel.check()?;
        let file_size = |input| fs::metadata(input).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        let total = self.inputs.iter().map(file_size).sum::<Option<u64>>().filter(|&total| total > 0);
        let (size, mut all, mut errors, mut walked) =
            (self.hints.size, Done::default(), 0, Remarks::default());
        in_order(
            self.threads,
            |submit| self.walk(grain, submit, &mut walked),
            |task: Task| {
                let mut part = Part::default();
                let done = task.run(size, &mut |batch| add(&mut part, batch));
                (part, done)
            },
            |(part, done)| {
                all.remarks.merge(done.remarks);
                all.records += done.records;
                let share = total.map(|total| (done.progress as f64 / total as f64).min(1.0));
                self.tell(Event::Progress { records: all.records, share })?;
                deliver(part)?;
                errors += done.errors.len() as u64;
                done.errors.iter().try_for_each(|error| self.tell(Event::Error(error)))
            },
        )?;
        walked.merge(all.remarks);
        let mut notes = walked.sentences().chain(self.judge.has_assumed().then(Judge::assumption));
        notes.try_for_each(|note| self.tell(Event::Note(&note)))?;
        Ok(errors)
    }

    pub(crate) fn tell(&self, event: Event) -> Result<()> {
        let failure = if let Event::Error(error) = event { Some(error) } else { None };
        let goes_on =
            self.listener.as_ref().map_or(failure.is_none(), |listener| listener(event).is_continue());
        if goes_on {
            Ok(())
        } else {
            Err(failure.cloned().unwrap_or_else(|| Error::invalid("the scan was stopped")))
        }
    }
}

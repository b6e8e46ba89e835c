//! The jobs that search each record.

use std::{
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    Event, Scan,
    held::HeldBatch,
    run::{CallersError, Grain, Pass, Reach},
    solvers::Solvers,
};
use crate::{
    error::{Error, Result},
    parallel::in_order,
    record::{Need, OwnedRecord, Record},
    stats::ReviewTotals,
    study::{Analysis, Journal, Questions},
    tactics::{Review, Solver},
};

impl Scan<'_> {
    /// Answers `questions` about every record, on every core, with solvers like `model`. `start`, `add` and `deliver`
    /// are those of [`Self::fold_in_parts`].
    ///
    /// Records without a rule are left out with an error, and games that are too short for the
    /// [`ply`](Questions::ply) with a note.
    ///
    /// # Errors
    /// That of `deliver`, or as [`Self::on_event`] says.
    pub fn analyze<T: Send, E: From<Error>>(
        mut self,
        model: &Solver,
        questions: &Questions,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Record<'_>, Analysis) + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        self = self.require_rule();
        let solvers = Solvers::like(model, self.threads);
        let too_short = AtomicU64::new(0);
        let add =
            |part: &mut T, record: Record| match solvers.lend(|solver| solver.analyze(&record, questions)) {
                Some(analysis) => add(part, record, analysis),
                None => drop(too_short.fetch_add(1, Relaxed)),
            };
        if questions.are_slow() {
            let part_of_one = |record: Record| {
                let mut part = start();
                add(&mut part, record);
                part
            };
            self.search_one_by_one(part_of_one, |_, part| deliver(part))?;
        } else {
            self.fold_in_parts(start, add, deliver)?;
        }
        if let (Some(ply), games @ 1..) = (questions.ply, too_short.into_inner()) {
            let games = if games == 1 { "1 game".into() } else { format!("{games} games") };
            self.tell(Event::Note(&format!("left out {games} with fewer than {ply} moves")))?;
        }
        Ok(())
    }

    /// Has [`Self::review`] add each review to the file at `path` as soon as it is done, and take those that the file has
    /// in place of searching again. So a job that was interrupted can go on.
    #[must_use]
    pub fn journal(self, path: impl AsRef<Path>) -> Self {
        Self { journal: Some(path.as_ref().into()), ..self }
    }

    /// [Reviews](Solver::review) every game with a solver like `model`, gives `each` the reviews in order, and adds them up.
    ///
    /// # Errors
    /// That of `each`; if the [journal](Self::journal) is none, or cannot be written; or as [`Self::on_event`] says.
    pub fn review<E: From<Error>>(
        &self,
        model: &Solver,
        mut each: impl FnMut(&Record, &Review) -> Result<(), E>,
    ) -> Result<ReviewTotals, E> {
        let solvers = Solvers::like(model, self.threads);
        let journal = self.journal.as_deref().map(|path| Journal::open(path, model)).transpose()?;
        let (mut totals, mut recalled) = (ReviewTotals::default(), 0);
        let review = |record: Record| {
            if let Some(review) = journal.as_ref().and_then(|journal| journal.find(&record)) {
                return Ok((review, true));
            }
            let review =
                solvers.lend(|solver| solver.review(&record.game(), record.book_plies(), record.recorded()));
            journal.iter().try_for_each(|journal| journal.add(&record, &review)).map(|()| (review, false))
        };
        self.search_one_by_one(review, |record, done| {
            let (review, is_recalled) = done?;
            recalled += u64::from(is_recalled);
            totals.add(record, &review);
            each(record, &review)
        })?;
        if let Some(path) = self.journal.as_deref().filter(|_| recalled > 0) {
            self.tell(Event::Note(&format!("took {recalled} of the reviews from {}", path.display())))?;
        }
        Ok(totals)
    }

    /// How many records a search has to do, unless the input can be read only once.
    fn count_for_search(&self) -> Result<Option<u64>> {
        if self.check_can_be_read_again().is_err() {
            return Ok(None);
        }
        let (judge, filter, mut all) = (&self.judge, &self.filter, 0);
        let add = |count: &mut u64, held: HeldBatch| {
            if let Some((records, selection)) = filter.select_with_ruleless(judge, &held.lend()?)? {
                *count += selection.iter(&records).filter(|record| record.rule().is_some()).count() as u64;
            }
            Ok(())
        };
        let pass = Pass { is_repeated: true, tells_progress: false, ..self.pass(Grain::Coarse, Reach::Bare) };
        self.run(pass, &add, &mut |count| {
            all += count;
            Ok(())
        })?;
        Ok(Some(all))
    }

    /// Each record is a task of its own, so that a slow search holds up few others, and its answer comes at once.
    /// The progress is that of the searches, as reading is far ahead of them.
    fn search_one_by_one<T: Send, E: From<Error>>(
        &self,
        search: impl Fn(Record) -> T + Sync,
        mut each: impl FnMut(&Record, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let (all, mut records) = (self.count_for_search()?, 0);
        let tell_progress = |records: u64| {
            self.tell(Event::Progress {
                records,
                share: all.map(|all| (records as f64 / all.max(1) as f64).min(1.0)),
            })
        };
        tell_progress(0)?;
        let pass = Pass { tells_progress: false, ..self.pass(self.grain_for_listing(), Reach::Whole) };
        let mut failure = CallersError::new();
        let scanned = in_order(
            self.threads,
            |submit| {
                self.visit_in(pass, |record| {
                    let has_rule = self.judge.admits_with_rule(&record, Need::Search);
                    if has_rule { submit(OwnedRecord::from(record)) } else { Ok(()) }
                })
            },
            |record| (search(record.record()), record),
            |(answer, record)| {
                failure.keep(each(&record.record(), answer))?;
                records += 1;
                tell_progress(records)
            },
        );
        failure.or(scanned)
    }
}

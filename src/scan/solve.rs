//! The jobs that search each record.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{Event, Scan, run::CallersError};
use crate::{
    error::Error,
    parallel::in_order,
    record::{Need, OwnedRecord, Record},
    stats::ReviewTotals,
    study::{Analysis, Questions},
    tactics::{Review, Solver},
};

/// A solver for each thread of a scan, which keeps its tables from one record to the next.
pub(super) struct Solvers<'a> {
    model: &'a Solver,
    of_threads: Vec<Mutex<Option<Solver>>>,
}

impl<'a> Solvers<'a> {
    pub fn like(model: &'a Solver, threads: usize) -> Self {
        Self { model, of_threads: (0..threads).map(|_| Mutex::default()).collect() }
    }

    pub fn lend<T>(&self, search: impl FnOnce(&mut Solver) -> T) -> T {
        let own = &self.of_threads[rayon::current_thread_index().unwrap_or(0) % self.of_threads.len()];
        search(own.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| self.model.clone()))
    }
}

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

    /// [Reviews](Solver::review) every game with a solver like `model`, gives `each` the reviews in order, and adds them up.
    ///
    /// # Errors
    /// That of `each`, or as [`Self::on_event`] says.
    pub fn review<E: From<Error>>(
        &self,
        model: &Solver,
        mut each: impl FnMut(&Record, &Review) -> Result<(), E>,
    ) -> Result<ReviewTotals, E> {
        let solvers = Solvers::like(model, self.threads);
        let mut totals = ReviewTotals::default();
        self.search_one_by_one(
            |record| {
                solvers.lend(|solver| solver.review(&record.game(), record.book_plies(), record.recorded()))
            },
            |record, review| {
                totals.add(record, &review);
                each(record, &review)
            },
        )?;
        Ok(totals)
    }

    /// Each record is a task of its own, so that a slow search holds up few others, and its answer comes at once.
    fn search_one_by_one<T: Send, E: From<Error>>(
        &self,
        search: impl Fn(Record) -> T + Sync,
        mut each: impl FnMut(&Record, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut failure = CallersError::new();
        let scanned = in_order(
            self.threads,
            |submit| {
                self.visit(|record| {
                    let has_rule = self.judge.admits_with_rule(&record, Need::Search);
                    if has_rule { submit(OwnedRecord::from(record)) } else { Ok(()) }
                })
            },
            |record| (search(record.record()), record),
            |(answer, record)| failure.keep(each(&record.record(), answer)),
        );
        failure.or(scanned)
    }
}

//! The jobs that search each record.

use std::sync::{Mutex, PoisonError};

use super::{Scan, run::CallersError};
use crate::{
    error::Error,
    parallel::in_order,
    record::{Need, OwnedRecord, Record},
    stats::ReviewTotals,
    tactics::{Review, Solver},
};

impl Scan<'_> {
    /// Runs `search` on every record, on every core, each with a solver like `model`. `each` gets the answers in order,
    /// as soon as they are there. Records without a rule are left out, with an error.
    ///
    /// A record is a task of its own, which suits searches for threats. For quicker ones, [`Self::fold`] costs less.
    ///
    /// # Errors
    /// That of `each`, or as [`Self::on_event`] says.
    pub fn solve_each<T: Send, E: From<Error>>(
        &self,
        model: &Solver,
        search: impl Fn(&mut Solver, &Record) -> T + Sync,
        mut each: impl FnMut(&Record, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let idle_solvers = Mutex::new(Vec::new());
        let idle = || idle_solvers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut failure = CallersError::new();
        let scanned = in_order(
            self.threads,
            |submit| {
                self.visit(|record| {
                    let has_rule = self.judge.admits_with_rule(&record, Need::Search);
                    if has_rule { submit(OwnedRecord::from(record)) } else { Ok(()) }
                })
            },
            |record| {
                let mut solver = idle().pop().unwrap_or_else(|| model.clone());
                let answer = search(&mut solver, &record.record());
                idle().push(solver);
                (record, answer)
            },
            |(record, answer)| failure.keep(each(&record.record(), answer)),
        );
        failure.or(scanned)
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
        let mut totals = ReviewTotals::default();
        let search = |solver: &mut Solver, record: &Record| {
            solver.review(&record.game(), record.book_plies(), record.recorded())
        };
        self.solve_each(model, search, |record, review| {
            totals.add(record, &review);
            each(record, &review)
        })?;
        Ok(totals)
    }
}

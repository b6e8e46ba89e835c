//! The solvers of a scan.

use std::sync::{Mutex, PoisonError};

use crate::tactics::Solver;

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

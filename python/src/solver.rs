//! `Solver`, and the review of whole files. `_native.pyi` documents each member.

use std::{collections::HashMap, path::PathBuf};

use fivescan::{
    Analysis, Puzzles, Questions, Review, Scan,
    rows::{RowWriter, Style},
    stats::ReviewTotals,
};
use pyo3::prelude::*;

use crate::{
    arrow::{Batches, Columns},
    convert::{parse_optional, raise, read_json, to_json},
    game::{Game, with_rule},
    reading::{Reading, Warned},
    record::Record,
};

fn solver_with(budget: Option<u64>) -> fivescan::Solver {
    budget.into_iter().fold(fivescan::Solver::new(), fivescan::Solver::budget)
}

fn from_json<'py>(py: Python<'py>, text: String) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (text,))
}

/// Proves wins, reviews games and makes puzzles. Each call has tables of its own, so threads may share one.
#[pyclass(module = "fivescan", frozen)]
pub struct Solver {
    budget: Option<u64>,
    shortest: bool,
}

impl Solver {
    fn build(&self) -> fivescan::Solver {
        if self.shortest { solver_with(self.budget).shortest() } else { solver_with(self.budget) }
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (budget = None, *, shortest = false))]
    fn new(budget: Option<u64>, shortest: bool) -> Self {
        Self { budget, shortest }
    }

    /// For `pickle` and `copy`.
    fn __getnewargs_ex__(&self) -> ((Option<u64>,), HashMap<&'static str, bool>) {
        ((self.budget,), HashMap::from([("shortest", self.shortest)]))
    }

    fn proof<'py>(&self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyAny>> {
        let game = with_rule(&game.0)?;
        from_json(py, to_json(&py.detach(|| self.build().prove(game).1))?)
    }

    fn review<'py>(&self, py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyAny>> {
        let record = record.0.record();
        let game = record.game();
        with_rule(&game)?;
        let review = py.detach(|| self.build().review(&game, record.book_plies(), record.recorded()));
        from_json(py, to_json(&review)?)
    }

    #[pyo3(signature = (record, *, min_length = 2, missed = false, threats = false, unique = false))]
    fn puzzles(
        &self,
        py: Python,
        record: &Record,
        min_length: u32,
        missed: bool,
        threats: bool,
        unique: bool,
    ) -> PyResult<Vec<Record>> {
        let mut wanted = Puzzles::of_length(min_length);
        if threats {
            wanted = wanted.with_threats();
        }
        if unique {
            wanted = wanted.unique();
        }
        let record = record.0.record();
        with_rule(&record.game())?;
        let questions = Questions { missed, puzzles: Some(wanted), ..Questions::default() };
        let found = py.detach(|| self.build().analyze(&record, &questions)?.puzzles).unwrap_or_default();
        Ok(found.puzzles.iter().map(|puzzle| Record(record.with_puzzle(puzzle))).collect())
    }
}

/// The rows of `analyze`. `searches` are whether to give `vcf`, `vct`, `forced` and `missed`.
#[pyfunction]
pub fn analyze(
    py: Python,
    reading: Reading,
    solver: &Solver,
    ply: Option<usize>,
    searches: (bool, bool, bool, bool),
    tried: Option<&str>,
) -> PyResult<Warned<Batches>> {
    let ((vcf, vct, forced, missed), tried) = (searches, parse_optional(tried)?);
    let questions = Questions { ply, vcf, vct, forced, tried, missed, ..Questions::default() };
    let mut batches = Batches::of::<(fivescan::Record, Analysis)>();
    let add = |part: &mut Columns, record: fivescan::Record, analysis| part.push(&(record, analysis));
    let (done, messages) = reading.run(py, |scan| {
        Ok(scan.skip_annotations().analyze(&solver.build(), &questions, Columns::default, add, |part| {
            batches.push(part)?;
            check_signals()
        }))
    })?;
    Ok((done.map(|()| batches)?, messages))
}

/// As JSON: the rows of `review`, and its totals.
#[pyfunction]
pub fn review(
    py: Python,
    reading: Reading,
    budget: Option<u64>,
    journal: Option<PathBuf>,
) -> PyResult<Warned<(Vec<u8>, String)>> {
    let mut rows = RowWriter::new::<(fivescan::Record, Review)>(Vec::new(), Style::Json).map_err(raise)?;
    let (totals, messages) = reading.run(py, |scan| {
        Ok(journal.iter().fold(scan, Scan::journal).review(&solver_with(budget), |record, review| {
            rows.write(&(record, review))?;
            check_signals()
        }))
    })?;
    let totals = to_json(&totals?)?;
    Ok(((rows.finish().map_err(raise)?, totals), messages))
}

/// A slow search tells no progress for long, so Ctrl-C is looked for after each record.
fn check_signals() -> Result<(), Stop> {
    Python::attach(|py| py.check_signals()).map_err(Stop::Python)
}

#[pyfunction]
pub fn merge_review_totals(parts: Vec<String>) -> PyResult<String> {
    let mut whole = ReviewTotals::default();
    for part in &parts {
        whole.merge(&read_json(part)?);
    }
    to_json(&whole)
}

/// Why a search ended early.
enum Stop {
    Python(PyErr),
    Scan(fivescan::Error),
}

impl From<fivescan::Error> for Stop {
    fn from(error: fivescan::Error) -> Self {
        Self::Scan(error)
    }
}

impl From<Stop> for PyErr {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Python(error) => error,
            Stop::Scan(error) => raise(error),
        }
    }
}

//! `Solver`, and the review of whole files. `_native.pyi` documents each member.

use fivescan::{Puzzles, rows, stats::ReviewTotals};
use pyo3::prelude::*;

use crate::{
    convert::{raise, read_json, to_json},
    game::{Game, Solution, with_rule},
    reading::{Reading, Warned},
    record::Record,
};

fn solver_with(budget: Option<u64>) -> fivescan::Solver {
    budget.into_iter().fold(fivescan::Solver::new(), fivescan::Solver::budget)
}

fn from_json<'py>(py: Python<'py>, text: String) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (text,))
}

/// Looks for forced wins. Each call has tables of its own, so threads may share one.
#[pyclass(module = "fivescan", frozen)]
pub struct Solver(fivescan::Solver);

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (budget = None, *, shortest = false))]
    fn new(budget: Option<u64>, shortest: bool) -> Self {
        Self(if shortest { solver_with(budget).shortest() } else { solver_with(budget) })
    }

    fn win_by_fours(&self, py: Python, game: &Game) -> PyResult<Solution> {
        let game = with_rule(&game.0)?;
        Ok(py.detach(|| self.0.clone().win_by_fours(game)).into())
    }

    fn win_by_threats(&self, py: Python, game: &Game) -> PyResult<Solution> {
        let game = with_rule(&game.0)?;
        Ok(py.detach(|| self.0.clone().win_by_threats(game)).into())
    }

    fn proof<'py>(&self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyAny>> {
        let game = with_rule(&game.0)?;
        from_json(py, to_json(&py.detach(|| self.0.clone().prove(game).1))?)
    }

    fn review<'py>(&self, py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyAny>> {
        let record = record.0.record();
        let game = record.game();
        with_rule(&game)?;
        let review = py.detach(|| self.0.clone().review(&game, record.book_plies(), record.recorded()));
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
        if missed {
            wanted = wanted.with_missed_wins();
        }
        if threats {
            wanted = wanted.with_threats();
        }
        if unique {
            wanted = wanted.unique();
        }
        let record = record.0.record();
        let game = record.game();
        with_rule(&game)?;
        let wanted = wanted.for_side(record.side()).after_book(record.book_plies());
        let puzzles = py.detach(|| self.0.clone().solved_puzzles(&game, &wanted).puzzles);
        Ok(puzzles.iter().map(|puzzle| Record(record.with_puzzle(puzzle))).collect())
    }
}

/// As JSON: each game's row and its review, and the totals.
type Reviews = (Vec<(String, String)>, String);

#[pyfunction]
pub fn review(py: Python, reading: Reading, budget: Option<u64>) -> PyResult<Warned<Reviews>> {
    let mut games = Vec::new();
    let (totals, messages) = reading.run(py, |scan| {
        Ok(scan.review(&solver_with(budget), |record, review| {
            let mut row = Vec::new();
            rows::write_json(record, &mut row);
            games.push((String::from_utf8_lossy(&row).into_owned(), to_json(review).map_err(Stop::Python)?));
            Python::attach(|py| py.check_signals()).map_err(Stop::Python)
        }))
    })?;
    match totals {
        Ok(totals) => Ok(((games, to_json(&totals)?), messages)),
        Err(Stop::Python(error)) => Err(error),
        Err(Stop::Scan(error)) => Err(raise(error)),
    }
}

#[pyfunction]
pub fn merge_review_totals(parts: Vec<String>) -> PyResult<String> {
    let mut whole = ReviewTotals::default();
    for part in &parts {
        whole.merge(&read_json(part)?);
    }
    to_json(&whole)
}

/// Why a review ended early.
enum Stop {
    Python(PyErr),
    Scan(fivescan::Error),
}

impl From<fivescan::Error> for Stop {
    fn from(error: fivescan::Error) -> Self {
        Self::Scan(error)
    }
}

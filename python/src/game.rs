//! `Game`, and what it answers with. `_native.pyi` documents each member.

use fivescan::{Colour, Hint, Solver};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyTuple};

use crate::convert::{SizeArgument, hint_words, names, parse, raise};

/// A game under one rule.
#[pyclass(module = "fivescan", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Game(pub fivescan::Game);

/// Fails for the game of a record that names no rule.
pub fn with_rule(game: &fivescan::Game) -> PyResult<&fivescan::Game> {
    if game.is_rule_named() {
        return Ok(game);
    }
    let cause = "this record names no rule, and threats and forced wins depend on the rule";
    Err(PyValueError::new_err(format!("{cause}; {}", hint_words(Hint::Rule(None)))))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (moves = "", rule = "freestyle", size = SizeArgument::Square(15)))]
    fn new(moves: &str, rule: &str, size: SizeArgument) -> PyResult<Self> {
        fivescan::Game::parse(moves, size.size()?, parse(rule)?).map(Self).map_err(raise)
    }

    fn play(&mut self, point: &str) -> PyResult<Verdict> {
        let played = if point == "--" { self.0.pass() } else { self.0.play(parse(point)?).map(drop) };
        played.map_err(raise)?;
        Ok(self.verdict())
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.0.moves())
    }

    #[getter]
    fn rule(&self) -> &'static str {
        self.0.rule().name()
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().cols())
    }

    #[getter]
    fn to_move(&self) -> &'static str {
        self.0.to_move().name()
    }

    #[getter]
    fn verdict(&self) -> Verdict {
        self.0.verdict().into()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[pyo3(signature = (ply = None))]
    fn board<'py>(&self, py: Python<'py>, ply: Option<usize>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let board = self.0.board_at(ply.unwrap_or(usize::MAX));
        let cell = |point| match board.get(point) {
            None => 0,
            Some(Colour::Black) => 1,
            Some(Colour::White) => 2,
        };
        board.size().points().map(cell).collect::<Vec<i8>>().into_pyarray(py).reshape(self.size())
    }

    fn position_at(&self, ply: usize) -> Self {
        Self(self.0.position_at(ply))
    }

    fn forbidden_points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyDict>> {
        let fouls = with_rule(&self.0)?
            .forbidden_points()
            .into_iter()
            .map(|(point, foul)| (point.to_string(), foul.name()));
        pyo3::types::IntoPyDict::into_py_dict(fouls, py)
    }

    fn winning_points(&self) -> PyResult<Vec<String>> {
        Ok(names(with_rule(&self.0)?.winning_points()))
    }

    #[pyo3(signature = (budget = Solver::DEFAULT_BUDGET))]
    fn win_by_fours(&self, py: Python, budget: u64) -> PyResult<Solution> {
        let game = with_rule(&self.0)?;
        Ok(py.detach(|| Solver::new().budget(budget).win_by_fours(game)).into())
    }

    #[pyo3(signature = (budget = Solver::DEFAULT_THREAT_BUDGET, *, shortest = false))]
    fn win_by_threats(&self, py: Python, budget: u64, shortest: bool) -> PyResult<Solution> {
        let game = with_rule(&self.0)?;
        let solver = if shortest { Solver::new().shortest() } else { Solver::new() };
        Ok(py.detach(|| solver.budget(budget).win_by_threats(game)).into())
    }

    #[pyo3(signature = (budget = Solver::DEFAULT_THREAT_BUDGET))]
    fn forced_win(&self, py: Python, budget: u64) -> PyResult<Solution> {
        let game = with_rule(&self.0)?;
        Ok(py.detach(|| Solver::new().budget(budget).forced_win(game)).into())
    }

    #[pyo3(signature = (point, budget = Solver::DEFAULT_MOVE_BUDGET))]
    fn judge_move(
        &self,
        py: Python,
        point: &str,
        budget: u64,
    ) -> PyResult<(&'static str, Option<Vec<String>>)> {
        let (game, point) = (with_rule(&self.0)?, parse(point)?);
        let verdict = py.detach(|| Solver::new().budget(budget).judge_move(game, point)).map_err(raise)?;
        Ok((verdict.status(), verdict.line().map(names)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}', '{}', {:?})", self.0, self.rule(), self.size())
    }

    /// For `pickle` and `copy`. It travels as a record, which knows whether the rule was named.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let record = py.import("fivescan")?.call_method1("Record", (self.clone(),))?;
        (py.import("builtins")?.getattr("getattr")?, (record, "game")).into_pyobject(py)
    }
}

/// Who has won, how, and on which move.
#[pyclass(module = "fivescan", frozen, get_all, eq)]
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    outcome: String,
    by: Option<String>,
    ply: Option<u32>,
    line: Option<Vec<String>>,
}

impl From<fivescan::Verdict> for Verdict {
    fn from(verdict: fivescan::Verdict) -> Self {
        Self {
            outcome: verdict.outcome.to_string(),
            by: verdict.by.map(|by| by.to_string()),
            ply: verdict.ply,
            line: verdict.line.map(|line| names(line.points())),
        }
    }
}

#[pymethods]
impl Verdict {
    #[new]
    fn new(outcome: String, by: Option<String>, ply: Option<u32>, line: Option<Vec<String>>) -> Self {
        Self { outcome, by, ply, line }
    }

    fn __getnewargs__(&self) -> (&str, Option<&str>, Option<u32>, Option<Vec<String>>) {
        (&self.outcome, self.by.as_deref(), self.ply, self.line.clone())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_with_fields(this, &["outcome", "by", "ply", "line"])
    }
}

/// Whether the side to move has a forced win.
#[pyclass(module = "fivescan", frozen, get_all, eq)]
#[derive(PartialEq)]
pub struct Solution {
    status: String,
    length: Option<u32>,
    line: Option<Vec<String>>,
}

impl From<fivescan::Solution> for Solution {
    fn from(solution: fivescan::Solution) -> Self {
        Self { status: solution.status().into(), length: solution.length(), line: solution.line().map(names) }
    }
}

#[pymethods]
impl Solution {
    #[new]
    fn new(status: String, length: Option<u32>, line: Option<Vec<String>>) -> Self {
        Self { status, length, line }
    }

    fn __getnewargs__(&self) -> (&str, Option<u32>, Option<Vec<String>>) {
        (&self.status, self.length, self.line.clone())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_with_fields(this, &["status", "length", "line"])
    }
}

/// As a dataclass prints.
pub fn repr_with_fields(object: &Bound<PyAny>, fields: &[&str]) -> PyResult<String> {
    let mut parts = Vec::new();
    for field in fields {
        parts.push(format!("{field}={}", object.getattr(*field)?.repr()?));
    }
    Ok(format!("{}({})", object.get_type().name()?, parts.join(", ")))
}

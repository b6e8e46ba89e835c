//! Boards in NumPy arrays.

use fivescan::{BoardArray, Size};
use numpy::{IntoPyArray, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::convert::{Array, outcome_code, parse, raise};

/// `first` is the number of the first board, for messages.
fn board_array<'a>(
    boards: &'a PyReadonlyArray3<i8>,
    first: usize,
    threads: usize,
) -> PyResult<BoardArray<'a>> {
    let size = Size::new(boards.shape()[1], boards.shape()[2]).map_err(raise)?;
    Ok(BoardArray::new(boards.as_slice()?, size).map_err(raise)?.numbered_from(first).threads(threads))
}

#[pyfunction]
pub fn judge_cells<'py>(
    py: Python<'py>,
    boards: PyReadonlyArray3<i8>,
    rule: &str,
    first: usize,
    threads: usize,
) -> PyResult<Array<'py, u8>> {
    let rule = parse(rule)?;
    let boards = board_array(&boards, first, threads)?;
    let outcomes = py.detach(|| boards.judge(rule)).map_err(raise)?;
    Ok(outcomes.into_iter().map(outcome_code).collect::<Vec<_>>().into_pyarray(py))
}

#[pyfunction]
pub fn forbidden_cells<'py>(
    py: Python<'py>,
    boards: PyReadonlyArray3<i8>,
    first: usize,
    threads: usize,
) -> PyResult<Array<'py, bool>> {
    let boards = board_array(&boards, first, threads)?;
    Ok(py.detach(|| boards.forbidden_points()).map_err(raise)?.into_pyarray(py))
}

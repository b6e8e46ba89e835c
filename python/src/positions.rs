//! The positions of games, as batches of arrays and as a table.

use fivescan::positions::{self, PositionRow, Sampling, Tensors};
use numpy::IntoPyArray;
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::{
    arrow::{Batches, Columns},
    convert::{Array, parse, parse_optional, raise},
    reading::{Reading, Warned},
    stream::Stream,
};

/// The fields of `fivescan._positions.Choice`.
#[derive(FromPyObject)]
pub struct Choice {
    split: Option<String>,
    part: Option<String>,
    sample: Option<f64>,
    shuffle: bool,
    window: Option<usize>,
    symmetries: Option<String>,
    seed: u64,
    epoch: u64,
    worker: Option<(usize, usize)>,
}

impl Choice {
    fn sampling(&self) -> PyResult<Sampling> {
        let sampling = Sampling {
            split: parse_optional(self.split.as_deref())?,
            part: parse_optional(self.part.as_deref())?,
            share: self.sample,
            shuffle: self.shuffle.then(|| self.window.unwrap_or(Sampling::WINDOW)),
            symmetries: parse_optional(self.symmetries.as_deref())?,
            seed: self.seed,
            epoch: self.epoch,
            worker: self.worker,
        };
        sampling.check().map_err(raise)?;
        if sampling.split.is_some() && sampling.part.is_none() {
            return Err(PyValueError::new_err("a split needs part=\"train\", \"valid\" or \"test\""));
        }
        Ok(sampling)
    }
}

/// Raises what wrong arguments would, without starting a thread.
#[pyfunction]
pub fn check_positions(reading: Reading, choice: Choice) -> PyResult<()> {
    reading.scan().and_then(|_| choice.sampling()).map(drop)
}

#[pyfunction]
pub fn position_table(
    py: Python,
    reading: Reading,
    choice: Choice,
    include: Vec<String>,
    exclude: Vec<String>,
    budget: Option<u64>,
) -> PyResult<Warned<Batches>> {
    let sampling = choice.sampling()?;
    let mut columns = budget.into_iter().fold(positions::Columns::default(), positions::Columns::budget);
    for name in &include {
        columns = columns.with(parse(name)?);
    }
    for name in &exclude {
        columns = columns.without(parse(name)?);
    }
    let mut batches = Batches::like(Some(&PositionRow::example(&columns, &sampling)));
    reading.run(py, |scan| {
        scan.positions(
            &sampling,
            &columns,
            Columns::default,
            |rows, row| rows.push(row),
            |_, rows| batches.push(rows),
        )
        .map(|_| batches)
    })
}

/// The rows and columns, the planes, the sides to move, the moves, the results and the legal moves.
type Arrays<'py> = (
    (usize, usize),
    Array<'py, u8>,
    Array<'py, u8>,
    Array<'py, i64>,
    Array<'py, f32>,
    Option<Array<'py, bool>>,
);

#[pyclass(frozen)]
pub struct PositionStream(Stream<Option<Tensors>>);

#[pymethods]
impl PositionStream {
    #[new]
    fn new(reading: Reading, choice: Choice, batch_size: usize, mask: bool) -> PyResult<Self> {
        let sampling = choice.sampling()?;
        let stream = Stream::start(reading, move |scan, deliver| {
            scan.position_batches(&sampling, batch_size, mask, |tensors| deliver(Some(tensors))).map(drop)
        });
        stream.map(Self)
    }

    fn next_part<'py>(&self, py: Python<'py>) -> PyResult<Option<Warned<Option<Arrays<'py>>>>> {
        let as_arrays = |Tensors { size, planes, to_move, moves, results, legal, .. }| {
            (
                (size.rows(), size.cols()),
                planes.into_pyarray(py),
                to_move.into_pyarray(py),
                moves.into_pyarray(py),
                results.into_pyarray(py),
                legal.map(|legal| legal.into_pyarray(py)),
            )
        };
        Ok(self.0.next(py)?.map(|(tensors, messages)| (tensors.map(as_arrays), messages)))
    }
}
